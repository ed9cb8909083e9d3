//! Tests of the run-time types, a module for each topic.

mod draws;
#[cfg(feature = "alloc")]
mod ids;
mod numbers;
#[cfg(feature = "odds")]
mod odds;
#[cfg(feature = "alloc")]
mod parse;
#[cfg(feature = "rand")]
mod rand;
#[cfg(feature = "serde")]
mod saves;
mod values;
