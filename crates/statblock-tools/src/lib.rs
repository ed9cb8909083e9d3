//! What people do with a pack besides compiling it: diffs, sheets, a site and a JSON Schema.
//!
//! Everything here returns data, and prints nothing.

pub mod diff;
pub mod edit;
pub mod failure;
mod inspect;
pub mod json;
pub mod lookup;
mod provenance;
pub mod query;
pub mod rename;
pub mod schema;
pub mod section;
pub mod sheet;
pub mod show;
pub mod site;
pub mod text;
pub mod translate;
