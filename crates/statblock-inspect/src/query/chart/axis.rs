//! From numbers to places in a picture.

use crate::query::cell::rounded;

/// What the numbers on an axis are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// Any numbers.
    Numbers,
    /// Whole numbers, which get no ticks between them.
    Integers,
    /// Odds, shown as percentages.
    Shares,
}

/// A range of numbers that starts and ends on a tick, laid between two coordinates.
pub struct Axis {
    scale: Scale,
    step: f64,
    /// The first tick and the last, in steps from zero.
    ticks: (f64, f64),
    ends: (f64, f64),
}

impl Axis {
    /// An axis with room for `low` to `high`, whose ticks are at round numbers.
    pub fn new(scale: Scale, (low, high): (f64, f64), ends: (f64, f64)) -> Self {
        // Dividing first keeps the widest range finite.
        let rough = if high > low { high / 7.0 - low / 7.0 } else { 1.0 };
        let power = 10f64.powf(rough.log10().floor());
        let step =
            [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= rough).unwrap_or(10.0)
                * power;
        let step = step.max(if scale == Scale::Integers { 1.0 } else { f64::MIN_POSITIVE });
        let first = (low / step + 1e-9).floor();
        Self { scale, step, ticks: (first, (high / step - 1e-9).ceil().max(first + 1.0)), ends }
    }

    /// The coordinate of a number, to a tenth of a pixel.
    pub fn place(&self, number: f64) -> f64 {
        let part = (number / self.step - self.ticks.0) / (self.ticks.1 - self.ticks.0).max(1.0);
        ((self.ends.0 + part.clamp(0.0, 1.0) * (self.ends.1 - self.ends.0)) * 10.0).round() / 10.0
    }

    /// The coordinate and label of each tick.
    pub fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        (0..=(self.ticks.1 - self.ticks.0) as usize).map(|tick| {
            let number = (self.ticks.0 + tick as f64) * self.step;
            let (factor, unit) = if self.scale == Scale::Shares { (100.0, "%") } else { (1.0, "") };
            let text = match -(self.step * factor).log10().floor() {
                places @ 1.0..=6.0 => format!("{:.*}", places as usize, number * factor),
                _ => rounded(number * factor),
            };
            (self.place(number), text + unit)
        })
    }
}
