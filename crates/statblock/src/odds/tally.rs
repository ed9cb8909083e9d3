//! Adding up the paths to each outcome.
//!
//! Nothing is reduced until the end, and big integers come in only where `u128` overflows: this
//! mostly runs in tests, unoptimised.

use std::collections::BTreeMap;
use std::vec::Vec;

use num_bigint::BigUint;

use super::{Fraction, OddsError};

/// Comparisons of outcomes, on all paths together.
const COMPARISONS: u64 = 500_000_000;

/// The probability of a path, as a numerator and a denominator.
#[derive(Debug)]
pub(super) enum Weight {
    Small(u128, u128),
    Big(BigUint, BigUint),
}

impl Weight {
    pub(super) const CERTAIN: Self = Self::Small(1, 1);

    pub(super) fn times(&self, ways: u128, total: u128) -> Self {
        match self {
            Self::Small(top, bottom) => match bottom.checked_mul(total) {
                Some(bottom) => Self::Small(top * ways, bottom),
                None => Self::Big(BigUint::from(*top) * ways, BigUint::from(*bottom) * total),
            },
            Self::Big(top, bottom) => Self::Big(top * ways, bottom * total),
        }
    }

    pub(super) fn times_big(&self, ways: &BigUint, total: &BigUint) -> Self {
        match (self, u128::try_from(ways), u128::try_from(total)) {
            (_, Ok(ways), Ok(total)) => self.times(ways, total),
            (Self::Small(top, bottom), ..) => Self::Big(ways * top, total * bottom),
            (Self::Big(top, bottom), ..) => Self::Big(ways * top, total * bottom),
        }
    }
}

/// Numerators, by denominator. They sum to at most 1, so none overflows.
#[derive(Default)]
struct Sum {
    small: BTreeMap<u128, u128>,
    big: BTreeMap<BigUint, BigUint>,
}

/// The outcomes so far.
pub(super) struct Tally<T> {
    outcomes: Vec<T>,
    sums: Vec<Sum>,
    /// The outcome of the last path. That of the next is often the same, or just after it.
    last: usize,
    comparisons: u64,
}

impl<T: PartialEq> Tally<T> {
    pub(super) fn new() -> Self {
        Self { outcomes: Vec::new(), sums: Vec::new(), last: 0, comparisons: 0 }
    }

    fn position(&mut self, outcome: T) -> usize {
        let known = self.outcomes.as_slice();
        let (len, mut position, mut compared) = (known.len(), self.last, 0);
        while compared < len && known[position] != outcome {
            compared += 1;
            position = if position + 1 == len { 0 } else { position + 1 };
        }
        self.comparisons += compared as u64;
        if compared < len {
            return position;
        }
        self.outcomes.push(outcome);
        self.sums.push(Sum::default());
        len
    }

    pub(super) fn add(&mut self, outcome: T, weight: &Weight) -> Result<(), OddsError> {
        self.last = self.position(outcome);
        let sum = &mut self.sums[self.last];
        match weight {
            Weight::Small(top, bottom) => *sum.small.entry(*bottom).or_default() += top,
            Weight::Big(top, bottom) => *sum.big.entry(bottom.clone()).or_default() += top,
        }
        if self.comparisons > COMPARISONS { Err(OddsError::TooMuchWork) } else { Ok(()) }
    }

    pub(super) fn finish(self) -> Vec<(T, Fraction)> {
        let totals = self.sums.into_iter().map(|sum| {
            let small = sum.small.into_iter().map(|(bottom, top)| (bottom.into(), top.into()));
            small.chain(sum.big).map(|(bottom, top)| Fraction::reduced(top, bottom)).sum()
        });
        self.outcomes.into_iter().zip(totals).collect()
    }
}
