//! Tests of the `statblock` command, a module for each topic.

mod support;
mod usage;
