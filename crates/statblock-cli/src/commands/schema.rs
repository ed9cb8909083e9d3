//! `statblock schema`.

use std::path::PathBuf;

use crate::console::Console;
use crate::packs;
use statblock_disk::failure::Outcome;
use statblock_lsp::schema;

const EXAMPLES: &str = "\
Examples:
  statblock schema data/game > schemas/game.json

`build` and `watch` then keep schemas/<pack name>.json current.";

/// Print JSON Schema for a pack's files, for editors
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The pack's folder
    pack: PathBuf,
    #[command(flatten)]
    bases: packs::Bases,
}

pub fn run(args: Args, console: &mut Console) -> Outcome {
    let pack = packs::compile_one(&args.pack, &args.bases, console)?;
    write!(console.out, "{}", schema::text(&pack))
}
