//! Operators and `if`.

use super::checker::{Checker, Want, literal};
use crate::diagnostic::Code;
use crate::model::{Arithmetic, Comparison, Expr, ExprKind, Float, Logic, Type, Value};
use crate::source::Span;
use crate::syntax::Ast;

fn pair(exprs: Vec<Expr>) -> Option<[Box<Expr>; 2]> {
    Some(<[Expr; 2]>::try_from(exprs).ok()?.map(Box::new))
}

impl Checker<'_> {
    pub fn negate(&mut self, operand: &Ast<'_>, span: Span, want: Want<'_>) -> Option<Expr> {
        let operand = self.infer(
            operand,
            want.required()
                .filter(|ty| matches!(ty, Type::Float(_)))
                .map_or(Want::Like(&Type::INT), Want::Like),
        )?;
        match (&operand.kind, &operand.ty) {
            (ExprKind::Literal(Value::Int(int)), _) => self.int_literal(-int, span),
            (ExprKind::Literal(Value::Float(float)), ty) => {
                Some(literal(Value::Float(Float::new(-float.get())?), ty.clone(), span))
            }
            (_, Type::Int(_)) => {
                Some(Expr::new(ExprKind::Negate(Box::new(operand)), Type::INT, span))
            }
            _ => self.mismatch(&operand, &Type::INT),
        }
    }

    pub fn binary(
        &mut self,
        operator: &str,
        left: &Ast<'_>,
        right: &Ast<'_>,
        span: Span,
        want: Want<'_>,
    ) -> Option<Expr> {
        let operands = [left, right];
        let arithmetic = match operator {
            "&&" => return self.logic(Logic::And, operands, span),
            "||" => return self.logic(Logic::Or, operands, span),
            "==" => return self.compare(Comparison::Equal, operands, span),
            "!=" => return self.compare(Comparison::NotEqual, operands, span),
            "<" => return self.compare(Comparison::Less, operands, span),
            "<=" => return self.compare(Comparison::LessOrEqual, operands, span),
            ">" => return self.compare(Comparison::Greater, operands, span),
            ">=" => return self.compare(Comparison::GreaterOrEqual, operands, span),
            "+" => Arithmetic::Add,
            "-" => Arithmetic::Subtract,
            "*" => Arithmetic::Multiply,
            "/" => Arithmetic::Divide,
            "%" => Arithmetic::Remainder,
            _ => {
                let help = "to ask whether a list or set holds a value, write `list.has(value)`";
                return self.refuse(
                    Code::ExpressionSyntax,
                    span,
                    "`in` only writes a chance, like `1 in 3`",
                    help,
                );
            }
        };
        match want.required() {
            Some(Type::Chance) => self.refuse(
                Code::WrongType,
                span,
                "a chance can't be worked out with arithmetic",
                "write `ratio(a, b)` for a in b",
            ),
            Some(Type::Dice) => self.refuse(
                Code::WrongType,
                span,
                "dice can't be worked out with arithmetic",
                "write them like `2d6 + 1`, or roll with `d(count, sides)`",
            ),
            _ => self.arithmetic(arithmetic, operands, span),
        }
    }

    pub fn arithmetic(
        &mut self,
        operation: Arithmetic,
        operands: [&Ast<'_>; 2],
        span: Span,
    ) -> Option<Expr> {
        let [left, right] = pair(self.each(operands, Self::integer)?)?;
        Some(Expr::new(ExprKind::Arithmetic(operation, left, right), Type::INT, span))
    }

    fn logic(&mut self, logic: Logic, operands: [&Ast<'_>; 2], span: Span) -> Option<Expr> {
        let [left, right] =
            pair(self.each(operands, |checker, operand| checker.check(operand, &Type::Bool))?)?;
        Some(Expr::new(ExprKind::Logic(logic, left, right), Type::Bool, span))
    }

    fn compare(
        &mut self,
        comparison: Comparison,
        operands: [&Ast<'_>; 2],
        span: Span,
    ) -> Option<Expr> {
        let mut operands = self.alike(&operands, Want::Free)?;
        let is_none = |expr: &Expr| matches!(expr.kind, ExprKind::Literal(Value::None));
        if let Some(present) = operands
            .iter()
            .find(|expr| !expr.ty.is_option())
            .filter(|_| operands.iter().any(is_none))
        {
            let message =
                format!("{} is no option, so it is never `none`", self.describe(&present.ty));
            return self.refuse(Code::WrongType, present.span, message, "drop this comparison");
        }
        if !matches!(comparison, Comparison::Equal | Comparison::NotEqual)
            && let Some(unordered) = operands.iter().find(|expr| !self.has_order(&expr.ty))
        {
            let help = if unordered.ty.is_option() {
                "say what to use when it is absent, with `.or(…)`"
            } else {
                "only `==` and `!=` compare these"
            };
            return self.refuse(
                Code::WrongType,
                unordered.span,
                format!("{} has no order", self.describe(&unordered.ty)),
                help,
            );
        }
        if !operands.iter().all(|expr| matches!(expr.ty, Type::Int(_))) {
            operands = self.unify(operands)?;
        }
        let [left, right] = pair(operands)?;
        Some(Expr::new(ExprKind::Compare(comparison, left, right), Type::Bool, span))
    }

    fn has_order(&self, ty: &Type) -> bool {
        matches!(ty, Type::Int(_) | Type::Float(_) | Type::Char | Type::Chance)
            || matches!(ty, Type::Enum(id) if self.pack[*id].is_plain())
    }

    pub fn conditional(
        &mut self,
        condition: &Ast<'_>,
        branches: [&Ast<'_>; 2],
        span: Span,
        want: Want<'_>,
    ) -> Option<Expr> {
        let condition = self.check(condition, &Type::Bool);
        let branches = match want {
            Want::Exactly(ty) => {
                self.each(branches, |checker, branch| checker.check(branch, ty))?
            }
            _ => {
                let branches = self.alike(&branches, want)?;
                self.unify(branches)?
            }
        };
        let [then, otherwise] = pair(branches)?;
        let ty = then.ty.clone();
        Some(Expr::new(ExprKind::If(Box::new(condition?), then, otherwise), ty, span))
    }
}
