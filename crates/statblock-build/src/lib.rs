//! The Statblock compiler.

#[doc(hidden)]
pub mod checks;
#[doc(hidden)]
pub mod compile;
#[doc(hidden)]
pub mod diagnostic;
#[doc(hidden)]
pub mod emit;
#[doc(hidden)]
pub mod eval;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod load;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod name;
#[doc(hidden)]
pub mod project;
#[doc(hidden)]
pub mod source;
#[doc(hidden)]
pub mod stack;

mod resolve;
mod syntax;
