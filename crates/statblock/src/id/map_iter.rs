//! Going through an [`IdMap`] in the order of its ids, which in an open table is not that of its values.

use alloc::collections::BTreeMap;
use alloc::vec::{self, Vec};
use core::slice;

use super::{Id, IdMap};

/// The ids and values of an [`IdMap`].
#[derive(Clone)]
pub struct IdMapIter<'m, K: 'static, V> {
    ids: slice::Iter<'static, K>,
    map: &'m IdMap<K, V>,
}

impl<'m, K: Id, V> IdMapIter<'m, K, V> {
    pub(super) fn new(map: &'m IdMap<K, V>) -> Self {
        Self { ids: K::all().iter(), map }
    }
}

impl<'m, K: Id, V> Iterator for IdMapIter<'m, K, V> {
    type Item = (K, &'m V);

    fn next(&mut self) -> Option<Self::Item> {
        self.ids.find_map(|&id| Some((id, self.map.get(id)?)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some(self.ids.len()))
    }
}

/// The ids of an [`IdMap`], and its values to change.
pub type IdMapIterMut<'m, K, V> = InOrder<K, slice::IterMut<'m, V>>;

/// The ids and values that an [`IdMap`] had.
pub type IdMapIntoIter<K, V> = InOrder<K, vec::IntoIter<V>>;

/// Each id with the one of some values that is at its index.
pub struct InOrder<K: 'static, I: Iterator> {
    ids: slice::Iter<'static, K>,
    values: I,
    /// For the index of a renamed id, the index at which its value is.
    moves: BTreeMap<usize, usize>,
    /// How many of `values` have been taken.
    taken: usize,
    /// Those that were taken before their turn, by index. It stays empty for a closed table.
    early: Vec<Option<I::Item>>,
}

impl<K: Id, I: Iterator> InOrder<K, I> {
    pub(super) fn new(moves: BTreeMap<usize, usize>, values: I) -> Self {
        Self { ids: K::all().iter(), values, moves, taken: 0, early: Vec::new() }
    }

    fn value_at(&mut self, index: usize) -> Option<I::Item> {
        while self.taken <= index {
            let value = self.values.next()?;
            self.taken += 1;
            if self.taken > index {
                return Some(value);
            }
            self.early.resize_with(self.taken - 1, || None);
            self.early.push(Some(value));
        }
        self.early.get_mut(index)?.take()
    }
}

impl<K: Id, I: Iterator> Iterator for InOrder<K, I> {
    type Item = (K, I::Item);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let id = *self.ids.next()?;
            let index = self.moves.get(&id.index()).copied().unwrap_or(id.index());
            if let Some(value) = self.value_at(index) {
                return Some((id, value));
            }
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some(self.ids.len()))
    }
}
