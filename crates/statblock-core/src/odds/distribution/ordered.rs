//! Comparing independent values in one pass over both distributions, not pair by pair.

use std::cmp::Ordering;

use super::dist::{OUTCOME_STEPS, Tally};
use super::{Dist, Outcome};
use crate::model::{Comparison, Value};
use crate::odds::budget::{Budget, Work, words};
use crate::operate::holds;
use num_bigint::BigUint;

fn is_one_pass(a: &Dist, b: &Dist) -> bool {
    a.len() > 1 && b.len() > 1 && !a.has_routes() && !b.has_routes()
}

/// Visits each outcome of `a` with the weight that it has together with the outcomes of `b` to
/// which its order is `wanted`.
fn sweep(
    a: &Dist,
    b: &Dist,
    wanted: &dyn Fn(Ordering) -> bool,
    budget: &mut Budget,
    visit: &mut dyn FnMut(&Outcome, BigUint, &mut Budget) -> Work<()>,
) -> Work<()> {
    let (mut others, mut below) = (b.iter().peekable(), BigUint::ZERO);
    for (outcome, weight) in a.iter() {
        budget.charge(16)?;
        budget.weigh(&outcome.value)?;
        while let Some((other, weight)) = others.next_if(|(other, _)| *other < outcome) {
            budget.weigh(&other.value)?;
            below += weight;
        }
        let level = others.peek().filter(|(other, _)| *other == outcome);
        let level = level.map_or(BigUint::ZERO, |(_, weight)| (*weight).clone());
        let above = &(b.total() - &below) - &level;
        let sides =
            [(Ordering::Greater, &below), (Ordering::Equal, &level), (Ordering::Less, &above)];
        let matching: BigUint = sides.iter().filter(|side| wanted(side.0)).map(|side| side.1).sum();
        visit(outcome, budget.multiply(weight, &matching)?, budget)?;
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
        budget.charge(2 * (OUTCOME_STEPS + words(many.total())))?;
        let (same, total) = (spread.weight(one), many.total().clone());
        let hits = if comparison == Comparison::Equal { same } else { &total - &same };
        return Ok(Dist::truth(hits, total));
    }
    if !is_one_pass(a, b) {
        return a.pair(b, budget, &mut |a, b, budget| {
            budget.weigh(&a.value)?;
            Ok(a.joined(b, Value::Bool(holds(comparison, a.value.cmp(&b.value)))))
        });
    }
    let mut hits = BigUint::ZERO;
    sweep(a, b, &|order| holds(comparison, order), budget, &mut |_, weight, _| {
        hits += &weight;
        Ok(())
    })?;
    Ok(Dist::truth(hits, budget.multiply(a.total(), b.total())?))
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
    tally.finish(budget.multiply(a.total(), b.total())?, budget)
}
