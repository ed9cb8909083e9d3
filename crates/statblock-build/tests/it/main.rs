//! Tests of the compiler, a module for each topic.

mod emit;
mod language;
mod odds;
mod random;
mod scratch;
mod support;
mod ui;
