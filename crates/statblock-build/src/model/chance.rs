//! Exact probabilities, and the ways to write them.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use crate::number::gcd;

/// A probability, as a reduced fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chance {
    numerator: u64,
    denominator: u64,
}

impl Chance {
    /// The language's `ratio`: `a / b`, held to `0..=1`. Over zero, a positive number is certain
    /// and any other impossible. Both lie within the range of `i64` or `u64`.
    pub fn ratio(a: i128, b: i128) -> Self {
        let (a, b) = if b < 0 { (-a, -b) } else { (a, b) };
        let (a, b) = match () {
            () if a <= 0 => (0, 1),
            () if a >= b => (1, 1),
            () => (a, b),
        };
        let common = gcd(a as u128, b as u128) as i128;
        Self { numerator: (a / common) as u64, denominator: (b / common) as u64 }
    }

    /// The top of the fraction.
    pub fn numerator(self) -> u64 {
        self.numerator
    }

    /// The bottom of the fraction, at least 1.
    pub fn denominator(self) -> u64 {
        self.denominator
    }
}

const FORMS: &str = "write a chance like \"1/3\", \"1 in 3\", \"12.5%\" or 0.25";
const TOO_FINE: &str = "a chance must be a fraction whose denominator is below 2^64";

/// A decimal such as `12.5` or `1e-3`, as a numerator and a denominator.
fn decimal(text: &str) -> Result<(u128, u128), &'static str> {
    let text = text.trim();
    let text = text.strip_prefix('+').unwrap_or(text);
    let (digits, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    if whole.len() + fraction.len() == 0
        || !whole.bytes().chain(fraction.bytes()).all(|b| b.is_ascii_digit())
    {
        return Err(FORMS);
    }
    let fraction = fraction.trim_end_matches('0');
    let mantissa: u128 = format!("0{whole}{fraction}").parse().map_err(|_| TOO_FINE)?;
    let shift = i64::from(exponent.parse::<i16>().map_err(|_| FORMS)?) - fraction.len() as i64;
    let scale = 10u128.checked_pow(shift.unsigned_abs() as u32).ok_or(TOO_FINE)?;
    if shift < 0 {
        Ok((mantissa, scale))
    } else {
        Ok((mantissa.checked_mul(scale).ok_or(TOO_FINE)?, 1))
    }
}

impl FromStr for Chance {
    /// Advice for the author.
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().to_ascii_lowercase();
        if text.starts_with('-') {
            return Err("a chance can't be negative");
        }
        let (top, bottom) = match text.strip_suffix('%') {
            Some(percent) => (percent, "100"),
            None => text.split_once('/').or_else(|| text.split_once("in")).unwrap_or((&text, "1")),
        };
        let (top, bottom) = (decimal(top)?, decimal(bottom)?);
        let numerator = top.0.checked_mul(bottom.1).ok_or(TOO_FINE)?;
        let denominator = top.1.checked_mul(bottom.0).ok_or(TOO_FINE)?;
        if denominator == 0 {
            return Err("a chance can't be out of 0");
        }
        if numerator > denominator {
            return Err("a chance is at most 1; a percentage needs its sign, like \"25%\"");
        }
        let common = gcd(numerator, denominator);
        let denominator = u64::try_from(denominator / common).map_err(|_| TOO_FINE)?;
        Ok(Self { numerator: (numerator / common) as u64, denominator })
    }
}

impl Ord for Chance {
    fn cmp(&self, other: &Self) -> Ordering {
        let cross = |a: &Self, b: &Self| u128::from(a.numerator) * u128::from(b.denominator);
        cross(self, other).cmp(&cross(other, self))
    }
}

impl PartialOrd for Chance {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.numerator, self.denominator)
    }
}

#[cfg(test)]
mod tests {
    use super::Chance;

    #[test]
    fn every_form_is_exact() {
        let cases = [
            ("2/6", "1/3"),
            ("1 In 3", "1/3"),
            ("12.5 %", "1/8"),
            ("0.1", "1/10"),
            ("1e-3", "1/1000"),
            ("0", "0/1"),
            ("1", "1/1"),
        ];
        for (text, fraction) in cases {
            assert_eq!(text.parse::<Chance>().unwrap().to_string(), fraction);
        }
    }

    #[test]
    fn what_is_no_probability_is_refused() {
        for text in [
            "", ".", "25", "4/3", "1/0", "0/0", "-1/2", "1/-2", "101%", "0,5", "1e-30", "nan",
            "inf",
        ] {
            assert!(text.parse::<Chance>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_ratio_is_held_between_never_and_always() {
        for (a, b, held) in [
            (5, 2, "1/1"),
            (-1, 2, "0/1"),
            (1, -2, "0/1"),
            (-1, -2, "1/2"),
            (1, 0, "1/1"),
            (0, 0, "0/1"),
        ] {
            assert_eq!(Chance::ratio(a, b).to_string(), held);
        }
    }
}
