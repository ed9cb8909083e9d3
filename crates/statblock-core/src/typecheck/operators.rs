//! Operators.

use super::arithmetic::Operation;
use super::checker::{Checker, Want};
use crate::diagnostic::Code;
use crate::model::{Comparison, Expr, ExprKind, Logic, Type, Value};
use crate::source::Span;
use crate::syntax::Ast;

fn pair(exprs: Vec<Expr>) -> Option<[Box<Expr>; 2]> {
    Some(<[Expr; 2]>::try_from(exprs).ok()?.map(Box::new))
}

impl Checker<'_> {
    pub fn binary(
        &mut self,
        operator: &str,
        left: &Ast<'_>,
        right: &Ast<'_>,
        span: Span,
        want: Want<'_>,
    ) -> Option<Expr> {
        let operands = [left, right];
        match operator {
            "&&" => self.logic(Logic::And, operands, span),
            "||" => self.logic(Logic::Or, operands, span),
            "==" => self.compare(Comparison::Equal, operands, span),
            "!=" => self.compare(Comparison::NotEqual, operands, span),
            "<" => self.compare(Comparison::Less, operands, span),
            "<=" => self.compare(Comparison::LessOrEqual, operands, span),
            ">" => self.compare(Comparison::Greater, operands, span),
            ">=" => self.compare(Comparison::GreaterOrEqual, operands, span),
            "%" => self.remainder(operands, span),
            "..=" => {
                let [low, high] = pair(self.each(operands, Self::integer)?)?;
                Some(Expr::new(ExprKind::Range(low, high), Type::List(Box::new(Type::INT)), span))
            }
            _ if let Some(operation) = Operation::of_sign(operator) => {
                self.arithmetic(operation, &operands, span, want)
            }
            _ => {
                let help = "to ask whether a list or set holds a value, write `list.has(value)`";
                self.refuse(
                    Code::ExpressionSyntax,
                    span,
                    "`in` only writes a chance, like `1 in 3`",
                    help,
                )
            }
        }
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
            && let Some(unordered) = operands.iter().find(|expr| !self.pack.has_order(&expr.ty))
        {
            let help = if unordered.ty.is_option() {
                "say what to use when it is absent, with `.or(…)`"
            } else if unordered.ty == Type::Dice {
                "compare its `.mean()`, `.min()` or `.max()`, or a `roll(…)` of it"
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
        if operands.iter().all(|expr| matches!(expr.ty, Type::Int(_))) {
            operands.iter().for_each(|operand| self.refuse_literal_quotients(operand));
        } else {
            operands = self.unify(operands)?;
        }
        let [left, right] = pair(operands)?;
        Some(Expr::new(ExprKind::Compare(comparison, left, right), Type::Bool, span))
    }
}
