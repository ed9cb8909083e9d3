//! The files that an import changes or adds, in memory.

use std::collections::BTreeMap;
use std::path::PathBuf;

use statblock_core::limits;
use statblock_core::load::Input;
use statblock_core::name::{ident, propose};
use statblock_core::source::FileId;

use super::plan::{Addition, Edits};
use super::written::{Kind, Written};
use crate::edit::{self, Splice, Spliced, blank_line_after, toml_path};
use crate::sheet::cell::{Literal, toml_key};
use crate::sheet::read::{Place, Sheet};

/// New entries go on in another file past this size, which leaves them room to grow.
const FULL_FILE: usize = limits::FILE_SIZE.max / 4;

/// The cell that an edit is for, if it is for one.
pub type Cause = Option<Place>;

/// A file as it is to be.
pub type Change = edit::Change<Cause>;

/// The splices for the files of the last pack of an input.
pub struct Files<'a> {
    input: &'a Input,
    table: &'a str,
    splices: BTreeMap<String, Vec<Splice<Cause>>>,
}

impl<'a> Files<'a> {
    pub fn new(input: &'a Input, table: &'a str) -> Self {
        Self { input, table, splices: BTreeMap::new() }
    }

    fn folder(&self) -> &PathBuf {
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
    fn names(&self, suffix: &str) -> impl Iterator<Item = String> + use<> {
        let stem = format!("{}{suffix}", ident::ascii(self.table));
        let first = format!("{stem}.toml");
        [first].into_iter().chain((2..).map(move |number| format!("{stem}_{number}.toml")))
    }

    fn unused_name(&self, suffix: &str) -> String {
        let is_unused =
            |name: &String| self.find(name).is_none() && !self.splices.contains_key(name);
        self.names(suffix).find(is_unused).expect("the numbers never end")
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
            let name = Literal::Text(if name.is_empty() { "game".to_owned() } else { name });
            self.append("pack.toml", [(format!("[pack]\nname = {name}\nformat = 1\n"), None)]);
        }
    }

    /// Adds a file for a proposed schema, whose faults are laid at the sheet's header.
    pub fn add_schema(&mut self, schema: &str, sheet: &Sheet) {
        let (column, span) = (sheet.key_column, sheet.columns[sheet.key_column].span);
        self.append(
            &self.unused_name("_schema"),
            [(schema.to_owned(), Some(Place { row: 1, column, span }))],
        );
    }

    /// Adds the edits of entries.
    pub fn add_edits(&mut self, edits: Edits, written: &Written) {
        for (file, splices) in edits.splices {
            self.splices.insert(self.input.sources[file].relative.clone(), splices);
        }
        let (entries, patches) =
            edits.additions.into_iter().partition(|new| new.kind == Kind::Entry);
        self.add_definitions(Kind::Patch, patches, written);
        self.add_definitions(Kind::Entry, entries, written);
    }

    /// New definitions join the others of their kind if those are all in one file, and else go in a
    /// file that is named after the table.
    fn add_definitions(&mut self, kind: Kind, additions: Vec<Addition>, written: &Written) {
        let holders: Vec<_> = written.holders.iter().filter(|holder| holder.kind == kind).collect();
        let home = holders.first().filter(|_| holders.len() == 1);
        let home = home.map(|holder| self.input.sources[holder.file].relative.clone());
        let mut additions = additions.into_iter().peekable();
        for name in home.into_iter().chain(self.names("")) {
            let file = self.find(&name);
            if additions.peek().is_none() {
                return;
            } else if file.is_some_and(|file| written.closed.contains(&(kind, file))) {
                continue;
            }
            let relative = file.map_or(name, |file| self.input.sources[file].relative.clone());
            let holder = holders.iter().find(|holder| Some(holder.file) == file);
            let path = holder.map_or_else(|| self.path(kind), |holder| toml_path(&holder.path));
            let text = self.spliced(&relative).text;
            let mut gap = blank_line_after(&text);
            let (mut size, mut pieces) = (text.len(), Vec::new());
            while let Some(Addition { key, cause, lines, .. }) =
                additions.next_if(|_| size < FULL_FILE)
            {
                let header = format!("{gap}[{path}.{}]\n", toml_key(&key));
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

    fn path(&self, kind: Kind) -> String {
        format!("{}{}", if kind == Kind::Patch { "patch." } else { "" }, toml_key(self.table))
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

    /// The same with one more file, which is never saved.
    pub fn input_with(&self, text: &str) -> Input {
        let mut input = self.input();
        input.put(&self.unused_name("_new"), text);
        input
    }
}
