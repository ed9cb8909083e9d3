//! What the result of a rule depends on, besides its arguments.

use std::collections::BTreeSet;

use statblock_core::model::{
    Body, ConstId, Expr, ExprKind, Model, Pattern, Rule, RuleId, Source, TableId, Type, Value,
};

use super::{EntryId, entries_in};

/// What a rule names, itself or through the rules that it calls.
#[derive(Debug, Default)]
pub struct Dependencies {
    /// The rule and all that it calls, without copies. Of the rule of an entry that is named, that is
    /// only this entry's body.
    pub rules: BTreeSet<RuleId>,
    /// The dispatchers of the entries' rules that are called.
    pub rule_fields: BTreeSet<RuleId>,
    /// The constants.
    pub consts: BTreeSet<ConstId>,
    /// The tables that a `from` or a method goes through.
    pub tables: BTreeSet<TableId>,
    /// The fields of entries, by position.
    pub fields: BTreeSet<(TableId, usize)>,
    /// The entries that are named, or held by one of the constants.
    pub entries: BTreeSet<EntryId>,
}

impl Dependencies {
    /// What `rule` reads.
    pub fn of(pack: &Model, rule: RuleId) -> Self {
        Self::with(pack, rule, Vec::new())
    }

    /// What `rule` and its usual arguments read.
    pub fn at_usual(pack: &Model, rule: RuleId) -> Self {
        let signed = pack.rule_field(rule).map_or(rule, |field| field.rule);
        let usual =
            pack[signed].params.iter().filter_map(|param| Some(&param.usual.as_ref()?.expr));
        Self::with(pack, rule, usual.collect())
    }

    fn with(pack: &Model, rule: RuleId, exprs: Vec<&Expr>) -> Self {
        let mut reads = Self::default();
        let mut pending = vec![rule];
        exprs.iter().for_each(|expr| reads.add(pack, expr, &mut pending));
        reads.entries.extend(entries_in_exprs(pack, exprs));
        while let Some(id) = pending.pop() {
            if !reads.rules.insert(id) {
                continue;
            }
            let rule = &pack[id];
            reads.entries.extend(entries_named(pack, rule));
            for each in rule.body.rows().iter().flat_map(|row| &row.from) {
                if let Source::Table(table) = each.source {
                    reads.tables.insert(table);
                }
            }
            rule.exprs().into_iter().for_each(|expr| reads.add(pack, expr, &mut pending));
        }
        for &id in &reads.consts {
            reads.entries.extend(entries_in(pack, &pack[id].value, &pack[id].ty));
        }
        reads
    }

    fn add(&mut self, pack: &Model, expr: &Expr, callees: &mut Vec<RuleId>) {
        expr.walk(&mut |expr| match (&expr.kind, expr.ty.element()) {
            (ExprKind::Call(callee, args), _) => {
                let callee = pack.original(*callee);
                self.rule_fields.extend(pack[callee].is_dispatcher().then_some(callee));
                callees.push(match args.first().map(|first| &first.kind) {
                    Some(ExprKind::Literal(entry)) => {
                        pack.body_for(callee, std::slice::from_ref(entry))
                    }
                    _ => callee,
                });
            }
            (ExprKind::Const(id), _) => drop(self.consts.insert(*id)),
            (ExprKind::All, Some(Type::Entry(table))) => drop(self.tables.insert(*table)),
            (ExprKind::Field(owner, field), _) => {
                if let Type::Entry(table) = owner.ty {
                    self.fields.insert((table, *field));
                }
            }
            _ => {}
        });
    }
}

/// The entries that a rule's own text names, in expressions or patterns.
pub fn entries_named(pack: &Model, rule: &Rule) -> Vec<EntryId> {
    let mut entries = Vec::new();
    walk_named(pack, rule, &mut |value, ty| entries.extend(entries_in(pack, value, ty)));
    entries
}

/// The entries that some expressions name.
pub fn entries_in_exprs(pack: &Model, exprs: Vec<&Expr>) -> Vec<EntryId> {
    let mut entries = Vec::new();
    let mut add = |value: &Value, ty: &Type| entries.extend(entries_in(pack, value, ty));
    exprs.into_iter().for_each(|expr| expr.walk(&mut |part| visit_named(pack, part, &mut add)));
    entries
}

/// Visits each value that a rule spells out, in an expression or a pattern. Nobody wrote the
/// patterns of a dispatcher, so they name nothing.
pub fn walk_named(pack: &Model, rule: &Rule, visit: &mut dyn FnMut(&Value, &Type)) {
    if rule.is_dispatcher() {
        return;
    }
    rule.walk(&mut |expr| visit_named(pack, expr, visit));
    if let Body::Match(subject, rows) = &rule.body {
        rows.iter().for_each(|row| walk_matched(pack, &row.on, &subject.ty, visit));
    }
}

/// Visits the values that an expression spells out itself, and not in its operands.
fn visit_named(pack: &Model, expr: &Expr, visit: &mut dyn FnMut(&Value, &Type)) {
    match &expr.kind {
        ExprKind::Literal(value) => visit(value, &expr.ty),
        ExprKind::Is(subject, pattern) => walk_matched(pack, pattern, &subject.ty, visit),
        _ => {}
    }
}

fn walk_matched(pack: &Model, pattern: &Pattern, ty: &Type, visit: &mut dyn FnMut(&Value, &Type)) {
    walk_pattern(pack, pattern, ty, &mut |pattern, ty| {
        if let Pattern::Value(value) = pattern {
            visit(value, ty);
        }
    });
}

/// Visits each pattern of a rule at any depth, in the rows of a `match` and after a `let`.
pub fn walk_patterns(pack: &Model, rule: &Rule, visit: &mut dyn FnMut(&Pattern, &Type)) {
    if let Body::Match(subject, rows) = &rule.body {
        rows.iter().for_each(|row| walk_pattern(pack, &row.on, &subject.ty, visit));
    }
    rule.walk(&mut |expr| {
        if let ExprKind::Is(subject, pattern) = &expr.kind {
            walk_pattern(pack, pattern, &subject.ty, visit);
        }
    });
}

/// Visits a pattern and all inside it, each with the type that it is matched against.
fn walk_pattern(
    pack: &Model,
    pattern: &Pattern,
    ty: &Type,
    visit: &mut dyn FnMut(&Pattern, &Type),
) {
    visit(pattern, ty);
    let mut part = |pattern, ty| walk_pattern(pack, pattern, ty, visit);
    match pattern {
        Pattern::Any
        | Pattern::Bind(_)
        | Pattern::Value(_)
        | Pattern::Range(..)
        | Pattern::None => {}
        Pattern::Some(inner) => part(inner, ty.required()),
        Pattern::Or(sides) => sides.iter().for_each(|side| part(side, ty)),
        Pattern::Tuple(parts) => {
            let types = pack.part_types(ty.required());
            parts.iter().zip(types).for_each(|(pattern, ty)| part(pattern, ty));
        }
        Pattern::Variant(position, inner) => {
            let Type::Enum(id) = ty.required() else { unreachable!("the pattern fits its type") };
            let payload = pack[*id].variants[*position].payload.iter();
            inner.iter().zip(payload).for_each(|(pattern, ty)| part(pattern, ty));
        }
    }
}
