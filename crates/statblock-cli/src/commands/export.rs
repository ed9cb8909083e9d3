//! `statblock export`.

use std::path::PathBuf;

use statblock_build::model::Table;

use crate::console::Console;
use crate::failure::Outcome;
use crate::{json, packs};

const EXAMPLES: &str = "\
Examples:
  statblock export data/game --format json                 Print every table
  statblock export data/game --table item --format json    Print one table";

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
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Json,
}

pub fn run(args: Args, console: &mut Console) -> Outcome {
    let pack = packs::compile_one(&args.pack, console)?;
    let tables: Vec<&Table> = match &args.table {
        Some(name) => vec![&pack[packs::find_table(&pack, name)?]],
        None => pack.tables.iter().collect(),
    };
    match args.format {
        Format::Json => {
            let tables = tables.iter().map(|table| (&table.key, json::entries(&pack, table)));
            console.out.json(&tables.collect())
        }
    }
}
