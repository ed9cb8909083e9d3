//! Exact numbers.

use core::cmp::Ordering;
use core::fmt;
use core::ops::{Add, Div, Mul, Neg, Sub};

use crate::Chance;
use crate::parse::gcd;

/// An exact number: a reduced fraction whose parts fit `i64`. It displays like `3/2` or `2`.
///
/// No operation panics. A result that doesn't fit is rounded toward zero, to the nearest fraction
/// that does, and a division by zero gives 0. Rules are proved to stay within the range of `i64`.
///
/// ```
/// use statblock::{Rational, Rounding};
///
/// const MARKUP: Rational = Rational::new(115, 100);
/// assert_eq!(Rational::whole(100).times(MARKUP).rounded(Rounding::Down), 115);
/// assert_eq!("150%".parse(), Ok(Rational::new(3, 2)));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rational {
    numerator: i64,
    denominator: i64,
}

/// A way from a number to an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rounding {
    /// `round`, which takes halves away from zero.
    Nearest,
    /// `floor`.
    Down,
    /// `ceil`.
    Up,
    /// `trunc`.
    TowardZero,
}

impl Rounding {
    /// `numerator / denominator`, rounded.
    ///
    /// # Panics
    /// If `denominator` is not positive.
    #[inline]
    pub const fn divide(self, numerator: i64, denominator: i64) -> i64 {
        assert!(denominator > 0, "the denominator must be positive");
        let (whole, rest) = (numerator / denominator, numerator % denominator);
        match self {
            Self::Nearest if rest.abs() >= denominator - rest.abs() => whole + rest.signum(),
            Self::Down if rest < 0 => whole - 1,
            Self::Up if rest > 0 => whole + 1,
            _ => whole,
        }
    }

    /// A float, rounded and held to the range of `i64`. NaN gives 0.
    #[inline]
    pub const fn float(self, number: f64) -> i64 {
        let whole = number as i64;
        let rest = number - whole as f64;
        match self {
            Self::Nearest if rest >= 0.5 => whole.saturating_add(1),
            Self::Nearest if rest <= -0.5 => whole.saturating_sub(1),
            Self::Down if rest < 0.0 => whole.saturating_sub(1),
            Self::Up if rest > 0.0 => whole.saturating_add(1),
            _ => whole,
        }
    }
}

/// The greatest fraction up to `top / bottom` whose parts are at most `most` and `i64::MAX`.
///
/// The convergents of a continued fraction close in from alternate sides. When the next doesn't
/// fit, the last and the furthest step toward the next are the neighbours on either side.
const fn truncated(mut top: u128, mut bottom: u128, most: u128) -> (u128, u128) {
    let (mut before, mut last, mut is_last_below) = ((0, 1), (1, 0), false);
    while bottom != 0 {
        let mut steps = top / bottom;
        if let Some(room) = (most - before.0).checked_div(last.0) {
            steps = crate::min!(steps, room);
        }
        if let Some(room) = (i64::MAX as u128 - before.1).checked_div(last.1) {
            steps = crate::min!(steps, room);
        }
        let next = (before.0 + steps * last.0, before.1 + steps * last.1);
        if steps < top / bottom {
            return if is_last_below { last } else { next };
        }
        (before, last, is_last_below) = (last, next, !is_last_below);
        (top, bottom) = (bottom, top % bottom);
    }
    last
}

impl Rational {
    /// 0.
    pub const ZERO: Self = Self::whole(0);
    /// 1.
    pub const ONE: Self = Self::whole(1);
    /// The least.
    pub const MIN: Self = Self::whole(i64::MIN);
    /// The greatest.
    pub const MAX: Self = Self::whole(i64::MAX);

    /// `numerator / denominator`.
    #[inline]
    pub const fn new(numerator: i64, denominator: i64) -> Self {
        Self::nearest(numerator as i128, denominator as i128)
    }

    /// An integer.
    #[inline]
    pub const fn whole(number: i64) -> Self {
        Self { numerator: number, denominator: 1 }
    }

    /// `numerator / denominator`, rounded if it must be.
    pub const fn nearest(numerator: i128, denominator: i128) -> Self {
        if denominator == 0 {
            return Self::ZERO;
        }
        let is_negative = (numerator < 0) != (denominator < 0);
        let (top, bottom) = (numerator.unsigned_abs(), denominator.unsigned_abs());
        let (top, bottom) = if top <= i64::MAX as u128 && bottom <= i64::MAX as u128 {
            let common = gcd(top, bottom) as u64;
            ((top as u64 / common) as u128, (bottom as u64 / common) as u128)
        } else {
            truncated(top, bottom, i64::MAX as u128 + is_negative as u128)
        };
        let numerator = if is_negative { -(top as i128) } else { top as i128 };
        Self { numerator: numerator as i64, denominator: bottom as i64 }
    }

    /// A probability as a number. One that may come up is never rounded to 0.
    pub const fn from_chance(chance: Chance) -> Self {
        match Self::nearest(chance.numerator() as i128, chance.denominator() as i128) {
            Self { numerator: 0, .. } if chance.numerator() > 0 => Self::new(1, i64::MAX),
            number => number,
        }
    }

    /// A float, to 62 binary places. NaN gives 0.
    pub const fn from_f64(number: f64) -> Self {
        Self::nearest((number * (1u64 << 62) as f64) as i128, 1 << 62)
    }

    /// The top of the fraction.
    #[inline]
    pub const fn numerator(self) -> i64 {
        self.numerator
    }

    /// The bottom of the fraction, at least 1.
    #[inline]
    pub const fn denominator(self) -> i64 {
        self.denominator
    }

    /// The two numerators over the product of the denominators, and that product.
    const fn aligned(self, other: Self) -> (i128, i128, i128) {
        let (own, others) = (self.denominator as i128, other.denominator as i128);
        (self.numerator as i128 * others, other.numerator as i128 * own, own * others)
    }

    /// `+`, for a `const fn`.
    #[must_use]
    pub const fn plus(self, other: Self) -> Self {
        let (a, b, denominator) = self.aligned(other);
        Self::nearest(a + b, denominator)
    }

    /// `-`, for a `const fn`.
    #[must_use]
    pub const fn minus(self, other: Self) -> Self {
        let (a, b, denominator) = self.aligned(other);
        Self::nearest(a - b, denominator)
    }

    /// `*`, for a `const fn`.
    #[must_use]
    pub const fn times(self, other: Self) -> Self {
        Self::nearest(self.numerator as i128 * other.numerator as i128, self.aligned(other).2)
    }

    /// `/`, for a `const fn`.
    #[must_use]
    pub const fn over(self, other: Self) -> Self {
        let (a, b, _) = self.aligned(other);
        Self::nearest(a, b)
    }

    /// Unary `-`, for a `const fn`.
    #[must_use]
    pub const fn negated(self) -> Self {
        Self::nearest(-(self.numerator as i128), self.denominator as i128)
    }

    /// The distance from zero.
    #[must_use]
    pub const fn abs(self) -> Self {
        if self.numerator < 0 { self.negated() } else { self }
    }

    /// [`Ord::min`], for a `const fn`.
    #[must_use]
    pub const fn at_most(self, other: Self) -> Self {
        if self.compare(other).is_lt() { self } else { other }
    }

    /// [`Ord::max`], for a `const fn`.
    #[must_use]
    pub const fn at_least(self, other: Self) -> Self {
        if self.compare(other).is_gt() { self } else { other }
    }

    /// This to a power, by repeated squaring. Each product is rounded if it must be.
    #[must_use]
    pub const fn pow(self, exponent: i128) -> Self {
        let mut base = if exponent < 0 { Self::ONE.over(self) } else { self };
        let (mut power, mut left) = (Self::ONE, exponent.unsigned_abs());
        while left > 0 {
            if left % 2 == 1 {
                power = power.times(base);
            }
            (base, left) = (base.times(base), left / 2);
        }
        power
    }

    /// [`Ord::cmp`], for a `const fn`.
    #[inline]
    pub const fn compare(self, other: Self) -> Ordering {
        let (a, b, _) = self.aligned(other);
        crate::__compare!(a, b)
    }

    /// An integer next to it.
    #[inline]
    pub const fn rounded(self, rounding: Rounding) -> i64 {
        rounding.divide(self.numerator, self.denominator)
    }

    /// As a probability, held to `0..=1`.
    pub const fn to_chance(self) -> Chance {
        Chance::ratio(self.numerator as i128, self.denominator as i128)
    }

    /// Its size as `bits / 2^shift`, with a last bit that is set if any after it would be.
    const fn binary(self) -> (u128, u32) {
        let (top, bottom) = (self.numerator.unsigned_abs() as u128, self.denominator as u128);
        let shift = top.leading_zeros() % 128;
        let wide = top << shift;
        ((wide / bottom) | !wide.is_multiple_of(bottom) as u128, shift)
    }

    /// The nearest `f64`.
    pub const fn to_f64(self) -> f64 {
        let (bits, shift) = self.binary();
        bits as f64 / (1u128 << shift) as f64 * self.numerator.signum() as f64
    }

    /// The nearest `f32`.
    pub const fn to_f32(self) -> f32 {
        let (bits, shift) = self.binary();
        // Halved, so that the largest doesn't round up to infinity.
        (((bits >> 1 | bits & 1) as f32) as f64 * 2.0 / (1u128 << shift) as f64) as f32
            * self.numerator.signum() as f32
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $function:ident;)*) => {$(
        impl $name for Rational {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.$function(other)
            }
        }
    )*};
}

operators! { Add add plus; Sub sub minus; Mul mul times; Div div over; }

impl Neg for Rational {
    type Output = Self;

    fn neg(self) -> Self {
        self.negated()
    }
}

impl Default for Rational {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<i64> for Rational {
    fn from(number: i64) -> Self {
        Self::whole(number)
    }
}

impl Ord for Rational {
    fn cmp(&self, other: &Self) -> Ordering {
        self.compare(*other)
    }
}

impl PartialOrd for Rational {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Rational {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.denominator {
            1 => crate::text::pad(f, self.numerator),
            _ => crate::text::pad(f, format_args!("{}/{}", self.numerator, self.denominator)),
        }
    }
}

impl fmt::Debug for Rational {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
