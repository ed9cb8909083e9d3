//! Values. What one means depends on its [`Type`](super::Type), which is kept beside it.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Chance, Dice};

/// A value that is cheap to clone. A present option is the value that it holds.
///
/// The derived order is the language's for integers, floats, characters, chances and plain enums.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    /// An absent option.
    None,
    /// A truth value.
    Bool(bool),
    /// An integer of any type.
    Int(i128),
    /// A float of either type.
    Float(Float),
    /// A character.
    Char(char),
    /// Text.
    Str(Arc<str>),
    /// Dice, not yet rolled.
    Dice(Arc<Dice>),
    /// A probability.
    Chance(Chance),
    /// A position among an enum's values, and the payload if that value has one.
    Variant(usize, Option<Arc<Value>>),
    /// A position among a table's entries.
    Entry(usize),
    /// A struct's fields in declared order, or the parts of a tuple.
    Struct(Arc<[Value]>),
    /// A list.
    List(Arc<[Value]>),
    /// A set, in ascending order.
    Set(Arc<[Value]>),
    /// A map, in ascending order of key.
    Map(Arc<[(Value, Value)]>),
}

impl Value {
    /// The integer that this is.
    pub fn as_int(&self) -> Option<i128> {
        match self {
            Self::Int(int) => Some(*int),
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

/// A float that is never NaN or negative zero, and so is ordered and hashable.
/// An `f32` is held as the `f64` of exactly its value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Float(f64);

impl Float {
    /// `value`, unless it is NaN.
    pub fn new(value: f64) -> Option<Self> {
        // Adding zero turns -0.0 into 0.0.
        (!value.is_nan()).then_some(Self(value + 0.0))
    }

    /// The number.
    pub fn get(self) -> f64 {
        self.0
    }
}

impl Eq for Float {}

impl Ord for Float {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Float {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Float {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}
