//! How far a count of rolls may be from the truth.

/// How sure an interval is, as the standard deviations of a normal distribution that it spans.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Confidence(f64);

/// The mean of fewer rolls is too far from normal to be given an interval.
const FEWEST_FOR_MEAN: u64 = 30;

impl Confidence {
    /// 95%, which answers are shown with.
    pub const USUAL: Self = Self(1.959_963_984_540_054);
    /// 99.9%, which a check must pass with.
    pub const HIGH: Self = Self(3.290_526_731_491_926);
    /// So high that more rolls would not change a verdict.
    pub const BEYOND_DOUBT: Self = Self(6.0);

    /// Wilson's score interval for a share of some rolls. It stays within 0 to 1, and holds for
    /// rare values too.
    pub fn of_share(self, share: f64, rolls: u64) -> [f64; 2] {
        let (all, squared) = (rolls as f64, self.0 * self.0);
        let hits = share * all;
        let reach = self.0 * (hits * (all - hits) / all + squared / 4.0).sqrt();
        let end = |reach: f64| ((hits + squared / 2.0 + reach) / (all + squared)).clamp(0.0, 1.0);
        [if share == 0.0 { 0.0 } else { end(-reach) }, if share == 1.0 { 1.0 } else { end(reach) }]
    }

    /// The normal interval for the mean of some rolls that have this standard deviation.
    pub fn of_mean(self, mean: f64, deviation: f64, rolls: u64) -> Option<[f64; 2]> {
        let reach = self.0 * deviation / (rolls as f64 - 1.0).sqrt();
        (rolls >= FEWEST_FOR_MEAN && reach.is_finite()).then_some([mean - reach, mean + reach])
    }
}
