//! Folding lists, sets, maps and structs of constant parts into values.

use super::Prover;
use crate::diagnostic::Code;
use crate::model::{Expr, ExprKind, Type, Value};
use crate::sort::CompactSort;

impl Prover<'_> {
    /// The value of a proved expression that needs no argument, entry or draw.
    pub fn constant(&self, expr: &Expr) -> Option<Value> {
        crate::operate::constant(self.pack, expr)
    }

    /// Folds a proved list of constants, or struct or payload of literals. A set or map must fold.
    pub fn fold(&mut self, expr: &mut Expr) -> Option<()> {
        self.fold_referred(expr)?;
        let is_literal = |part: &&Expr| matches!(part.kind, ExprKind::Literal(_));
        let value = match (&expr.kind, &expr.ty) {
            (ExprKind::List(elements), Type::List(_)) => elements
                .iter()
                .map(|element| self.constant(element))
                .collect::<Option<_>>()
                .map(Value::List),
            (ExprKind::List(elements), ty) => Some(self.keyed(elements, ty)?),
            (ExprKind::Struct(_) | ExprKind::Variant(..), _)
                if expr.operands().iter().all(is_literal) =>
            {
                self.constant(expr)
            }
            _ => None,
        };
        if let Some(value) = value {
            if let ExprKind::List(_) = expr.kind {
                expr.extent = super::extents::of_value(&value, &expr.ty);
            }
            expr.kind = ExprKind::Literal(value);
        }
        Some(())
    }

    /// Folds each part of a struct or payload that Rust holds by reference, where it must live for ever.
    fn fold_referred(&mut self, expr: &mut Expr) -> Option<()> {
        let (pack, cycle) = (self.pack, self.pack.cycle(&expr.ty));
        if cycle.is_none() || !matches!(expr.kind, ExprKind::Struct(_) | ExprKind::Variant(..)) {
            return Some(());
        }
        for part in
            expr.operands_mut().into_iter().filter(|part| pack.has_referred(&part.ty, cycle))
        {
            let Some(value) = self.constant(part) else {
                self.report
                    .add(
                        Code::NotConstant,
                        part.span,
                        format!(
                            "a rule can't build a value that contains another `{}`",
                            pack.type_text(part.ty.required())
                        ),
                    )
                    .note("such a type holds references, and a rule allocates nothing")
                    .help(
                        "write the whole value in an entry or a constant, and read it from there",
                    );
                return None;
            };
            part.kind = ExprKind::Literal(value);
        }
        Some(())
    }

    /// A set of members, or a map of pairs.
    fn keyed(&mut self, elements: &[Expr], ty: &Type) -> Option<Value> {
        let mut pairs = Vec::new();
        for element in elements {
            pairs.push(match (self.constant(element), ty) {
                (Some(Value::Struct(pair)), Type::Map(..)) => {
                    (pair[0].clone(), pair[1].clone(), element.span)
                }
                (Some(member), _) => (member, Value::None, element.span),
                (None, _) => {
                    self.report
                        .add(
                            Code::NotConstant,
                            element.span,
                            "a set or map in a rule must be constant",
                        )
                        .help("use a list");
                    return None;
                }
            });
        }
        pairs.compact_sort_by(|a, b| a.0.cmp(&b.0));
        let (Type::Set(key_ty) | Type::Map(key_ty, _)) = ty else { return None };
        if let Some([first, again]) =
            pairs.array_windows().find(|[first, again]| first.0 == again.0)
        {
            self.report.duplicate(
                &format!("`{}`", self.pack.value_text(&first.0, key_ty)),
                again.2,
                first.2,
            );
            return None;
        }
        Some(match ty {
            Type::Set(_) => {
                Value::Set(pairs.into_iter().map(|(member, ..)| member).collect::<Vec<_>>().into())
            }
            _ => Value::Map(
                pairs.into_iter().map(|(key, value, _)| (key, value)).collect::<Vec<_>>().into(),
            ),
        })
    }
}
