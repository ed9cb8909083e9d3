//! How much an outcome counts for: a whole number for exact odds, and a float for numeric ones.
//!
//! Weights are only added, multiplied and divided. Floats lose no digits by that, however tiny.

use std::cmp::Ordering;
use std::iter::Sum;
use std::ops::AddAssign;

use num_bigint::BigUint;
use num_traits::Zero;

use super::divisor::gcd;
use super::real::Real;
use crate::odds::budget::{Budget, Work, words};

/// Numeric work starts from whole weights too, which become floats when they are first multiplied.
/// Zero is always whole.
#[derive(Clone, Debug, PartialEq)]
pub enum Weight {
    Whole(BigUint),
    Real(Real),
}

impl Weight {
    pub const ZERO: Self = Self::Whole(BigUint::ZERO);
    pub const ONE: Self = Self::Whole(BigUint::ONE);

    /// A count of ways, as the kind of weight that `budget` is for.
    pub fn counted(ways: BigUint, budget: &Budget) -> Self {
        if budget.is_numeric && !ways.is_zero() { Self::Real(Real::of(&ways)) } else { ways.into() }
    }

    pub fn is_zero(&self) -> bool {
        matches!(self, Self::Whole(whole) if whole.is_zero())
    }

    /// The number, if it is whole.
    pub fn whole(&self) -> Option<&BigUint> {
        match self {
            Self::Whole(whole) => Some(whole),
            Self::Real(_) => None,
        }
    }

    /// The number as a float, unless it is zero.
    pub fn real(&self) -> Option<Real> {
        match self {
            Self::Whole(whole) => (!whole.is_zero()).then(|| Real::of(whole)),
            Self::Real(real) => Some(*real),
        }
    }

    /// The machine words that it takes.
    pub fn words(&self) -> usize {
        self.whole().map_or(1, words)
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) => a.cmp(b),
            _ => self.real().partial_cmp(&other.real()).expect("no weight is NaN"),
        }
    }

    fn real_product(&self, other: &Self) -> Self {
        self.real().zip(other.real()).map_or(Self::ZERO, |(a, b)| Self::Real(a.times(b)))
    }

    pub fn times(&self, other: &Self, budget: &mut Budget) -> Work<Self> {
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) if !budget.is_numeric => {
                Ok(budget.multiply(a, b)?.into())
            }
            _ => budget.charge(1).map(|()| self.real_product(other)),
        }
    }

    /// The quotient, which for exact odds must be whole.
    pub fn over(&self, other: &Self, budget: &mut Budget) -> Work<Self> {
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) if !budget.is_numeric => {
                Ok(budget.divide(a, b)?.into())
            }
            _ => {
                budget.charge(1)?;
                let both = self.real().zip(other.real());
                Ok(both.map_or(Self::ZERO, |(a, b)| Self::Real(a.over(b))))
            }
        }
    }

    /// A number that both can be divided into: the least if weights must stay whole, and else 1.
    pub fn common_multiple(&self, other: &Self, budget: &mut Budget) -> Work<Self> {
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) if !budget.is_numeric => {
                let shared = gcd(a, b, budget)?;
                let missing = budget.divide(b, &shared)?;
                Ok(budget.multiply(a, &missing)?.into())
            }
            _ => Ok(Self::ONE),
        }
    }

    /// Adds `a * b` if that is two operations on plain floats, and says whether it did.
    #[inline(always)]
    pub fn add_quick_product(&mut self, a: &Self, b: &Self) -> bool {
        match (self, a, b) {
            (Self::Real(sum), Self::Real(a), Self::Real(b)) => sum.add_level_product(*a, *b),
            _ => false,
        }
    }

    /// Adds `a * b`, which the caller has paid for.
    pub fn add_product(&mut self, a: &Self, b: &Self) {
        match (a, b) {
            (_, Self::Whole(one)) if *one == BigUint::ONE => *self += a,
            (Self::Whole(a), Self::Whole(b)) => *self += &Self::Whole(a * b),
            _ => *self += &a.real_product(b),
        }
    }
}

impl Default for Weight {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<BigUint> for Weight {
    fn from(whole: BigUint) -> Self {
        Self::Whole(whole)
    }
}

impl From<u64> for Weight {
    fn from(whole: u64) -> Self {
        Self::Whole(whole.into())
    }
}

impl From<u128> for Weight {
    fn from(whole: u128) -> Self {
        Self::Whole(whole.into())
    }
}

impl AddAssign<&Self> for Weight {
    fn add_assign(&mut self, other: &Self) {
        if let (Self::Whole(sum), Self::Whole(term)) = (&mut *self, other) {
            *sum += term;
        } else if let Some(term) = other.real() {
            *self = Self::Real(self.real().map_or(term, |sum| sum.plus(term)));
        }
    }
}

impl<'a> Sum<&'a Self> for Weight {
    fn sum<I: Iterator<Item = &'a Self>>(terms: I) -> Self {
        let mut sum = Self::ZERO;
        terms.for_each(|term| sum += term);
        sum
    }
}
