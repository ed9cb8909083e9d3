//! The distributions of dice.

use super::{Dist, Outcome, Weight};
use crate::model::{Keep, Term, Value};
use crate::odds::budget::{Budget, OUTCOME_STEPS, Work, words};
use crate::sort::CompactSort;
use num_bigint::BigUint;

/// The sum of `count` dice, which is 0 if either number is below 1.
pub fn dice(count: i128, sides: i128, budget: &mut Budget) -> Work<Dist> {
    if count < 1 || sides < 1 {
        return Ok(Dist::certain(Value::Int(0)));
    }
    if sides == 1 {
        return Ok(Dist::certain(Value::Int(count)));
    }
    let size = |number: i128| usize::try_from(number).unwrap_or(usize::MAX);
    let (n, s) = (size(count), size(sides));
    let span = n.saturating_mul(s - 1);
    let words = n.saturating_mul(s.ilog2() as usize + 1) / 64 + 1;
    budget.charge(span.saturating_add(1).saturating_mul(OUTCOME_STEPS.saturating_add(words)))?;

    // The ways to roll `count + k` are the coefficients of P = ((1 - x^s) / (1 - x))^n. Matching
    // coefficients in P'(1 - x)(1 - x^s) = nP(1 - sx^(s-1) + (s-1)x^s) gives each from three others.
    let mut ways = Vec::with_capacity(span + 1);
    ways.push(BigUint::ONE);
    for k in 0..span {
        let next = if k < span / 2 && n > 1 {
            let term = |at: usize, factor: usize| &ways[at] * factor;
            let mut sum = term(k, n + k);
            if let Some(earlier) = k.checked_sub(s) {
                sum += &term(earlier, span - earlier);
            }
            if let Some(earlier) = (k + 1).checked_sub(s) {
                sum = &sum - &term(earlier, n * s - earlier);
            }
            sum / (k + 1)
        } else {
            ways[k.min(span - k - 1)].clone()
        };
        ways.push(next);
    }
    let total = BigUint::from(s as u128).pow(n as u32);
    Ok(from_ways(count, ways, total, budget))
}

/// The distribution of the integers from `lowest` on, given the ways to roll each.
fn from_ways(lowest: i128, ways: Vec<BigUint>, total: BigUint, budget: &Budget) -> Dist {
    let rolls = (lowest..).map(|roll| Outcome::plain(Value::Int(roll)));
    let weights = ways.into_iter().map(|ways| Weight::counted(ways, budget));
    Dist::sorted(rolls.zip(weights).collect(), Weight::counted(total, budget))
}

/// One die, with each face counted as the lowest of its band. A band starts at each of `starts`.
///
/// This serves for the die wherever faces within a band are treated alike, however many they are.
pub fn die_in_bands(sides: i128, mut starts: Vec<i128>, budget: &mut Budget) -> Work<Dist> {
    if sides < 1 {
        return Ok(Dist::certain(Value::Int(0)));
    }
    budget.charge((starts.len() + 1) * OUTCOME_STEPS)?;
    starts.retain(|start| (1..=sides).contains(start));
    starts.extend([1, sides + 1]);
    starts.compact_sort();
    starts.dedup();
    let bands = starts.windows(2).map(|band| {
        (Outcome::plain(Value::Int(band[0])), Weight::from((band[1] - band[0]).unsigned_abs()))
    });
    Ok(Dist::sorted(bands.collect::<Vec<_>>(), sides.unsigned_abs().into()))
}

/// The sum of the dice that a group keeps.
///
/// Take the face of the lowest die that is kept, and how many dice are above it. Those are plain
/// dice with fewer sides, and the ways for the others to be at or below that face are counted at once.
pub fn kept_dice(term: Term, budget: &mut Budget) -> Work<Dist> {
    let [count, sides, kept] =
        [term.count(), term.sides(), term.kept()].map(|number| number as usize);
    if kept == 0 || sides == 0 {
        return Ok(Dist::certain(Value::Int(0)));
    }
    let total = BigUint::from(sides).pow(count as u32);
    let work = (sides * kept) * (sides * kept / 4 + kept + 8);
    budget.charge(work.saturating_mul(3 + words(&total)) + sides * kept * OUTCOME_STEPS)?;
    let power = |base: usize, exponent: usize| BigUint::from(base).pow(exponent as u32);
    let mut ways = vec![BigUint::ZERO; kept * (sides - 1) + 1];
    for face in 1..=sides {
        // The ways for the dice above the face to pass it by each amount, beyond 1 for each.
        let (mut excess, mut orders) = (vec![BigUint::ONE], BigUint::ONE);
        for above in 0..if face == sides { 1 } else { kept } {
            let others = count - above;
            let (mut enough, mut choices) = (power(face, others), BigUint::ONE);
            for level in 0..kept - above {
                enough -= &choices * power(face - 1, others - level);
                choices = choices * (others - level) / (level + 1);
            }
            enough *= &orders;
            for (sum, rolls) in ways[kept * (face - 1) + above..].iter_mut().zip(&excess) {
                *sum += rolls * &enough;
            }
            (excess, orders) =
                (with_another_die(&excess, sides - face), orders * others / (above + 1));
        }
    }
    if let Keep::Lowest(_) = term.keep() {
        ways.reverse();
    }
    Ok(from_ways(kept as i128, ways, total, budget))
}

/// The ways to each sum after adding a die whose faces are `0..sides`.
fn with_another_die(ways: &[BigUint], sides: usize) -> Vec<BigUint> {
    let mut window = BigUint::ZERO;
    let slide = |sum: usize| {
        ways.get(sum).inspect(|&entering| window += entering);
        sum.checked_sub(sides).inspect(|&leaving| window -= &ways[leaving]);
        window.clone()
    };
    (0..ways.len() + sides - 1).map(slide).collect()
}
