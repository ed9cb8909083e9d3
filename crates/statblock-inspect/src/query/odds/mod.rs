//! The exact odds of one expression.

mod routes;
mod text;

use std::io::{self, Write};

use serde_json::{Value as Json, json};
use statblock_core::limits::ODDS_WORK;
use statblock_core::model::{Pack, Type, Value};
use statblock_core::odds::{Distribution, Evaluator, Explanation, Fraction, Route};

use super::cell::{Cell, size, write_csv};
use super::chart::{Chart, Marks, Scale, Series};
use super::expression::{self, Refusal};
use crate::json;

/// The most outcomes other than numbers that a chart has bars for.
const MOST_BARS: usize = 50;

/// The outcomes of an expression.
pub struct Odds<'p> {
    pack: &'p Pack,
    expression: String,
    ty: Type,
    explanation: Explanation,
}

/// One possible value.
struct Line<'a> {
    value: &'a Value,
    odds: &'a Fraction,
    /// Its routes with their odds and shares, if they were asked for.
    routes: &'a [(Route, Fraction, Fraction)],
}

impl<'p> Odds<'p> {
    /// The odds of each value of `expression`.
    ///
    /// # Errors
    /// If it has a fault, or is too much work.
    pub fn of(pack: &'p Pack, expression: &str) -> Result<Self, Refusal> {
        Self::new(pack, expression, false)
    }

    /// The same, with the rows that each value comes through.
    ///
    /// # Errors
    /// If it has a fault, or is too much work.
    pub fn explained(pack: &'p Pack, expression: &str) -> Result<Self, Refusal> {
        Self::new(pack, expression, true)
    }

    fn new(pack: &'p Pack, expression: &str, has_routes: bool) -> Result<Self, Refusal> {
        let (query, mut evaluator) = (pack.query(expression)?, Evaluator::new(pack));
        let distribution = evaluator
            .query(&query)
            .map_err(|_| expression::too_much_work(&query, "this expression"))?;
        let mut explanation = Explanation { distribution, routes: Vec::new(), omits_rounds: false };
        if has_routes {
            explanation = evaluator.explain(&query).map_err(|_| {
                let what = "listing the routes of this expression";
                let help =
                    "leave out `--explain` for the odds alone, or ask about one result with `.any`";
                expression::past_limit(&query, ODDS_WORK, what, help)
            })?;
        }
        Ok(Self { pack, expression: expression.to_owned(), ty: query.expr.ty, explanation })
    }

    fn lines(&self) -> Vec<Line<'_>> {
        lines(&self.explanation.distribution, &self.explanation.routes, &self.ty)
    }

    /// An array of objects, with `value`, `odds` and any `routes`.
    pub fn json(&self) -> Json {
        self.lines().iter().map(|line| line.json(self.pack, &self.ty)).collect()
    }

    /// Writes a header, and a row for each value.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut rows = vec![["value", "odds"].map(Cell::label)];
        for Line { value, odds, .. } in self.lines() {
            rows.push([Cell::value(self.pack, value, &self.ty), Cell::share(odds)]);
        }
        write_csv(&rows, out)
    }

    /// A chart with a bar for each value.
    pub fn svg(&self) -> String {
        let lines = self.lines();
        let are_numbers = lines.iter().all(|line| size(line.value).is_some());
        let (shown, rest) = lines.split_at(match are_numbers {
            true => lines.len(),
            false => lines.len().min(MOST_BARS),
        });
        let mut cases: Vec<Cell> =
            shown.iter().map(|line| Cell::value(self.pack, line.value, &self.ty)).collect();
        let mut cells: Vec<Cell> = shown.iter().map(|line| Cell::share(line.odds)).collect();
        if !rest.is_empty() {
            cases.push(Cell::label(&format!("({} more)", rest.len())));
            cells.push(Cell::share(&rest.iter().map(|line| line.odds).sum()));
        }
        let chart = Chart {
            title: &self.expression,
            case_label: "value".to_owned(),
            cases,
            figure_label: "odds",
            scale: Scale::Shares,
            series: vec![Series { name: "odds".to_owned(), cells }],
            band: None,
        };
        chart.svg(Marks::Columns)
    }
}

/// A distribution as [`Odds::json`] gives it.
pub fn distribution_json(pack: &Pack, distribution: &Distribution, ty: &Type) -> Json {
    lines(distribution, &[], ty).iter().map(|line| line.json(pack, ty)).collect()
}

/// Whether values of this type are listed in ascending order, and not likeliest first.
pub fn is_listed_in_order(ty: &Type) -> bool {
    ty.required().is_number() || matches!(ty.required(), Type::Tuple(_))
}

fn lines<'a>(
    distribution: &'a Distribution,
    routes: &'a [Vec<(Route, Fraction, Fraction)>],
    ty: &Type,
) -> Vec<Line<'a>> {
    let outcomes = distribution.outcomes().iter().enumerate();
    let mut lines: Vec<Line> = outcomes
        .map(|(at, (value, odds))| Line { value, odds, routes: routes.get(at).map_or(&[], |r| r) })
        .collect();
    if !is_listed_in_order(ty) {
        lines.sort_by(|a, b| b.odds.cmp(a.odds));
    }
    lines
}

impl Line<'_> {
    fn json(&self, pack: &Pack, ty: &Type) -> Json {
        let mut json =
            json!({ "value": json::value(pack, self.value, ty), "odds": self.odds.to_string() });
        if !self.routes.is_empty() {
            let routes = self.routes.iter().map(|(route, odds, share)| {
                let rows: Json = route.steps().iter().map(|it| routes::to_json(pack, it)).collect();
                json!({ "rows": rows, "odds": odds.to_string(), "share": share.to_string() })
            });
            json["routes"] = routes.collect();
        }
        json
    }
}
