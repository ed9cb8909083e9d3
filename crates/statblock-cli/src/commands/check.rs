//! `statblock check`.

use std::path::PathBuf;

use statblock_compare::mods::load_project;
use statblock_core::diagnostic::Level;
use statblock_core::model::Pack;
use statblock_core::text::counted;
use statblock_disk::Disk;

use super::{DEFAULT_PATH, Format};
use crate::console::Console;
use crate::packs;
use statblock_disk::failure::{Failure, Outcome};
use statblock_inspect::json;

const EXAMPLES: &str = "\
Examples:
  statblock check                    Check every pack in data/
  statblock check mods/hard          Check one pack
  statblock check --deny-warnings    Fail on warnings too
  statblock check --format json      Print a line of JSON for each fault";

/// Report every fault in the packs
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A pack, or a folder with packs below it
    #[arg(default_value = DEFAULT_PATH)]
    path: PathBuf,
    #[command(flatten)]
    bases: packs::Bases,
    /// Exit with 1 if there is a warning
    #[arg(long)]
    deny_warnings: bool,
    /// How to print the faults
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: Args, console: &mut Console) -> Outcome {
    let project = load_project(&Disk, &args.path, &args.bases.folders)?;
    let has_warnings = project.faults().count(Level::Warning) > 0;
    let is_denied = args.deny_warnings && has_warnings;

    if args.format == Format::Json {
        for (diagnostic, sources) in project.faults().iter() {
            writeln!(console.out, "{}", json::diagnostic(diagnostic, sources))?;
        }
        let has_failed = is_denied || project.faults().count(Level::Error) > 0;
        return if has_failed { Err(Failure::Reported) } else { Ok(()) };
    }

    let tally = project.faults().tally();
    let packs = packs::report(project, console)?;
    if is_denied {
        return Err(Failure::Content(format!("found {tally}, which `--deny-warnings` forbids")));
    }
    for pack in &packs {
        writeln!(console.out, "checked {}: {}", pack.name, contents(pack))?;
    }
    if has_warnings {
        console.note(format_args!("found {tally}"));
    }
    // The process ends next, which frees a large pack far sooner than dropping it does.
    std::mem::forget(packs);
    Ok(())
}

fn contents(pack: &Pack) -> String {
    let entries = pack.tables.iter().map(|table| table.entries.len()).sum();
    [(entries, "entry"), (pack.callable_rules().count(), "rule"), (pack.checks.len(), "check")]
        .map(|(count, noun)| counted(count, noun))
        .join(", ")
}
