//! Whole numbers of any size, for exact odds and decimal edits.
//!
//! `num-bigint` would add a sixth to every user's first build, and few of its operations are
//! needed. The tests hold each of these equal to its own.

mod integer;
mod limbs;
mod natural;
#[cfg(test)]
mod tests;

pub use integer::Integer;
pub use natural::Natural;

/// The greatest common divisor of two small numbers.
pub fn gcd(mut a: u128, mut b: u128) -> u128 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
