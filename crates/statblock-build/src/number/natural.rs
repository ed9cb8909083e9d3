//! Whole numbers from zero up.

use std::cmp::Ordering;
use std::fmt::{self, Write};
use std::iter::Sum;
use std::ops::{AddAssign, Div, Mul, Rem, Sub};

use super::limbs;

/// A whole number of any size that is not negative.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Natural(Digits);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Digits {
    One(u64),
    /// Two or more, of which the last is not zero.
    Many(Vec<u64>),
}

impl Natural {
    /// 0.
    pub const ZERO: Self = Self(Digits::One(0));
    /// 1.
    pub const ONE: Self = Self(Digits::One(1));

    /// The number that `small` is.
    pub fn new(small: u128) -> Self {
        Self(match (small as u64, (small >> 64) as u64) {
            (low, 0) => Digits::One(low),
            (low, high) => Digits::Many(vec![low, high]),
        })
    }

    fn from_digits(mut digits: Vec<u64>) -> Self {
        Self(match *limbs::trimmed(&digits) {
            [] => Digits::One(0),
            [only] => Digits::One(only),
            ref many => {
                digits.truncate(many.len());
                Digits::Many(digits)
            }
        })
    }

    fn digits(&self) -> &[u64] {
        match &self.0 {
            Digits::One(only) => std::slice::from_ref(only),
            Digits::Many(digits) => digits,
        }
    }

    /// The number with these digits in base 2^32, the lowest first.
    pub fn from_halves(halves: &[u32]) -> Self {
        let (mut digits, mut at) = (vec![0; halves.len().div_ceil(2)], 0);
        while at < halves.len() {
            digits[at / 2] |= (halves[at] as u64) << (at % 2 * 32);
            at += 1;
        }
        Self::from_digits(digits)
    }

    /// Its digits in base 2^32, the lowest first, with no zero at the top.
    pub fn to_halves(&self) -> Vec<u32> {
        let (digits, len) = (self.digits(), self.bits().div_ceil(32));
        let mut halves = Vec::with_capacity(len);
        while let at = halves.len()
            && at < len
        {
            halves.push((digits[at / 2] >> (at % 2 * 32)) as u32);
        }
        halves
    }

    /// Whether it is zero.
    pub fn is_zero(&self) -> bool {
        matches!(self.0, Digits::One(0))
    }

    /// How many bits it takes to write, which for zero is none.
    pub fn bits(&self) -> usize {
        let digits = self.digits();
        64 * digits.len() - digits[digits.len() - 1].leading_zeros() as usize
    }

    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        (self.bits() <= 128).then(|| self.bits_from(0))
    }

    /// The 128 bits that start at bit `lowest`.
    pub fn bits_from(&self, lowest: usize) -> u128 {
        let (digits, at, shift) = (self.digits(), lowest / 64, lowest % 64);
        let digit = |at: usize| if at < digits.len() { digits[at] as u128 } else { 0 };
        digit(at) >> shift | (digit(at + 1) | digit(at + 2) << 64) << (64 - shift)
    }

    /// It times a small number.
    pub fn times(&self, small: u128) -> Self {
        self * &Self::new(small)
    }

    /// It to a power.
    pub fn pow(&self, exponent: u32) -> Self {
        if exponent == 0 {
            return Self::ONE;
        }
        let root = self.pow(exponent / 2);
        let square = &root * &root;
        if exponent % 2 == 1 { &square * self } else { square }
    }

    /// The quotient, rounded down, and the remainder.
    ///
    /// # Panics
    ///
    /// If `divisor` is zero.
    pub fn div_rem(&self, divisor: &Self) -> (Self, Self) {
        match (&self.0, &divisor.0) {
            (Digits::One(a), Digits::One(b)) => {
                (Self(Digits::One(a / b)), Self(Digits::One(a % b)))
            }
            (Digits::Many(digits), Digits::One(divisor)) => {
                let mut digits = digits.clone();
                let rest = limbs::divide_by_digit(&mut digits, *divisor);
                (Self::from_digits(digits), Self(Digits::One(rest)))
            }
            _ if self < divisor => (Self::ZERO, self.clone()),
            _ => {
                let (quotient, rest) = limbs::divide(self.digits(), divisor.digits());
                (Self::from_digits(quotient), Self::from_digits(rest))
            }
        }
    }
}

impl AddAssign<&Self> for Natural {
    fn add_assign(&mut self, term: &Self) {
        match (&mut self.0, term.digits()) {
            (Digits::One(a), [b]) => *self = Self::new(*a as u128 + *b as u128),
            (Digits::Many(sum), term) if sum.len() >= term.len() => {
                if limbs::add(sum, term) {
                    sum.push(1);
                }
            }
            (_, term) => *self = Self::from_digits(limbs::sum(self.digits(), term)),
        }
    }
}

impl<'a> Sum<&'a Self> for Natural {
    fn sum<I: Iterator<Item = &'a Self>>(terms: I) -> Self {
        let mut sum = Self::ZERO;
        for term in terms {
            sum += term;
        }
        sum
    }
}

impl Sub for &Natural {
    type Output = Natural;

    /// Panics if `term` is the greater.
    fn sub(self, term: Self) -> Natural {
        assert!(self >= term, "a natural number can't be negative");
        if let (Digits::One(a), Digits::One(b)) = (&self.0, &term.0) {
            return Natural(Digits::One(a - b));
        }
        let mut rest = self.digits().to_vec();
        limbs::subtract(&mut rest, term.digits(), 1);
        Natural::from_digits(rest)
    }
}

impl Mul for &Natural {
    type Output = Natural;

    fn mul(self, factor: Self) -> Natural {
        match (&self.0, &factor.0) {
            (Digits::One(a), Digits::One(b)) => Natural::new(*a as u128 * *b as u128),
            _ => Natural::from_digits(limbs::multiply(self.digits(), factor.digits())),
        }
    }
}

impl Div for &Natural {
    type Output = Natural;

    fn div(self, divisor: Self) -> Natural {
        self.div_rem(divisor).0
    }
}

impl Rem for &Natural {
    type Output = Natural;

    fn rem(self, divisor: Self) -> Natural {
        self.div_rem(divisor).1
    }
}

impl Ord for Natural {
    fn cmp(&self, other: &Self) -> Ordering {
        let (a, b) = (self.digits(), other.digits());
        if a.len() != b.len() {
            return a.len().cmp(&b.len());
        }
        let mut at = a.len() - 1;
        while at > 0 && a[at] == b[at] {
            at -= 1;
        }
        a[at].cmp(&b[at])
    }
}

impl PartialOrd for Natural {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Natural {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const FIGURES: usize = 19;
        let (mut digits, mut groups) = (self.digits().to_vec(), Vec::new());
        while digits.len() > 1 {
            groups.push(limbs::divide_by_digit(&mut digits, 10u64.pow(FIGURES as u32)));
            digits.truncate(limbs::trimmed(&digits).len());
        }
        let mut text = digits[0].to_string();
        while let Some(group) = groups.pop() {
            write!(text, "{group:0FIGURES$}")?;
        }
        f.pad(&text)
    }
}
