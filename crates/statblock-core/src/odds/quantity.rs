//! `odds(…)` and `mean(…)` as values.

use std::collections::HashSet;

use num_traits::ToPrimitive;

use super::{Figure, Fraction};
use crate::model::{Chance, Expr, ExprKind, Model, Rational, RuleId, Type, Value};

/// A fixed number that is asked of something random.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    /// The odds that a condition holds.
    Odds,
    /// The mean of a number.
    Mean,
}

impl Quantity {
    /// What an expression asks and of what, if it is `odds(…)` or `mean(…)`.
    pub fn asked_by(expr: &Expr) -> Option<(Self, &Expr)> {
        match &expr.kind {
            ExprKind::Odds(condition) => Some((Self::Odds, condition)),
            ExprKind::Mean(number) => Some((Self::Mean, number)),
            _ => None,
        }
    }

    /// Whether any part of an expression is `odds(…)` or `mean(…)`.
    pub fn is_within(expr: &Expr) -> bool {
        let mut is_found = false;
        expr.walk(&mut |part| is_found |= Self::asked_by(part).is_some());
        is_found
    }

    /// Whether an expression, or any rule that it reaches, has `odds(…)` or `mean(…)`.
    pub fn is_reached_by(model: &Model, expr: &Expr) -> bool {
        Self::is_within(expr) || Self::rule_reached_by(model, expr).is_some()
    }

    /// A rule that an expression reaches, and that has `odds(…)` or `mean(…)`.
    pub(crate) fn rule_reached_by(model: &Model, expr: &Expr) -> Option<RuleId> {
        let (mut pending, mut seen) = (vec![expr], HashSet::new());
        while let Some(expr) = pending.pop() {
            let mut callees = Vec::new();
            expr.walk(&mut |part| {
                if let ExprKind::Call(callee, _) = part.kind {
                    callees.extend(seen.insert(callee).then_some(callee));
                }
            });
            for callee in callees {
                let exprs = model[callee].exprs();
                if exprs.iter().any(|expr| Self::is_within(expr)) {
                    return Some(callee);
                }
                pending.extend(exprs);
            }
        }
        None
    }
}

/// Finds an `odds(…)` or `mean(…)`, given the rule that it stands in, if any, and the values of the
/// locals that are bound around it.
pub(crate) type Oracle<'a> = dyn Fn(&Expr, Option<RuleId>, &[Option<Value>]) -> Option<Figure> + 'a;

/// A rational as a fraction of any size.
pub fn fraction_of(number: Rational) -> Fraction {
    num_rational::BigRational::new_raw(number.numerator().into(), number.denominator().into())
        .into()
}

/// A fraction as a value of type `ty`, a chance or a rational, and whether it had to be rounded.
/// Rounding never makes something impossible or certain.
pub fn value_of(fraction: &Fraction, ty: &Type) -> (Value, bool) {
    let (top, bottom) = (fraction.as_ref().numer(), fraction.as_ref().denom());
    let lost = top.bits().max(bottom.bits()).saturating_sub(126);
    let part = |part: &num_bigint::BigInt| (part >> lost).to_i128().expect("126 bits are left");
    let mut number = Rational::nearest(part(top), part(bottom).max(1));
    if number == Rational::ZERO && top.bits() > 0 {
        number = Rational::new(if part(top) < 0 { -1 } else { 1 }, i64::MAX);
    } else if number == Rational::ONE && top < bottom {
        number = Rational::new(i64::MAX - 1, i64::MAX);
    }
    let is_rounded = fraction_of(number) != *fraction;
    let chance = || Chance::ratio(number.numerator().into(), number.denominator().into());
    (
        if *ty == Type::Chance { Value::Chance(chance()) } else { Value::Rational(number) },
        is_rounded,
    )
}
