//! Spreadsheets and JSON, into a pack and out of it.
//!
//! [`read`] makes rows of a file, and [`cell`] values of their cells. [`import`] works out what to
//! change, with a schema from [`infer`] if need be, and [`layout`] changes it in the user's TOML.

pub mod cell;
pub mod export;
pub mod import;
mod infer;
mod read;

pub use cell::Mark;
