//! Weights that are not whole, and the number that makes them so.

use num_integer::gcd;

use super::Prover;
use super::extents::{join, of_number};
use crate::diagnostic::Code;
use crate::model::{Arithmetic, Body, Expr, ExprKind, Extent, Rule, Type, Value};
use crate::reads::Reads;

/// The least common multiple, or the greatest `u128` if that is too large.
fn common(a: u128, b: u128) -> u128 {
    (a / gcd(a, b)).saturating_mul(b)
}

impl Prover<'_> {
    /// Finds the least common denominator of a `one_of`'s weights, and gives one that is read from
    /// the pack's data the range of that data.
    pub fn scale_weights(&mut self, rule: &mut Rule) -> Option<()> {
        let weights = rule
            .body
            .rows()
            .iter()
            .enumerate()
            .filter_map(|(at, row)| Some((at, row.weight.as_ref()?)));
        let fractions: Vec<(usize, &Expr)> =
            weights.filter(|(_, weight)| weight.ty == Type::Rational).collect();
        if fractions.is_empty() {
            return Some(());
        }
        let (mut reads, mut scale, mut ranges) = (Reads::new(self.pack, rule), 1, Vec::new());
        for (at, weight) in fractions {
            let Some(denominator) = self.denominator(weight, &mut reads) else {
                self.report
                    .add(Code::NotConstant, weight.span, "a weight that is not whole must be a constant, or be read from the pack's data")
                    .help("scale all the weights up, and round this one: `round(… * 100)`");
                return None;
            };
            scale = common(scale, denominator);
            if scale > u64::MAX.into() {
                let message = "with this, the weights have no common denominator below 2^64";
                self.report.add(Code::Overflow, weight.span, message).help("round them");
                return None;
            }
            let values = reads.values(weight).or_else(|| Some(vec![self.constant(weight)?]));
            let range = |values: Vec<Value>| {
                values.iter().fold(Extent::Never, |all, value| join(&all, &of_number(value)))
            };
            let zero = || of_number(&crate::operate::zero(&Type::Rational));
            ranges.extend(
                values.map(|values| (at, if values.is_empty() { zero() } else { range(values) })),
            );
        }
        rule.weight_scale = scale as u64;
        let Body::OneOf(rows) = &mut rule.body else { return None };
        ranges.into_iter().try_for_each(|(at, range)| {
            rows[at].weight.as_mut().map(|weight| weight.extent = range)
        })
    }

    /// A multiple of the denominator of every value that `number` can have, if one is known.
    fn denominator(&self, number: &Expr, reads: &mut Reads<'_>) -> Option<u128> {
        if let Type::Int(_) = number.ty.required() {
            return Some(1);
        }
        if let Some(values) =
            self.constant(number).map(|value| vec![value]).or_else(|| reads.values(number))
        {
            return values.iter().try_fold(1, |all, value| {
                Some(common(all, value.as_rational()?.denominator() as u128))
            });
        }
        match &number.kind {
            ExprKind::Arithmetic(Arithmetic::Multiply, a, b) => {
                Some(self.denominator(a, reads)?.saturating_mul(self.denominator(b, reads)?))
            }
            ExprKind::Arithmetic(Arithmetic::Divide, a, b) => {
                let divisor = self.constant(b)?.as_rational()?.numerator().unsigned_abs().max(1);
                Some(self.denominator(a, reads)?.saturating_mul(divisor.into()))
            }
            ExprKind::If(_, a, b) => {
                Some(common(self.denominator(a, reads)?, self.denominator(b, reads)?))
            }
            ExprKind::Arithmetic(..)
            | ExprKind::Clamp(..)
            | ExprKind::Abs(_)
            | ExprKind::Negate(_)
            | ExprKind::Convert(_)
            | ExprKind::Or(..)
                if number.ty == Type::Rational =>
            {
                number.operands().into_iter().try_fold(1, |all, operand| {
                    Some(common(all, self.denominator(operand, reads)?))
                })
            }
            _ => None,
        }
    }
}
