//! Arithmetic that is valid, but that a designer means as a range or as dice.

use super::checker::Checker;
use crate::diagnostic::Code;
use crate::model::{Expr, dice_for_range};
use crate::syntax::{Ast, AstKind};

impl Checker<'_> {
    /// Refuses a whole string like `"1-6"`, which is a range in a pattern but a difference here.
    pub fn refuse_range(&mut self, text: &str, expr: &Expr) {
        let text = text.trim();
        let Some(dice) = dice_for_range(text).filter(|_| !text.contains(' ')) else { return };
        let spaced = text
            .char_indices()
            .skip(1)
            .find(|(_, c)| *c == '-')
            .map(|(at, _)| format!("{} - {}", &text[..at], &text[at + 1..]));
        let fault = self.report.add(
            Code::Lookalike,
            expr.span,
            format!("`{text}` would be a subtraction here, not a range"),
        );
        fault
            .help(format!("to roll in that range, write `{dice}`; to subtract, add spaces"))
            .replace(expr.span, dice.to_string());
        spaced.into_iter().for_each(|spaced| _ = fault.replace(expr.span, spaced));
    }

    /// Refuses `dice + 1d4` where dice are wanted, which would add one roll of the second.
    pub fn refuse_early_roll(&mut self, ast: &Ast<'_>, expr: &Expr) {
        if let AstKind::Word(None, word) = &ast.kind
            && expr.is_random(self.pack)
        {
            let rolled = format!("roll({})", word.text);
            self.report
                .add(
                    Code::Lookalike,
                    expr.span,
                    format!(
                        "`{}` would be rolled here, and its result added to the dice",
                        word.text
                    ),
                )
                .help(format!(
                    "if that is meant, write `{rolled}`; else roll both dice, and add the results"
                ))
                .replace(expr.span, rolled);
        }
    }
}
