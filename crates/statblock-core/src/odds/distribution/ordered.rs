//! Comparing independent values in one pass over both distributions, not pair by pair.

use std::cmp::Ordering;

use super::tally::Tally;
use super::{Dist, Outcome, Weight};
use crate::model::{Comparison, Value};
use crate::odds::budget::{Budget, OUTCOME_STEPS, QUICK_PRODUCTS_PER_STEP, Work};
use crate::operate::holds;

fn is_one_pass(a: &Dist, b: &Dist) -> bool {
    a.len() > 1 && b.len() > 1 && !a.has_routes() && !b.has_routes()
}

/// Visits each outcome of `a` with the weight that it has together with the outcomes of `b` to
/// which its order is `wanted`. It is visited once for those below it, and once for those above.
fn sweep(
    a: &Dist,
    b: &Dist,
    wanted: &dyn Fn(Ordering) -> bool,
    budget: &mut Budget,
    visit: &mut dyn FnMut(&Outcome, Weight, &mut Budget) -> Work<()>,
) -> Work<()> {
    let mut takes_equals = wanted(Ordering::Equal);
    // Each side is summed from its own end, since a difference of floats would lose tiny odds.
    for side in [Ordering::Greater, Ordering::Less] {
        let is_last_chance = takes_equals && side == Ordering::Less;
        if !wanted(side) && !is_last_chance {
            continue;
        }
        let from_end = |dist: &Dist, step: usize| match side {
            Ordering::Greater => step,
            _ => dist.len() - 1 - step,
        };
        let mut others = (0..b.len()).map(|step| b.at(from_end(b, step))).peekable();
        let mut passed = Weight::ZERO;
        for (outcome, weight) in (0..a.len()).map(|step| a.at(from_end(a, step))) {
            budget.charge(16)?;
            budget.weigh(&outcome.value)?;
            while let Some((other, weight)) = others.next_if(|next| outcome.cmp(next.0) == side) {
                budget.weigh(&other.value)?;
                if wanted(side) {
                    passed += weight;
                }
            }
            let equal = others.peek().filter(|(other, _)| takes_equals && *other == outcome);
            let matching: Weight = equal.map(|equal| equal.1).into_iter().chain([&passed]).sum();
            visit(outcome, weight.times(&matching, budget)?, budget)?;
        }
        takes_equals = false;
    }
    Ok(())
}

/// The distribution of a comparison of `a` with `b`.
pub fn compare(comparison: Comparison, a: &Dist, b: &Dist, budget: &mut Budget) -> Work<Dist> {
    // A check may ask of each entry in a large table how likely a draw from that table is to be it.
    if let Comparison::Equal | Comparison::NotEqual = comparison
        && let (many @ Dist::Spread(spread), Dist::Certain(one))
        | (Dist::Certain(one), many @ Dist::Spread(spread)) = (a, b)
        && !a.has_routes()
        && !b.has_routes()
    {
        (0..=many.len().ilog2()).try_for_each(|_| budget.weigh(&one.value))?;
        budget.charge(2 * (OUTCOME_STEPS + many.total().words()))?;
        if many.total().whole().is_none() {
            budget.charge(many.len() / QUICK_PRODUCTS_PER_STEP)?;
        }
        let (same, others) = spread.split(one);
        let is_equal = comparison == Comparison::Equal;
        return Ok(if is_equal { Dist::truth(same, others) } else { Dist::truth(others, same) });
    }
    if !is_one_pass(a, b) {
        return a.pair(b, budget, &mut |a, b, budget| {
            budget.weigh(&a.value)?;
            Ok(a.joined(b, Value::Bool(holds(comparison, a.value.cmp(&b.value)))))
        });
    }
    let weight_of = |truth: bool, budget: &mut Budget| {
        let mut sum = Weight::ZERO;
        sweep(a, b, &|order| holds(comparison, order) == truth, budget, &mut |_, weight, _| {
            sum += &weight;
            Ok(())
        })?;
        Ok(sum)
    };
    let hits = weight_of(true, budget)?;
    let misses = match (a.total().times(b.total(), budget)?, &hits) {
        (Weight::Whole(total), Weight::Whole(hits)) => (total - hits).into(),
        _ => weight_of(false, budget)?,
    };
    Ok(Dist::truth(hits, misses))
}

/// The distribution of the lesser or the greater of `a` and `b`.
pub fn extreme(wanted: Ordering, a: &Dist, b: &Dist, budget: &mut Budget) -> Work<Dist> {
    if !is_one_pass(a, b) {
        return a.pair(b, budget, &mut |a, b, _| {
            let winner = if a.value.cmp(&b.value) == wanted { a } else { b };
            Ok(a.joined(b, winner.value.clone()))
        });
    }
    let mut tally = Tally::default();
    let mut keep =
        |outcome: &Outcome, weight, budget: &mut Budget| tally.add(outcome.clone(), weight, budget);
    sweep(a, b, &|order| order == wanted || order.is_eq(), budget, &mut keep)?;
    sweep(b, a, &|order| order == wanted, budget, &mut keep)?;
    tally.finish(a.total().times(b.total(), budget)?, budget)
}
