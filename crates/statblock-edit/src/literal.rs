//! Untyped values, as TOML and JSON both have them.

use std::fmt::{self, Display, Write};

use statblock_core::model::{Model, Type, Value};
use statblock_core::name::canonical;
use toml::de::DeValue;

/// A value as written. It displays as TOML on one line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Literal {
    /// JSON's `null`, or an absent option.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A number in decimal, with every digit that was written.
    Number(String),
    /// A string.
    Text(String),
    /// An array.
    List(Vec<Literal>),
    /// A table or object.
    Table(Vec<(String, Literal)>),
}

impl Literal {
    /// Reads a TOML inline value, or says what is wrong with it.
    pub fn parse(text: &str) -> Result<Self, String> {
        match DeValue::parse(text) {
            Ok(value) => Ok(Self::from_toml(value.get_ref())),
            Err(error) => Err(error.message().to_owned()),
        }
    }

    fn from_toml(value: &DeValue) -> Self {
        match value {
            DeValue::String(text) => Self::Text(text.to_string()),
            DeValue::Integer(int) => Self::integer(int.as_str(), int.radix()),
            DeValue::Float(float) => Self::Number(float.as_str().to_owned()),
            DeValue::Boolean(truth) => Self::Bool(*truth),
            DeValue::Datetime(date) => Self::Text(date.to_string()),
            DeValue::Array(items) => {
                Self::List(items.iter().map(|item| Self::from_toml(item.get_ref())).collect())
            }
            DeValue::Table(pairs) => Self::Table(
                pairs
                    .iter()
                    .map(|(key, item)| (key.get_ref().to_string(), Self::from_toml(item.get_ref())))
                    .collect(),
            ),
        }
    }

    /// The integer with these digits.
    pub(super) fn integer(digits: &str, radix: u32) -> Self {
        match i128::from_str_radix(digits, radix) {
            Ok(int) => Self::Number(int.to_string()),
            Err(_) if radix == 10 => Self::Number(digits.to_owned()),
            Err(_) => Self::Number(u128::MAX.to_string()),
        }
    }

    /// How TOML spells a value of type `ty`. A struct leaves out the fields that have their default.
    pub fn of(pack: &Model, value: &Value, ty: &Type) -> Self {
        match (value, ty.required()) {
            (Value::None, _) => Self::Null,
            (Value::Bool(truth), _) => Self::Bool(*truth),
            (Value::Int(_) | Value::Float(_), _) => Self::Number(pack.value_text(value, ty)),
            (Value::Rational(_), _) => match pack.value_text(value, ty) {
                fraction if fraction.contains('/') => Self::Text(fraction),
                decimal => Self::Number(decimal),
            },
            (Value::Chance(chance), _) if chance.denominator() == 1 => {
                Self::Number(chance.numerator().to_string())
            }
            (Value::Variant(position, Some(payload)), Type::Enum(id)) => {
                let variant = &pack[*id].variants[*position];
                match variant.payload.as_ref().map(|ty| Self::of(pack, payload, ty)) {
                    None | Some(Self::Null) => Self::Text(variant.key.clone()),
                    Some(payload) => Self::Table(vec![(variant.key.clone(), payload)]),
                }
            }
            (Value::Struct(values), Type::Struct(id)) => Self::Table(
                (pack[*id].fields.iter().zip(values.iter()))
                    .filter(|(field, value)| field.default.as_ref() != Some(value))
                    .map(|(field, value)| (field.key.clone(), Self::of(pack, value, &field.ty)))
                    .collect(),
            ),
            (Value::Struct(values), ty) if let Some(types) = ty.positions() => Self::List(
                values.iter().zip(types).map(|(value, ty)| Self::of(pack, value, ty)).collect(),
            ),
            (Value::List(values) | Value::Set(values), Type::List(ty) | Type::Set(ty)) => {
                Self::List(values.iter().map(|value| Self::of(pack, value, ty)).collect())
            }
            (Value::Map(pairs), Type::Map(key_ty, ty)) => Self::Table(
                (pairs.iter())
                    .map(|(key, value)| (Self::word(pack, key, key_ty), Self::of(pack, value, ty)))
                    .collect(),
            ),
            _ => Self::Text(Self::word(pack, value, ty)),
        }
    }

    /// The text of a value that TOML spells as a string.
    pub fn word(pack: &Model, value: &Value, ty: &Type) -> String {
        match value {
            Value::Char(c) => c.to_string(),
            Value::Str(text) => text.to_string(),
            _ => pack.value_text(value, ty),
        }
    }

    /// The elements of an array; of anything else, none.
    pub fn elements(&self) -> &[Self] {
        if let Self::List(elements) = self { elements } else { &[] }
    }

    /// The pairs of a table; of anything else, none.
    pub fn pairs(&self) -> &[(String, Self)] {
        if let Self::Table(pairs) = self { pairs } else { &[] }
    }

    /// What a table holds under a canonical key, in any spelling.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.pairs().iter().find(|(name, _)| canonical(name) == key).map(|(_, value)| value)
    }

    /// The text of a string.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The strings of an array, or the one string that this is.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.as_text().into_iter().chain(self.elements().iter().filter_map(Self::as_text))
    }
}

/// `text` as a TOML basic string on one line.
pub fn toml_string(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' | '\n' | '\r' | '\t' => quoted.extend(c.escape_default()),
            _ if c.is_control() => quoted.push_str(&format!("\\u{:04X}", u32::from(c))),
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}

/// `name` as a TOML key, quoted only if it must be.
pub fn toml_key(name: &str) -> String {
    let is_bare = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    if is_bare && !name.is_empty() { name.to_owned() } else { toml_string(name) }
}

/// The dotted key for a path.
pub fn toml_path(path: &[impl AsRef<str>]) -> String {
    path.iter().map(|name| toml_key(name.as_ref())).collect::<Vec<_>>().join(".")
}

impl From<&str> for Literal {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(truth) => truth.fmt(f),
            Self::Number(number) => f.write_str(number),
            Self::Text(text) => f.write_str(&toml_string(text)),
            Self::List(elements) => {
                f.write_char('[')?;
                for (position, element) in elements.iter().enumerate() {
                    write!(f, "{}{element}", if position == 0 { "" } else { ", " })?;
                }
                f.write_char(']')
            }
            Self::Table(pairs) if pairs.is_empty() => f.write_str("{}"),
            Self::Table(pairs) => {
                for (position, (key, value)) in pairs.iter().enumerate() {
                    let before = if position == 0 { "{ " } else { ", " };
                    write!(f, "{before}{} = {value}", toml_key(key))?;
                }
                f.write_str(" }")
            }
        }
    }
}
