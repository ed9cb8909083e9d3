//! The files that an import changes or adds, in memory.

use std::collections::BTreeMap;
use std::path::PathBuf;

use indexmap::IndexMap;
use statblock_core::limits;
use statblock_core::load::Input;
use statblock_core::name::{ident, propose};
use statblock_core::source::FileId;
use statblock_disk::folders::is_device_name;

use super::placement::Home;
use super::plan::{Addition, Cause};
use super::written::{Kind, Written};
use crate::cell::{Literal, toml_key};
use crate::read::Place;
use crate::schema::declare::Proposal;
use statblock_edit::{Document, Editor, Splice, Spliced, blank_line_after, toml_path};

/// New entries go on in another file past this size, which leaves them room to grow.
const FULL_FILE: usize = limits::FILE_SIZE.max / 4;

/// A file as it is to be.
pub type Change = statblock_edit::Change<Cause>;

/// The splices for the files of the last pack of an input.
pub struct Files<'a> {
    input: &'a Input,
    splices: BTreeMap<String, Vec<Splice<Cause>>>,
}

impl<'a> Files<'a> {
    pub fn new(input: &'a Input) -> Self {
        Self { input, splices: BTreeMap::new() }
    }

    pub fn folder(&self) -> &PathBuf {
        &self.input.layers.last().expect("an input has a pack").folder
    }

    /// The pack's own file at `relative`, in any letter case, since some systems tell none apart.
    fn find(&self, relative: &str) -> Option<FileId> {
        let found = self.input.sources.iter().filter(|(_, file)| {
            file.layer.0 + 1 == self.input.layers.len()
                && file.relative.eq_ignore_ascii_case(relative)
        });
        found.max_by_key(|(_, file)| file.relative == relative).map(|(id, _)| id)
    }

    fn old_text(&self, relative: &str) -> Option<&'a str> {
        self.find(relative).map(|id| self.input.sources[id].text())
    }

    /// `stem.toml`, `stem_2.toml` and so on.
    fn names(table: &str, suffix: &str) -> impl Iterator<Item = String> + use<> {
        let stem = format!("{}{suffix}", ident::ascii(table));
        // Windows takes `con.toml` for a device.
        let stem = if is_device_name(&stem) { stem + "_entries" } else { stem };
        let first = format!("{stem}.toml");
        [first].into_iter().chain((2..).map(move |number| format!("{stem}_{number}.toml")))
    }

    fn unused_name(&self, stem: &str) -> String {
        let is_unused =
            |name: &String| self.find(name).is_none() && !self.splices.contains_key(name);
        Self::names(stem, "").find(is_unused).expect("the numbers never end")
    }

    fn append(&mut self, relative: &str, pieces: impl IntoIterator<Item = (String, Cause)>) {
        let end = self.old_text(relative).map_or(0, str::len);
        let splices =
            pieces.into_iter().map(|(text, cause)| Splice { range: end..end, text, cause });
        self.splices.entry(relative.to_owned()).or_default().extend(splices);
    }

    /// Adds a `pack.toml` to a pack that has no files, with the name of its folder.
    pub fn add_manifest(&mut self) {
        if self.input.sources.iter().next().is_none() {
            let folder = std::path::absolute(self.folder()).unwrap_or_default();
            let name = propose(&folder.file_name().unwrap_or_default().to_string_lossy());
            let is_unfit = name.is_empty() || is_device_name(&name);
            let name = Literal::Text(if is_unfit { "game".to_owned() } else { name });
            self.append("pack.toml", [(format!("[pack]\nname = {name}\nformat = 1\n"), None)]);
        }
    }

    /// Adds a file for a proposed schema, whose faults are laid at the sheet's header.
    pub fn add_schema(&mut self, table: &str, schema: &str, header: Cause) {
        self.add_file(&format!("{table}_schema"), schema, header);
    }

    /// Adds a file that is called `stem`, with a number after it if that is taken.
    pub fn add_file(&mut self, stem: &str, text: &str, cause: Cause) {
        self.append(&self.unused_name(stem), [(text.to_owned(), cause)]);
    }

    /// The pack's own files among `documents`, which are those of the input.
    pub fn own<'d>(
        &self,
        documents: &'d [Document<'d>],
    ) -> impl Iterator<Item = (FileId, &'d Document<'d>)> + use<'a, 'd> {
        let input = self.input;
        let all = input.sources.iter().zip(documents);
        all.filter(move |((_, file), _)| file.layer.0 + 1 == input.layers.len())
            .map(|((id, _), document)| (id, document))
    }

    /// Adds the proposed fields to the pack's own declaration or patch of a table, or else to a new
    /// patch. Their types get a file.
    pub fn add_fields(
        &mut self,
        table: &str,
        proposal: &Proposal,
        documents: &[Document],
        header: Place,
    ) {
        let home = self.own(documents).find_map(|(file, document)| {
            let node = document
                .find(["table", table])
                .or_else(|| document.find(["patch", "table", table]))?;
            Some((file, document, node))
        });
        let mut text = proposal.types.trim_start().to_owned();
        if let Some((file, document, node)) = home {
            let mut editor = Editor::new(document);
            editor.because(Some(header));
            match node.get("fields") {
                Some((_, fields)) => {
                    proposal.fields.iter().for_each(|(name, ty)| editor.set(fields, name, ty))
                }
                None => editor.set(node, "fields", &Literal::Table(proposal.fields.clone())),
            }
            self.add_splices([(file, editor.finish())]);
        } else {
            text = format!("[patch.{}", &proposal.text(table)["[".len()..]);
        }
        if !text.is_empty() {
            self.add_schema(table, &text, Some(header));
        }
    }

    /// Adds edits of the files that are there.
    pub fn add_splices(&mut self, edits: impl IntoIterator<Item = (FileId, Vec<Splice<Cause>>)>) {
        for (file, splices) in edits {
            self.splices
                .entry(self.input.sources[file].relative.clone())
                .or_default()
                .extend(splices);
        }
    }

    /// Adds a table's new entries and patches.
    pub fn add_definitions(&mut self, table: &str, additions: Vec<Addition>, written: &Written) {
        let (entries, patches): (Vec<_>, _) =
            additions.into_iter().partition(|new| new.kind == Kind::Entry);
        self.add_all((table, Kind::Patch), &Home::Usual, patches, written);
        let mut homes: IndexMap<Home, Vec<Addition>> = IndexMap::new();
        entries.into_iter().for_each(|new| homes.entry(new.home.clone()).or_default().push(new));
        for (home, entries) in homes {
            self.add_all((table, Kind::Entry), &home, entries, written);
        }
    }

    /// Adds definitions that share a `home`. Where that is full or closed, they go in a file that is
    /// named after the table.
    fn add_all(
        &mut self,
        (table, kind): (&str, Kind),
        home: &Home,
        additions: Vec<Addition>,
        written: &Written,
    ) {
        let holders: Vec<_> = written.holders.iter().filter(|holder| holder.kind == kind).collect();
        let (home, suffix) = match (home, &holders[..]) {
            (Home::Beside(file), _) => (Some(*file), String::new()),
            (Home::Usual, [only]) => (Some(only.file), String::new()),
            (Home::Split(value), _) if !value.is_empty() => {
                (None, format!("_{}", ident::ascii(value)))
            }
            _ => (None, String::new()),
        };
        let home = home.map(|file| self.input.sources[file].relative.clone());
        let mut additions = additions.into_iter().peekable();
        for name in home.into_iter().chain(Self::names(table, &suffix)) {
            let file = self.find(&name);
            if additions.peek().is_none() {
                return;
            } else if file.is_some_and(|file| written.closed.contains(&(kind, file))) {
                continue;
            }
            let relative = file.map_or(name, |file| self.input.sources[file].relative.clone());
            let holder = holders.iter().find(|holder| Some(holder.file) == file);
            let path = holder.map_or_else(|| path(table, kind), |holder| toml_path(&holder.path));
            let text = self.spliced(&relative).text;
            let mut gap = blank_line_after(&text);
            let (mut size, mut pieces) = (text.len(), Vec::new());
            while let Some(Addition { key, cause, lines, comments, .. }) =
                additions.next_if(|_| size < FULL_FILE)
            {
                let header = format!("{gap}{comments}[{path}.{}]\n", toml_key(&key));
                size += header.len() + lines.iter().map(|(line, _)| line.len()).sum::<usize>();
                pieces.extend([(header, cause)].into_iter().chain(lines));
                gap = "\n";
            }
            self.append(&relative, pieces);
        }
    }

    fn spliced(&self, relative: &str) -> Spliced<Cause> {
        let splices = self.splices.get(relative).cloned().unwrap_or_default();
        Spliced::new(self.old_text(relative).unwrap_or_default(), splices)
    }

    /// The files whose text differs.
    pub fn changes(&self) -> Vec<Change> {
        let changes = self.splices.keys().map(|relative| Change {
            path: self.folder().join(relative),
            old: self.old_text(relative).map(str::to_owned),
            spliced: self.spliced(relative),
        });
        changes.filter(|change| change.old.as_ref() != Some(&change.spliced.text)).collect()
    }

    /// The pack with the changes so far.
    pub fn input(&self) -> Input {
        let mut input = self.input.clone();
        self.splices.keys().for_each(|relative| input.put(relative, &self.spliced(relative).text));
        input
    }

    /// The pack with the changes so far and one more file, which is never saved.
    pub fn input_with(&self, text: &str) -> Input {
        let mut input = self.input();
        input.put(&self.unused_name("new"), text);
        input
    }
}

fn path(table: &str, kind: Kind) -> String {
    format!("{}{}", if kind == Kind::Patch { "patch." } else { "" }, toml_key(table))
}
