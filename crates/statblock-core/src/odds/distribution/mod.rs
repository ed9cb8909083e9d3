//! The arithmetic of distributions, in weights over a common total.

mod dice;
mod dist;
mod divisor;
mod map;
mod mix;
mod ordered;
mod real;
mod sum;
mod tally;
mod weight;

pub use dice::{dice, die_in_bands, kept_dice};
pub use dist::{Dist, Outcome};
pub use divisor::Reducer;
pub use mix::{Cascade, Mix};
pub use ordered::{compare, extreme};
pub use sum::{add, condensed, negated, subtract};
pub use weight::Weight;
