//! The answers of a sweep, as columns of figures.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};

use serde_json::{Map, Value as Json};
use statblock_core::limits::{SHEET_COLUMNS, VALUES};
use statblock_core::model::{Type, Value};
use statblock_core::odds::{Fraction, Method, Quantity};
use statblock_core::print::Printer;

use super::target::Nearest;
use super::{Finding, Sweep};
use crate::json;
use crate::query::answer::{Methods, reading_cell};
use crate::query::cell::{Cell, add_methods, size, write_csv};
use crate::query::chart::Series;
use crate::query::odds::{answer_json, is_listed_in_order};
use crate::query::summary::Summary;
use crate::query::tries::Tries;
use crate::text::printable;

/// A finished [`Sweep`].
pub struct Curves<'p> {
    pub(super) sweep: Sweep<'p>,
    pub(super) answers: Vec<Finding>,
    pub(super) measure: Measure,
    /// The case that was looked for, if the others are only its neighbours.
    pub(super) nearest: Option<Nearest>,
}

/// What is told of each case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    /// The tries until a condition has held.
    Tries,
    /// The odds that it holds.
    Condition,
    /// The value, where nothing is left to chance.
    Certain,
    /// A number's mean and spread.
    Number,
    /// Each outcome's odds.
    Shares,
}

impl<'p> Curves<'p> {
    pub(super) fn new(sweep: Sweep<'p>, answers: Vec<Finding>) -> Self {
        // The type decides and not the outcomes, so that an edit of the data moves no column.
        let measure = match sweep.ty() {
            _ if sweep.until.is_some() => Measure::Tries,
            _ if !sweep.question.is_random => Measure::Certain,
            Type::Bool => Measure::Condition,
            ty if ty.is_number() => Measure::Number,
            _ => Measure::Shares,
        };
        Self { sweep, answers, measure, nearest: None }
    }

    pub(super) fn methods(&self) -> Methods {
        Methods::of(self.answers.iter().map(|found| &found.answer.distribution))
    }

    /// An array with an object for each case, which has `for`, and `odds` or `tries`. With a
    /// target it is the object of the nearest case.
    pub fn json(&self) -> Json {
        match &self.nearest {
            Some(nearest) => self.case_json(nearest.case),
            None => (0..self.answers.len()).map(|case| self.case_json(case)).collect(),
        }
    }

    fn case_json(&self, case: usize) -> Json {
        let (Sweep { pack, cases, .. }, found) = (&self.sweep, &self.answers[case]);
        let names = cases.names.iter().zip(&cases.values[case]);
        let names: Map<String, Json> = names
            .map(|(name, value)| (name.key.clone(), json::value(pack, value, &name.ty)))
            .collect();
        let mut json = Map::from_iter([("for".to_owned(), names.into())]);
        match found.tries.as_ref().map(Tries::json) {
            Some(Json::Object(tries)) => json.extend(tries),
            _ => {
                _ = json.insert(
                    "odds".to_owned(),
                    answer_json(pack, &found.answer, &[], self.sweep.ty()),
                )
            }
        }
        json.into()
    }

    /// Writes a header, and a row for each case.
    ///
    /// # Errors
    /// If `out` can't be written to.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let Sweep { pack, cases, .. } = &self.sweep;
        let room = (SHEET_COLUMNS.max - cases.names.len()).min(VALUES.max / self.answers.len());
        // A method takes a column, and an estimate two more for each figure.
        let methods = self.answers.iter().map(|found| found.answer.distribution.method());
        let series = self.series(match methods.max().unwrap_or_default() {
            Method::Exact => room,
            Method::Numeric => room - 1,
            Method::Estimate => (room - 1) / 3,
        });
        let headings = cases
            .names
            .iter()
            .map(|axis| &axis.key)
            .chain(series.iter().map(|column| &column.name));
        let mut rows: Vec<Vec<Cell>> = vec![headings.map(|heading| Cell::label(heading)).collect()];
        rows.extend((0..self.answers.len()).map(|case| cases.cells(pack, case)));
        for Series { cells, .. } in series {
            rows[1..].iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
        }
        if let Some(nearest) = &self.nearest {
            rows.swap(1, 1 + nearest.case);
            rows.truncate(2);
        }
        add_methods(&mut rows, false);
        write_csv(&rows, out)
    }

    /// The columns of figures, of which shares take at most `room`. The first is the main one.
    pub(super) fn series(&self, room: usize) -> Vec<Series> {
        let Sweep { pack, question, .. } = &self.sweep;
        let value = |value: &Value| Cell::value(pack, value, question.ty());
        let figure = |name, cell: &dyn Fn(&Summary) -> Cell| {
            self.column(name, |found| cell(found.summary.as_ref().expect("numbers have summaries")))
        };
        let rough = |name, cell: &dyn Fn(&Summary) -> Cell| {
            figure(name, &|summary| cell(summary).found_by(summary.method))
        };
        let odds = || {
            self.column("odds", |found| {
                Cell::odds(&found.answer.distribution.quantity(Quantity::Odds))
            })
        };
        match self.measure {
            Measure::Tries => {
                let tries =
                    |found: &Finding| found.tries.as_ref().expect("they were asked for").cell();
                vec![self.column("tries", tries), odds()]
            }
            Measure::Condition => vec![odds()],
            Measure::Certain => vec![self.column("value", |found| match &found.answer.reading {
                Some(reading) => reading_cell(pack, reading, &question.query),
                None => value(&found.answer.distribution.outcomes()[0].0),
            })],
            Measure::Number => vec![
                figure("mean", &|summary| summary.mean.clone()),
                rough("p10", &|summary| value(&summary.low)),
                rough("median", &|summary| value(&summary.median)),
                rough("p90", &|summary| value(&summary.high)),
                rough("deviation", &|summary| Cell::number(summary.deviation)),
            ],
            Measure::Shares => self.shares(room),
        }
    }

    fn column(&self, name: &str, cell: impl Fn(&Finding) -> Cell) -> Series {
        Series { name: name.to_owned(), cells: self.answers.iter().map(cell).collect() }
    }

    /// Every outcome of any case, likeliest over all cases first.
    pub(super) fn outcomes(&self) -> Vec<&Value> {
        let mut totals: BTreeMap<&Value, f64> = BTreeMap::new();
        for (value, odds) in
            self.answers.iter().flat_map(|found| found.answer.distribution.outcomes())
        {
            *totals.entry(value).or_default() += odds.to_f64();
        }
        let mut totals: Vec<_> = totals.into_iter().collect();
        totals.sort_by(|a, b| b.1.total_cmp(&a.1));
        totals.into_iter().map(|(value, _)| value).collect()
    }

    /// A column for each outcome. If there is no room, the rarest share the last one.
    fn shares(&self, room: usize) -> Vec<Series> {
        let mut outcomes = self.outcomes();
        let rare = if outcomes.len() > room { outcomes.len() + 1 - room } else { 0 };
        outcomes.truncate(outcomes.len() - rare);
        if is_listed_in_order(self.sweep.ty()) {
            outcomes.sort();
        }
        let each = outcomes.iter().map(|value| {
            self.column(&self.name(value), |found| {
                let distribution = &found.answer.distribution;
                Cell::odds(&distribution.figure(&distribution.odds(value)))
            })
        });
        let rest = (rare > 0).then(|| {
            let shown: HashSet<&Value> = outcomes.iter().copied().collect();
            self.column(&format!("({rare} more)"), |found| {
                let distribution = &found.answer.distribution;
                let others =
                    distribution.outcomes().iter().filter(|(value, _)| !shown.contains(value));
                let others: Vec<&Fraction> = others.map(|(_, odds)| odds).collect();
                Cell::odds(&distribution.figure_of_all(&others))
            })
        });
        each.chain(rest).collect()
    }

    fn name(&self, outcome: &Value) -> String {
        printable(&Printer::new(self.sweep.pack).value(outcome, self.sweep.ty()).to_string())
    }

    /// Up to `most` outcomes of a case, likeliest first, like `rat 40%, bat 20%`.
    pub(super) fn likeliest(&self, found: &Finding, most: usize) -> Cell {
        let distribution = &found.answer.distribution;
        let mut outcomes: Vec<_> = distribution.outcomes().iter().collect();
        outcomes.sort_by(|a, b| b.1.cmp(&a.1));
        let each = outcomes.iter().take(most);
        let each = each.map(|(value, odds)| {
            format!("{} {}", self.name(value), distribution.figure(odds).percent())
        });
        Cell {
            text: each.collect::<Vec<_>>().join(", "),
            ..Cell::odds(&distribution.figure(&outcomes[0].1))
        }
    }

    /// The one figure that stands for each case in a grid, under a name that says what it is.
    pub(super) fn headline(&self) -> Series {
        match self.measure {
            Measure::Shares => self.column("likeliest outcome", |found| self.likeliest(found, 1)),
            _ => self.series(1).swap_remove(0),
        }
    }

    /// The values of the two names of a grid that is `width` wide: those of its rows and columns.
    pub(super) fn grid_edges(&self, width: usize) -> [Vec<Cell>; 2] {
        let cell = |case, name| self.sweep.cases.cells(self.sweep.pack, case).swap_remove(name);
        let rows = (0..self.answers.len()).step_by(width).map(|case| cell(case, 0));
        [rows.collect(), (0..width).map(|case| cell(case, 1)).collect()]
    }

    /// Whether the main figure is a number, which a chart can show.
    pub(super) fn has_sizes(&self) -> bool {
        let is_number =
            |found: &Finding| size(&found.answer.distribution.outcomes()[0].0).is_some();
        self.measure != Measure::Certain || self.answers.iter().any(is_number)
    }
}
