//! Which tables the files of JSON, YAML, RON and TOML fill, and with which of their values.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use statblock_core::name::{KeyIndex, canonical};
use statblock_core::source::{FileId, Span};
use statblock_disk::failure::{Failure, Outcome};
use statblock_edit::Document;

use super::jobs::{Job, Log};
use super::options::Options;
use crate::cell::{find_field, snake_case};
use crate::read::rows::{
    Found, Holding, Name, descend, holds_rows, no_rows, seems_container, split, unnamed,
};
use crate::read::{self, Request, Shaped};
use crate::tab;
use crate::tree::{self, Budget, Format, Kind, Node};

/// The tables that a pack's files declare, whether or not it compiles.
pub struct Declared {
    pub tables: Vec<String>,
    fields: HashMap<String, KeyIndex>,
}

impl Declared {
    pub fn new(documents: &[Document]) -> Self {
        let (mut tables, mut fields) = (Vec::new(), HashMap::<String, KeyIndex>::new());
        for (name, node) in documents
            .iter()
            .filter_map(|document| document.find(["table"]))
            .flat_map(|all| all.pairs())
        {
            let table = canonical(name).into_owned();
            let keys = node.get("fields").into_iter().flat_map(|(_, own)| own.pairs());
            let index = fields.entry(table.clone()).or_default();
            keys.for_each(|(key, _)| index.insert(&canonical(key), 0));
            tables.push(table);
        }
        Self { tables, fields }
    }

    fn has_field(&self, table: &str, name: &str) -> bool {
        self.fields.get(table).is_some_and(|index| find_field(index, name).is_some())
    }
}

/// The names in a file's path, which may be those of its table and its entry.
#[derive(Clone)]
pub struct Names {
    pub stem: String,
    /// Its folders up to the one that was named, the innermost first.
    pub folders: Vec<String>,
    /// What names its entry, if it holds one.
    pub key: String,
}

impl Names {
    fn declared_table(&self, declared: &Declared) -> Option<String> {
        let mut names = self.folders.iter().chain([&self.stem]);
        names.find_map(|name| tab::table(name, &declared.tables)).cloned()
    }

    /// The table for a file of rows: the one that it or a folder is named after, or a new one.
    pub fn table(&self, declared: &Declared, options: &Options) -> Option<String> {
        self.declared_table(declared).or_else(|| options.proposes().then(|| snake_case(&self.stem)))
    }
}

/// The files that have been parsed.
#[derive(Default)]
pub struct Trees {
    pub files: Vec<(Names, Node)>,
    /// The members that were comments, in order.
    pub comments: Vec<(Span, String)>,
    budget: Budget,
}

impl Trees {
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub fn add(&mut self, text: &str, kind: (Format, FileId), names: &Names) -> Shaped<()> {
        let Some(mut root) = tree::parse(text, kind, &mut self.budget)? else { return Ok(()) };
        root.take_comments(&mut self.comments);
        if let Kind::Object(members) = &mut root.kind {
            // It is for the editor.
            members.retain(|member| member.name != "$schema");
        }
        self.files.push((names.clone(), root));
        Ok(())
    }

    /// A job for each table that the files have rows for.
    pub fn jobs(
        mut self,
        request: Request,
        options: &Options,
        declared: &Declared,
        log: &mut Log,
    ) -> Outcome<Vec<Job>> {
        let named = options.table.map(|table| canonical(table).into_owned());
        let entry_names = self.names_in_entries();
        let is_alone = self.files.len() == 1;
        let mut tables: IndexMap<String, Vec<Found>> = IndexMap::new();
        let file = self.files.first().map_or(request.file, |(_, root)| root.span.file);
        for (names, root) in std::mem::take(&mut self.files) {
            let known = named.clone().or_else(|| names.declared_table(declared));
            if named.is_none()
                && options.rows.is_none()
                && holds_tables(&root, declared, options.infer && known.is_none())
            {
                for Found { name, node } in split(root) {
                    let Name::Key(name) = name else { continue };
                    let table = tab::table(&name.shown(), &declared.tables).cloned();
                    match table
                        .or_else(|| options.infer.then(|| snake_case(&name.shown())))
                        .filter(|_| holds_rows(&node))
                    {
                        Some(table) => tables.entry(table).or_default().extend(split(node)),
                        None => log
                            .notes
                            .push(format!("skipped {name}, which holds the rows of no table")),
                    }
                }
                continue;
            }
            let table = known.clone().unwrap_or_else(|| snake_case(&names.stem));
            let is_field = |name: &str| {
                declared.has_field(&table, name) || (!is_alone && entry_names.contains(name))
            };
            if known.is_none() && !options.infer {
                let path = log.sources[root.span.file].path.display();
                return Err(Failure::Usage(format!(
                    "`{path}` is named after no table; name the one that it fills with `--table`"
                )));
            }
            match rows(root, &names, (&table, &is_field), (options.rows, is_alone)) {
                Ok(rows) => {
                    let is_entry = matches!(rows[..], [Found { name: Name::File(_), .. }]);
                    let folder = names.folders.last().filter(|_| is_entry && known.is_none());
                    tables
                        .entry(folder.map_or(table.clone(), |name| snake_case(name)))
                        .or_default()
                        .extend(rows);
                }
                Err(fault) => log.faults.push(*fault),
            }
        }
        let jobs = tables
            .into_iter()
            .filter_map(|(table, rows)| self.job(table, rows, Request { file, ..request }, log));
        Ok(jobs.collect())
    }

    /// The job for `rows`, unless they are no sheet.
    pub fn job(
        &self,
        table: String,
        rows: Vec<Found>,
        request: Request,
        log: &mut Log,
    ) -> Option<Job> {
        let sheet =
            read::objects(rows, &self.comments, request).map_err(|fault| log.faults.push(*fault));
        Some(Job { sheet: sheet.ok()?, table, ..Job::default() })
    }

    /// The names in the files that can only be one entry each.
    fn names_in_entries(&self) -> HashSet<String> {
        let roots = self.files.iter().map(|(_, root)| root.unnamed());
        let entries = roots.filter(|root| {
            root.parts().filter(|part| part.scalar().is_some()).count() * 2 > root.members().len()
        });
        entries.flat_map(Node::members).map(|member| member.name.clone()).collect()
    }
}

/// Whether the members of `root` are tables: some that are declared, or new ones if there `may_be_new`.
fn holds_tables(root: &Node, declared: &Declared, may_be_new: bool) -> bool {
    let members = root.unnamed().members();
    let is_table = |name: &str| tab::table(name, &declared.tables).is_some();
    let are_lists =
        members.iter().all(|member| member.value.is_list() && holds_rows(&member.value));
    let scalars = members.iter().filter(|member| member.value.scalar().is_some()).count();
    (may_be_new && are_lists && !members.is_empty())
        || (scalars <= 1
            && members.iter().any(|member| is_table(&member.name) && holds_rows(&member.value)))
}

/// The rows that one file has for `table`. They are at `path` if the user gave one. A file that
/// `is_alone` is no entry if it looks like a whole database.
pub fn rows(
    root: Node,
    names: &Names,
    (table, is_field): (&str, &dyn Fn(&str) -> bool),
    (path, is_alone): (Option<&str>, bool),
) -> Shaped<Vec<Found>> {
    let entry = |node: Node| {
        let key = Node::text(&names.key, Span { end: node.span.start, ..node.span });
        vec![Found { name: Name::File(key), node }]
    };
    if let Some(path) = path {
        let node = descend(&root, path)?.clone();
        return Ok(if node.unnamed().is_list() || holds_rows(&node) {
            split(node)
        } else {
            entry(node)
        });
    }
    match Holding::of(&root, table, is_field) {
        Holding::Rows => Ok(split(root)),
        Holding::Wrapped(position) => Ok(split(split(unnamed(root)).swap_remove(position).node)),
        Holding::Entry
            if root.unnamed().is_object() && !(is_alone && seems_container(&root, is_field)) =>
        {
            Ok(entry(root))
        }
        Holding::Entry => Err(no_rows(&root, "there are no rows at the top of the file")),
    }
}
