//! Sums of independent integers.

use super::dist::OUTCOME_STEPS;
use super::{Dist, Outcome};
use crate::model::Value;
use crate::odds::budget::{Budget, Work, product_steps};
use num_bigint::BigUint;

fn int(outcome: &Outcome) -> i128 {
    outcome.value.as_int().expect("only integers are added")
}

/// The lowest value, and how many integers lie from there to the highest.
fn reach(dist: &Dist) -> (i128, usize) {
    let (low, high) = (int(dist.at(0).0), int(dist.at(dist.len() - 1).0));
    (low, usize::try_from(high - low + 1).unwrap_or(usize::MAX))
}

/// The distribution of `a + b`.
pub fn add(a: &Dist, b: &Dist, budget: &mut Budget) -> Work<Dist> {
    let is_dense = |dist: &Dist| dist.len() >= 4 && reach(dist).1 / 4 <= dist.len();
    if is_dense(a) && is_dense(b) && !a.has_routes() && !b.has_routes() {
        return add_dense(a, b, budget);
    }
    a.pair(b, budget, &mut |a, b, _| Ok(a.joined(b, Value::Int(int(a) + int(b)))))
}

/// Writes each side's weights as the digits of one number, in a base so large that nothing
/// carries. The digits of their product are then the weights of the sum.
fn add_dense(a: &Dist, b: &Dist, budget: &mut Budget) -> Work<Dist> {
    let total = budget.multiply(a.total(), b.total())?;
    let width = total.bits().div_ceil(32) as usize;
    let ((a_low, a_len), (b_low, b_len)) = (reach(a), reach(b));
    let words = |len: usize| len.saturating_mul(width) / 2;
    budget.charge((a_len + b_len).saturating_mul(OUTCOME_STEPS + 2 * width))?;
    budget.charge(product_steps(words(a_len), words(b_len)))?;
    let packed = |dist: &Dist, low: i128, len: usize| {
        let mut digits = vec![0; len * width];
        for (outcome, weight) in dist.iter() {
            let weight = weight.to_u32_digits();
            let start = (int(outcome) - low) as usize * width;
            digits[start..start + weight.len()].copy_from_slice(&weight);
        }
        BigUint::new(digits)
    };
    let product = (&packed(a, a_low, a_len) * &packed(b, b_low, b_len)).to_u32_digits();
    let sums = (a_low + b_low..).map(|sum| Outcome::plain(Value::Int(sum)));
    Ok(Dist::sorted(
        sums.zip(product.chunks(width).map(BigUint::from_slice)).collect::<Vec<_>>(),
        total,
    ))
}
