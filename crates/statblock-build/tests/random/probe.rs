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

/// Prints a call's outcomes with their odds, unless they are too many, and then the draws of some runs.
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
    let mut parts = match explored {
    Ok(Ok(odds)) => odds.iter().map(|(outcome, odds)| format!("{outcome} @ {odds}")).collect(),
    Err(panic) if !panic.is::<TooManyPaths>() => vec!["panic".to_owned()],
    _ => Vec::new(),
};
parts.sort();
println!("odds\t{}", parts.join("\t"));
println!("{}", catch_unwind(AssertUnwindSafe(|| crate::draws::runs(run))).unwrap_or("panic".to_owned()));
}
