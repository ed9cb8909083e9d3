//! `--rust`: the tables and constants that data is, given the game's own type for it.

use std::collections::HashSet;
use std::path::Path;

use statblock_core::name::canonical;
use statblock_core::source::Span;
use statblock_core::text::counted;
use statblock_disk::failure::Failure;

use super::jobs::{Job, Log};
use super::options::{Options, Rust};
use super::refusal::Refusal;
use super::trees::{self, Declared, Trees};
use crate::cell::{key_for, quote, table_keys};
use crate::read::rows::{Found, Name, split};
use crate::read::{self, KEY, Keys, Loaded, Request};
use crate::rust::conform::{self, Conformer, Finding};
use crate::rust::{self, Module, obstacles};
use crate::schema::{Mention, Part, Schema, Slot, Ty};
use crate::tab;
use crate::tree::{Kind, Member, Node};

/// The fields that may hold the keys, the likeliest first.
const KEY_FIELDS: [&str; 3] = [KEY, "id", "name"];
/// How many of the members that no field reads are listed.
const LISTED: usize = 20;

/// What the game's types make of the data, besides its sheets.
#[derive(Default)]
pub struct Typed {
    pub schema: Schema,
    /// Each table, with the position of the definition that has its fields.
    pub tables: Vec<(String, usize)>,
    /// The fields of the outermost struct that are no tables, with their values.
    pub constants: Vec<(Slot, Node)>,
}

/// The rows for one table, in the pack's spelling.
struct Rows {
    table: String,
    definition: usize,
    /// The field that holds the keys, unless they are in the usual place.
    key: Option<String>,
    found: Vec<Found>,
}

fn modules(rust: Rust, options: &Options, log: &mut Log) -> Result<Vec<Module>, Refusal> {
    let mut modules = Vec::new();
    for given in rust.paths {
        let is_built = |folder: &Path| folder.join("CACHEDIR.TAG").exists();
        let mut files =
            if given.is_dir() { read::files_in(given, &is_built)? } else { vec![given.clone()] };
        files.retain(|path| path == given || path.extension().is_some_and(|own| own == "rs"));
        for path in files {
            let Loaded::Text(text, _) = read::load(&path, options.encoding)? else { continue };
            let file = log.add_source(path.clone(), text);
            match Module::parse(log.sources[file].text(), file, &path) {
                Ok(module) => modules.push(module),
                Err(fault) if path == *given => log.faults.push(*fault),
                Err(fault) => {
                    log.notes.push(format!("skipped `{}`, since {}", path.display(), fault.message))
                }
            }
        }
    }
    log.check()?;
    Ok(modules)
}

/// The struct that a collection holds, if it holds one.
fn row_struct(schema: &Schema, ty: &Ty) -> Option<usize> {
    match ty.required() {
        Ty::List(row) | Ty::Map(_, row) => schema.as_struct(row),
        _ => None,
    }
}

/// Whether a struct is mostly collections of other structs, and no entry with a name of its own.
fn is_of_collections(schema: &Schema, at: usize) -> bool {
    let fields = || {
        schema.definitions[at].parts.iter().filter_map(|field| Some((field, field.ty.as_ref()?)))
    };
    let collections = fields().filter(|(_, ty)| ty.required().is_collection()).count();
    fields().any(|(_, ty)| row_struct(schema, ty).is_some())
        && collections * 2 >= fields().count()
        && !fields().any(|(field, _)| KEY_FIELDS.contains(&field.key.as_str()))
}

/// The jobs for `trees`. The `sheets` of other kinds get the fields of their columns.
pub fn read(
    rust: Rust,
    (mut trees, sheets): (Trees, &mut [Job]),
    request: Request,
    (options, declared): (&Options, &Declared),
    log: &mut Log,
) -> Result<(Vec<Job>, Typed), Refusal> {
    let (mut schema, ty) =
        rust::schema(&modules(rust, options, log)?, rust.name).map_err(Failure::Usage)?;
    let row = match ty.required() {
        Ty::List(row) | Ty::Set(row) | Ty::Array(row, _) | Ty::Map(_, row) => (**row).clone(),
        other => other.clone(),
    };
    let is_whole = |at: &usize| {
        let is_free = options.table.is_none() && options.rows.is_none() && sheets.is_empty();
        let are_objects = trees.files.iter().all(|(_, root)| root.unnamed().is_object());
        is_free && are_objects && is_of_collections(&schema, *at)
    };
    let whole = schema.as_struct(&ty).filter(is_whole);
    let wish = schema.definition(&row).map_or("entry".to_owned(), |found| found.wish.clone());
    let known = tab::table(&wish, &declared.tables).cloned();
    let table = options.table.map(|name| canonical(name).into_owned()).or(known).unwrap_or(wish);
    let root = match schema.as_struct(&row) {
        Some(at) => {
            schema
                .roots
                .push_mut((if whole.is_some() { String::new() } else { table.clone() }, at))
                .1
        }
        None => schema.add_root(&table, vec![Part::new("value", Some(row.clone()))]),
    };
    let mut tables = declared.tables.clone();
    tables.extend(
        whole.iter().flat_map(|at| &schema.definitions[*at].parts).map(|field| field.key.clone()),
    );
    schema.overrule(options.overrides, &tables).map_err(Failure::Usage)?;
    for path in options.ignore {
        let slot = schema.find(path, "--ignore").map_err(Failure::Usage)?;
        schema.part_mut(slot).serde.is_ignored = !schema.definitions[slot.definition].is_enum;
    }
    let request = Request {
        file: trees.files.first().map_or(request.file, |(_, root)| root.span.file),
        ..request
    };
    let mut reader =
        TypedReader { typed: Typed { schema, ..Typed::default() }, options, findings: Vec::new() };
    let all = match whole {
        Some(_) => reader.collections(&mut trees, root, log),
        None => Vec::from_iter(reader.table(&mut trees, (&table, root), (&row, row != ty), log)),
    };
    for job in sheets {
        job.table.clone_from(&table);
        reader.name_columns(job, root);
        reader.typed.tables = vec![(table.clone(), root)];
    }
    let mut typed = reader.finish(log)?;
    let jobs = all.into_iter().filter_map(|Rows { table, definition, key, found }| {
        typed.tables.push((table.clone(), definition));
        let keys = key.as_deref().map_or(Keys::Usual, Keys::Named);
        trees.job(
            table,
            found,
            Request {
                keys: if request.keys == Keys::Unknown { request.keys } else { keys },
                ..request
            },
            log,
        )
    });
    Ok((jobs.collect(), typed))
}

struct TypedReader<'a> {
    typed: Typed,
    options: &'a Options<'a>,
    findings: Vec<Finding>,
}

impl TypedReader<'_> {
    /// The field of a struct that `--key` names, or else the likeliest to hold keys if one `is_needed`.
    fn key_field(&self, at: usize, is_needed: bool) -> Option<String> {
        let fields =
            self.typed.schema.definitions[at].parts.iter().filter(|field| !field.serde.is_ignored);
        let find = |name: &str| {
            fields.clone().find(|field| field.is_called(name)).map(|field| field.key.clone())
        };
        let named = self
            .options
            .key
            .and_then(|names| names.split(',').map(find).collect::<Option<Vec<_>>>());
        let usual = || {
            KEY_FIELDS
                .into_iter()
                .find(|name| is_needed && fields.clone().any(|field| field.key == *name))
        };
        named.map(|keys| keys.join(",")).or_else(|| usual().map(str::to_owned))
    }

    /// The rows of all files, each of type `row`. The user has named a collection of them if `are_rows`.
    fn table(
        &mut self,
        trees: &mut Trees,
        (table, root): (&str, usize),
        (row, are_rows): (&Ty, bool),
        log: &mut Log,
    ) -> Option<Rows> {
        let (schema, is_alone) = (&self.typed.schema, trees.files.len() == 1);
        let fields = &schema.definitions[root].parts;
        let is_struct = schema.as_struct(row).is_some();
        let is_field =
            |name: &str| fields.iter().any(|field| field.serde.names.iter().any(|own| own == name));
        let (mut conformer, mut found, mut has_files) = (Conformer::new(schema), Vec::new(), false);
        for (names, node) in std::mem::take(&mut trees.files) {
            let rows = match are_rows && self.options.rows.is_none() {
                true => Ok(split(node)),
                false => {
                    trees::rows(node, &names, (table, &is_field), (self.options.rows, is_alone))
                }
            };
            has_files = true;
            for Found { mut name, node } in
                rows.map_err(|fault| log.faults.push(*fault)).unwrap_or_default()
            {
                let ty = if is_struct { row } else { fields[0].ty.as_ref()? };
                let Some(mut value) = conformer.conform(&node, ty) else { continue };
                if !is_struct {
                    let mut keys = self.options.key.into_iter().chain(KEY_FIELDS);
                    let own = keys
                        .find_map(|key| node.unnamed().get(key))
                        .filter(|_| !matches!(name, Name::Key(_)));
                    name = own.map_or(name, |key| Name::Key(key.clone()));
                    value = Node::new(
                        Kind::Object(vec![Member::new(&fields[0].key, value)]),
                        node.span,
                    );
                }
                found.push(Found { name, node: value });
            }
        }
        log.faults.append(&mut conformer.faults);
        self.findings = conformer.findings;
        let key = self.key_field(root, found.iter().any(|row| matches!(row.name, Name::None)));
        let key = key.or(self.options.key.map(str::to_owned)).filter(|_| is_struct);
        has_files.then(|| Rows { table: table.to_owned(), definition: root, key, found })
    }

    /// The rows of each collection in the struct `root` that has distinct keys. Its other fields are constants.
    fn collections(&mut self, trees: &mut Trees, root: usize, log: &mut Log) -> Vec<Rows> {
        // Each of several files may have only some of the collections.
        for field in
            self.typed.schema.definitions[root].parts.iter_mut().filter(|_| trees.files.len() > 1)
        {
            field.default = field.default.take().or(Some(Node::new(Kind::Null, Span::default())));
        }
        let schema = &self.typed.schema;
        let mut conformer = Conformer::new(schema);
        let files = std::mem::take(&mut trees.files).into_iter();
        let mut wholes: Vec<Node> =
            files.filter_map(|(_, node)| conformer.conform(&node, &Ty::Declared(root))).collect();
        log.faults.append(&mut conformer.faults);
        self.findings = conformer.findings;
        let mut all = Vec::new();
        for (part, field) in schema.definitions[root].parts.iter().enumerate() {
            let Some((ty, value)) = field.ty.as_ref().zip(joined(&mut wholes, &field.key)) else {
                continue;
            };
            let keyed = row_struct(schema, ty)
                .map(|definition| (definition, self.key_field(definition, !value.is_object())));
            match keyed.map(|(definition, key)| (definition, clash(&value, key.as_deref()), key)) {
                Some((definition, None, key)) => all.push(Rows {
                    table: field.key.clone(),
                    definition,
                    key,
                    found: split(value),
                }),
                other => {
                    let why = other.and_then(|(_, why, _)| why);
                    log.notes.extend(why.map(|why| {
                        format!("`{}` is a constant and no table, since {why}", field.key)
                    }));
                    self.typed.constants.push((Slot { definition: root, part }, value));
                }
            }
        }
        for field in &mut self.typed.schema.definitions[root].parts {
            field.is_label = all.iter().any(|rows| rows.table == field.key);
        }
        all
    }

    /// Matches the columns of a sheet to the fields of `root` by their names for serde.
    fn name_columns(&mut self, job: &mut Job, root: usize) {
        let fields = self.typed.schema.definitions[root]
            .parts
            .iter()
            .filter(|field| !field.serde.is_ignored);
        for (field, key) in fields.clone().zip(table_keys(fields.map(|field| field.key.as_str()))) {
            let Some(column) =
                job.sheet.columns.iter().position(|column| field.is_called(&column.name))
            else {
                continue;
            };
            job.sheet.columns[column].field = Some(key);
            if let Some(Ty::Leaf(leaf)) = field.ty.as_ref().map(Ty::required) {
                let cells = job.sheet.rows.iter().filter_map(|row| row.cell(column));
                let mentions =
                    cells.map(|cell| Mention { text: cell.content.bare().into(), span: cell.span });
                self.findings.extend(mentions.map(|mention| Finding::Text(*leaf, mention)));
            }
        }
    }

    /// Tells what was noticed in the data, and refuses it if it has faults or a type is not settled.
    fn finish(self, log: &mut Log) -> Result<Typed, Refusal> {
        let Self { mut typed, findings, .. } = self;
        let unsettled = obstacles::faults(&typed.schema, &findings);
        if !unsettled.is_empty() {
            return Err(log.refusal(unsettled));
        }
        // A default that is unknown is one fault, however many rows need it.
        let mut advised = HashSet::new();
        log.faults.retain(|fault| {
            fault
                .help
                .as_ref()
                .is_none_or(|help| !help.contains("`--as") || advised.insert(help.clone()))
        });
        log.check()?;
        let unread = conform::unread(&findings);
        let lines = unread.iter().take(LISTED).map(|((definition, name), (span, count))| {
            let (path, at) = (log.sources[span.file].path.display(), log.sources.position(*span));
            let (owner, times) =
                (&typed.schema.definitions[*definition].wish, counted(*count, "time"));
            format!(
                "\n  {path}:{}:{}: {} is no field of `{owner}` ({times})",
                at.line,
                at.column,
                quote(name)
            )
        });
        let more =
            (unread.len() > LISTED).then(|| format!("\n  and {} more", unread.len() - LISTED));
        let lines: String = lines.chain(more).collect();
        if !lines.is_empty() {
            log.notes.push(format!(
                "the game's types don't read these members, so they are left out:{lines}"
            ));
        }
        for finding in findings {
            if let Finding::Text(leaf, mention) = finding {
                typed.schema.leaves[leaf].texts.push(mention);
            }
        }
        Ok(typed)
    }
}

/// What `wholes` have under `key`, taken out of them: their collections joined, or else the last value.
fn joined(wholes: &mut [Node], key: &str) -> Option<Node> {
    let values = wholes.iter_mut().filter_map(|whole| {
        let Kind::Object(members) = &mut whole.kind else { return None };
        Some(members.remove(members.iter().position(|member| member.name == key)?).value)
    });
    values.reduce(|mut all, next| {
        match (&mut all.kind, next.kind) {
            (Kind::List(all), Kind::List(more)) => all.extend(more),
            (Kind::Object(all), Kind::Object(more)) => all.extend(more),
            (_, Kind::Null) => {}
            (_, kind) => return Node { kind, ..next },
        }
        all
    })
}

/// Why the rows of a collection have no distinct keys in the fields `key`, if they have none.
fn clash(collection: &Node, key: Option<&str>) -> Option<String> {
    let labels: Vec<String> = match key {
        Some(fields) => {
            let cells = |row: &Node| {
                Vec::from_iter(
                    fields.split(',').filter_map(|key| Some(row.get(key)?.scalar()?.to_owned())),
                )
            };
            collection.parts().map(|row| cells(row).join(" ")).collect()
        }
        None if collection.is_object() => {
            collection.members().iter().map(|member| member.name.clone()).collect()
        }
        None => {
            return Some(
                "its rows have no `key`, `id` or `name`; `--key` names another field".to_owned(),
            );
        }
    };
    let mut seen = HashSet::new();
    labels.iter().find_map(|label| match key_for(label) {
        key if key.is_empty() => Some(format!("{} makes no key", quote(label))),
        key => (!seen.insert(key)).then(|| format!("{} has several rows", quote(label))),
    })
}
