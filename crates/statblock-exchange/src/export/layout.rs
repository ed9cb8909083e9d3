//! The columns of a table, and the cells of its entries.

use std::collections::BTreeSet;

use statblock_core::model::{Entry, Field, Model, Table, Type, Value};
use statblock_core::print::WrittenChances;

use crate::cell::{Literal, Step, guard, map_value, print_as_written};
use crate::read::{KEY, SPARE_KEY, TOTALS};
use statblock_inspect::provenance::Chances;

/// The most columns that one map is spread over.
const WIDEST_MAP: usize = 256;
/// The most columns that one field is spread over, which keeps a sheet within a spreadsheet's.
const WIDEST_FIELD: usize = 1_000;
/// An enum of at most this many values has a column for each, used or not.
const SMALL_ENUM: usize = 32;

/// How values with parts are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    /// A column for each field.
    #[default]
    Narrow,
    /// A column for each field of a struct and each key of a map, like `resists.fire`.
    Wide,
}

pub struct Column {
    pub heading: String,
    /// The position of the table's field that it shows, or shows a part of.
    pub position: usize,
    path: Vec<Step>,
    /// What its cells are read as.
    pub field: Field,
}

pub struct Layout<'a, 'm> {
    pack: &'m Model,
    table: &'a Table,
    pub key_heading: &'static str,
    pub columns: Vec<Column>,
    chances: &'a Chances<'m>,
}

fn part<'v>(value: &'v Value, step: &Step) -> Option<&'v Value> {
    match (value, step) {
        (Value::Struct(values), Step::Field(position)) => values.get(*position),
        (Value::Map(pairs), Step::Key(key)) => {
            pairs.binary_search_by(|(own, _)| own.cmp(key)).ok().map(|at| &pairs[at].1)
        }
        _ => None,
    }
}

impl Column {
    /// Its value in `entry`, which lacks it if that lacks the key or the struct.
    pub fn value<'e>(&self, entry: &'e Entry) -> &'e Value {
        self.path.iter().try_fold(&entry.values[self.position], part).unwrap_or(&Value::None)
    }

    fn below(&self, name: &str, step: Step, field: Field) -> Self {
        let path = self.path.iter().cloned().chain([step]).collect();
        Self { heading: format!("{}.{name}", self.heading), position: self.position, path, field }
    }
}

impl<'a, 'm> Layout<'a, 'm> {
    pub fn new(pack: &'m Model, table: &'a Table, shape: Shape, chances: &'a Chances<'m>) -> Self {
        let key_heading = if table.fields.index.get(KEY).is_some() { SPARE_KEY } else { KEY };
        let mut layout = Self { pack, table, key_heading, columns: Vec::new(), chances };
        for (position, field) in table.fields.iter().enumerate() {
            let whole = Column {
                heading: field.key.clone(),
                position,
                path: Vec::new(),
                field: field.clone(),
            };
            let room = statblock_core::limits::SHEET_COLUMNS.max
                - table.fields.len()
                - layout.columns.len();
            let parts =
                (shape == Shape::Wide).then(|| layout.spread(&whole, &[], room.min(WIDEST_FIELD)));
            layout.columns.extend(parts.flatten().unwrap_or_else(|| vec![whole]));
        }
        layout
    }

    /// At most `room` columns for the parts of `whole`, if those tell all its values apart.
    /// `defaults` are what the values around it give it.
    fn spread(&self, whole: &Column, defaults: &[&Value], room: usize) -> Option<Vec<Column>> {
        let values = || self.table.entries.iter().map(|entry| whole.value(entry));
        let defaults: Vec<&Value> = defaults.iter().copied().chain(&whole.field.default).collect();
        let mut columns = Vec::new();
        match (&whole.field.ty, whole.field.ty.required()) {
            (Type::Map(key_ty, ty), _) => {
                let pairs = values().chain(defaults).filter_map(|map| {
                    if let Value::Map(pairs) = map { Some(&**pairs) } else { None }
                });
                let mut keys: BTreeSet<Value> =
                    pairs.flatten().map(|(key, _)| key.clone()).collect();
                if let Type::Enum(id) = **key_ty
                    && self.pack[id].variants.len() <= SMALL_ENUM
                {
                    keys.extend(
                        (0..self.pack[id].variants.len()).map(|at| Value::Variant(at, None)),
                    );
                }
                for key in keys {
                    let name = Literal::word(self.pack, &key, key_ty);
                    let is_fit = name.trim() == name
                        && !name.is_empty()
                        && !name.contains(|c: char| c == '.' || c.is_control());
                    if !is_fit || columns.len() == WIDEST_MAP {
                        return None;
                    }
                    columns.push(whole.below(&name, Step::Key(key), map_value(&whole.field, ty)));
                }
            }
            (_, Type::Struct(id)) => {
                for (position, field) in self.pack[*id].fields.iter().enumerate() {
                    let inner = whole.below(&field.key, Step::Field(position), field.clone());
                    let defaults: Vec<_> = defaults
                        .iter()
                        .filter_map(|value| part(value, &Step::Field(position)))
                        .collect();
                    let parts = self.spread(&inner, &defaults, room.checked_sub(columns.len())?);
                    columns.extend(parts.unwrap_or_else(|| vec![inner]));
                }
                // Empty cells stand for no struct at all.
                let looks_absent = |entry: &Entry| {
                    *whole.value(entry) != Value::None
                        && columns.iter().all(|column| self.cell(column, entry).trim().is_empty())
                };
                if whole.field.ty.is_option() && self.table.entries.iter().any(looks_absent) {
                    return None;
                }
            }
            _ => {}
        }
        (1..=room).contains(&columns.len()).then_some(columns)
    }

    fn cell(&self, column: &Column, entry: &Entry) -> String {
        let written = |chance| {
            let step = self.pack.history.trail(entry.origins[column.position]).next();
            let origin = step.map(|step| step.span).or(column.field.default_span);
            self.chances.get_or_init(|| WrittenChances::of(self.pack)).find(chance, origin)
        };
        print_as_written(self.pack, column.value(entry), &column.field, &written)
    }

    /// An entry's key and its other cells, as CSV has them.
    pub fn row(&self, entry: &Entry) -> (String, Vec<String>) {
        let cells: Vec<String> =
            self.columns.iter().map(|column| self.cell(column, entry)).collect();
        let is_header = entry.key == self.key_heading
            && cells
                .iter()
                .zip(&self.columns)
                .all(|(cell, column)| cell.trim_start_matches('\'') == column.heading);
        let is_total =
            TOTALS.contains(&entry.key.as_str()) && cells.iter().any(|cell| cell.trim().is_empty());
        // An apostrophe is no part of a key, so this one only tells that the row is an entry.
        let key = if is_header || is_total {
            format!("'{}", entry.key)
        } else {
            guard(entry.key.clone())
        };
        (key, cells)
    }
}
