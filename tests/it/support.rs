//! Exact questions about random behaviour.

use std::fmt::Debug;

use statblock::{Explorer, Roller};

/// The exact odds that `event` happens, such as `"1/3"`, `"0/1"` or `"1/1"`.
pub fn odds_that(event: impl FnMut(&mut Explorer) -> bool) -> String {
    let outcomes = statblock::odds(event).unwrap();
    let happens = outcomes.into_iter().find(|(happens, _)| *happens);
    happens.map_or("0/1".to_owned(), |(_, odds)| odds.to_string())
}

/// Every outcome that `run` can have, in order.
pub fn possible<T: Ord>(run: impl FnMut(&mut Explorer) -> T) -> Vec<T> {
    let mut outcomes: Vec<T> = statblock::odds(run).unwrap().into_iter().map(|row| row.0).collect();
    outcomes.sort();
    outcomes
}

/// The outcome of `run`, which must be the same down every path of its draws.
#[track_caller]
pub fn certain<T: PartialEq + Debug>(run: impl FnMut(&mut Explorer) -> T) -> T {
    let mut outcomes = statblock::odds(run).unwrap();
    assert_eq!(outcomes.len(), 1, "more than one outcome: {outcomes:?}");
    outcomes.remove(0).0
}

/// Makes every die show 1, and every chance come up.
pub fn lowest() -> impl Roller {
    statblock::from_fn(|_| 0)
}
