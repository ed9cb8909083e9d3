//! Which rules yield an entry, and at what odds.

use std::collections::BTreeMap;

use statblock_core::model::{Pack, RuleId, Value};
use statblock_core::odds::Fraction;
use statblock_core::text::counted;

use super::{Calls, Effort, EntryId, EntryOdds, Inputs, boundaries, can_hold_entries, is_list};

/// What one rule yields of one entry.
pub struct Yields {
    /// The rule, and the calls that were planned.
    pub inputs: Inputs,
    /// The calls that can yield the entry, by the odds that the result is or holds it.
    odds: BTreeMap<Fraction, Vec<Vec<Value>>>,
    /// How many of the calls were too much work.
    unfinished: usize,
}

impl Yields {
    /// The rules that might yield `entry`, in order, with `effort` for each.
    pub fn of_entry(pack: &Pack, entry: EntryId, effort: Effort) -> Vec<Self> {
        let rules = (0..pack.rules.len()).map(RuleId);
        let rules = rules.filter(|&rule| can_hold_entries(pack, &pack[rule].returns));
        rules.filter_map(|rule| Self::find(pack, rule, entry, effort)).collect()
    }

    fn find(pack: &Pack, rule: RuleId, entry: EntryId, effort: Effort) -> Option<Self> {
        let mut entry_odds = EntryOdds::new(pack, rule, effort.steps_per_call());
        if !entry_odds.may_yield(entry) {
            return None;
        }
        let ask = |entry_odds: &mut EntryOdds, args: &[Value]| match is_list(&pack[rule].returns) {
            true => entry_odds.one_by_one(args, Some(entry)),
            false => entry_odds.entries(args, Some(entry)),
        };
        let inputs = Inputs::at(pack, rule, &boundaries(pack, rule)).fit(effort, |args| {
            let before = entry_odds.spent();
            let _ = ask(&mut entry_odds, args);
            entry_odds.spent() - before
        });
        let ends_at = entry_odds.spent() + effort.steps;
        let mut odds: BTreeMap<Fraction, Vec<_>> = BTreeMap::new();
        let mut unfinished = inputs.count();
        for args in inputs.scattered() {
            if entry_odds.spent() > ends_at {
                break;
            }
            let Ok(mut entries) = ask(&mut entry_odds, &args) else { continue };
            unfinished -= 1;
            if let Some(of_call) = entries.remove(&entry) {
                odds.entry(of_call).or_default().push(args);
            }
        }
        Some(Self { inputs, odds, unfinished })
    }

    /// The odds, likeliest first, each with the calls that have them.
    pub fn merged(&self) -> impl Iterator<Item = (&Fraction, Vec<Calls>)> {
        let likeliest_first = self.odds.iter().rev();
        likeliest_first.map(|(odds, calls)| (odds, Calls::merge(calls.iter().map(Vec::as_slice))))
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
