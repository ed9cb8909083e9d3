//! `statblock doc`.

use std::path::PathBuf;

use statblock_build::Disk;
use statblock_core::Project;
use statblock_core::text::counted;

use super::DEFAULT_PATH;
use crate::console::Console;
use crate::packs;
use statblock_tools::failure::Outcome;
use statblock_tools::site::{self, Changes};

const EXAMPLES: &str = "\
Examples:
  statblock doc --out site              Document every pack in data/; open site/index.html
  statblock doc mods/hard --out wiki    Document one pack";

/// Write a site for browsing the packs, with stat blocks, search and exact odds
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A pack, or a folder with packs below it
    #[arg(default_value = DEFAULT_PATH)]
    path: PathBuf,
    /// The folder for the site; files that aren't the site's own are left alone
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: Args, console: &mut Console) -> Outcome {
    let packs = packs::report(Project::load(&Disk, &args.path)?, console)?;
    let files = site::build(&packs);
    let Changes { written, removed } = site::publish(&files, &args.out)?;
    writeln!(
        console.out,
        "documented {} in {}: {written} written, {removed} removed\nopen {}",
        counted(packs.len(), "pack"),
        counted(files.len(), "file"),
        args.out.join("index.html").display(),
    )
}
