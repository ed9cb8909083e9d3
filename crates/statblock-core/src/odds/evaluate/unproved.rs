//! The steps that only a proof makes safe, which without one go through a referee.

use super::Evaluation;
use crate::limits::CALL_CHAIN;
use crate::model::{ConstId, Expr, ExprKind, Rational, Rule, RuleId, Type, Value};
use crate::odds::Referee;
use crate::odds::budget::{Budget, Work};
use crate::odds::distribution::Dist;
use crate::operate;

/// Does a pure operation.
pub fn apply(
    referee: Option<&dyn Referee>,
    expr: &Expr,
    operands: &[&Value],
    budget: &Budget,
) -> Work<Value> {
    match referee {
        Some(referee) => referee.apply(expr, operands).ok_or_else(|| budget.refusal()),
        None => Ok(operate::apply(expr, operands)),
    }
}

/// Whole weights in the proportions of `numbers`, where an absent one takes what the others leave
/// of 1. Numbers that can't be made whole give no weight, and will fail their rule's proof.
pub fn whole_weights(numbers: &[Value]) -> Vec<u64> {
    let numbers: Vec<Option<Rational>> = numbers.iter().map(Value::as_rational).collect();
    let scale = numbers.iter().flatten().try_fold(1u64, |scale, number| {
        let denominator = number.denominator().unsigned_abs();
        (scale / num_integer::gcd(scale, denominator)).checked_mul(denominator)
    });
    let whole = |number: &Rational| {
        let factor = scale? / number.denominator().unsigned_abs();
        u64::try_from(number.numerator()).ok()?.checked_mul(factor)
    };
    let rest =
        || numbers.iter().flatten().try_fold(scale?, |left, share| left.checked_sub(whole(share)?));
    let weights =
        numbers.iter().map(|number| number.as_ref().map_or_else(rest, whole).unwrap_or(0));
    let fits = weights.clone().try_fold(0, u64::checked_add).is_some();
    weights.map(|weight| if fits { weight } else { 0 }).collect()
}

impl Evaluation<'_> {
    /// Ends the question if there is a referee, and it doesn't allow something.
    fn ask_referee(&self, allows: &dyn Fn(&dyn Referee) -> bool) -> Work<()> {
        if self.referee.is_none_or(allows) { Ok(()) } else { Err(self.budget.refusal()) }
    }

    pub(super) fn constant(&self, id: ConstId) -> Work<Value> {
        match self.referee {
            Some(referee) => {
                referee.constant(id, self.budget.spent()).ok_or_else(|| self.budget.refusal())
            }
            None => Ok(self.pack[id].value.clone()),
        }
    }

    /// Does `work` on an expression that is inside all those that are under way.
    pub(super) fn nested(
        &mut self,
        referee: &dyn Referee,
        work: &mut dyn FnMut(&mut Self) -> Work<Dist>,
    ) -> Work<Dist> {
        self.ask_referee(&|referee| referee.descend())?;
        let dist = work(self);
        referee.ascend();
        dist
    }

    /// Lets `dist` stand for `expr`, if its least and greatest integers fit, or each value that it builds.
    pub(super) fn within_range(&self, expr: &Expr, dist: Dist) -> Work<Dist> {
        self.ask_referee(&|referee| {
            if matches!(expr.kind, ExprKind::Struct(_) | ExprKind::Variant(..)) {
                return dist.iter().all(|(outcome, _)| referee.accepts(expr, &outcome.value));
            }
            let is_int = matches!(expr.ty.required(), Type::Int(_));
            // An absent option comes first.
            let ends = [0, 1.min(dist.len() - 1), dist.len() - 1];
            !is_int || ends.iter().all(|&end| referee.accepts(expr, &dist.at(end).0.value))
        })?;
        Ok(dist)
    }

    /// Lets a call begin. Rules that are not proved may call one another in a circle.
    pub(super) fn admit(&self, rule: RuleId, args: &[Value]) -> Work<()> {
        self.ask_referee(&|referee| {
            referee.admit(rule, args) && self.calls.len() <= 2 * CALL_CHAIN.max
        })
    }

    pub(super) fn allow_no_row(&self, rule: &Rule) -> Work<()> {
        self.ask_referee(&|referee| referee.no_row(rule))
    }
}
