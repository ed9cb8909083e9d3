//! Lists, sets, maps and structs that a rule spells out.
//!
//! A set is a list of its members here, and a map a list of pairs; the prover folds both into values.

use super::checker::{Checker, Want, literal};
use crate::diagnostic::Code;
use crate::model::{Expr, ExprKind, Type, Value};
use crate::resolve::lookup;
use crate::source::Span;
use crate::syntax::{Ast, Member, Word};

impl Checker<'_> {
    pub fn list(&mut self, elements: &[Ast<'_>], span: Span, want: Want<'_>) -> Option<Expr> {
        if let Some(Type::Tuple(_) | Type::Array(..)) = want.required() {
            return self.tuple(elements, span, want);
        }
        if let Some((ty, element)) = want.required().and_then(|ty| Some((ty, ty.element()?))) {
            let elements = self.each(elements, |checker, ast| checker.check(ast, element))?;
            return Some(Expr::new(ExprKind::List(elements), ty.clone(), span));
        }
        if let Want::Exactly(ty) = want {
            let message = format!("expected {}, found a list", self.describe(ty));
            self.report.add(Code::WrongType, span, message);
            return None;
        }
        if elements.is_empty() {
            return self.refuse(
                Code::AmbiguousName,
                span,
                "nothing here says what this list holds",
                "give the binding a type: \"name: list<u8> = …\"",
            );
        }
        let elements = self.alike(&elements.iter().collect::<Vec<_>>(), Want::Free)?;
        elements.iter().for_each(|element| self.refuse_literal_quotients(element));
        self.list_of(elements, span)
    }

    /// A list of one or more numbers, in which `/` is exact.
    pub fn exact_list(&mut self, numbers: &[Ast<'_>], span: Span) -> Option<Expr> {
        let numbers = self
            .each(numbers, |checker, number| checker.infer(number, Want::Like(&Type::Rational)))?;
        self.list_of(numbers, span)
    }

    fn list_of(&mut self, elements: Vec<Expr>, span: Span) -> Option<Expr> {
        if let Some(option) = elements.iter().find(|element| element.ty.is_option()) {
            return self.mismatch(option, option.ty.required());
        }
        let elements = self.unify(elements)?;
        let ty = Type::List(Box::new(elements[0].ty.clone()));
        Some(Expr::new(ExprKind::List(elements), ty, span))
    }

    pub fn record(
        &mut self,
        pairs: &[Member<'_>],
        base: Option<&Ast<'_>>,
        span: Span,
        want: Want<'_>,
    ) -> Option<Expr> {
        if let Some(base) = base {
            return self.updated(pairs, base, span, want);
        }
        match (want.required(), pairs) {
            (Some(ty @ Type::Struct(_)), _) => self.structure(ty, pairs, None, span),
            (Some(ty @ Type::Map(key, value)), _) => {
                let pairs = self.each(pairs, |checker, pair| {
                    checker.map_pair(pair.key(), &pair.value, key, value)
                })?;
                Some(Expr::new(ExprKind::List(pairs), ty.clone(), span))
            }
            (Some(ty @ Type::Enum(_)), [pair]) => {
                self.variant(ty, pair.key(), std::slice::from_ref(&pair.value), span)
            }
            (Some(ty), _) => {
                let message = format!("expected {}, found a table", self.describe(ty));
                self.report.add(Code::WrongType, span, message);
                None
            }
            (None, _) => self.refuse(
                Code::AmbiguousName,
                span,
                "nothing here says which struct this is",
                "give the binding a type: \"name: type = …\"",
            ),
        }
    }

    /// `{ a = 1, ..base }`.
    fn updated(
        &mut self,
        pairs: &[Member<'_>],
        base: &Ast<'_>,
        span: Span,
        want: Want<'_>,
    ) -> Option<Expr> {
        let base = match want.required() {
            Some(ty @ Type::Struct(_)) => self.check(base, ty)?,
            _ => self.infer(base, Want::Free)?,
        };
        if !matches!(base.ty, Type::Struct(_)) {
            let message = format!("`..` takes a struct, not {}", self.describe(&base.ty));
            return self.refuse(
                Code::WrongType,
                base.span,
                message,
                "give each field a value of its own",
            );
        }
        if let ExprKind::Local(_) | ExprKind::Const(_) = base.kind {
            return self.structure(&base.ty, pairs, Some(&base), span);
        }
        self.once(base, "base", &mut |checker, base| {
            checker.structure(&base.ty, pairs, Some(base), span)
        })
    }

    fn map_pair(
        &mut self,
        name: Word<'_>,
        ast: &Ast<'_>,
        key_ty: &Type,
        value_ty: &Type,
    ) -> Option<Expr> {
        let key = match key_ty {
            Type::Str => Some(Value::Str(name.text.into())),
            Type::Int(width) => match lookup::integer_key(name.text, name.span, self.report)? {
                Value::Int(int) if !width.range().contains(int) => {
                    let message = format!(
                        "this key is {int}, and {} holds only {}",
                        self.describe(key_ty),
                        width.range()
                    );
                    return self.refuse(
                        Code::OutOfBounds,
                        name.span,
                        message,
                        "change the key, or widen its type",
                    );
                }
                key => Some(key),
            },
            _ => self.position(key_ty, name).map(|position| lookup::value(key_ty, position)),
        };
        let value = self.check(ast, value_ty)?;
        let parts = vec![literal(key?, key_ty.clone(), name.span), value];
        Some(Expr::new(
            ExprKind::Struct(parts),
            Type::Tuple(vec![key_ty.clone(), value_ty.clone()]),
            name.span.to(ast.span),
        ))
    }

    fn structure(
        &mut self,
        ty: &Type,
        pairs: &[Member<'_>],
        base: Option<&Expr>,
        span: Span,
    ) -> Option<Expr> {
        let fields = self.pack.fields(ty)?;
        let mut given: Vec<Option<(Span, Option<Expr>)>> = vec![None; fields.len()];
        let mut sound = true;
        for (name, ast) in pairs.iter().map(|pair| (pair.key(), &pair.value)) {
            let Some(position) = lookup::field(self.pack, ty, name.text, name.span, self.report)
            else {
                lookup::report_unknown_field(
                    self.pack,
                    ty,
                    (name.text, name.span),
                    &[],
                    self.report,
                );
                sound = false;
                continue;
            };
            let value = self.check(ast, &fields[position].ty);
            if let Some((first, _)) = given[position].replace((name.span, value)) {
                self.report.duplicate(&format!("`{}`", fields[position].key), name.span, first);
            }
        }
        let values = self.each(
            given.into_iter().zip(fields.iter()).enumerate(),
            |checker, (at, (given, field))| {
                match (given, &field.default) {
                    (Some((_, value)), _) => value,
                    // The base's value of a computed field would be that of other inputs.
                    _ if let Some(base) = base
                        && !(field.is_computed() && field.varies()) =>
                    {
                        Some(Expr::new(
                            ExprKind::Field(Box::new(base.clone()), at),
                            field.ty.clone(),
                            span,
                        ))
                    }
                    (None, Some(default)) => Some(literal(default.clone(), field.ty.clone(), span)),
                    (None, None) => {
                        if sound && let Some(formula) = &field.formula {
                            let message =
                                format!("this {} lacks `{}`", checker.describe(ty), field.key);
                            checker.report.add(Code::MissingKey, span, message).related(
                                formula.span,
                                "this formula only serves values that are written in TOML",
                            );
                        } else if sound && field.default_span.is_none() {
                            let message =
                                format!("this {} lacks `{}`", checker.describe(ty), field.key);
                            checker
                                .report
                                .add(Code::MissingKey, span, message)
                                .related(field.span, "declared here, with no default");
                        }
                        None
                    }
                }
            },
        )?;
        sound.then(|| Expr::new(ExprKind::Struct(values), ty.clone(), span))
    }
}
