//! The methods that take a closure.

use super::checker::{Checker, Want, literal};
use super::coerce::as_list;
use super::words::Firmness;
use crate::diagnostic::Code;
use crate::model::{Expr, ExprKind, Fold, Type, Value};
use crate::resolve::names;
use crate::source::Span;
use crate::syntax::{Ast, Word};

fn list_of(element: Type) -> Type {
    Type::List(Box::new(element))
}

impl Checker<'_> {
    /// A method with a closure. Without one, it takes the elements themselves.
    pub fn fold(
        &mut self,
        over: Expr,
        fold: Fold,
        closure: Option<(Word<'_>, &Ast<'_>)>,
        span: Span,
        want: Want<'_>,
    ) -> Option<Expr> {
        let over = if fold == Fold::Reach { self.spread(over)? } else { over };
        let element = over.ty.element()?.clone();
        let (local, body) = self.scoped(|checker| {
            let local = match closure {
                Some((Word { text, span }, _)) if text != "_" => {
                    let key = names::declare(text, span, checker.report)?;
                    checker.bind(&key, element.clone(), span)
                }
                _ => checker.hidden(
                    "element",
                    element.clone(),
                    closure.map_or(span, |(name, _)| name.span),
                ),
            };
            checker.follow_quotient(local, &over);
            let body = match closure {
                Some((_, body)) => checker.closure_result(fold, body, want)?,
                None => Expr::new(ExprKind::Local(local), element.clone(), span),
            };
            Some((local, body))
        })?;
        let (ty, body) = match (fold, &body.ty) {
            (Fold::Any | Fold::All, _) => (Type::Bool, body),
            (Fold::Count, _) | (Fold::Sum, Type::Int(_)) => (Type::INT, body),
            (Fold::Sum, Type::Chance) => (Type::Rational, self.coerce(body, &Type::Rational)?),
            (Fold::Sum, ty) if ty.is_number() => (ty.clone(), body),
            (Fold::Sum, _) => return self.mismatch(&body, &Type::INT),
            (Fold::Filter, _) => (list_of(element), body),
            (Fold::Reach, ty) if *ty.required().element().unwrap_or(ty.required()) != element => {
                return self.mismatch(&body, &element);
            }
            (Fold::FlatMap, ty) if !ty.is_option() && ty.element().is_none() => {
                let message = format!("{} has no elements", self.describe(ty));
                return self.refuse(
                    Code::WrongType,
                    body.span,
                    message,
                    "for one result of each element, write `.map`",
                );
            }
            (Fold::FlatMap | Fold::Reach, _) => {
                let body = self.spread(body)?;
                (list_of(body.ty.element()?.clone()), body)
            }
            (_, Type::Option(inner)) => return self.mismatch(&body, inner),
            (Fold::Map, ty) => (list_of(ty.clone()), body),
            (Fold::Sorted, ty) if self.pack.has_order(ty) => (list_of(element), body),
            (_, ty) if self.pack.has_order(ty) => (ty.optional(), body),
            (_, ty) => {
                let message = format!("{} has no order", self.describe(ty));
                let help = match (closure, fold, ty) {
                    (Some(_), Fold::Sorted, Type::Tuple(_)) => "the sort is stable, so sort by the last key first, and then by the one before".to_owned(),
                    (Some(_), ..) => "numbers, `char`s and plain enums have one".to_owned(),
                    (None, ..) => format!("say what to compare: `.{}(|x| …)`", fold.name()),
                };
                return self.refuse(Code::WrongType, body.span, message, help);
            }
        };
        Some(Expr::new(
            ExprKind::Fold { fold, over: Box::new(over), local, body: Box::new(body) },
            ty,
            span,
        ))
    }

    /// A list or set of what `value` holds: its elements, the content of an option, or else itself.
    fn spread(&mut self, value: Expr) -> Option<Expr> {
        let span = value.span;
        if value.ty.is_option() {
            let held =
                self.inside_option(value, &mut |checker, content| checker.spread(content))?;
            let ty = held.ty.required().clone();
            let empty = literal(ty.empty().unwrap_or(Value::None), ty.clone(), span);
            return Some(Expr::new(ExprKind::Or(Box::new(held), Box::new(empty)), ty, span));
        }
        let value = as_list(value);
        if value.ty.element().is_some() {
            return Some(value);
        }
        let ty = list_of(value.ty.clone());
        Some(Expr::new(ExprKind::List(vec![value]), ty, span))
    }

    fn closure_result(&mut self, fold: Fold, body: &Ast<'_>, want: Want<'_>) -> Option<Expr> {
        // A row of `all_of` wants elements, and takes a list of them too.
        let element = want.required().map(|ty| ty.element().unwrap_or(ty));
        let needs_type = self.firmness(body) == Firmness::Shapeless;
        match (fold, want, element) {
            (Fold::Any | Fold::All | Fold::Count | Fold::Filter, ..) => {
                self.check(body, &Type::Bool)
            }
            (Fold::Map, Want::Exactly(ty), _) if let Some(element) = ty.required().element() => {
                self.check(body, element)
            }
            (Fold::Map, _, Some(element)) if needs_type => self.check(body, element),
            (Fold::FlatMap, _, Some(element)) => {
                self.infer(body, Want::Like(&list_of(element.clone()))).map(as_list)
            }
            (Fold::Map | Fold::FlatMap | Fold::Sorted | Fold::Reach, ..) => self
                .infer(body, Want::Free)
                .map(|result| if fold == Fold::Map { result } else { as_list(result) }),
            _ if want.is_exact() => self.infer(body, Want::Like(&Type::Rational)),
            (Fold::Sum, ..) => self.infer(body, Want::Like(&Type::INT)),
            _ => self.infer(body, Want::Free),
        }
    }
}
