//! The calls whose odds moved.

mod affected;
mod shift;

use std::collections::{BTreeSet, HashMap, HashSet};

use statblock_core::model::{Interval, Local, Pack, RuleId, Type, Value};
use statblock_core::odds::TooMuchWork;
use statblock_core::text::counted;

use affected::{Changed, Stale};
pub use shift::{Event, Move, Results};

use super::pairing::Pairing;
use crate::inspect::{
    Domain, Effort, EntryId, EntryOdds, Inputs, boundaries, can_hold_entries, entries_in, is_list,
};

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
    pub old: Results,
    pub new: Results,
    pub moves: Vec<Move>,
}

impl Shift {
    /// The largest move of any one outcome.
    pub fn size(&self) -> f64 {
        self.moves.iter().map(Move::size).fold(0.0, f64::max)
    }
}

/// The rules whose odds moved or were not all tried, those with the largest moves first.
pub fn compare<'p>(pairing: &Pairing<'p>, effort: usize) -> Vec<RuleOdds<'p>> {
    let (old, new) = (pairing.old.pack, pairing.new.pack);
    let mut changed = Changed::new(pairing);
    let mut trials = Vec::new();
    for (rule, id) in new.rules.iter().zip((0..).map(RuleId)) {
        let Some(old_id) = old.find_rule(&rule.key) else { continue };
        let versions = (Version { pack: old, rule: old_id }, Version { pack: new, rule: id });
        match changed.stale(id) {
            Stale::Holding(entries) if entries.is_empty() => {}
            stale => trials.push((versions, stale)),
        }
    }
    let steps = (STEPS / trials.len().max(1)).clamp(STEPS_PER_RULE.0, STEPS_PER_RULE.1);
    let effort = Effort { calls: CALLS * effort, steps: steps.saturating_mul(effort) };
    let mut rules: Vec<RuleOdds> = (trials.into_iter())
        .map(|((old, new), stale)| Trial::run(pairing, old, new, &stale, effort))
        .filter(|rule| !rule.shifts.is_empty() || !rule.untried.is_empty())
        .collect();
    let size = |rule: &RuleOdds| rule.shifts.first().map_or(0.0, Shift::size) as f32;
    rules.sort_by(|a, b| size(b).total_cmp(&size(a)));
    rules
}

/// The most steps that a call has taken, with its lists compared whole and by what they hold.
#[derive(Default)]
struct ListCosts {
    whole: usize,
    by_parts: usize,
    /// Whether whole was ever the cheaper way.
    whole_pays: bool,
}

impl ListCosts {
    /// Whether the next of `calls` can be compared whole, and leave enough of `steps` for the rest.
    fn allow_whole(&self, steps: usize, calls: usize) -> bool {
        self.whole_pays || self.by_parts.saturating_mul(calls) + self.whole <= steps
    }
}

/// Calls of one rule in both versions.
struct Trial<'a, 'p> {
    pairing: &'a Pairing<'p>,
    old: Version<'p>,
    new: Version<'p>,
    /// For each old parameter, the position of the new one that stands for it.
    sources: Vec<usize>,
    entry_odds: [EntryOdds<'p>; 2],
}

impl<'a, 'p> Trial<'a, 'p> {
    fn run(
        pairing: &'a Pairing<'p>,
        old: Version<'p>,
        new: Version<'p>,
        stale: &Stale,
        effort: Effort,
    ) -> RuleOdds<'p> {
        let mut named = boundaries(new.pack, new.rule);
        named.extend(boundaries(old.pack, old.rule));
        let inputs = Inputs::at(new.pack, new.rule, &named);
        let mut odds = RuleOdds { old, new, inputs, shifts: Vec::new(), untried: Vec::new() };
        let entry_odds =
            [old, new].map(|it| EntryOdds::new(it.pack, it.rule, effort.steps_per_call()));
        let trial =
            sources(old, new).map(|sources| Self { pairing, old, new, sources, entry_odds });
        match trial.filter(|trial| trial.keep_shared(&mut odds.inputs, &named)) {
            Some(mut trial) => trial.try_all(&mut odds, stale, effort),
            None => {
                odds.untried.push("any call, as the versions take different arguments".to_owned())
            }
        }
        odds
    }

    /// Leaves the values that both versions take, and tells whether their parameters fit at all.
    fn keep_shared(&self, inputs: &mut Inputs, named: &BTreeSet<i128>) -> bool {
        let rules = (&self.old.pack[self.old.rule], &self.new.pack[self.new.rule]);
        self.old.params().iter().zip(&self.sources).enumerate().all(|(old_at, (was, &at))| {
            let (now, domain) = (&self.new.params()[at], &mut inputs.domains[at]);
            if let (Type::Int(a), Type::Int(b)) = (&was.ty, &now.ty) {
                // An argument past one version's bounds is clamped there, which may be the change.
                let range = (rules.0.params[old_at].bounds.narrow(a.range()))
                    .hull(rules.1.params[at].bounds.narrow(b.range()));
                let (a, b) = (a.range(), b.range());
                let range =
                    Interval::new(range.min.max(a.min).max(b.min), range.max.min(a.max).min(b.max));
                *domain = Domain::of_integers(range, named);
            }
            domain
                .values
                .retain(|value| self.pairing.carry_back(value, &now.ty, &was.ty).is_some());
            !domain.values.is_empty() || self.pairing.same_type(&was.ty, &now.ty)
        })
    }

    /// Divides the calls that hold one of `entries` by the first argument that does.
    fn holding(&self, inputs: &Inputs, entries: &HashSet<EntryId>) -> Vec<Inputs> {
        let (mut parts, mut rest) = (Vec::new(), inputs.clone());
        for (at, param) in self.new.params().iter().enumerate() {
            if !can_hold_entries(self.new.pack, &param.ty) {
                continue;
            }
            let mut part = rest.clone();
            (part.domains[at].values, rest.domains[at].values) =
                inputs.domains[at].values.iter().cloned().partition(|value| {
                    entries_in(self.new.pack, value, &param.ty)
                        .iter()
                        .any(|it| entries.contains(it))
                });
            parts.extend((part.count() > 0).then_some(part));
        }
        parts
    }

    fn try_all(&mut self, odds: &mut RuleOdds<'p>, stale: &Stale, effort: Effort) {
        let parts = match stale {
            Stale::All => vec![odds.inputs.clone()],
            Stale::Holding(entries) => self.holding(&odds.inputs, entries),
        };
        let shares = parts.len().max(1);
        let effort = Effort { calls: effort.calls / shares, steps: effort.steps / shares };
        let mut alike: HashMap<(Results, Results), Vec<Vec<Value>>> = HashMap::new();
        let (mut planned, mut finished) = (0, 0);
        for part in parts {
            let mut costs = ListCosts::default();
            let part = part.fit(effort, |args| self.probe(args, &mut costs));
            let ends_at = self.spent().saturating_add(effort.steps);
            planned += part.count();
            for (done, args) in part.scattered().enumerate() {
                let Some(left) = ends_at.checked_sub(self.spent()) else { break };
                let is_whole = costs.allow_whole(left, part.count() - done);
                if let Ok(results) = self.results(&args, is_whole) {
                    finished += 1;
                    alike.entry(results).or_default().push(args);
                }
            }
            for phrase in part.untried(self.new.pack) {
                if !odds.untried.contains(&phrase) {
                    odds.untried.push(phrase);
                }
            }
            for (shown, tried) in odds.inputs.domains.iter_mut().zip(part.domains) {
                if tried.values.len() > shown.values.len() {
                    *shown = tried;
                }
            }
        }
        if finished < planned {
            let (left, all) = (planned - finished, counted(planned, "call"));
            odds.untried.push(format!("{left} of {all}, as too much work"));
        }
        if alike.keys().any(|(old, new)| old.outcomes.is_none() || new.outcomes.is_none()) {
            odds.untried.push(
                "some whole lists, except for their lengths and the entries that they hold"
                    .to_owned(),
            );
        }
        for ((old, new), mut calls) in alike {
            let moves =
                shift::moves(self.pairing, (&old, self.old.returns()), (&new, self.new.returns()));
            if !moves.is_empty() {
                calls.sort();
                odds.shifts.push(Shift { calls, old, new, moves });
            }
        }
        odds.shifts.sort_by_cached_key(|shift| {
            (std::cmp::Reverse((shift.size() as f32).to_bits()), shift.calls[0].clone())
        });
    }

    fn spent(&self) -> usize {
        self.entry_odds.iter().map(EntryOdds::spent).sum()
    }

    /// The steps that a call takes, the cheaper way if it gives a list.
    fn probe(&mut self, args: &[Value], costs: &mut ListCosts) -> usize {
        let gives_list = is_list(self.new.returns());
        let mut cost = |is_whole| {
            let before = self.spent();
            let _ = self.results(args, is_whole);
            self.spent() - before
        };
        let whole = cost(true);
        let by_parts = if gives_list { cost(false) } else { whole };
        costs.whole = costs.whole.max(whole);
        costs.by_parts = costs.by_parts.max(by_parts);
        costs.whole_pays |= whole <= by_parts;
        whole.min(by_parts)
    }

    fn results(
        &mut self,
        args: &[Value],
        is_whole: bool,
    ) -> Result<(Results, Results), TooMuchWork> {
        let old_args = self.old.params().iter().zip(&self.sources).map(|(was, &at)| {
            let carried = self.pairing.carry_back(&args[at], &self.new.params()[at].ty, &was.ty);
            carried.expect("only values that both versions take are tried")
        });
        let old_args: Vec<Value> = old_args.collect();
        let [old, new] = &mut self.entry_odds;
        Ok((
            Results::of(old, self.old.returns(), &old_args, is_whole)?,
            Results::of(new, self.new.returns(), args, is_whole)?,
        ))
    }
}

/// Finds each old parameter among the new ones by name, or else all of them by position.
fn sources(old: Version, new: Version) -> Option<Vec<usize>> {
    let (was, now) = (old.params(), new.params());
    let by_name = was.iter().map(|was| now.iter().position(|now| now.key == was.key));
    by_name
        .collect::<Option<_>>()
        .or_else(|| (was.len() == now.len()).then(|| (0..was.len()).collect()))
}
