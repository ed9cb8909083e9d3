//! Dice, chances and exact numbers from text, in the one way that packs and saves share.

mod chance;
mod decimal;
mod dice;
mod rational;

pub use chance::ParseChanceError;
pub use decimal::Decimal;
pub(crate) use decimal::gcd;
pub use dice::ParseDiceError;
pub use rational::ParseRationalError;
