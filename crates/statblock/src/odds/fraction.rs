//! Exact fractions of any size.

use core::fmt;
use core::iter::Sum;
use core::ops::{Add, Mul};

use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::ToPrimitive;

use crate::Chance;

/// A reduced fraction of any size. It displays as `n/d`, even `1/1`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fraction(BigRational);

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
        Self(BigRational::new(numerator.into(), denominator.into()))
    }

    /// The numerator and denominator, if they fit.
    pub fn to_parts(&self) -> Option<(u128, u128)> {
        Some((self.0.numer().to_u128()?, self.0.denom().to_u128()?))
    }

    /// The fraction as a float, however long its parts are.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().unwrap_or(f64::NAN)
    }
}

impl From<BigRational> for Fraction {
    fn from(ratio: BigRational) -> Self {
        Self(ratio)
    }
}

impl AsRef<BigRational> for Fraction {
    fn as_ref(&self) -> &BigRational {
        &self.0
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
        Self(self.0 + other.0)
    }
}

impl Mul for Fraction {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0)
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

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::text::pad(f, format_args!("{}/{}", self.0.numer(), self.0.denom()))
    }
}

impl fmt::Debug for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
