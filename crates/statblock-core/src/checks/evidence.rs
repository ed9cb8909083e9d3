//! Showing why a requirement doesn't hold: the part that is false, and the values that it compares.

use crate::diagnostic::Diagnostic;
use crate::model::{Expr, ExprKind, Fold, Local, Logic, Model, Type, Value};
use crate::odds::{Distribution, Fraction, FractionText, Scope, TooMuchWork};

/// Characters of a value that are quoted.
const LONGEST_VALUE: usize = 100;

/// Values of operands that are noted.
const MOST_VALUES: usize = 6;

/// A value in backticks, cut short if it is long.
pub fn quoted(pack: &Model, value: &Value, ty: &Type) -> String {
    let text = pack.value_text(value, ty);
    match text.char_indices().nth(LONGEST_VALUE) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}

/// Odds like `1/8 (12.5%)`.
pub fn odds_text(odds: &Fraction) -> String {
    format!("{} ({})", odds.brief(), odds.percent())
}

/// A mean like `7/2 (3.5)` or `7`.
pub fn mean_text(mean: &Fraction) -> String {
    if mean.is_whole() {
        mean.numerator().to_string()
    } else {
        format!("{} ({})", mean.brief(), mean.decimal())
    }
}

/// Points `fault` at the part of `claim` that may be false, and notes the values in it.
pub fn show_why_false(
    pack: &Model,
    locals: &[Local],
    mut claim: &Expr,
    scope: &mut Scope,
    fault: &mut Diagnostic,
) -> Result<(), TooMuchWork> {
    let holds = Some(Value::Bool(true));
    loop {
        claim = match &claim.kind {
            ExprKind::Logic(Logic::And, a, b) => {
                if scope.value(a)? == holds {
                    b
                } else {
                    a
                }
            }
            ExprKind::If(condition, yes, no) => match scope.value(condition)? {
                Some(truth) => {
                    if truth == Value::Bool(true) {
                        yes
                    } else {
                        no
                    }
                }
                None => break,
            },
            ExprKind::Fold { fold: Fold::All, over, local, body } if !over.is_random(pack) => {
                for element in scope.value(over)?.iter().flat_map(Value::elements) {
                    scope.set(*local, element.clone());
                    if scope.value(body)? != holds {
                        let Local { key, ty, .. } = &locals[local.0];
                        fault.note(format!("`{key}` is {}", quoted(pack, element, ty)));
                        break;
                    }
                }
                body
            }
            _ => break,
        };
    }
    fault.span = claim.span;
    let truths = scope.distribution(claim)?;
    fault.label(match truths.certain() {
        Some(_) => "this is false".to_owned(),
        None => {
            format!("this is false with odds of {}", odds_text(&truths.odds(&Value::Bool(false))))
        }
    });

    let mut operands = Vec::new();
    compared(claim, &mut operands);
    for operand in operands.into_iter().take(MOST_VALUES) {
        // A random list may be beyond working out, though the question about it was not.
        if operand.ty.required().element().is_some() && operand.is_random(pack) {
            continue;
        }
        let text: Vec<&str> = pack.sources.text(operand.span).split_whitespace().collect();
        let values = values_text(pack, &scope.distribution(operand)?, &operand.ty);
        let note = format!("`{}` {values}", text.join(" "));
        if !fault.notes.contains(&note) {
            fault.note(note);
        }
    }
    Ok(())
}

/// Collects the operands whose values decide a condition, leaving out those that are written out.
fn compared<'a>(condition: &'a Expr, found: &mut Vec<&'a Expr>) {
    fn says_something(operand: &Expr) -> bool {
        match &operand.kind {
            ExprKind::Literal(_) => false,
            // The odds of each face say nothing, and a comparison may not have needed them.
            ExprKind::Dice(..) => false,
            ExprKind::Some(inner) | ExprKind::Convert(inner) => says_something(inner),
            _ => true,
        }
    }
    let operands = match &condition.kind {
        ExprKind::Not(_) | ExprKind::Logic(..) => {
            return condition.operands().into_iter().for_each(|operand| compared(operand, found));
        }
        ExprKind::Fold { over, .. } => vec![&**over],
        ExprKind::Compare(..) | ExprKind::Has(..) | ExprKind::Call(..) => condition.operands(),
        _ => Vec::new(),
    };
    found.extend(operands.into_iter().filter(|operand| says_something(operand)));
}

fn values_text(pack: &Model, values: &Distribution, ty: &Type) -> String {
    let quote = |(value, _): &(Value, Fraction)| quoted(pack, value, ty);
    match values.outcomes() {
        [only] => format!("is {}", quote(only)),
        [low @ (Value::Int(_), _), .., high] => {
            format!("is from {} to {}", quote(low), quote(high))
        }
        outcomes => {
            let shown: Vec<String> = outcomes.iter().take(MOST_VALUES).map(quote).collect();
            let rest = if outcomes.len() > MOST_VALUES { ", …" } else { "" };
            format!("may be {}{rest}", shown.join(", "))
        }
    }
}
