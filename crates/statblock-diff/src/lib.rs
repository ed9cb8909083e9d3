//! What changed between two versions of a pack.
//!
//! The core's `compare` says which entry is which. Here `schema`, `entries` and `rules` list the
//! changes, `odds` finds the calls whose results moved, and `report` lays out both.
//!
//! This crate serves the `statblock` command. Its API is unstable, and may change in any release.

mod cause;
mod change;
mod declarations;
mod definition;
mod entries;
mod entry_rules;
mod enums;
mod fields;
mod formulas;
mod odds;
mod report;
mod rules;
mod rust;
mod schema;
mod slot;
mod texts;
mod values;

use std::path::PathBuf;

use statblock_compare::Pairing;
use statblock_core::model::Pack;
use statblock_core::name::ident;

use change::{Break, Change, Shown, Subject};
use odds::RuleOdds;
pub use report::Report;

/// One version of a folder of packs: each pack, with its own folder below that one.
pub type Version = [(Pack, PathBuf)];

/// Compares each pack with its older version, with `effort` times the usual work on odds.
///
/// Packs are paired by name, and then by folder. Two that are alone are a pair in any case.
pub fn compare<'p>(old: &'p Version, new: &'p Version, effort: usize) -> Vec<Comparison<'p>> {
    let are_alone = old.len() == 1 && new.len() == 1;
    let mut unpaired: Vec<&(Pack, PathBuf)> = old.iter().collect();
    let mut take = |fits: &dyn Fn(&Pack, &PathBuf) -> bool| {
        let found = unpaired.iter().position(|(pack, folder)| fits(pack, folder))?;
        Some(&unpaired.remove(found).0)
    };
    let by_name: Vec<_> = new.iter().map(|(new, _)| take(&|old, _| old.name == new.name)).collect();
    let mut comparisons = Vec::new();
    for ((pack, folder), past) in new.iter().zip(by_name) {
        comparisons.push(
            match past.or_else(|| take(&|_, old_folder| are_alone || old_folder == folder)) {
                Some(past) => Comparison::new(past, pack, effort),
                None => Comparison::added(pack),
            },
        );
    }
    comparisons.extend(unpaired.into_iter().map(|(pack, _)| Comparison::removed(pack)));
    comparisons
}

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
        let mut pairing = Pairing::new(old, new);
        pairing.follow_renames();
        let mut changes = Vec::new();
        if old.name != new.name {
            let renamed = Change::renamed(Subject::Pack, "pack".to_owned(), &old.name, &new.name);
            let moves = ident::ascii(&old.name) != ident::ascii(&new.name);
            changes.push(renamed.breaking(moves.then_some(Break::Module)));
        }
        changes.extend(Change::of_about("pack", &old.about, &new.about));
        schema::compare(&pairing, &mut changes);
        rust::compare(&pairing, &mut changes);
        rules::compare(&pairing, &mut changes);
        entries::compare(&pairing, &mut changes);
        entry_rules::compare(&pairing, &mut changes);
        texts::compare(old, new, &mut changes);
        Self { name: &new.name, changes, odds: odds::compare(&pairing, old, new, effort) }
    }

    /// A pack that has no older version.
    fn added(pack: &'p Pack) -> Self {
        let change = Change::added(Subject::Pack, "pack".to_owned(), Shown::word(&pack.name));
        Self { name: &pack.name, changes: vec![change], odds: Vec::new() }
    }

    /// A pack that is gone.
    fn removed(pack: &'p Pack) -> Self {
        let change = Change::removed(Subject::Pack, "pack".to_owned(), Shown::word(&pack.name));
        let changes = vec![change.breaking(Some(Break::Gone))];
        Self { name: &pack.name, changes, odds: Vec::new() }
    }

    /// How many changes are breaks.
    pub fn breaks(&self) -> usize {
        self.changes.iter().filter(|change| change.breaks.is_some()).count()
    }
}
