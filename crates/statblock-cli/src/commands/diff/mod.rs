//! `statblock diff`.

mod git;
mod snapshot;

use std::path::{Path, PathBuf};

use statblock_build::Disk;
use statblock_core::Project;
use statblock_core::diagnostic::Level;
use statblock_core::load::load_all;
use statblock_core::load::{Input, MANIFEST};
use statblock_core::model::Pack;
use statblock_core::text::counted;

use crate::console::Console;
use crate::packs;
use statblock_tools::diff::Comparison;
use statblock_tools::diff::report::{self, Length};
use statblock_tools::failure::{Failure, Outcome};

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
    let (old, new) = match (&args.git, &args.old, &args.new) {
        (Some(rev), path, _) => snapshot::versions(rev, path.as_deref(), console)?,
        (None, Some(old), Some(new)) => (Version::at(old)?, Version::at(new)?),
        _ => unreachable!("both folders are required without `--git`"),
    };
    let (old_folders, new_folders) = (old.folders(), new.folders());
    let new = packs::report(Project::new(new.inputs), console)?;
    let old = compile_old(old.inputs, console)?;

    let comparisons = compare((&old, &old_folders), (&new, &new_folders), args.effort.into());
    let length = if args.all { Length::Full } else { Length::Brief };
    match args.format {
        Format::Text => {
            report::text::print(&comparisons, length, &mut console.out).map_err(Failure::output)?
        }
        Format::Json => {
            report::json::print(&comparisons, &mut console.out).map_err(Failure::output)?
        }
        Format::Markdown => report::markdown::print(&comparisons, length, &mut console.out)
            .map_err(Failure::output)?,
    }
    match comparisons.iter().map(Comparison::breaks).sum() {
        breaks @ 1.. if args.deny_breaking => {
            Err(Failure::Content(format!("found {}", counted(breaks, "break"))))
        }
        _ => Ok(()),
    }
}

/// The packs at one path.
struct Version {
    path: PathBuf,
    inputs: Vec<Input>,
}

impl Version {
    fn at(path: &Path) -> Outcome<Self> {
        Ok(Self { path: path.to_owned(), inputs: load_all(&Disk, path)? })
    }

    /// The folder of each pack below the path.
    fn folders(&self) -> Vec<PathBuf> {
        let own = self.inputs.iter().filter_map(|input| input.layers.last());
        let is_manifest = self.path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(MANIFEST));
        own.map(|layer| match layer.folder.strip_prefix(&self.path) {
            _ if is_manifest => PathBuf::new(),
            below => below.unwrap_or(&layer.folder).to_owned(),
        })
        .collect()
    }
}

/// Nobody can act on the warnings of an old version, so only its errors are shown.
fn compile_old(inputs: Vec<Input>, console: &mut Console) -> Outcome<Vec<Pack>> {
    let project = Project::new(inputs);
    if project.faults().count(Level::Error) == 0 {
        return project.into_packs().ok_or(Failure::Reported);
    }
    let tally = project.faults().tally();
    packs::report(project, console)
        .map_err(|_| Failure::Content(format!("found {tally} in the old version")))
}

/// Pairs packs by name, and then by folder. Two that are alone are a pair in any case.
fn compare<'p>(
    (old, old_folders): (&'p [Pack], &[PathBuf]),
    (new, new_folders): (&'p [Pack], &[PathBuf]),
    effort: usize,
) -> Vec<Comparison<'p>> {
    let mut unpaired: Vec<usize> = (0..old.len()).collect();
    let mut take = |fits: &dyn Fn(usize) -> bool| {
        unpaired.iter().position(|&at| fits(at)).map(|found| unpaired.remove(found))
    };
    let by_name: Vec<_> = new.iter().map(|pack| take(&|at| old[at].name == pack.name)).collect();
    let are_alone = old.len() == 1 && new.len() == 1;
    let mut comparisons = Vec::new();
    for ((pack, folder), past) in new.iter().zip(new_folders).zip(by_name) {
        comparisons.push(
            match past.or_else(|| take(&|at| are_alone || old_folders[at] == *folder)) {
                Some(at) => Comparison::new(&old[at], pack, effort),
                None => Comparison::added(pack),
            },
        );
    }
    comparisons.extend(unpaired.into_iter().map(|at| Comparison::removed(&old[at])));
    comparisons
}
