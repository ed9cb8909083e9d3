//! A table, and what a sheet says of it.

use std::collections::{HashMap, HashSet};

use statblock_core::model::{Model, TableId, Value};

use super::jobs::Job;
use super::written::Written;
use crate::read::{Place, Sheet};

pub struct Filling<'a> {
    pub id: TableId,
    pub job: &'a Job,
    pub written: Written<'a>,
    pub rows: Vec<Row>,
    /// The keys of the entries that are to be removed.
    pub pruned: HashSet<String>,
    /// The pack without its own patches for the entries of families, if it has such patches.
    pub unpatched: Option<Model>,
}

impl Filling<'_> {
    pub fn sheet(&self) -> &Sheet {
        &self.job.sheet
    }

    /// The rows by the keys of their entries.
    pub fn by_key(&self) -> HashMap<&str, &Row> {
        self.rows.iter().map(|row| (row.key.as_str(), row)).collect()
    }
}

/// What a row says of its entry.
pub struct Row {
    /// The entry's present key.
    pub key: String,
    /// The cell that names it.
    pub place: Place,
    /// Its values, in order of field.
    pub given: Vec<Given>,
    /// The changed cells that are left to their formulas.
    pub computed: Vec<Given>,
    /// The fields of an heir whose cells are as their formulas gave them, and may not follow its parent.
    pub untouched: Vec<usize>,
}

/// What some cells say of a field.
pub struct Given {
    /// The field's position.
    pub field: usize,
    pub value: Value,
    /// The first of the cells.
    pub place: Place,
    /// Whether they have percentages, as the TOML then should.
    pub is_percentage: bool,
    /// Whether the parts that are as before follow their formulas, or the entry's parent.
    pub follows_in_part: bool,
    /// Whether the workbook's record shows that someone changed the cells.
    pub is_edited: bool,
}

impl Row {
    /// What the row says of a field.
    pub fn given(&self, field: usize) -> Option<&Given> {
        self.given.binary_search_by_key(&field, |given| given.field).ok().map(|at| &self.given[at])
    }
}
