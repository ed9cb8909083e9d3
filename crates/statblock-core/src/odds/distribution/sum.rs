//! Sums of independent integers, and their means.

use num_bigint::BigUint;

use super::{Dist, Outcome, Weight};
use crate::model::Value;
use crate::odds::budget::{Budget, OUTCOME_STEPS, QUICK_PRODUCTS_PER_STEP, Work, product_steps};

/// The steps in copying an outcome that needs no hashing or sorting.
const COPY_STEPS: usize = 5;

fn int(outcome: &Outcome) -> i128 {
    outcome.value.as_int().expect("only integers are added")
}

fn plain(int: i128) -> Outcome {
    Outcome::plain(Value::Int(int))
}

/// The lowest value, and how many integers lie from there to the highest.
fn reach(dist: &Dist) -> (i128, usize) {
    let (low, high) = (int(dist.at(0).0), int(dist.at(dist.len() - 1).0));
    (low, usize::try_from(high - low + 1).unwrap_or(usize::MAX))
}

/// The distribution of `a + b`.
pub fn add(a: &Dist, b: &Dist, budget: &mut Budget) -> Work<Dist> {
    let is_dense = |dist: &Dist| dist.len() >= 4 && reach(dist).1 / 4 <= dist.len();
    match (a, b) {
        _ if a.has_routes() || b.has_routes() => {}
        (Dist::Certain(offset), many @ Dist::Spread(_))
        | (many @ Dist::Spread(_), Dist::Certain(offset)) => {
            return moved(int(offset), 1, many, budget);
        }
        _ if budget.is_numeric && a.len() > 1 => {
            // Adding up products in place is so quick that it pays for all but the sparsest sums.
            let places = reach(a).1.saturating_add(reach(b).1);
            if places / 4 <= a.len().saturating_mul(b.len()) {
                return add_in_place(a, b, budget);
            }
        }
        _ if is_dense(a) && is_dense(b) => return add_as_digits(a, b, budget),
        _ => {}
    }
    a.pair(b, budget, &mut |a, b, _| Ok(a.joined(b, Value::Int(int(a) + int(b)))))
}

/// The distribution of `a - b`.
pub fn subtract(a: &Dist, b: &Dist, budget: &mut Budget) -> Work<Dist> {
    match (a, b) {
        (Dist::Certain(offset), Dist::Spread(_)) if !a.has_routes() && !b.has_routes() => {
            moved(int(offset), -1, b, budget)
        }
        _ => add(a, &negated(b, budget)?, budget),
    }
}

/// The distribution of `-dist`.
pub fn negated(dist: &Dist, budget: &mut Budget) -> Work<Dist> {
    if dist.len() > 1 && !dist.has_routes() {
        return moved(0, -1, dist, budget);
    }
    dist.map(budget, &mut |outcome, _| Ok(outcome.leading_to(Value::Int(-int(outcome)))))
}

/// The distribution of `offset + sign * dist`, which has no routes.
fn moved(offset: i128, sign: i128, dist: &Dist, budget: &mut Budget) -> Work<Dist> {
    budget.charge(dist.len().saturating_mul(COPY_STEPS + dist.total().words() / 2))?;
    let mut outcomes = Vec::with_capacity(dist.len());
    for (outcome, weight) in dist.iter() {
        outcomes.push((plain(offset + sign * int(outcome)), weight.clone()));
    }
    if sign < 0 {
        outcomes.reverse();
    }
    Ok(Dist::spread(outcomes, dist.total().clone()))
}

/// Writes each side's weights as the digits of one number, in a base so large that nothing
/// carries. The digits of their product are then the weights of the sum.
fn add_as_digits(a: &Dist, b: &Dist, budget: &mut Budget) -> Work<Dist> {
    fn whole(weight: &Weight) -> &BigUint {
        weight.whole().expect("exact odds have whole weights")
    }
    let total = a.total().times(b.total(), budget)?;
    let width = whole(&total).bits().div_ceil(32) as usize;
    let ((a_low, a_len), (b_low, b_len)) = (reach(a), reach(b));
    let words = |len: usize| len.saturating_mul(width) / 2;
    budget.charge((a_len + b_len).saturating_mul(OUTCOME_STEPS + 2 * width))?;
    budget.charge(product_steps(words(a_len), words(b_len)))?;
    let packed = |dist: &Dist, low: i128, len: usize| {
        let mut digits = vec![0; len * width];
        for (outcome, weight) in dist.iter() {
            let weight = whole(weight).to_u32_digits();
            let start = (int(outcome) - low) as usize * width;
            digits[start..start + weight.len()].copy_from_slice(&weight);
        }
        BigUint::new(digits)
    };
    let product = (&packed(a, a_low, a_len) * &packed(b, b_low, b_len)).to_u32_digits();
    let weights = product.chunks(width).map(|digits| BigUint::from_slice(digits).into());
    Ok(Dist::sorted((a_low + b_low..).map(plain).zip(weights).collect(), total))
}

/// Adds the product of each two weights to the place of their sum.
fn add_in_place(a: &Dist, b: &Dist, budget: &mut Budget) -> Work<Dist> {
    let ((a_low, a_len), (b_low, b_len)) = (reach(a), reach(b));
    budget.charge(a_len.saturating_add(b_len).saturating_mul(2 * COPY_STEPS))?;
    budget.charge(a.len().saturating_mul(b.len()) / QUICK_PRODUCTS_PER_STEP)?;
    let mut odds = |dist: &Dist, low: i128| -> Work<Vec<(usize, Weight)>> {
        let placed = dist.iter().map(|(outcome, weight)| {
            Ok(((int(outcome) - low) as usize, weight.over(dist.total(), budget)?))
        });
        placed.collect()
    };
    let (firsts, seconds) = (odds(a, a_low)?, odds(b, b_low)?);
    let mut sums = vec![Weight::ZERO; a_len + b_len - 1];
    for (start, first) in &firsts {
        let sums = &mut sums[*start..];
        for (place, second) in &seconds {
            if !sums[*place].add_quick_product(first, second) {
                sums[*place].add_product(first, second);
            }
        }
    }
    Ok(Dist::sorted((a_low + b_low..).map(plain).zip(sums).collect(), Weight::ONE))
}

/// A distribution with the same mean and at most three values: the lowest, 0 and the highest.
///
/// The mean of a sum or product of independent numbers, or of a choice among them, depends only on
/// their means. So where nothing else is wanted, this can stand for the whole distribution.
pub fn condensed(dist: Dist, budget: &mut Budget) -> Work<Dist> {
    if dist.len() <= 3 {
        return dist.simplified(budget);
    }
    let (low, high) = (int(dist.at(0).0).min(-1), int(dist.at(dist.len() - 1).0).max(1));
    let mut weights = [Weight::ZERO, Weight::ZERO, Weight::ZERO];
    let (below, above) = (Weight::from(low.unsigned_abs()), Weight::from(high.unsigned_abs()));
    for (outcome, weight) in dist.iter() {
        let size = int(outcome).unsigned_abs();
        let (end, place, other_side) = if int(outcome) < 0 {
            (low.unsigned_abs(), 0, &above)
        } else {
            (high.unsigned_abs(), 2, &below)
        };
        let unit = weight.times(other_side, budget)?;
        weights[place] += &unit.times(&size.into(), budget)?;
        weights[1] += &unit.times(&(end - size).into(), budget)?;
    }
    let total = weights.iter().sum();
    Dist::sorted([low, 0, high].map(plain).into_iter().zip(weights).collect(), total)
        .simplified(budget)
}
