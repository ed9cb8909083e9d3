//! Writing a value as a cell.

use statblock_core::model::{Field, Model, Type, Value};

use super::text::{KEPT_DIGITS, guard, protect};
use super::{Literal, Mark, Reader};

/// The cell for a value of `field`: the plain form if that reads back as the value, or else TOML.
pub fn print(pack: &Model, value: &Value, field: &Field) -> String {
    let plain = || plain(pack, value, &field.ty);
    let cell = match value {
        Value::None => return String::new(),
        Value::Str(text) if text.is_empty() && field.default.is_none() => return String::new(),
        Value::Str(text) => return guard(protect(text)),
        Value::Bool(_) | Value::Char(' ') => return plain(),
        Value::Int(_) | Value::Float(_) | Value::Dice(_) => guard_unless_number(plain()),
        // A spreadsheet makes a date of `1/3`.
        Value::Chance(_) => plain().replace('/', " in "),
        Value::Char(c) => guard(protect(&c.to_string())),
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

/// A negative number is no formula, but a long one would be rounded.
fn guard_unless_number(text: String) -> String {
    let is_kept = text.parse().is_ok_and(f64::is_finite)
        && text.bytes().filter(u8::is_ascii_digit).count() <= KEPT_DIGITS;
    if is_kept { text } else { guard(text) }
}

fn plain(pack: &Model, value: &Value, ty: &Type) -> String {
    let joined = |parts: Vec<String>| parts.join("|");
    match (value, ty.required()) {
        (Value::List(values) | Value::Set(values), Type::List(ty) | Type::Set(ty)) => {
            joined(values.iter().map(|value| part(pack, value, ty)).collect())
        }
        (Value::Map(pairs), Type::Map(key_ty, ty)) => {
            let pair =
                |(key, value): &_| format!("{}={}", part(pack, key, key_ty), part(pack, value, ty));
            joined(pairs.iter().map(pair).collect())
        }
        _ => part(pack, value, ty),
    }
}

fn part(pack: &Model, value: &Value, ty: &Type) -> String {
    match (value, ty.required()) {
        (Value::Struct(values), Type::Struct(id)) => {
            let length = values.iter().rposition(|value| *value != Value::None);
            let fields = pack[*id].fields.iter().zip(&values[..length.map_or(0, |last| last + 1)]);
            let words = fields.map(|(field, value)| part(pack, value, &field.ty));
            words.collect::<Vec<_>>().join(" ")
        }
        (Value::Variant(position, Some(payload)), Type::Enum(id)) => {
            let variant = &pack[*id].variants[*position];
            let payload = variant.payload.as_ref().map(|ty| part(pack, payload, ty));
            format!("{} {}", variant.key, payload.unwrap_or_default())
        }
        (Value::None, _) => "none".to_owned(),
        _ => match Literal::of(pack, value, ty) {
            Literal::Text(text) => text,
            other => other.to_string(),
        },
    }
}
