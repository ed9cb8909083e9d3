//! A designer's questions: which entries, what odds, how they go with a parameter, and real rolls.
//!
//! Each answer gives itself as text or JSON, and most also as CSV or as a chart in SVG.
//!
//! ```
//! use statblock_core::{Analysis, load::Input};
//! use statblock_inspect::query::{Odds, Tries};
//!
//! let toml = "pack = { name = 'game', format = 1 }";
//! let pack = Analysis::new(Input::in_memory(&[("pack.toml", toml)])).into_pack().unwrap();
//!
//! assert!(Odds::of(&pack, "2d6").unwrap().text().contains("median: 7"));
//! let tries = Tries::until(&pack, "d6 == 6", "90%".parse().unwrap()).unwrap();
//! assert_eq!(tries.count, statblock_inspect::query::Count::Exactly(13));
//! ```

mod cell;
mod chart;
mod expression;
mod layout;
mod list;
mod odds;
mod roll;
mod summary;
mod sweep;
mod tries;

pub use expression::{Refusal, warnings};
pub use list::{List, Selection};
pub use odds::Odds;
pub use roll::{MOST_ROLLS, Rolls, Tally};
pub use sweep::{Answer, Axis, Curves, Sweep};
pub use tries::{Count, Tries};
