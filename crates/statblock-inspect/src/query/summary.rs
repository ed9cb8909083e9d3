//! The middle and the spread of a random number.

use num_integer::Integer;
use statblock_core::model::{Model, Type, Value};
use statblock_core::odds::{Confidence, Distribution, Fraction, FractionText, Method};

use super::cell::{Cell, rounded};

/// Figures that stand for a whole distribution. A percentile is the least value that is not
/// exceeded that often.
#[derive(Clone, Debug)]
pub struct Summary {
    pub mean: Cell,
    /// The standard deviation.
    pub deviation: f64,
    /// The 10th percentile.
    pub low: Value,
    pub median: Value,
    /// The 90th percentile.
    pub high: Value,
    /// How all but the mean were found.
    pub method: Method,
}

impl Summary {
    /// The summary of a distribution, if its every value is a number.
    pub fn of(distribution: &Distribution) -> Option<Self> {
        let (rough_mean, deviation) = distribution.spread()?;
        let method = distribution.method();
        let [low, median, high] = match method {
            Method::Numeric => rough_deciles(distribution.outcomes(), [1, 5, 9]),
            Method::Exact | Method::Estimate => deciles(distribution.outcomes(), [1, 5, 9]),
        };
        let mean = match distribution.mean_figure() {
            Some(mean) => Cell::mean(&mean),
            None => Cell {
                interval: distribution.mean_interval(Confidence::USUAL),
                ..Cell::number(rough_mean).found_by(method)
            },
        };
        Some(Self { mean, deviation, low, median, high, method })
    }

    /// The lines that follow that of the mean.
    pub fn lines(&self, model: &Model, ty: &Type) -> [String; 2] {
        let text = |value| Cell::value(model, value, ty).text;
        let mark = if self.method == Method::Exact { "" } else { "≈ " };
        let mut spread = format!(
            "spread: {mark}{} to {} (10th to 90th percentile)",
            text(&self.low),
            text(&self.high)
        );
        if self.deviation.is_finite() {
            spread += &format!(", standard deviation {mark}{}", rounded(self.deviation));
        }
        [format!("median: {mark}{}", text(&self.median)), spread]
    }
}

/// The values at some tenths of numeric odds, which meet a tenth if they are within rounding of it.
fn rough_deciles<const N: usize>(outcomes: &[(Value, Fraction)], tenths: [u32; N]) -> [Value; N] {
    let (mut at, mut reached) = (0, outcomes[0].1.to_f64());
    tenths.map(|tenth| {
        while reached < f64::from(tenth) / 10.0 - 1e-11 {
            at += 1;
            reached += outcomes[at].1.to_f64();
        }
        outcomes[at].0.clone()
    })
}

/// The values at some ascending tenths. Dice often land on one exactly, so floats won't do, and
/// whole numbers over one denominator are far quicker to add than fractions.
fn deciles<const N: usize>(outcomes: &[(Value, Fraction)], tenths: [u32; N]) -> [Value; N] {
    let mut total = outcomes[0].1.denominator().clone();
    for (_, odds) in outcomes {
        if !total.is_multiple_of(odds.denominator()) {
            total = total.lcm(odds.denominator());
        }
    }
    let weight = |at: usize| {
        let odds = &outcomes[at].1;
        &total / odds.denominator() * odds.numerator().magnitude() * 10u32
    };
    let (mut at, mut reached) = (0, weight(0));
    tenths.map(|tenth| {
        let wanted = &total * tenth;
        while reached < wanted {
            at += 1;
            reached += weight(at);
        }
        outcomes[at].0.clone()
    })
}
