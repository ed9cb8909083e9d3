//! Writing a value as a cell.

use statblock_core::model::{Chance, Field, Model, Type, Value};

use super::text::{SHOWN_DIGITS, guard, protect};
use super::{Literal, Mark, Reader};

/// How the author wrote a chance.
type Written<'a, 'm> = &'a dyn Fn(Chance) -> Option<&'m str>;

/// The cell for a value of `field`: the plain form if that reads back as the value, or else TOML.
pub fn print(pack: &Model, value: &Value, field: &Field) -> String {
    print_as_written(pack, value, field, &|_| None)
}

/// The same, with chances as their author spelled them.
pub fn print_as_written(pack: &Model, value: &Value, field: &Field, written: Written) -> String {
    let printer = Printer { pack, written };
    let plain = || printer.plain(value, &field.ty);
    let cell = match value {
        Value::None => return String::new(),
        Value::Str(text) if text.is_empty() && field.default.is_none() => return String::new(),
        Value::Str(text) => return guard(protect(text)),
        Value::Bool(_) | Value::Char(' ') => return plain(),
        // A spreadsheet makes a date of `1/3`.
        Value::Chance(_) => guard_unless_number(plain().replace('/', " in ")),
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
    pack: &'a Model,
    written: Written<'a, 'm>,
}

impl Printer<'_, '_> {
    fn plain(&self, value: &Value, ty: &Type) -> String {
        let joined = |parts: Vec<String>| parts.join("|");
        match (value, ty.required()) {
            (Value::List(values) | Value::Set(values), Type::List(ty) | Type::Set(ty)) => {
                joined(values.iter().map(|value| self.part(value, ty)).collect())
            }
            (Value::Map(pairs), Type::Map(key_ty, ty)) => {
                let pair = |(key, value): &_| {
                    format!("{}={}", self.part(key, key_ty), self.part(value, ty))
                };
                joined(pairs.iter().map(pair).collect())
            }
            _ => self.part(value, ty),
        }
    }

    fn part(&self, value: &Value, ty: &Type) -> String {
        let pack = self.pack;
        match (value, ty.required()) {
            (Value::Struct(values), Type::Struct(id)) => {
                let length = values.iter().rposition(|value| *value != Value::None);
                let fields =
                    pack[*id].fields.iter().zip(&values[..length.map_or(0, |last| last + 1)]);
                let words = fields.map(|(field, value)| self.part(value, &field.ty));
                words.collect::<Vec<_>>().join(" ")
            }
            (Value::Variant(position, Some(payload)), Type::Enum(id)) => {
                let variant = &pack[*id].variants[*position];
                let payload = variant.payload.as_ref().map(|ty| self.part(payload, ty));
                format!("{} {}", variant.key, payload.unwrap_or_default())
            }
            (Value::Chance(chance), _) if let Some(text) = (self.written)(*chance) => {
                // As one word, since spaces separate the fields of a struct.
                text.replace("in", "/").replace(' ', "")
            }
            (Value::None, _) => "none".to_owned(),
            _ => match Literal::of(pack, value, ty) {
                Literal::Text(text) => text,
                other => other.to_string(),
            },
        }
    }
}
