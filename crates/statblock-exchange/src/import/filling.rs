//! A table, and what a sheet says of it.

use std::collections::{HashMap, HashSet};

use statblock_core::model::TableId;

use super::jobs::Job;
use super::rows::Row;
use super::written::Written;
use crate::read::Sheet;

pub struct Filling<'a> {
    pub id: TableId,
    pub job: &'a Job,
    pub written: Written<'a>,
    pub rows: Vec<Row>,
    /// The keys of the entries that are to be removed.
    pub pruned: HashSet<String>,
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
