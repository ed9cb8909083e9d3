//! The columns of a table, and the cells of its entries.

use std::collections::BTreeSet;

use statblock_core::model::{Entry, Field, Model, Table, Type, Value};
use statblock_core::print::WrittenChances;

use crate::cell::{Literal, Step, guard, map_value, print_as_written};
use crate::read::{KEY, SPARE_KEY, TOTALS, are_types};
use statblock_inspect::provenance::Chances;

/// The most columns that one map is spread over.
const WIDEST_MAP: usize = 256;
/// The most columns that one field is spread over, which keeps a sheet within a spreadsheet's.
const WIDEST_FIELD: usize = 1_000;
/// An enum of at most this many values has a column for each, used or not.
const SMALL_ENUM: usize = 32;

/// The heading of a map's keys, in the sheet of that map.
const MAP_KEY: &str = "map key";

/// How values with parts are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    /// A column for each field.
    #[default]
    Narrow,
    /// A column for each field of a struct and each key of a map, like `resists.fire`.
    Wide,
}

/// The most characters of a list of structs or of a map that stay in a cell of a workbook.
const LONGEST_READABLE: usize = 200;
/// The most bytes of any list that stay in a cell, which holds 32,767 UTF-16 units.
const LONGEST_LIST: usize = 32_000;

/// An entry, or one element of its list, with the value that the columns' paths start from.
pub struct Line<'a> {
    pub entry: &'a Entry,
    /// The key that a map has for the element, and the element.
    element: Option<[&'a Value; 2]>,
}

pub struct Column {
    pub heading: String,
    /// The position of the table's field that it shows, or shows a part of.
    pub position: usize,
    /// Whether it holds a map's keys, in the sheet of that map.
    is_key: bool,
    path: Vec<Step>,
    /// What its cells are read as.
    pub field: Field,
}

pub struct Layout<'a, 'm> {
    pack: &'m Model,
    pub table: &'a Table,
    /// The sheet's name, like `monster` or `branch.spawns`.
    pub name: String,
    pub lines: Vec<Line<'a>>,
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
    fn whole(heading: &str, position: usize, field: Field) -> Self {
        Self { heading: heading.to_owned(), position, is_key: false, path: Vec::new(), field }
    }

    /// Its value in `line`, which lacks it if that lacks the key or the struct.
    pub fn value<'e>(&self, line: &Line<'e>) -> &'e Value {
        let start = match line.element {
            Some([key, _]) if self.is_key => key,
            Some([_, element]) => element,
            None => &line.entry.values[self.position],
        };
        self.path.iter().try_fold(start, part).unwrap_or(&Value::None)
    }

    fn below(&self, name: &str, step: Step, field: Field) -> Self {
        let path = self.path.iter().cloned().chain([step]).collect();
        Self { path, ..Self::whole(&format!("{}.{name}", self.heading), self.position, field) }
    }
}

impl<'a, 'm> Layout<'a, 'm> {
    pub fn new(pack: &'m Model, table: &'a Table, shape: Shape, chances: &'a Chances<'m>) -> Self {
        let key_heading = if table.fields.index.get(KEY).is_some() { SPARE_KEY } else { KEY };
        let lines = table.entries.iter().map(|entry| Line { entry, element: None }).collect();
        let name = table.key.clone();
        let mut layout =
            Self { pack, table, name, lines, key_heading, columns: Vec::new(), chances };
        for (position, field) in table.fields.iter().enumerate() {
            let whole = Column::whole(&field.key, position, field.clone());
            let room = statblock_core::limits::SHEET_COLUMNS.max
                - table.fields.len()
                - layout.columns.len();
            let parts =
                (shape == Shape::Wide).then(|| layout.spread(&whole, &[], room.min(WIDEST_FIELD)));
            layout.columns.extend(parts.flatten().unwrap_or_else(|| vec![whole]));
        }
        layout
    }

    /// Takes out the lists and maps that are too long to read in a cell, each as a sheet of its own.
    pub fn split_long_lists(&mut self) -> Vec<Self> {
        let mut sheets = Vec::new();
        for column in std::mem::take(&mut self.columns) {
            let longest = match &column.field.ty {
                _ if !column.path.is_empty() => None,
                Type::Map(..) => Some(LONGEST_READABLE),
                Type::List(element) if self.has_parts(element) => Some(LONGEST_READABLE),
                Type::List(_) | Type::Set(_) => Some(LONGEST_LIST),
                _ => None,
            };
            let is_long =
                |most| self.lines.iter().any(|line| self.cell(&column, line).len() > most);
            match longest.is_some_and(is_long) {
                true => sheets.push(self.elements(&column)),
                false => self.columns.push(column),
            }
        }
        sheets
    }

    fn has_parts(&self, ty: &Type) -> bool {
        matches!(ty, Type::Struct(_) | Type::Tuple(_) | Type::Array(..))
            || matches!(ty, Type::Enum(id) if !self.pack[*id].is_plain())
    }

    /// A line for each element of the lists, sets or maps in `whole`.
    fn elements(&self, whole: &Column) -> Self {
        let Column { position, field, .. } = whole;
        let column = |heading, ty: &Type| {
            let part = Field {
                ty: ty.clone(),
                default: None,
                bounds: field.bounds.of_elements(),
                ..field.clone()
            };
            Column::whole(heading, *position, part)
        };
        let mut columns = Vec::new();
        let element = match &field.ty {
            Type::Map(key, element) => {
                let mut keys = Column { is_key: true, ..column(MAP_KEY, key) };
                keys.field.bounds = Default::default();
                columns.push(keys);
                &**element
            }
            other => other.element().expect("only collections are split"),
        };
        match element {
            Type::Struct(id) if !self.pack[*id].fields.is_empty() => {
                let fields = self.pack[*id].fields.iter().enumerate();
                columns.extend(fields.map(|(at, field)| Column {
                    path: vec![Step::Field(at)],
                    ..Column::whole(&field.key, *position, field.clone())
                }));
            }
            _ => columns.push(column("value", element)),
        }
        let mut lines = Vec::new();
        for entry in &self.table.entries {
            let elements = match &entry.values[*position] {
                Value::Map(pairs) => pairs.iter().map(|(key, value)| [key, value]).collect(),
                list => Vec::from_iter(list.elements().iter().map(|value| [value, value])),
            };
            lines
                .extend(elements.into_iter().map(|element| Line { entry, element: Some(element) }));
        }
        let is_taken = columns.iter().any(|column| column.heading == KEY);
        let (name, key_heading) =
            (format!("{}.{}", self.name, field.key), if is_taken { SPARE_KEY } else { KEY });
        Self { name, lines, key_heading, columns, ..*self }
    }

    /// At most `room` columns for the parts of `whole`, if those tell all its values apart.
    /// `defaults` are what the values around it give it.
    fn spread(&self, whole: &Column, defaults: &[&Value], room: usize) -> Option<Vec<Column>> {
        let values = || self.lines.iter().map(|line| whole.value(line));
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
            // A struct that contains itself would have no last column.
            (_, ty @ Type::Struct(id)) if self.pack.cycle(ty).is_none() => {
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
                let looks_absent = |line: &Line| {
                    *whole.value(line) != Value::None
                        && columns.iter().all(|column| self.cell(column, line).trim().is_empty())
                };
                if whole.field.ty.is_option() && self.lines.iter().any(looks_absent) {
                    return None;
                }
            }
            _ => {}
        }
        (1..=room).contains(&columns.len()).then_some(columns)
    }

    fn cell(&self, column: &Column, line: &Line) -> String {
        let written = |chance| {
            let step = self.pack.history.trail(line.entry.origins[column.position]).next();
            let origin = step.map(|step| step.span).or(column.field.default_span);
            self.chances.get_or_init(|| WrittenChances::of(self.pack)).find(chance, origin)
        };
        print_as_written(self.pack, column.value(line), &column.field, &written)
    }

    /// A line's key and its other cells, as CSV has them.
    pub fn row(&self, line: &Line) -> (String, Vec<String>) {
        let entry = line.entry;
        let cells: Vec<String> =
            self.columns.iter().map(|column| self.cell(column, line)).collect();
        let is_header = entry.key == self.key_heading
            && cells
                .iter()
                .zip(&self.columns)
                .all(|(cell, column)| cell.trim_start_matches('\'') == column.heading);
        let is_total =
            TOTALS.contains(&entry.key.as_str()) && cells.iter().any(|cell| cell.trim().is_empty());
        let texts = cells.iter().chain([&entry.key]).filter(|text| !text.is_empty());
        let is_types = are_types(&texts.collect::<Vec<_>>());
        // An apostrophe is no part of a key, so this one only tells that the row is an entry.
        let key = if is_header || is_total || is_types {
            format!("'{}", entry.key)
        } else {
            guard(entry.key.clone())
        };
        (key, cells)
    }
}
