//! Reads a table of odds, and compares each distribution with what the behaviour gives.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::str::FromStr;

use statblock::Explorer;

/// The conditions of one distribution. Each must be read, so that none is ignored by mistake.
pub struct Given {
    pub topic: &'static str,
    pub reading: &'static str,
    clauses: BTreeMap<&'static str, &'static str>,
    unread: RefCell<BTreeSet<&'static str>>,
}

impl Given {
    fn new(topic: &'static str, reading: &'static str, text: &'static str) -> Self {
        let split = |clause: &'static str| clause.split_once('=').unwrap_or((clause, "yes"));
        let clauses: BTreeMap<_, _> = text.split("; ").map(split).collect();
        Self { topic, reading, unread: RefCell::new(clauses.keys().copied().collect()), clauses }
    }

    pub fn text(&self, name: &str) -> Option<&'static str> {
        self.unread.borrow_mut().remove(name);
        self.clauses.get(name).copied()
    }

    pub fn flag(&self, name: &str) -> bool {
        self.text(name) == Some("yes")
    }

    pub fn maybe<T: FromStr<Err: Debug>>(&self, name: &str) -> Option<T> {
        self.text(name).map(|value| value.parse().unwrap())
    }

    pub fn get<T: FromStr<Err: Debug>>(&self, name: &str) -> T {
        self.maybe(name).unwrap_or_else(|| panic!("{} needs `{name}`", self.topic))
    }
}

/// Checks each distribution whose `given` is wanted, and returns how many there were.
pub fn check(
    table: &'static str,
    is_wanted: impl Fn(&str) -> bool,
    outcome: impl Fn(&Given, &mut Explorer) -> String,
) -> usize {
    let mut distributions = BTreeMap::<_, BTreeMap<String, String>>::new();
    for line in table.lines().skip(1) {
        let cells: Vec<&str> = line.split(',').collect();
        let [topic, reading, given, result, odds] = cells[..] else { panic!("bad row: {line}") };
        if is_wanted(given) {
            let rows = distributions.entry((topic, reading, given)).or_default();
            assert_eq!(rows.insert(result.to_owned(), odds.to_owned()), None, "repeat: {line}");
        }
    }
    for (&(topic, reading, text), expected) in &distributions {
        for reading in ["page", "game"].into_iter().filter(|each| each.starts_with(reading)) {
            let given = Given::new(topic, reading, text);
            let odds = statblock::odds(|rng| outcome(&given, rng)).unwrap();
            let actual = odds.into_iter().map(|(result, odds)| (result, odds.to_string()));
            assert_eq!(&actual.collect::<BTreeMap<_, _>>(), expected, "{topic}, {reading}, {text}");
            assert_eq!(given.unread.take(), BTreeSet::new(), "unread in {topic}, {text}");
        }
    }
    distributions.len()
}
