//! The measures. Contenders take turns, so that a slow spell of the machine falls on them all.

mod builds;
mod compiler;
mod run_time;

use anyhow::Result;

use crate::report::{Figures, Targets, median};
use crate::subject::Subject;

/// What the command line asks of every measure.
pub struct Options {
    pub sizes: Vec<usize>,
    /// How many times each build is timed.
    pub runs: usize,
}

pub type Measure = fn(&Options, &mut Targets) -> Result<()>;

pub const ALL: [(&str, Measure); 5] = [
    ("cold", builds::cold),
    ("edit", builds::edit),
    ("check", compiler::check),
    ("scaling", compiler::scaling),
    ("run-time", run_time::all),
];

/// The median of each column of `rounds`, under the name of its subject.
fn medians(subjects: &[Subject], rounds: &[Vec<f64>]) -> Figures {
    let column = |at: usize| median(rounds.iter().map(|round| round[at]).collect());
    Figures(subjects.iter().zip(0..).map(|(it, at)| (it.name.to_owned(), column(at))).collect())
}
