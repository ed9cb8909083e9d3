//! The forms of a generated `one_of`. Each has a line for each row, with nothing on it that
//! depends on the other rows, so that a diff shows just the row that changed.

use super::Roller;
use crate::Chance;
use crate::chance::gcd;

/// A weighted pick in two passes over the rows: one to sum the weights, and one to find the row.
#[derive(Debug)]
pub struct Pick<'a, R: ?Sized> {
    rng: &'a mut R,
    sum: u64,
    ticket: u64,
}

impl<'a, R: Roller + ?Sized> Pick<'a, R> {
    /// Starts the first pass.
    #[inline]
    pub fn new(rng: &'a mut R) -> Self {
        Self { rng, sum: 0, ticket: u64::MAX }
    }

    /// Whether this row is the one, which in the first pass none is.
    #[inline]
    pub fn row(&mut self, weight: u64) -> bool {
        self.sum = self.sum.checked_add(weight).expect("weights sum to at most u64::MAX");
        let is_picked = self.sum > self.ticket;
        if is_picked {
            self.rng.__landed(weight);
        }
        is_picked
    }

    /// Draws, and starts the second pass. Tells whether there was any weight to draw from.
    #[inline]
    pub fn draw(&mut self) -> bool {
        let total = core::mem::take(&mut self.sum);
        if total > 0 {
            self.ticket = self.rng.__ticket(total);
        }
        total > 0
    }
}

/// Stands for the chance that the other rows leave.
#[derive(Clone, Copy, Debug)]
pub struct Rest;

impl Rest {
    /// No chance of its own.
    pub const fn __written(self) -> Option<Chance> {
        None
    }
}

impl Chance {
    #[doc(hidden)]
    pub const fn __written(self) -> Option<Chance> {
        Some(self)
    }
}

/// Each row's share of the least common denominator. A row with no chance gets what is left.
pub const fn shares<const ROWS: usize>(chances: [Option<Chance>; ROWS]) -> [u64; ROWS] {
    let mut total = 1;
    crate::const_for!(chances.as_slice(), |chance| if let Some(chance) = chance {
        total *= chance.denominator() / gcd(total, chance.denominator());
    });
    let (mut shares, mut row, mut left) = ([0; ROWS], 0, total);
    while row < ROWS {
        shares[row] = match chances[row] {
            Some(chance) => total / chance.denominator() * chance.numerator(),
            None => left,
        };
        left -= shares[row];
        row += 1;
    }
    shares
}

/// Draws one of the `(weight, result)` rows and evaluates its result alone. The last argument, if
/// there is one, is the result when the weights sum to 0.
///
/// The rows are constant `weights`, constant `chances`, or weights `computed` in each call.
#[doc(hidden)]
#[macro_export]
macro_rules! one_of {
    ($rng:ident, $kind:ident = [$(($weight:expr, $then:expr $(,)?)),* $(,)?] $(, $empty:expr)? $(,)?) => {
        'one_of: {
            let row = $crate::__draw_row!($rng, $kind, $($weight),*);
            let row = $crate::unwrap_or!(row, usize::MAX);
            let mut passed = 0;
            $(
                if row == passed {
                    break 'one_of $then;
                }
                passed += 1;
            )*
            $crate::__no_row!($($empty)?)
        }
    };
}

/// [`one_of!`] where the results are constant too, and so are looked up.
#[doc(hidden)]
#[macro_export]
macro_rules! one_of_constants {
    ($rng:ident, $kind:ident = [$(($weight:expr, $then:expr $(,)?)),* $(,)?] $(, $empty:expr)? $(,)?) => {
        match $crate::__draw_row!($rng, $kind, $($weight),*) {
            Some(row) => (const { &[$($then),*] })[row],
            None => $crate::__no_row!($($empty)?),
        }
    };
}

/// [`one_of!`] with a row for each entry of a table, whose weight is constant.
#[doc(hidden)]
#[macro_export]
macro_rules! one_of_table {
    ($rng:ident, $id:ident, |$weighed:ident| $weight:expr, |$picked:ident| $then:expr $(, $empty:expr)? $(,)?) => {{
        $crate::__column!(static __WEIGHTS: [u64 = 0; $id] = $id::ALL, |$weighed| $weight);
        match $crate::__draw_row!($rng, __WEIGHTS) {
            Some(row) => {
                let $picked = $id::ALL[row];
                $then
            }
            None => $crate::__no_row!($($empty)?),
        }
    }};
}

/// Draws the position of a row.
#[doc(hidden)]
#[macro_export]
macro_rules! __draw_row {
    ($rng:ident, computed, $($weight:expr),*) => {
        $crate::Roller::weighted($rng, &[$($weight),*])
    };
    ($rng:ident, weights, $($weight:expr),*) => {{
        const __WEIGHTS: [u64; <[u64]>::len(&[$($weight),*])] = [$($weight),*];
        $crate::__draw_row!($rng, __WEIGHTS)
    }};
    ($rng:ident, chances, $($chance:expr),*) => {{
        const __WEIGHTS: [u64; [$($chance.__written()),*].len()] =
            $crate::__private::shares([$($chance.__written()),*]);
        $crate::__draw_row!($rng, __WEIGHTS)
    }};
    ($rng:ident, $weights:ident) => {{
        #[allow(long_running_const_eval)]
        static __TABLE: $crate::__private::Weights<
            { $weights.len() },
            { $crate::__private::guide_slots(&$weights) },
        > = $crate::__private::Weights::new(&$weights);
        __TABLE.pick($rng)
    }};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __no_row {
    () => {
        ::core::unreachable!("the weights are proved not to sum to 0")
    };
    ($empty:expr) => {
        $empty
    };
}
