//! Measures Statblock and its peers on the same roster, and holds the ratios to the targets.

mod measure;
mod process;
mod report;
mod roster;
mod subject;

use std::num::{NonZero, ParseIntError};
use std::process::ExitCode;

use anyhow::{Context, Result};
use measure::Options;
use report::Targets;
use roster::Roster;

const USAGE: &str = "\
Usage: benchmarks [MEASURE]... [--sizes 400,4000,20000] [--runs 5]
       benchmarks --roster SIZE

Measures (all, if none is named):
  cold       the first build, with all dependencies
  edit       changing one value, rebuilding and running
  check      `statblock check`, beside loading with serde
  scaling    time and memory from 2,000 to 20,000 entries
  run-time   lookups, weighted rolls and allocations at start-up

Options:
  --sizes    the rosters of `edit`, `check` and `run-time`
  --runs     how many cold builds and edits are timed
  --roster   only write the roster that the crates in subjects/ are built from";

fn main() -> Result<ExitCode> {
    if std::env::args_os().nth(1).is_some_and(|first| first == process::METER) {
        return process::meter();
    }
    let mut args = pico_args::Arguments::from_env();
    if args.contains(["-h", "--help"]) {
        println!("{USAGE}");
    } else if let Some(size) = args.opt_value_from_fn("--roster", count)? {
        Roster::create(size)?;
    } else {
        run(args)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn run(mut args: pico_args::Arguments) -> Result<()> {
    let sizes = args.opt_value_from_fn("--sizes", |list| list.split(',').map(count).collect())?;
    let options = Options {
        sizes: sizes.unwrap_or(vec![400, 4_000, 20_000]),
        runs: args.opt_value_from_fn("--runs", count)?.unwrap_or(5),
    };
    let mut measures = Vec::new();
    for name in args.finish() {
        let found = measure::ALL.into_iter().find(|(known, _)| name == *known);
        measures.push(found.with_context(|| format!("{name:?} is no measure\n\n{USAGE}"))?);
    }
    if measures.is_empty() {
        measures.extend(measure::ALL);
    }

    println!("Times are user and system CPU time. Figures are medians.");
    let mut targets = Targets::default();
    for (_, measure) in measures {
        measure(&options, &mut targets)?;
    }
    targets.print();
    Ok(())
}

fn count(text: &str) -> Result<usize, ParseIntError> {
    text.parse().map(NonZero::get)
}
