//! One cell of a sheet as a typed value, and back.

mod fault;
mod names;
mod number;
mod print;
mod read;
mod scalar;
pub mod text;

pub use crate::edit::{Literal, toml_key};
pub use fault::{Fault, quote};
pub use names::{find_name, snake_case};
pub use number::{Mark, Numeral};
pub use print::print;
pub use read::{Reader, words};
pub use scalar::{dice, truth};
