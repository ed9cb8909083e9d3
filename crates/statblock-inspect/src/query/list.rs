//! The entries of a table that meet a condition, in order, with columns that are worked out.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde_json::{Value as Json, json};
use statblock_core::Formula;
use statblock_core::diagnostic::Faults;
use statblock_core::model::{Pack, Query, QueryName, Table, Type, Value};
use statblock_core::odds::{Fraction, Method, Quantity};
use statblock_core::query::{Approach, Asker, Reading};
use statblock_core::text::counted;
use unicode_width::UnicodeWidthStr;

use super::answer::{Methods, add_method, reading_cell, reading_json};
use super::cell::{Cell, add_methods, write_csv};
use super::cores::{Pool, Progress};
use super::expression::{self, Refusal};
use super::layout::{Align, aligned, paragraphs};
use crate::lookup;

/// The heading of the entries' keys.
const KEY: &str = "key";

/// The characters that text shows of a field which was not asked for by name.
const WIDEST_FIELD: usize = 32;

/// What to list. Expressions see the entry as `it`, and its fields by name.
#[derive(Clone, Copy, Debug, Default)]
pub struct Selection<'a> {
    /// The table's name.
    pub table: &'a str,
    /// The condition that entries must meet.
    pub filter: Option<&'a str>,
    /// What they are ordered by, before their keys.
    pub sort: Option<&'a str>,
    /// Whether the greatest comes first.
    pub reverse: bool,
    /// The columns after the key; if there are none, every field.
    pub columns: &'a [String],
}

/// The answer to a [`Selection`].
pub struct List<'p> {
    pack: &'p Pack,
    table: &'p Table,
    /// The heading and type of each column after the key.
    columns: Vec<(String, Type)>,
    /// The expressions of the columns, unless those are the fields.
    queries: Option<Vec<Query>>,
    /// Each entry's position, and its value in each column.
    rows: Vec<(usize, Vec<Reading>)>,
    /// What is to be said of the methods behind the columns, the order and the filter.
    notes: Vec<String>,
    warnings: Faults,
}

impl<'p> List<'p> {
    /// Goes through the table, and tells `progress` how many entries of how many are done.
    ///
    /// # Errors
    /// If there is no such table, or an expression has a fault or is random.
    pub fn of(
        pack: &'p Pack,
        selection: Selection,
        approach: Approach,
        progress: Progress,
    ) -> Result<Self, Refusal> {
        let id = lookup::find_table(pack, selection.table)?;
        let table = &pack[id];
        let values = (0..table.entries.len()).map(Value::Entry).collect();
        let names = [QueryName { key: "it".to_owned(), ty: Type::Entry(id), values }];
        let help = "ask for the `odds(…)` of a condition, or the `mean(…)` of a number";
        let mut warnings = Vec::new();
        let mut read = |text: &str, flag: &str| -> Result<Formula<'_>, Refusal> {
            let formula = pack.formula(text, &names)?;
            expression::expect_fixed(pack, formula.query(), flag, help)?;
            warnings.push(expression::warnings(formula.query()));
            Ok(formula)
        };

        let filter = selection.filter.map(|text| read(text, "--where")).transpose()?;
        filter
            .iter()
            .try_for_each(|filter| expression::expect_condition(pack, filter.query(), "--where"))?;
        let sort = selection.sort.map(|text| read(text, "--sort")).transpose()?;
        let (mut columns, mut queries) = (Vec::new(), Vec::new());
        for text in selection.columns {
            let is_key = text == KEY && table.fields.index.get(KEY).is_none();
            if !is_key && columns.iter().all(|(other, _)| *other != heading(text)) {
                let query = read(text, "--column")?;
                columns.push((heading(text), query.query().expr.ty.clone()));
                queries.push(query);
            }
        }
        let has_every_field = selection.columns.is_empty();
        if has_every_field {
            columns
                .extend(table.fields.iter().map(|field| (heading(&field.key), field.ty.clone())));
        }

        let (all, done) = (table.entries.len(), AtomicU64::new(0));
        let visit = |pool: Pool, at: usize| {
            let cores = pool.for_one_of(all);
            let (asker, entry) = (Asker::new(pack, approach, &cores), &table.entries[at]);
            let mut methods = Vec::new();
            let mut read = |formula: &Formula<'_>| {
                let (query, it) = (formula.query(), [Value::Entry(at)]);
                let reading = match Quantity::is_reached_by(pack, &query.expr) {
                    true => asker.reading(query, &it),
                    false => formula.value(&it).map(exactly),
                };
                reading.inspect(|reading| methods.push(reading.method)).map_err(|mut fault| {
                    fault.note(format!("the entry is `{}`; `--where` can leave it out", entry.key));
                    expression::refuse(query, *fault)
                })
            };
            let kept = filter.as_ref().map(&mut read).transpose()?;
            let mut row = None;
            if kept.is_none_or(|kept| kept.value == Value::Bool(true)) {
                let rank = sort.as_ref().map(&mut read).transpose()?;
                let values = match has_every_field {
                    true => entry.values.iter().cloned().map(exactly).collect(),
                    false => queries.iter().map(read).collect::<Result<_, _>>()?,
                };
                row = Some((rank.map_or((Value::Entry(at), None), order), (at, values)));
            }
            progress(done.fetch_add(1, Relaxed) + 1, all as u64);
            Ok((row, methods))
        };
        let visited = Pool::with(progress, |pool| pool.in_order(all, &|at| visit(pool, at)))?;
        let mut methods = Methods::default();
        visited.iter().flat_map(|(_, used)| used).for_each(|method| methods.note(*method));
        let mut rows: Vec<_> = visited.into_iter().filter_map(|(row, _)| row).collect();
        rows.sort_by(|(a, _), (b, _)| if selection.reverse { b.cmp(a) } else { a.cmp(b) });
        let queries = queries.iter().map(|formula| formula.query().clone());
        Ok(Self {
            pack,
            table,
            columns,
            queries: (!has_every_field).then(|| queries.collect()),
            rows: rows.into_iter().map(|(_, row)| row).collect(),
            notes: methods.lines(approach),
            warnings: warnings.into_iter().collect(),
        })
    }

    /// What is doubtful in the expressions.
    pub fn warnings(&self) -> &Faults {
        &self.warnings
    }

    /// What the text says about answers that are not exact, which may have decided the order or the
    /// entries even if no column shows them.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The headings, and then each row.
    fn cells(&self) -> Vec<Vec<Cell>> {
        let headings = [KEY].into_iter().chain(self.columns.iter().map(|(text, _)| text.as_str()));
        let rows = self.rows.iter().map(|(at, values)| {
            let cells = values.iter().zip(&self.columns);
            let cells = cells.enumerate().map(|(column, (reading, (_, ty)))| match &self.queries {
                Some(queries) => reading_cell(self.pack, reading, &queries[column]),
                None => Cell::value(self.pack, &reading.value, ty),
            });
            [Cell::label(&self.table.entries[*at].key)].into_iter().chain(cells).collect()
        });
        [headings.map(Cell::label).collect()].into_iter().chain(rows).collect()
    }

    /// A table for people.
    pub fn text(&self) -> String {
        let cells = self.cells();
        let aligns = (0..cells[0].len()).map(|column| {
            let is_number = cells.iter().any(|row| row[column].size.is_some());
            if is_number { Align::Right } else { Align::Left }
        });
        let aligns: Vec<Align> = aligns.collect();
        let mut rows: Vec<Vec<String>> =
            cells.into_iter().map(|row| row.into_iter().map(|cell| cell.text).collect()).collect();

        let all = counted(self.table.entries.len(), "entry");
        let mut notes = vec![format!("{} of {all}", self.rows.len())];
        let fields = rows[1..].iter_mut().flat_map(|row| &mut row[1..]);
        for text in fields.filter(|text| self.queries.is_none() && text.width() > WIDEST_FIELD) {
            *text = text.chars().take(WIDEST_FIELD - 1).chain(['…']).collect();
            notes.resize(2, "Long values are cut; `--column` shows a field whole.".to_owned());
        }
        notes.extend_from_slice(&self.notes);
        paragraphs([aligned(&rows, &aligns), notes])
    }

    /// An array of objects, with `key` and each column under its heading.
    pub fn json(&self) -> Json {
        let rows = self.rows.iter().map(|(at, values)| {
            let mut row = json!({ KEY: self.table.entries[*at].key });
            for (reading, (heading, ty)) in values.iter().zip(&self.columns) {
                row[heading] = reading_json(self.pack, reading, ty);
                let interval = reading.figure.as_ref().and_then(|figure| figure.interval);
                add_method(&mut row, &format!("{heading} "), reading.method, interval);
            }
            row
        });
        rows.collect()
    }

    /// Writes a header, and a row for each entry.
    ///
    /// # Errors
    /// If `out` can't be written to.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut rows = self.cells();
        add_methods(&mut rows, true);
        write_csv(&rows, out)
    }
}

/// The heading of a column, which leaves `key` to the entry even if a field has that name.
fn heading(text: &str) -> String {
    if text == KEY { format!("it.{KEY}") } else { text.to_owned() }
}

fn exactly(value: Value) -> Reading {
    Reading { value, method: Method::Exact, figure: None }
}

/// What a reading is sorted by. Odds that are too tiny for a value still have their digits.
fn order(reading: Reading) -> (Value, Option<Fraction>) {
    (rank(reading.value), reading.figure.map(|figure| figure.value))
}

/// What a value is sorted as. Dice have no order of their own, and go by their means.
fn rank(value: Value) -> Value {
    match value {
        Value::Dice(dice) => Value::Rational(dice.exact_mean()),
        Value::Struct(parts) => Value::Struct(parts.iter().cloned().map(rank).collect()),
        other => other,
    }
}
