//! The owned collections, over a table to which ids are added and from which they are removed.

use std::cell::Cell;

use statblock::{Id, IdMap, IdSet};

const KEYS: [&str; 4] = ["bat", "rat", "wolf", "ant"];
const BAT: Beast = Beast(0);
const RAT: Beast = Beast(1);
const WOLF: Beast = Beast(2);
const ANT: Beast = Beast(3);

thread_local! {
    /// Whether the mod is loaded that adds the ant and removes the rat.
    static IS_MODDED: Cell<bool> = const { Cell::new(false) };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Beast(usize);

impl Id for Beast {
    fn all() -> &'static [Self] {
        if IS_MODDED.get() { &[ANT, BAT, WOLF] } else { &[BAT, RAT, WOLF] }
    }

    fn index(self) -> usize {
        self.0
    }

    fn from_index(index: usize) -> Option<Self> {
        (index < 3 + usize::from(IS_MODDED.get())).then_some(Self(index))
    }

    fn key(self) -> &'static str {
        KEYS[self.0]
    }

    fn from_key(key: &str) -> Option<Self> {
        Self::from_index(KEYS.iter().position(|known| *known == key)?)
    }
}

#[test]
fn a_map_of_defaults_follows_its_table() {
    let mut kills = IdMap::from([(RAT, 2), (WOLF, 5)]);
    IS_MODDED.set(true);
    assert_eq!((kills[ANT], kills[RAT], kills.len()), (0, 2, 3));
    assert_eq!(kills, IdMap::from([(WOLF, 5)]));
    kills[ANT] += 7;
    kills.values_mut().for_each(|count| *count += 1);
    let expected = [(ANT, 8), (BAT, 1), (WOLF, 6)];
    assert!(kills.iter().map(|(id, &count)| (id, count)).eq(expected));
    assert!(kills.into_iter().eq(expected));
}

#[test]
fn a_computed_map_is_told_of_new_ids() {
    let mut lengths = IdMap::from_fn(|id: Beast| id.key().len());
    IS_MODDED.set(true);
    assert_eq!(lengths.get(ANT), None);
    assert!(lengths.iter_mut().map(|(id, _)| id).eq([BAT, WOLF]));
    lengths.cover(|id| id.key().len());
    assert!(lengths.map(|_, length| length * 2).into_iter().eq([(ANT, 6), (BAT, 6), (WOLF, 8)]));
}

#[test]
#[should_panic = "`ant` was loaded after this `IdMap` was made"]
fn indexing_by_an_uncovered_id_says_so() {
    let lengths = IdMap::from_fn(|id: Beast| id.key().len());
    IS_MODDED.set(true);
    let _ = lengths[ANT];
}

#[test]
fn sets_combine_and_follow_their_table() {
    let (mut a, b) = (IdSet::from([BAT, RAT]), IdSet::from([RAT, WOLF]));
    assert_eq!((&a | &b, &a & &b), (IdSet::all(), [RAT].into()));
    assert_eq!((&a - &b, &a ^ &b, !&a), ([BAT].into(), [BAT, WOLF].into(), [WOLF].into()));
    assert_eq!(&a - &a, IdSet::new());
    assert!(a.is_subset(&IdSet::all()) && !a.is_subset(&b) && !a.is_disjoint(&b));
    IS_MODDED.set(true);
    assert!(a.insert(ANT) && !a.insert(ANT) && a.contains(RAT));
    assert!(a.iter().eq([ANT, BAT]));
    assert!(a.remove(ANT) && !a.remove(ANT) && a.len() == 1);
}
