//! Saving the floats inside a user's value as generated types save theirs.
//!
//! JSON has no infinity or NaN. serde_json writes `null` for them, which fails to load, or in an
//! option loads as `None`. So in text formats the values of an `IdMap` pass through a wrapper that
//! changes nothing but that.

mod load;
mod save;

/// Any part of serde's machinery, or a value, with every float in it spelled out if it isn't finite.
#[derive(Clone, Copy)]
pub struct Floats<T>(pub T);
