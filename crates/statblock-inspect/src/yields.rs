//! Where entries come from: which rules yield them, for which calls, at what odds and how many.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use statblock_core::model::{Body, Expr, ExprKind, Pack, Rule, RuleId, Type, Value};
use statblock_core::text::counted;

use super::{
    Calls, Dependencies, Effort, EntryId, EntryOdds, Held, Inputs, boundaries, can_hold_entries,
    entries_in, is_helper, with_usual,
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
    pub held: Held,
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
        let effort = Effort::for_readers(pack, rule);
        let mut entry_odds = EntryOdds::new(pack, rule, effort.steps_per_call());
        if !entry_odds.can_make(only) {
            return None;
        }
        let handed_back = handed_back(&pack[rule]);
        let ask = |entry_odds: &mut EntryOdds, args: &[Value]| {
            let args = with_usual(pack, rule, args);
            let given = handed_back.iter().map(|&at| (&args[at], &pack[rule].locals[at]));
            let given: Vec<_> =
                given.flat_map(|(arg, local)| entries_in(pack, arg, &local.ty)).collect();
            let mut found = entry_odds.held(&args, only).ok()?;
            found.retain(|entry, _| entry_odds.can_make(Some(*entry)) && !given.contains(entry));
            Some(found)
        };
        let inputs = Inputs::usual(pack, rule, &boundaries(pack, rule)).fit(effort, |args| {
            let before = entry_odds.spent();
            ask(&mut entry_odds, args);
            entry_odds.spent() - before
        });
        let ends_at = entry_odds.spent() + effort.steps;
        let mut alike: HashMap<BTreeMap<EntryId, Held>, Vec<Vec<Value>>> = HashMap::new();
        let mut unfinished = inputs.count();
        for args in inputs.scattered() {
            if entry_odds.spent() > ends_at {
                break;
            }
            let Some(found) = ask(&mut entry_odds, &args) else { continue };
            unfinished -= 1;
            alike.entry(found).or_default().push(args);
        }
        let has_usual = pack[rule].params.iter().any(|param| param.usual.is_some());
        let mut named =
            if has_usual { Dependencies::of(pack, rule).entries } else { BTreeSet::new() };
        named.retain(|&entry| entry_odds.can_make(Some(entry)));
        Some(Self { inputs, sources: by_entry(alike), named, unfinished })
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
            sources.iter().map(|(it, _)| (it.inputs.rule, 0)).collect();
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

/// The parameters that may reach the result: those that are not only compared or looked into.
fn handed_back(rule: &Rule) -> Vec<usize> {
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
            ExprKind::Compare(_, a, b) | ExprKind::Has(a, b) => {
                [a, b].into_iter().for_each(|it| count(it, -1))
            }
            _ => count(part, 1),
        });
    }
    (0..rule.params.len()).filter(|&at| free_reads[at] > 0).collect()
}

/// Turns answers round to start from the entries. Entries that have the same calls share them.
fn by_entry(
    alike: HashMap<BTreeMap<EntryId, Held>, Vec<Vec<Value>>>,
) -> HashMap<EntryId, Vec<Source>> {
    let (answers, calls): (Vec<_>, Vec<_>) = alike.into_iter().unzip();
    let mut having: BTreeMap<(EntryId, Held), Vec<usize>> = BTreeMap::new();
    for (at, answer) in answers.into_iter().enumerate() {
        answer.into_iter().for_each(|pair| having.entry(pair).or_default().push(at));
    }
    let mut merged: HashMap<Vec<usize>, Arc<[Calls]>> = HashMap::new();
    let mut sources: HashMap<EntryId, Vec<Source>> = HashMap::new();
    for ((entry, held), answers) in having {
        let calls = merged.entry(answers).or_insert_with_key(|answers| {
            Calls::merge(answers.iter().flat_map(|&at| &calls[at]).map(Vec::as_slice)).into()
        });
        sources.entry(entry).or_default().push(Source { held, calls: Arc::clone(calls) });
    }
    sources
}
