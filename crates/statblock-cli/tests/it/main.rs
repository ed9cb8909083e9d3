//! Tests of the `statblock` command, a module for each topic.

mod build_script;
mod check;
mod export_json;
mod init;
mod mods;
mod questions;
mod review;
mod schema;
mod sheet;
mod site;
mod support;
mod tutorial;
mod usage;
mod writing;
