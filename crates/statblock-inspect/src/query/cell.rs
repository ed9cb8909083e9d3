//! One value or figure, as people, spreadsheets and charts each want it.

use std::io::{self, Write};

use statblock_core::model::{Model, Type, Value, View};
use statblock_core::odds::{Figure, Method};
use statblock_core::print::Printer;

use crate::spreadsheet_text::guard;
use crate::text::printable;

/// A cell of a table.
#[derive(Clone, Debug)]
pub struct Cell {
    /// For people: on one line, and perhaps rounded.
    pub text: String,
    /// For a spreadsheet, which is to take numbers as numbers and text as text.
    pub csv: String,
    /// Its place on a scale, if it is a number.
    pub size: Option<f64>,
    /// How it was found.
    pub method: Method,
    /// The ends of its 95% interval, if it is an estimate.
    pub interval: Option<[f64; 2]>,
}

impl Cell {
    /// Something that is known exactly.
    pub fn new(text: String, csv: String, size: Option<f64>) -> Self {
        Self { text, csv, size, method: Method::Exact, interval: None }
    }

    /// This cell, marked if `method` is not exact.
    pub fn found_by(self, method: Method) -> Self {
        let is_marked = method != Method::Exact && !self.text.is_empty();
        Self {
            text: if is_marked { format!("≈ {}", self.text) } else { self.text },
            method,
            ..self
        }
    }

    /// Text.
    pub fn label(text: &str) -> Self {
        Self::new(printable(text), guard(text.to_owned()), None)
    }

    /// A value of the pack.
    pub fn value(model: &Model, value: &Value, ty: &Type) -> Self {
        let text = Printer::new(model).value(value, ty).to_string();
        let size = size(value);
        match (model.typed(value, ty).view(), size) {
            (View::Str(text), _) => Self::label(text),
            (View::Char(c), _) => Self::label(&c.to_string()),
            (View::None, _) => Self::new(text, String::new(), size),
            (View::Bool(_) | View::Int(_), _) => Self::new(text.clone(), text, size),
            (View::F32(_) | View::F64(_), Some(float)) if float.is_finite() => {
                Self::new(text.clone(), text, size)
            }
            (View::Chance(chance), _) => Self::odds(&Figure::new(chance.into(), Method::Exact)),
            // A short decimal is exact, whereas fractions are hard to compare down a column.
            (View::Rational(_), Some(number)) if !text.contains('/') => {
                Self { text, ..Self::number(number) }
            }
            (_, Some(number)) => Self::number(number),
            (_, None) => Self::label(&text),
        }
    }

    /// A number that is worked out, which is blank if it is NaN.
    pub fn number(number: f64) -> Self {
        if number.is_nan() {
            return Self::label("");
        }
        let csv = if number.is_finite() { in_full(number) } else { guard(number.to_string()) };
        Self::new(rounded(number), csv, Some(number))
    }

    /// Odds.
    pub fn odds(odds: &Figure) -> Self {
        Self::figure(odds.percent(), odds)
    }

    /// A mean.
    pub fn mean(mean: &Figure) -> Self {
        let plain = || Self::number(mean.to_f64()).found_by(mean.method).text;
        Self::figure(if mean.interval.is_some() { mean.decimal() } else { plain() }, mean)
    }

    fn figure(text: String, figure: &Figure) -> Self {
        let size = figure.to_f64();
        let is_held = figure.method == Method::Exact && size.is_normal();
        let csv = if is_held { in_full(size) } else { figure.digits() };
        Self { text, csv, size: Some(size), method: figure.method, interval: figure.interval }
    }
}

/// A value as a float, if it is a number.
pub fn size(value: &Value) -> Option<f64> {
    match value {
        Value::Int(int) => Some(*int as f64),
        Value::Float(float) => Some(float.get()),
        Value::Chance(chance) => Some(chance.to_f64()),
        Value::Rational(number) => Some(number.to_f64()),
        _ => None,
    }
}

/// How far `value` is above `origin`, if both are numbers. Integers too large for a float to tell
/// apart keep their distance.
pub fn distance(origin: &Value, value: &Value) -> Option<f64> {
    match (origin, value) {
        (Value::Int(origin), Value::Int(int)) => Some((int - origin) as f64),
        _ => Some(size(value)? - size(origin)?),
    }
}

fn is_extreme(number: f64) -> bool {
    number != 0.0 && !(1e-4..1e15).contains(&number.abs())
}

fn in_full(number: f64) -> String {
    if is_extreme(number) { format!("{number:e}") } else { number.to_string() }
}

/// A number to two decimals, or more where that would leave fewer than three figures.
pub fn rounded(number: f64) -> String {
    if is_extreme(number) {
        return format!("{number:.2e}");
    }
    let places = if number == 0.0 { 2.0 } else { (2.0 - number.abs().log10().floor()).max(2.0) };
    let text = format!("{:.*}", places as usize, number + 0.0);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Writes rows of cells as CSV.
pub fn write_csv<'c, R: IntoIterator<Item = &'c Cell>>(
    rows: impl IntoIterator<Item = R>,
    out: impl Write,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    for row in rows {
        writer.write_record(row.into_iter().map(|cell| &cell.csv))?;
    }
    writer.flush()
}

/// Adds columns to a header and its rows that say how their cells were found, unless all are exact.
/// With `is_by_column` each column gets its own; otherwise each row has one method.
pub fn add_methods(rows: &mut [Vec<Cell>], is_by_column: bool) {
    let width = rows[0].len();
    let any = |rows: &[Vec<Cell>], column: usize, holds: fn(&Cell) -> bool| {
        rows.iter().any(|row| holds(&row[column]))
    };
    let inexact: Vec<usize> =
        (0..width).filter(|&at| any(rows, at, |cell| cell.method != Method::Exact)).collect();
    let rolled: Vec<usize> =
        (0..width).filter(|&at| any(rows, at, |cell| cell.interval.is_some())).collect();
    let headings: Vec<String> = rows[0].iter().map(|cell| cell.text.clone()).collect();
    let mut add = |heading: String, cell: &dyn Fn(&[Cell]) -> Cell| {
        for row in &mut rows[1..] {
            row.push(cell(row));
        }
        rows[0].push(Cell::label(&heading));
    };
    if is_by_column {
        for &at in &inexact {
            add(format!("{} method", headings[at]), &|row| Cell::label(row[at].method.name()));
        }
    } else if !inexact.is_empty() {
        let least_exact =
            |row: &[Cell]| row.iter().map(|cell| cell.method).max().unwrap_or_default();
        add("method".to_owned(), &|row| Cell::label(least_exact(row).name()));
    }
    for &at in &rolled {
        let prefix = if is_by_column || rolled.len() > 1 {
            format!("{} ", headings[at])
        } else {
            String::new()
        };
        for (end, name) in ["low", "high"].into_iter().enumerate() {
            add(format!("{prefix}{name}"), &|row| {
                Cell::number(row[at].interval.map_or(f64::NAN, |ends| ends[end]))
            });
        }
    }
}
