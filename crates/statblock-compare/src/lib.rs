//! Comparing two versions of a pack, for review and for live content.
//!
//! Positions differ between packs, so every comparison goes through a [`Pairing`], which says which
//! definition, entry and field is which. It tells whether two values are the same, [`Same`] tells
//! that of rules, and [`differences`] names the smallest parts in which two values differ.
//!
//! On top of that, [`admit`](admit::admit) refuses content that a running game can't take.
//!
//! A build script needs none of this, which is why it is not in the core. The API of this crate is
//! unstable, and may change in any release.

pub mod admit;
mod counterparts;
mod differences;
mod equivalence;
pub mod mods;
mod neutral;
mod pairing;
mod renames;
mod settings;

pub use counterparts::{Counterparts, Pair, Positions, keys};
pub use differences::{Alignment, Difference, Spans, ValueEdit, Versions, differences, parts};
pub use equivalence::Same;
pub use pairing::{Links, Member, Pairing, Side, find_member, members, past_field};
pub use settings::{RustSetting, rust_settings};
