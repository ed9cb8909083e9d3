//! Tests of the `statblock` command, a module for each topic.

mod build_script;
mod check;
mod doc;
mod export_json;
mod init;
mod list;
mod mods;
mod odds;
mod output;
mod questions_manual;
mod review;
mod roll;
mod schema;
mod serve;
mod sheet;
mod support;
mod sweep;
mod translate;
mod tutorial;
mod usage;
mod watch;
