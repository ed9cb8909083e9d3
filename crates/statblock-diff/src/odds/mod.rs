//! The calls whose odds moved.

mod affected;
mod meaning;
mod paired_calls;
mod shift;

use statblock_compare::Pairing;
use statblock_core::model::{Local, Pack, Rule, RuleId, Type, Value};
use statblock_inspect::{Answer, Effort, Inputs, is_helper, is_listable};

use affected::{Changed, Stale};
use paired_calls::PairedCalls;
pub use shift::{Event, Move};

/// The evaluator's steps for all rules of a pack, in both versions together.
const STEPS: usize = 200_000_000;
/// The fewest and most of those that one rule gets.
const STEPS_PER_RULE: (usize, usize) = (4_000_000, 40_000_000);
/// The most calls of one rule.
const CALLS: usize = 100_000;

/// A rule in one version.
#[derive(Clone, Copy)]
pub struct Version<'p> {
    pub pack: &'p Pack,
    pub rule: RuleId,
}

impl<'p> Version<'p> {
    pub fn returns(self) -> &'p Type {
        &self.pack[self.rule].returns
    }

    fn params(self) -> &'p [Local] {
        let rule = &self.pack[self.rule];
        &rule.locals[..rule.params.len()]
    }
}

/// What came of trying a rule that both versions have.
pub struct RuleOdds<'p> {
    pub old: Version<'p>,
    pub new: Version<'p>,
    pub arguments: Arguments,
    /// The values that both versions take, against which calls are merged.
    pub inputs: Inputs,
    /// The largest first.
    pub shifts: Vec<Shift>,
    /// Phrases for what was left out.
    pub untried: Vec<String>,
}

/// The calls that had one result and have another.
pub struct Shift {
    /// Their arguments in the new version, in order.
    pub calls: Vec<Vec<Value>>,
    pub old: Answer,
    pub new: Answer,
    pub moves: Vec<Move>,
}

impl Shift {
    /// The largest move of any one outcome.
    pub fn size(&self) -> f64 {
        self.moves.iter().map(Move::size).fold(0.0, f64::max)
    }
}

/// Which calls of a rule are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arguments {
    /// Those of ordinary play: each parameter has its usual argument, or is an entry or the like.
    Usual,
    /// Any, and those of helpers.
    Any,
}

/// The ways in which a rule is tried. Only a pack that tells what is usual has usual calls.
fn ways(pack: &Pack, rule: &Rule, tells_usual: bool) -> &'static [Arguments] {
    let is_settled = rule
        .params
        .iter()
        .zip(&rule.locals)
        .all(|(param, local)| param.usual.is_some() || is_listable(pack, &local.ty));
    if !tells_usual || is_helper(rule) || !is_settled {
        &[Arguments::Any]
    } else if has_usual(rule) {
        &[Arguments::Usual, Arguments::Any]
    } else {
        &[Arguments::Usual]
    }
}

fn has_usual(rule: &Rule) -> bool {
    rule.params.iter().any(|param| param.usual.is_some())
}

/// The rules whose odds moved or were not all tried, those with the largest moves first.
pub fn compare<'p>(
    pairing: &Pairing<'p>,
    old: &'p Pack,
    new: &'p Pack,
    effort: usize,
) -> Vec<RuleOdds<'p>> {
    let tells_usual = new.callable_rules().any(|(_, rule)| has_usual(rule) || is_helper(rule));
    let mut changed = Changed::new(pairing);
    let mut trials = Vec::new();
    for (id, rule) in new.callable_rules() {
        let Some(old_id) = pairing.new.others.rule(id) else { continue };
        let versions = (Version { pack: old, rule: old_id }, Version { pack: new, rule: id });
        for &arguments in ways(new, rule, tells_usual) {
            let stale = match arguments {
                Arguments::Usual => changed.stale_at_usual(&old[old_id], id),
                Arguments::Any => changed.stale(id),
            };
            if !matches!(&stale, Stale::Holding(entries) if entries.is_empty()) {
                trials.push((versions, arguments, stale));
            }
        }
    }
    let steps = (STEPS / trials.len().max(1)).clamp(STEPS_PER_RULE.0, STEPS_PER_RULE.1);
    let effort = Effort { calls: CALLS * effort, steps: steps.saturating_mul(effort) };
    let mut rules: Vec<RuleOdds> = (trials.into_iter())
        .map(|(versions, arguments, stale)| {
            PairedCalls::run(pairing, versions, arguments, &stale, effort)
        })
        .filter(|rule| !rule.shifts.is_empty() || !rule.untried.is_empty())
        .collect();
    let size = |rule: &RuleOdds| rule.shifts.first().map_or(0.0, Shift::size) as f32;
    rules.sort_by(|a, b| size(b).total_cmp(&size(a)));
    rules
}
