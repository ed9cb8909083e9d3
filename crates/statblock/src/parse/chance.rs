//! Reading a [`Chance`].

use core::fmt;
use core::str::FromStr;

use super::decimal::{Unreadable, fraction, gcd};
use crate::Chance;

/// Why text is not a [`Chance`]. It displays as advice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseChanceError {
    /// It has none of the forms.
    Malformed,
    /// It is below 0.
    Negative,
    /// It is above 1.
    AboveOne,
    /// Its denominator is 0.
    OutOfZero,
    /// Its denominator is past 64 bits.
    TooFine,
}

/// Takes `1/3`, `1 in 3`, `12.5%` or `0.25`, all exactly.
impl FromStr for Chance {
    type Err = ParseChanceError;

    fn from_str(text: &str) -> Result<Self, ParseChanceError> {
        let text = text.trim();
        if text.starts_with('-') {
            return Err(ParseChanceError::Negative);
        }
        match fraction(text) {
            Err(Unreadable::Malformed) => Err(ParseChanceError::Malformed),
            Err(Unreadable::TooLong) => Err(ParseChanceError::TooFine),
            Ok((_, 0)) => Err(ParseChanceError::OutOfZero),
            Ok((top, bottom)) if top > bottom => Err(ParseChanceError::AboveOne),
            Ok((top, bottom)) => {
                let common = gcd(top, bottom);
                let bottom = (bottom / common).try_into().map_err(|_| ParseChanceError::TooFine)?;
                Ok(Self::new((top / common) as u64, bottom))
            }
        }
    }
}

impl fmt::Display for ParseChanceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Malformed => r#"write a chance like "1/3", "1 in 3", "12.5%" or 0.25"#,
            Self::Negative => "a chance can't be negative",
            Self::AboveOne => r#"a chance is at most 1; a percentage needs its sign, like "25%""#,
            Self::OutOfZero => "a chance can't be out of 0",
            Self::TooFine => "a chance must be a fraction whose denominator is below 2^64",
        })
    }
}

impl core::error::Error for ParseChanceError {}
