//! An owned map with a value for every id.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::{Index, IndexMut};

use super::absent::absent;
use super::map_iter::{IdMapIntoIter, IdMapIterMut, InOrder};
use super::{Id, IdMapIter};

/// A value for every id, in one allocation. `map[id]` costs what indexing a `Vec` does.
///
/// A load may add ids to an open table after a map is made. A map from [`new`](Self::new), a
/// generated map or a save has the default value for those. One from [`from_fn`](Self::from_fn) has
/// none until it is told to [`cover`](Self::cover) them, or given [`or_default`](Self::or_default).
///
/// A renamed entry keeps its value, and that of an entry which is gone is kept as an
/// [orphan](Self::orphans).
#[derive(Clone)]
pub struct IdMap<K, V> {
    /// By index.
    values: Vec<V>,
    /// The indexes whose values only fill a gap. An orphan or an alias's value comes before those.
    fillers: BTreeSet<usize>,
    /// How many values come before the first filler.
    direct: usize,
    /// What a save had under keys that were no id's own.
    pub(super) unplaced: BTreeMap<String, V>,
    fallback: Option<Box<Fallback<V>>>,
    keys: PhantomData<fn() -> K>,
}

/// The value of the ids that came after a map was made.
#[derive(Clone)]
struct Fallback<V> {
    to_read: V,
    make: fn() -> V,
}

/// Where a map has the value of an id.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Index(usize),
    Unplaced(&'static str),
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

    /// Puts every value back to the default, and drops the orphans.
    pub fn clear(&mut self) {
        self.clear_orphans();
        self.values.fill_with(V::default);
    }

    /// Drops the [orphans](Self::orphans), so that they are not saved again.
    pub fn clear_orphans(&mut self) {
        self.settle();
        self.unplaced.clear();
        for index in self.stray_indexes() {
            self.values[index] = V::default();
            self.fillers.insert(index);
        }
        self.recount();
    }
}

impl<K: Id, V> IdMap<K, V> {
    fn of(values: Vec<V>, fillers: BTreeSet<usize>) -> Self {
        let (unplaced, keys) = (BTreeMap::new(), PhantomData);
        let mut map = Self { values, fillers, direct: 0, unplaced, fallback: None, keys };
        map.recount();
        map
    }

    fn recount(&mut self) {
        self.direct = self.fillers.first().copied().unwrap_or(self.values.len());
    }

    /// The map in which each id has what `value` gives for it.
    pub fn from_fn(value: impl FnMut(K) -> V) -> Self {
        let mut values = Vec::with_capacity(K::count());
        values.extend((0..).map_while(K::from_index).map(value));
        let fillers = absent::<K>().into_iter().filter(|&index| index < values.len()).collect();
        Self::of(values, fillers)
    }

    /// Gives a value to each id that a load has added since the map was made.
    pub fn cover(&mut self, mut value: impl FnMut(K) -> V) {
        for id in (self.values.len()..).map_while(K::from_index) {
            self.values.push(value(id));
            self.fillers.insert(id.index());
        }
    }

    fn cover_by_fallback(&mut self) {
        if let Some(make) = self.fallback.as_ref().map(|fallback| fallback.make) {
            self.cover(|_| make());
        }
    }

    /// Whether the value at `index` is there, and more than a filler.
    fn is_set(&self, index: usize) -> bool {
        index < self.direct || (index < self.values.len() && !self.fillers.contains(&index))
    }

    /// What is under an id's own name comes before what is under a former one.
    fn place(&self, id: K) -> Place {
        let own = Place::Index(id.index());
        if self.is_set(id.index()) {
            return own;
        }
        let has_unplaced = !self.unplaced.is_empty();
        if has_unplaced && self.unplaced.contains_key(id.key()) {
            return Place::Unplaced(id.key());
        }
        let aliases = id.__aliases();
        if let Some(alias) = aliases.ids.iter().find(|alias| self.is_set(alias.index())) {
            return Place::Index(alias.index());
        }
        let saved = || aliases.all_keys().find(|&key| self.unplaced.contains_key(key));
        has_unplaced.then(saved).flatten().map_or(own, Place::Unplaced)
    }

    /// The index of the value of `id`, which from now on is no filler.
    fn claim(&mut self, id: K) -> Option<usize> {
        let place = self.place(id);
        let index = if let Place::Index(index) = place { index } else { id.index() };
        if index >= self.values.len() {
            self.cover_by_fallback();
        }
        let slot = self.values.get_mut(index)?;
        if let Place::Unplaced(key) = place {
            *slot = self.unplaced.remove(key)?;
        }
        self.fillers.remove(&index);
        self.recount();
        Some(index)
    }

    /// Claims every current id's value. Gives the ids whose value is at another index, with that.
    fn settle(&mut self) -> BTreeMap<usize, usize> {
        let ids = if K::IS_OPEN { K::all() } else { &[] };
        let moves = ids.iter().filter_map(|&id| match id.index() {
            index if index < self.direct => None,
            index => Some((index, self.claim(id).filter(|&found| found != index)?)),
        });
        moves.collect()
    }

    /// The indexes of the values that are no current id's, and no fillers.
    fn stray_indexes(&self) -> Vec<usize> {
        let is_inherited = |index: usize| {
            let heir = K::from_index(index).and_then(|id| id.__aliases().ids.first());
            heir.is_some_and(|&heir| self.place(heir) == Place::Index(index))
        };
        let mut indexes = absent::<K>();
        indexes.retain(|&index| self.is_set(index) && !is_inherited(index));
        indexes
    }

    /// The keys and values that belong to no current id, in order of key: those of entries that a
    /// save had and the game lacks, or that a load has removed. They are saved again, and are their
    /// entries' values once those are back.
    pub fn orphans(&self) -> impl Iterator<Item = (&str, &V)> {
        let is_placed = |key: &str| {
            K::from_key(key)
                .is_some_and(|id| matches!(self.place(id), Place::Unplaced(own) if own == key))
        };
        let unplaced = self.unplaced.iter().map(|(key, value)| (key.as_str(), value));
        let strays = self.stray_indexes().into_iter();
        let strays = strays.filter_map(|at| Some((K::from_index(at)?.key(), &self.values[at])));
        BTreeMap::from_iter(unplaced.filter(|(key, _)| !is_placed(key)).chain(strays)).into_iter()
    }

    /// The value of `id`, which only an id that came after the map may lack.
    #[inline]
    pub fn get(&self, id: K) -> Option<&V> {
        if !K::IS_OPEN || id.index() < self.direct {
            return self.values.get(id.index());
        }
        match self.place(id) {
            Place::Unplaced(key) => self.unplaced.get(key),
            Place::Index(at) => {
                self.values.get(at).or(self.fallback.as_ref().map(|late| &late.to_read))
            }
        }
    }

    /// The value of `id` to change, unless it has [none](Self::get).
    #[inline]
    pub fn get_mut(&mut self, id: K) -> Option<&mut V> {
        let is_direct = !K::IS_OPEN || id.index() < self.direct;
        let index = if is_direct { id.index() } else { self.claim(id)? };
        self.values.get_mut(index)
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

    /// The ids and their values to change, in the order of [`Id::all`].
    pub fn iter_mut(&mut self) -> IdMapIterMut<'_, K, V> {
        InOrder::new(self.settle(), self.values.iter_mut())
    }

    pub(super) fn into_pairs(mut self) -> IdMapIntoIter<K, V> {
        InOrder::new(self.settle(), self.values.into_iter())
    }

    /// The ids, in order.
    pub fn keys(&self) -> impl Iterator<Item = K> {
        self.iter().map(|(id, _)| id)
    }

    /// The values, in order of id.
    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.iter().map(|(_, value)| value)
    }

    /// The values to change, in order of id.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.iter_mut().map(|(_, value)| value)
    }

    /// The map of what `change` makes of each value, as if from [`from_fn`](Self::from_fn). It lacks
    /// the orphans of a save, which have no id to give to `change`.
    pub fn map<W>(mut self, mut change: impl FnMut(K, V) -> W) -> IdMap<K, W> {
        self.cover_by_fallback();
        let heirs: BTreeMap<usize, usize> =
            self.settle().into_iter().map(|(a, b)| (b, a)).collect();
        let ids = (0..).map_while(|index| K::from_index(*heirs.get(&index).unwrap_or(&index)));
        IdMap::of(ids.zip(self.values).map(|(id, value)| change(id, value)).collect(), self.fillers)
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
        if !K::IS_OPEN || index < self.direct { &self.values[index] } else { late(self, id) }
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
        if !K::IS_OPEN || index < self.direct { &mut self.values[index] } else { late(self, id) }
    }
}
