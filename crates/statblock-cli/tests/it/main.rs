//! Tests of the `statblock` command, a module for each topic.

mod build_script;
mod check;
mod doc;
mod export_json;
mod init;
mod odds;
mod output;
mod review;
mod schema;
mod sheet;
mod support;
mod tutorial;
mod usage;
mod watch;
