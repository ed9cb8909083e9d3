//! The part of the program for random packs that is the same for them all.
//!
//! It prints one line for each thing that it looks at, with tabs between the parts.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use statblock::Roller;

/// A call with more paths than this is only sampled.
const MOST_PATHS: usize = 2_000;

struct TooManyPaths;

pub fn list(parts: impl Iterator<Item = String>) -> String {
    format!("[{}]", parts.collect::<Vec<_>>().join(", "))
}

/// Prints a call's outcomes with their odds, or else the outcomes of a few runs.
pub fn call(run: &dyn Fn(&mut dyn Roller) -> String) {
    let mut paths = 0;
    let explored = catch_unwind(AssertUnwindSafe(|| {
        statblock::odds(|rng| {
            paths += 1;
            if paths > MOST_PATHS {
                resume_unwind(Box::new(TooManyPaths));
            }
            run(rng)
        })
    }));
    let mut state = 1u64;
    let mut scrambled = |n: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 20) % n
    };
    let mut sample = |which| match which {
        0 => run(&mut statblock::from_fn(|_| 0)),
        1 => run(&mut statblock::from_fn(|n| n - 1)),
        _ => run(&mut statblock::from_fn(&mut scrambled)),
    };
    let samples = catch_unwind(AssertUnwindSafe(|| (0..6).map(&mut sample).collect::<Vec<_>>()));
    let (kind, mut parts) = match (explored, samples) {
        (Ok(Ok(odds)), Ok(_)) => {
            ("odds", odds.iter().map(|(outcome, odds)| format!("{outcome} @ {odds}")).collect())
        }
        (Err(panic), _) if !panic.is::<TooManyPaths>() => ("panic", Vec::new()),
        (_, Err(_)) => ("panic", Vec::new()),
        (_, Ok(samples)) => ("samples", samples),
    };
    parts.sort();
    println!("{kind}\t{}", parts.join("\t"));
}
