//! Tests of the `statblock` command, a module for each topic.

mod sheet;
mod support;
mod usage;
