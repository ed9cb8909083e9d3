//! The odds of a rule that belongs to one entry.

use statblock_core::model::{Pack, RuleField, Value};
use statblock_core::text::counted;

use super::answer::Answer;
use super::asker::Asker;
use super::reach::Reach;
use crate::{Calls, Effort, Inputs, boundaries, with_usual};

/// The answers of one entry's rule, at the usual arguments and at some values of any others.
pub struct OwnOdds {
    /// The calls that were planned. The first parameter has only the entry.
    pub inputs: Inputs,
    /// Each distinct answer with the calls that have it, in the order of their first calls.
    pub cases: Vec<(Vec<Calls>, Answer)>,
    /// How many of the calls were too much work.
    unfinished: usize,
}

impl OwnOdds {
    /// Works out a `field` for the entry at position `entry`.
    pub fn of(pack: &Pack, field: &RuleField, entry: usize, effort: Effort) -> Self {
        let (rule, body) = (field.rule, field.bodies[entry]);
        let mut inputs = Inputs::usual(pack, rule, &boundaries(pack, body));
        inputs.domains[0].values = vec![Value::Entry(entry)];
        let mut asker = Asker::new(pack, Reach::of(rule), effort.steps_per_call());
        let inputs = inputs.fit(effort, |args| {
            let before = asker.spent();
            let _ = asker.answer(&with_usual(pack, rule, args));
            asker.spent() - before
        });

        let (ends_at, mut unfinished) = (asker.spent() + effort.steps, inputs.count());
        let mut alike: Vec<(Vec<Vec<Value>>, Answer)> = Vec::new();
        for call in inputs.scattered() {
            if asker.spent() > ends_at {
                break;
            }
            let Ok(answer) = asker.answer(&with_usual(pack, rule, &call)) else { continue };
            unfinished -= 1;
            match alike.iter_mut().find(|(_, known)| *known == answer) {
                Some((calls, _)) => calls.push(call),
                None => alike.push((vec![call], answer)),
            }
        }
        let merged =
            |calls: Vec<Vec<Value>>| Calls::merge(calls.iter().map(Vec::as_slice).collect());
        let mut cases: Vec<_> =
            alike.into_iter().map(|(calls, answer)| (merged(calls), answer)).collect();
        cases.sort_by(|a, b| a.0.cmp(&b.0));
        Self { inputs, cases, unfinished }
    }

    /// Leaves at most `most` cases, evenly spread from the first to the last, and counts the others.
    pub fn thin(&mut self, most: usize) -> usize {
        let had = self.cases.len();
        if had > most {
            let kept: Vec<usize> = (0..most).map(|at| at * (had - 1) / (most - 1).max(1)).collect();
            let mut positions = 0..;
            self.cases.retain(|_| positions.next().is_some_and(|at| kept.contains(&at)));
        }
        had - self.cases.len()
    }

    /// Phrases for the calls that were left out, to follow "not tried:".
    pub fn untried(&self, pack: &Pack) -> Vec<String> {
        let mut phrases = self.inputs.untried(pack);
        if self.unfinished > 0 {
            let all = counted(self.inputs.count(), "call");
            phrases.push(format!("{} of {all}, as too much work", self.unfinished));
        }
        phrases
    }
}
