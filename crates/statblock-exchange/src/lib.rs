//! Workbooks, CSV, JSON, YAML, RON and TOML into a pack, and tables out of it.
//!
//! The API of this crate is unstable: any release may change it.
//!
//! [`mod@export`] writes tables as rows. [`mod@import`] works out how the pack's TOML must change to
//! say what some rows do. Both go through [`cell`] for each value.

pub mod cell;
pub mod export;
pub mod import;
mod infer;
mod read;
mod record;
mod rust;
mod schema;
mod tab;
mod tree;
mod words;

pub use cell::Mark;
