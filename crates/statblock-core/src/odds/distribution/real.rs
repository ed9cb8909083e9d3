//! Floats that neither underflow nor overflow.
//!
//! Only IEEE addition, multiplication and division are used, so every machine gets the same bits.

use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::ToPrimitive;

/// The bits between one level and the next.
const LEVEL_BITS: i64 = 512;
const LEVEL: f64 = power_of_two(LEVEL_BITS);
const HIGH: f64 = power_of_two(LEVEL_BITS / 2);
const LOW: f64 = power_of_two(-LEVEL_BITS / 2);

const fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

/// A number above zero: `scale * LEVEL^level`, with `scale` in `LOW..HIGH`.
///
/// Levels are so wide that nearly all arithmetic stays on one, and is that of plain floats.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Real {
    level: i64,
    scale: f64,
}

impl Real {
    fn new(scale: f64, level: i64) -> Self {
        if scale >= HIGH {
            Self { scale: scale / LEVEL, level: level.saturating_add(1) }
        } else if scale < LOW {
            Self { scale: scale * LEVEL, level: level.saturating_sub(1) }
        } else {
            Self { scale, level }
        }
    }

    /// The nearest to a whole number above zero.
    pub fn of(whole: &BigUint) -> Self {
        if let Some(small) = whole.to_u64() {
            return Self { scale: small as f64, level: 0 };
        }
        let shift = whole.bits() as i64 - 64;
        let leading = (whole >> shift).to_u64().expect("64 bits are left") as f64;
        Self::new(leading * power_of_two(shift % LEVEL_BITS), shift / LEVEL_BITS)
    }

    pub fn plus(self, other: Self) -> Self {
        let (high, low) = if self.level >= other.level { (self, other) } else { (other, self) };
        match high.level.saturating_sub(low.level) {
            0 => Self::new(high.scale + low.scale, high.level),
            1 => Self::new(high.scale + low.scale / LEVEL, high.level),
            _ => high,
        }
    }

    pub fn times(self, other: Self) -> Self {
        Self::new(self.scale * other.scale, self.level.saturating_add(other.level))
    }

    pub fn over(self, other: Self) -> Self {
        Self::new(self.scale / other.scale, self.level.saturating_sub(other.level))
    }

    /// Adds `a * b` if no level changes by that, and says whether it did.
    #[inline(always)]
    pub fn add_level_product(&mut self, a: Self, b: Self) -> bool {
        let sum = self.scale + a.scale * b.scale;
        let is_level = self.level as i128 == a.level as i128 + b.level as i128 && sum < HIGH;
        if is_level {
            self.scale = sum;
        }
        is_level
    }

    /// About how many machine words [`Self::to_fraction`] makes.
    pub fn words(self) -> usize {
        usize::try_from(self.level.unsigned_abs()).unwrap_or(usize::MAX).saturating_mul(8) | 2
    }

    /// The very same number as a reduced fraction.
    pub fn to_fraction(self) -> BigRational {
        let bits = self.scale.to_bits();
        let digits = bits & ((1 << 52) - 1) | 1 << 52;
        let zeros = digits.trailing_zeros();
        let exponent = (bits >> 52) as i64 - 1075 + i64::from(zeros) + self.level * LEVEL_BITS;
        let top = BigUint::from(digits >> zeros) << exponent.max(0);
        BigRational::new_raw(top.into(), (BigUint::ONE << (-exponent).max(0)).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(real: Real, exact: &BigRational) -> f64 {
        ((real.to_fraction() - exact) / exact).to_f64().unwrap().abs()
    }

    #[test]
    fn arithmetic_keeps_its_digits_far_outside_the_range_of_a_float() {
        let wholes = [0, 1, 40, 99, 100, 161, 162, 200, 300, 323, 485, 3000]
            .map(|exponent| BigUint::from(3u8).pow(exponent));
        for a in &wholes {
            for b in &wholes {
                let (x, y) = (Real::of(a), Real::of(b));
                let [a, b] = [a, b].map(|whole| BigRational::from_integer(whole.clone().into()));
                assert!(error(x.plus(y), &(&a + &b)) < 1e-15);
                assert!(error(x.times(y), &(&a * &b)) < 1e-15);
                assert!(error(x.over(y), &(&a / &b)) < 1e-15);
                assert_eq!(x.partial_cmp(&y), Some(a.cmp(&b)));
            }
        }
    }
}
