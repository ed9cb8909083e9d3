//! Writing a value as a cell.

use statblock_core::model::{Chance, Field, Model, Typed, Value, View};

use super::conversion::is_day_number;
use super::text::{SHOWN_DIGITS, guard, protect};
use super::{Literal, Mark, Reader};

/// How the author wrote a chance.
type Written<'a, 'm> = &'a dyn Fn(Chance) -> Option<&'m str>;

/// The cell for a value of `field`: the plain form if that reads back as the value, or else TOML.
pub fn print(pack: &Model, value: &Value, field: &Field) -> String {
    print_as_written(pack, value, field, &|_| None)
}

/// The cell for a value of `field`, with chances as their author spelled them.
pub fn print_as_written(pack: &Model, value: &Value, field: &Field, written: Written) -> String {
    let printer = Printer { written };
    let plain = || printer.plain(pack.typed(value, &field.ty));
    let cell = match value {
        Value::None => return String::new(),
        Value::Str(text) if text.is_empty() && field.default.is_none() => return String::new(),
        Value::Str(text) => return guard(protect(text)),
        Value::Bool(_) | Value::Char(' ') => return plain(),
        // A spreadsheet makes a date of `1/3`.
        Value::Chance(_) => guard_unless_number(plain().replace('/', " in ")),
        Value::Dice(dice) if is_day_number(dice) => format!("\"{dice}\""),
        Value::Char(c) => guard(protect(&c.to_string())),
        Value::Int(_) | Value::Rational(_) | Value::Float(_) | Value::Dice(_) => {
            guard_unless_number(plain())
        }
        _ => guard(plain()),
    };
    let reader = Reader { pack, mark: Some(Mark::Point) };
    let is_visible = !cell.contains(char::is_control) && cell.trim().len() == cell.len();
    if is_visible && reader.cell(&cell, field).is_ok_and(|read| read == *value) {
        cell
    } else {
        Literal::of(pack, value, &field.ty).to_string()
    }
}

/// A negative number is no formula, but a long one would be rounded, as would a percentage with
/// more than two places.
fn guard_unless_number(text: String) -> String {
    let percent = text.strip_suffix('%');
    let places = percent.and_then(|percent| percent.split_once('.')).map(|(_, places)| places);
    let is_kept = percent.unwrap_or(&text).parse().is_ok_and(f64::is_finite)
        && text.bytes().filter(u8::is_ascii_digit).count() <= SHOWN_DIGITS
        && places.is_none_or(|places| places.len() <= 2);
    if is_kept { text } else { guard(text) }
}

struct Printer<'a, 'm> {
    written: Written<'a, 'm>,
}

impl Printer<'_, '_> {
    fn plain(&self, value: Typed) -> String {
        let joined = |parts: Vec<String>| parts.join("|");
        match value.view() {
            View::List(items) | View::Set(items) => {
                joined(items.iter().map(|item| self.part(item)).collect())
            }
            View::Map(pairs) => {
                let pair = |(key, value)| format!("{}={}", self.part(key), self.part(value));
                joined(pairs.into_iter().map(pair).collect())
            }
            _ => self.part(value),
        }
    }

    fn part(&self, value: Typed) -> String {
        match value.view() {
            View::Struct(_) => {
                let mut fields = value.parts();
                while fields.pop_if(|last| *last.value == Value::None).is_some() {}
                fields.into_iter().map(|field| self.part(field)).collect::<Vec<_>>().join(" ")
            }
            View::Tuple(parts) => {
                parts.into_iter().map(|part| self.part(part)).collect::<Vec<_>>().join(" ")
            }
            View::Variant(_, variant, Some(payload)) => {
                format!("{} {}", variant.key, self.part(payload))
            }
            View::Chance(chance) if let Some(text) = (self.written)(chance) => {
                // As one word, since spaces separate the fields of a struct.
                text.replace("in", "/").replace(' ', "")
            }
            View::None => "none".to_owned(),
            _ => match Literal::of(value.model, value.value, value.ty) {
                Literal::Text(text) => text,
                other => other.to_string(),
            },
        }
    }
}
