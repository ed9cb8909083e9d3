//! Reading [`Dice`].

use core::fmt;
use core::str::FromStr;

use crate::dice::is_within_limits;
use crate::{Dice, Keep, Term};

/// Why text is not [`Dice`]. It displays as advice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseDiceError {
    /// It has none of the forms.
    Malformed,
    /// A roll could pass [`Dice::LIMIT`].
    TooLarge,
    /// It has more than [`Dice::MAX_TERMS`] groups.
    TooManyTerms,
    /// A group keeps more dice than it rolls, or is too large to keep only some.
    CannotKeep,
    /// It has several groups, which take the feature `alloc` to hold.
    NeedsAlloc,
}

fn number(digits: &str) -> Result<u32, ParseDiceError> {
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(ParseDiceError::Malformed);
    }
    digits.parse().map_err(|_| ParseDiceError::TooLarge)
}

/// What follows the `d`.
fn sides_and_keep(text: &str) -> Result<(u32, Keep), ParseDiceError> {
    let (sides, keep) =
        text.split_once(['k', 'K']).map_or((text, None), |(sides, keep)| (sides, Some(keep)));
    let kept = |digits| number(digits)?.try_into().map_err(|_| ParseDiceError::CannotKeep);
    let keep = match keep.map(|keep| keep.split_at_checked(1)) {
        None => Keep::All,
        Some(Some(("h" | "H", digits))) => Keep::Highest(kept(digits)?),
        Some(Some(("l" | "L", digits))) => Keep::Lowest(kept(digits)?),
        Some(_) => return Err(ParseDiceError::Malformed),
    };
    Ok((if sides == "%" { 100 } else { number(sides)? }, keep))
}

/// Takes `2d6`, `D8`, `d%`, `4d6kh3`, `2d20kl1`, `1d8 + 2d6 - 1` or `5`.
///
/// Dice of several groups are kept for the life of the program, and equal ones share a copy.
impl FromStr for Dice {
    type Err = ParseDiceError;

    fn from_str(text: &str) -> Result<Self, ParseDiceError> {
        let mut terms = [Term::plus(0, 0); Self::MAX_TERMS];
        let (mut len, mut bonus, mut rest) = (0, 0i64, text.trim());
        loop {
            let is_negative = rest.starts_with('-');
            let unsigned = rest.strip_prefix(['+', '-']).unwrap_or(rest);
            let (part, later) =
                unsigned.split_at(unsigned.find(['+', '-']).unwrap_or(unsigned.len()));
            match part.trim().split_once(['d', 'D']) {
                Some((count, sides)) => {
                    let count = if count.is_empty() { 1 } else { number(count)? };
                    let signed = if is_negative { Term::minus } else { Term::plus };
                    let (sides, keep) = sides_and_keep(sides)?;
                    *terms.get_mut(len).ok_or(ParseDiceError::TooManyTerms)? = signed(count, sides)
                        .checked_keeping(keep)
                        .ok_or(ParseDiceError::CannotKeep)?;
                    len += 1;
                }
                None if is_negative => bonus -= i64::from(number(part.trim())?),
                None => bonus += i64::from(number(part.trim())?),
            }
            rest = later;
            if rest.is_empty() {
                break;
            }
        }
        let bonus =
            i32::try_from(bonus).ok().filter(|&bonus| is_within_limits(&terms[..len], bonus));
        Self::of_terms(&terms[..len], bonus.ok_or(ParseDiceError::TooLarge)?)
            .ok_or(ParseDiceError::NeedsAlloc)
    }
}

impl fmt::Display for ParseDiceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Malformed => r#"write dice like "2d6", "d8" or "1d8 + 2d6 - 1""#,
            Self::TooLarge => "dice roll within ±1,000,000,000",
            Self::TooManyTerms => "dice have at most 64 groups",
            Self::CannotKeep => {
                "`kh` and `kl` keep no more than are rolled, of at most 255 dice of 1,000 sides"
            }
            Self::NeedsAlloc => "dice of several groups need the feature `alloc` of `statblock`",
        })
    }
}

impl core::error::Error for ParseDiceError {}
