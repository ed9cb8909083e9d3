//! A remainder that a division of integers drops never meets a fraction.

use super::checker::{Checker, Quotient};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{Arithmetic, Expr, ExprKind, Fold, LocalId, Type};
use crate::operate;

impl Checker<'_> {
    /// Whether dividing `top` by `bottom` is sure to leave nothing over.
    pub fn divides_evenly(&self, top: &Expr, bottom: &Expr) -> bool {
        let constant = |expr: &Expr| operate::constant(self.pack, expr)?.as_int();
        let Some(divisor) = constant(bottom).filter(|divisor| *divisor != 0) else { return false };
        match &top.kind {
            _ if divisor.abs() == 1 => true,
            ExprKind::Arithmetic(Arithmetic::Multiply, a, b) => {
                [a, b].into_iter().any(|factor| self.divides_evenly(factor, bottom))
            }
            _ => constant(top).is_some_and(|top| top % divisor == 0),
        }
    }

    /// The quotients that the value of an integer, or of a list or tuple of them, is made from.
    fn quotients(&self, expr: &Expr) -> Vec<Quotient> {
        let parts: Vec<&Expr> = match &expr.kind {
            _ if !matches!(expr.ty.innermost(), Type::Int(_) | Type::Tuple(_)) => Vec::new(),
            ExprKind::Field(owner, at) if owner.ty.positions().is_some() => match &owner.kind {
                ExprKind::Struct(parts) => vec![&parts[*at]],
                _ => vec![owner],
            },
            ExprKind::Arithmetic(Arithmetic::Divide, top, bottom)
                if !self.divides_evenly(top, bottom) =>
            {
                let literal = |operand: &Expr| match &operand.kind {
                    ExprKind::Literal(value) => value.as_int(),
                    _ => None,
                };
                let literals = literal(top).zip(literal(bottom)).filter(|(_, bottom)| *bottom != 0);
                return vec![Quotient {
                    span: expr.span,
                    operands: [top.span, bottom.span],
                    literals,
                }];
            }
            ExprKind::Local(local) => return Vec::from_iter(self.divided.get(local).copied()),
            ExprKind::Arithmetic(Arithmetic::Remainder, ..)
            | ExprKind::Fold { fold: Fold::Count, .. } => Vec::new(),
            ExprKind::Fold { fold: Fold::Filter | Fold::Sorted, over: part, .. }
            | ExprKind::Fold { body: part, .. }
            | ExprKind::AndThen { then: part, .. }
            | ExprKind::Get(part, _) => vec![part],
            ExprKind::Apply(builtin, args) if builtin.name == "pow" => vec![&args[0]],
            ExprKind::Arithmetic(..)
            | ExprKind::Some(_)
            | ExprKind::Abs(_)
            | ExprKind::Clamp(..)
            | ExprKind::Convert(_)
            | ExprKind::If(..)
            | ExprKind::List(_)
            | ExprKind::Struct(_)
            | ExprKind::Negate(_)
            | ExprKind::Or(..) => expr.operands(),
            _ => Vec::new(),
        };
        parts.into_iter().flat_map(|part| self.quotients(part)).collect()
    }

    /// Notes that `local` stands for `value`, or for one of its elements.
    pub fn follow_quotient(&mut self, local: LocalId, value: &Expr) {
        if let Some(quotient) = self.quotients(value).first() {
            self.divided.insert(local, *quotient);
        }
    }

    /// Refuses each quotient in `expr`, which is about to meet a fraction.
    pub fn refuse_quotients(&mut self, expr: &Expr) {
        for quotient in self.quotients(expr) {
            let message = "this `/` drops its remainder, and then meets a fraction".to_owned();
            if let Some(fault) = self.refuse_quotient(quotient, message)
                && !expr.span.range().contains(&quotient.span.range().start)
            {
                fault.related(expr.span, "it meets the fraction here");
            }
        }
    }

    /// Refuses `x > 1/2`, which would compare with 0.
    pub fn refuse_literal_quotients(&mut self, expr: &Expr) {
        for quotient in self.quotients(expr) {
            if let Some((top, bottom)) = quotient.literals {
                let message = format!(
                    "`/` divides whole numbers here, so `{top}/{bottom}` is {}",
                    top / bottom
                );
                self.refuse_quotient(quotient, message);
            }
        }
    }

    /// Refuses a `weight` or `times` like `1/2`, which would drop its row, and a `weight` like `3/2`.
    pub fn refuse_small_quotient(&mut self, key: &str, expr: &Expr) {
        // A large quotient, like that of `100/3`, loses little.
        let least = if key == "weight" { 4 } else { 1 };
        let [quotient @ Quotient { literals: Some((top @ 1.., bottom @ 1..)), .. }] =
            self.quotients(expr)[..]
        else {
            return;
        };
        if quotient.span != expr.span || top / bottom >= least {
            return;
        }
        let message =
            format!("`/` divides whole numbers here, so this `{key}` is {}", top / bottom);
        if let Some(fault) = self.refuse_quotient(quotient, message).filter(|_| key == "times") {
            fault.help(format!("for odds, write `chance = \"{top}/{bottom}\"`")).fixes.pop();
        }
    }

    /// Reports a quotient with both its meanings, unless it has been reported.
    fn refuse_quotient(&mut self, quotient: Quotient, message: String) -> Option<&mut Diagnostic> {
        if !self.refused.insert(quotient.span) {
            return None;
        }
        let sources = &self.pack.sources;
        let has_text = sources.layer(quotient.span).is_some();
        let [top, bottom] =
            if has_text { quotient.operands.map(|span| sources.text(span)) } else { ["a", "b"] };
        let trunc = if self.pack.find_rule("trunc").is_some() { "builtin::trunc" } else { "trunc" };
        let exact = match quotient.literals {
            Some((top, bottom)) => format!("{top}.0 / {bottom}"),
            None if top.contains('%') => format!("1.0 * ({top}) / {bottom}"),
            None => format!("1.0 * {top} / {bottom}"),
        };
        let whole = format!("{trunc}({top} / {bottom})");
        let fault = self.report.add(Code::DroppedRemainder, quotient.span, message);
        fault.help(format!("write `{whole}` to drop the remainder, or `{exact}` to keep it"));
        if has_text {
            let is_enclosed = quotient.span.start < quotient.operands[0].start;
            fault
                .replace(quotient.span, whole)
                .replace(quotient.span, if is_enclosed { format!("({exact})") } else { exact });
        }
        Some(fault)
    }
}
