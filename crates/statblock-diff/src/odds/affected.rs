//! Which calls of a rule a change can reach, so that the others need not be worked out.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use statblock_compare::{Pairing, Same, past_field};
use statblock_core::model::{ConstId, Model, Rule, RuleId, TableId, Type};
use statblock_inspect::{Dependencies, EntryId, entries_in};

use super::meaning::{Drift, has_other_members, shows_order};
use crate::entry_rules::rewritten;

/// The calls of a rule whose results may have moved.
pub enum Stale {
    /// Any call.
    All,
    /// Those whose arguments hold one of these entries of the new pack.
    Holding(Rc<HashSet<EntryId>>),
}

/// What has changed, as far as rules can tell.
pub struct Changed<'a> {
    pairing: &'a Pairing<'a>,
    /// For each new rule, how its own text differs in meaning.
    rules: Vec<Drift>,
    /// For each field that has been asked about, the entries in which it changed.
    fields: HashMap<(TableId, usize), Vec<EntryId>>,
    /// For each dispatcher, the entries that have another body.
    bodies: HashMap<RuleId, Vec<EntryId>>,
    /// What `entries` gave for some fields and dispatchers. The bodies of a field often read the same.
    leads: HashMap<Reads, Rc<HashSet<EntryId>>>,
}

/// The fields of entries that are read, and the dispatchers that are called.
type Reads = (BTreeSet<(TableId, usize)>, BTreeSet<RuleId>);

impl<'a> Changed<'a> {
    pub fn new(pairing: &'a Pairing<'a>) -> Self {
        let (old, new) = (pairing.old.pack, pairing.new.pack);
        let drift = |(rule, id): (&Rule, RuleId)| {
            let was = pairing.new.others.rule(id).map(|id| &old[id]);
            match rule.owner {
                // An entry that has another body counts as one that has another value in a field.
                Some(_) if rule.is_body() => return Drift::of_rule(pairing, rule),
                Some(_) => return Drift::if_changed(was.is_none()),
                None => {}
            }
            let is_same = was
                .is_some_and(|was| Same::new(pairing, &was.locals, &rule.locals).rule(was, rule));
            Drift::of_rule(pairing, rule).and(Drift::if_changed(!is_same))
        };
        let rules = new.written_rules().iter().zip((0..).map(RuleId)).map(drift).collect();
        let mut bodies = HashMap::new();
        for (declared, table) in new.tables.iter().zip((0..).map(TableId)) {
            for field in &declared.rules {
                let positions = rewritten(pairing, table, field).into_iter();
                bodies.insert(
                    field.rule,
                    positions.map(|position| EntryId { table, position }).collect(),
                );
            }
        }
        Self { pairing, rules, fields: HashMap::new(), bodies, leads: HashMap::new() }
    }

    /// The calls of a rule of the new pack that have to be tried.
    pub fn stale(&mut self, rule: RuleId) -> Stale {
        self.stale_by_body(rule, Dependencies::of, Drift::NONE)
    }

    /// The usual calls of a rule that have to be tried. They also move with their arguments.
    pub fn stale_at_usual(&mut self, was: &Rule, rule: RuleId) -> Stale {
        let new = self.pairing.new.pack;
        let mut drift = Drift::NONE;
        for (was, now) in was.params.iter().zip(&new[rule].params) {
            let (Some(was), Some(now)) = (&was.usual, &now.usual) else { continue };
            let is_same = Same::queries(self.pairing, Some(was), Some(now));
            drift =
                drift.and(Drift::if_changed(!is_same)).and(Drift::of_expr(self.pairing, &now.expr));
        }
        self.stale_by_body(rule, Dependencies::at_usual, drift)
    }

    /// The stale calls of a rule. If it is a dispatcher, a change to what one body `reads` leaves the
    /// entries that have other bodies alone.
    fn stale_by_body(
        &mut self,
        rule: RuleId,
        reads: fn(&Model, RuleId) -> Dependencies,
        drift: Drift,
    ) -> Stale {
        let new = self.pairing.new.pack;
        let Some(field) = new.rule_field(rule) else {
            return self.stale_given(rule, &reads(new, rule), drift);
        };
        let mut entries: HashSet<EntryId> = self.bodies[&rule].iter().copied().collect();
        let mut added = HashSet::new();
        for &body in BTreeSet::from_iter(&field.bodies) {
            match self.stale_given(body, &reads(new, body), drift) {
                Stale::Holding(held) if added.insert(Rc::as_ptr(&held)) => entries.extend(&*held),
                Stale::Holding(_) => {}
                Stale::All => entries.extend(new[body].owner.iter().flat_map(|owner| {
                    owner.entries.iter().map(|&position| EntryId { table: owner.table, position })
                })),
            }
        }
        Stale::Holding(Rc::new(entries))
    }

    /// The stale calls of a rule that `reads` these things, and whose arguments have this `drift`.
    fn stale_given(&mut self, rule: RuleId, reads: &Dependencies, drift: Drift) -> Stale {
        let (old, new) = (self.pairing.old.pack, self.pairing.new.pack);
        let const_differs = |id: &ConstId| {
            let now = &new[*id];
            let was = self.pairing.new.others.constant(*id).map(|id| &old[id]);
            was.is_none_or(|was| !self.pairing.same((&was.value, &was.ty), (&now.value, &now.ty)))
        };
        let drift = reads
            .rules
            .union(&reads.rule_fields)
            .fold(drift, |drift, callee| drift.and(self.rules[callee.0]));
        if drift.moves_odds(shows_order(new, &new[rule].returns))
            || reads.consts.iter().any(const_differs)
            || reads
                .tables
                .iter()
                .any(|&table| has_other_members(self.pairing, &Type::Entry(table)))
        {
            return Stale::All;
        }
        let key = (reads.fields.clone(), reads.rule_fields.clone());
        let entries = self.leads.get(&key).cloned().unwrap_or_else(|| Rc::new(self.entries(reads)));
        self.leads.insert(key, Rc::clone(&entries));
        let is_read =
            |entry: &EntryId| reads.tables.contains(&entry.table) || reads.entries.contains(entry);
        if entries.iter().any(is_read) { Stale::All } else { Stale::Holding(entries) }
    }

    /// The entries from which the fields that are read lead to a change.
    fn entries(&mut self, reads: &Dependencies) -> HashSet<EntryId> {
        let (pairing, new) = (self.pairing, self.pairing.new.pack);
        let mut pending: Vec<EntryId> =
            reads.rule_fields.iter().flat_map(|rule| &self.bodies[rule]).copied().collect();
        for &(table, field) in &reads.fields {
            let changed = self.fields.entry((table, field));
            pending.extend(&*changed.or_insert_with(|| changed_in(pairing, table, field)));
        }
        let mut holders: HashMap<EntryId, Vec<EntryId>> = HashMap::new();
        for &(table, field) in reads.fields.iter().filter(|_| !pending.is_empty()) {
            let ty = &new[table].fields[field].ty;
            for (position, entry) in new[table].entries.iter().enumerate() {
                for held in entries_in(new, &entry.values[field], ty) {
                    holders.entry(held).or_default().push(EntryId { table, position });
                }
            }
        }
        let mut found = HashSet::new();
        while let Some(entry) = pending.pop() {
            if found.insert(entry) {
                pending.extend(holders.remove(&entry).unwrap_or_default());
            }
        }
        found
    }
}

/// The entries that both versions have, in which a field has another value.
fn changed_in(pairing: &Pairing, table: TableId, field: usize) -> Vec<EntryId> {
    let (old, new) = (pairing.old.pack, &pairing.new.pack[table]);
    let was = pairing.new.others.table(table).map(|id| &old[id]);
    let was = was.and_then(|table| Some((table, past_field(&table.fields, &new.fields[field])?)));
    let pasts = pairing.new.links(&Type::Entry(table)).others.iter().enumerate();
    let differs = |position: usize, past: usize| {
        let now = (&new.entries[position].values[field], &new.fields[field].ty);
        was.is_none_or(|(old, at)| {
            !pairing.same((&old.entries[past].values[at], &old.fields[at].ty), now)
        })
    };
    (pasts.filter(|&(position, past)| past.is_some_and(|past| differs(position, past))))
        .map(|(position, _)| EntryId { table, position })
        .collect()
}
