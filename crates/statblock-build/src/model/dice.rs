//! Dice, and the way to write them.

use std::fmt;
use std::str::FromStr;

use super::Interval;
use crate::limits::{self, Limit};

/// A sum of groups of dice and a fixed number.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Dice {
    /// The groups, as written. They are rolled in this order.
    pub terms: Vec<DiceTerm>,
    /// The sum of the plain numbers.
    pub bonus: i32,
}

/// A group of like dice. With a count or sides of 0 it adds nothing, but keeps its figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DiceTerm {
    /// Whether the group is added or taken away.
    pub sign: Sign,
    /// How many dice.
    pub count: u32,
    /// The sides of each.
    pub sides: u32,
}

/// Whether a group of dice is added or taken away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sign {
    /// Added.
    Plus,
    /// Taken away.
    Minus,
}

/// Why text is not dice.
#[derive(Clone, Copy, Debug)]
pub enum DiceError {
    /// It doesn't read as dice.
    Malformed,
    /// It is past a limit.
    Past(Limit),
}

impl DiceTerm {
    /// The lowest and highest amounts that the group adds.
    pub fn range(self) -> Interval {
        let count = if self.sides == 0 { 0 } else { i128::from(self.count) };
        let rolls = Interval::new(count, count * i128::from(self.sides));
        match self.sign {
            Sign::Plus => rolls,
            Sign::Minus => -rolls,
        }
    }
}

impl Dice {
    /// The range that every roll of any dice stays within.
    pub const ANY_ROLL: Interval =
        Interval::new(-(limits::DICE_ROLL.max as i128), limits::DICE_ROLL.max as i128);

    /// The die that rolls evenly over text like `2-8`, if `text` is such a rising range.
    pub fn of_range(text: &str) -> Option<Self> {
        let (low, high) = text.split_once('-')?;
        let (low, high) = (number(low.trim()).ok()?, number(high.trim()).ok()?);
        (low < high).then(|| Self {
            terms: vec![DiceTerm { sign: Sign::Plus, count: 1, sides: high - low + 1 }],
            bonus: low as i32 - 1,
        })
    }

    /// The lowest and highest rolls.
    pub fn range(&self) -> Interval {
        self.terms.iter().fold(Interval::point(self.bonus.into()), |sum, term| sum + term.range())
    }
}

fn number(digits: &str) -> Result<u32, DiceError> {
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(DiceError::Malformed);
    }
    let number = digits.parse().ok().filter(|&number| number as usize <= limits::DICE_ROLL.max);
    number.ok_or(DiceError::Past(limits::DICE_ROLL))
}

impl FromStr for Dice {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        let text = text.trim();
        let (mut sign, mut rest) = match text.strip_prefix('-') {
            Some(rest) => (Sign::Minus, rest),
            None => (Sign::Plus, text.strip_prefix('+').unwrap_or(text)),
        };
        let (mut terms, mut bonus) = (Vec::new(), 0i64);
        loop {
            let end = rest.find(['+', '-']).unwrap_or(rest.len());
            let part = rest[..end].trim();
            match (part.split_once(['d', 'D']), sign) {
                (Some(("", sides)), _) => {
                    terms.push(DiceTerm { sign, count: 1, sides: number(sides)? })
                }
                (Some((count, sides)), _) => {
                    terms.push(DiceTerm { sign, count: number(count)?, sides: number(sides)? })
                }
                (None, Sign::Plus) => bonus += i64::from(number(part)?),
                (None, Sign::Minus) => bonus -= i64::from(number(part)?),
            }
            if terms.len() > limits::DICE_TERMS.max {
                return Err(DiceError::Past(limits::DICE_TERMS));
            }
            sign = match rest.as_bytes().get(end) {
                Some(b'+') => Sign::Plus,
                Some(_) => Sign::Minus,
                None => break,
            };
            rest = &rest[end + 1..];
        }
        let too_large = DiceError::Past(limits::DICE_ROLL);
        let dice = Self { terms, bonus: bonus.try_into().map_err(|_| too_large)? };
        if Self::ANY_ROLL.covers(dice.range()) && Self::ANY_ROLL.contains(bonus.into()) {
            Ok(dice)
        } else {
            Err(too_large)
        }
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, term) in self.terms.iter().enumerate() {
            let sign = match term.sign {
                Sign::Minus => "-",
                Sign::Plus if position > 0 => "+",
                Sign::Plus => "",
            };
            write!(f, "{sign}{}d{}", term.count, term.sides)?;
        }
        match self.bonus {
            bonus if self.terms.is_empty() => write!(f, "{bonus}"),
            0 => Ok(()),
            bonus => write!(f, "{bonus:+}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_have_one_spelling_and_a_range() {
        let cases = [
            ("D8", "1d8", 1, 8),
            ("1d8 + 2d6 - 1", "1d8+2d6-1", 2, 19),
            ("0d0", "0d0", 0, 0),
            ("3d0", "3d0", 0, 0),
            ("-5", "-5", -5, -5),
            ("2 - d4", "-1d4+2", -2, 1),
        ];
        for (text, spelling, min, max) in cases {
            let dice: Dice = text.parse().unwrap();
            assert_eq!(
                (dice.to_string().as_str(), dice.range()),
                (spelling, Interval::new(min, max))
            );
        }
    }

    #[test]
    fn other_text_is_refused() {
        for text in [
            "",
            "d",
            "2d",
            "1d6+",
            "1 2d6",
            "2d6d6",
            "1.5d6",
            "1d6*2",
            "2d1000000000",
            "--1",
            "1000000000 + 1 - d6",
        ] {
            assert!(text.parse::<Dice>().is_err(), "{text}");
        }
    }
}
