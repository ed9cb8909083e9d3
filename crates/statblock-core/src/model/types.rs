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
    /// `map<K, V>`, keyed by a plain enum, a table, an integer or `str`.
    Map(Box<Type>, Box<Type>),
    /// `(A, B)`. Its value is a [`Value::Struct`].
    Tuple(Vec<Type>),
    /// `[T; N]`. Its value is a [`Value::Struct`], as is that of a tuple of so many `T`s.
    Array(Box<Type>, usize),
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

    /// What is left inside all options, lists, arrays, sets and map values.
    pub fn innermost(&self) -> &Self {
        match self {
            Self::Option(inner)
            | Self::List(inner)
            | Self::Set(inner)
            | Self::Map(_, inner)
            | Self::Array(inner, _) => inner.innermost(),
            other => other,
        }
    }

    /// The types that are written directly inside this one. A declared type has none.
    pub fn arguments(&self) -> Vec<&Self> {
        match self {
            Self::Option(inner) | Self::List(inner) | Self::Set(inner) | Self::Array(inner, _) => {
                vec![inner]
            }
            Self::Map(key, value) => vec![key, value],
            Self::Tuple(parts) => parts.iter().collect(),
            Self::Bool
            | Self::Int(_)
            | Self::Float(_)
            | Self::Rational
            | Self::Char
            | Self::Str
            | Self::Text
            | Self::Path
            | Self::Dice
            | Self::Chance
            | Self::Enum(_)
            | Self::Struct(_)
            | Self::Entry(_) => Vec::new(),
        }
    }

    /// This type and all that are written inside it, outermost first.
    pub fn written(&self) -> Vec<&Self> {
        let (mut all, mut next) = (vec![self], 0);
        while let Some(ty) = all.get(next) {
            all.extend(ty.arguments());
            next += 1;
        }
        all
    }

    /// The types that this one holds in its own bytes: itself, or those in its options, tuples and arrays.
    pub fn in_place(&self) -> Vec<&Self> {
        match self {
            Self::Option(_) | Self::Tuple(_) | Self::Array(..) => {
                self.arguments().into_iter().flat_map(Self::in_place).collect()
            }
            _ => vec![self],
        }
    }

    /// The type of each part of a tuple, or of each element of an array.
    pub fn positions(&self) -> Option<Vec<&Self>> {
        match self {
            Self::Tuple(parts) => Some(parts.iter().collect()),
            Self::Array(element, len) => Some(vec![element; *len]),
            _ => None,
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
    /// What the whole of each innermost text must match.
    pub pattern: Option<std::sync::Arc<super::TextPattern>>,
    /// The key of the alias that the type is written as, inside any `option<…>`.
    pub alias: Option<std::sync::Arc<str>>,
    /// Where aliases stand inside the type, the whole bounds of each of its [arguments](Type::arguments).
    pub parts: Option<std::sync::Arc<[Bounds]>>,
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
        pattern: None,
        alias: None,
        parts: None,
    };

    /// The part of `range` that `min` and `max` allow.
    pub fn narrow(&self, range: Interval) -> Interval {
        let bound = |value: &Option<Value>| value.as_ref().and_then(Value::as_int);
        Interval::new(bound(&self.min).unwrap_or(range.min), bound(&self.max).unwrap_or(range.max))
    }

    /// The limits that pass to a collection's elements.
    pub fn of_elements(&self) -> Self {
        let passed = || Self { min_len: None, max_len: None, alias: None, ..self.clone() };
        self.own_of_elements().map_or_else(passed, Self::clone)
    }

    /// The limits of a collection's elements or of a map's values, if an alias gives them their own.
    pub fn own_of_elements(&self) -> Option<&Self> {
        self.parts.as_deref()?.last()
    }

    /// These limits of a value of type `ty`, with `other`, which has no parts, holding too.
    pub(crate) fn narrowed(&self, other: &Self, ty: &Type) -> Self {
        fn least<T: Ord>(a: Option<T>, b: Option<T>) -> Option<T> {
            a.into_iter().chain(b).min()
        }
        let mut both = Self {
            min: self.min.clone().max(other.min.clone()),
            max: least(self.max.clone(), other.max.clone()),
            min_len: self.min_len.max(other.min_len),
            max_len: least(self.max_len, other.max_len),
            assets: other.assets.clone().or(self.assets.clone()),
            pattern: other.pattern.clone().or(self.pattern.clone()),
            awaited: [&self.awaited[..], &other.awaited].concat(),
            ..self.clone()
        };
        if let (Some(parts), Type::List(inner) | Type::Array(inner, _) | Type::Map(_, inner)) =
            (&mut both.parts, ty.required())
            && let Some(element) = std::sync::Arc::make_mut(parts).last_mut()
        {
            *element = element.narrowed(&other.of_elements(), inner);
        }
        both
    }

    /// The limits of one part of a tuple, or at 0 of a map's keys.
    pub fn of_part(&self, position: usize) -> &Self {
        self.parts.as_deref().and_then(|parts| parts.get(position)).unwrap_or(const { &Self::NONE })
    }
}
