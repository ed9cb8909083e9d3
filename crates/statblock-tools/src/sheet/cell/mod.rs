//! One cell of a sheet as a typed value, and back.
//!
//! This module uses nothing else in the crate, so that a fuzz target can include it by path.

mod fault;
mod literal;
mod names;
mod number;
mod print;
mod read;
mod scalar;
pub mod text;

pub use fault::{Fault, quote};
pub use literal::{Literal, toml_key};
pub use names::{find_name, snake_case};
pub use number::{Mark, Numeral};
pub use print::print;
pub use read::{Reader, words};
pub use scalar::{dice, truth};
