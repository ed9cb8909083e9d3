//! Arithmetic, whose kind its operands settle: whole, exact or floating.
//!
//! A whole expression is read before any of it is typed, since one operand that is no integer makes
//! every `/` in it exact.

use super::checker::{Checker, Want, literal};
use super::coerce::common;
use crate::builtin::{DICE_MINUS, DICE_PLUS};
use crate::model::{Arithmetic, Expr, ExprKind, Float, Type, Value};
use crate::source::Span;
use crate::syntax::{Ast, AstKind};

#[derive(Clone, Copy, PartialEq)]
pub enum Operation {
    Binary(Arithmetic),
    Negate,
    Abs,
    Clamp,
    Pow,
}

impl Operation {
    /// The operation that a function of so many arguments is.
    pub fn of_call(name: &str, count: usize) -> Option<Self> {
        Some(match (name, count) {
            ("min", 2) => Self::Binary(Arithmetic::Min),
            ("max", 2) => Self::Binary(Arithmetic::Max),
            ("abs", 1) => Self::Abs,
            ("clamp", 3) => Self::Clamp,
            ("pow", 2) => Self::Pow,
            _ => return None,
        })
    }

    pub fn of_sign(sign: &str) -> Option<Self> {
        Some(Self::Binary(match sign {
            "+" => Arithmetic::Add,
            "-" => Arithmetic::Subtract,
            "*" => Arithmetic::Multiply,
            "/" => Arithmetic::Divide,
            _ => return None,
        }))
    }
}

/// An arithmetic expression whose operands are checked, and whose operations are not.
enum Term {
    Operand(Expr),
    Operation(Operation, Vec<Term>, Span),
    If(Expr, Vec<Term>, Span),
}

#[derive(Clone, Copy, PartialEq)]
enum Division {
    Whole,
    Exact,
}

impl Term {
    fn is_whole(&self) -> bool {
        match self {
            Self::Operand(expr) => matches!(expr.ty, Type::Int(_) | Type::Dice),
            Self::Operation(_, terms, _) | Self::If(_, terms, _) => {
                terms.iter().all(Self::is_whole)
            }
        }
    }
}

impl Checker<'_> {
    /// `-operand`.
    pub fn negation(&mut self, operand: &Ast<'_>, span: Span, want: Want<'_>) -> Option<Expr> {
        self.arithmetic(Operation::Negate, &[operand], span, want)
    }

    /// `operation` of `operands`, and all the arithmetic inside those.
    pub fn arithmetic(
        &mut self,
        operation: Operation,
        operands: &[&Ast<'_>],
        span: Span,
        want: Want<'_>,
    ) -> Option<Expr> {
        if let (
            Some(Type::Dice),
            Operation::Binary(Arithmetic::Add | Arithmetic::Subtract),
            [dice, n],
        ) = (want.required(), operation, operands)
        {
            let operands = [self.check(dice, &Type::Dice), self.integer(n)];
            operands[1].iter().for_each(|added| self.refuse_early_roll(n, added));
            return self.operate(
                operation,
                operands.into_iter().collect::<Option<_>>()?,
                span,
                Division::Whole,
            );
        }
        let wants_exact = want.is_exact();
        let hint = if wants_exact { &Type::Rational } else { &Type::INT };
        let term = Term::Operation(operation, self.terms(operation, operands, hint)?, span);
        let division =
            if wants_exact || !term.is_whole() { Division::Exact } else { Division::Whole };
        self.build(term, division)
    }

    fn terms(&mut self, operation: Operation, asts: &[&Ast<'_>], hint: &Type) -> Option<Vec<Term>> {
        self.each(asts.iter().enumerate(), |checker, (position, ast)| match (operation, position) {
            (Operation::Pow, 1) => checker.exactly_divided(ast).map(Term::Operand),
            _ => checker.term(ast, hint),
        })
    }

    /// An exponent or an argument of `ratio`, in which no `/` drops a remainder.
    pub fn exactly_divided(&mut self, ast: &Ast<'_>) -> Option<Expr> {
        let term = self.term(ast, &Type::INT)?;
        let is_whole = term.is_whole() && !self.may_leave_remainder(&term);
        self.build(term, if is_whole { Division::Whole } else { Division::Exact })
    }

    fn may_leave_remainder(&self, term: &Term) -> bool {
        match term {
            Term::Operand(_) => false,
            Term::Operation(Operation::Binary(Arithmetic::Divide), terms, _) => {
                !matches!(&terms[..], [Term::Operand(top), Term::Operand(bottom)] if self.divides_evenly(top, bottom))
            }
            Term::Operation(_, terms, _) | Term::If(_, terms, _) => {
                terms.iter().any(|term| self.may_leave_remainder(term))
            }
        }
    }

    fn term(&mut self, ast: &Ast<'_>, hint: &Type) -> Option<Term> {
        let (operation, operands): (_, Vec<&Ast<'_>>) = match &ast.kind {
            AstKind::Binary(sign, a, b) if let Some(it) = Operation::of_sign(sign) => {
                (it, vec![a, b])
            }
            AstKind::Negate(a) => (Operation::Negate, vec![a]),
            AstKind::Call(scope, name, args)
                if let Some(it) = Operation::of_call(name.text, args.len())
                    && self.is_built_in(*scope, *name, args.len()) =>
            {
                (it, args.iter().collect())
            }
            AstKind::If(condition, yes, no) => {
                let (condition, names) = self.test(condition);
                let (yes, no) = (
                    self.with_names(&names, |checker| checker.term(yes, hint)),
                    self.term(no, hint),
                );
                return Some(Term::If(condition?, vec![yes?, no?], ast.span));
            }
            _ => return self.infer(ast, Want::Like(hint)).map(Term::Operand),
        };
        Some(Term::Operation(operation, self.terms(operation, &operands, hint)?, ast.span))
    }

    fn build(&mut self, term: Term, division: Division) -> Option<Expr> {
        let mut all =
            |terms: Vec<Term>| self.each(terms, |checker, term| checker.build(term, division));
        match term {
            Term::Operand(expr) => Some(expr),
            Term::If(condition, branches, span) => {
                let branches = all(branches)?;
                self.choice(condition, branches, span)
            }
            Term::Operation(operation, terms, span) => {
                let operands = all(terms)?;
                self.operate(operation, operands, span, division)
            }
        }
    }

    fn operate(
        &mut self,
        operation: Operation,
        operands: Vec<Expr>,
        span: Span,
        division: Division,
    ) -> Option<Expr> {
        let on_dice = match operation {
            Operation::Binary(Arithmetic::Add) => Some(&DICE_PLUS),
            Operation::Binary(Arithmetic::Subtract) => Some(&DICE_MINUS),
            _ => None,
        };
        if let (Some(builtin), [Expr { ty: Type::Dice, .. }, Expr { ty: Type::Int(_), .. }]) =
            (on_dice, &operands[..])
        {
            return Some(Expr::new(ExprKind::Apply(builtin, operands), Type::Dice, span));
        }
        let mut ty = Type::INT;
        for operand in &operands {
            if !operand.ty.is_number() {
                return self.mismatch(operand, &Type::INT);
            }
            ty = if let Type::Int(_) = operand.ty { ty } else { common(&ty, &operand.ty)? };
        }
        match (operation, &operands[..]) {
            (Operation::Negate, [Expr { kind: ExprKind::Literal(number), .. }]) => {
                return self.negative(number, ty, span);
            }
            (Operation::Pow, [x, n]) => {
                if !matches!(x.ty, Type::Int(_)) {
                    self.refuse_quotients(n);
                }
                // A negative exponent divides.
                let is_exact = matches!(x.ty, Type::Int(_))
                    && match n.kind {
                        ExprKind::Literal(Value::Int(n)) => n < 0,
                        _ => division == Division::Exact,
                    };
                let mut operands = operands;
                if is_exact {
                    operands[0] = self.coerce(operands[0].clone(), &Type::Rational)?;
                }
                return self.overload("pow", operands, span);
            }
            (Operation::Binary(Arithmetic::Divide), _)
                if division == Division::Exact && ty == Type::INT =>
            {
                ty = Type::Rational
            }
            _ => {}
        }
        let operands = if ty == Type::INT {
            operands
        } else {
            self.each(operands, |checker, operand| checker.coerce(operand, &ty))?
        };
        let mut operands = operands.into_iter().map(Box::new);
        let mut next = || operands.next();
        let kind = match operation {
            Operation::Binary(operation) => ExprKind::Arithmetic(operation, next()?, next()?),
            Operation::Negate => ExprKind::Negate(next()?),
            Operation::Abs => ExprKind::Abs(next()?),
            Operation::Clamp | Operation::Pow => ExprKind::Clamp(next()?, next()?, next()?),
        };
        Some(Expr::new(kind, ty, span))
    }

    fn negative(&mut self, number: &Value, ty: Type, span: Span) -> Option<Expr> {
        let value = match number {
            Value::Int(int) => return self.int_literal(-int, span),
            Value::Float(float) => Value::Float(Float::new(-float.get())?),
            _ => Value::Rational(-number.as_rational()?),
        };
        Some(literal(value, ty, span))
    }

    /// `%`, which is for integers alone.
    pub fn remainder(&mut self, operands: [&Ast<'_>; 2], span: Span) -> Option<Expr> {
        let [a, b] = operands.map(|operand| self.integer(operand).map(Box::new));
        Some(Expr::new(ExprKind::Arithmetic(Arithmetic::Remainder, a?, b?), Type::INT, span))
    }

    /// A number of any kind. Where `hint` is no integer, `/` is exact.
    pub fn number(&mut self, ast: &Ast<'_>, hint: &Type) -> Option<Expr> {
        let expr = self.infer(ast, Want::Like(hint))?;
        match expr.ty {
            Type::Chance => self.coerce(expr, &Type::Rational),
            _ if expr.ty.is_number() => Some(expr),
            _ => self.mismatch(&expr, hint),
        }
    }
}
