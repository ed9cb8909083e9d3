//! Values that fit one machine word.

use crate::model::{IntType, Model, Type, Value};

/// The word of an absent option.
pub const ABSENT: i64 = i64::MIN;

/// What a word stands for. But for `Wide`, it may also be an option of that.
#[derive(Clone, Copy)]
pub enum Meaning {
    Bool,
    /// An integer of up to 32 bits.
    Narrow,
    /// An `i64`, which leaves no word over for [`ABSENT`].
    Wide,
    Char,
    Entry,
    /// A value of a plain enum.
    Variant,
}

impl Meaning {
    /// What the values of `ty` are as words, if they fit.
    pub fn of(model: &Model, ty: &Type) -> Option<Self> {
        match ty.required() {
            Type::Bool => Some(Self::Bool),
            Type::Int(IntType::U64) => None,
            Type::Int(IntType::I64) => (!ty.is_option()).then_some(Self::Wide),
            Type::Int(_) => Some(Self::Narrow),
            Type::Char => Some(Self::Char),
            Type::Entry(_) => Some(Self::Entry),
            Type::Enum(id) => model[*id].is_plain().then_some(Self::Variant),
            _ => None,
        }
    }

    /// The value that `word` stands for.
    #[inline]
    pub fn value(self, word: i64) -> Value {
        match self {
            Self::Wide => Value::Int(word.into()),
            _ if word == ABSENT => Value::None,
            Self::Bool => Value::Bool(word != 0),
            Self::Narrow => Value::Int(word.into()),
            Self::Char => Value::Char(char::from_u32(word as u32).expect("it was a character")),
            Self::Entry => Value::Entry(word as usize),
            Self::Variant => Value::Variant(word as usize, None),
        }
    }
}

/// The word of a value whose type has a [`Meaning`].
#[inline]
pub fn word_of(value: &Value) -> i64 {
    // Integers are by far the most common, and a test is quicker than a table of jumps.
    if let Value::Int(int) = value { *int as i64 } else { word_of_other(value) }
}

fn word_of_other(value: &Value) -> i64 {
    match value {
        Value::None => ABSENT,
        Value::Bool(truth) => (*truth).into(),
        Value::Char(character) => u32::from(*character).into(),
        Value::Entry(position) | Value::Variant(position, None) => *position as i64,
        _ => unreachable!("{value:?} is no word"),
    }
}

/// The word that is nearest to an integer.
pub fn saturated(int: i128) -> i64 {
    int.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}
