//! `statblock import`.

use std::fs;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use statblock_build::Disk;
use statblock_core::load::{self, Input};
use statblock_core::name::canonical;
use statblock_core::text::counted;

use crate::console::Console;
use crate::packs;
use statblock_tools::failure::{Failure, Outcome};
use statblock_tools::sheet::Mark;
use statblock_tools::sheet::import::{self, Options, Prepared, Refusal};

/// How many changed values are listed, except in a dry run.
const LISTED: usize = 20;

const EXAMPLES: &str = "\
Examples:
  statblock import data/game items.csv --table item               Update and add entries
  statblock import data/game items.csv --table item --dry-run     Show what would change
  statblock import data/game items.json --table item --key name   Make keys of the names
  statblock import data/game items.csv --table item --infer       Start a table, or a pack";

/// Bring the rows of a CSV, TSV or JSON file into a pack's TOML
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The pack's folder
    pack: PathBuf,
    /// The file of rows
    file: PathBuf,
    /// The table that the rows are entries of
    #[arg(long)]
    table: String,
    /// The column that names the entries [default: key]
    #[arg(long, value_name = "COLUMN")]
    key: Option<String>,
    /// Propose a schema if the table has none, and start the pack if there is none
    #[arg(long)]
    infer: bool,
    /// Leave out a column; may be repeated
    #[arg(long, value_name = "COLUMN")]
    ignore: Vec<String>,
    /// Remove the entries that have no row
    #[arg(long)]
    prune: bool,
    /// The file's decimal mark, where its numbers leave that open
    #[arg(long, value_enum, value_name = "MARK")]
    decimal: Option<Decimal>,
    /// The file's encoding, if it is not UTF-8, UTF-16 or Windows-1252
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    /// Check and list the changes, but write nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Decimal {
    /// As in 1,234.5
    Point,
    /// As in 1.234,5
    Comma,
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("name an encoding such as `windows-1251`, `shift_jis` or `macintosh`")
}

pub fn run(args: Args, console: &mut Console) -> Outcome {
    let is_new = args.infer && is_free(&args.pack);
    let folder = if is_new { args.pack.clone() } else { packs::find_one(&args.pack)? };
    let input = if is_new { Input::empty(folder.clone()) } else { load::load(&Disk, &folder)? };
    let options = Options {
        file: &args.file,
        table: &args.table,
        key: args.key.as_deref(),
        ignore: &args.ignore,
        infer: args.infer,
        prune: args.prune,
        mark: args.decimal.map(|decimal| match decimal {
            Decimal::Point => Mark::Point,
            Decimal::Comma => Mark::Comma,
        }),
        encoding: args.encoding,
    };
    let prepared = import::prepare(&input, &options).map_err(|refusal| match refusal {
        Refusal::Failure(failure) => failure,
        Refusal::Faults(faults) => {
            packs::show(&faults, console);
            Failure::Content(format!("found {}, and wrote nothing", faults.tally()))
        }
    })?;
    if !args.dry_run && !prepared.changes.is_empty() {
        statblock_tools::edit::save(&folder, &prepared.changes)?;
    }
    tell(&prepared, &args, console)
}

/// Whether a pack could start in `folder` without taking in any file that is there.
fn is_free(folder: &Path) -> bool {
    let is_foreign = |path: PathBuf| {
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes()[0] == b'.');
        is_hidden
            || (path.is_file()
                && path.extension().is_none_or(|own| !own.eq_ignore_ascii_case("toml")))
    };
    !folder.exists()
        || fs::read_dir(folder)
            .is_ok_and(|mut entries| entries.all(|e| e.is_ok_and(|e| is_foreign(e.path()))))
}

/// Lines to go under a heading.
fn listed(lines: &[String], args: &Args) -> String {
    let shown = if args.dry_run { lines.len() } else { lines.len().min(LISTED) };
    let more = (shown < lines.len()).then(|| format!("and {} more", lines.len() - shown));
    lines[..shown].iter().chain(&more).map(|line| format!("\n  {line}")).collect()
}

fn tell(prepared: &Prepared, args: &Args, console: &mut Console) -> Outcome {
    let Prepared { changes, schema, summary, notes } = prepared;
    notes.iter().for_each(|note| console.note(format_args!("note: {note}")));
    if let Some(schema) = schema.as_ref().filter(|_| args.dry_run) {
        writeln!(console.out, "{schema}")?;
    }
    let (added, changed, unchanged) = (summary.added, summary.changed, summary.unchanged);
    write!(console.out, "{}: {added} added, {changed} changed, ", canonical(&args.table))?;
    if args.prune {
        write!(console.out, "{} removed, ", summary.removed.len())?;
    }
    let removals: Vec<String> =
        summary.removed.iter().map(|key| format!("{key}: removed")).collect();
    let (edits, removals) = (listed(&summary.edits, args), listed(&removals, args));
    writeln!(console.out, "{unchanged} unchanged{edits}{removals}")?;
    for change in changes {
        let verb = if args.dry_run { "would write" } else { "wrote" };
        writeln!(console.out, "{verb} {}", change.path.display())?;
    }
    if !summary.followers.is_empty() {
        let values = counted(summary.followers.len(), "inherited value");
        let list = listed(&summary.followers, args);
        console.note(format_args!(
            "note: this also changes {values} with no cell in the sheet:{list}"
        ));
    }
    if !summary.held.is_empty() {
        let list = listed(&summary.held, args);
        console.note(format_args!(
            "note: these keep the sheet's values, though what they inherit changes:{list}"
        ));
    }
    if schema.is_some() && !args.dry_run {
        console.note(
            "note: the schema is a guess from these rows; read it, and edit it to fit the game",
        );
    }
    Ok(())
}
