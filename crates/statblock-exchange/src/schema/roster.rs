//! The entries that text may name.

use std::collections::HashSet;

use statblock_core::name::KeyIndex;

use crate::cell::find_name;

/// The keys that a table will have once the import is done.
pub struct Roster {
    pub table: String,
    pub keys: Vec<String>,
    /// The positions of the keys, by all the names that stand for them.
    pub index: KeyIndex,
}

impl Roster {
    /// The key of the entry that `text` names.
    pub fn find(&self, text: &str) -> Option<&str> {
        find_name(&self.index, text).map(|at| self.keys[at].as_str())
    }
}

/// How many of `texts` pass `names_entry`, if all or nearly all do.
pub fn nearly_all(texts: &[&str], names_entry: &dyn Fn(&str) -> bool) -> Option<usize> {
    let distinct: HashSet<&str> = texts.iter().copied().collect();
    let named: HashSet<&str> = distinct.iter().copied().filter(|text| names_entry(text)).collect();
    let hits = texts.iter().filter(|text| named.contains(*text)).count();
    (hits > 0 && hits * 3 >= texts.len() * 2 && named.len() * 2 >= distinct.len()).then_some(hits)
}

/// The one of `rosters` whose entries all or nearly all of `texts` name.
pub fn likely_target<'r>(
    rosters: impl Iterator<Item = &'r Roster>,
    texts: &[&str],
) -> Option<&'r Roster> {
    let scored = rosters.filter_map(|roster| {
        Some((nearly_all(texts, &|text| roster.find(text).is_some())?, roster))
    });
    scored.min_by_key(|(hits, _)| std::cmp::Reverse(*hits)).map(|(_, roster)| roster)
}
