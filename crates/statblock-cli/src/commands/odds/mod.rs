//! `statblock odds`.

mod routes;
mod table;

use std::path::PathBuf;

use serde_json::{Value as Json, json};
use statblock_build::Disk;
use statblock_core::Analysis;
use statblock_core::diagnostic::{Diagnostic, Faults};
use statblock_core::limits;
use statblock_core::model::{Pack, Query, Type, Value};
use statblock_core::odds::{Evaluator, Explanation, Fraction, Route, TooMuchWork};

use super::Format;
use crate::console::Console;
use crate::packs;
use statblock_tools::failure::{Failure, Outcome};
use statblock_tools::json;

const EXAMPLES: &str = "\
Examples:
  statblock odds data/game '2d6 + 1'                    Show the odds of each total
  statblock odds data/game 'treasure(5)' --explain      Show the rows behind each result
  statblock odds data/game 'chest(5).len() >= 3'        Ask a question of a rule's list
  statblock odds data/game 'chest(5)' --format json     Print every fraction in full";

/// Show the exact odds of an expression
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The pack's folder
    pack: PathBuf,
    /// An expression, as in a rule
    #[arg(allow_hyphen_values = true)]
    expr: String,
    /// Show which rows each outcome came through
    #[arg(long)]
    explain: bool,
    /// How to print the odds
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// One possible value.
struct Line<'a> {
    value: &'a Value,
    odds: &'a Fraction,
    /// Its routes with their odds and shares, if they were asked for.
    routes: &'a [(Route, Fraction, Fraction)],
}

pub fn run(args: Args, console: &mut Console) -> Outcome {
    // A failed check is just when its author wants the odds, so they are given, and then it fails.
    let input = statblock_core::load::load(&Disk, &packs::find_one(&args.pack)?)?;
    let analysis = Analysis::new(input);
    let (has_failed, failure) = (analysis.has_errors(), packs::show(&analysis.faults(), console));
    if let Ok(pack) = analysis.without_checks().into_pack() {
        answer(&args, pack, console)?;
    }
    if has_failed { Err(failure) } else { Ok(()) }
}

fn answer(args: &Args, pack: Pack, console: &mut Console) -> Outcome {
    let answer = pack
        .query(&args.expr)
        .and_then(|query| Ok((evaluate(&pack, &query, args.explain)?, query.expr.ty)));
    let (Explanation { distribution, routes }, ty) = answer.map_err(|faults| {
        console.note(faults.render(console.style).join("\n"));
        Failure::Reported
    })?;

    let outcomes = distribution.outcomes().iter().enumerate();
    let mut lines: Vec<Line> = outcomes
        .map(|(at, (value, odds))| Line { value, odds, routes: routes.get(at).map_or(&[], |r| r) })
        .collect();
    if !matches!(ty.required(), Type::Int(_) | Type::Float(_) | Type::Chance | Type::Tuple(_)) {
        lines.sort_by(|a, b| b.odds.cmp(a.odds));
    }
    match args.format {
        Format::Text => table::print(&pack, &lines, &ty, distribution.mean(), &mut console.out),
        Format::Json => {
            console.out.json(&lines.iter().map(|line| to_json(&pack, line, &ty)).collect())
        }
    }
}

fn evaluate(pack: &Pack, query: &Query, explain: bool) -> Result<Explanation, Faults> {
    let refusal = |what, help| {
        let mut fault = Diagnostic::past_limit(limits::ODDS_WORK, query.expr.span, what);
        fault.help(help);
        Faults::new(vec![fault], query.sources.clone())
    };
    let mut evaluator = Evaluator::new(pack);
    let distribution =
        evaluator.query(query).map_err(|_| refusal("this expression", TooMuchWork::HELP))?;
    if !explain {
        return Ok(Explanation { distribution, routes: Vec::new() });
    }
    evaluator.explain(query).map_err(|_| {
        let help = "leave out `--explain` for the odds alone, or ask about one result with `.any`";
        refusal("listing the routes of this expression", help)
    })
}

fn to_json(pack: &Pack, line: &Line, ty: &Type) -> Json {
    let mut json =
        json!({ "value": json::value(pack, line.value, ty), "odds": line.odds.to_string() });
    if !line.routes.is_empty() {
        let routes = line.routes.iter().map(|(route, odds, share)| {
            let rows: Json = route.steps().iter().map(|step| routes::to_json(pack, step)).collect();
            json!({ "rows": rows, "odds": odds.to_string(), "share": share.to_string() })
        });
        json["routes"] = routes.collect();
    }
    json
}
