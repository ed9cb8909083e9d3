//! Values. What one means depends on its [`Type`](super::Type), which is kept beside it.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Chance, Dice};

/// A value that is cheap to clone. A present option is the value that it holds.
///
/// The order is the language's for integers, floats, characters, chances and plain enums.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// An absent option.
    None,
    /// A truth value.
    Bool(bool),
    /// An integer of any type.
    Int(i128),
    /// A float of either type.
    Float(Float),
    /// An exact number.
    Rational(super::Rational),
    /// A character.
    Char(char),
    /// Text.
    Str(Arc<str>),
    /// Dice, not yet rolled.
    Dice(Dice),
    /// A probability.
    Chance(Chance),
    /// A position among an enum's values, and the payload if that value has one.
    Variant(usize, Option<Arc<Value>>),
    /// A position among a table's entries.
    Entry(usize),
    /// A struct's fields in declared order, or the parts of a tuple or array.
    Struct(Arc<[Value]>),
    /// A list.
    List(Arc<[Value]>),
    /// A set, in ascending order.
    Set(Arc<[Value]>),
    /// A map, in ascending order of key.
    Map(Arc<[(Value, Value)]>),
}

impl Value {
    /// The order of values of different kinds, which puts an absent option first.
    fn rank(&self) -> u8 {
        match self {
            Self::None => 0,
            Self::Bool(_) => 1,
            Self::Int(_) => 2,
            Self::Float(_) => 3,
            Self::Char(_) => 4,
            Self::Str(_) => 5,
            Self::Dice(_) => 6,
            Self::Chance(_) => 7,
            Self::Variant(..) => 8,
            Self::Entry(_) => 9,
            Self::Struct(_) => 10,
            Self::List(_) => 11,
            Self::Set(_) => 12,
            Self::Map(_) => 13,
            Self::Rational(_) => 14,
        }
    }

    /// The integer that this is.
    pub fn as_int(&self) -> Option<i128> {
        match self {
            Self::Int(int) => Some(*int),
            _ => None,
        }
    }

    /// The exact number that this integer, chance or rational is, rounded if it must be.
    pub fn as_rational(&self) -> Option<super::Rational> {
        match self {
            Self::Int(int) => Some(super::Rational::nearest(*int, 1)),
            Self::Chance(chance) => Some(super::Rational::from_chance(*chance)),
            Self::Rational(number) => Some(*number),
            _ => None,
        }
    }

    /// The elements of a list or set; of anything else, none.
    pub fn elements(&self) -> &[Self] {
        match self {
            Self::List(elements) | Self::Set(elements) => elements,
            _ => &[],
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Bool(a), Self::Bool(b)) => a.cmp(b),
            (Self::Int(a), Self::Int(b)) => a.cmp(b),
            (Self::Float(a), Self::Float(b)) => a.cmp(b),
            (Self::Rational(a), Self::Rational(b)) => a.cmp(b),
            (Self::Char(a), Self::Char(b)) => a.cmp(b),
            (Self::Str(a), Self::Str(b)) => a.cmp(b),
            (Self::Dice(a), Self::Dice(b)) => {
                let key = |term: &super::Term| {
                    (term.is_negative(), term.count(), term.sides(), term.keep())
                };
                let terms = a.terms().iter().map(key).cmp(b.terms().iter().map(key));
                terms.then(a.bonus().cmp(&b.bonus()))
            }
            (Self::Chance(a), Self::Chance(b)) => a.cmp(b),
            (Self::Variant(a, x), Self::Variant(b, y)) => (a, x).cmp(&(b, y)),
            (Self::Entry(a), Self::Entry(b)) => a.cmp(b),
            (Self::Struct(a), Self::Struct(b))
            | (Self::List(a), Self::List(b))
            | (Self::Set(a), Self::Set(b)) => a.cmp(b),
            (Self::Map(a), Self::Map(b)) => a.cmp(b),
            _ => self.rank().cmp(&other.rank()),
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A float that is never NaN, and so is ordered and hashable. As in Rust, its two zeros are equal.
/// An `f32` is held as the `f64` of exactly its value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Float(f64);

impl Float {
    /// `value`, unless it is NaN.
    pub fn new(value: f64) -> Option<Self> {
        (!value.is_nan()).then_some(Self(value))
    }

    /// The number.
    pub fn get(self) -> f64 {
        self.0
    }
}

impl Eq for Float {}

impl Ord for Float {
    fn cmp(&self, other: &Self) -> Ordering {
        // Adding zero turns -0.0 into 0.0.
        (self.0 + 0.0).total_cmp(&(other.0 + 0.0))
    }
}

impl PartialOrd for Float {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Float {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.0 + 0.0).to_bits().hash(state);
    }
}
