//! One group of dice in a sum.

use core::fmt;

use crate::Rational;

/// A group of like dice in a [`Dice`](crate::Dice), added or taken away.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Term {
    count: u32,
    sides: u32,
    negative: bool,
    keep: Keep,
}

/// Which dice of a group count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Keep {
    /// Every one.
    All,
    /// So many of the highest, as in `4d6kh3`.
    Highest(u8),
    /// So many of the lowest, as in `2d20kl1`.
    Lowest(u8),
}

impl Term {
    /// The most dice in a group that keeps only some.
    pub const MAX_ROLLED: u32 = 255;
    /// The most sides of each of those.
    pub const MAX_ROLLED_SIDES: u32 = 1_000;

    /// `count` dice of `sides` sides, added.
    pub const fn plus(count: u32, sides: u32) -> Self {
        Self { count, sides, negative: false, keep: Keep::All }
    }

    /// `count` dice of `sides` sides, taken away.
    pub const fn minus(count: u32, sides: u32) -> Self {
        Self { count, sides, negative: true, keep: Keep::All }
    }

    /// This group, of which only some dice count.
    ///
    /// # Panics
    /// If it would keep more than it has, or is past [`MAX_ROLLED`](Self::MAX_ROLLED) or
    /// [`MAX_ROLLED_SIDES`](Self::MAX_ROLLED_SIDES).
    #[must_use]
    pub const fn keeping(self, keep: Keep) -> Self {
        self.checked_keeping(keep)
            .expect("at most 255 dice of 1,000 sides are rolled, and no more kept")
    }

    /// As [`keeping`](Self::keeping), but `None` in place of a panic.
    pub const fn checked_keeping(self, keep: Keep) -> Option<Self> {
        let term = Self { keep, ..self };
        let is_small = self.count <= Self::MAX_ROLLED && self.sides <= Self::MAX_ROLLED_SIDES;
        if matches!(keep, Keep::All) || (is_small && term.kept() <= self.count) {
            Some(term)
        } else {
            None
        }
    }

    /// Which dice count.
    #[inline]
    pub const fn keep(self) -> Keep {
        self.keep
    }

    /// How many dice count.
    #[inline]
    pub const fn kept(self) -> u32 {
        match self.keep {
            Keep::All => self.count,
            Keep::Highest(kept) | Keep::Lowest(kept) => kept as u32,
        }
    }

    /// `==`, for a `const fn`.
    pub(crate) const fn same(self, other: Self) -> bool {
        use Keep::{All, Highest, Lowest};
        matches!(
            (self.keep, other.keep),
            (All, All) | (Highest(_), Highest(_)) | (Lowest(_), Lowest(_))
        ) && self.kept() == other.kept()
            && self.count == other.count
            && self.sides == other.sides
            && self.negative == other.negative
    }

    /// The mean of the dice that count, without the sign.
    pub(crate) const fn mean(self) -> Rational {
        let most = self.kept() as i64 * (self.sides as i64 + 1);
        match self.keep {
            _ if self.sides == 0 => Rational::ZERO,
            Keep::All => Rational::new(most, 2),
            Keep::Highest(_) => self.mean_of_highest(),
            Keep::Lowest(_) => Rational::whole(most).minus(self.mean_of_highest()),
        }
    }

    /// Each face adds 1 for every kept die that reaches it. Floats add that up, and where there are
    /// under 2^32 ways to roll, they are near enough to tell the exact fraction.
    const fn mean_of_highest(self) -> Rational {
        const fn power(base: f64, exponent: u32) -> f64 {
            match exponent {
                0 => 1.0,
                _ => power(base * base, exponent / 2) * if exponent % 2 == 1 { base } else { 1.0 },
            }
        }
        let (count, kept, mut mean, mut below) = (self.count, self.kept(), 0.0, 0);
        while below < self.sides {
            let (miss, mut reaching, mut ways) = (below as f64 / self.sides as f64, 0, 1.0);
            mean += kept as f64;
            while reaching < kept {
                mean -= (kept - reaching) as f64
                    * ways
                    * power(1.0 - miss, reaching)
                    * power(miss, count - reaching);
                ways = ways * (count - reaching) as f64 / (reaching + 1) as f64;
                reaching += 1;
            }
            below += 1;
        }
        match self.sides.checked_pow(count) {
            Some(rolls) => Rational::new((mean * rolls as f64 + 0.5) as i64, rolls as i64),
            None => Rational::from_f64(mean),
        }
    }

    /// How many dice are rolled.
    #[inline]
    pub const fn count(self) -> u32 {
        self.count
    }

    /// The sides of each.
    #[inline]
    pub const fn sides(self) -> u32 {
        self.sides
    }

    /// Whether the group is taken away.
    #[inline]
    pub const fn is_negative(self) -> bool {
        self.negative
    }
}

impl fmt::Debug for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Term");
        fields
            .field("count", &self.count)
            .field("sides", &self.sides)
            .field("negative", &self.negative);
        if self.keep != Keep::All {
            fields.field("keep", &self.keep);
        }
        fields.finish()
    }
}
