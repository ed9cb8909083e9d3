//! `statblock export`.

use std::path::PathBuf;

use statblock_core::model::Table;

use crate::console::Console;
use crate::packs;
use statblock_tools::failure::{Failure, Outcome};
use statblock_tools::json;
use statblock_tools::sheet::export::write_csv;

const EXAMPLES: &str = "\
Examples:
  statblock export data/game --format json                 Print every table
  statblock export data/game --table item --format json    Print one table
  statblock export data/game --table item --format csv     Print it for a spreadsheet";

/// Print a pack's entries, with every value resolved
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The pack's folder
    pack: PathBuf,
    /// Print only this table
    #[arg(long)]
    table: Option<String>,
    /// How to print the entries
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Start CSV with a byte order mark, by which Excel knows UTF-8
    #[arg(long)]
    bom: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Json,
    Csv,
}

pub fn run(args: Args, console: &mut Console) -> Outcome {
    let pack = packs::compile_one(&args.pack, console)?;
    let tables: Vec<&Table> = match &args.table {
        Some(name) => vec![&pack[statblock_tools::lookup::find_table(&pack, name)?]],
        None => pack.tables.iter().collect(),
    };
    match args.format {
        Format::Csv => {
            let [table] = tables[..] else {
                let keys: Vec<&str> = tables.iter().map(|table| table.key.as_str()).collect();
                return Err(Failure::Usage(match keys[..] {
                    [] => format!("the pack `{}` has no table", pack.name),
                    _ => format!(
                        "CSV holds one table; pass `--table` with `{}`",
                        keys.join("` or `")
                    ),
                }));
            };
            write!(console.out, "{}", if args.bom { "\u{feff}" } else { "" })?;
            write_csv(&pack, table, &mut console.out).map_err(Failure::output)
        }
        Format::Json if args.bom => Err(Failure::Usage("`--bom` needs `--format csv`".into())),
        Format::Json => {
            let tables = tables.iter().map(|table| (&table.key, json::entries(&pack, table)));
            console.out.json(&tables.collect())
        }
    }
}
