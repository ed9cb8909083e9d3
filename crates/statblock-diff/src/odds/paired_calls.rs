//! Calling one rule in both versions.

use std::collections::{BTreeSet, HashMap, HashSet};

use statblock_compare::Pairing;
use statblock_core::model::{Interval, Type, Value};
use statblock_core::text::counted;
use statblock_inspect::{
    Answer, Asker, Coverage, Domain, Effort, EntryId, Inputs, Reach, boundaries, can_hold_entries,
    entries_in, is_list, usual_argument, with_usual,
};

use super::affected::Stale;
use super::{Arguments, RuleOdds, Shift, Version, shift};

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
pub struct PairedCalls<'a, 'p> {
    pairing: &'a Pairing<'p>,
    old: Version<'p>,
    new: Version<'p>,
    /// For each old parameter, the position of the new one that stands for it.
    sources: Vec<usize>,
    arguments: Arguments,
    askers: [Asker<'p>; 2],
}

impl<'a, 'p> PairedCalls<'a, 'p> {
    pub fn run(
        pairing: &'a Pairing<'p>,
        (old, new): (Version<'p>, Version<'p>),
        arguments: Arguments,
        stale: &Stale,
        effort: Effort,
    ) -> RuleOdds<'p> {
        let mut named = boundaries(new.pack, new.rule);
        named.extend(boundaries(old.pack, old.rule));
        let inputs = match arguments {
            Arguments::Usual => Inputs::usual(new.pack, new.rule, &named),
            Arguments::Any => Inputs::at(new.pack, new.rule, &named),
        };
        let mut odds =
            RuleOdds { old, new, arguments, inputs, shifts: Vec::new(), untried: Vec::new() };
        let askers = [old, new].map(|version| {
            Asker::new(version.pack, Reach::of(version.rule), effort.steps_per_call())
        });
        let paired =
            sources(old, new).map(|sources| Self { pairing, old, new, sources, arguments, askers });
        match paired.filter(|paired| paired.keep_shared(&mut odds.inputs, &named)) {
            Some(mut paired) => paired.try_all(&mut odds, stale, effort),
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
            if domain.coverage == Coverage::Usual {
                return true;
            }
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
                        .any(|entry| entries.contains(entry))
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
        let mut alike: HashMap<(Answer, Answer), Vec<Vec<Value>>> = HashMap::new();
        let (mut planned, mut finished) = (0, 0);
        for part in parts {
            let mut costs = ListCosts::default();
            let part = part.fit(effort, |args| self.probe(args, &mut costs));
            let ends_at = self.spent().saturating_add(effort.steps);
            planned += part.count();
            for (done, args) in part.scattered().enumerate() {
                let Some(left) = ends_at.checked_sub(self.spent()) else { break };
                let is_whole = costs.allow_whole(left, part.count() - done);
                if let Some(results) = self.results(&args, is_whole) {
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
        if alike.keys().any(|(old, new)| old.outcomes().is_none() || new.outcomes().is_none()) {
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
        self.askers.iter().map(Asker::spent).sum()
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

    /// The results in both versions, unless they are too much work or only one takes the arguments.
    fn results(&mut self, args: &[Value], is_whole: bool) -> Option<(Answer, Answer)> {
        let is_usual = self.arguments == Arguments::Usual;
        let args =
            if is_usual { with_usual(self.new.pack, self.new.rule, args) } else { args.to_vec() };
        let mut old_args = Vec::with_capacity(self.sources.len());
        for (was, &at) in self.old.params().iter().zip(&self.sources) {
            let has_own = is_usual && self.new.pack[self.new.rule].params[at].usual.is_some();
            let own =
                has_own.then(|| usual_argument(self.old.pack, self.old.rule, &old_args)).flatten();
            old_args.push(own.or_else(|| {
                self.pairing.carry_back(&args[at], &self.new.params()[at].ty, &was.ty)
            })?);
        }
        let [old, new] = &mut self.askers;
        let answer = if is_whole { Asker::answer_with_lists } else { Asker::answer_without_lists };
        Some((answer(old, &old_args).ok()?, answer(new, &args).ok()?))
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
