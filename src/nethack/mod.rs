//! NetHack's defensive items, gnome leader and gold dragon scales.
//!
//! The tables, constants and rules here are generated from `data/nethack`. The submodules add what
//! needs state or geometry. Where a wiki page and the game disagree, a [`Reading`] picks one.
//! `README.md` in this folder lists each behaviour with its function and its TOML.
//!
//! The figures and facts come from NetHackWiki and from NetHack, by the NetHack DevTeam.

mod pack {
    #[cfg(feature = "compile")]
    statblock::include_pack!("nethack");
    #[cfg(not(feature = "compile"))]
    include!("../../generated/nethack/mod.rs");
}

pub mod creation;
pub mod defense;
pub mod growth;
pub mod scales;
mod state;
pub mod throne;

pub use pack::*;
pub use state::{Creature, Hero, Level, Post};

impl Default for Reading {
    fn default() -> Self {
        DEFAULT_READING
    }
}
