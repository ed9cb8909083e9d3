//! Types, and the bounds that narrow them.

use super::{EnumId, Interval, StructId, TableId, Value};

/// The type of a field, constant, parameter or expression.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// `bool`.
    Bool,
    /// An integer.
    Int(IntType),
    /// A float.
    Float(FloatType),
    /// `rational`.
    Rational,
    /// `char`.
    Char,
    /// `str`.
    Str,
    /// Text that is translated. Its value is a [`Value::Str`], which [`Texts`](super::Texts) knows.
    Text,
    /// The path of an asset, as a [`Value::Str`].
    Path,
    /// `dice`.
    Dice,
    /// `chance`.
    Chance,
    /// A declared enum.
    Enum(EnumId),
    /// A declared struct.
    Struct(StructId),
    /// A reference to an entry of a table.
    Entry(TableId),
    /// `option<T>`. It is never inside another option, a list, a set or a map.
    Option(Box<Type>),
    /// `list<T>`.
    List(Box<Type>),
    /// `set<T>`, of a plain enum or a table.
    Set(Box<Type>),
    /// `map<K, V>`, keyed by a plain enum, a table or `str`.
    Map(Box<Type>, Box<Type>),
    /// Several values at once. Only the subject of a `match`, a query, or a key of a map with its
    /// value has this type.
    Tuple(Vec<Type>),
}

impl Type {
    /// The type of a computed integer.
    pub const INT: Self = Self::Int(IntType::I64);

    /// The types that need no declaration and take no arguments, by name.
    pub const BUILT_IN: [(&'static str, Self); 18] = [
        ("bool", Self::Bool),
        ("u8", Self::Int(IntType::U8)),
        ("u16", Self::Int(IntType::U16)),
        ("u32", Self::Int(IntType::U32)),
        ("u64", Self::Int(IntType::U64)),
        ("i8", Self::Int(IntType::I8)),
        ("i16", Self::Int(IntType::I16)),
        ("i32", Self::Int(IntType::I32)),
        ("i64", Self::Int(IntType::I64)),
        ("f32", Self::Float(FloatType::F32)),
        ("f64", Self::Float(FloatType::F64)),
        ("char", Self::Char),
        ("str", Self::Str),
        ("dice", Self::Dice),
        ("chance", Self::Chance),
        ("rational", Self::Rational),
        ("text", Self::Text),
        ("path", Self::Path),
    ];

    /// Whether its values are strings: it is `str`, `text` or `path`.
    pub fn is_string(&self) -> bool {
        matches!(self, Self::Str | Self::Text | Self::Path)
    }

    /// Whether an edit can `add` to a value of it: it is a number, a chance or dice.
    pub fn takes_sums(&self) -> bool {
        matches!(self, Self::Int(_) | Self::Float(_) | Self::Rational | Self::Chance | Self::Dice)
    }

    /// What an option holds, or the type itself.
    pub fn required(&self) -> &Self {
        match self {
            Self::Option(inner) => inner,
            other => other,
        }
    }

    /// An option of this type, which an option already is.
    pub fn optional(&self) -> Self {
        Self::Option(Box::new(self.required().clone()))
    }

    /// Whether this is an option.
    pub fn is_option(&self) -> bool {
        matches!(self, Self::Option(_))
    }

    /// Whether arithmetic takes it.
    pub fn is_number(&self) -> bool {
        matches!(self, Self::Int(_) | Self::Rational | Self::Chance | Self::Float(_))
    }

    /// The elements of a list or set.
    pub fn element(&self) -> Option<&Self> {
        match self {
            Self::List(element) | Self::Set(element) => Some(element),
            _ => None,
        }
    }

    /// What is left inside all options, lists, sets and map values.
    pub fn innermost(&self) -> &Self {
        match self {
            Self::Option(inner) | Self::List(inner) | Self::Set(inner) | Self::Map(_, inner) => {
                inner.innermost()
            }
            other => other,
        }
    }

    /// The value of an option, list, set or map that is left out.
    pub fn empty(&self) -> Option<Value> {
        match self {
            Self::Option(_) => Some(Value::None),
            Self::List(_) => Some(Value::List(Default::default())),
            Self::Set(_) => Some(Value::Set(Default::default())),
            Self::Map(..) => Some(Value::Map(Default::default())),
            _ => None,
        }
    }
}

/// An integer type, named as in Rust.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum IntType {
    U8,
    U16,
    U32,
    U64,
    I8,
    I16,
    I32,
    I64,
}

impl IntType {
    /// Every value of the type.
    pub fn range(self) -> Interval {
        match self {
            Self::U8 => Interval::new(0, u8::MAX.into()),
            Self::U16 => Interval::new(0, u16::MAX.into()),
            Self::U32 => Interval::new(0, u32::MAX.into()),
            Self::U64 => Interval::new(0, u64::MAX.into()),
            Self::I8 => Interval::new(i8::MIN.into(), i8::MAX.into()),
            Self::I16 => Interval::new(i16::MIN.into(), i16::MAX.into()),
            Self::I32 => Interval::new(i32::MIN.into(), i32::MAX.into()),
            Self::I64 => Interval::new(i64::MIN.into(), i64::MAX.into()),
        }
    }
}

/// A float type, named as in Rust.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum FloatType {
    F32,
    F64,
}

/// The declared limits of a field, constant or parameter.
///
/// `min` and `max` apply to the [innermost](Type::innermost) numbers, or to every roll of dice.
/// The lengths apply to the outermost list, set or map, or else to the characters of text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    /// The least number: of the type itself, or for dice a [`Value::Int`].
    pub min: Option<Value>,
    /// The greatest number.
    pub max: Option<Value>,
    /// The fewest elements.
    pub min_len: Option<usize>,
    /// The most elements.
    pub max_len: Option<usize>,
    /// The files that a `path` may name.
    pub assets: Option<std::sync::Arc<super::Assets>>,
    /// The places of those bounds that are formulas with no result yet. A pack has none.
    pub awaited: Vec<crate::source::Span>,
}

impl Bounds {
    /// No limits.
    pub const NONE: Self = Self {
        min: None,
        max: None,
        min_len: None,
        max_len: None,
        assets: None,
        awaited: Vec::new(),
    };

    /// The part of `range` that `min` and `max` allow.
    pub fn narrow(&self, range: Interval) -> Interval {
        let bound = |value: &Option<Value>| value.as_ref().and_then(Value::as_int);
        Interval::new(bound(&self.min).unwrap_or(range.min), bound(&self.max).unwrap_or(range.max))
    }

    /// The limits that pass to a collection's elements.
    pub fn of_elements(&self) -> Self {
        Self { min_len: None, max_len: None, ..self.clone() }
    }
}
