//! Finding things by key.

use foldhash::HashMap;

use super::canonical;

/// The positions of keys in some list. It can't be iterated, so its order never shows.
#[derive(Clone, Debug, Default)]
pub struct KeyIndex(HashMap<Box<str>, usize>);

impl KeyIndex {
    /// Records that the canonical `key` is at `position`.
    pub fn insert(&mut self, key: &str, position: usize) {
        self.0.insert(key.into(), position);
    }

    /// The position of a canonical key.
    pub fn get(&self, key: &str) -> Option<usize> {
        self.0.get(key).copied()
    }

    /// The position of a name in any of its spellings.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.get(name).or_else(|| self.get(&canonical(name)))
    }
}

impl<'a> FromIterator<&'a str> for KeyIndex {
    fn from_iter<I: IntoIterator<Item = &'a str>>(keys: I) -> Self {
        Self(keys.into_iter().map(Box::from).zip(0..).collect())
    }
}
