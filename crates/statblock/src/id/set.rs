//! An owned set of ids.

use alloc::borrow::Cow;
use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::{fmt, slice};

use super::Id;
use super::absent::absent;

/// A set with a bit for each id. It grows to hold the ids that a load adds to an open table.
///
/// A renamed entry stays a member. One that is gone is still [contained](Self::contains) and saved,
/// as an [orphan](Self::orphans), but is not counted or listed.
#[derive(Clone)]
pub struct IdSet<K> {
    /// The last is never 0, so that equal sets have equal words.
    words: Vec<u64>,
    /// Members that are known by key alone.
    pub(super) unplaced: BTreeSet<String>,
    members: PhantomData<fn() -> K>,
}

/// The word that has an id's bit, and the bit.
fn place(id: impl Id) -> (usize, u64) {
    (id.index() / 64, 1 << (id.index() % 64))
}

impl<K: Id> IdSet<K> {
    /// The set with no members, which allocates nothing.
    pub const fn new() -> Self {
        Self { words: Vec::new(), unplaced: BTreeSet::new(), members: PhantomData }
    }

    /// The set of every id.
    pub fn all() -> Self {
        K::all().iter().copied().collect()
    }

    /// The set of the ids for which `is_member` holds.
    pub fn from_fn(mut is_member: impl FnMut(K) -> bool) -> Self {
        K::all().iter().copied().filter(|&id| is_member(id)).collect()
    }

    fn word(&self, at: usize) -> u64 {
        self.words.get(at).copied().unwrap_or(0)
    }

    fn trim(&mut self) {
        while self.words.pop_if(|word| *word == 0).is_some() {}
    }

    #[inline]
    fn has_bit(&self, id: K) -> bool {
        let (at, bit) = place(id);
        self.word(at) & bit != 0
    }

    fn set_bit(&mut self, id: K) {
        let (at, bit) = place(id);
        if at >= self.words.len() {
            self.words.resize(at + 1, 0);
        }
        self.words[at] |= bit;
    }

    /// Whether the set has the entry of `id` under another id, or by key.
    #[inline]
    fn has_alias(&self, id: K) -> bool {
        let aliases = id.__aliases();
        let has_key = |key| self.unplaced.contains(key);
        aliases.ids.iter().any(|&alias| self.has_bit(alias))
            || (!self.unplaced.is_empty() && (has_key(id.key()) || aliases.all_keys().any(has_key)))
    }

    /// Whether `id` is in the set.
    #[inline]
    pub fn contains(&self, id: K) -> bool {
        self.has_bit(id) || (K::IS_OPEN && self.has_alias(id))
    }

    /// Adds a member. Tells whether it is new.
    pub fn insert(&mut self, id: K) -> bool {
        let is_new = !self.contains(id);
        if is_new {
            self.set_bit(id);
        }
        is_new
    }

    /// Takes a member out. Tells whether it was there.
    pub fn remove(&mut self, id: K) -> bool {
        let (was_there, aliases) = (self.contains(id), id.__aliases());
        for (at, bit) in aliases.ids.iter().copied().chain([id]).map(place) {
            self.words.get_mut(at).into_iter().for_each(|word| *word &= !bit);
        }
        if !self.unplaced.is_empty() {
            aliases.all_keys().chain([id.key()]).for_each(|key| _ = self.unplaced.remove(key));
        }
        self.trim();
        was_there
    }

    /// Keeps the members for which `keep` holds, and the orphans.
    pub fn retain(&mut self, mut keep: impl FnMut(K) -> bool) {
        for &id in K::all() {
            if self.contains(id) && !keep(id) {
                self.remove(id);
            }
        }
    }

    /// Takes every member and orphan out.
    pub fn clear(&mut self) {
        self.words.clear();
        self.unplaced.clear();
    }

    /// The keys of the members that are no current id, in order: entries that a save had and the
    /// game lacks, or that a load has removed. They are saved again, and are members once their
    /// entries are back.
    pub fn orphans(&self) -> impl Iterator<Item = &str> {
        let unplaced = self.unplaced.iter().map(String::as_str);
        let absent = absent::<K>().into_iter().filter_map(K::from_index);
        let strays = absent.filter(|&id| self.has_bit(id) && id.__aliases().ids.is_empty());
        let unknown = unplaced.filter(|key| K::from_key(key).is_none());
        BTreeSet::from_iter(unknown.chain(strays.map(|id| -> &str { id.key() }))).into_iter()
    }

    /// Drops the [orphans](Self::orphans), so that they are not saved again.
    pub fn clear_orphans(&mut self) {
        *self = self.iter().collect();
    }

    /// The set with a bit for each current member and no other, and with its orphans by key.
    fn settled(&self) -> Cow<'_, Self> {
        let is_settled = !K::IS_OPEN
            || (self.unplaced.is_empty()
                && !absent::<K>().into_iter().filter_map(K::from_index).any(|id| self.has_bit(id)));
        if is_settled {
            return Cow::Borrowed(self);
        }
        let unplaced = self.orphans().map(String::from).collect();
        Cow::Owned(Self { unplaced, ..self.iter().collect() })
    }

    /// Makes each bit, and each orphan's presence, what `operator` gives for those of both sets.
    pub(super) fn combine(&mut self, other: &Self, operator: impl Fn(u64, u64) -> u64) {
        if let Cow::Owned(settled) = self.settled() {
            *self = settled;
        }
        let other = other.settled();
        self.words.resize(self.words.len().max(other.words.len()), 0);
        for (at, word) in self.words.iter_mut().enumerate() {
            *word = operator(*word, other.word(at));
        }
        self.trim();
        let bit = |set: &Self, key: &String| u64::from(set.unplaced.contains(key));
        let keys = self.unplaced.union(&other.unplaced);
        let kept = keys.filter(|key| operator(bit(self, key), bit(&other, key)) == 1);
        self.unplaced = kept.cloned().collect();
    }

    /// How many members it has.
    pub fn len(&self) -> usize {
        self.iter().count()
    }

    /// Whether it has no members.
    pub fn is_empty(&self) -> bool {
        (self.words.is_empty() && self.unplaced.is_empty()) || self.iter().next().is_none()
    }

    /// Whether all its members are in `other`.
    pub fn is_subset(&self, other: &Self) -> bool {
        let (own, other) = (self.settled(), other.settled());
        own.words.iter().enumerate().all(|(at, word)| word & !other.word(at) == 0)
    }

    /// Whether it has all the members of `other`.
    pub fn is_superset(&self, other: &Self) -> bool {
        other.is_subset(self)
    }

    /// Whether none of its members is in `other`.
    pub fn is_disjoint(&self, other: &Self) -> bool {
        self.settled().words.iter().zip(&other.settled().words).all(|(a, b)| a & b == 0)
    }

    /// The members, in the order of [`Id::all`].
    pub fn iter(&self) -> IdSetIter<'_, K> {
        Members { ids: K::all().iter(), set: self }
    }
}

/// Sets are equal if they have the same members, whatever their orphans.
impl<K: Id> PartialEq for IdSet<K> {
    fn eq(&self, other: &Self) -> bool {
        self.settled().words == other.settled().words
    }
}

impl<K: Id> Eq for IdSet<K> {}

impl<K: Id> Hash for IdSet<K> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.settled().words.hash(state);
    }
}

impl<K: Id> Default for IdSet<K> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: Id> fmt::Debug for IdSet<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self).finish()
    }
}

impl<K: Id> Extend<K> for IdSet<K> {
    fn extend<I: IntoIterator<Item = K>>(&mut self, ids: I) {
        ids.into_iter().for_each(|id| _ = self.insert(id));
    }
}

impl<K: Id> FromIterator<K> for IdSet<K> {
    fn from_iter<I: IntoIterator<Item = K>>(ids: I) -> Self {
        let mut set = Self::new();
        set.extend(ids);
        set
    }
}

impl<K: Id, const N: usize> From<[K; N]> for IdSet<K> {
    fn from(ids: [K; N]) -> Self {
        ids.into_iter().collect()
    }
}

/// The members of an [`IdSet`].
pub type IdSetIter<'s, K> = Members<K, &'s IdSet<K>>;

/// The members that an [`IdSet`] had.
pub type IdSetIntoIter<K> = Members<K, IdSet<K>>;

/// The members of a set that is owned or borrowed.
#[derive(Clone)]
pub struct Members<K: 'static, S> {
    ids: slice::Iter<'static, K>,
    set: S,
}

impl<K: Id, S: Borrow<IdSet<K>>> Iterator for Members<K, S> {
    type Item = K;

    fn next(&mut self) -> Option<K> {
        self.ids.by_ref().copied().find(|&id| self.set.borrow().contains(id))
    }
}

impl<K: Id> IntoIterator for IdSet<K> {
    type Item = K;
    type IntoIter = IdSetIntoIter<K>;

    fn into_iter(self) -> Self::IntoIter {
        Members { ids: K::all().iter(), set: self }
    }
}

impl<'s, K: Id> IntoIterator for &'s IdSet<K> {
    type Item = K;
    type IntoIter = IdSetIter<'s, K>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
