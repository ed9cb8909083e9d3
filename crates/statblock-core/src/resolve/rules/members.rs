//! Fields and methods. On an option, all but `or` act on what it holds and give an option.

use super::checker::{Checker, Want};
use super::coerce::{common, type_beside};
use crate::diagnostic::Code;
use crate::model::{Expr, ExprKind, Fold, Type};
use crate::resolve::{lookup, names};
use crate::source::Span;
use crate::syntax::{Ast, AstKind, Word};

fn methods(ty: &Type) -> &'static [&'static str] {
    match ty {
        Type::List(_) => &["has", "len", "get", "any", "all", "count", "sum"],
        Type::Set(_) => &["has", "len", "any", "all", "count", "sum"],
        Type::Map(..) => &["has", "len", "get"],
        Type::Dice => &["min", "max"],
        _ => &[],
    }
}

impl Checker<'_> {
    pub fn field(&mut self, owner: &Ast<'_>, name: Word<'_>, span: Span) -> Option<Expr> {
        let owner = self.infer(owner, Want::Free)?;
        self.inside_option(owner, &mut |checker, owner| {
            let fields = checker.pack.fields(&owner.ty);
            if let Some(fields) = fields.filter(|fields| fields.index.get(name.text).is_some())
                && let Some(position) =
                    lookup::field(checker.pack, &owner.ty, name.text, name.span, checker.report)
            {
                return Some(Expr::new(
                    ExprKind::Field(Box::new(owner), position),
                    fields[position].ty.clone(),
                    span,
                ));
            }
            let message = format!("{} has no field `{}`", checker.describe(&owner.ty), name.text);
            if methods(&owner.ty).contains(&name.text) {
                return checker.refuse(
                    Code::UnknownName,
                    name.span,
                    message,
                    format!("it is a method: write `.{}(…)`", name.text),
                );
            }
            let choices = checker.pack.field_list(&owner.ty).iter().map(|field| field.key.as_str());
            checker.report.unknown(Code::UnknownName, (name.text, name.span), message, choices);
            None
        })
    }

    pub fn method(
        &mut self,
        receiver: &Ast<'_>,
        name: Word<'_>,
        args: &[Ast<'_>],
        span: Span,
    ) -> Option<Expr> {
        let receiver = match (name.text, args) {
            ("min" | "max", []) => self.infer(receiver, Want::Like(&Type::Dice))?,
            // In `[fire, cold].has(element)` only the argument can say what the list holds.
            ("has", [member])
                if matches!(receiver.kind, AstKind::List(_))
                    && self.firmness(receiver) < self.firmness(member) =>
            {
                let member = self.infer(member, Want::Free)?;
                let element = if let Type::Int(_) = member.ty {
                    Type::INT
                } else {
                    member.ty.required().clone()
                };
                let list = self.check(receiver, &Type::List(Box::new(element.clone())))?;
                return self.has(list, member, element, span);
            }
            _ => self.infer(receiver, Want::Free)?,
        };
        match (name.text, args) {
            ("or", [fallback]) => self.or(receiver, fallback, span),
            ("or", _) => self.refuse(
                Code::InvalidCall,
                span,
                "`or` has the wrong number of arguments",
                "write `.or(value)`",
            ),
            _ => self.inside_option(receiver, &mut |checker, receiver| {
                checker.plain_method(receiver, name, args, span)
            }),
        }
    }

    fn or(&mut self, option: Expr, fallback: &Ast<'_>, span: Span) -> Option<Expr> {
        let Type::Option(inner) = &option.ty else {
            let message =
                format!("{} is no option, so it needs no `.or`", self.describe(&option.ty));
            return self.refuse(Code::WrongType, option.span, message, "drop the `.or(…)`");
        };
        let fallback = self.infer(fallback, Want::Like(inner))?;
        let Some(ty) = common(inner, type_beside(&fallback, inner)) else {
            return self.mismatch(&fallback, inner);
        };
        let (option, fallback) =
            (self.coerce(option, &ty.optional())?, self.coerce(fallback, &ty)?);
        Some(Expr::new(ExprKind::Or(Box::new(option), Box::new(fallback)), ty, span))
    }

    fn has(&mut self, collection: Expr, member: Expr, ty: Type, span: Span) -> Option<Expr> {
        let member = if matches!((&member.ty, &ty), (Type::Int(_), Type::Int(_))) {
            member
        } else {
            self.coerce(member, &ty)?
        };
        Some(Expr::new(ExprKind::Has(Box::new(collection), Box::new(member)), Type::Bool, span))
    }

    fn plain_method(
        &mut self,
        receiver: Expr,
        name: Word<'_>,
        args: &[Ast<'_>],
        span: Span,
    ) -> Option<Expr> {
        let known = methods(&receiver.ty);
        if !known.contains(&name.text) {
            let message = format!("{} has no method `{}`", self.describe(&receiver.ty), name.text);
            self.report.unknown(
                Code::UnknownName,
                (name.text, name.span),
                message,
                known.iter().copied(),
            );
            return None;
        }
        let (kind, ty) = match (name.text, args, receiver.ty.clone()) {
            ("len", [], _) => (ExprKind::Len(Box::new(receiver)), Type::INT),
            ("min", [], _) => (ExprKind::DiceMin(Box::new(receiver)), Type::INT),
            ("max", [], _) => (ExprKind::DiceMax(Box::new(receiver)), Type::INT),
            ("has", [member], Type::List(ty) | Type::Set(ty) | Type::Map(ty, _)) => {
                let member = if let Type::Int(_) = *ty {
                    self.integer(member)?
                } else {
                    self.check(member, &ty)?
                };
                return self.has(receiver, member, *ty, span);
            }
            ("get", [key], Type::Map(key_ty, value)) => (
                ExprKind::Get(Box::new(receiver), Box::new(self.check(key, &key_ty)?)),
                value.optional(),
            ),
            ("get", [index], Type::List(element)) => (
                ExprKind::Get(Box::new(receiver), Box::new(self.integer(index)?)),
                element.optional(),
            ),
            (
                "any" | "all" | "count" | "sum",
                [Ast { kind: AstKind::Closure(parameter, body), .. }],
                _,
            ) => {
                return self.fold(receiver, name.text, *parameter, body, span);
            }
            (method, ..) => {
                let arguments = match method {
                    "len" | "min" | "max" => "",
                    "has" | "get" => "x",
                    _ => "|x| …",
                };
                return self.refuse(
                    Code::InvalidCall,
                    span,
                    format!("`{method}` has the wrong arguments"),
                    format!("write `.{method}({arguments})`"),
                );
            }
        };
        Some(Expr::new(kind, ty, span))
    }

    fn fold(
        &mut self,
        over: Expr,
        method: &str,
        parameter: Word<'_>,
        body: &Ast<'_>,
        span: Span,
    ) -> Option<Expr> {
        let (fold, ty) = match method {
            "any" => (Fold::Any, Type::Bool),
            "all" => (Fold::All, Type::Bool),
            "count" => (Fold::Count, Type::INT),
            _ => (Fold::Sum, Type::INT),
        };
        let element = over.ty.element()?.clone();
        let (local, body) = self.scoped(|checker| {
            let local = match parameter.text {
                "_" => checker.hidden("element", element, parameter.span),
                name => {
                    let key = names::declare(name, parameter.span, checker.report)?;
                    checker.bind(&key, element, parameter.span)
                }
            };
            Some((
                local,
                if fold == Fold::Sum {
                    checker.integer(body)?
                } else {
                    checker.check(body, &Type::Bool)?
                },
            ))
        })?;
        Some(Expr::new(
            ExprKind::Fold { fold, over: Box::new(over), local, body: Box::new(body) },
            ty,
            span,
        ))
    }
}
