//! `add` and `times`, in exact decimal arithmetic.

use super::scalar::nearest_float;
use super::{Draft, Editor, Place};
use crate::diagnostic::{Code, Report};
use crate::index::PhraseKind;
use crate::model::{Type, Value};
use crate::resolve::conflict::is_contested;
use crate::source::Span;
use crate::syntax::{Kind, Node};
use num_bigint::BigInt;
use num_traits::ToPrimitive;

/// Longer or more extreme decimals than these are beyond any float.
const LONGEST_DECIMAL: usize = 400;

/// `digits × 10^exponent`.
struct Decimal {
    digits: BigInt,
    exponent: i32,
}

impl Decimal {
    fn parse(text: &str) -> Option<Self> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let exponent: i32 = exponent.parse().ok()?;
        if text.len().max(exponent.unsigned_abs() as usize) > LONGEST_DECIMAL {
            return None;
        }
        Some(Self {
            digits: format!("{whole}{fraction}").parse().ok()?,
            exponent: exponent - fraction.len() as i32,
        })
    }

    /// The digits for another exponent, cut toward zero.
    fn digits_at(&self, exponent: i32) -> BigInt {
        let scale = BigInt::from(10).pow(self.exponent.abs_diff(exponent));
        if self.exponent >= exponent { &self.digits * scale } else { &self.digits / scale }
    }

    fn plus(&self, other: &Self) -> Self {
        let exponent = self.exponent.min(other.exponent);
        Self { digits: self.digits_at(exponent) + other.digits_at(exponent), exponent }
    }

    fn times(&self, other: &Self) -> Self {
        Self { digits: &self.digits * &other.digits, exponent: self.exponent + other.exponent }
    }
}

impl Editor<'_> {
    pub(super) fn edit_number(
        &mut self,
        draft: &mut Draft,
        node: &Node<'_>,
        place: Place<'_>,
    ) -> Option<()> {
        let keys = ["add", "times"];
        let (key, operand) =
            self.edit_form("an edit of a number", node, &keys)?.one_of(&keys, self.report)?;
        let ty = place.ty.required();
        let written = match (&operand.kind, key, ty) {
            (Kind::Float(digits), "times", _) | (Kind::Float(digits), _, Type::Float(_)) => {
                digits.to_string()
            }
            (Kind::Int(_), ..) | (_, "add", Type::Int(_)) => {
                operand.expect_int(self.report)?.to_string()
            }
            _ => return operand.mismatch("a number", self.report).and(None),
        };
        let (before, before_span) = match draft {
            Draft::Plain(value, span) | Draft::Edited(value, span, _) => {
                (self.pack.value_text(value, ty), *span)
            }
            Draft::Missing => return self.nothing_to_edit(node.span, place),
            _ => return None,
        };
        let mut faults = Report::default();
        let Some(value) = edited(&before, key, &written, ty, node.span, &mut faults) else {
            // An overlay may have made the edit fail, and replaced it.
            if !is_contested(node.span, &self.contested) {
                self.report.absorb(faults);
            }
            return None;
        };
        self.report.meanings.phrase(node.span, PhraseKind::Result(value.clone()), ty);
        *draft = Draft::Edited(value, node.span, before_span);
        Some(())
    }
}

fn edited(
    before: &str,
    key: &str,
    operand: &str,
    ty: &Type,
    span: Span,
    report: &mut Report,
) -> Option<Value> {
    let (Some(before), Some(operand)) = (Decimal::parse(before), Decimal::parse(operand)) else {
        report.add(Code::InvalidValue, span, "an edit needs finite numbers");
        return None;
    };
    let result = if key == "add" { before.plus(&operand) } else { before.times(&operand) };
    if let Type::Float(float) = ty {
        return nearest_float(
            &format!("{}e{}", result.digits, result.exponent),
            *float,
            span,
            report,
        )
        .map(Value::Float);
    }
    let int = result.digits_at(0).to_i128();
    if int.is_none() {
        report.add(Code::OutOfBounds, span, "no integer type holds the result of this edit");
    }
    int.map(Value::Int)
}
