//! Copying dispatchers and bodies, so that each call goes to a rule of less depth.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::references::References;
use crate::model::{Model, Owner, Rule, RuleId, Visibility};

/// Rewrites the rules of one circle.
pub struct Copier<'c> {
    pack: &'c mut Model,
    references: &'c References,
    /// The runs of each rule, by their positions.
    runs: BTreeMap<RuleId, Vec<usize>>,
    /// For a body and a depth, the rule that serves its entries down from that depth.
    bodies: HashMap<(RuleId, usize), RuleId>,
    /// The rules whose calls are still to be redirected, each with the depth of its deepest run.
    pending: Vec<(RuleId, usize)>,
}

impl<'c> Copier<'c> {
    pub fn new(pack: &'c mut Model, references: &'c References) -> Self {
        let mut runs: BTreeMap<RuleId, Vec<usize>> = BTreeMap::new();
        for (position, &(id, _)) in
            references.runs.iter().enumerate().filter(|(_, run)| !pack[run.0].is_dispatcher())
        {
            runs.entry(id).or_default().push(position);
        }
        let depth = |&position: &usize| references.depth(references.runs[position]);
        let pending: Vec<(RuleId, usize)> = runs
            .iter()
            .filter_map(|(&id, runs)| Some((id, runs.iter().filter_map(depth).max()?)))
            .collect();
        let bodies = pending.iter().map(|&(id, depth)| ((id, depth), id)).collect();
        Self { pack, references, runs, bodies, pending }
    }

    pub fn run(mut self) {
        while let Some((id, depth)) = self.pending.pop() {
            let dispatchers: HashMap<usize, RuleId> =
                (self.reached(self.pack.original(id), depth).into_iter())
                    .map(|((site, callee), entries)| (site, self.dispatcher(callee, entries)))
                    .collect();
            let mut sites = 0..;
            self.pack.rules[id.0].redirect_calls(&mut |callee| {
                *callee = sites
                    .next()
                    .and_then(|site| dispatchers.get(&site).copied())
                    .unwrap_or(*callee);
            });
        }
    }

    /// For each call of a dispatcher in a rule, the entries that its runs down from `depth` reach.
    fn reached(&self, id: RuleId, depth: usize) -> BTreeMap<(usize, RuleId), BTreeSet<usize>> {
        let (references, mut reached) = (self.references, BTreeMap::new());
        let runs = self.runs[&id]
            .iter()
            .filter(|&&run| references.depth(references.runs[run]) <= Some(depth));
        for call in runs.flat_map(|&run| &references.calls[run]) {
            let Some(owner) = &self.pack[call.callee].owner else { continue };
            let entries: &mut BTreeSet<usize> =
                reached.entry((call.site, call.callee)).or_default();
            let count = self.pack[owner.table].entries.len();
            match &call.entries {
                Some(known) => entries.extend(known),
                None if entries.len() < count => entries.extend(0..count),
                None => {}
            }
        }
        reached
    }

    /// A copy of a dispatcher that has arms for `entries` alone.
    fn dispatcher(&mut self, original: RuleId, entries: BTreeSet<usize>) -> RuleId {
        let bodies = self.pack.rule_field(original).map_or(&[][..], |field| &field.bodies);
        let mut by_body: BTreeMap<RuleId, Vec<usize>> = BTreeMap::new();
        for (entry, body) in
            entries.into_iter().filter_map(|entry| Some((entry, *bodies.get(entry)?)))
        {
            by_body.entry(body).or_default().push(entry);
        }
        let mut arms = Vec::new();
        for (body, entries) in by_body {
            let depth = entries
                .iter()
                .filter_map(|&entry| self.references.depth((body, Some(entry))))
                .max();
            arms.push((entries, depth.map_or(body, |depth| self.body(body, depth))));
        }
        // The arms of the original may be thousands, and are not worth copying.
        let body = self.pack[original].dispatch(arms);
        let whole = std::mem::replace(&mut self.pack.rules[original.0].body, body);
        let copy = self.copy(original, Vec::new());
        self.pack.rules[original.0].body = whole;
        copy
    }

    /// The body `original`, or a copy of it that serves no entry deeper than `depth`.
    fn body(&mut self, original: RuleId, depth: usize) -> RuleId {
        if let Some(&known) = self.bodies.get(&(original, depth)) {
            return known;
        }
        let runs = self.runs[&original].iter().map(|&run| self.references.runs[run]);
        let entries =
            runs.filter(|&run| self.references.depth(run) <= Some(depth)).filter_map(|run| run.1);
        let copy = self.copy(original, entries.collect());
        self.bodies.insert((original, depth), copy);
        self.pending.push((copy, depth));
        copy
    }

    fn copy(&mut self, original: RuleId, entries: Vec<usize>) -> RuleId {
        let mut copy = Rule { visibility: Visibility::Private, ..self.pack[original].clone() };
        copy.owner = copy.owner.map(|owner| Owner { entries, copy_of: Some(original), ..owner });
        copy.params.iter_mut().for_each(|param| param.usual = None);
        self.pack.rules.push(copy);
        RuleId(self.pack.rules.len() - 1)
    }
}
