//! Monsters, items and rules of NetHack and Omega, as constants and pure functions.
//!
//! Every figure and chance is written in TOML under `data/` and compiled by Statblock. [`nethack`]
//! and [`omega`] each have the generated items at their root, and the behaviour that needs state or
//! geometry in their submodules. The crate is `no_std`, allocates nothing and keeps no state:
//! randomness comes from the [`Roller`](statblock::Roller) that you pass in.
//!
//! ```
//! use statblock_bestiary::nethack::{self, ItemId, MonsterId, Reading};
//!
//! const LEVEL: u8 = MonsterId::GnomeLeader.get().level;
//! assert_eq!(LEVEL, 3);
//!
//! let mut lowest = statblock_bestiary::statblock::from_fn(|_| 0);
//! let item = nethack::defensive_item(MonsterId::GnomeLeader, false, Reading::Page, &mut lowest);
//! assert_eq!(item, Some(ItemId::ScrollOfTeleportation));
//! ```
//!
//! # Features
//!
//! | Feature | Effect |
//! |---|---|
//! | `compile` (default) | Builds from `data/`. Without it the crate includes `generated/` and has no build dependency. |
//! | `live` | Content can be reloaded and modded. `get()` and rules are then not `const`. |
//! | `rand` | Every `rand_core` generator is a `Roller`. |
//! | `serde` | Ids, enums and sets serialize by key. |
//! | `odds` | `statblock::odds` gives the exact odds of any function here. |
//!
//! # Credit
//!
//! The figures and facts come from five pages of NetHackWiki ("Defensive item", "Gnome leader",
//! "Gold dragon scales", "Draft:Fnord" and "Draft:Phantom"), from NetHack, by the NetHack DevTeam,
//! and from Omega, by Laurence R. Brothers and later maintainers. None of their text or code is
//! used.

#![no_std]

mod geometry;
mod input;
pub mod nethack;
pub mod omega;

pub use geometry::Point;
pub use statblock;

#[cfg(doctest)]
#[doc = include_str!("nethack/README.md")]
struct NetHackPage;

#[cfg(doctest)]
#[doc = include_str!("omega/README.md")]
struct OmegaPage;
