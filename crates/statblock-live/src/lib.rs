//! Reloads, mods and test doubles for content that Statblock has compiled into a game.
//!
//! With `Builder::new("data").live(true)` in the build script, each pack's module has a [`Pack`]
//! called `LIVE`. It gives [`Content`], which has passed every proof and check, and under which
//! each lookup, rule and draw is what it would be if that content were compiled.
//!
//! ```
//! # fn run(pack: &'static statblock_live::Pack) -> Result<(), statblock_live::Error> {
//! # #[allow(non_snake_case)] let LIVE = pack;
//! LIVE.load(&["mods/more_rats", "mods/hard"])?.activate();
//!
//! let mut watcher = LIVE.watch("data/game")?;
//! loop {
//!     match watcher.poll() {
//!         Some(Ok(changes)) => println!("{changes}"),
//!         Some(Err(error)) => eprintln!("{error}"),
//!         None => {}
//!     }
//! }
//! # }
//! ```

#![forbid(unsafe_code)]

mod asset;
mod built;
mod call;
mod changes;
mod content;
mod convert;
mod error;
mod former;
mod ids;
mod loaded;
mod macros;
mod member;
mod numbers;
mod own_types;
mod pack;
mod state;
mod table;
mod text;
mod watch;

pub use asset::Asset;
pub use changes::{Change, Changes};
pub use content::Content;
pub use error::Error;
pub use pack::Pack;
pub use statblock_core::diagnostic::Faults;
pub use watch::Watcher;

/// What generated code expands to. Not for other use.
#[doc(hidden)]
pub mod __private {
    pub use crate::built::{Built, lift_constant};
    pub use crate::convert::{Lift, Lower, Lowering, lift_pairs, lower_pairs, lower_set, parts};
    pub use crate::member::{Member, User};
    pub use crate::numbers::Numbers;
    pub use crate::own_types::Conversion;
    pub use crate::state::State;
    pub use crate::table::{
        BuiltTable, Seen, TableId, added_key, all, from_key, from_unique, is_added,
    };
    pub use inventory::submit;
    pub use statblock;
    pub use statblock_core::model::Value;
    pub use std::thread_local;
}
