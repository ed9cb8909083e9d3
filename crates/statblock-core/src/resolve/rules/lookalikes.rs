//! Integer arithmetic that is valid, but that a designer means as a range or a fraction.

use super::checker::Checker;
use crate::diagnostic::Code;
use crate::model::{Arithmetic, Expr, ExprKind, Value, dice_for_range};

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

    /// Warns of a `weight` or `times` like `1/2`, which silently drops its row.
    pub fn warn_of_zero(&mut self, key: &str, expr: &Expr) {
        if let Some((top, bottom)) =
            fraction(expr).filter(|(top, bottom)| (1..*bottom).contains(top))
        {
            let message = format!("`{key}` is a whole number, so `{top}/{bottom}` is 0");
            self.report
                .add(Code::Lookalike, expr.span, message)
                .help(format!("for odds, write `chance = \"{top}/{bottom}\"`"));
        }
    }

    /// Warns of `x > 1/2`, which compares with 0.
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
