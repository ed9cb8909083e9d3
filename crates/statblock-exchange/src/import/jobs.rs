//! The sheets of an import, and what is to be told of it.

use std::collections::HashSet;
use std::path::PathBuf;

use statblock_core::diagnostic::{Diagnostic, Faults};
use statblock_core::source::{FileId, LayerId, SourceFile, Sources};

use super::{Options, Refusal};
use crate::read::Sheet;
use crate::record::Record;

/// A sheet, and the table that it fills.
#[derive(Default)]
pub struct Job {
    pub sheet: Sheet,
    /// The table's canonical name.
    pub table: String,
    /// The field whose elements the rows are, unless they are entries.
    pub into: Option<String>,
    /// For each row, the present key of its entry, unless that has a fault or is not yet known.
    pub keys: Vec<Option<String>>,
    /// The keys that the pack lacks.
    pub new_keys: HashSet<String>,
    /// The sheets of the table's long lists.
    pub lists: Vec<Job>,
    /// The sheet and its lists as they were exported.
    pub recorded: Option<Box<Job>>,
    /// The columns that the pack has no place for any more.
    pub outdated: Vec<usize>,
}

impl Job {
    /// The name of the field that the rows go into, which is empty if they are entries.
    pub fn field(&self) -> &str {
        self.into.as_deref().unwrap_or_default()
    }

    /// The columns that may fill fields.
    pub fn value_columns(&self, options: &Options) -> Vec<usize> {
        let is_left_out = |column: &usize| {
            options.ignore.iter().any(|name| self.sheet.columns[*column].is_called(name))
                || (self.into.is_some() && self.sheet.key_columns.contains(column))
                || self.outdated.contains(column)
        };
        (0..self.sheet.columns.len()).filter(|column| !is_left_out(column)).collect()
    }
}

/// What is to be told of an import: its notes and faults, and the text that those point into.
pub struct Log {
    pub sources: Sources,
    pub notes: Vec<String>,
    pub faults: Vec<Diagnostic>,
    /// What the file says of its own export.
    pub record: Record,
}

impl Log {
    /// Reading stops after this many faults, each of which may weigh a whole table for a suggestion.
    pub const MOST_FAULTS: usize = 100;

    pub fn new(sources: Sources) -> Self {
        Self { sources, notes: Vec::new(), faults: Vec::new(), record: Record::default() }
    }

    pub fn is_full(&self) -> bool {
        self.faults.len() >= Self::MOST_FAULTS
    }

    /// Refuses the import if a fault has been found.
    pub fn check(&mut self) -> Result<(), Refusal> {
        let mut faults = std::mem::take(&mut self.faults);
        faults.sort_by_key(|fault| fault.span);
        if let Some(last) = faults.get_mut(Self::MOST_FAULTS - 1) {
            last.note("the rest of the sheet was not read");
            faults.truncate(Self::MOST_FAULTS);
        }
        if faults.is_empty() { Ok(()) } else { Err(self.refusal(faults)) }
    }

    pub fn refusal(&self, faults: Vec<Diagnostic>) -> Refusal {
        Refusal::Faults(Faults::new(faults, self.sources.clone()))
    }

    pub fn add_source(&mut self, path: PathBuf, text: String) -> FileId {
        let relative = path.display().to_string();
        self.sources.add(SourceFile::new(path, relative, LayerId(0), text))
    }
}
