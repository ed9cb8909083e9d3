//! Dice and chances from text, in the one way that packs and saves share.

mod chance;
mod decimal;
mod dice;

pub use chance::ParseChanceError;
pub use dice::ParseDiceError;
