//! Where one type serves for another.

use super::checker::{Checker, Want, literal};
use crate::builtin::DICE_PLUS;
use crate::diagnostic::Code;
use crate::model::{Dice, Expr, ExprKind, FloatType, Type, Value};
use crate::resolve::types;
use crate::syntax::{Ast, AstKind};

/// Whether a `from` serves where a `to` is expected. That an integer fits is proved later.
pub fn converts(from: &Type, to: &Type) -> bool {
    match (from, to) {
        (_, Type::Option(to)) => converts(from.required(), to),
        (Type::Int(_), Type::Int(_)) | (Type::Float(FloatType::F32), Type::Float(_)) => true,
        (Type::Int(_) | Type::Chance | Type::Rational, Type::Rational | Type::Float(_)) => true,
        (Type::Text | Type::Path, Type::Str) => true,
        (Type::Tuple(from), Type::Tuple(to)) => {
            from.len() == to.len() && from.iter().zip(to).all(|(from, to)| converts(from, to))
        }
        _ => from == to,
    }
}

/// Whether an expression is arithmetic with a `/` in it, and no condition that reading it twice
/// would multiply.
fn divides(ast: &Ast<'_>) -> bool {
    fn signs(ast: &Ast<'_>) -> Option<bool> {
        match &ast.inner().kind {
            AstKind::Binary(sign @ ("+" | "-" | "*" | "/" | "%"), a, b) => {
                Some((*sign == "/") | signs(a)? | signs(b)?)
            }
            AstKind::Negate(a) | AstKind::Field(a, _) => signs(a),
            AstKind::Call(_, _, args) => {
                args.iter().try_fold(false, |any, arg| Some(any | signs(arg)?))
            }
            AstKind::Method(a, _, args) if args.is_empty() => signs(a),
            AstKind::Word(..) | AstKind::Int(_) | AstKind::Decimal(_) | AstKind::Percent(_) => {
                Some(false)
            }
            _ => None,
        }
    }
    signs(ast) == Some(true)
}

/// The type that two types both convert to.
pub fn common(a: &Type, b: &Type) -> Option<Type> {
    let joined = match (a.required(), b.required()) {
        (a, b) if a == b => a.clone(),
        (Type::Int(x), Type::Int(y)) if x.range().covers(y.range()) => Type::Int(*x),
        (Type::Int(x), Type::Int(y)) if y.range().covers(x.range()) => Type::Int(*y),
        (Type::Int(_), Type::Int(_)) => Type::INT,
        (Type::Int(_), Type::Chance) | (Type::Chance, Type::Int(_)) => Type::Rational,
        (Type::List(a), Type::List(b)) if a.is_number() => Type::List(Box::new(common(a, b)?)),
        (Type::Tuple(a), Type::Tuple(b)) if a.len() == b.len() => {
            Type::Tuple(a.iter().zip(b).map(|(a, b)| common(a, b)).collect::<Option<_>>()?)
        }
        (a, b) if converts(a, b) => b.clone(),
        (a, b) if converts(b, a) => a.clone(),
        _ => return None,
    };
    Some(if a.is_option() || b.is_option() { joined.optional() } else { joined })
}

/// The type of `expr` beside a value of type `other`: an integer literal takes that one if it fits.
pub fn type_beside<'t>(expr: &'t Expr, other: &'t Type) -> &'t Type {
    match (&expr.kind, &expr.ty, other.required()) {
        (ExprKind::Literal(Value::Int(int)), Type::Int(_), ty @ Type::Int(narrow))
            if narrow.range().contains(*int) =>
        {
            ty
        }
        _ => &expr.ty,
    }
}

/// An array as a list, and a map as a list of its keys with their values. Anything else stays.
pub fn as_list(collection: Expr) -> Expr {
    let span = collection.span;
    let (element, kind): (Type, fn(Box<Expr>) -> ExprKind) = match &collection.ty {
        Type::Map(key, value) => {
            (Type::Tuple(vec![(**key).clone(), (**value).clone()]), ExprKind::Pairs)
        }
        Type::Array(element, _) => ((**element).clone(), ExprKind::Convert),
        _ => return collection,
    };
    Expr::new(kind(Box::new(collection)), Type::List(Box::new(element)), span)
}

impl Checker<'_> {
    /// `expr` as exactly type `ty`.
    pub fn coerce(&mut self, expr: Expr, ty: &Type) -> Option<Expr> {
        let span = expr.span;
        if expr.ty == *ty {
            return Some(expr);
        }
        // As where a value is written out, a plain number is dice that always roll it.
        if self.is_formula && matches!((&expr.ty, ty.required()), (Type::Int(_), Type::Dice)) {
            let nothing = literal(Value::Dice(Dice::fixed(0)), Type::Dice, span);
            let sum = ExprKind::Apply(&DICE_PLUS, vec![nothing, expr]);
            return self.coerce(Expr::new(sum, Type::Dice, span), ty);
        }
        let is_held = matches!(
            (expr.ty.required(), ty.required()),
            (Type::Rational | Type::Float(_), Type::Chance)
        ) || (self.is_formula
            && matches!((expr.ty.required(), ty.required()), (Type::Float(_), Type::Float(_))))
            || (self.is_formula
                && matches!((expr.ty.required(), ty.required()), (Type::List(a), Type::Set(b)) if a == b));
        // A formula's result is checked and listed like a value that is written out.
        let is_held = is_held
            || (self.is_formula && expr.ty.required().is_string() && ty.required().is_string());
        let is_mapped = matches!((expr.ty.required(), ty.required()), (Type::List(a) | Type::Set(a) | Type::Array(a, _), Type::List(b)) if converts(a, b));
        let loses_none = expr.ty.is_option() && !ty.is_option();
        if loses_none || !(converts(&expr.ty, ty) || is_held || is_mapped) {
            return self.mismatch(&expr, ty);
        }
        if matches!((&expr.ty, ty), (Type::Int(_), Type::Rational | Type::Float(_))) {
            self.refuse_quotients(&expr);
        }
        let kind = match (&expr.kind, ty) {
            (ExprKind::Literal(Value::None), _) => ExprKind::Literal(Value::None),
            (_, Type::Option(_)) if expr.ty.is_option() => {
                return self.inside_option(expr, &mut |checker, inner| checker.coerce(inner, ty));
            }
            (_, Type::Option(inner)) => match self.coerce(expr, inner)? {
                Expr { kind: kind @ ExprKind::Literal(_), .. } => kind,
                present => ExprKind::Some(Box::new(present)),
            },
            (ExprKind::Literal(Value::Int(int)), Type::Int(narrow))
                if narrow.range().contains(*int) =>
            {
                ExprKind::Literal(Value::Int(*int))
            }
            (ExprKind::Literal(Value::Int(int)), Type::Float(_)) => {
                return self.float_literal(&int.to_string(), span, Want::Exactly(ty));
            }
            (_, Type::Tuple(_)) => return self.convert_tuple(expr, ty),
            (_, Type::List(_)) if matches!(expr.ty, Type::Array(..)) => {
                return self.coerce(as_list(expr), ty);
            }
            (_, Type::List(element)) => {
                let from = expr.ty.element()?.clone();
                let local = self.hidden("element", from.clone(), span);
                self.follow_quotient(local, &expr);
                let body = self.coerce(Expr::new(ExprKind::Local(local), from, span), element)?;
                ExprKind::Fold {
                    fold: crate::model::Fold::Map,
                    over: Box::new(expr),
                    local,
                    body: Box::new(body),
                }
            }
            _ => ExprKind::Convert(Box::new(expr)),
        };
        Some(Expr::new(kind, ty.clone(), span))
    }

    /// `then` of what `expr` holds, as an option; or of `expr` itself, if that is no option.
    pub fn inside_option(
        &mut self,
        expr: Expr,
        then: &mut dyn FnMut(&mut Self, Expr) -> Option<Expr>,
    ) -> Option<Expr> {
        let Type::Option(inner) = &expr.ty else { return then(self, expr) };
        let local = self.hidden("present", (**inner).clone(), expr.span);
        self.follow_quotient(local, &expr);
        let then = then(self, Expr::new(ExprKind::Local(local), (**inner).clone(), expr.span))?;
        let (ty, span) = (then.ty.optional(), then.span);
        let then = Box::new(self.coerce(then, &ty)?);
        Some(Expr::new(ExprKind::AndThen { option: Box::new(expr), local, then }, ty, span))
    }

    /// Expressions that must agree in type, the firmest read first to guide the others.
    pub fn alike(&mut self, asts: &[&Ast<'_>], want: Want<'_>) -> Option<Vec<Expr>> {
        let firmest =
            (0..asts.len()).rev().max_by_key(|&position| self.firmness(asts[position]))?;
        let guide = self.infer(asts[firmest], want)?;
        let ty = guide.ty.clone();
        let mut guide = Some(guide);
        let mut exprs = self.each(asts.iter().enumerate(), |checker, (position, ast)| {
            if position == firmest { guide.take() } else { checker.infer(ast, Want::Like(&ty)) }
        })?;
        // Beside a number that is no integer, the first divides exactly too.
        let is_fractional =
            |operand: &Expr| operand.ty.is_number() && !matches!(operand.ty, Type::Int(_));
        if ty == Type::INT && exprs.iter().any(is_fractional) && divides(asts[firmest]) {
            exprs[firmest] = self.infer(asts[firmest], Want::Like(&Type::Rational))?;
        }
        Some(exprs)
    }

    /// The expressions, each converted to the type that they have in common.
    pub fn unify(&mut self, exprs: Vec<Expr>) -> Option<Vec<Expr>> {
        let first = exprs
            .iter()
            .find(|expr| !matches!(expr.kind, ExprKind::Literal(_)))
            .or(exprs.first())?;
        let mut ty = first.ty.clone();
        for expr in &exprs {
            let Some(joined) = common(&ty, type_beside(expr, &ty)) else {
                return self.mismatch(expr, &ty);
            };
            ty = joined;
        }
        self.each(exprs, |checker, expr| checker.coerce(expr, &ty))
    }

    /// A type in a message.
    pub fn describe(&self, ty: &Type) -> String {
        let name = self.pack.type_text(ty);
        match types::declared(self.pack, &name) {
            _ if *ty == Type::INT => "a whole number".to_owned(),
            Some(own) if own != *ty => format!("`builtin::{name}`"),
            _ => format!("`{name}`"),
        }
    }

    /// The functions that make a number whole, as this pack must call them.
    fn roundings(&self) -> [String; 3] {
        ["round", "floor", "ceil"].map(|name| match self.pack.find_rule(name) {
            Some(_) => format!("builtin::{name}"),
            None => name.to_owned(),
        })
    }

    /// Reports that `expr` is not of type `ty`.
    pub fn mismatch<T>(&mut self, expr: &Expr, ty: &Type) -> Option<T> {
        self.report_mismatch(expr, ty);
        None
    }

    /// The work of [`mismatch`](Self::mismatch), compiled once for all kinds of result.
    fn report_mismatch(&mut self, expr: &Expr, ty: &Type) {
        let is_none = matches!(expr.kind, ExprKind::Literal(Value::None));
        let found = if is_none { "`none`".to_owned() } else { self.describe(&expr.ty) };
        let roundings = self.roundings();
        let help = match (&expr.ty, ty.required()) {
            _ if is_none => Some(format!(
                "only an option can be `none`; make the type `{}`",
                self.pack.type_text(&ty.optional())
            )),
            (Type::Option(inner), _) if converts(inner, ty) => {
                Some("say what to use when it is absent, with `.or(…)`".to_owned())
            }
            (Type::List(_), Type::Array(..)) => {
                Some("an array has a fixed length, so spell out its elements".to_owned())
            }
            (Type::Dice, Type::Int(_)) => Some("to roll the dice, write `roll(…)`".to_owned()),
            (Type::Str, Type::Text | Type::Path) => Some(
                "write it in an entry or a constant, where it is checked, and name that".to_owned(),
            ),
            (Type::Chance, Type::Bool) => {
                Some("to see whether it comes up, write `chance(…)`".to_owned())
            }
            (Type::Int(_), Type::Chance) => {
                Some("to make a chance of two numbers, write `ratio(a, b)`".to_owned())
            }
            (Type::Float(_) | Type::Rational | Type::Chance, Type::Int(_)) => {
                let [round, floor, ceil] = &roundings;
                Some(format!("to make it whole, write `{round}(…)`, `{floor}(…)` or `{ceil}(…)`"))
            }
            (Type::Float(_), Type::Rational) => {
                Some("a float is not exact; round it, or make the type `f64`".to_owned())
            }
            _ => None,
        };
        // Where the advice leads to the plain type, that it may be absent is beside the point.
        let wanted = if help.is_some() && !is_none { ty.required() } else { ty };
        let message = format!("expected {}, found {found}", self.describe(wanted));
        let fault = self.report.add(Code::WrongType, expr.span, message);
        fault.help = help;
        if expr.ty.is_number()
            && matches!(ty.required(), Type::Int(_))
            && self.pack.sources.layer(expr.span).is_some()
        {
            let written = self.pack.sources.text(expr.span);
            // A bare TOML number would need quotes too.
            for way in roundings.iter().filter(|_| !matches!(expr.kind, ExprKind::Literal(_))) {
                fault.replace(expr.span, format!("{way}({written})"));
            }
        }
    }
}
