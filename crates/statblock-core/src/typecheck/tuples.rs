//! Tuples and arrays.

use super::checker::{Checker, Want};
use super::coerce::type_beside;
use crate::diagnostic::Code;
use crate::model::{Expr, ExprKind, Type};
use crate::source::Span;
use crate::syntax::{Ast, Word, integer};
use crate::text::counted;

/// The names of the parts of an element of a map.
const PAIR: [&str; 2] = ["key", "value"];

impl Checker<'_> {
    /// `(a, b)`, or `[a, b]` where a tuple or an array is expected.
    pub fn tuple(&mut self, parts: &[Ast<'_>], span: Span, want: Want<'_>) -> Option<Expr> {
        let parts = match want.required().and_then(|ty| Some((ty, ty.positions()?))) {
            Some((ty, types)) if types.len() != parts.len() => {
                let (count, ty) = (counted(types.len(), "value"), self.describe(ty));
                self.report.add(
                    Code::WrongType,
                    span,
                    format!("expected {count} for {ty}, found {}", parts.len()),
                );
                return None;
            }
            Some((ty, types))
                if matches!((want, ty), (Want::Exactly(_), _) | (_, Type::Array(..))) =>
            {
                let parts = self
                    .each(parts.iter().zip(types), |checker, (part, ty)| checker.check(part, ty))?;
                return Some(Expr::new(ExprKind::Struct(parts), ty.clone(), span));
            }
            Some((_, types)) => self.each(parts.iter().zip(types), |checker, (part, ty)| {
                let part = checker.infer(part, Want::Like(ty))?;
                let ty = type_beside(&part, ty).clone();
                checker.coerce(part, &ty)
            })?,
            None => self.each(parts, |checker, part| checker.infer(part, Want::Free))?,
        };
        let ty = Type::Tuple(parts.iter().map(|part| part.ty.clone()).collect());
        Some(Expr::new(ExprKind::Struct(parts), ty, span))
    }

    /// `tuple` with each part converted to that of the type `ty`.
    pub fn convert_tuple(&mut self, tuple: Expr, ty: &Type) -> Option<Expr> {
        let span = tuple.span;
        let rebuilt = |checker: &mut Self, parts: Vec<Expr>| {
            let parts = checker
                .each(parts.into_iter().zip(ty.positions()?), |checker, (part, ty)| {
                    checker.coerce(part, ty)
                })?;
            Some(Expr::new(ExprKind::Struct(parts), ty.clone(), span))
        };
        if let ExprKind::Struct(parts) = tuple.kind {
            return rebuilt(self, parts);
        }
        self.once(tuple, "tuple", &mut |checker, tuple| {
            let read = |(at, part): (usize, &Type)| {
                Expr::new(ExprKind::Field(Box::new(tuple.clone()), at), part.clone(), span)
            };
            rebuilt(checker, tuple.ty.positions()?.into_iter().enumerate().map(read).collect())
        })
    }

    /// What `then` makes of `value`, which it may read many times though it is evaluated once.
    pub fn once(
        &mut self,
        value: Expr,
        name: &str,
        then: &mut dyn FnMut(&mut Self, &Expr) -> Option<Expr>,
    ) -> Option<Expr> {
        let local = self.hidden(name, value.ty.clone(), value.span);
        let then = then(self, &Expr::new(ExprKind::Local(local), value.ty.clone(), value.span))?;
        let (ty, span) = (then.ty.clone(), then.span);
        Some(Expr::new(
            ExprKind::Let { value: Box::new(value), local, then: Box::new(then) },
            ty,
            span,
        ))
    }

    /// `owner.0` of a tuple or array, or `.key` or `.value` of a pair.
    pub fn tuple_part(&mut self, owner: Expr, name: Word<'_>, span: Span) -> Option<Expr> {
        let types = owner.ty.positions()?;
        let named = PAIR
            .iter()
            .position(|key| *key == name.text)
            .filter(|_| matches!(owner.ty, Type::Tuple(_)) && types.len() == 2);
        let position = integer(name.text).and_then(|at| usize::try_from(at).ok()).or(named);
        let Some((position, ty)) = position.and_then(|at| Some((at, (*types.get(at)?).clone())))
        else {
            let help = match &owner.ty {
                Type::Tuple(parts) if parts.len() == 2 => {
                    "its parts are `.0` and `.1`, or `.key` and `.value`".to_owned()
                }
                _ => format!("its parts are `.0` to `.{}`", types.len() - 1),
            };
            let message = format!("{} has no part `{}`", self.describe(&owner.ty), name.text);
            return self.refuse(Code::UnknownName, name.span, message, help);
        };
        Some(Expr::new(ExprKind::Field(Box::new(owner), position), ty, span))
    }
}
