//! Exact probabilities.

use core::cmp::Ordering;
use core::fmt;

/// A probability, as a reduced fraction. [`Roller::chance`](crate::Roller::chance) tries one.
///
/// ```
/// use statblock::Chance;
///
/// assert_eq!(Chance::new(25, 100).to_string(), "1/4");
/// assert!(Chance::new(1, 4) < Chance::new(1, 3));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Chance {
    numerator: u64,
    denominator: u64,
}

pub(crate) const fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

impl Chance {
    /// What never comes up.
    pub const NEVER: Self = Self { numerator: 0, denominator: 1 };
    /// What always comes up.
    pub const ALWAYS: Self = Self { numerator: 1, denominator: 1 };

    /// `numerator` in `denominator`. None in any number is [`NEVER`](Self::NEVER), and else as many
    /// as the denominator or more is [`ALWAYS`](Self::ALWAYS).
    #[inline]
    pub const fn new(numerator: u64, denominator: u64) -> Self {
        if numerator == 0 {
            Self::NEVER
        } else if numerator >= denominator {
            Self::ALWAYS
        } else {
            let common = gcd(denominator, numerator);
            Self { numerator: numerator / common, denominator: denominator / common }
        }
    }

    /// The rule language's `ratio(a, b)`, for operands within `i64` or `u64`.
    #[inline]
    pub const fn ratio(a: i128, b: i128) -> Self {
        if (a < 0) == (b < 0) {
            Self::new(a.unsigned_abs() as u64, b.unsigned_abs() as u64)
        } else {
            Self::NEVER
        }
    }

    /// The top of the fraction.
    #[inline]
    pub const fn numerator(self) -> u64 {
        self.numerator
    }

    /// The bottom of the fraction, at least 1.
    #[inline]
    pub const fn denominator(self) -> u64 {
        self.denominator
    }

    /// The chance that this one doesn't come up.
    pub const fn complement(self) -> Self {
        Self::new(self.denominator - self.numerator, self.denominator)
    }

    /// The probability as a float, for display.
    pub const fn to_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }

    /// [`Ord::cmp`], for a `const fn`.
    #[inline]
    pub const fn compare(self, other: Self) -> Ordering {
        let left = self.numerator as u128 * other.denominator as u128;
        let right = other.numerator as u128 * self.denominator as u128;
        crate::__compare!(left, right)
    }
}

impl Ord for Chance {
    fn cmp(&self, other: &Self) -> Ordering {
        self.compare(*other)
    }
}

impl PartialOrd for Chance {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::text::pad(f, format_args!("{}/{}", self.numerator, self.denominator))
    }
}

impl fmt::Debug for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
