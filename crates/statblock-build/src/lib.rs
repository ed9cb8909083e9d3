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
//! The hidden modules serve the `statblock` command, and may change in any release.

#[doc(hidden)]
pub mod checks;
#[doc(hidden)]
pub mod compile;
#[doc(hidden)]
pub mod diagnostic;
#[doc(hidden)]
pub mod emit;
#[doc(hidden)]
pub mod eval;
#[doc(hidden)]
pub mod folders;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod load;
#[doc(hidden)]
pub mod memo;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod name;
#[doc(hidden)]
pub mod number;
#[doc(hidden)]
pub mod output;
#[doc(hidden)]
pub mod project;
mod script;
#[doc(hidden)]
pub mod source;
#[doc(hidden)]
pub mod stack;

mod collect;
mod hash;
mod prove;
mod recall;
mod resolve;
mod sort;
mod syntax;

pub use script::{Builder, Error, build};
