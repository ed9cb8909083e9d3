//! The exact distribution of a closure's results.

mod explorer;
mod fraction;
mod tally;

use core::fmt;
use std::vec::Vec;

pub use explorer::Explorer;
pub use fraction::Fraction;
use tally::Tally;

/// Runs `run` down every path of its draws, and gives each outcome with its exact probability.
///
/// Outcomes are grouped by `PartialEq`, in the order in which the lowest draws reach them. A group
/// of like dice, a chance and a weighted pick each branch once, by their results: `20d10` is 181
/// paths. `run` must depend on nothing but its draws.
///
/// ```
/// use statblock::Roller;
///
/// let odds = statblock::odds(|rng| rng.dice(2, 6) >= 10)?;
/// assert_eq!(odds[1], (true, statblock::Fraction::new(1, 6)));
/// # Ok::<(), statblock::OddsError>(())
/// ```
///
/// # Errors
/// If the work is past one of the limits of [`OddsError`], or `run` is seen not to repeat itself.
pub fn odds<T: PartialEq>(
    mut run: impl FnMut(&mut Explorer) -> T,
) -> Result<Vec<(T, Fraction)>, OddsError> {
    let mut explorer = Explorer::new();
    let mut tally = Tally::new();
    loop {
        let outcome = explorer.follow(&mut run)?;
        tally.add(outcome, explorer.weight())?;
        if !explorer.advance()? {
            break;
        }
    }
    // State outside the closure may change its results and leave its draws alone.
    let again = Explorer::new().follow(&mut run)?;
    let odds = tally.finish();
    #[expect(clippy::eq_op, reason = "NaN differs from itself, and proves nothing")]
    if again != odds[0].0 && again == again {
        return Err(OddsError::NotRepeatable);
    }
    Ok(odds)
}

/// Why [`odds`] gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OddsError {
    /// There are more than [`MAX_PATHS`](Self::MAX_PATHS) paths.
    TooManyPaths,
    /// One path has more than [`MAX_DRAWS`](Self::MAX_DRAWS) draws, as a loop that rolls until it
    /// succeeds has.
    PathTooLong,
    /// The paths are few enough, but have too many draws, dice or distinct outcomes among them.
    TooMuchWork,
    /// The closure did different things with the same draws.
    NotRepeatable,
}

impl OddsError {
    /// The most paths that [`odds`] follows.
    pub const MAX_PATHS: u64 = 2_000_000;
    /// The most draws on one path. A group of like dice is one.
    pub const MAX_DRAWS: usize = 4_096;
}

impl fmt::Display for OddsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooManyPaths => write!(f, "the draws have more than {} paths", Self::MAX_PATHS),
            Self::PathTooLong => write!(
                f,
                "a path has more than {} draws; give any loop that rolls again a limit",
                Self::MAX_DRAWS
            ),
            Self::TooMuchWork => {
                f.write_str("the paths have too many draws, dice or distinct outcomes among them")
            }
            Self::NotRepeatable => f.write_str(
                "the closure did different things with the same draws; it must depend on nothing else",
            ),
        }
    }
}

impl core::error::Error for OddsError {}
