//! The disk as a source of packs, for `statblock-core`, which touches none itself.
//!
//! It is a crate of its own so that a running game can have it without the Rust back end.
//! Its API is unstable, and may change in any release.

pub mod failure;
mod files;
pub mod folders;
pub mod output;
#[cfg(feature = "watch")]
mod saves;
#[cfg(feature = "watch")]
mod watches;
pub mod writer;

pub use files::Disk;
#[cfg(feature = "watch")]
pub use saves::{Reading, Save, Saves, digest};
