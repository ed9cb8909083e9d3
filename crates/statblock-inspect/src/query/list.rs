//! The entries of a table that meet a condition, in order, with columns that are worked out.

use std::io::{self, Write};

use serde_json::{Map, Value as Json, json};
use statblock_core::Formula;
use statblock_core::diagnostic::Faults;
use statblock_core::model::{Pack, QueryName, Table, Type, Value};
use statblock_core::text::counted;
use unicode_width::UnicodeWidthStr;

use super::cell::{Cell, write_csv};
use super::expression::{self, Refusal};
use super::layout::{Align, aligned, paragraphs};
use crate::{json, lookup};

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
    has_every_field: bool,
    /// Each entry's position, and its value in each column.
    rows: Vec<(usize, Vec<Value>)>,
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
        progress: &dyn Fn(u64, u64),
    ) -> Result<Self, Refusal> {
        let id = lookup::find_table(pack, selection.table)?;
        let table = &pack[id];
        let values = (0..table.entries.len()).map(Value::Entry).collect();
        let names = [QueryName { key: "it".to_owned(), ty: Type::Entry(id), values }];
        let help =
            format!("`statblock odds PACK EXPR --for it={}` gives each entry's odds", table.key);
        let mut warnings = Vec::new();
        let mut read = |text: &str, flag: &str| -> Result<Formula<'_>, Refusal> {
            let formula = pack.formula(text, &names)?;
            expression::expect_fixed(pack, formula.query(), flag, &help)?;
            warnings.push(expression::warnings(formula.query()));
            Ok(formula)
        };

        let filter = selection.filter.map(|text| read(text, "--where")).transpose()?;
        filter
            .iter()
            .try_for_each(|it| expression::expect_condition(pack, it.query(), "--where"))?;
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
            columns.extend(table.fields.iter().map(|it| (heading(&it.key), it.ty.clone())));
        }

        let mut rows = Vec::new();
        for (at, entry) in table.entries.iter().enumerate() {
            progress(at as u64, table.entries.len() as u64);
            let mut value = |formula: &Formula<'_>| {
                formula.value(&[Value::Entry(at)]).map_err(|mut fault| {
                    fault.note(format!("the entry is `{}`; `--where` can leave it out", entry.key));
                    Faults::new(vec![*fault], formula.query().sources.clone())
                })
            };
            if filter.as_ref().map(&mut value).transpose()? == Some(Value::Bool(false)) {
                continue;
            }
            let rank = sort.as_ref().map(&mut value).transpose()?.map_or(Value::Entry(at), rank);
            let values = match has_every_field {
                true => entry.values.to_vec(),
                false => queries.iter().map(value).collect::<Result<_, _>>()?,
            };
            rows.push((rank, (at, values)));
        }
        rows.sort_by(|(a, _), (b, _)| if selection.reverse { b.cmp(a) } else { a.cmp(b) });
        let rows = rows.into_iter().map(|(_, row)| row).collect();
        Ok(Self {
            pack,
            table,
            columns,
            has_every_field,
            rows,
            warnings: warnings.into_iter().collect(),
        })
    }

    /// What is doubtful in the expressions.
    pub fn warnings(&self) -> &Faults {
        &self.warnings
    }

    /// The headings, and then each row.
    fn cells(&self) -> Vec<Vec<Cell>> {
        let headings = [KEY].into_iter().chain(self.columns.iter().map(|(text, _)| text.as_str()));
        let rows = self.rows.iter().map(|(at, values)| {
            let cells = values.iter().zip(&self.columns);
            let cells = cells.map(|(value, (_, ty))| Cell::value(self.pack, value, ty));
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
            cells.into_iter().map(|row| row.into_iter().map(|it| it.text).collect()).collect();

        let all = counted(self.table.entries.len(), "entry");
        let mut notes = vec![format!("{} of {all}", self.rows.len())];
        let fields = rows[1..].iter_mut().flat_map(|row| &mut row[1..]);
        for text in fields.filter(|text| self.has_every_field && text.width() > WIDEST_FIELD) {
            *text = text.chars().take(WIDEST_FIELD - 1).chain(['…']).collect();
            notes.resize(2, "Long values are cut; `--column` shows a field whole.".to_owned());
        }
        paragraphs([aligned(&rows, &aligns), notes])
    }

    /// An array of objects, with `key` and each column under its heading.
    pub fn json(&self) -> Json {
        let rows = self.rows.iter().map(|(at, values)| {
            let mut row = Map::from_iter([(KEY.to_owned(), json!(self.table.entries[*at].key))]);
            for (value, (heading, ty)) in values.iter().zip(&self.columns) {
                row.insert(heading.clone(), json::value(self.pack, value, ty));
            }
            row
        });
        rows.collect()
    }

    /// Writes a header, and a row for each entry.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        write_csv(&self.cells(), out)
    }
}

/// The heading of a column, which leaves `key` to the entry even if a field has that name.
fn heading(text: &str) -> String {
    if text == KEY { format!("it.{KEY}") } else { text.to_owned() }
}

/// What a value is sorted as. Dice have no order of their own, and go by their means.
fn rank(value: Value) -> Value {
    match value {
        Value::Dice(dice) => Value::Rational(dice.exact_mean()),
        Value::Struct(parts) => Value::Struct(parts.iter().cloned().map(rank).collect()),
        other => other,
    }
}
