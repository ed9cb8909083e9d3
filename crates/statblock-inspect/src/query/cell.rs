//! One value or figure, as people, spreadsheets and charts each want it.

use std::io::{self, Write};

use statblock_core::model::{Model, Type, Value, View};
use statblock_core::odds::{Fraction, FractionText};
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
}

impl Cell {
    /// Text.
    pub fn label(text: &str) -> Self {
        Self { text: printable(text), csv: guard(text.to_owned()), size: None }
    }

    /// A value of the pack.
    pub fn value(model: &Model, value: &Value, ty: &Type) -> Self {
        let text = Printer::new(model).value(value, ty).to_string();
        let size = size(value);
        match (model.typed(value, ty).view(), size) {
            (View::Str(text), _) => Self::label(text),
            (View::Char(c), _) => Self::label(&c.to_string()),
            (View::None, _) => Self { text, csv: String::new(), size },
            (View::Bool(_) | View::Int(_), _) => Self { csv: text.clone(), text, size },
            (View::F32(_) | View::F64(_), Some(float)) if float.is_finite() => {
                Self { csv: text.clone(), text, size }
            }
            (View::Chance(chance), _) => Self::share(&chance.into()),
            // A short decimal is exact, whereas fractions are hard to compare down a column.
            (View::Rational(_), Some(it)) if !text.contains('/') => {
                Self { text, ..Self::number(it) }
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
        Self { text: rounded(number), csv, size: Some(number) }
    }

    /// Odds.
    pub fn share(odds: &Fraction) -> Self {
        let size = odds.to_f64();
        Self { text: odds.percent(), csv: in_full(size), size: Some(size) }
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
