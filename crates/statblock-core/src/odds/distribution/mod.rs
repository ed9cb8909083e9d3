//! The arithmetic of distributions, in whole-number weights over a common total.

mod dice;
mod dist;
mod divisor;
mod mix;
mod ordered;
mod sum;

pub use dice::{dice, die_in_bands, kept_dice};
pub use dist::{Dist, Outcome};
pub use divisor::{Reducer, gcd};
pub use mix::{Cascade, Mix};
pub use ordered::{compare, extreme};
pub use sum::add;
