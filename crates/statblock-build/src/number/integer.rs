//! Whole numbers with a sign.

use std::fmt;
use std::ops::AddAssign;

use super::Natural;

/// A whole number of any size.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Integer {
    /// Never so for zero.
    is_negative: bool,
    magnitude: Natural,
}

impl Integer {
    /// 0.
    pub const ZERO: Self = Self { is_negative: false, magnitude: Natural::ZERO };

    /// The number that `small` is.
    pub fn new(small: i128) -> Self {
        Self { is_negative: small < 0, magnitude: Natural::new(small.unsigned_abs()) }
    }

    fn signed(is_negative: bool, magnitude: Natural) -> Self {
        Self { is_negative: is_negative && !magnitude.is_zero(), magnitude }
    }

    /// The number that decimal figures make, after a sign or none.
    pub fn parse(text: &str) -> Option<Self> {
        let figures = text.strip_prefix(['+', '-']).unwrap_or(text);
        let mut magnitude = Natural::ZERO;
        for figure in figures.chars() {
            magnitude = magnitude.times(10);
            magnitude += &Natural::new(figure.to_digit(10)?.into());
        }
        (!figures.is_empty()).then(|| Self::signed(text.starts_with('-'), magnitude))
    }

    /// Whether it is below zero.
    pub fn is_negative(&self) -> bool {
        self.is_negative
    }

    /// Its distance from zero.
    pub fn magnitude(&self) -> &Natural {
        &self.magnitude
    }

    /// The number with the same sign and another magnitude.
    pub fn with_magnitude(&self, magnitude: Natural) -> Self {
        Self::signed(self.is_negative, magnitude)
    }

    /// The number, if it fits.
    pub fn to_i128(&self) -> Option<i128> {
        let step =
            if self.is_negative { i128::checked_sub_unsigned } else { i128::checked_add_unsigned };
        step(0, self.magnitude.to_u128()?)
    }

    /// It times `factor`.
    pub fn scaled(&self, factor: &Natural) -> Self {
        self.with_magnitude(&self.magnitude * factor)
    }

    /// It times `factor`, which has a sign.
    pub fn times(&self, factor: &Self) -> Self {
        Self::signed(self.is_negative != factor.is_negative, &self.magnitude * &factor.magnitude)
    }
}

impl From<Natural> for Integer {
    fn from(magnitude: Natural) -> Self {
        Self { is_negative: false, magnitude }
    }
}

impl AddAssign<&Self> for Integer {
    fn add_assign(&mut self, term: &Self) {
        if self.is_negative == term.is_negative {
            self.magnitude += &term.magnitude;
        } else if self.magnitude >= term.magnitude {
            *self = self.with_magnitude(&self.magnitude - &term.magnitude);
        } else {
            *self = term.with_magnitude(&term.magnitude - &self.magnitude);
        }
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad_integral(!self.is_negative, "", &self.magnitude.to_string())
    }
}
