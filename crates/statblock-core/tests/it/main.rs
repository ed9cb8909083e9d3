//! Tests of the compiler, a module for each topic.

mod index;
mod language;
mod maths;
mod odds;
mod support;
mod ui;
