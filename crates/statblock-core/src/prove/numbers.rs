//! Interval arithmetic, for integers, exact numbers and floats.

use super::Prover;
use crate::builtin::Unproved;
use crate::builtin::ranges::{among, exact, real, whole};
use crate::diagnostic::Code;
use crate::model::{
    Arithmetic, Exact, Expr, ExprKind, Extent, IntType, Interval, Rational, Rounding, Trust, Type,
    Value,
};
use crate::operate::{self, stays_within};

fn remainder(dividend: Interval, divisor: Interval) -> Interval {
    if dividend.min == dividend.max && divisor.min == divisor.max {
        return Interval::point(dividend.min % divisor.min);
    }
    let most = divisor.min.abs().max(divisor.max.abs()) - 1;
    Interval::new(dividend.min.clamp(-most, 0), dividend.max.clamp(0, most))
}

/// The least and greatest values of a number, unless it is a float that may be anything.
fn ends(expr: &Expr) -> Option<[Value; 2]> {
    match (&expr.ty, &expr.extent) {
        (Type::Int(_), _) => Some([whole(expr).min, whole(expr).max].map(Value::Int)),
        (Type::Float(_), Extent::Real(min, max, _)) => Some([*min, *max].map(Value::Float)),
        (Type::Float(_), _) => None,
        _ => Some([exact(expr).min, exact(expr).max].map(Value::Rational)),
    }
}

/// The extent of a number that lies among `values`, which are of one kind.
fn hull(values: impl IntoIterator<Item = Value>) -> Extent {
    let each = values.into_iter().map(|value| super::extents::of_number(&value));
    each.fold(Extent::Never, |all, one| super::extents::join(&all, &one))
}

impl Prover<'_> {
    /// The extent of an operation on numbers whose operands are proved.
    pub fn computed(&mut self, expr: &Expr) -> Option<Extent> {
        let (ty, zero) = (&expr.ty, operate::zero(&expr.ty));
        let extent = match &expr.kind {
            ExprKind::Arithmetic(operation, a, b) => self.arithmetic(expr, *operation, a, b)?,
            ExprKind::Negate(a) | ExprKind::Abs(a) => {
                let Some([min, max]) = ends(a) else { return Some(among(&[])) };
                if !stays_within(Arithmetic::Subtract, &zero, &min) {
                    return self.overflows(expr, None);
                }
                let turning = zero.clamp(min.clone(), max.clone());
                hull([min, max, turning].map(|end| operate::apply(expr, &[&end])))
            }
            // Even NaN comes out between the bounds.
            ExprKind::Clamp(x, low, high) => match (ends(x), ends(low), ends(high)) {
                (x, Some(low), Some(high)) => {
                    let x = x.unwrap_or([low[0].clone(), high[1].clone()]);
                    hull([0, 1].map(|end| operate::apply(expr, &[&x[end], &low[end], &high[end]])))
                }
                _ => among(&[]),
            },
            ExprKind::Convert(a) => match (ends(a), ty) {
                (Some(ends), Type::Rational | Type::Float(_)) => {
                    hull(ends.map(|end| operate::convert(&end, ty)))
                }
                _ => among(&[]),
            },
            ExprKind::Apply(builtin, args) => match (builtin.range)(args) {
                Ok(extent) => extent,
                Err(Unproved::Overflow) => return self.overflows(expr, None),
                Err(Unproved::Zero(position)) => return self.may_be_zero(&args[position]),
                Err(Unproved::NegativeExponent) => {
                    let fault = self.report.add(
                        Code::Overflow,
                        args[1].span,
                        "this exponent may be negative, which gives no integer",
                    );
                    fault
                        .label(format!("this can be {}", whole(&args[1])))
                        .help("write `max(…, 0)`, or round the result: `floor(pow(…))`");
                    return None;
                }
            },
            _ => unreachable!("{expr:?} is no operation on numbers"),
        };
        self.within_i64(expr, extent)
    }

    /// `extent`, unless it is that of an integer which may leave the range of `i64`.
    pub fn within_i64(&mut self, expr: &Expr, extent: Extent) -> Option<Extent> {
        match extent.range() {
            Some(range) if !IntType::I64.range().covers(range) => self.overflows(expr, Some(range)),
            _ => Some(extent),
        }
    }

    fn overflows<T>(&mut self, expr: &Expr, range: Option<Interval>) -> Option<T> {
        let message = if expr.ty == Type::Dice {
            "these dice may roll past the `dice roll` limit"
        } else {
            "this may leave the range of `i64`"
        };
        let fault = self.report.add(Code::Overflow, expr.span, message);
        fault.label = range.map(|range| format!("this can be {range}"));
        super::fit::blame_widest(fault, expr).help(
            "narrow an operand with `clamp` or a condition, or declare a `min` and `max` for it",
        );
        None
    }

    fn may_be_zero<T>(&mut self, divisor: &Expr) -> Option<T> {
        let range = divisor.extent.range_text().unwrap_or_else(|| exact(divisor).to_string());
        let help = match range.as_str() {
            "0" => "divide by another number",
            _ if matches!(divisor.kind, ExprKind::Arithmetic(..)) => {
                "bind it with `let` and test that, as in `if n > 0 { x / n } else { 0 }`, or write `max(…, 1)`"
            }
            _ => "test it first, as in `if n > 0 { x / n } else { 0 }`, or write `max(…, 1)`",
        };
        self.report
            .add(Code::DivisionByZero, divisor.span, "this divisor may be zero")
            .label(format!("this can be {range}"))
            .help(help);
        None
    }

    fn arithmetic(
        &mut self,
        expr: &Expr,
        operation: Arithmetic,
        a: &Expr,
        b: &Expr,
    ) -> Option<Extent> {
        let (ty, zero) = (&expr.ty, operate::zero(&expr.ty));
        let is_float = matches!(ty, Type::Float(_));
        let is_extreme = matches!(operation, Arithmetic::Min | Arithmetic::Max);
        let infinities = || {
            [f64::NEG_INFINITY, f64::INFINITY]
                .map(|end| Value::Float(crate::model::Float::new(end).expect("it is no NaN")))
        };
        // `min` and `max` give their second operand for a first that is NaN.
        let (Some(left), Some([low, high])) =
            (ends(a).or_else(|| is_extreme.then(infinities)), ends(b))
        else {
            return Some(among(&[]));
        };
        let is_division = matches!(operation, Arithmetic::Divide | Arithmetic::Remainder);
        let spans_zero = is_division && low <= zero && zero <= high;
        let mut right = vec![low, high];
        if is_float
            && !is_extreme
            && (spans_zero
                || [a, b]
                    .iter()
                    .filter_map(|operand| real(operand))
                    .any(|ends| ends.0.is_infinite() || ends.1.is_infinite()))
        {
            return Some(among(&[]));
        } else if spans_zero {
            if !self.facts.is_not_zero(b) {
                return self.may_be_zero(b);
            }
            let is_whole =
                matches!(&b.kind, ExprKind::Convert(it) if matches!(it.ty, Type::Int(_)));
            let nearest = |sign: i64| match ty {
                Type::Int(_) => Value::Int(sign.into()),
                _ => Value::Rational(Rational::new(sign, if is_whole { 1 } else { i64::MAX })),
            };
            right.extend(
                [-1, 1]
                    .map(nearest)
                    .into_iter()
                    .filter(|point| right[0] <= *point && *point <= right[1])
                    .collect::<Vec<_>>(),
            );
            right.retain(|end| *end != zero);
            // Only code that never runs has a divisor that is 0 and is not.
            right.extend(right.is_empty().then(|| nearest(1)));
        }
        if operation == Arithmetic::Remainder {
            let divisor = hull(right).range()?;
            return Some(Extent::Number(remainder(whole(a), divisor), Trust::Proved));
        }
        let corners = || left.iter().flat_map(|a| right.iter().map(move |b| (a, b)));
        let mut extent = hull(corners().map(|(a, b)| operate::arithmetic(operation, a, b, ty)));
        match (
            &mut extent,
            self.facts.difference(a, b).filter(|_| operation == Arithmetic::Subtract),
        ) {
            (Extent::Number(range, _), Some(known))
                if known.min <= range.max && range.min <= known.max =>
            {
                *range = Interval::new(range.min.max(known.min), range.max.min(known.max));
            }
            (Extent::Exact(Exact { min, max }, _), Some(known)) => {
                let zero = Rational::ZERO.clamp(*min, *max);
                *if known.min >= 0 { min } else { max } = zero;
            }
            _ => {}
        }
        if corners().all(|(a, b)| stays_within(operation, a, b)) {
            Some(extent)
        } else {
            self.overflows(expr, None)
        }
    }

    /// The extent of the sum of `count` values of `term`.
    pub fn sum(&mut self, expr: &Expr, count: Interval, term: &Expr) -> Option<Extent> {
        let Exact { min, max } = exact(term);
        match expr.ty {
            Type::Int(_) => {
                self.within_i64(expr, Extent::Number(count * whole(term), Trust::Proved))
            }
            // Rounding never takes a sum past an integer.
            Type::Rational => {
                let range = count
                    * Interval::new(
                        min.rounded(Rounding::Down).into(),
                        max.rounded(Rounding::Up).into(),
                    );
                self.within_i64(expr, Extent::Number(range, Trust::Proved))?;
                Some(Extent::Exact(range.into(), Trust::Proved))
            }
            _ => Some(among(&[])),
        }
    }
}
