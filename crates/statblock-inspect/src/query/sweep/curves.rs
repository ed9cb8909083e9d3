//! The answers of a sweep, as columns of figures.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde_json::{Map, Value as Json, json};
use statblock_core::limits::{SHEET_COLUMNS, VALUES};
use statblock_core::model::{Type, Value};
use statblock_core::odds::{Fraction, FractionText};
use statblock_core::print::Printer;

use super::{Answer, Sweep};
use crate::json;
use crate::query::cell::{Cell, size, write_csv};
use crate::query::chart::Series;
use crate::query::odds::{distribution_json, is_listed_in_order};
use crate::query::summary::Summary;
use crate::text::printable;

/// A finished [`Sweep`].
pub struct Curves<'p> {
    pub(super) sweep: Sweep<'p>,
    pub(super) answers: Vec<Answer>,
    pub(super) measure: Measure,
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
    pub(super) fn new(sweep: Sweep<'p>, answers: Vec<Answer>) -> Self {
        // The type decides and not the outcomes, so that an edit of the data moves no column.
        let measure = match sweep.ty() {
            _ if sweep.until.is_some() => Measure::Tries,
            _ if !sweep.query.expr.is_random(sweep.pack) => Measure::Certain,
            Type::Bool => Measure::Condition,
            ty if ty.is_number() => Measure::Number,
            _ => Measure::Shares,
        };
        Self { sweep, answers, measure }
    }

    /// An array with an object for each case, which has `for`, and `odds` or `tries`.
    pub fn json(&self) -> Json {
        let Sweep { pack, cases, .. } = &self.sweep;
        let each = cases.values.iter().zip(&self.answers).map(|(values, answer)| {
            let names = cases.names.iter().zip(values);
            let names: Map<String, Json> = names
                .map(|(name, it)| (name.key.clone(), json::value(pack, it, &name.ty)))
                .collect();
            match &answer.tries {
                Some(tries) => json!({ "for": names, "tries": tries.json()["tries"] }),
                None => {
                    let mut json = json!({ "for": names });
                    json["odds"] = distribution_json(pack, &answer.distribution, self.sweep.ty());
                    json
                }
            }
        });
        each.collect()
    }

    /// Writes a header, and a row for each case.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let Sweep { pack, cases, .. } = &self.sweep;
        let room = (SHEET_COLUMNS.max - cases.names.len()).min(VALUES.max / self.answers.len());
        let series = self.series(room);
        let headings = cases.names.iter().map(|it| &it.key).chain(series.iter().map(|it| &it.name));
        let mut rows: Vec<Vec<Cell>> = vec![headings.map(|it| Cell::label(it)).collect()];
        rows.extend((0..self.answers.len()).map(|case| cases.cells(pack, case)));
        for Series { cells, .. } in series {
            rows[1..].iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
        }
        write_csv(&rows, out)
    }

    /// The columns of figures, of which shares take at most `room`. The first is the main one.
    pub(super) fn series(&self, room: usize) -> Vec<Series> {
        let value = |value: &Value| Cell::value(self.sweep.pack, value, self.sweep.ty());
        let figure = |name, cell: &dyn Fn(&Summary) -> Cell| {
            self.column(name, |it| cell(it.summary.as_ref().expect("numbers have summaries")))
        };
        let odds =
            || self.column("odds", |it| Cell::share(&it.distribution.odds(&Value::Bool(true))));
        match self.measure {
            Measure::Tries => {
                let tries = |it: &Answer| it.tries.as_ref().expect("they were asked for").cell();
                vec![self.column("tries", tries), odds()]
            }
            Measure::Condition => vec![odds()],
            Measure::Certain => {
                vec![self.column("value", |it| value(&it.distribution.outcomes()[0].0))]
            }
            Measure::Number => vec![
                figure("mean", &|it| Cell::number(it.mean)),
                figure("p10", &|it| value(&it.low)),
                figure("median", &|it| value(&it.median)),
                figure("p90", &|it| value(&it.high)),
                figure("deviation", &|it| Cell::number(it.deviation)),
            ],
            Measure::Shares => self.shares(room),
        }
    }

    fn column(&self, name: &str, cell: impl Fn(&Answer) -> Cell) -> Series {
        Series { name: name.to_owned(), cells: self.answers.iter().map(cell).collect() }
    }

    /// Every outcome of any case, likeliest over all cases first.
    pub(super) fn outcomes(&self) -> Vec<&Value> {
        let mut totals: BTreeMap<&Value, f64> = BTreeMap::new();
        for (value, odds) in self.answers.iter().flat_map(|it| it.distribution.outcomes()) {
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
            self.column(&self.name(value), |it| Cell::share(&it.distribution.odds(value)))
        });
        let rest = (rare > 0).then(|| {
            self.column(&format!("({rare} more)"), |it| {
                let shown: Fraction =
                    outcomes.iter().map(|value| it.distribution.odds(value)).sum();
                Cell::share(&(Fraction::new(1, 1).as_ref() - shown.as_ref()).into())
            })
        });
        each.chain(rest).collect()
    }

    fn name(&self, outcome: &Value) -> String {
        printable(&Printer::new(self.sweep.pack).value(outcome, self.sweep.ty()).to_string())
    }

    /// Up to `most` outcomes of a case, likeliest first, like `rat 40%, bat 20%`.
    pub(super) fn likeliest(&self, answer: &Answer, most: usize) -> Cell {
        let mut outcomes: Vec<_> = answer.distribution.outcomes().iter().collect();
        outcomes.sort_by(|a, b| b.1.cmp(&a.1));
        let each = outcomes.iter().take(most);
        let each = each.map(|(value, odds)| format!("{} {}", self.name(value), odds.percent()));
        Cell { text: each.collect::<Vec<_>>().join(", "), ..Cell::share(&outcomes[0].1) }
    }

    /// The one figure that stands for each case in a grid, under a name that says what it is.
    pub(super) fn headline(&self) -> Series {
        match self.measure {
            Measure::Shares => self.column("likeliest outcome", |it| self.likeliest(it, 1)),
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
        let is_number = |it: &Answer| size(&it.distribution.outcomes()[0].0).is_some();
        self.measure != Measure::Certain || self.answers.iter().any(is_number)
    }
}
