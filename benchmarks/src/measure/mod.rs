//! The measures. Contenders take turns, so that a slow spell of the machine falls on them all.

mod arena;
mod builds;
mod check;
mod desk;
pub mod dlc;
pub mod entry_rules;
mod family;
mod growth;
mod import;
mod maths;
mod ranges;
mod refusals;
mod run_time;

use anyhow::Result;

use crate::report::median;
use crate::subject::{STATBLOCK, Subject};

/// What the command line asks of every measure.
pub struct Options {
    pub sizes: Vec<usize>,
    /// How many times each build is timed.
    pub runs: usize,
    pub peers: Vec<Subject>,
}

impl Options {
    /// Statblock, and then those of its peers that are wanted.
    fn contenders(&self) -> Vec<Subject> {
        [STATBLOCK].into_iter().chain(self.peers.iter().copied()).collect()
    }
}

pub type Measure = fn(&Options) -> Result<()>;

pub const ALL: [(&str, Measure); 16] = [
    ("cold", builds::cold),
    ("install", builds::install),
    ("first", builds::first),
    ("edit", builds::edit),
    ("dlc", dlc::edit),
    ("check", check::beside_loaders),
    ("growth", growth::all),
    ("entry-rules", entry_rules::all),
    ("ranges", ranges::by_call),
    ("family", family::beside_written),
    ("refusals", refusals::all),
    ("desk", desk::all),
    ("import", import::all),
    ("run-time", run_time::all),
    ("maths", maths::all),
    ("arena", arena::all),
];

/// The median of each column of `rounds`, under the name of its subject.
fn medians(subjects: &[Subject], rounds: &[Vec<f64>]) -> Vec<(String, f64)> {
    let column = |at: usize| median(rounds.iter().map(|round| round[at]).collect());
    subjects.iter().zip(0..).map(|(subject, at)| (subject.name.to_owned(), column(at))).collect()
}
