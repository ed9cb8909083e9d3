//! Entries that an earlier build resolved, among the same keys.

use super::Budget;
use super::names::Keys;
use crate::model::{Entry, TableId};

/// The entries that need no resolving.
#[derive(Default)]
pub struct Known {
    /// By table and position, with a gap for each other entry.
    tables: Vec<Vec<Option<Entry>>>,
    /// At least as much as they took.
    pub budget: Budget,
}

/// The known entries of one table that are yet to be put in it.
pub struct Waiting(std::vec::IntoIter<Option<Entry>>);

impl Known {
    pub fn add(&mut self, table: usize, position: usize, entry: Entry) {
        while self.tables.len() <= table {
            self.tables.push(Vec::new());
        }
        let places = &mut self.tables[table];
        while places.len() <= position {
            places.push(None);
        }
        places[position] = Some(entry);
    }

    pub(super) fn take(&mut self, table: TableId) -> Waiting {
        Waiting(self.tables.get_mut(table.0).map(std::mem::take).unwrap_or_default().into_iter())
    }
}

impl Waiting {
    /// Moves to `entries` those that come before the next entry that is not known.
    pub(super) fn fill_to_next_gap(&mut self, entries: &mut Vec<Entry>, keys: &mut Keys) {
        while let Some(Some(entry)) = self.0.next() {
            keys.add_known(&entry);
            entries.push(entry);
        }
    }
}
