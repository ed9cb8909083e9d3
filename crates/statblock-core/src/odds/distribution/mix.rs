//! Choosing among distributions.

use std::sync::Arc;

use foldhash::HashMap;

use super::tally::Tally;
use super::{Dist, Weight};
use crate::model::Value;
use crate::odds::budget::{Budget, OUTCOME_STEPS, Work};

/// One of several distributions, chosen by weight.
#[derive(Default)]
pub struct Mix {
    parts: Vec<(Weight, Dist)>,
    /// Positions in `parts` by address, since a remembered call gives the very same distribution.
    known: HashMap<usize, usize>,
}

impl Mix {
    pub fn add(&mut self, weight: Weight, dist: Dist, budget: &mut Budget) -> Work<()> {
        budget.charge(OUTCOME_STEPS / 2 + weight.words() / 2)?;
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
        let mut common = Weight::ONE;
        for (_, dist) in &self.parts {
            if dist.len() > 1 && *dist.total() != common {
                common = common.common_multiple(dist.total(), budget)?;
            }
        }
        let (mut tally, mut sum) = (Tally::default(), Weight::ZERO);
        for (mut scale, dist) in self.parts {
            sum += &scale;
            if *dist.total() != common {
                scale = scale.times(&common.over(dist.total(), budget)?, budget)?;
            }
            if let Dist::Certain(outcome) = dist {
                tally.add(outcome, scale, budget)?;
                continue;
            }
            for (outcome, weight) in dist.iter() {
                tally.add(outcome.clone(), scale.times(weight, budget)?, budget)?;
            }
        }
        tally.finish(sum.times(&common, budget)?, budget)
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
        let mut total = Weight::ONE;
        for attempt in &self.tries {
            total = total.times(attempt.total(), budget)?;
        }
        let (mut tally, mut left) = (Tally::default(), total.clone());
        for attempt in &self.tries {
            let unit = left.over(attempt.total(), budget)?;
            left = Weight::ZERO;
            for (outcome, weight) in attempt.iter() {
                let weight = unit.times(weight, budget)?;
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
