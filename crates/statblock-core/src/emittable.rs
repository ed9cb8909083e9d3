//! What a pack's Rust can't do: read a field of the user's type, call another module's private rule, or
//! use a form that only the compiler runs.

use crate::diagnostic::{Code, Diagnostic, Report};
use crate::model::{
    Body, Expr, ExprKind, Field, Fold, Model, Pattern, Rule, Type, Value, Visibility,
};
use crate::source::Span;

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
    let first = |rule: &Rule| {
        let mut found = None;
        rule.walk(&mut |expr| found = found.take().or_else(|| in_place(pack, rule, expr)));
        if let Body::Match(subject, rows) = &rule.body {
            found = found.or_else(|| {
                rows.iter().find_map(|row| {
                    not_plain("match", row.on_span, matched_field(pack, &row.on, &subject.ty)?)
                })
            });
        }
        found
    };
    let own: Vec<Option<Diagnostic>> = pack.rules.iter().map(first).collect();
    let reached = pack.reaches(&|id| own[id.0].is_some());
    reached.into_iter().map(|culprit| own[culprit?.0].clone()).collect()
}

/// A field of the user's type that a pattern looks at.
fn matched_field<'m>(pack: &'m Model, pattern: &Pattern, ty: &'m Type) -> Option<&'m Field> {
    let inside = |part: &Pattern, ty: &'m Type| matched_field(pack, part, ty);
    match (pattern, ty.required()) {
        (Pattern::Variant(at, Some(payload)), Type::Enum(id)) => {
            inside(payload, pack[*id].variants[*at].payload.as_ref()?)
        }
        (Pattern::Tuple(parts), Type::Tuple(types)) => {
            parts.iter().zip(types).find_map(|(part, ty)| inside(part, ty))
        }
        (Pattern::Tuple(parts), ty) => {
            let mut tested =
                parts.iter().zip(pack.field_list(ty)).filter(|(part, _)| **part != Pattern::Any);
            tested.find_map(|(part, field)| {
                field.rust.as_ref().map(|_| field).or_else(|| inside(part, &field.ty))
            })
        }
        _ => pattern.parts().iter().find_map(|part| inside(part, ty)),
    }
}

fn only_at_build_time(form: &str, span: Span) -> Option<Diagnostic> {
    let mut fault =
        Diagnostic::new(Code::NotInRust, span, format!("generated code can't have {form}"));
    fault.help("work it out in a field's `value`, and read that field here");
    Some(fault)
}

fn in_place(pack: &Model, rule: &Rule, expr: &Expr) -> Option<Diagnostic> {
    let own_field = |ty: &Type| match ty {
        Type::Struct(id) => pack[*id].fields.iter().find(|field| field.rust.is_some()),
        _ => None,
    };
    let (verb, field) = match &expr.kind {
        ExprKind::Field(owner, at) => ("read", pack.field_list(&owner.ty).get(*at)?),
        ExprKind::Is(subject, pattern) => ("match", matched_field(pack, pattern, &subject.ty)?),
        ExprKind::Format(_) => return only_at_build_time("`f'…'`", expr.span),
        ExprKind::Odds(_) => return only_at_build_time("`odds(…)`", expr.span),
        ExprKind::Mean(_) => return only_at_build_time("`mean(…)`", expr.span),
        ExprKind::Fold { fold: Fold::Reach, .. } => {
            return only_at_build_time("`.reach`", expr.span);
        }
        ExprKind::Struct(_) => ("compute", own_field(&expr.ty)?),
        ExprKind::Compare(_, a, b) | ExprKind::Has(a, b) => {
            let is_absent = |side: &Expr| matches!(side.kind, ExprKind::Literal(Value::None));
            let compared = (!is_absent(a) && !is_absent(b)).then_some(&b.ty);
            ("compare", pack.held_types(compared, |_| true).into_iter().find_map(own_field)?)
        }
        ExprKind::Call(callee, _) if pack[*callee].visibility == Visibility::Private => {
            let (callee, home) = (&pack[*callee], pack.used_pack(rule.span).map(|used| used.layer));
            let used = pack.used_pack(callee.span).filter(|used| Some(used.layer) != home)?;
            let message = format!("`{}` is private to `{}`", callee.key, used.module);
            let mut fault = Diagnostic::new(Code::NotInRust, expr.span, message);
            fault.related(callee.span, "defined here").help("make it `hidden` instead");
            return Some(fault);
        }
        _ => return None,
    };
    not_plain(verb, expr.span, field)
}

/// The fault of doing something with a field, if it is of the user's type.
fn not_plain(verb: &str, span: Span, field: &Field) -> Option<Diagnostic> {
    let ty = &field.rust.as_ref()?.ty;
    let message = format!("generated code can't {verb} `{}`, which in Rust is a `{ty}`", field.key);
    let mut fault = Diagnostic::new(Code::NotInRust, span, message);
    fault.help("keep what the rule needs in another field, whose `value` may read this one");
    Some(fault)
}
