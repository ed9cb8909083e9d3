//! `statblock import`.

use std::fs;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use statblock_core::load::Input;
use statblock_disk::failure::{Failure, Outcome};
use statblock_exchange::Mark;
use statblock_exchange::import::{self, Nesting, Options, Override, Reference, Refusal, Rust};

use crate::console::Console;
use crate::packs;

const EXAMPLES: &str = "\
Examples:
  statblock import data/game game.xlsx                            Take every sheet of a workbook
  statblock import data/game items.csv --table item               Update and add entries
  statblock import data/game items.csv --table item --dry-run     Show what would change
  statblock import data/game items.json --table item --key name   Make keys of the names
  statblock import data/game items.csv --table item --infer       Start a table, or a pack
  statblock import data/game assets/monsters --infer              Take a folder with a file for each entry
  statblock import data/game raws.json --rust src --type Raws     Take the schema from serde types
  statblock import data/game drops.csv --table monster --into drops --parent monster_id \\
      --ref monster_id=monster.id --ref item_id=item.id           Fill a field from a long table";

/// Bring workbooks, CSV, JSON, YAML, RON or TOML into a pack
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The pack's folder
    pack: PathBuf,
    #[command(flatten)]
    bases: packs::Bases,
    /// The files or folders: workbooks (.xlsx, .ods, .xls), CSV, TSV, JSON, YAML, RON or TOML
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// The table that the rows are for [default: the one that a sheet, file or folder is named after]
    #[arg(long)]
    table: Option<String>,
    /// Take only this sheet of a workbook
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The column that names the entries, or several between commas [default: key]
    #[arg(long, value_name = "COLUMN")]
    key: Option<String>,
    /// A column that names entries by a unique field; may be repeated
    #[arg(long = "ref", value_name = "COLUMN=TABLE.FIELD")]
    references: Vec<Reference>,
    /// Make each row an element of this list, set or map
    #[arg(long, value_name = "FIELD", requires = "parent", conflicts_with = "key")]
    into: Option<String>,
    /// The column that names the entry which a row goes into
    #[arg(long, value_name = "COLUMN", requires = "into")]
    parent: Option<String>,
    /// Propose a schema if the table has none, and start the pack if there is none
    #[arg(long)]
    infer: bool,
    /// Take the schema from the game's serde types in these files or folders
    #[arg(long, value_name = "PATH", num_args = 1.., requires = "type_name", conflicts_with_all = ["infer", "into"])]
    rust: Vec<PathBuf>,
    /// The Rust type of a row, or of a whole file
    #[arg(long = "type", value_name = "NAME", requires = "rust")]
    type_name: Option<String>,
    /// Give a field this type in place of the proposed one; may be repeated
    #[arg(long = "as", value_name = "FIELD=TYPE")]
    overrides: Vec<Override>,
    /// Where the rows are in a file of JSON, YAML, RON or TOML, as in sheets.0.lines
    #[arg(long, value_name = "PATH")]
    rows: Option<String>,
    /// Put new entries in one file for each value of this field
    #[arg(long, value_name = "FIELD", conflicts_with = "into")]
    split: Option<String>,
    /// Leave out a column; may be repeated
    #[arg(long, value_name = "COLUMN")]
    ignore: Vec<String>,
    /// Skip the rows that start with this
    #[arg(long, value_name = "PREFIX", allow_hyphen_values = true)]
    comment: Option<String>,
    /// The number of the header's row [default: the first full row that has the keys]
    #[arg(long, value_name = "N")]
    header: Option<usize>,
    /// Leave out the rows with these numbers
    #[arg(long, value_name = "N,M", value_delimiter = ',')]
    skip: Vec<usize>,
    /// Let the sheet win where it would discard an edit or a formula of the pack
    #[arg(long)]
    overwrite: bool,
    /// Remove the entries that have no row; with --into, empty their field
    #[arg(long)]
    prune: bool,
    /// Let heirs follow their parents where their own cells are untouched
    #[arg(long)]
    follow: bool,
    /// The file's decimal mark, where its numbers leave that open
    #[arg(long, value_enum, value_name = "MARK")]
    decimal: Option<Decimal>,
    /// The file's encoding, if it is not Unicode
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
    let is_new = (args.infer || !args.rust.is_empty()) && is_free(&args.pack);
    let folder = if is_new { args.pack.clone() } else { packs::find_one(&args.pack)? };
    let input = if is_new { Input::empty(folder.clone()) } else { args.bases.load(&folder)? };
    let options = Options {
        sources: &args.sources,
        rows: args.rows.as_deref(),
        rust: args.type_name.as_deref().map(|name| Rust { paths: &args.rust, name }),
        overrides: &args.overrides,
        split: args.split.as_deref(),
        header: args.header,
        skip: &args.skip,
        overwrite: args.overwrite,
        table: args.table.as_deref(),
        sheet: args.sheet.as_deref(),
        references: &args.references,
        nesting: (args.into.as_deref().zip(args.parent.as_deref()))
            .map(|(field, parent)| Nesting { field, parent }),
        comment: args.comment.as_deref(),
        follow: args.follow,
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
    if !args.dry_run {
        prepared.save()?;
    }
    let report = prepared.report(&options, args.dry_run);
    prepared.notes.iter().for_each(|note| console.note(format_args!("note: {note}")));
    write!(console.out, "{}", report.text)?;
    report.notes.iter().for_each(|note| console.note(format_args!("note: {note}")));
    Ok(())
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
