//! Exact fractions of any size, and ways to show them to people.

use std::cmp::Ordering;
use std::fmt;

use super::budget::Budget;
use super::exact;
use crate::model::Chance;
use crate::number::{Integer, Natural};

/// A number with more digits than this is shortened by [`Fraction::brief`].
const LONGEST_WHOLE_NUMBER: usize = 24;

/// A reduced fraction, shown like `1/3` or `1/1`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fraction {
    numerator: Integer,
    denominator: Natural,
}

impl Fraction {
    /// A fraction whose parts have no common factor.
    pub(super) fn reduced(numerator: Integer, denominator: Natural) -> Self {
        Self { numerator, denominator }
    }

    /// The fraction of this size with the sign of `other`.
    pub(super) fn with_sign_of(self, other: &Integer) -> Self {
        Self { numerator: other.with_magnitude(self.numerator.magnitude().clone()), ..self }
    }

    /// `0/1`.
    pub fn zero() -> Self {
        Self::from(Chance::ratio(0, 1))
    }

    /// Whether it is zero.
    pub fn is_zero(&self) -> bool {
        self.numerator.magnitude().is_zero()
    }

    /// Whether it is a whole number.
    pub fn is_whole(&self) -> bool {
        self.denominator == Natural::ONE
    }

    /// The top.
    pub fn numerator(&self) -> &Integer {
        &self.numerator
    }

    /// The bottom, at least 1.
    pub fn denominator(&self) -> &Natural {
        &self.denominator
    }

    fn size(&self) -> Size {
        Size::of(self.numerator.magnitude(), &self.denominator)
    }

    fn compare_size(&self, other: &Self) -> Ordering {
        let (own, others) = (self.numerator.magnitude(), other.numerator.magnitude());
        if self.denominator == other.denominator || own.is_zero() || others.is_zero() {
            return own.cmp(others);
        }
        // Sorting thousands of long fractions shouldn't multiply them all out.
        let (a, b) = (self.size(), other.size());
        let ratio = Size { scale: a.scale / b.scale, shift: a.shift - b.shift }.get();
        if (ratio - 1.0).abs() > 1e-9 {
            return ratio.total_cmp(&1.0);
        }
        (own * &other.denominator).cmp(&(others * &self.denominator))
    }

    /// A float near it, which is 0 for odds too small for one.
    pub fn to_f64(&self) -> f64 {
        let size = self.size().get();
        if self.numerator.is_negative() { -size } else { size }
    }

    /// Rounded, like `3.5` or `-0.00417`.
    pub fn decimal(&self) -> String {
        let sign = if self.numerator.is_negative() { "-" } else { "" };
        format!("{sign}{}", self.size().text(4))
    }

    /// Odds as a rounded percentage, like `33.33%` or `7.89e-129%`. Only certainty is `100%`.
    pub fn percent(&self) -> String {
        let text = Size::of(&self.numerator.magnitude().times(100), &self.denominator).text(2);
        if text == "100" && !self.is_whole() { ">99.99%".to_owned() } else { text + "%" }
    }

    /// Odds like `1 in 3`, `1 in 2.67` or `1 in 1.27e130`; or else `never` or `always`.
    pub fn one_in(&self) -> String {
        if self.is_whole() {
            return if self.is_zero() { "never" } else { "always" }.to_owned();
        }
        match Size::of(&self.denominator, self.numerator.magnitude()).text(2).as_str() {
            "1" => "1 in 1.00".to_owned(),
            text => format!("1 in {text}"),
        }
    }

    /// The fraction, with a long number cut to its first digits, like `1/126765…(131 digits)`.
    pub fn brief(&self) -> String {
        let shorten = |number: String| match number.trim_start_matches('-').len() {
            digits if digits > LONGEST_WHOLE_NUMBER => {
                format!("{}…({digits} digits)", &number[..6])
            }
            _ => number,
        };
        format!("{}/{}", shorten(self.numerator.to_string()), shorten(self.denominator.to_string()))
    }
}

/// `scale * 2^shift`: a float whose exponent has no limit.
struct Size {
    scale: f64,
    shift: i64,
}

impl Size {
    fn of(top: &Natural, bottom: &Natural) -> Self {
        let split = |number: &Natural| {
            let shift = number.bits().saturating_sub(64);
            (number.bits_from(shift) as f64, shift as i64)
        };
        let (top, bottom) = (split(top), split(bottom));
        Self { scale: top.0 / bottom.0, shift: top.1 - bottom.1 }
    }

    fn get(&self) -> f64 {
        self.scale * (self.shift as f64).exp2()
    }

    /// With up to `places` decimals, or more where that would leave fewer than three figures.
    fn text(&self, places: usize) -> String {
        if self.scale == 0.0 {
            return "0".to_owned();
        }
        let trimmed = |text: String| text.trim_end_matches('0').trim_end_matches('.').to_owned();
        let log = self.scale.log10() + self.shift as f64 * std::f64::consts::LOG10_2;
        let exponent = (log + 1e-9).floor();
        if (-4.0..12.0).contains(&exponent) {
            let places = places.max((2.0 - exponent).max(0.0) as usize);
            return trimmed(format!("{:.places$}", self.get()));
        }
        match trimmed(format!("{:.2}", 10f64.powf(log - exponent))).as_str() {
            "10" => format!("1e{}", exponent + 1.0),
            figures => format!("{figures}e{exponent}"),
        }
    }
}

impl From<Chance> for Fraction {
    fn from(chance: Chance) -> Self {
        Self::reduced(
            Integer::new(chance.numerator().into()),
            Natural::new(chance.denominator().into()),
        )
    }
}

impl<'a> std::iter::Sum<&'a Self> for Fraction {
    fn sum<I: Iterator<Item = &'a Self>>(terms: I) -> Self {
        let gcd = |a: &Natural, b: &Natural| {
            exact::gcd(a, b, &mut Budget::new(usize::MAX)).expect("there is no limit")
        };
        let (mut top, mut bottom) = (Integer::ZERO, Natural::ONE);
        for term in terms {
            // The odds of one distribution soon all divide the running denominator.
            if !(&bottom % &term.denominator).is_zero() {
                let factor = &term.denominator / &gcd(&bottom, &term.denominator);
                (top, bottom) = (top.scaled(&factor), &bottom * &factor);
            }
            top += &term.numerator.scaled(&(&bottom / &term.denominator));
        }
        let common = gcd(top.magnitude(), &bottom);
        Self::reduced(top.with_magnitude(top.magnitude() / &common), &bottom / &common)
    }
}

impl Ord for Fraction {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self.numerator.is_negative(), other.numerator.is_negative()) {
            (false, false) => self.compare_size(other),
            (true, true) => other.compare_size(self),
            (own, others) => others.cmp(&own),
        }
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.numerator, self.denominator)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(odds: &Fraction) -> String {
        [odds.brief(), odds.percent(), odds.one_in()].join(" | ")
    }

    #[test]
    fn odds_are_rounded_without_becoming_certain_or_impossible() {
        for (top, bottom, text) in [
            (0, 1, "0/1 | 0% | never"),
            (1, 1, "1/1 | 100% | always"),
            (1, 3, "1/3 | 33.33% | 1 in 3"),
            (3, 8, "3/8 | 37.5% | 1 in 2.67"),
            (1, 10, "1/10 | 10% | 1 in 10"),
            (1, 216, "1/216 | 0.463% | 1 in 216"),
            (1, 1_000_000, "1/1000000 | 0.0001% | 1 in 1000000"),
            (1, 10_000_001, "1/10000001 | 1e-5% | 1 in 10000001"),
            (999_999, 1_000_000, "999999/1000000 | >99.99% | 1 in 1.00"),
        ] {
            assert_eq!(shown(&Chance::ratio(top, bottom).into()), text);
        }
    }

    #[test]
    fn odds_too_small_for_a_float_keep_their_figures() {
        let odds = Fraction::reduced(Integer::new(1), Natural::new(6).pow(1000));
        assert_eq!(shown(&odds), "1/141661…(779 digits) | 7.06e-777% | 1 in 1.42e778");
        assert!(Fraction::zero() < odds && odds < Chance::ratio(1, 6).into());
    }

    #[test]
    fn fractions_of_either_sign_order_and_sum() {
        let of = |(top, bottom)| Fraction::reduced(Integer::new(top), Natural::new(bottom));
        let near = 1 << 80;
        let ascending =
            [(-3, 2), (-1, 2), (-1, 3), (0, 1), (1, near + 1), (1, near), (2, 1)].map(of);
        for (i, a) in ascending.iter().enumerate() {
            for (j, b) in ascending.iter().enumerate() {
                assert_eq!(a.cmp(b), i.cmp(&j), "{a} and {b}");
            }
        }
        assert_eq!(ascending[..4].iter().sum::<Fraction>(), of((-7, 3)));
    }
}
