//! Proving that the text which a rule passes on matches the `pattern` of where it goes.
//!
//! Generated code runs no regular expression. So such text must be the pack's own, or come from a
//! place that has the same pattern.

use std::sync::Arc;

use crate::diagnostic::{Code, Report};
use crate::model::{
    Bounds, Expr, ExprKind, Fold, LocalId, Model, Pattern, Rule, TextPattern, Type, Value,
};
use crate::reads::{Origin, Reads};

/// Text that is no constant, on its way to a place with a pattern.
pub struct Obligation {
    pub expr: Expr,
    pub pattern: Arc<TextPattern>,
    /// What messages call the place.
    pub place: String,
}

/// Reports each of a rule's `obligations` that can't be met. Gives `None` if there is one.
pub fn prove(
    pack: &Model,
    rule: &Rule,
    obligations: Vec<Obligation>,
    report: &mut Report,
) -> Option<()> {
    let mut proved = Some(());
    for Obligation { expr, pattern, place } in obligations {
        if !(Tracer { pack, rule, reads: Reads::new(pack, rule), pattern: &pattern }).fits(&expr) {
            report
                .add(
                    Code::Overflow,
                    expr.span,
                    format!("this may not match the pattern of {place}, `{}`", pattern.as_str()),
                )
                .help("give what it comes from the same alias or `pattern`");
            proved = None;
        }
    }
    proved
}

struct Tracer<'t> {
    pack: &'t Model,
    rule: &'t Rule,
    reads: Reads<'t>,
    pattern: &'t TextPattern,
}

impl Tracer<'_> {
    fn is_kept_by(&self, bounds: &Bounds) -> bool {
        bounds.pattern.as_deref() == Some(self.pattern)
    }

    fn value_fits(&self, value: &Value) -> bool {
        match value {
            Value::Str(text) => self.pattern.fits(text),
            Value::Map(pairs) => pairs.iter().all(|(_, value)| self.value_fits(value)),
            _ => value.elements().iter().all(|element| self.value_fits(element)),
        }
    }

    /// Whether all the text in the value of `expr` matches.
    fn fits(&mut self, expr: &Expr) -> bool {
        if let Some(values) = self.reads.values(expr) {
            return values.iter().all(|value| self.value_fits(value));
        }
        match &expr.kind {
            ExprKind::Local(local) => self.local_fits(*local),
            ExprKind::Field(owner, at) if let Some(fields) = self.pack.fields(&owner.ty) => {
                self.is_kept_by(&fields[*at].bounds)
            }
            ExprKind::Call(callee, _) => self.is_kept_by(&self.pack[*callee].bounds),
            ExprKind::If(_, a, b) | ExprKind::Or(a, b) => self.fits(a) && self.fits(b),
            ExprKind::List(parts) | ExprKind::Struct(parts) => {
                parts.iter().all(|part| self.fits(part))
            }
            ExprKind::Fold { fold: Fold::Filter | Fold::Sorted, over: part, .. }
            | ExprKind::Fold { body: part, .. }
            | ExprKind::AndThen { then: part, .. }
            | ExprKind::Let { then: part, .. }
            | ExprKind::Field(part, _)
            | ExprKind::Get(part, _)
            | ExprKind::Truncate(part, _)
            | ExprKind::Hold(part, _)
            | ExprKind::Convert(part)
            | ExprKind::Some(part) => self.fits(part),
            _ => *expr.ty.innermost() != Type::Str,
        }
    }

    fn local_fits(&mut self, local: LocalId) -> bool {
        if let Some(param) = self.rule.params.get(local.0) {
            return self.is_kept_by(&param.bounds);
        }
        match self.reads.origin(local) {
            Some(Origin::Part(subject, pattern)) => {
                match self.declared(pattern, &subject.ty, None, local) {
                    Some(bounds) => self.is_kept_by(bounds),
                    None => self.fits(subject),
                }
            }
            Some(Origin::Value(source) | Origin::Element(source)) => self.fits(source),
            None => self
                .rule
                .lets
                .iter()
                .any(|binding| binding.local == local && self.is_kept_by(&binding.bounds)),
        }
    }

    /// The bounds of the field or payload that `pattern` binds `local` to, or to a part of.
    fn declared<'m>(
        &'m self,
        pattern: &Pattern,
        ty: &'m Type,
        bounds: Option<&'m Bounds>,
        local: LocalId,
    ) -> Option<&'m Bounds> {
        let (at, part) = pattern
            .parts()
            .iter()
            .enumerate()
            .find(|(_, part)| part.bound().contains(&local))
            .unzip();
        match (pattern, ty.required()) {
            (Pattern::Bind(_), _) => bounds,
            (Pattern::Variant(position, _), Type::Enum(id)) => {
                let variant = &self.pack[*id].variants[*position];
                self.declared(part?, variant.payload.as_ref()?, Some(&variant.bounds), local)
            }
            (Pattern::Tuple(_), Type::Tuple(types)) => self.declared(
                part?,
                &types[at?],
                bounds.zip(at).map(|(bounds, at)| bounds.of_part(at)),
                local,
            ),
            (Pattern::Tuple(_), ty) => {
                let field = self.pack.field_list(ty).get(at?)?;
                self.declared(part?, &field.ty, Some(&field.bounds), local)
            }
            (Pattern::Or(sides), _) => {
                let mut all = sides.iter().map(|side| self.declared(side, ty, bounds, local));
                all.clone()
                    .find(|found| found.is_none_or(|found| !self.is_kept_by(found)))
                    .or_else(|| all.next())?
            }
            _ => self.declared(part?, ty, bounds, local),
        }
    }
}
