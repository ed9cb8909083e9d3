//! The source of all randomness.

mod one_of;
mod picks;
#[cfg(feature = "rand")]
mod rand;
mod weights;

pub use one_of::{Pick, Rest, shares};
pub use picks::Picks;
pub use weights::{Weights, guide_slots};

use crate::{Chance, Dice, Keep, Term};

/// A source of random numbers.
///
/// Implement [`below`](Self::below) alone. The other methods make the calls of it that they
/// document, on every platform and in every release, so the same draws give the same game. They
/// take a draw that is out of range as the highest one in range.
///
/// With the feature `rand`, every `rand_core` generator is a `Roller`. [`from_fn`] makes one of a
/// closure. A function that takes `&mut (impl Roller + ?Sized)` also takes a `&mut dyn Roller`.
pub trait Roller {
    /// A uniform number in `0..n`. Nothing in Statblock calls it with 0.
    fn below(&mut self, n: u64) -> u64;

    /// One die: `below(sides) + 1`, or 0 with no draw if `sides` is below 1.
    #[inline]
    fn die(&mut self, sides: i64) -> i64 {
        if sides < 1 { 0 } else { self.below(sides as u64).min(sides as u64 - 1) as i64 + 1 }
    }

    /// The sum of `count` calls of [`die`](Self::die), held to `i64::MAX`; 0 with no draw if
    /// either number is below 1.
    #[inline]
    fn dice(&mut self, count: i64, sides: i64) -> i64 {
        if sides < 1 { 0 } else { (0..count).fold(0, |sum, _| self.die(sides).saturating_add(sum)) }
    }

    /// A roll of `dice`: one call of [`dice`](Self::dice) for each term, in written order.
    /// A term that keeps some of its dice calls [`die`](Self::die) for each.
    #[inline]
    fn roll(&mut self, dice: Dice) -> i32 {
        let sum = dice.terms().iter().fold(i64::from(dice.bonus()), |sum, term| {
            let roll = match term.keep() {
                Keep::All => self.dice(term.count().into(), term.sides().into()),
                _ => roll_and_keep(self, *term),
            };
            if term.is_negative() { sum - roll } else { sum + roll }
        });
        sum as i32
    }

    /// Whether a chance of n/d, reduced, comes up: `below(d) < n`. A chance of 0 or 1 makes no draw.
    #[inline]
    fn chance(&mut self, chance: Chance) -> bool {
        let (hits, total) = (chance.numerator(), chance.denominator());
        if total == 1 {
            return hits == 1;
        }
        let is_hit = self.__ticket(total) < hits;
        self.__landed(if is_hit { hits } else { total - hits });
        is_hit
    }

    /// A position in `weights`, drawn by weight: the first whose running total exceeds
    /// `below(total)`. If the total is 0 it is `None`, with no draw.
    ///
    /// # Panics
    /// If the total is past `u64::MAX`.
    #[inline]
    fn weighted(&mut self, weights: &[u64]) -> Option<usize> {
        let mut pick = Pick::new(self);
        for &weight in weights {
            pick.row(weight);
        }
        pick.draw().then(|| weights.iter().position(|&weight| pick.row(weight)))?
    }

    /// `below(total)`, of which the caller will only ask which of some runs of numbers it is in.
    #[doc(hidden)]
    #[inline]
    fn __ticket(&mut self, total: u64) -> u64 {
        self.below(total).min(total - 1)
    }

    /// Tells the length of the run that the last ticket fell in, so that `odds` can skip the rest.
    #[doc(hidden)]
    #[inline]
    fn __landed(&mut self, _run: u64) {}
}

fn roll_and_keep(rng: &mut (impl Roller + ?Sized), term: Term) -> i64 {
    let mut rolls = [0u16; Term::MAX_ROLLED as usize];
    let rolls = &mut rolls[..term.count() as usize];
    rolls.fill_with(|| rng.die(term.sides().into()) as u16);
    rolls.sort_unstable();
    let dropped = if let Keep::Highest(_) = term.keep() { term.count() - term.kept() } else { 0 };
    rolls[dropped as usize..][..term.kept() as usize].iter().map(|&roll| i64::from(roll)).sum()
}

/// A [`Roller`] whose [`below`](Roller::below) is a closure.
///
/// ```
/// use statblock::Roller;
///
/// let mut script = [2, 0].into_iter();
/// let mut rng = statblock::from_fn(|_| script.next().unwrap());
/// assert_eq!(rng.dice(2, 6), 3 + 1);
/// ```
pub fn from_fn<F: FnMut(u64) -> u64>(below: F) -> FromFn<F> {
    FromFn(below)
}

/// The [`Roller`] that [`from_fn`] makes.
#[derive(Clone, Copy)]
pub struct FromFn<F>(F);

impl<F: FnMut(u64) -> u64> Roller for FromFn<F> {
    #[inline]
    fn below(&mut self, n: u64) -> u64 {
        (self.0)(n)
    }
}

impl<F> core::fmt::Debug for FromFn<F> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("FromFn").finish_non_exhaustive()
    }
}
