//! Measures Statblock and its peers on the same roster, and prints tables in Markdown.

mod measure;
mod process;
mod release;
mod report;
mod roster;
mod subject;
mod workloads;

use std::num::{NonZero, ParseIntError};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result};
use measure::Options;
use roster::Roster;
use subject::{PEERS, Subject};

const USAGE: &str = "\
Usage: benchmarks [MEASURE]... [--sizes 400,4000,20000] [--runs 5] [--beside PEER,...]
       benchmarks --roster SIZE

Measures (all, if none is named):
  cold       the first build, with all dependencies
  install    `cargo install` of the command, once
  first      the first build of the crate alone, and its memory
  edit       changing one value, rebuilding and running
  dlc        the same in a small pack that `uses` the roster, or `extends` it
  check      `statblock check`, beside loading with serde
  growth     the command's time and memory with ten times the input
  entry-rules  entries with their own loot, and composite types, beside Rust by hand
  ranges     `statblock check` of rules that need the ranges of their calls
  family     `statblock check` of a family, beside its entries written out
  refusals   the time and memory that it takes to refuse a mod that is past a limit
  desk       a workbook beside CSV, and a sweep beside its odds one by one
  import     nested entries in one file and in a file each, beside the same rows as CSV
  run-time   lookups, weighted rolls and allocations at start-up
  maths      exact odds beside icepool, exact arithmetic, and a reverse reference
  arena      duels beside icepool, questions on one core and on two, and beside the release

Options:
  --sizes    the rosters of `first`, `edit`, `dlc`, `check` and `run-time`
  --runs     how many times each is timed, but for `install`, `first`, `check` and `family`
  --beside   the peers to build: release, static-toml, insrcdata, json, toml (all, by default)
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
        measure::dlc::write(0)?;
        measure::entry_rules::write(size)?;
    } else {
        run(args)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn run(mut args: pico_args::Arguments) -> Result<()> {
    let sizes = args.opt_value_from_fn("--sizes", |list| list.split(',').map(count).collect())?;
    let peers = args.opt_value_from_fn("--beside", |list| list.split(',').map(peer).collect())?;
    let options = Options {
        sizes: sizes.unwrap_or(vec![400, 4_000, 20_000]),
        runs: args.opt_value_from_fn("--runs", count)?.unwrap_or(5),
        peers: peers.unwrap_or(PEERS.to_vec()),
    };
    let mut measures = Vec::new();
    for name in args.finish() {
        let found = measure::ALL.into_iter().find(|(known, _)| name == *known);
        measures.push(found.with_context(|| format!("{name:?} is no measure\n\n{USAGE}"))?);
    }
    if measures.is_empty() {
        measures.extend(measure::ALL);
    }

    for (name, measure) in measures {
        let start = Instant::now();
        measure(&options)?;
        eprintln!("\n`{name}` took {} s", start.elapsed().as_secs());
    }
    Ok(())
}

fn peer(word: &str) -> Result<Subject> {
    PEERS.into_iter().find(|peer| peer.word == word).with_context(|| format!("{word:?} is no peer"))
}

fn count(text: &str) -> Result<usize, ParseIntError> {
    text.parse().map(NonZero::get)
}
