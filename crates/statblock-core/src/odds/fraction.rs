//! Showing exact fractions to people.

use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, ToPrimitive, Zero};
use statblock::Fraction;

/// A number with more digits than this is shortened by [`FractionText::brief`].
const LONGEST_WHOLE_NUMBER: usize = 24;

/// The ways in which a [`Fraction`] is shown.
pub trait FractionText {
    /// The top.
    fn numerator(&self) -> &BigInt;

    /// The bottom, at least 1.
    fn denominator(&self) -> &BigUint;

    /// Whether it is zero.
    fn is_zero(&self) -> bool {
        self.numerator().is_zero()
    }

    /// Whether it is a whole number.
    fn is_whole(&self) -> bool {
        *self.denominator() == BigUint::ONE
    }

    /// Rounded, like `3.5` or `-0.00417`.
    fn decimal(&self) -> String {
        let sign = if self.numerator().is_negative() { "-" } else { "" };
        format!("{sign}{}", Size::of(self.numerator().magnitude(), self.denominator()).text(4))
    }

    /// Odds as a rounded percentage, like `33.33%` or `7.89e-129%`. Only certainty is `100%`.
    fn percent(&self) -> String {
        let text = Size::of(&(self.numerator().magnitude() * 100u32), self.denominator()).text(2);
        if text == "100" && !self.is_whole() { ">99.99%".to_owned() } else { text + "%" }
    }

    /// Odds like `1 in 3`, `1 in 2.67` or `1 in 1.27e130`; or else `never` or `always`.
    fn one_in(&self) -> String {
        if self.is_whole() {
            return if self.is_zero() { "never" } else { "always" }.to_owned();
        }
        match Size::of(self.denominator(), self.numerator().magnitude()).text(2).as_str() {
            "1" => "1 in 1.00".to_owned(),
            text => format!("1 in {text}"),
        }
    }

    /// The fraction, with a long number cut to its first digits, like `1/126765…(131 digits)`.
    fn brief(&self) -> String {
        let shorten = |number: String| match number.trim_start_matches('-').len() {
            digits if digits > LONGEST_WHOLE_NUMBER => {
                format!("{}…({digits} digits)", &number[..6])
            }
            _ => number,
        };
        format!(
            "{}/{}",
            shorten(self.numerator().to_string()),
            shorten(self.denominator().to_string())
        )
    }
}

impl FractionText for Fraction {
    fn numerator(&self) -> &BigInt {
        self.as_ref().numer()
    }

    fn denominator(&self) -> &BigUint {
        self.as_ref().denom().magnitude()
    }
}

/// `scale * 2^shift`: a float whose exponent has no limit.
struct Size {
    scale: f64,
    shift: i64,
}

impl Size {
    fn of(top: &BigUint, bottom: &BigUint) -> Self {
        let split = |number: &BigUint| {
            let shift = number.bits().saturating_sub(64);
            ((number >> shift).to_u64().unwrap_or_default() as f64, shift as i64)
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

#[cfg(test)]
mod tests {
    use num_rational::BigRational;
    use statblock::Chance;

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
        let odds = Fraction::from(BigRational::new(1.into(), BigInt::from(6).pow(1000)));
        assert_eq!(shown(&odds), "1/141661…(779 digits) | 7.06e-777% | 1 in 1.42e778");
        assert!(Fraction::new(0, 1) < odds && odds < Chance::ratio(1, 6).into());
    }
}
