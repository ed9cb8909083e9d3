//! A designer's questions: which entries, what odds, how they go with a parameter, and real rolls.
//!
//! Each answer gives itself as text or JSON, and most also as CSV or as a chart in SVG.
//!
//! ```
//! use statblock_core::{Analysis, load::Input};
//! use statblock_inspect::query::{Approach, Count, Odds, Tries};
//!
//! let toml = "pack = { name = 'game', format = 1 }";
//! let pack = Analysis::new(Input::in_memory(&[("pack.toml", toml)])).into_pack().unwrap();
//! let (best, quietly) = (Approach::default(), &|_, _| {});
//!
//! assert!(Odds::of(&pack, "2d6", best, quietly).unwrap().text().contains("median: 7"));
//! let tries = Tries::until(&pack, "d6 == 6", "90%".parse().unwrap(), best, quietly).unwrap();
//! assert_eq!(tries.count, Count::Exactly(13));
//! ```

mod answer;
mod cell;
pub mod chart;
mod cores;
mod expression;
mod layout;
mod list;
mod odds;
mod ranges;
mod roll;
mod scenario;
mod summary;
mod sweep;
mod tries;

pub use cores::Progress;
pub use expression::{Refusal, warnings};
pub use list::{List, Selection};
pub use odds::Odds;
pub use roll::{MOST_ROLLS, Rolls, Tally};
pub use scenario::{Scenario, Setting};
pub use statblock_core::query::Approach;
pub use sweep::{Axis, Curves, Sweep, Target};
pub use tries::{Count, Tries};
