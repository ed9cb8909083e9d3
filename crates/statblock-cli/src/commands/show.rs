//! `statblock show`.

use std::path::PathBuf;

use statblock_disk::failure::Outcome;
use statblock_inspect::show;
use statblock_inspect::text::Length;

use crate::console::Console;
use crate::packs;

const EXAMPLES: &str = "\
Examples:
  statblock show data/game monster.rat_king    Show an entry, its sources and what refers to it
  statblock show data/game rule.supply         Show a rule after its patches
  statblock show data/game const.max_depth     Show a constant, and the rules that read it";

/// Show an entry or a rule, and where each of its values came from
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The pack's folder
    pack: PathBuf,
    #[command(flatten)]
    bases: packs::Bases,
    /// TABLE.KEY, rule.NAME, const.NAME or check.NAME; or a name that only one of those has
    name: String,
    /// Cut no list short
    #[arg(long)]
    all: bool,
}

pub fn run(args: Args, console: &mut Console) -> Outcome {
    let pack = packs::compile_one(&args.pack, &args.bases, console)?;
    let length = if args.all { Length::Full } else { Length::Brief };
    write!(console.out, "{}", show::describe(&pack, &args.name, length)?)
}
