//! Untyped values, as TOML and JSON both have them.

use std::fmt::{self, Display, Write};

use statblock_core::model::{Model, Type, Typed, Value, View};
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
        let of = |part: Typed<'_>| Self::of(pack, part.value, part.ty);
        let typed = pack.typed(value, ty);
        match typed.view() {
            View::None => Self::Null,
            View::Bool(truth) => Self::Bool(truth),
            View::Int(_) | View::F32(_) | View::F64(_) => Self::Number(pack.value_text(value, ty)),
            View::Rational(_) => match pack.value_text(value, ty) {
                fraction if fraction.contains('/') => Self::Text(fraction),
                decimal => Self::Number(decimal),
            },
            View::Chance(chance) if chance.denominator() == 1 => {
                Self::Number(chance.numerator().to_string())
            }
            View::Variant(_, variant, Some(payload)) => match of(payload) {
                Self::Null => Self::Text(variant.key.clone()),
                payload => Self::Table(vec![(variant.key.clone(), payload)]),
            },
            View::Struct(record) => Self::Table(
                (record.iter().filter(|(field, part)| field.default.as_ref() != Some(part.value)))
                    .map(|(field, part)| (field.key.clone(), of(part)))
                    .collect(),
            ),
            View::Tuple(_) | View::List(_) | View::Set(_) => {
                Self::List(typed.parts().into_iter().map(of).collect())
            }
            View::Map(pairs) => Self::Table(
                pairs
                    .into_iter()
                    .map(|(key, part)| (Self::word(pack, key.value, key.ty), of(part)))
                    .collect(),
            ),
            View::Char(_)
            | View::Str(_)
            | View::Dice(_)
            | View::Chance(_)
            | View::Variant(..)
            | View::Entry(..) => Self::Text(Self::word(pack, value, ty)),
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
