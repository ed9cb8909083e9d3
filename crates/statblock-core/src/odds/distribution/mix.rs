//! Choosing among distributions.

use std::collections::HashMap;
use std::sync::Arc;

use super::Dist;
use super::dist::{OUTCOME_STEPS, Tally};
use super::divisor::gcd;
use crate::model::Value;
use crate::odds::budget::{Budget, Work, words};
use num_bigint::BigUint;
use num_traits::Zero;

/// One of several distributions, chosen by weight.
#[derive(Default)]
pub struct Mix {
    parts: Vec<(BigUint, Dist)>,
    /// Positions in `parts` by address, since a remembered call gives the very same distribution.
    known: HashMap<usize, usize>,
}

impl Mix {
    pub fn add(&mut self, weight: BigUint, dist: Dist, budget: &mut Budget) -> Work<()> {
        budget.charge(OUTCOME_STEPS / 2 + words(&weight) / 2)?;
        if let Dist::Spread(spread) = &dist {
            let at = *self.known.entry(Arc::as_ptr(spread).addr()).or_insert(self.parts.len());
            if let Some((sum, _)) = self.parts.get_mut(at) {
                *sum += &weight;
                return Ok(());
            }
        }
        self.parts.push((weight, dist));
        Ok(())
    }

    /// The distribution, which is of `none` if there was nothing to choose.
    pub fn finish(mut self, budget: &mut Budget) -> Work<Dist> {
        if self.parts.len() < 2 {
            return Ok(self.parts.pop().map_or(Dist::certain(Value::None), |(_, dist)| dist));
        }
        let mut common = BigUint::ONE;
        for (_, dist) in &self.parts {
            if dist.len() > 1 && *dist.total() != common {
                let shared = gcd(&common, dist.total(), budget)?;
                let missing = budget.divide(dist.total(), &shared)?;
                common = budget.multiply(&common, &missing)?;
            }
        }
        let (mut tally, mut sum) = (Tally::default(), BigUint::ZERO);
        for (mut scale, dist) in self.parts {
            sum += &scale;
            if *dist.total() != common {
                let missing = budget.divide(&common, dist.total())?;
                scale = budget.multiply(&scale, &missing)?;
            }
            if let Dist::Certain(outcome) = dist {
                tally.add(outcome, scale, budget)?;
                continue;
            }
            for (outcome, weight) in dist.iter() {
                tally.add(outcome.clone(), budget.multiply(&scale, weight)?, budget)?;
            }
        }
        tally.finish(budget.multiply(&sum, &common)?, budget)
    }
}

/// The first of several independent tries that gives something other than `none`.
#[derive(Default)]
pub struct Cascade {
    tries: Vec<Dist>,
}

impl Cascade {
    /// Adds a try, and says whether any later one could be reached.
    pub fn push(&mut self, attempt: Dist) -> bool {
        let may_miss = attempt.at(0).0.value == Value::None;
        if attempt.value() != Some(&Value::None) {
            self.tries.push(attempt);
        }
        may_miss
    }

    /// The distribution, which has `none` if every try may miss.
    pub fn finish(mut self, budget: &mut Budget) -> Work<Dist> {
        if self.tries.len() < 2 {
            return Ok(self.tries.pop().unwrap_or(Dist::certain(Value::None)));
        }
        let mut total = BigUint::ONE;
        for attempt in &self.tries {
            total = budget.multiply(&total, attempt.total())?;
        }
        let (mut tally, mut left) = (Tally::default(), total.clone());
        for attempt in &self.tries {
            let unit = budget.divide(&left, attempt.total())?;
            left = BigUint::ZERO;
            for (outcome, weight) in attempt.iter() {
                let weight = budget.multiply(&unit, weight)?;
                match outcome.value {
                    Value::None => left += &weight,
                    _ => tally.add(outcome.clone(), weight, budget)?,
                }
            }
        }
        if !left.is_zero() {
            tally.add(super::Outcome::plain(Value::None), left, budget)?;
        }
        tally.finish(total, budget)
    }
}
