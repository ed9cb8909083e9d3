//! The ids of an open table that the current content lacks, and the keys that stand for an id.

use alloc::vec::Vec;

use super::{Aliases, Id};

/// The indexes of the ids that exist and are not in [`Id::all`], in ascending order.
pub(super) fn absent<K: Id>() -> Vec<usize> {
    let current = K::all();
    // Indexes have no gaps, so there is no other id unless there is one with this index.
    if !K::IS_OPEN || K::from_index(current.len()).is_none() {
        return Vec::new();
    }
    let mut indexes: Vec<usize> = current.iter().map(|id| id.index()).collect();
    indexes.sort_unstable();
    let every = (0..).map_while(K::from_index).map(K::index);
    every.filter(|index| indexes.binary_search(index).is_err()).collect()
}

impl<K: Id> Aliases<K> {
    /// Each key under which a save may have the entry.
    pub(super) fn all_keys(self) -> impl Iterator<Item = &'static str> {
        self.ids.iter().map(|id| id.key()).chain(self.keys.iter().copied())
    }
}
