//! Omega's fnord and phantom.
//!
//! The tables, constants and rules here are generated from `data/omega`. The submodules add what
//! needs state or geometry; [`turn::pulse`] runs a creature's whole turn. `README.md` in this folder lists each
//! behaviour with its function and its TOML.
//!
//! The pack holds a part of the game's roster, and every pool draws from that part alone.
//!
//! The figures and facts come from NetHackWiki and from Omega 0.90.4, by Laurence R. Brothers and
//! later maintainers.

mod pack {
    #[cfg(feature = "compile")]
    statblock::include_pack!("omega");
    #[cfg(not(feature = "compile"))]
    include!("../../generated/omega/mod.rs");
}

pub mod combat;
mod creature;
pub mod effects;
pub mod movement;
mod player;
pub mod remains;
mod scene;
pub mod special;
pub mod summoning;
pub mod turn;

pub use creature::Creature;
pub use pack::*;
pub use player::{Guards, Player};
pub use scene::{Scene, Square};
