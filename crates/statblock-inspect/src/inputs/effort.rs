//! How much work one rule may take.

use statblock_core::model::{Model, RuleId, Type};

use super::is_helper;
use crate::Dependencies;

/// A pack with more public rules than this divides the work that so many would get among them all.
const RULES_AT_FULL_EFFORT: usize = 128;

/// A helper, which few will read, gets one part in this many of the effort of a public rule.
const HELPER_SHARE: usize = 8;

/// However many rules share the work, each has these calls, and these steps for each entry.
const FEWEST_CALLS: usize = 512;
const FEWEST_STEPS_PER_ENTRY: usize = 1_000;

/// How much work one rule may take. Work is counted in the evaluator's steps and never timed, so
/// every machine tries the same inputs.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The most calls.
    pub calls: usize,
    /// The most steps in all of them.
    pub steps: usize,
}

impl Effort {
    /// What the site and `show` spend on a rule: more if it takes or goes through a large table,
    /// and less if the pack has very many rules. It is always enough for one call of each entry.
    pub fn for_readers(model: &Model, id: RuleId) -> Self {
        let rule = &model[id];
        let taken = rule.locals[..rule.params.len()].iter().filter_map(|param| {
            let Type::Entry(table) = param.ty.required() else { return None };
            Some(*table)
        });
        let tables = taken.chain(Dependencies::of(model, id).tables);
        let entries = tables.map(|table| model[table].entries.len()).max().unwrap_or(0);
        let public = model.rules.iter().filter(|rule| !is_helper(rule)).count();
        // A power of two, so that one more rule seldom changes the pages of the others.
        let crowd = public.div_ceil(RULES_AT_FULL_EFFORT).next_power_of_two();
        let shares = crowd * if is_helper(rule) { HELPER_SHARE } else { 1 };
        let (calls, steps) = (8_192 + 16 * entries, 20_000_000 + 4_000 * entries);
        Self {
            calls: (calls / shares).max(FEWEST_CALLS).max(entries + 1),
            steps: (steps / shares).max(FEWEST_STEPS_PER_ENTRY * (entries + 1_000)),
        }
    }

    /// The most steps in one call, which leaves room for others if one is refused.
    pub fn steps_per_call(self) -> usize {
        self.steps / 4
    }
}
