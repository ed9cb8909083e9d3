//! `statblock list`.

use std::path::PathBuf;

use statblock_disk::failure::{Failure, Outcome};
use statblock_inspect::query::{List, Selection};

use super::question;
use crate::console::Console;

const EXAMPLES: &str = "\
Examples:
  statblock list data/game item                                     Show every field of every item
  statblock list data/game item --where 'price > 20' --sort price   Show the dear ones, in order
  statblock list data/game item --column name --column 'price / 2'  Work out a column
  statblock list data/game monster --sort 'odds(wins(hero, it))'    Put the most dangerous first";

/// List a table's entries: filtered, sorted and with computed columns
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The pack's folder
    pack: PathBuf,
    #[command(flatten)]
    subject: question::Subject,
    /// The table
    table: String,
    /// Keep the entries for which this holds. The entry is `it`, and its fields are bare names
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    filter: Option<String>,
    /// Put them in ascending order of this
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    sort: Option<String>,
    /// Put them in descending order
    #[arg(long)]
    reverse: bool,
    /// Show this in place of every field; may be repeated
    #[arg(long = "column", value_name = "EXPR", allow_hyphen_values = true)]
    columns: Vec<String>,
    #[command(flatten)]
    methods: question::Methods,
    /// How to print the entries
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Csv,
    Json,
}

pub fn run(args: Args, console: &mut Console) -> Outcome {
    let selection = Selection {
        table: &args.table,
        filter: args.filter.as_deref(),
        sort: args.sort.as_deref(),
        reverse: args.reverse,
        columns: &args.columns,
    };
    question::ask(&args.pack, &args.subject, &[], console, |scenario, console| {
        let (pack, approach) = (scenario.pack(), args.methods.approach());
        let list = console.with_progress(|bar| {
            List::of(pack, selection, approach, &|done, all| bar.show(done, all))
        })?;
        crate::packs::show(list.warnings(), console);
        match args.format {
            Format::Text => write!(console.out, "{}", list.text()),
            Format::Csv => list.write_csv(&mut console.out).map_err(Failure::output),
            Format::Json => console.out.json(&list.json()),
        }?;
        if !matches!(args.format, Format::Text) {
            list.notes().iter().for_each(|note| console.note(note));
        }
        Ok(())
    })
}
