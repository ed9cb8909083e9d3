//! Fields and methods. On an option, all but `or` act on what it holds and give an option.

use super::checker::{Checker, Want};
use super::coerce::as_list;
use super::coerce::{common, type_beside};
use crate::builtin::{self, methods};
use crate::diagnostic::Code;
use crate::model::{Expr, ExprKind, Fold, Type};
use crate::resolve::{Namespace, lookup};
use crate::source::Span;
use crate::syntax::{Ast, AstKind, Word};

impl Checker<'_> {
    pub fn field(&mut self, owner: &Ast<'_>, name: Word<'_>, span: Span) -> Option<Expr> {
        let owner = self.infer(owner, Want::Free)?;
        self.inside_option(owner, &mut |checker, owner| {
            if owner.ty.positions().is_some()
                && methods(&owner.ty).iter().all(|method| method.name != name.text)
            {
                return checker.tuple_part(owner, name, span);
            }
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
            if checker.report_removed(Namespace::Fields(owner.ty.clone()), name.text, name.span) {
                return None;
            }
            let message = format!("{} has no field `{}`", checker.describe(&owner.ty), name.text);
            if let Type::Map(..) = owner.ty
                && methods(&owner.ty).iter().all(|offer| offer.name != name.text)
            {
                let help = format!("for the value of a key, write `.get({})`", name.text);
                return checker.refuse(Code::UnknownName, name.span, message, help);
            }
            if let Type::Enum(id) = owner.ty {
                let has_field = |payload: &Type| checker.pack.is_inline(payload) && checker.pack.field_list(payload).iter().any(|field| field.key == name.text);
                if let Some(variant) = checker.pack[id].variants.iter().find(|variant| variant.payload.as_ref().is_some_and(has_field)) {
                    let help = format!("only `{0}` has it: write `if let {0} {{ {1}, .. }} = … {{ {1} }} else {{ … }}`", variant.key, name.text);
                    return checker.refuse(Code::UnknownName, name.span, message, help);
                }
            }
            if checker.pack.find_rule_field(&owner.ty, name.text).is_some() {
                return checker.refuse_uncalled(name);
            }
            if methods(&owner.ty).iter().any(|offer| offer.name == name.text) {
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
        want: Want<'_>,
    ) -> Option<Expr> {
        let receiver = match (name.text, args) {
            ("min" | "max" | "mean", []) if !matches!(receiver.kind, AstKind::List(_)) => {
                self.infer(receiver, Want::Like(&Type::Dice))?
            }
            ("sum" | "min" | "max", [])
                if let AstKind::List(numbers) = &receiver.kind
                    && !numbers.is_empty()
                    && want.is_exact() =>
            {
                self.exact_list(numbers, receiver.span)?
            }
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
            // These give elements of their receiver, so what is wanted of them is wanted of it.
            ("filter" | "sorted", _)
                if let (Some(list @ Type::List(element)), AstKind::Method(..)) =
                    (want.required(), &receiver.kind)
                    && !element.is_number() =>
            {
                self.infer(receiver, Want::Like(list))?
            }
            _ => self.infer(receiver, Want::Free)?,
        };
        match (name.text, args) {
            _ if let Some(field) = self.pack.find_rule_field(receiver.ty.required(), name.text)
                && !(name.text == "or" && receiver.ty.is_option()) =>
            {
                self.inside_option(receiver, &mut |checker, entry| {
                    checker.call_rule(field.rule, Some(entry), name, args, span)
                })
            }
            ("or", [fallback]) => self.or(receiver, fallback, span),
            ("or", _) => self.refuse(
                Code::InvalidCall,
                span,
                "`or` has the wrong number of arguments",
                "write `.or(value)`",
            ),
            _ => self.inside_option(receiver, &mut |checker, receiver| {
                checker.plain_method(receiver, name, args, span, want)
            }),
        }
    }

    /// Reports a field that has `returns`, where it is named without being called.
    pub fn refuse_uncalled(&mut self, name: Word<'_>) -> Option<Expr> {
        let message = format!("`{}` is a rule, not a value", name.text);
        self.refuse(Code::InvalidCall, name.span, message, format!("call it: `{}(…)`", name.text))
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
        want: Want<'_>,
    ) -> Option<Expr> {
        let receiver = match receiver.ty {
            Type::Array(..) => as_list(receiver),
            _ if receiver.ty.is_string() => self.coerce(receiver, &Type::Str)?,
            _ => receiver,
        };
        let known = methods(&receiver.ty);
        let Some(offer) = known.iter().find(|offer| offer.name == name.text) else {
            if self.report_removed(Namespace::Fields(receiver.ty.clone()), name.text, name.span) {
                return None;
            }
            let message = format!("{} has no method `{}`", self.describe(&receiver.ty), name.text);
            if self
                .pack
                .fields(&receiver.ty)
                .is_some_and(|fields| fields.index.get(name.text).is_some())
            {
                let help = format!("it is a field: write `.{}`", name.text);
                return self.refuse(Code::UnknownName, name.span, message, help);
            }
            if let Some(&Type::Entry(table)) = receiver.ty.element()
                && self.pack[table].find_rule(name.text).is_some()
            {
                return self.refuse(
                    Code::UnknownName,
                    name.span,
                    message,
                    super::calls::call_on_entry(&self.pack[table], name.text),
                );
            }
            if name.text.starts_with("sort") && known.iter().any(|method| method.name == "sorted") {
                return self.refuse(
                    Code::UnknownName,
                    name.span,
                    message,
                    "write `.sorted(|x| …)`",
                );
            }
            self.report.unknown(
                Code::UnknownName,
                (name.text, name.span),
                message,
                known
                    .iter()
                    .map(|offer| offer.name)
                    .chain(lookup::rule_keys(self.pack, &receiver.ty)),
            );
            return None;
        };
        let listed = builtin::ALL.iter().find(|row| {
            row.name == name.text
                && row.params[0].1 == receiver.ty
                && row.params.len() == args.len() + 1
        });
        let fold = Fold::ALL
            .iter()
            .find(|pair| pair.1 == name.text && !matches!(receiver.ty, Type::Dice))
            .map(|pair| pair.0);
        let (kind, ty) = match (name.text, args, receiver.ty.clone()) {
            _ if let Some(listed) = listed => {
                let rest = self
                    .each(args.iter().zip(&listed.params[1..]), |checker, (arg, (_, ty))| {
                        checker.check(arg, ty)
                    })?;
                (
                    ExprKind::Apply(listed, [receiver].into_iter().chain(rest).collect()),
                    listed.result.clone(),
                )
            }
            ("len", [], _) => (ExprKind::Len(Box::new(receiver)), Type::INT),
            ("has", [member], Type::List(ty) | Type::Set(ty) | Type::Map(ty, _)) => {
                let member = if let (Type::Int(_), Type::List(_)) = (&*ty, &receiver.ty) {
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
            (_, [Ast { kind: AstKind::Closure(parameter, body), .. }], _)
                if let Some(fold) = fold =>
            {
                return self.fold(as_list(receiver), fold, Some((*parameter, body)), span, want);
            }
            (_, [], _)
                if let Some(fold @ (Fold::Sum | Fold::Min | Fold::Max | Fold::Sorted)) = fold =>
            {
                return self.fold(as_list(receiver), fold, None, span, want);
            }
            (method, ..) => {
                return self.refuse(
                    Code::InvalidCall,
                    span,
                    format!("`{method}` has the wrong arguments"),
                    format!("write `.{}`", offer.usage),
                );
            }
        };
        Some(Expr::new(kind, ty, span))
    }
}
