//! Tests of the Rust that is emitted, a module for each topic.

mod emit;
mod random;
mod scratch;
mod support;
