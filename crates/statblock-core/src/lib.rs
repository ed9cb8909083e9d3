//! The Statblock compiler: the text of a pack in, an [`Analysis`] out. It does no I/O.
//!
//! Sources come through [`load::Files`], so they may be on a disk, in an editor's buffers or in a
//! game's binary. An analysis has the diagnostics, as much of the [`Model`](model::Model) as
//! could be made out, and an [`Index`](index::Index) of what its text means.
//! Only one without errors gives a [`Pack`](model::Pack), whose rules are proved.
//!
//! The API of this crate is unstable, and any release may change it. The few names that are stable
//! are listed in [`model`].
//!
//! ```
//! use statblock_core::load::{MemoryFiles, load};
//! use statblock_core::odds::Evaluator;
//! use statblock_core::Analysis;
//!
//! let files = MemoryFiles::from_iter([
//!     ("base/pack.toml", "pack = { name = 'base', format = 1 }"),
//!     ("base/gold.toml", "rule.gold = { returns = 'u8', value = '1d6' }"),
//!     ("rich/pack.toml", "pack = { name = 'rich', format = 1, extends = '../base' }"),
//!     ("rich/gold.toml", "patch.rule.gold.value = '2d6'"),
//! ]);
//! let pack = Analysis::new(load(&files, "rich".as_ref())?).into_pack()?;
//!
//! let odds = Evaluator::new(&pack).query(&pack.query("gold()")?)?;
//! assert_eq!(odds.mean().unwrap().to_string(), "7/1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
pub mod builtin;
mod checks;
mod compute;
mod cores;
mod derivable;
pub mod diagnostic;
mod emittable;
mod graph;
pub mod index;
pub mod interpret;
pub mod load;
pub mod model;
pub mod odds;
mod operate;
pub mod print;
mod project;
mod prove;
pub mod query;
mod reads;
mod repeats;
mod resolve;
pub mod stack;
mod texts;
mod twins;
mod typecheck;
mod unroll;

use statblock_syntax as syntax;
pub use statblock_syntax::{limits, name, sort, source, text};

pub use analysis::{Analysis, draft};
pub use project::Project;
pub use query::{Formula, Probe};
pub use resolve::preview::FieldPreview;
