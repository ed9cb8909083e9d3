//! Showing why a requirement doesn't hold: the part that is false, and the values that it compares.

use crate::diagnostic::Diagnostic;
use crate::model::{Expr, ExprKind, Fold, Local, Logic, Method, Model, Type, Value};
use crate::odds::{
    self, Distribution, Figure, Fraction, FractionText, Quantity, Scope, TooMuchWork,
};

/// Characters of a value that are quoted.
const LONGEST_VALUE: usize = 100;

/// Characters of a fraction that is shown.
const LONGEST_FRACTION: usize = 32;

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

/// An exact fraction, unless it is too long to tell a person anything.
fn fraction_text(figure: &Figure) -> Option<String> {
    let text = (figure.method == Method::Exact && figure.value.denominator().bits() < 64)
        .then(|| figure.value.to_string());
    text.filter(|text| text.len() <= LONGEST_FRACTION)
}

/// Odds like `1/8 (12.5%)` or `≈ 12.5%`.
pub fn odds_text(odds: &Figure) -> String {
    match fraction_text(odds) {
        Some(fraction) => format!("{fraction} ({})", odds.percent()),
        None => odds.percent(),
    }
}

/// A mean like `7/2 (3.5)`, `7` or `≈ 3.5`.
pub fn mean_text(mean: &Figure) -> String {
    match fraction_text(mean) {
        Some(_) if mean.value.is_whole() => mean.value.numerator().to_string(),
        Some(fraction) => format!("{fraction} ({})", mean.decimal()),
        None => mean.decimal(),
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
            format!(
                "this is false with odds of {}",
                odds_text(&truths.figure(&truths.odds(&Value::Bool(false))))
            )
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
        let values = operand_text(pack, operand, scope)?;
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

fn operand_text(pack: &Model, operand: &Expr, scope: &mut Scope) -> Result<String, TooMuchWork> {
    let bare = if let ExprKind::Convert(inner) = &operand.kind { inner } else { operand };
    if let Some((quantity, subject)) = Quantity::asked_by(bare) {
        let text = if quantity == Quantity::Odds { odds_text } else { mean_text };
        return Ok(format!("is {}", text(&scope.quantity(quantity, subject)?)));
    }
    let values = scope.distribution(operand)?;
    Ok(match values.certain().and_then(Value::as_rational) {
        Some(number) if values.method() != Method::Exact && Quantity::is_within(operand) => {
            format!("is {}", values.figure(&odds::fraction_of(number)).decimal())
        }
        _ => values_text(pack, &values, &operand.ty),
    })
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
