//! Dice that are not yet rolled.

use core::{fmt, slice};

use crate::{Keep, Rational, Term};

/// A sum of groups of dice and a fixed number, such as `1d8+2d6-1`.
/// [`Roller::roll`](crate::Roller::roll) rolls it.
///
/// Every roll lies within ±[`LIMIT`](Self::LIMIT). Dice are equal if they are written alike:
/// `2d6` is not `1d6+1d6`, and `0d6`, which always gives 0, keeps its sides.
///
/// ```
/// use statblock::{Dice, Term};
///
/// const FLAIL: Dice = Dice::sum(&[Term::plus(1, 8), Term::plus(2, 6)], -1);
///
/// assert_eq!(FLAIL.to_string(), "1d8+2d6-1");
/// assert_eq!((FLAIL.min(), FLAIL.max()), (2, 19));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Dice(Parts);

/// A lone term is always `One`, so that the derived equality is that of the terms.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Parts {
    One(i32, Term),
    Other(i32, &'static [Term]),
}

/// The lowest and highest rolls.
const fn range(mut terms: &[Term], bonus: i32) -> (i128, i128) {
    let (mut min, mut max) = (bonus as i128, bonus as i128);
    while let [term, rest @ ..] = terms {
        let least = if term.sides() == 0 { 0 } else { term.kept() as i128 };
        let most = least * term.sides() as i128;
        (min, max) =
            if term.is_negative() { (min - most, max - least) } else { (min + least, max + most) };
        terms = rest;
    }
    (min, max)
}

pub(crate) const fn is_within_limits(terms: &[Term], bonus: i32) -> bool {
    let (min, max) = range(terms, bonus);
    terms.len() <= Dice::MAX_TERMS && -Dice::LIMIT as i128 <= min && max <= Dice::LIMIT as i128
}

const PAST_LIMITS: &str = "dice have at most 64 terms, and roll within ±1,000,000,000";

impl Dice {
    /// The greatest distance from zero of any roll.
    pub const LIMIT: i32 = 1_000_000_000;
    /// The most terms in one sum.
    pub const MAX_TERMS: usize = 64;

    /// `count` dice of `sides` sides.
    ///
    /// # Panics
    /// If a roll could pass [`LIMIT`](Self::LIMIT).
    #[inline]
    pub const fn new(count: u32, sides: u32) -> Self {
        assert!(count as u64 * sides as u64 <= Self::LIMIT as u64, "{}", PAST_LIMITS);
        Self(Parts::One(0, Term::plus(count, sides)))
    }

    /// A number with no dice.
    ///
    /// # Panics
    /// If it is past [`LIMIT`](Self::LIMIT).
    pub const fn fixed(value: i32) -> Self {
        Self::sum(&[], value)
    }

    /// The sum of `terms`, which are rolled in order, and `bonus`.
    ///
    /// # Panics
    /// If a roll could pass [`LIMIT`](Self::LIMIT), or there are over [`MAX_TERMS`](Self::MAX_TERMS).
    pub const fn sum(terms: &'static [Term], bonus: i32) -> Self {
        assert!(is_within_limits(terms, bonus), "{}", PAST_LIMITS);
        match terms {
            [term] => Self(Parts::One(bonus, *term)),
            _ => Self(Parts::Other(bonus, terms)),
        }
    }

    /// The sum of `terms` that are within the limits, unless keeping them takes a missing allocator.
    pub(crate) fn of_terms(terms: &[Term], bonus: i32) -> Option<Self> {
        Some(Self(match terms {
            [] => Parts::Other(bonus, &[]),
            [term] => Parts::One(bonus, *term),
            #[cfg(feature = "alloc")]
            _ => Parts::Other(bonus, crate::intern::intern(&terms.to_vec()).as_slice()),
            #[cfg(not(feature = "alloc"))]
            _ => return None,
        }))
    }

    /// These dice with `amount`, which may be negative, added to every roll.
    ///
    /// # Panics
    /// If a roll could pass [`LIMIT`](Self::LIMIT).
    #[must_use]
    pub const fn plus(self, amount: i32) -> Self {
        self.checked_plus(amount).expect(PAST_LIMITS)
    }

    /// As [`new`](Self::new), but `None` in place of a panic.
    pub const fn checked_new(count: u32, sides: u32) -> Option<Self> {
        Self(Parts::One(0, Term::plus(count, sides))).checked_plus(0)
    }

    /// As [`plus`](Self::plus), but `None` in place of a panic.
    pub const fn checked_plus(mut self, amount: i32) -> Option<Self> {
        let (Parts::One(bonus, _) | Parts::Other(bonus, _)) = &mut self.0;
        let Some(sum) = bonus.checked_add(amount) else { return None };
        *bonus = sum;
        if is_within_limits(self.terms(), sum) { Some(self) } else { None }
    }

    /// The groups of dice, as written.
    #[inline]
    pub const fn terms(&self) -> &[Term] {
        match &self.0 {
            Parts::One(_, term) => slice::from_ref(term),
            Parts::Other(_, terms) => terms,
        }
    }

    /// The fixed number.
    #[inline]
    pub const fn bonus(self) -> i32 {
        let (Parts::One(bonus, _) | Parts::Other(bonus, _)) = self.0;
        bonus
    }

    /// The lowest roll.
    pub const fn min(self) -> i32 {
        range(self.terms(), self.bonus()).0 as i32
    }

    /// The highest roll.
    pub const fn max(self) -> i32 {
        range(self.terms(), self.bonus()).1 as i32
    }

    /// The average roll.
    pub const fn mean(self) -> f64 {
        self.exact_mean().to_f64()
    }

    /// The average roll as a fraction. For a group that keeps some dice and has 2³² ways to roll or
    /// more, it is good to about ten digits.
    pub const fn exact_mean(self) -> Rational {
        crate::gather!(self.terms(), Rational::whole(self.bonus() as i64), |mean, term| {
            mean = if term.is_negative() { mean.minus(term.mean()) } else { mean.plus(term.mean()) }
        })
    }

    /// `==`, for a `const fn`.
    pub const fn same(self, other: Self) -> bool {
        let (mut ours, mut theirs) = (self.terms(), other.terms());
        while let ([a, our_rest @ ..], [b, their_rest @ ..]) = (ours, theirs) {
            if !a.same(*b) {
                return false;
            }
            (ours, theirs) = (our_rest, their_rest);
        }
        ours.len() == theirs.len() && self.bonus() == other.bonus()
    }

    fn spell(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, term) in self.terms().iter().enumerate() {
            let sign = match (term.is_negative(), position) {
                (true, _) => "-",
                (false, 0) => "",
                (false, _) => "+",
            };
            write!(f, "{sign}{}d{}", term.count(), term.sides())?;
            match term.keep() {
                Keep::All => {}
                Keep::Highest(kept) => write!(f, "kh{kept}")?,
                Keep::Lowest(kept) => write!(f, "kl{kept}")?,
            }
        }
        match self.bonus() {
            bonus if self.terms().is_empty() => write!(f, "{bonus}"),
            0 => Ok(()),
            bonus => write!(f, "{bonus:+}"),
        }
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::text::pad(f, fmt::from_fn(|f| self.spell(f)))
    }
}

impl fmt::Debug for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
