//! Compiles game content from TOML to checked, typed Rust, in a build script.
//!
//! ```no_run
//! // In `main` of build.rs:
//! statblock_build::build("data");
//! ```
//!
//! The path names a pack, which is a folder with a `pack.toml`, or a folder with packs below it.
//! Each pack becomes a module that the `statblock` crate includes by name:
//!
//! ```text
//! pub mod crypt { statblock::include_pack!("crypt"); }
//! ```
//!
//! [`build`] fails the build with the diagnostics of any error. [`Builder`] can return them
//! instead, and can check that a committed copy of the generated code is fresh.
//!
//! [`build`], [`Builder`], [`Error`] and [`Findings`] are stable, as are the few names that [`model`]
//! lists. The rest is the Rust back end and its way to the disk, which serve the `statblock`
//! command. That part is unstable, and any release may change it.

pub mod command;
pub mod emit;
pub mod output;
mod script;

pub use script::{Builder, Error, Findings, build};
pub use statblock_core::model;
pub use statblock_disk::{Disk, folders};
