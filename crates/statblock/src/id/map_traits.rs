//! The standard traits of an [`IdMap`]. None of them looks at its orphans.

use core::fmt;
use core::hash::{Hash, Hasher};

use super::{Id, IdMap, IdMapIntoIter, IdMapIter, IdMapIterMut};

impl<K: Id, V: Default> Default for IdMap<K, V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: Id, V: fmt::Debug> fmt::Debug for IdMap<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self).finish()
    }
}

impl<K: Id, V: PartialEq> PartialEq for IdMap<K, V> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other)
    }
}

impl<K: Id, V: Eq> Eq for IdMap<K, V> {}

impl<K: Id, V: Hash> Hash for IdMap<K, V> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.values().for_each(|value| value.hash(state));
    }
}

impl<K: Id, V> Extend<(K, V)> for IdMap<K, V> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, pairs: I) {
        pairs.into_iter().for_each(|(id, value)| self[id] = value);
    }
}

/// The ids that are left out have the default value.
impl<K: Id, V: Default> FromIterator<(K, V)> for IdMap<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        let mut map = Self::new();
        map.extend(pairs);
        map
    }
}

impl<K: Id, V: Default, const N: usize> From<[(K, V); N]> for IdMap<K, V> {
    fn from(pairs: [(K, V); N]) -> Self {
        pairs.into_iter().collect()
    }
}

impl<K: Id, V> IntoIterator for IdMap<K, V> {
    type Item = (K, V);
    type IntoIter = IdMapIntoIter<K, V>;

    fn into_iter(self) -> Self::IntoIter {
        self.into_pairs()
    }
}

impl<'m, K: Id, V> IntoIterator for &'m IdMap<K, V> {
    type Item = (K, &'m V);
    type IntoIter = IdMapIter<'m, K, V>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'m, K: Id, V> IntoIterator for &'m mut IdMap<K, V> {
    type Item = (K, &'m mut V);
    type IntoIter = IdMapIterMut<'m, K, V>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}
