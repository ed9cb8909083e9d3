//! `odds(…)` and `mean(…)`. A mean is found without its distribution wherever it is linear in its parts.

use super::lists::{Gather, Measure};
use super::{Evaluation, Frame, Slot};
use crate::model::{Arithmetic, Expr, ExprKind, Fold, Method, Type, Value};
use crate::odds::budget::Work;
use crate::odds::distribution::{self, Dist, Outcome, Weight};
use crate::odds::{self, Distribution, Figure, Quantity};
use crate::operate::{self, int};

impl Evaluation<'_> {
    /// The value of an `odds(…)` or `mean(…)`.
    pub(super) fn measured(&mut self, asking: &Expr, frame: Frame) -> Work<Dist> {
        let figure = if let Some(oracle) = self.oracle {
            let locals = self.slots[frame.0..].iter().map(|slot| match slot {
                Slot::Known(dist) => dist.value().cloned(),
                Slot::Unbound | Slot::Deferred(_) => None,
            });
            let call = self.calls.iter().rfind(|(_, start)| *start == frame.0);
            oracle(asking, call.map(|(rule, _)| *rule), &locals.collect::<Vec<_>>())
                .ok_or(self.budget.refusal())?
        } else {
            let (quantity, subject) = Quantity::asked_by(asking).expect("it asks for a quantity");
            self.quantity(quantity, subject, frame)?
        };
        let (value, is_rounded) = odds::value_of(&figure.value, &asking.ty);
        let rounding = if is_rounded { Method::Numeric } else { Method::Exact };
        self.method = self.method.max(figure.method).max(rounding);
        Ok(Dist::certain(value))
    }

    /// The odds that `subject` holds, or its mean.
    pub(super) fn quantity(
        &mut self,
        quantity: Quantity,
        subject: &Expr,
        frame: Frame,
    ) -> Work<Figure> {
        let was_tracing = std::mem::replace(&mut self.tracing, false);
        let dist =
            self.result(subject, frame, (quantity == Quantity::Mean).then_some(&Gather::MEAN))?;
        self.tracing = was_tracing;
        Ok(Distribution::new(&dist, self.method, self.budget)?.quantity(quantity))
    }

    /// A small distribution that has the same mean as `expr`.
    pub(super) fn with_same_mean(&mut self, expr: &Expr, frame: Frame) -> Work<Dist> {
        let part = |this: &mut Self, part| {
            distribution::condensed(this.result(part, frame, Some(&Gather::MEAN))?, this.budget)
        };
        let is_int = |expr: &Expr| matches!(expr.ty, Type::Int(_));
        let dist = match &expr.kind {
            ExprKind::Convert(inner) if is_int(inner) => part(self, inner)?
                .map(self.budget, &mut |outcome, _| {
                    Ok(outcome.leading_to(operate::convert(&outcome.value, &expr.ty)))
                })?,
            // Arithmetic on rationals may round, so that it is not quite linear.
            _ if !is_int(expr) => self.eval(expr, frame)?,
            ExprKind::Negate(inner) => distribution::negated(&part(self, inner)?, self.budget)?,
            ExprKind::Arithmetic(Arithmetic::Add, a, b) => {
                distribution::add(&part(self, a)?, &part(self, b)?, self.budget)?
            }
            ExprKind::Arithmetic(Arithmetic::Subtract, a, b) => {
                distribution::subtract(&part(self, a)?, &part(self, b)?, self.budget)?
            }
            ExprKind::Arithmetic(Arithmetic::Multiply, a, b) => {
                part(self, a)?.pair(&part(self, b)?, self.budget, &mut |a, b, _| {
                    Ok(a.joined(b, Value::Int(int(&a.value).saturating_mul(int(&b.value)))))
                })?
            }
            ExprKind::Dice(count, sides) => {
                let (count, sides) = (self.eval(count, frame)?, self.eval(sides, frame)?);
                self.then(&count, &mut |this, count| {
                    this.then(&sides, &mut |_, sides| Ok(ends_of_dice(int(count), int(sides))))
                })?
            }
            ExprKind::Fold { fold: fold @ (Fold::Sum | Fold::Count), over, local, body } => {
                let measure = Measure::Closure { fold: *fold, frame, local: *local, body };
                self.summarise(over, measure, true, frame)?
            }
            ExprKind::Len(list) if matches!(list.ty, Type::List(_)) => {
                self.summarise(list, Measure::Length, true, frame)?
            }
            _ => self.eval(expr, frame)?,
        };
        if !is_int(expr) {
            return Ok(dist);
        }
        distribution::condensed(self.within_range(expr, dist)?, self.budget)
    }
}

/// The least and the greatest total of some dice, equally likely. Their mean is that of the dice.
fn ends_of_dice(count: i128, sides: i128) -> Dist {
    if count < 1 || sides <= 1 {
        return Dist::certain(Value::Int(count.max(0) * sides.max(0)));
    }
    let ends = [count, count.saturating_mul(sides)];
    Dist::sorted(ends.map(|end| (Outcome::plain(Value::Int(end)), Weight::ONE)).into(), 2u64.into())
}
