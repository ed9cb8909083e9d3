//! Which of a game's compiled rules still give what the loaded content gives.

use std::collections::HashMap;

use statblock_core::model::{
    ConstId, Expr, ExprKind, Pack, Rule, RuleId, Source, TableId, Type, Typed, Value, View,
};

use crate::{Pairing, Same};

/// Where a compiled function has the results and draws of its rule in some loaded content. That holds
/// only for arguments whose entries both packs have under one key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unaffected {
    /// The edit may reach any call of it.
    Nowhere,
    /// The edit reaches no call of it.
    Everywhere,
    /// It is a field that holds a rule. For each loaded entry, whether the edit leaves its body alone.
    ForEntries(Vec<bool>),
}

/// How far each written rule of `compiled` is unaffected by `loaded`, which has been admitted.
pub fn unaffected_rules(compiled: &Pack, loaded: &Pack) -> Vec<Unaffected> {
    let pairing = Pairing::new(compiled, loaded);
    let renamed = (0..compiled.tables.len()).map(|id| Type::Entry(TableId(id))).filter(|table| {
        let (old, new) = (crate::members(compiled, table), crate::members(loaded, table));
        let mut pairs = old.iter().zip(&pairing.old.links(table).others);
        pairs.any(|(was, now)| now.is_some_and(|now| new[now].key != was.key))
    });
    let mut edit = Edit { pairing: &pairing, renamed: renamed.collect(), columns: HashMap::new() };
    let written = compiled.written_rules();
    let is_touched: Vec<bool> = written.iter().map(|rule| edit.touches(rule)).collect();
    let causes = compiled.reaches(&|rule| is_touched[compiled.original(rule).0]);
    let is_affected: Vec<bool> = causes.iter().map(Option::is_some).collect();
    let verdict = |id: RuleId| match is_affected[id.0] {
        false => Unaffected::Everywhere,
        true => edit
            .unaffected_bodies(id, &is_affected)
            .map_or(Unaffected::Nowhere, Unaffected::ForEntries),
    };
    (0..written.len()).map(RuleId).map(verdict).collect()
}

fn every_expr(rule: &Rule) -> Vec<&Expr> {
    let mut all = Vec::new();
    rule.walk(&mut |expr| all.push(expr));
    all
}

/// What differs between the compiled pack and the loaded one. A type has one id in both.
struct Edit<'a> {
    pairing: &'a Pairing<'a>,
    /// The tables in which an entry has been renamed, or merged into another.
    renamed: Vec<Type>,
    /// For a table and a field, whether any entry has another value there.
    columns: HashMap<(TableId, usize), bool>,
}

impl Edit<'_> {
    /// Whether `old` reads otherwise now, or itself reads a value that has changed.
    fn touches(&mut self, old: &Rule) -> bool {
        let (compiled, loaded) = (self.pairing.old.pack, self.pairing.new.pack);
        let Some(new) = loaded.find_rule(&old.key).map(|id| &loaded[id]) else { return true };
        let (old_exprs, new_exprs) = (every_expr(old), every_expr(new));
        let same = Same::new(self.pairing, &old.locals, &new.locals);
        // `Same` is for review, and so looks past renames and the width of a number.
        let types = old_exprs.iter().map(|expr| &expr.ty);
        let has_renamed = !self.renamed.is_empty()
            && compiled.held_types(types, |_| true).iter().any(|ty| self.renamed.contains(ty));
        let mut sources = old.body.rows().iter().flat_map(|row| &row.from);
        has_renamed
            // A new entry's weight may have a new denominator, which moves every draw.
            || old.weight_scale != new.weight_scale
            || !(same.signature(old, new) && same.rule(old, new))
            || sources
                .any(|from| matches!(from.source, Source::Table(id) if self.has_other_keys(id)))
            || old_exprs.iter().zip(new_exprs).any(|(old, new)| self.changes(old, new))
    }

    /// For each loaded entry, whether it has its compiled body, and that is not affected. There is no
    /// answer unless `id` is a dispatcher that takes what it took.
    fn unaffected_bodies(&self, id: RuleId, is_affected: &[bool]) -> Option<Vec<bool>> {
        let (compiled, loaded) = (self.pairing.old.pack, self.pairing.new.pack);
        let old = &compiled[id];
        let table = old.owner.as_ref().filter(|_| old.is_dispatcher())?.table;
        let new = loaded.find_rule(&old.key)?;
        Same::new(self.pairing, &old.locals, &loaded[new].locals)
            .signature(old, &loaded[new])
            .then_some(())?;
        let (old_bodies, new_bodies) =
            (&compiled.rule_field(id)?.bodies, &loaded.rule_field(new)?.bodies);
        let pairs = new_bodies.iter().zip(&self.pairing.new.links(&Type::Entry(table)).others);
        let is_kept = |(&now, entry): (&RuleId, &Option<usize>)| {
            let was = entry.map(|entry| old_bodies[entry]);
            was.is_some_and(|was| !is_affected[was.0] && compiled[was].key == loaded[now].key)
        };
        Some(pairs.map(is_kept).collect())
    }

    /// Whether an expression that reads alike in both packs may have another value, given the same operands.
    fn changes(&mut self, old: &Expr, new: &Expr) -> bool {
        old.ty != new.ty
            || match (&old.kind, &new.kind) {
                (ExprKind::Literal(was), ExprKind::Literal(now)) => self.differ(was, now, &old.ty),
                (ExprKind::Const(was), ExprKind::Const(now)) => self.constant_differs(*was, *now),
                (ExprKind::Field(owner, field), _) => {
                    matches!(owner.ty, Type::Entry(table) if self.column_differs(table, *field))
                }
                (ExprKind::All, _) => {
                    matches!(old.ty.element(), Some(&Type::Entry(table)) if self.has_other_keys(table))
                }
                _ => false,
            }
    }

    fn constant_differs(&self, old: ConstId, new: ConstId) -> bool {
        let (old, new) = (&self.pairing.old.pack[old], &self.pairing.new.pack[new]);
        old.key != new.key || self.differ(&old.value, &new.value, &old.ty)
    }

    fn has_other_keys(&self, table: TableId) -> bool {
        let [old, new] = [&self.pairing.old, &self.pairing.new]
            .map(|side| side.pack[table].entries.iter().map(|entry| &entry.key));
        !old.eq(new)
    }

    fn column_differs(&mut self, table: TableId, field: usize) -> bool {
        if let Some(&known) = self.columns.get(&(table, field)) {
            return known;
        }
        let (old, new) = (&self.pairing.old.pack[table], &self.pairing.new.pack[table]);
        let mut pairs = old.entries.iter().zip(&self.pairing.old.links(&Type::Entry(table)).others);
        let differs = pairs.any(|(was, now)| {
            now.is_some_and(|now| {
                self.differ(
                    &was.values[field],
                    &new.entries[now].values[field],
                    &old.fields[field].ty,
                )
            })
        });
        self.columns.insert((table, field), differs);
        differs
    }

    fn differ(&self, old: &Value, new: &Value, ty: &Type) -> bool {
        !are_identical(self.pairing.old.pack.typed(old, ty), self.pairing.new.pack.typed(new, ty))
    }
}

/// Whether a game can't tell two values of one type apart, by any key, bit or translation.
fn are_identical(old: Typed, new: Typed) -> bool {
    let have_identical_parts = || {
        let (olds, news) = (old.parts(), new.parts());
        olds.len() == news.len() && olds.into_iter().zip(news).all(|(a, b)| are_identical(a, b))
    };
    if std::mem::discriminant(old.value) != std::mem::discriminant(new.value) {
        return false;
    }
    match old.view() {
        View::Entry(_, was) => matches!(new.view(), View::Entry(_, now) if was.key == now.key),
        View::Variant(_, was, _) => {
            matches!(new.view(), View::Variant(_, now, _) if was.key == now.key)
                && have_identical_parts()
        }
        View::Struct(_) | View::Tuple(_) | View::List(_) | View::Set(_) | View::Map(_) => {
            have_identical_parts()
        }
        View::F32(_) | View::F64(_) => {
            matches!((old.value, new.value), (Value::Float(a), Value::Float(b)) if a.get().to_bits() == b.get().to_bits())
        }
        View::Str(_) if *old.ty.required() == Type::Text => {
            matches!((old.value, new.value), (Value::Str(a), Value::Str(b)) if old.model.texts.parts(a) == new.model.texts.parts(b))
        }
        View::None
        | View::Bool(_)
        | View::Int(_)
        | View::Rational(_)
        | View::Char(_)
        | View::Str(_)
        | View::Dice(_)
        | View::Chance(_) => old.value == new.value,
    }
}
