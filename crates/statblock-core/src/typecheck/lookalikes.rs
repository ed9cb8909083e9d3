//! Integer arithmetic that is valid, but that a designer means as a range or a fraction.

use super::checker::Checker;
use crate::diagnostic::Code;
use crate::model::{Arithmetic, Expr, ExprKind, Fold, Type, Value, dice_for_range};
use crate::syntax::{Ast, AstKind};

/// The operands of a division of one integer literal by another.
fn fraction(expr: &Expr) -> Option<(i128, i128)> {
    let ExprKind::Arithmetic(Arithmetic::Divide, top, bottom) = &expr.kind else { return None };
    match (&top.kind, &bottom.kind) {
        (ExprKind::Literal(Value::Int(top)), ExprKind::Literal(Value::Int(bottom @ 1..))) => {
            Some((*top, *bottom))
        }
        _ => None,
    }
}

impl Checker<'_> {
    /// Warns of a whole string like `"1-6"`, which is a range in a pattern but a difference here.
    pub fn warn_of_range(&mut self, text: &str, expr: &Expr) {
        let is_tight = !text.trim().contains(' ');
        if let Some(dice) = dice_for_range(text).filter(|_| is_tight) {
            let message = format!("`{}` is a subtraction here, not a range", text.trim());
            self.report
                .add(Code::Lookalike, expr.span, message)
                .help(format!("to roll in that range, write `{dice}`; to subtract, add spaces"));
        }
    }

    /// Warns of a `weight` or `times` like `1/2`, which silently drops its row, or like `3/2`.
    pub fn warn_of_zero(&mut self, key: &str, expr: &Expr) {
        let Some((top, bottom)) = fraction(expr).filter(|(top, bottom)| (1..*bottom).contains(top))
        else {
            // A large quotient, like that of `100/3`, loses little.
            if key == "weight" && fraction(expr).is_some_and(|(top, bottom)| top / bottom < 4) {
                self.warn_of_lost_remainder(expr);
            }
            return;
        };
        let message = format!("`/` divides whole numbers here, so this `{key}` is 0");
        let exact = if key == "weight" {
            format!(", or the weight `{top}.0/{bottom}`")
        } else {
            String::new()
        };
        self.report
            .add(Code::Lookalike, expr.span, message)
            .help(format!("for odds, write `chance = \"{top}/{bottom}\"`{exact}"));
    }

    /// Warns of a `/` among integers whose result goes on into exact arithmetic, which doesn't reach
    /// into a closure, a list or an `.or`.
    pub fn warn_of_whole_division(&mut self, expr: &Expr) {
        use ExprKind::{Abs, Clamp, Convert, If, Negate, Or};
        let parts = match &expr.kind {
            ExprKind::Arithmetic(Arithmetic::Divide, ..) if expr.ty == Type::INT => {
                self.report
                    .add(
                        Code::Lookalike,
                        expr.span,
                        "this `/` drops its remainder, though what is around it is exact",
                    )
                    .help(
                        "write `1.0 * a / b` to keep the remainder, or `trunc(a / b)` to drop it",
                    );
                return;
            }
            ExprKind::Arithmetic(Arithmetic::Remainder, ..) => return,
            // Two literals have had their warning where the list was read.
            ExprKind::Fold { fold: Fold::Sum | Fold::Min | Fold::Max, over, body, .. }
                if let (ExprKind::List(numbers), ExprKind::Local(_)) = (&over.kind, &body.kind) =>
            {
                numbers.iter().filter(|it| fraction(it).is_none()).collect()
            }
            ExprKind::Fold { fold: Fold::Sum | Fold::Min | Fold::Max | Fold::Map, .. }
            | ExprKind::Arithmetic(..)
            | ExprKind::Some(_)
            | Abs(_)
            | Clamp(..)
            | Convert(_)
            | If(..)
            | Negate(_)
            | Or(..) => expr.operands(),
            _ => return,
        };
        parts.into_iter().for_each(|part| self.warn_of_whole_division(part));
    }

    /// Warns of `dice + 1d4` where dice are wanted, which adds one roll of the second.
    pub fn warn_of_early_roll(&mut self, ast: &Ast<'_>, expr: &Expr) {
        if let AstKind::Word(None, word) = &ast.kind
            && expr.is_random(self.pack)
        {
            self.report
                .add(
                    Code::Lookalike,
                    expr.span,
                    format!("`{}` is rolled here, and its result added to the dice", word.text),
                )
                .help(format!(
                    "if that is meant, write `roll({})`; else roll both dice, and add the results",
                    word.text
                ));
        }
    }

    /// Warns of `x > 1/2`, which compares with 0, and of `pow(x, 3/2)`.
    pub fn warn_of_lost_remainder(&mut self, expr: &Expr) {
        if let Some((top, bottom)) = fraction(expr).filter(|(top, bottom)| top % bottom != 0) {
            let message =
                format!("`/` divides whole numbers here, so `{top}/{bottom}` is {}", top / bottom);
            self.report
                .add(Code::Lookalike, expr.span, message)
                .help(format!("for the exact number, write `{top}.0/{bottom}`"));
        }
    }
}
