//! Which calls of a rule a change can reach, so that the others need not be worked out.

use std::collections::{HashMap, HashSet};

use statblock_core::model::{
    Body, Comparison, ConstId, Expr, ExprKind, Fold, Rule, RuleId, Source, TableId, Type,
};

use crate::equivalence::Same;
use crate::pairing::{Pairing, counterpart, past_field};
use statblock_inspect::{Dependencies, EntryId, entries_in, types_in};

/// The calls of a rule whose results may have moved.
pub enum Stale {
    /// Any call.
    All,
    /// Those whose arguments hold one of these entries of the new pack.
    Holding(HashSet<EntryId>),
}

/// What has changed, as far as rules can tell.
pub struct Changed<'a> {
    pairing: &'a Pairing<'a>,
    /// For each new rule, whether its own text is new, or means something else.
    rules: Vec<bool>,
    /// For each field that has been asked about, the entries in which it changed.
    fields: HashMap<(TableId, usize), Vec<EntryId>>,
}

impl<'a> Changed<'a> {
    pub fn new(pairing: &'a Pairing<'a>) -> Self {
        let (old, new) = (pairing.old.pack, pairing.new.pack);
        let mut changed = Self { pairing, rules: Vec::new(), fields: HashMap::new() };
        for rule in &new.rules {
            let is_same = old.find_rule(&rule.key).is_some_and(|was| {
                Same::new(pairing, &old[was].locals, &rule.locals).rule(&old[was], rule)
            });
            let mut is_changed = !is_same || changed.goes_through_another_order(&rule.body);
            for expr in rule.exprs() {
                expr.walk(&mut |expr| is_changed = is_changed || changed.compares_otherwise(expr));
            }
            changed.rules.push(is_changed);
        }
        changed
    }

    /// The calls of a rule of the new pack that have to be tried.
    pub fn stale(&mut self, rule: RuleId) -> Stale {
        self.stale_given(&Dependencies::of(self.pairing.new.pack, rule))
    }

    /// The same for its usual calls, which also move with their arguments.
    pub fn stale_at_usual(&mut self, was: &Rule, rule: RuleId) -> Stale {
        let new = self.pairing.new.pack;
        let mut is_changed = false;
        for (was, now) in was.params.iter().zip(&new[rule].params) {
            let (Some(was), Some(now)) = (&was.usual, &now.usual) else { continue };
            is_changed |= !Same::queries(self.pairing, Some(was), Some(now));
            now.expr.walk(&mut |expr| is_changed |= self.compares_otherwise(expr));
        }
        if is_changed { Stale::All } else { self.stale_given(&Dependencies::at_usual(new, rule)) }
    }

    fn stale_given(&mut self, reads: &Dependencies) -> Stale {
        let (old, new) = (self.pairing.old.pack, self.pairing.new.pack);
        let const_differs = |id: &ConstId| {
            let now = &new[*id];
            let was = old.find_const(&now.key).map(|id| &old[id]);
            was.is_none_or(|was| !self.pairing.same((&was.value, &was.ty), (&now.value, &now.ty)))
        };
        if reads.rules.iter().any(|rule| self.rules[rule.0])
            || reads.consts.iter().any(const_differs)
            || reads.tables.iter().any(|&table| self.has_other_members(&Type::Entry(table)))
        {
            return Stale::All;
        }
        let entries = self.entries(reads);
        let is_read = |it: &EntryId| reads.tables.contains(&it.table) || reads.entries.contains(it);
        if entries.iter().any(is_read) { Stale::All } else { Stale::Holding(entries) }
    }

    /// The entries from which the fields that are read lead to a change.
    fn entries(&mut self, reads: &Dependencies) -> HashSet<EntryId> {
        let (pairing, new) = (self.pairing, self.pairing.new.pack);
        let mut pending: Vec<EntryId> = Vec::new();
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

    /// The places in the new version of the members that a table or enum had.
    fn successors(&self, ty: &Type) -> &[Option<usize>] {
        let old_ty = counterpart(self.pairing.new.pack, self.pairing.old.pack, ty);
        old_ty.map_or(&[], |ty| &self.pairing.old.links(&ty).others)
    }

    fn has_other_members(&self, ty: &Type) -> bool {
        let pasts = &self.pairing.new.links(ty).others;
        pasts.contains(&None) || pasts.len() != self.successors(ty).len()
    }

    fn is_reordered(&self, ty: &Type) -> bool {
        matches!(ty, Type::Entry(_) | Type::Enum(_))
            && !self.successors(ty).iter().flatten().is_sorted()
    }

    /// Whether values of `ty` that were unequal may now be equal, or the other way round.
    fn is_reshaped(&self, ty: &Type) -> bool {
        let (old, new) = (&self.pairing.old, &self.pairing.new);
        match (ty, counterpart(new.pack, old.pack, ty)) {
            (Type::Struct(id), Some(Type::Struct(was))) => {
                new.has_lone_fields(*id) || old.has_lone_fields(was)
            }
            (Type::Entry(_) | Type::Enum(_), Some(_)) => {
                let kept = new.links(ty).others.iter().flatten().count();
                self.successors(ty).iter().flatten().count() > kept
            }
            (Type::Entry(_) | Type::Enum(_), None) => true,
            _ => false,
        }
    }

    /// Whether an expression that is written as before may still have another value.
    fn compares_otherwise(&self, expr: &Expr) -> bool {
        let is_reshaped =
            |ty| types_in(self.pairing.new.pack, ty).into_iter().any(|ty| self.is_reshaped(ty));
        let has_another_order = |ty: &Type| match ty.required() {
            Type::Set(member) | Type::Map(member, _) => self.is_reordered(member),
            _ => false,
        };
        match &expr.kind {
            ExprKind::All => expr
                .ty
                .element()
                .is_some_and(|it| self.has_other_members(it) || self.is_reordered(it)),
            ExprKind::Pairs(a) | ExprKind::Fold { fold: Fold::Filter | Fold::Map, over: a, .. } => {
                has_another_order(&a.ty) || is_reshaped(&a.ty)
            }
            ExprKind::Fold { fold: Fold::Min | Fold::Max, over, body, .. } => {
                self.is_reordered(body.ty.required()) || is_reshaped(&over.ty)
            }
            ExprKind::Compare(Comparison::Equal | Comparison::NotEqual, a, _)
            | ExprKind::Has(a, _)
            | ExprKind::Get(a, _)
            | ExprKind::Len(a)
            | ExprKind::Fold { over: a, .. } => is_reshaped(&a.ty),
            ExprKind::Compare(_, a, _) => self.is_reordered(a.ty.required()) || is_reshaped(&a.ty),
            _ => false,
        }
    }

    /// Whether rows stand for members whose order matters and has changed, as a rename may do; or
    /// tell apart members that have become one.
    fn goes_through_another_order(&self, body: &Body) -> bool {
        let is_reshaped =
            |ty| types_in(self.pairing.new.pack, ty).into_iter().any(|ty| self.is_reshaped(ty));
        if let Body::Match(subject, _) = body {
            return is_reshaped(&subject.ty);
        }
        let is_ordered = matches!(body, Body::First(_) | Body::AllOf(_));
        body.rows().iter().flat_map(|row| &row.from).any(|each| match &each.source {
            Source::Table(table) => is_ordered && self.is_reordered(&Type::Entry(*table)),
            Source::Value(expr) => match expr.ty.required() {
                Type::Set(member) => is_ordered && self.is_reordered(member) || is_reshaped(member),
                _ => false,
            },
        })
    }
}

/// The entries that both versions have, in which a field has another value.
fn changed_in(pairing: &Pairing, table: TableId, field: usize) -> Vec<EntryId> {
    let (old, new) = (pairing.old.pack, &pairing.new.pack[table]);
    let was = old.find_table(&new.key).map(|id| &old[id]);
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
