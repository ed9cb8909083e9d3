//! Common divisors of large numbers.
//!
//! The library's binary method is far too slow for the thousands of 2,600-bit fractions in `1000d6`.

use std::sync::LazyLock;

use crate::odds::Fraction;
use crate::odds::budget::{Budget, Work, words};
use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

/// The greatest common divisor, by Lehmer's method: Euclid's steps are found from the leading
/// bits alone, and applied to the whole numbers dozens at a time.
pub fn gcd(a: &BigUint, b: &BigUint, budget: &mut Budget) -> Work<BigUint> {
    let (mut a, mut b) = if a < b { (b.clone(), a.clone()) } else { (a.clone(), b.clone()) };
    while !b.is_zero() {
        if let (Some(a), Some(b)) = (a.to_u64(), b.to_u64()) {
            budget.charge(8)?;
            return Ok(BigUint::from(num_integer::gcd(a, b)));
        }
        let shift = a.bits().saturating_sub(120);
        let leading = |number: &BigUint| (number >> shift).to_i128().unwrap_or_default();
        let (mut x, mut y) = (leading(&a), leading(&b));
        let (mut upper, mut lower) = ((1, 0), (0, 1));
        while y + lower.0 != 0 && y + lower.1 != 0 {
            let quotient = (x + upper.0) / (y + lower.0);
            if quotient != (x + upper.1) / (y + lower.1) {
                break;
            }
            (upper, lower) = (lower, (upper.0 - quotient * lower.0, upper.1 - quotient * lower.1));
            (x, y) = (y, x - quotient * y);
        }
        (a, b) = if upper.1 == 0 {
            budget.charge(8)?;
            let rest = budget.remainder(&a, &b)?;
            (b, rest)
        } else {
            budget.charge(50 + 2 * words(&a))?;
            // The two factors of each pair have opposite signs.
            let combine = |(of_a, of_b): (i128, i128)| {
                let (a, b) = (&a * of_a.unsigned_abs(), &b * of_b.unsigned_abs());
                if of_b <= 0 { &a - &b } else { &b - &a }
            };
            (combine(upper), combine(lower))
        };
    }
    Ok(a)
}

/// The product of the primes up to 1,000, which are those of the sides of any ordinary die.
static SMALL_FACTORS: LazyLock<BigUint> = LazyLock::new(|| {
    (2..=1000).filter(|n: &u32| (2..=n.isqrt()).all(|factor| !n.is_multiple_of(factor))).product()
});

/// Reduces many fractions that have one denominator.
pub struct Reducer<'a> {
    denominator: &'a BigUint,
    /// A small number with every prime factor of the denominator, if one was found.
    primes: Option<BigUint>,
}

impl<'a> Reducer<'a> {
    /// A reducer for only a few fractions.
    pub fn plain(denominator: &'a BigUint) -> Self {
        Self { denominator, primes: None }
    }

    pub fn new(denominator: &'a BigUint, budget: &mut Budget) -> Work<Self> {
        if words(denominator) <= 2 {
            return Ok(Self::plain(denominator));
        }
        let primes = gcd(denominator, &SMALL_FACTORS, budget)?;
        let (mut rest, mut common) = (denominator.clone(), primes.clone());
        while common != BigUint::ONE {
            rest = budget.divide(&rest, &common)?;
            common = gcd(&rest, &(&common * &common), budget)?;
        }
        Ok(Self { denominator, primes: (rest == BigUint::ONE).then_some(primes) })
    }

    /// The least steps for a fraction of so many words. They also pay for writing it in decimal.
    pub fn steps(words: usize) -> usize {
        10 + words.saturating_pow(2) / 4
    }

    pub fn reduce(&self, numerator: &BigUint, budget: &mut Budget) -> Work<Fraction> {
        budget.charge(Self::steps(words(self.denominator)))?;
        let (mut top, mut bottom) = (numerator.clone(), self.denominator.clone());
        let mut common = match &self.primes {
            Some(primes) => gcd(&top, primes, budget)?,
            None => gcd(&top, &bottom, budget)?,
        };
        while common != BigUint::ONE {
            (top, bottom) = (budget.divide(&top, &common)?, budget.divide(&bottom, &common)?);
            if self.primes.is_none() {
                break;
            }
            // Whatever they still share is made of the primes that were just taken out.
            common = gcd(&top, &(&common * &common), budget)?;
            common = gcd(&bottom, &common, budget)?;
        }
        Ok(BigRational::new_raw(top.into(), bottom.into()).into())
    }
}

#[cfg(test)]
mod tests {
    use num_integer::Integer;

    use super::*;

    fn numbers() -> Vec<BigUint> {
        let power = |base: u32, exponent| BigUint::from(base).pow(exponent);
        let factors =
            [power(1, 1), power(2, 64), power(6, 150), power(1009, 17), power(35, 40) + 12u32];
        factors.iter().flat_map(|a| factors.iter().map(move |b| a * b * 3u32)).collect()
    }

    #[test]
    fn divisors_and_reduced_fractions_agree_with_the_library() {
        let budget = &mut Budget::new(usize::MAX);

        for bottom in numbers() {
            let denominator = bottom.clone();
            let reducer = Reducer::new(&denominator, budget).unwrap();
            for top in numbers().into_iter().chain([BigUint::ZERO]) {
                let common = top.gcd(&bottom);
                assert_eq!(gcd(&top, &denominator, budget).unwrap(), common);
                let expected = format!("{}/{}", &top / &common, &bottom / &common);
                assert_eq!(reducer.reduce(&top, budget).unwrap().to_string(), expected);
            }
        }
    }
}
