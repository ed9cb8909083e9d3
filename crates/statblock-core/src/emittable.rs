//! What a pack's Rust can't do: read a field of the user's type, or call another module's private rule.

use crate::diagnostic::{Code, Diagnostic, Report};
use crate::model::{Expr, ExprKind, Model, Rule, RuleId, Type, Value, Visibility};

impl Model {
    /// For each rule, whether it becomes a function. A private one that couldn't serves formulas and
    /// checks alone.
    pub fn emitted_rules(&self) -> Vec<bool> {
        obstacles(self).iter().map(Option::is_none).collect()
    }
}

/// Reports each public rule that can't be emitted.
pub fn check(pack: &Model, report: &mut Report) {
    for (rule, obstacle) in pack.rules.iter().zip(obstacles(pack)) {
        if let Some(fault) = obstacle.filter(|_| rule.visibility != Visibility::Private) {
            report.push(fault).related(rule.span, "this rule becomes a function");
        }
    }
}

/// For each rule, the first thing in it or in those it calls that Rust can't do.
fn obstacles(pack: &Model) -> Vec<Option<Diagnostic>> {
    if pack.uses.is_empty() && pack.all_fields().all(|field| field.rust.is_none()) {
        return vec![None; pack.rules.len()];
    }
    let mut known = vec![None; pack.rules.len()];
    (0..pack.rules.len()).map(|id| obstacle(pack, RuleId(id), &mut known)).collect()
}

fn obstacle(
    pack: &Model,
    id: RuleId,
    known: &mut [Option<Option<Diagnostic>>],
) -> Option<Diagnostic> {
    if let Some(found) = &known[id.0] {
        return found.clone();
    }
    let mut found = None;
    for expr in pack[id].exprs() {
        expr.walk(&mut |expr| {
            found = found.take().or_else(|| in_place(pack, &pack[id], expr)).or_else(|| {
                let ExprKind::Call(callee, _) = expr.kind else { return None };
                obstacle(pack, callee, known)
            });
        });
    }
    known[id.0].insert(found).clone()
}

fn in_place(pack: &Model, rule: &Rule, expr: &Expr) -> Option<Diagnostic> {
    let own_field = |ty: &Type| match ty {
        Type::Struct(id) => pack[*id].fields.iter().find(|field| field.rust.is_some()),
        _ => None,
    };
    let (verb, field) = match &expr.kind {
        ExprKind::Field(owner, at) => ("read", pack.field_list(&owner.ty).get(*at)?),
        ExprKind::Struct(_) => ("compute", own_field(&expr.ty)?),
        ExprKind::Compare(_, a, b) | ExprKind::Has(a, b) => {
            let is_absent = |side: &Expr| matches!(side.kind, ExprKind::Literal(Value::None));
            let compared = (!is_absent(a) && !is_absent(b)).then_some(&b.ty);
            ("compare", pack.held_types(compared, |_| true).into_iter().find_map(own_field)?)
        }
        ExprKind::Call(callee, _) if pack[*callee].visibility == Visibility::Private => {
            let (callee, home) = (&pack[*callee], pack.used_pack(rule.span).map(|it| it.layer));
            let used = pack.used_pack(callee.span).filter(|it| Some(it.layer) != home)?;
            let message = format!("`{}` is private to `{}`", callee.key, used.module);
            let mut fault = Diagnostic::new(Code::NotInRust, expr.span, message);
            fault.related(callee.span, "defined here").help("make it `hidden` instead");
            return Some(fault);
        }
        _ => return None,
    };
    let ty = &field.rust.as_ref()?.ty;
    let message = format!("generated code can't {verb} `{}`, which in Rust is a `{ty}`", field.key);
    let mut fault = Diagnostic::new(Code::NotInRust, expr.span, message);
    fault.help("keep what the rule needs in another field, whose `value` may read this one");
    Some(fault)
}
