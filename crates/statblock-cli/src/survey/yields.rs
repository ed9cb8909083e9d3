//! Which rules yield which entries, and at what odds.

use std::collections::BTreeMap;

use statblock_build::eval::Fraction;
use statblock_build::model::{Pack, RuleId, Value};
use statblock_build::project::counted;

use super::{Calls, Effort, EntryId, Holdings, Inputs, boundaries, can_hold_entries};

/// What the rules of a pack yield.
pub struct Yields {
    /// The rules whose results can hold an entry that was asked about, in order.
    pub rules: Vec<RuleYields>,
}

/// What one rule yields.
pub struct RuleYields {
    /// The rule, and the calls that were planned.
    pub inputs: Inputs,
    /// For each entry, the calls that can yield it, by position in `inputs`, with the odds that
    /// the result is or holds it.
    pub odds: BTreeMap<EntryId, Vec<(usize, Fraction)>>,
    /// How many of the calls were too much work.
    pub unfinished: usize,
}

impl Yields {
    /// What each rule yields of all entries, with `effort` for each rule.
    pub fn of(pack: &Pack, effort: Effort) -> Self {
        Self::find(pack, None, effort)
    }

    /// What each rule yields of one entry, which takes less work.
    pub fn of_entry(pack: &Pack, entry: EntryId, effort: Effort) -> Self {
        Self::find(pack, Some(entry), effort)
    }

    fn find(pack: &Pack, only: Option<EntryId>, effort: Effort) -> Self {
        let rules = (0..pack.rules.len()).map(RuleId);
        let rules = rules.filter(|&rule| can_hold_entries(pack, &pack[rule].returns));
        Self {
            rules: rules.filter_map(|rule| RuleYields::find(pack, rule, only, effort)).collect(),
        }
    }
}

impl RuleYields {
    fn find(pack: &Pack, rule: RuleId, only: Option<EntryId>, effort: Effort) -> Option<Self> {
        let mut holdings = Holdings::new(pack, rule, effort.steps_per_call());
        if only.is_some_and(|entry| !holdings.may_yield(entry)) {
            return None;
        }
        let inputs = Inputs::at(pack, rule, &boundaries(pack, rule)).fit(effort, |args| {
            let before = holdings.spent();
            let _ = holdings.entries(args, only);
            holdings.spent() - before
        });
        let ends_at = holdings.spent() + effort.steps;
        let mut odds: BTreeMap<EntryId, Vec<_>> = BTreeMap::new();
        let mut unfinished = inputs.count();
        for (position, args) in inputs.calls().enumerate() {
            if holdings.spent() > ends_at {
                break;
            }
            let Ok(entries) = holdings.entries(&args, only) else { continue };
            unfinished -= 1;
            for (entry, of_call) in entries {
                odds.entry(entry).or_default().push((position, of_call));
            }
        }
        Some(Self { inputs, odds, unfinished })
    }

    /// The odds of `entry`, likeliest first, each with the calls that have them.
    pub fn merged(&self, entry: EntryId) -> Vec<(Fraction, Vec<Calls>)> {
        let mut by_odds: BTreeMap<&Fraction, Vec<Vec<Value>>> = BTreeMap::new();
        for (position, odds) in self.odds.get(&entry).into_iter().flatten() {
            by_odds.entry(odds).or_default().push(self.inputs.call(*position));
        }
        (by_odds.into_iter().rev())
            .map(|(odds, calls)| (odds.clone(), Calls::merge(calls.iter().map(Vec::as_slice))))
            .collect()
    }

    /// Phrases for what was left out, to follow "not tried:".
    pub fn untried(&self, pack: &Pack) -> Vec<String> {
        let mut phrases = self.inputs.untried(pack);
        if self.unfinished > 0 {
            let all = counted(self.inputs.count(), "call");
            phrases.push(format!("{} of {all}, as too much work", self.unfinished));
        }
        phrases
    }
}
