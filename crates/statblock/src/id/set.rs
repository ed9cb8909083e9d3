//! An owned set of ids.

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::marker::PhantomData;
use core::{fmt, ops, slice};

use super::Id;

/// A set with a bit for each id. It grows to hold the ids that a load adds to an open table.
///
/// An id whose entry a load has removed is still [contained](Self::contains), but is not counted,
/// listed or saved.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct IdSet<K> {
    /// The last is never 0, so that equal sets have equal words.
    words: Vec<u64>,
    members: PhantomData<fn() -> K>,
}

/// The word that has an id's bit, and the bit.
fn place(id: impl Id) -> (usize, u64) {
    (id.index() / 64, 1 << (id.index() % 64))
}

impl<K: Id> IdSet<K> {
    /// The set with no members, which allocates nothing.
    pub const fn new() -> Self {
        Self { words: Vec::new(), members: PhantomData }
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

    /// Whether `id` is in the set.
    #[inline]
    pub fn contains(&self, id: K) -> bool {
        let (at, bit) = place(id);
        self.word(at) & bit != 0
    }

    /// Adds a member. Tells whether it is new.
    pub fn insert(&mut self, id: K) -> bool {
        let ((at, bit), is_new) = (place(id), !self.contains(id));
        if at >= self.words.len() {
            self.words.resize(at + 1, 0);
        }
        self.words[at] |= bit;
        is_new
    }

    /// Takes a member out. Tells whether it was there.
    pub fn remove(&mut self, id: K) -> bool {
        let ((at, bit), was_there) = (place(id), self.contains(id));
        if was_there {
            self.words[at] &= !bit;
            self.trim();
        }
        was_there
    }

    /// Keeps the members for which `keep` holds.
    pub fn retain(&mut self, mut keep: impl FnMut(K) -> bool) {
        *self = self.iter().filter(|&id| keep(id)).collect();
    }

    /// Takes every member out.
    pub fn clear(&mut self) {
        self.words.clear();
    }

    /// How many members it has.
    pub fn len(&self) -> usize {
        self.iter().count()
    }

    /// Whether it has no members.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty() || self.iter().next().is_none()
    }

    /// Whether all its members are in `other`.
    pub fn is_subset(&self, other: &Self) -> bool {
        self.words.iter().enumerate().all(|(at, word)| word & !other.word(at) == 0)
    }

    /// Whether it has all the members of `other`.
    pub fn is_superset(&self, other: &Self) -> bool {
        other.is_subset(self)
    }

    /// Whether none of its members is in `other`.
    pub fn is_disjoint(&self, other: &Self) -> bool {
        self.words.iter().zip(&other.words).all(|(a, b)| a & b == 0)
    }

    /// The members, in the order of [`Id::all`].
    pub fn iter(&self) -> IdSetIter<'_, K> {
        Members { ids: K::all().iter(), set: self }
    }
}

/// Combines two sets word by word, as a method and as operators on sets and references to them.
macro_rules! combine {
    ($name:ident, $doc:literal, $op:ident::$method:ident, $assign:ident::$in_place:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<K: Id> IdSet<K> {
            #[doc = $doc]
            #[must_use]
            pub fn $name(&self, other: &Self) -> Self {
                ops::$op::$method(self.clone(), other)
            }
        }

        impl<K: Id, S: Borrow<Self>> ops::$assign<S> for IdSet<K> {
            fn $in_place(&mut self, other: S) {
                let other = other.borrow();
                self.words.resize(self.words.len().max(other.words.len()), 0);
                for (at, word) in self.words.iter_mut().enumerate() {
                    let ($a, $b) = (*word, other.word(at));
                    *word = $word;
                }
                self.trim();
            }
        }

        impl<K: Id, S: Borrow<Self>> ops::$op<S> for IdSet<K> {
            type Output = Self;

            fn $method(mut self, other: S) -> Self {
                ops::$assign::$in_place(&mut self, other);
                self
            }
        }

        impl<K: Id, S: Borrow<IdSet<K>>> ops::$op<S> for &IdSet<K> {
            type Output = IdSet<K>;

            fn $method(self, other: S) -> IdSet<K> {
                self.$name(other.borrow())
            }
        }
    };
}

combine!(union, "The members in either set.", BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a
    | b);
combine!(
    intersection,
    "The members in both sets.",
    BitAnd::bitand,
    BitAndAssign::bitand_assign,
    |a, b| a & b
);
combine!(difference, "The members that `other` lacks.", Sub::sub, SubAssign::sub_assign, |a, b| a
    & !b);
combine!(
    symmetric_difference,
    "The members in just one set.",
    BitXor::bitxor,
    BitXorAssign::bitxor_assign,
    |a, b| a ^ b
);

impl<K: Id> ops::Not for &IdSet<K> {
    type Output = IdSet<K>;

    fn not(self) -> IdSet<K> {
        IdSet::all() - self
    }
}

impl<K: Id> ops::Not for IdSet<K> {
    type Output = Self;

    fn not(self) -> Self {
        !&self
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
