//! Odds and means that know how exact they are, and never show themselves as more so.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use super::{Fraction, FractionText};
use crate::model::Method;

/// Numeric figures that are closer than this part of their size may be the same.
const NOISE: f64 = 1e-9;

/// A fraction with a denominator from here on tells people less than its decimal does.
const LONG_DENOMINATOR: u64 = 1_000_000_000;

/// Odds or a mean, with the method that found it.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// The number. It is for comparing and adding; only an exact one may be shown as a fraction.
    pub value: Fraction,
    /// How it was found.
    pub method: Method,
    /// For an estimate, the ends of its 95% interval, if it can be given one.
    pub interval: Option<[f64; 2]>,
}

// No interval has NaN for an end.
impl Eq for Figure {}

impl Figure {
    /// A figure without an interval.
    pub fn new(value: Fraction, method: Method) -> Self {
        Self { value, method, interval: None }
    }

    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        self.value.to_f64()
    }

    /// How far the interval reaches on its longer side.
    pub fn margin(&self) -> Option<f64> {
        self.interval.map(|[low, high]| (high - self.to_f64()).max(self.to_f64() - low))
    }

    /// Odds like `66.38%` if exact, `≈ 66.38%` if numeric, and `66.4% ± 0.2` if estimated.
    pub fn percent(&self) -> String {
        match (self.method, self.margin(), self.value.percent()) {
            (Method::Exact, _, text) => text,
            (_, Some(margin), _) => with_margin(100.0 * self.to_f64(), "%", 100.0 * margin),
            (_, None, text) => format!("≈ {}", text.replace(">99.99", "100")),
        }
    }

    /// A number like `3.5` if exact, `≈ 3.5` if numeric, and `3.51 ± 0.02` if estimated.
    pub fn decimal(&self) -> String {
        match (self.method, self.margin()) {
            (Method::Exact, _) => self.value.decimal(),
            (_, Some(margin)) => with_margin(self.to_f64(), "", margin),
            (_, None) => format!("≈ {}", self.value.decimal()),
        }
    }

    /// Odds like `1 in 3` or `≈ 1 in 1.51`. Rolls can't tell that something is `never` or `always`.
    pub fn one_in(&self) -> String {
        match self.method {
            Method::Estimate if self.value.is_zero() => "in no roll".to_owned(),
            Method::Estimate if self.value.is_whole() => "in every roll".to_owned(),
            Method::Exact => self.value.one_in(),
            _ if self.value.is_whole() => self.value.one_in(),
            _ => format!("≈ {}", self.value.one_in()),
        }
    }

    /// The fraction, like `3/8`, if it is exact and short enough to tell a person something.
    pub fn short_fraction(&self) -> Option<String> {
        let is_short = *self.value.denominator() < LONG_DENOMINATOR.into();
        (self.method == Method::Exact && is_short).then(|| self.value.to_string())
    }

    /// For programs: the whole fraction if it is exact, and otherwise [`Self::digits`].
    pub fn in_full(&self) -> String {
        if self.method == Method::Exact { self.value.to_string() } else { self.digits() }
    }

    /// A decimal of up to 12 digits, like `0.663812345678` or `7.06e-779`.
    pub fn digits(&self) -> String {
        let number = self.value.as_ref();
        // Odds that are too small for a float are scaled into its range, and the exponent put back.
        let bits = number.denom().bits().saturating_sub(number.numer().bits());
        let tens = if bits > 900 { (bits as f64 * std::f64::consts::LOG10_2) as u32 } else { 0 };
        let top = number.numer() * BigInt::from(10).pow(tens);
        let scaled = BigRational::new_raw(top, number.denom().clone()).to_f64().unwrap_or_default();
        let text = format!("{scaled:.11e}");
        let rounded: f64 = text.parse().expect("a float reads what it wrote");
        if rounded == 1.0 && tens == 0 && number.numer() < number.denom() {
            return "0.999999999999".to_owned();
        } else if tens == 0 && (rounded == 0.0 || (1e-6..1e15).contains(&rounded.abs())) {
            return rounded.to_string();
        }
        let (digits, exponent) = text.split_once('e').expect("the format has an exponent");
        let exponent = exponent.parse::<i64>().expect("it is a number") - i64::from(tens);
        format!("{}e{exponent}", digits.trim_end_matches('0').trim_end_matches('.'))
    }

    /// Whether the two are sure to differ, by more than rounding or the luck of the rolls.
    pub fn differs_from(&self, other: &Self) -> bool {
        let (a, b) = (self.value.as_ref(), other.value.as_ref());
        match self.method.max(other.method) {
            _ if a == b => false,
            Method::Exact => true,
            Method::Numeric => {
                ((a - b).abs() / a.abs().max(b.abs())).to_f64().is_none_or(|part| part > NOISE)
            }
            Method::Estimate => {
                let ends = |figure: &Self| figure.interval.unwrap_or([figure.to_f64(); 2]);
                ends(self)[0] > ends(other)[1] || ends(other)[0] > ends(self)[1]
            }
        }
    }
}

/// A number to the place of its margin's first digit. The margin is rounded up.
fn with_margin(number: f64, unit: &str, margin: f64) -> String {
    if margin <= 0.0 {
        return format!("{number}{unit} ± 0");
    }
    let places = (-margin.log10().floor()).clamp(0.0, 17.0);
    let shown = (margin * 10f64.powf(places) - 1e-9).ceil() / 10f64.powf(places);
    let places = (-(shown.log10() + 1e-9).floor()).clamp(0.0, 17.0) as usize;
    format!("{number:.places$}{unit} ± {shown:.places$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn figure(top: u128, bottom: u128, method: Method) -> Figure {
        Figure::new(Fraction::new(top, bottom), method)
    }

    #[test]
    fn each_method_shows_itself() {
        let shown = |figure: &Figure| [figure.percent(), figure.one_in(), figure.in_full()];
        assert_eq!(shown(&figure(2, 3, Method::Exact)), ["66.67%", "1 in 1.5", "2/3"]);
        let numeric = figure(2, 3, Method::Numeric);
        assert_eq!(shown(&numeric), ["≈ 66.67%", "≈ 1 in 1.5", "0.666666666667"]);
        assert_eq!(numeric.short_fraction(), None);
        for (interval, text) in [
            ([0.6648, 0.6685], "66.7% ± 0.2"),
            ([0.657, 0.676], "67% ± 1"),
            ([0.66661, 0.66672], "66.667% ± 0.006"),
        ] {
            let estimate = Figure { interval: Some(interval), ..figure(2, 3, Method::Estimate) };
            assert_eq!(estimate.percent(), text);
        }
    }

    #[test]
    fn decimals_keep_the_digits_of_tiny_odds_and_never_become_certain() {
        let tiny = BigRational::new(1.into(), BigInt::from(6).pow(1000));
        assert_eq!(Figure::new(tiny.into(), Method::Numeric).in_full(), "7.05910458617e-779");
        assert_eq!(figure(1, 10u128.pow(20), Method::Numeric).in_full(), "1e-20");
        let nearly = figure(10u128.pow(20) - 1, 10u128.pow(20), Method::Numeric);
        assert_eq!([nearly.in_full(), nearly.percent()], ["0.999999999999", "≈ 100%"]);
    }

    #[test]
    fn rounding_is_no_difference() {
        let near = |method| figure(10u128.pow(15) + 1, 3 * 10u128.pow(15), method);
        assert!(near(Method::Exact).differs_from(&figure(1, 3, Method::Exact)));
        assert!(!near(Method::Numeric).differs_from(&figure(1, 3, Method::Exact)));
        assert!(figure(1, 1 << 100, Method::Numeric).differs_from(&figure(0, 1, Method::Numeric)));
    }
}
