//! What people do with a pack besides compiling it: diffs, sheets, a site and a JSON Schema.
//!
//! Everything here returns data, and prints nothing.

pub mod diff;
pub mod edit;
pub mod failure;
pub mod json;
pub mod lookup;
pub mod provenance;
pub mod schema;
pub mod sheet;
pub mod site;
pub mod survey;
