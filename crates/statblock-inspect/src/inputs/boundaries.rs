//! The integers at which a rule may change its mind.

use std::collections::BTreeSet;

use statblock_core::model::{
    Arithmetic, Expr, ExprKind, Interval, Model, Pattern, Rule, RuleId, Type, Value,
};

use crate::dependencies::walk_patterns;
use crate::{Dependencies, walk_value};

/// The integers that a rule and its callees name in patterns, comparisons and bounds. A constant
/// or field that is compared counts with every value that it has.
pub fn boundaries(pack: &Model, rule: RuleId) -> BTreeSet<i128> {
    let mut found = BTreeSet::new();
    for id in Dependencies::of(pack, rule).rules {
        let rule = &pack[id];
        let bounds = rule.params.iter().flat_map(|param| [&param.bounds.min, &param.bounds.max]);
        found.extend(bounds.flatten().filter_map(Value::as_int));
        walk_patterns(pack, rule, &mut |pattern, _| {
            if let Pattern::Range(low, high) = pattern {
                found.extend(low.iter().chain(high));
            }
        });
        let mut compared = Vec::new();
        for expr in rule.exprs() {
            expr.walk(&mut |expr| {
                use ExprKind::{Apply, Arithmetic as Op, Clamp, Compare, Has};
                if let Compare(..)
                | Clamp(..)
                | Has(..)
                | Apply(..)
                | Op(Arithmetic::Min | Arithmetic::Max, ..) = expr.kind
                {
                    compared.push(expr);
                }
            });
        }
        add_integers(pack, rule, compared, &mut found);
    }
    found
}

/// The ends of `range`, and its integers at and beside 0 and `boundaries`.
pub fn integers_near(range: Interval, boundaries: &BTreeSet<i128>) -> BTreeSet<i128> {
    let beside = |&at: &i128| [at.saturating_sub(1), at, at.saturating_add(1)];
    let near = boundaries.iter().chain(&[0]).flat_map(beside).chain([range.min, range.max]);
    near.filter(|&at| range.contains(at)).collect()
}

/// Adds the integers in `exprs`, and in the bindings and rules that they take values from.
fn add_integers(pack: &Model, rule: &Rule, exprs: Vec<&Expr>, found: &mut BTreeSet<i128>) {
    let mut add = |value: &Value, ty: &Type| {
        walk_value(pack.typed(value, ty), &mut |part| found.extend(part.value.as_int()));
    };
    let mut pending: Vec<(&Rule, &Expr)> = exprs.into_iter().map(|expr| (rule, expr)).collect();
    let (mut locals, mut fields, mut callees) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    while let Some((rule, expr)) = pending.pop() {
        expr.walk(&mut |expr| match &expr.kind {
            ExprKind::Literal(value) => add(value, &expr.ty),
            ExprKind::Const(id) => add(&pack[*id].value, &pack[*id].ty),
            ExprKind::Field(owner, field) => {
                if let Type::Entry(table) = owner.ty
                    && fields.insert((table, *field))
                {
                    let (entries, ty) = (&pack[table].entries, &pack[table].fields[*field].ty);
                    entries.iter().for_each(|entry| add(&entry.values[*field], ty));
                }
            }
            ExprKind::Local(local) if locals.insert((&rule.key, *local)) => {
                let bindings = rule.lets.iter().filter(|binding| binding.local == *local);
                pending.extend(bindings.map(|binding| (rule, &binding.value)));
            }
            ExprKind::Call(id, _) if callees.insert(*id) => {
                pending.extend(pack[*id].exprs().into_iter().map(|expr| (&pack[*id], expr)));
            }
            _ => {}
        });
    }
}
