//! What the prover knows of an expression's values.

use std::fmt;
use std::ops::{Add, Mul, Neg};

use super::{Float, Rational};

/// The integers from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Interval {
    /// The least.
    pub min: i128,
    /// The greatest.
    pub max: i128,
}

impl Interval {
    /// `min..=max`.
    pub const fn new(min: i128, max: i128) -> Self {
        Self { min, max }
    }

    /// One integer.
    pub const fn point(value: i128) -> Self {
        Self::new(value, value)
    }

    /// Whether `value` lies inside.
    pub fn contains(self, value: i128) -> bool {
        self.min <= value && value <= self.max
    }

    /// Whether all of `other` lies inside.
    pub fn covers(self, other: Self) -> bool {
        self.min <= other.min && other.max <= self.max
    }

    /// The smallest interval that covers both.
    pub fn hull(self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }

    /// The hull of `op` at the four corners, which covers an `op` that is monotonic in each operand.
    pub fn corners(self, other: Self, op: fn(i128, i128) -> i128) -> Self {
        let at = |a| Self::point(op(a, other.min)).hull(Self::point(op(a, other.max)));
        at(self.min).hull(at(self.max))
    }
}

impl Add for Interval {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.corners(other, i128::saturating_add)
    }
}

impl Mul for Interval {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        self.corners(other, i128::saturating_mul)
    }
}

impl Neg for Interval {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.max, -self.min)
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.min == self.max {
            write!(f, "{}", self.min)
        } else {
            write!(f, "{}..={}", self.min, self.max)
        }
    }
}

/// The exact numbers from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Exact {
    /// The least.
    pub min: Rational,
    /// The greatest.
    pub max: Rational,
}

impl Exact {
    /// Every exact number.
    pub const ANY: Self = Self { min: Rational::MIN, max: Rational::MAX };
    /// Every probability.
    pub const UNIT: Self = Self { min: Rational::ZERO, max: Rational::ONE };

    /// One number.
    pub const fn point(value: Rational) -> Self {
        Self { min: value, max: value }
    }

    /// The smallest range that covers both.
    pub fn hull(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether `value` lies inside.
    pub fn contains(self, value: Rational) -> bool {
        self.min <= value && value <= self.max
    }
}

impl From<Interval> for Exact {
    fn from(Interval { min, max }: Interval) -> Self {
        Self { min: Rational::nearest(min, 1), max: Rational::nearest(max, 1) }
    }
}

impl fmt::Display for Exact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [min, max] = [self.min, self.max].map(crate::text::number);
        if min == max { f.write_str(&min) } else { write!(f, "{min}..={max}") }
    }
}

/// Whether a value is known to keep its declared bounds.
///
/// Only the prover acts on this: it wraps each read that relies on an unchecked bound in
/// [`Clamp`](super::ExprKind::Clamp) or [`Truncate`](super::ExprKind::Truncate).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Trust {
    /// It comes from the pack, or has been clamped.
    Proved,
    /// It is part of an argument, which Rust code may have built.
    Foreign,
}

/// Where a list's elements live. Each kind can stand in for the later ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Storage {
    /// In the program's constants. Every set and map is here, and every list inside another value.
    Static,
    /// In a slice that the caller lent as an argument.
    Borrowed,
    /// In the value itself, whose capacity is the greatest length.
    Inline,
}

/// The values that an expression may have. An option has the extent of what it holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Extent {
    /// No value: `none`, or an element of `[]`.
    #[default]
    Never,
    /// Any value of the type.
    Any(Trust),
    /// An integer, or the rolls of dice.
    Number(Interval, Trust),
    /// A rational, or a chance of which more is known than its type says.
    Exact(Exact, Trust),
    /// A float between two ends. Once it is proved, it is not NaN.
    Real(Float, Float, Trust),
    /// A list, an array, a set or a map.
    Collection {
        /// How many elements.
        len: Interval,
        /// Whether `len` is known to hold.
        trust: Trust,
        /// Where they live.
        storage: Storage,
        /// The elements, or a map's values.
        element: Box<Extent>,
    },
    /// The parts of a tuple.
    Tuple(Vec<Extent>),
}

impl Extent {
    /// The range of an integer or of dice.
    pub fn range(&self) -> Option<Interval> {
        match self {
            Self::Number(range, _) => Some(*range),
            _ => None,
        }
    }

    /// The range of any number, in words, if one is known.
    pub fn range_text(&self) -> Option<String> {
        match self {
            Self::Number(range, _) => Some(range.to_string()),
            Self::Exact(range, _) => Some(range.to_string()),
            Self::Real(min, max, _) => Some(format!("{:?}..={:?}", min.get(), max.get())),
            _ => None,
        }
    }

    /// How many elements a collection has.
    pub fn length(&self) -> Interval {
        match self {
            Self::Collection { len, .. } => *len,
            _ => Interval::point(0),
        }
    }

    /// Where a collection's elements live.
    pub fn storage(&self) -> Storage {
        match self {
            Self::Collection { storage, .. } => *storage,
            _ => Storage::Static,
        }
    }

    /// The extent of a collection's elements.
    pub fn element(&self) -> &Self {
        match self {
            Self::Collection { element, .. } => element,
            _ => &Self::Never,
        }
    }
}
