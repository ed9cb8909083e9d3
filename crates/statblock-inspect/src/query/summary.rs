//! The middle and the spread of a random number.

use num_integer::Integer;
use statblock_core::model::{Model, Type, Value};
use statblock_core::odds::{Distribution, Fraction, FractionText};

use super::cell::{Cell, distance, rounded, size};

/// Figures that stand for a whole distribution. A percentile is the least value that is not
/// exceeded that often.
#[derive(Clone, Debug)]
pub struct Summary {
    pub mean: f64,
    /// The standard deviation.
    pub deviation: f64,
    /// The 10th percentile.
    pub low: Value,
    pub median: Value,
    /// The 90th percentile.
    pub high: Value,
}

impl Summary {
    /// That of a distribution whose every value is a number.
    pub fn of_distribution(distribution: &Distribution) -> Option<Self> {
        let summary = Self::of(distribution.outcomes())?;
        Some(Self { mean: distribution.mean().map_or(summary.mean, |it| it.to_f64()), ..summary })
    }

    /// That of numbers in ascending order, with odds that sum to 1.
    pub fn of(outcomes: &[(Value, Fraction)]) -> Option<Self> {
        let terms = outcomes.iter().map(|(value, odds)| Some(size(value)? * odds.to_f64()));
        let mean = terms.sum::<Option<f64>>()?;
        let [low, median, high] = deciles(outcomes, [1, 5, 9]);
        let terms = outcomes.iter().map(|(it, odds)| Some((distance(&median, it)?, odds.to_f64())));
        let terms: Vec<(f64, f64)> = terms.collect::<Option<_>>()?;
        let centre: f64 = terms.iter().map(|(offset, odds)| offset * odds).sum();
        let variance: f64 = terms.iter().map(|(it, odds)| (it - centre).powi(2) * odds).sum();
        Some(Self { mean, deviation: variance.sqrt(), low, median, high })
    }

    /// The lines that follow that of the mean.
    pub fn lines(&self, model: &Model, ty: &Type) -> [String; 2] {
        let text = |value| Cell::value(model, value, ty).text;
        let mut spread = format!(
            "spread: {} to {} (10th to 90th percentile)",
            text(&self.low),
            text(&self.high)
        );
        if self.deviation.is_finite() {
            spread += &format!(", standard deviation {}", rounded(self.deviation));
        }
        [format!("median: {}", text(&self.median)), spread]
    }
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
