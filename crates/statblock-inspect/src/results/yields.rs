//! Where entries come from: which rules yield them, for which calls, at what odds and how many.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use statblock_core::model::{Body, Expr, ExprKind, Pack, Rule, RuleId, Type, Value};
use statblock_core::text::counted;

use super::reach::may_reach;
use super::{Answer, Asker, Held, Holdings, Reach};
use crate::{
    Calls, Dependencies, Effort, EntryId, Inputs, boundaries, can_hold_entries, entries_in,
    is_helper, with_usual,
};

/// What one rule yields at its usual arguments.
pub struct Yields {
    /// The rule, and the calls that were planned.
    pub inputs: Inputs,
    sources: HashMap<EntryId, Vec<Source>>,
    /// The entries that it names and can hold, if it has usual arguments.
    named: BTreeSet<EntryId>,
    /// How many of the calls were too much work.
    unfinished: usize,
}

/// The calls of one rule that yield an entry alike.
pub struct Source {
    /// The odds, and the quantity.
    pub held: Held,
    /// The calls.
    pub calls: Arc<[Calls]>,
}

/// A source, with what else its rule yields.
pub type Found<'a> = (&'a Yields, &'a Source);

impl Yields {
    /// The rules that readers are told of as sources.
    pub fn rules(pack: &Pack) -> impl Iterator<Item = RuleId> {
        let is_source =
            |&id: &RuleId| !is_helper(&pack[id]) && can_hold_entries(pack, &pack[id].returns);
        (0..pack.rules.len()).map(RuleId).filter(is_source)
    }

    /// What `rule` yields of every entry, or of just `only`, unless it can yield none of that. To
    /// hand back an argument is not to yield it.
    pub fn of(pack: &Pack, rule: RuleId, only: Option<EntryId>) -> Option<Self> {
        let reach = Reach::of(rule);
        let within_reach = reach.entries(pack);
        if only.map_or(within_reach.is_empty(), |only| !within_reach.contains(&only)) {
            return None;
        }
        let effort = Effort::for_readers(pack, rule);
        let mut asker = Asker::new(pack, reach.clone(), effort.steps_per_call());
        let inputs = Inputs::usual(pack, rule, &boundaries(pack, rule)).fit(effort, |args| {
            let before = asker.spent();
            let _ = asker.answer_about(&with_usual(pack, rule, args), only);
            asker.spent() - before
        });

        let ends_at = asker.spent() + effort.steps;
        // For each body that runs, the parameters that it hands back, unless it can't yield `only`.
        let mut bodies: HashMap<RuleId, Option<Vec<usize>>> = HashMap::new();
        let mut alike: HashMap<(Answer, Vec<EntryId>), Vec<Vec<Value>>> = HashMap::new();
        let mut unfinished = inputs.count();
        for call in inputs.scattered() {
            if asker.spent() > ends_at {
                break;
            }
            let known = bodies.entry(pack.body_for(rule, &call)).or_insert_with_key(|&body| {
                only.is_none_or(|only| may_reach(pack, body, only))
                    .then(|| handed_back(pack, &pack[body]))
            });
            let Some(handed_back) = known else {
                unfinished -= 1;
                continue;
            };
            let args = with_usual(pack, rule, &call);
            let Ok(answer) = asker.answer_about(&args, only) else { continue };
            let given = (handed_back.iter())
                .flat_map(|&at| entries_in(pack, &args[at], &pack[rule].locals[at].ty))
                .filter(|entry| within_reach.contains(entry));
            unfinished -= 1;
            alike.entry((answer, given.collect())).or_default().push(call);
        }
        let groups = alike.into_iter().map(|((answer, given), calls)| {
            let mut made = answer.holdings(pack, &pack[rule].returns).into_owned();
            made.retain(|(entry, _)| {
                only.map_or(within_reach.contains(entry), |only| only == *entry)
                    && !given.contains(entry)
            });
            (made, calls)
        });
        let sources = by_entry(groups);

        let has_usual = pack[rule].params.iter().any(|param| param.usual.is_some());
        let mut named =
            if has_usual { Dependencies::of(pack, rule).entries } else { BTreeSet::new() };
        named.retain(|entry| within_reach.contains(entry));
        Some(Self { inputs, sources, named, unfinished })
    }

    /// The sources of `entry` among `rules`, likeliest first.
    pub fn sources(rules: &[Self], entry: EntryId) -> Vec<Found<'_>> {
        let of_rules = rules.iter().flat_map(|rule| {
            rule.sources.get(&entry).into_iter().flatten().map(move |source| (rule, source))
        });
        let mut sources: Vec<_> = of_rules.collect();
        sources.sort_by(|a, b| b.1.held.cmp(&a.1.held));
        sources
    }

    /// About `most` of some sources, and the rest. Each rule has its share, so that one with many
    /// different odds hides no other.
    pub fn fair_share<'a>(sources: &[Found<'a>], most: usize) -> (Vec<Found<'a>>, Vec<Found<'a>>) {
        let mut counts: HashMap<RuleId, usize> =
            sources.iter().map(|(yields, _)| (yields.inputs.rule, 0)).collect();
        let share = if sources.len() <= most { most } else { (most / counts.len()).max(1) };
        sources.iter().partition(|(yields, _)| {
            let count = counts.entry(yields.inputs.rule).or_default();
            *count += 1;
            *count <= share
        })
    }

    /// Whether it yields `entry` at all.
    pub fn has(&self, entry: EntryId) -> bool {
        self.sources.contains_key(&entry)
    }

    /// Whether it names `entry`, and doesn't yield it at its usual arguments.
    pub fn is_unusual(&self, entry: EntryId) -> bool {
        self.named.contains(&entry) && !self.has(entry)
    }

    /// Phrases for the calls that were planned and left out, to follow "not tried:".
    pub fn untried(&self, pack: &Pack) -> Vec<String> {
        let mut phrases = self.inputs.untried(pack);
        if self.unfinished > 0 {
            let all = counted(self.inputs.count(), "call");
            phrases.push(format!("{} of {all}, as too much work", self.unfinished));
        }
        phrases
    }
}

/// The parameters that may reach the result: those that are not only compared, looked into, or
/// asked for a rule of their own.
fn handed_back(pack: &Pack, rule: &Rule) -> Vec<usize> {
    let mut free_reads = vec![0isize; rule.params.len()];
    let mut count = |expr: &Expr, by: isize| {
        let name = if let ExprKind::Some(inner) = &expr.kind
            && by < 0
        {
            inner
        } else {
            expr
        };
        if let ExprKind::Local(local) = name.kind
            && let Some(reads) = free_reads.get_mut(local.0)
        {
            *reads += by;
        }
    };
    if let Body::Match(subject, _) = &rule.body {
        count(subject, -1);
    }
    for expr in rule.exprs() {
        expr.walk(&mut |part| match &part.kind {
            ExprKind::Field(owner, _) if matches!(owner.ty, Type::Entry(_)) => count(owner, -1),
            ExprKind::Call(callee, args) if pack[*callee].is_dispatcher() => count(&args[0], -1),
            ExprKind::Compare(_, a, b) | ExprKind::Has(a, b) => {
                [a, b].into_iter().for_each(|operand| count(operand, -1))
            }
            _ => count(part, 1),
        });
    }
    (0..rule.params.len()).filter(|&at| free_reads[at] > 0).collect()
}

/// Turns answers round to start from the entries. Entries that have the same calls share them.
fn by_entry(
    groups: impl Iterator<Item = (Holdings, Vec<Vec<Value>>)>,
) -> HashMap<EntryId, Vec<Source>> {
    let mut having: HashMap<(EntryId, Held), Vec<usize>> = HashMap::new();
    let mut calls = Vec::new();
    for (group, (holdings, alike)) in groups.enumerate() {
        holdings.into_iter().for_each(|held| having.entry(held).or_default().push(group));
        calls.push(alike);
    }
    let mut merged: HashMap<Vec<usize>, Arc<[Calls]>> = HashMap::new();
    let mut sources: HashMap<EntryId, Vec<Source>> = HashMap::new();
    for ((entry, held), groups) in having {
        let calls = merged.entry(groups).or_insert_with_key(|groups| {
            let all = groups.iter().flat_map(|&group| &calls[group]);
            Calls::merge(all.map(Vec::as_slice).collect()).into()
        });
        sources.entry(entry).or_default().push(Source { held, calls: Arc::clone(calls) });
    }
    sources
}
