//! Reading a [`Rational`].

use core::fmt;
use core::str::FromStr;

use super::decimal::{Unreadable, fraction, gcd};
use crate::Rational;

/// Why text is not a [`Rational`]. It displays as advice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseRationalError {
    /// It has none of the forms, or divides by zero.
    Malformed,
    /// It would have to be rounded.
    TooLong,
}

/// Takes `2`, `-1.5`, `3/2` or `150%`, all exactly.
impl FromStr for Rational {
    type Err = ParseRationalError;

    fn from_str(text: &str) -> Result<Self, ParseRationalError> {
        let text = text.trim();
        let (sign, size) = text.strip_prefix('-').map_or((1, text), |size| (-1, size));
        let (top, bottom) = match fraction(size) {
            Err(Unreadable::Malformed) | Ok((_, 0)) => return Err(ParseRationalError::Malformed),
            Err(Unreadable::TooLong) => return Err(ParseRationalError::TooLong),
            Ok(parts) => parts,
        };
        let common = gcd(top, bottom);
        let part =
            |part: u128, sign: i128| i64::try_from(i128::try_from(part / common).ok()? * sign).ok();
        let parts = part(top, sign).zip(part(bottom, 1));
        parts.map(|(top, bottom)| Self::new(top, bottom)).ok_or(ParseRationalError::TooLong)
    }
}

impl fmt::Display for ParseRationalError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Malformed => r#"write an exact number like 2, 1.5, "3/2" or "150%""#,
            Self::TooLong => "an exact number is a fraction whose parts fit `i64`",
        })
    }
}

impl core::error::Error for ParseRationalError {}
