//! Questions about a whole pack, which `odds`, `list`, `show`, `diff`, the site and the editor share.
//!
//! - [`Inputs`] chooses the calls of a rule to try.
//! - An [`Asker`] works out the [`Answer`] of each call.
//! - [`Yields`] turns those answers round, to tell where an entry comes from.
//! - [`OwnOdds`] has the answers of a rule that belongs to one entry.
//! - [`References`] and [`Dependencies`] tell what names an entry, and what a rule reads.
//!
//! This crate serves the `statblock` command. Its API is unstable, and may change in any release.

mod dependencies;
mod entries;
mod inputs;
mod references;
mod results;

pub mod json;
pub mod lookup;
pub mod provenance;
pub mod query;
pub mod show;
pub mod spreadsheet_text;
pub mod text;

pub use dependencies::Dependencies;
pub use entries::{EntryId, can_hold_entries, entries_in, types_in, walk_value};
pub use inputs::{
    Calls, Coverage, Domain, Effort, Inputs, boundaries, call_text, is_helper, is_listable,
    spelt_call, usual_argument, usual_text, with_omitted_arguments, with_usual, with_usual_from,
};
pub use references::{References, Referrer};
pub use results::{
    Answer, Asker, Held, Holdings, Outcomes, OwnOdds, Reach, Source, Yields, count_field, is_list,
    total,
};
