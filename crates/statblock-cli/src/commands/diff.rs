//! `statblock diff`.

use std::path::PathBuf;

use statblock_core::text::counted;
use statblock_diff::{self as diff, Comparison, Report};
use statblock_disk::failure::{Failure, Outcome};
use statblock_inspect::text::Length;

use crate::console::Console;
use crate::git::{self, Versions};
use crate::packs::{self, Version};

const EXAMPLES: &str = "\
Examples:
  statblock diff --git HEAD                       Show what your edits to data/ do
  statblock diff --git main data/game             Compare one pack with a branch
  statblock diff data/game data/game-hard         Compare two folders
  statblock diff --git v1.0 --deny-breaking       Fail if code or saves of v1.0 would break
  statblock diff --git main --format markdown     Write a comment for a pull request";

/// Show what changed between two versions, in values and in odds
#[derive(clap::Args)]
#[command(
    after_help = EXAMPLES,
    override_usage = "statblock diff [OPTIONS] <OLD> <NEW>\n       statblock diff [OPTIONS] --git <REV> [PATH]"
)]
pub struct Args {
    /// The old version: a pack, or a folder of packs. With --git, the PATH to compare [default: data]
    #[arg(required_unless_present = "git")]
    old: Option<PathBuf>,
    /// The new version
    #[arg(required_unless_present = "git", conflicts_with = "git")]
    new: Option<PathBuf>,
    /// Compare the working tree with this revision
    #[arg(long, value_name = "REV", allow_hyphen_values = true)]
    git: Option<String>,
    #[command(flatten)]
    bases: packs::Bases,
    /// Exit with 1 if a change can break dependent code or its saves
    #[arg(long)]
    deny_breaking: bool,
    /// How to print the changes
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Cut no list of names, calls or outcomes short
    #[arg(long)]
    all: bool,
    /// Spend up to this many times the usual work on odds
    #[arg(long, value_name = "TIMES", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=100))]
    effort: u8,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    #[value(alias = "md")]
    Markdown,
}

pub fn run(args: Args, console: &mut Console) -> Outcome {
    let Versions { old, new, is_whole } = match (&args.git, &args.old, &args.new) {
        (Some(rev), path, _) => git::versions(rev, path.as_deref(), &args.bases.folders, console)?,
        (None, Some(old), Some(new)) => {
            let [old, new] = [old, new].map(|path| Version::on_disk(path, &args.bases));
            Versions { old: old?, new: new?, is_whole: true }
        }
        _ => unreachable!("both folders are required without `--git`"),
    };
    let (new, old) = (new.compile(console)?, old.compile_old(console)?);

    let comparisons = diff::compare(&old, &new, args.effort.into());
    let length = if args.all { Length::Full } else { Length::Brief };
    let report = match args.format {
        Format::Text => Report::Text(&comparisons, length),
        Format::Json => Report::Json(&comparisons),
        Format::Markdown => Report::Markdown(&comparisons, length),
    };
    write!(console.out, "{report}")?;
    match comparisons.iter().map(Comparison::breaks).sum() {
        _ if !args.deny_breaking => Ok(()),
        0 if is_whole => Ok(()),
        0 => Err(Failure::Io("can't rule out a break without every submodule".to_owned())),
        breaks => Err(Failure::Content(format!("found {}", counted(breaks, "break")))),
    }
}
