//! Exact fractions of any size.

use core::cmp::Ordering;
use core::fmt;
use core::iter::Sum;
use core::ops::{Add, Mul};

use num_bigint::BigUint;
use num_integer::Integer;

use crate::Chance;

/// A reduced fraction of any size that is not negative. It displays as `n/d`, even `1/1`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Fraction {
    numerator: BigUint,
    denominator: BigUint,
}

impl Fraction {
    /// `numerator / denominator`.
    ///
    /// # Panics
    /// If `denominator` is 0.
    pub fn new(numerator: u128, denominator: u128) -> Self {
        assert!(denominator != 0, "a fraction can't be out of 0");
        Self::reduced(numerator.into(), denominator.into())
    }

    pub(super) fn reduced(numerator: BigUint, denominator: BigUint) -> Self {
        let common = numerator.gcd(&denominator);
        Self { numerator: numerator / &common, denominator: denominator / common }
    }

    /// The numerator and denominator, if they fit.
    pub fn to_parts(&self) -> Option<(u128, u128)> {
        Some(((&self.numerator).try_into().ok()?, (&self.denominator).try_into().ok()?))
    }

    /// The fraction as a float, however long its parts are.
    pub fn to_f64(&self) -> f64 {
        let leading = |number: &BigUint| {
            let dropped = number.bits().saturating_sub(64);
            ((number >> dropped).iter_u64_digits().next().unwrap_or(0) as f64, dropped as f64)
        };
        let (top, bottom) = (leading(&self.numerator), leading(&self.denominator));
        top.0 / bottom.0 * (top.1 - bottom.1).exp2()
    }
}

impl From<Chance> for Fraction {
    fn from(chance: Chance) -> Self {
        Self::new(chance.numerator().into(), chance.denominator().into())
    }
}

impl Add for Fraction {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let numerator = self.numerator * &other.denominator + other.numerator * &self.denominator;
        Self::reduced(numerator, self.denominator * other.denominator)
    }
}

impl Mul for Fraction {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::reduced(self.numerator * other.numerator, self.denominator * other.denominator)
    }
}

impl Sum for Fraction {
    fn sum<I: Iterator<Item = Self>>(fractions: I) -> Self {
        fractions.reduce(Add::add).unwrap_or_else(|| Self::new(0, 1))
    }
}

impl<'a> Sum<&'a Self> for Fraction {
    fn sum<I: Iterator<Item = &'a Self>>(fractions: I) -> Self {
        fractions.cloned().sum()
    }
}

impl Ord for Fraction {
    fn cmp(&self, other: &Self) -> Ordering {
        (&self.numerator * &other.denominator).cmp(&(&other.numerator * &self.denominator))
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::text::pad(f, format_args!("{}/{}", self.numerator, self.denominator))
    }
}

impl fmt::Debug for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
