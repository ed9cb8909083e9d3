//! The odds of one expression.

mod routes;
mod text;

use std::io::{self, Write};

use serde_json::{Value as Json, json};
use statblock_core::limits::ODDS_WORK;
use statblock_core::model::{Pack, Type, Value};
use statblock_core::odds::{Distribution, Evaluator, Fraction, Method, Route};
use statblock_core::query::{Approach, Asker};
use statblock_disk::failure::Failure;

use super::answer::{Answer, Methods, Question, add_method, add_odds, reading_cell, reading_json};
use super::cell::{Cell, add_methods, size, write_csv};
use super::chart::{Chart, Marks, Scale, Series};
use super::cores::{Pool, Progress};
use super::expression::{self, Refusal};
use crate::json;

/// The most outcomes other than numbers that a chart has bars for.
const MOST_BARS: usize = 50;

/// The outcomes of an expression.
pub struct Odds<'p> {
    pack: &'p Pack,
    expression: String,
    question: Question,
    approach: Approach,
    answer: Answer,
    /// For each outcome, its routes with their odds and shares, if they were asked for.
    routes: Vec<Vec<(Route, Fraction, Fraction)>>,
    /// Whether the rows that are taken inside a `repeat` are left out of those.
    omits_rounds: bool,
}

/// One possible value.
struct Line<'a> {
    value: &'a Value,
    odds: &'a Fraction,
    /// Its routes with their odds and shares, if they were asked for.
    routes: &'a [(Route, Fraction, Fraction)],
}

impl<'p> Odds<'p> {
    /// The odds of each value of `expression`, by the best method that `approach` allows.
    ///
    /// # Errors
    /// If it has a fault, or is too much work.
    pub fn of(
        pack: &'p Pack,
        expression: &str,
        approach: Approach,
        progress: Progress,
    ) -> Result<Self, Refusal> {
        let question = Question::new(pack, expression, &[])?;
        let answer =
            Pool::with(progress, |pool| question.answer(&Asker::new(pack, approach, &pool), &[]));
        let answer = answer.map_err(|fault| expression::refuse(&question.query, *fault))?;
        let expression = expression.to_owned();
        Ok(Self {
            pack,
            expression,
            question,
            approach,
            answer,
            routes: Vec::new(),
            omits_rounds: false,
        })
    }

    /// These odds, with the rows that each value comes through.
    ///
    /// # Errors
    /// If they are an estimate, or the routes are too much work.
    pub fn explained(self) -> Result<Self, Refusal> {
        let mut evaluator = Evaluator::new(self.pack);
        match self.answer.distribution.method() {
            _ if self.answer.reading.is_some() => {
                let message =
                    "`--explain` follows rolls, so ask it what is inside `odds(…)` or `mean(…)`";
                return Err(Failure::Usage(message.to_owned()).into());
            }
            Method::Estimate => {
                let message =
                    "these odds are an estimate, which has no routes; leave out `--explain`";
                return Err(Failure::Content(message.to_owned()).into());
            }
            Method::Numeric => evaluator.prefer_numeric(),
            Method::Exact if self.approach.method.is_none() => evaluator.allow_numeric(),
            Method::Exact => {}
        }
        let query = &self.question.query;
        let explanation = statblock_core::stack::on_large_stack(|| evaluator.explain(query))
            .map_err(|_| {
                let what = "listing the routes of this expression";
                let help =
                    "leave out `--explain` for the odds alone, or ask about one result with `.any`";
                expression::past_limit(query, ODDS_WORK, what, help)
            })?;
        let answer = Answer { distribution: explanation.distribution, reading: None };
        Ok(Self {
            answer,
            routes: explanation.routes,
            omits_rounds: explanation.omits_rounds,
            ..self
        })
    }

    fn lines(&self) -> Vec<Line<'_>> {
        lines(&self.answer.distribution, &self.routes, self.question.ty())
    }

    fn methods(&self) -> Methods {
        Methods::of([&self.answer.distribution])
    }

    /// The cells of a value and of its odds.
    fn cells(&self, line: &Line) -> (Cell, Cell) {
        match &self.answer.reading {
            Some(reading) => (
                reading_cell(self.pack, reading, &self.question.query),
                Cell::odds(&statblock_core::odds::Figure::new(line.odds.clone(), Method::Exact)),
            ),
            None => (
                Cell::value(self.pack, line.value, self.question.ty()),
                Cell::odds(&self.answer.distribution.figure(line.odds)),
            ),
        }
    }

    /// An array of objects, with `value`, `odds`, any `routes`, and the `method` unless it is exact.
    pub fn json(&self) -> Json {
        answer_json(self.pack, &self.answer, &self.routes, self.question.ty())
    }

    /// Writes a header, and a row for each value.
    ///
    /// # Errors
    /// If `out` can't be written to.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut rows: Vec<Vec<Cell>> = vec![["value", "odds"].map(Cell::label).into()];
        rows.extend(self.lines().iter().map(|line| <[Cell; 2]>::from(self.cells(line)).into()));
        add_methods(&mut rows, false);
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
        let (mut cases, mut cells): (Vec<Cell>, Vec<Cell>) =
            shown.iter().map(|line| self.cells(line)).unzip();
        if !rest.is_empty() {
            cases.push(Cell::label(&format!("({} more)", rest.len())));
            let odds: Vec<&Fraction> = rest.iter().map(|line| line.odds).collect();
            cells.push(Cell::odds(&self.answer.distribution.figure_of_all(&odds)));
        }
        let series = Series { name: "odds".to_owned(), cells };
        let chart = Chart {
            title: &self.methods().title(&self.expression),
            case_label: "value".to_owned(),
            cases,
            figure_label: "odds",
            scale: Scale::Shares,
            band: series.intervals().filter(|_| !are_numbers),
            series: vec![series],
        };
        chart.svg(Marks::Columns)
    }
}

/// An answer as [`Odds::json`] gives it.
pub fn answer_json(
    pack: &Pack,
    answer: &Answer,
    routes: &[Vec<(Route, Fraction, Fraction)>],
    ty: &Type,
) -> Json {
    let Answer { distribution, reading } = answer;
    let each = lines(distribution, routes, ty).into_iter().map(|line| {
        let mut json = json!({ "value": json::value(pack, line.value, ty) });
        add_odds(&mut json, &distribution.figure(line.odds));
        if let Some(reading) = reading {
            json["value"] = reading_json(pack, reading, ty);
            add_method(
                &mut json,
                "",
                reading.method,
                reading.figure.as_ref().and_then(|figure| figure.interval),
            );
        }
        if !line.routes.is_empty() {
            let in_full = |odds| distribution.figure(odds).in_full();
            let routes = line.routes.iter().map(|(route, odds, share)| {
                let rows: Json =
                    route.steps().iter().map(|step| routes::to_json(pack, step)).collect();
                json!({ "rows": rows, "odds": in_full(odds), "share": in_full(share) })
            });
            json["routes"] = routes.collect();
        }
        json
    });
    each.collect()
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
