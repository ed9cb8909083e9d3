//! `statblock roll`.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use statblock_disk::failure::Outcome;
use statblock_inspect::query::{MOST_ROLLS, Rolls};

use super::{Format, question};
use crate::console::Console;

const EXAMPLES: &str = "\
Examples:
  statblock roll data/game 'chest(5)'                    Open one chest
  statblock roll data/game 'chest(5)' --seed 7           Open the same one every time
  statblock roll data/game 'chest(5)' --times 1000       Tally what a game would draw in a row";

/// Roll an expression as the game would, once or many times
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The pack's folder
    pack: PathBuf,
    #[command(flatten)]
    subject: question::Subject,
    /// An expression, as in a rule
    #[arg(allow_hyphen_values = true)]
    expr: String,
    /// Make the draws of this seed, and not of a new one
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Roll this often, and print a tally with confidence intervals
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_ROLLS))]
    times: Option<u64>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: Args, console: &mut Console) -> Outcome {
    // A new seed is short enough to type again, and for any reader of JSON to keep.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
    question::ask(&args.pack, &args.subject, &[], console, |scenario, console| {
        let pack = scenario.pack();
        let rolls = Rolls::new(pack, &args.expr, seed)?;
        question::warn_of(&args.expr, pack, console);
        if let Some(times) = args.times {
            let tally = console
                .with_progress(|bar| rolls.tally(times, &|done, all| bar.show(done, all)))?;
            return Ok(match args.format {
                Format::Text => write!(console.out, "{}", tally.text()),
                Format::Json => console.out.json(&tally.json()),
            }?);
        }
        match args.format {
            Format::Text => write!(console.out, "{}", rolls.text())?,
            Format::Json => console.out.json(&rolls.json())?,
        }
        if args.format == Format::Text && args.seed.is_none() && rolls.is_random() {
            console.note(format_args!("`--seed {seed}` rolls this again."));
        }
        Ok(())
    })
}
