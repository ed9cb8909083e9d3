//! An owned map with a value for every id.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::ops::{Index, IndexMut};

use super::{Id, IdMapIntoIter, IdMapIter, IdMapIterMut};

/// A value for every id, in one allocation. `map[id]` costs what indexing a `Vec` does.
///
/// A load may add ids to an open table after a map is made. A map from [`new`](Self::new), a
/// generated map or a save has the default value for those. One from [`from_fn`](Self::from_fn) has
/// none until it is told to [`cover`](Self::cover) them, or given [`or_default`](Self::or_default).
#[derive(Clone)]
pub struct IdMap<K, V> {
    values: Vec<V>,
    fallback: Option<Box<Fallback<V>>>,
    keys: PhantomData<fn() -> K>,
}

/// The value of the ids that came after a map was made.
#[derive(Clone)]
struct Fallback<V> {
    to_read: V,
    make: fn() -> V,
}

impl<K: Id, V: Default> IdMap<K, V> {
    /// The map in which every id has the default value.
    pub fn new() -> Self {
        Self::from_fn(|_| V::default()).or_default()
    }

    /// This map, with the default value for the ids that a load adds later.
    #[must_use]
    pub fn or_default(self) -> Self {
        let fallback = Fallback { to_read: V::default(), make: V::default };
        Self { fallback: Some(Box::new(fallback)), ..self }
    }

    /// Puts every value back to the default.
    pub fn clear(&mut self) {
        self.values.fill_with(V::default);
    }
}

impl<K: Id, V> IdMap<K, V> {
    /// The map in which each id has what `value` gives for it.
    pub fn from_fn(value: impl FnMut(K) -> V) -> Self {
        let values = Vec::with_capacity(K::count());
        let mut map = Self { values, fallback: None, keys: PhantomData };
        map.cover(value);
        map
    }

    /// Gives a value to each id that a load has added since the map was made.
    pub fn cover(&mut self, value: impl FnMut(K) -> V) {
        self.values.extend((self.values.len()..).map_while(K::from_index).map(value));
    }

    fn cover_by_fallback(&mut self) {
        if let Some(make) = self.fallback.as_ref().map(|it| it.make) {
            self.cover(|_| make());
        }
    }

    /// The value of `id`, which only an id that came after the map may lack.
    #[inline]
    pub fn get(&self, id: K) -> Option<&V> {
        self.values.get(id.index()).or_else(|| Some(&self.fallback.as_ref()?.to_read))
    }

    /// The same, to change.
    #[inline]
    pub fn get_mut(&mut self, id: K) -> Option<&mut V> {
        if id.index() >= self.values.len() {
            self.cover_by_fallback();
        }
        self.values.get_mut(id.index())
    }

    /// Sets the value of `id`, and gives the one that it had.
    ///
    /// # Panics
    /// If it had [none](Self::get).
    #[track_caller]
    pub fn insert(&mut self, id: K, value: V) -> V {
        core::mem::replace(&mut self[id], value)
    }

    /// How many of the current ids have a value.
    pub fn len(&self) -> usize {
        self.iter().count()
    }

    /// Whether none has.
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// The ids and their values, in the order of [`Id::all`].
    pub fn iter(&self) -> IdMapIter<'_, K, V> {
        IdMapIter::new(self)
    }

    /// The same, to change.
    pub fn iter_mut(&mut self) -> IdMapIterMut<'_, K, V> {
        self.cover_by_fallback();
        IdMapIterMut::new(self.values.iter_mut())
    }

    /// The ids, in order.
    pub fn keys(&self) -> impl Iterator<Item = K> {
        self.iter().map(|(id, _)| id)
    }

    /// The values, in order of id.
    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.iter().map(|(_, value)| value)
    }

    /// The same, to change.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.iter_mut().map(|(_, value)| value)
    }

    /// The map of what `change` makes of each value, as if from [`from_fn`](Self::from_fn).
    pub fn map<W>(mut self, mut change: impl FnMut(K, V) -> W) -> IdMap<K, W> {
        self.cover_by_fallback();
        let pairs = (0..).map_while(K::from_index).zip(self.values);
        let values = pairs.map(|(id, value)| change(id, value)).collect();
        IdMap { values, fallback: None, keys: PhantomData }
    }
}

#[cold]
#[track_caller]
fn not_covered(key: &str) -> ! {
    panic!("`{key}` was loaded after this `IdMap` was made; use `cover` or `or_default`")
}

impl<K: Id, V> Index<K> for IdMap<K, V> {
    type Output = V;

    #[inline]
    #[track_caller]
    fn index(&self, id: K) -> &V {
        #[cold]
        #[track_caller]
        fn late<K: Id, V>(map: &IdMap<K, V>, id: K) -> &V {
            let Some(value) = map.get(id) else { not_covered(id.key()) };
            value
        }
        let index = id.index();
        // Without a way back from `late`, a caller's loop is optimised as one over a `Vec` is.
        if !K::IS_OPEN || index < self.values.len() { &self.values[index] } else { late(self, id) }
    }
}

impl<K: Id, V> IndexMut<K> for IdMap<K, V> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, id: K) -> &mut V {
        #[cold]
        #[track_caller]
        fn late<K: Id, V>(map: &mut IdMap<K, V>, id: K) -> &mut V {
            let Some(value) = map.get_mut(id) else { not_covered(id.key()) };
            value
        }
        let index = id.index();
        if !K::IS_OPEN || index < self.values.len() {
            &mut self.values[index]
        } else {
            late(self, id)
        }
    }
}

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

    fn into_iter(mut self) -> Self::IntoIter {
        self.cover_by_fallback();
        IdMapIntoIter::new(self.values.into_iter())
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
