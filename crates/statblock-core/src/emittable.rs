//! What a pack's Rust can't do: read a field of the user's type, call another module's private rule,
//! or make up a default.

use crate::diagnostic::{Code, Diagnostic, Report};
use crate::model::{Expr, ExprKind, Field, Model, Rule, RuleId, Type, Value, Visibility};

impl Model {
    /// For each rule, whether it becomes a function. A private one that couldn't serves formulas and
    /// checks alone.
    pub fn emitted_rules(&self) -> Vec<bool> {
        obstacles(self).iter().map(Option::is_none).collect()
    }
}

/// Reports each public rule that can't be emitted, and each `Default` that can't be derived.
pub fn check(pack: &Model, report: &mut Report) {
    for (rule, obstacle) in pack.rules.iter().zip(obstacles(pack)) {
        if let Some(fault) = obstacle.filter(|_| rule.visibility != Visibility::Private) {
            report.push(fault).related(rule.span, "this rule becomes a function");
        }
    }
    let structs = pack.structs.iter().map(|it| (&it.rust, &it.fields));
    for (options, fields) in structs.chain(pack.tables.iter().map(|it| (&it.rust, &it.fields))) {
        let Some(span) = options.derives_default() else { continue };
        for field in fields.iter().filter(|field| !has_default(pack, field)) {
            report
                .add(Code::InvalidRust, span, format!("`Default` has no value for `{}`", field.key))
                .related(field.span, "give this field a constant `default`");
        }
    }
    for it in pack
        .enums
        .iter()
        .filter(|it| it.variants.first().is_none_or(|first| first.payload.is_some()))
    {
        if let Some(span) = it.rust.derives_default() {
            report.add(
                Code::InvalidRust,
                span,
                "`Default` needs a first value that has no payload",
            );
        }
    }
    for span in pack.tables.iter().filter_map(|it| it.id_rust.derives_default()) {
        report
            .add(Code::InvalidRust, span, "no entry of a table is its default")
            .help("write `impl Default` for the id in your own code");
    }
}

/// Whether the pack gives the field a value, or else Rust's own default is one that it may have.
fn has_default(pack: &Model, field: &Field) -> bool {
    let bound = |bound: &Option<Value>| match bound {
        Some(Value::Int(int)) => Some(*int as f64),
        Some(Value::Float(float)) => Some(float.get()),
        _ => None,
    };
    let admits_zero = bound(&field.bounds.min).is_none_or(|min| min <= 0.0)
        && bound(&field.bounds.max).is_none_or(|max| max >= 0.0)
        && field.bounds.min_len.unwrap_or(0) == 0;
    let has_own = match &field.ty {
        Type::Bool | Type::Int(_) | Type::Float(_) | Type::Char | Type::Str => admits_zero,
        other => pack.rust_options(other).is_some_and(|it| it.derives_default().is_some()),
    };
    field.default.is_some() || (has_own && field.formula.is_none())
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
