//! `statblock odds`.

use std::path::PathBuf;

use statblock_core::model::{Chance, Pack};
use statblock_disk::failure::{Failure, Outcome};
use statblock_inspect::query::{Axis, Odds, Refusal, Scenario, Sweep, Target, Tries};

use super::question;
use crate::console::Console;

const EXAMPLES: &str = "\
Examples:
  statblock odds data/game '2d6 + 1'                             Show the odds of each total
  statblock odds data/game 'treasure(5)' --explain               Show the rows behind each result
  statblock odds data/game 'chest(5).len() >= 2'                 Ask a question of a rule's list
  statblock odds data/game 'treasure(n)' --for n=1..=12          See how the odds go with depth
  statblock odds data/game 'treasure(5) == crown' --until 90%    Count the tries for a crown
  statblock odds data/game 'chest(5)' --format json              Print every fraction in full
  statblock odds data/game 'spawn(5)' --set 'monster.orc.level = 4'
                                                                 Ask what an edit would do
  statblock odds data/game 'treasure(5) == crown' --set 'rule.treasure.3.weight = n' --for n=1..=50 --target 10%
                                                                 Find the weight that gives 10%";

/// Show the odds of an expression: exact where they can be, and else numeric or estimated
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The pack's folder
    pack: PathBuf,
    #[command(flatten)]
    subject: question::Subject,
    /// An expression, as in a rule
    #[arg(allow_hyphen_values = true)]
    expr: String,
    /// Ask for each value of a range, table, enum or other collection; twice gives a grid
    #[arg(long = "for", value_name = "NAME=VALUES")]
    axes: Vec<Axis>,
    /// Count the tries until the condition has held once, with this confidence, like 90%
    #[arg(long, value_name = "CHANCE")]
    until: Option<Chance>,
    /// Give only the case whose odds or mean are nearest to this, like 10% or 2.5
    #[arg(
        long,
        value_name = "VALUE",
        requires = "axes",
        conflicts_with = "until",
        allow_hyphen_values = true
    )]
    target: Option<Target>,
    #[command(flatten)]
    methods: question::Methods,
    /// Show which rows each outcome came through
    #[arg(long, conflicts_with_all = ["axes", "until"])]
    explain: bool,
    /// How to print the odds
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Csv,
    Svg,
}

pub fn run(args: Args, console: &mut Console) -> Outcome {
    if args.explain && matches!(args.format, Format::Csv | Format::Svg) {
        return Err(Failure::Usage("`--explain` needs `--format text` or `json`".into()));
    }
    question::ask(&args.pack, &args.subject, &args.axes, console, |scenario, console| {
        if !args.axes.is_empty() {
            return sweep(&args, scenario, console);
        }
        let pack = scenario.pack();
        question::warn_of(&args.expr, pack, console);
        match args.until {
            Some(confidence) => tries(&args, confidence, pack, console),
            None => odds(&args, pack, console),
        }
    })
}

fn odds(args: &Args, pack: &Pack, console: &mut Console) -> Result<(), Refusal> {
    let odds = console.with_progress(|bar| {
        let odds =
            Odds::of(pack, &args.expr, args.methods.approach(), &|done, all| bar.show(done, all))?;
        if args.explain { odds.explained() } else { Ok(odds) }
    })?;
    Ok(match args.format {
        Format::Text => write!(console.out, "{}", odds.text()),
        Format::Json => console.out.json(&odds.json()),
        Format::Csv => odds.write_csv(&mut console.out).map_err(Failure::output),
        Format::Svg => write!(console.out, "{}", odds.svg()),
    }?)
}

fn tries(args: &Args, until: Chance, pack: &Pack, console: &mut Console) -> Result<(), Refusal> {
    let tries = console.with_progress(|bar| {
        Tries::until(pack, &args.expr, until, args.methods.approach(), &|done, all| {
            bar.show(done, all)
        })
    })?;
    Ok(match args.format {
        Format::Text => write!(console.out, "{}", tries.text()),
        Format::Json => console.out.json(&tries.json()),
        Format::Csv => tries.write_csv(&mut console.out).map_err(Failure::output),
        Format::Svg => Err(Failure::Usage("a chart of `--until` needs a `--for`".into())),
    }?)
}

fn sweep(args: &Args, scenario: &Scenario, console: &mut Console) -> Result<(), Refusal> {
    let sweep = Sweep::new(scenario, &args.expr, &args.axes, args.until, args.methods.approach())?;
    crate::packs::show(&sweep.warnings(), console);
    let curves = console.with_progress(|bar| match &args.target {
        Some(target) => sweep.nearest(target, &|done, all| bar.show(done, all)),
        None => sweep.answer(&|done, all| bar.show(done, all)),
    })?;
    Ok(match args.format {
        Format::Text => write!(console.out, "{}", curves.text()),
        Format::Json => console.out.json(&curves.json()),
        Format::Csv => curves.write_csv(&mut console.out).map_err(Failure::output),
        Format::Svg => write!(console.out, "{}", curves.svg()?),
    }?)
}
