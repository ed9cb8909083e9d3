//! What changed between two versions of a pack.
//!
//! `pairing` says which entry is which, and every comparison goes through it, since positions
//! differ between packs. `schema`, `entries` and `rules` list changes, `odds` finds the calls whose
//! results moved, and `report` prints both.

mod cause;
mod change;
mod entries;
mod odds;
mod pairing;
pub mod report;
mod rules;
mod same;
mod schema;
mod values;

use statblock_core::model::Pack;
use statblock_core::name::ident;

use change::{Break, Change, Shown, Subject};
use odds::RuleOdds;
use pairing::Pairing;

/// How one pack differs from its older version.
pub struct Comparison<'p> {
    /// The pack's name, which is the new one unless it is gone.
    name: &'p str,
    changes: Vec<Change>,
    odds: Vec<RuleOdds<'p>>,
}

impl<'p> Comparison<'p> {
    /// Compares two versions, with `effort` times the usual work on odds.
    pub fn new(old: &'p Pack, new: &'p Pack, effort: usize) -> Self {
        let pairing = Pairing::new(old, new);
        let mut changes = Vec::new();
        if old.name != new.name {
            let renamed = Change::renamed(Subject::Pack, "pack".to_owned(), &old.name, &new.name);
            let moves = ident::ascii(&old.name) != ident::ascii(&new.name);
            changes.push(renamed.breaking(moves.then_some(Break::Module)));
        }
        changes.extend(Change::of_about("pack", &old.about, &new.about));
        schema::compare(&pairing, &mut changes);
        rules::compare(&pairing, &mut changes);
        entries::compare(&pairing, &mut changes);
        Self { name: &new.name, changes, odds: odds::compare(&pairing, effort) }
    }

    /// A pack that has no older version.
    pub fn added(pack: &'p Pack) -> Self {
        let change = Change::added(Subject::Pack, "pack".to_owned(), Shown::word(&pack.name));
        Self { name: &pack.name, changes: vec![change], odds: Vec::new() }
    }

    /// A pack that is gone.
    pub fn removed(pack: &'p Pack) -> Self {
        let change = Change::removed(Subject::Pack, "pack".to_owned(), Shown::word(&pack.name));
        let changes = vec![change.breaking(Some(Break::Gone))];
        Self { name: &pack.name, changes, odds: Vec::new() }
    }

    /// How many changes are breaks.
    pub fn breaks(&self) -> usize {
        self.changes.iter().filter(|change| change.breaks.is_some()).count()
    }
}
