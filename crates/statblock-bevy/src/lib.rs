//! Bevy plugins for content that Statblock has compiled into a game.
//!
//! [`HandlesPlugin`] keeps an asset handle for each entry of a table. With the feature `live`,
//! `LivePlugin` loads mods, follows edits to the pack, and tells the game what has changed.

mod handles;
#[cfg(feature = "live")]
mod live;
#[cfg(feature = "live")]
mod mod_files;

pub use handles::{Handles, HandlesPlugin};
#[cfg(feature = "live")]
pub use live::{ContentChanged, ContentRefused, LivePlugin};

use bevy_ecs::schedule::SystemSet;

/// The systems in `First` that change content and handles. All later systems of a frame see one
/// content, and handles that fit it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ContentSystems;
