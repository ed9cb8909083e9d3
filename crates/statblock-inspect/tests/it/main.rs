//! Tests of the questions that can be asked of a pack, a module for each topic.

mod inputs;
mod query;
mod show;
mod show_language;
mod support;
