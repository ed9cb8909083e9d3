//! `statblock export`.

use std::io::Write;
use std::path::PathBuf;

use statblock_core::model::Table;
use statblock_disk::failure::{Failure, Outcome};
use statblock_edit as edit;
use statblock_exchange::export::{self, Shape};
use statblock_inspect::{json, lookup};

use crate::console::Console;
use crate::packs;

const EXAMPLES: &str = "\
Examples:
  statblock export data/game --format xlsx --out game.xlsx   Write a workbook of every table
  statblock export data/game --format json                   Print every table
  statblock export data/game --table item --format csv       Print one for a spreadsheet";

/// Print a pack's entries with every value resolved, or write them as a workbook
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The pack's folder
    pack: PathBuf,
    #[command(flatten)]
    bases: packs::Bases,
    /// Export only this table
    #[arg(long)]
    table: Option<String>,
    /// The format [default: that of the extension of --out, or json]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write this file, which a workbook needs
    #[arg(long, value_name = "FILE", required_if_eq("format", "xlsx"))]
    out: Option<PathBuf>,
    /// Give each field of a struct and each key of a map a column, like resists.fire
    #[arg(long)]
    wide: bool,
    /// Start CSV with a byte order mark, by which Excel knows UTF-8
    #[arg(long)]
    bom: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Json,
    Csv,
    Xlsx,
}

pub fn run(args: Args, console: &mut Console) -> Outcome {
    let extension = args.out.as_ref().and_then(|out| out.extension()?.to_str());
    let implied = extension.and_then(|name| clap::ValueEnum::from_str(name, true).ok());
    let format = match (args.format.or(implied), extension) {
        (Some(format), _) => format,
        (None, Some(other)) if ["ods", "xls", "xlsm", "tsv"].contains(&&*other.to_lowercase()) => {
            return Err(Failure::Usage(format!(
                "`export` writes no `.{other}`; use `.xlsx` or `.csv`"
            )));
        }
        (None, _) => Format::Json,
    };
    if args.bom && format != Format::Csv {
        return Err(Failure::Usage("`--bom` needs `--format csv`".into()));
    } else if args.wide && format == Format::Json {
        return Err(Failure::Usage("`--wide` needs `--format csv` or `--format xlsx`".into()));
    }
    let pack = packs::compile_one(&args.pack, &args.bases, console)?;
    let tables: Vec<&Table> = match &args.table {
        Some(name) => vec![&pack[lookup::find_table(&pack, name)?]],
        None => pack.tables.iter().collect(),
    };
    let shape = if args.wide { Shape::Wide } else { Shape::Narrow };
    let bytes = match (format, &tables[..]) {
        (Format::Json, _) => {
            let tables = tables.iter().map(|table| (&table.key, json::entries(&pack, table)));
            format!("{:#}\n", tables.collect::<serde_json::Value>()).into_bytes()
        }
        (_, []) => return Err(Failure::Usage(format!("the pack `{}` has no table", pack.name))),
        (Format::Xlsx, _) => export::workbook(&pack, &tables, shape)?,
        (Format::Csv, [table]) => {
            let mut bytes = Vec::from(if args.bom { "\u{feff}" } else { "" });
            export::write_csv(&pack, table, shape, &mut bytes).map_err(Failure::output)?;
            bytes
        }
        (Format::Csv, _) => {
            let keys: Vec<&str> = tables.iter().map(|table| table.key.as_str()).collect();
            let keys = keys.join("` or `");
            return Err(Failure::Usage(format!(
                "CSV holds one table; pass `--table` with `{keys}`"
            )));
        }
    };
    if let Some(warning) = export::size_warning(&pack, &tables, shape) {
        console.note(format_args!("note: {warning}"));
    }
    match &args.out {
        Some(path) => edit::overwrite(path, &bytes),
        None => console.out.write_all(&bytes).map_err(Failure::output),
    }
}
