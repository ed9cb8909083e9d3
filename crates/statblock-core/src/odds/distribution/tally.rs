//! Gathering outcomes that may come more than once, and in any order.

use foldhash::HashMap;

use super::{Dist, Outcome, Weight};
use crate::odds::budget::{Budget, OUTCOME_STEPS, Work};

/// A distribution in the making.
#[derive(Default)]
pub struct Tally {
    /// Outcomes that came in ascending order, as most do, and so need no hashing or sorting.
    ascending: Vec<(Outcome, Weight)>,
    /// All the outcomes, once one has come out of order.
    scattered: HashMap<Outcome, Weight>,
}

impl Tally {
    pub fn add(&mut self, outcome: Outcome, weight: Weight, budget: &mut Budget) -> Work<()> {
        budget.charge(OUTCOME_STEPS + weight.words() / 2)?;
        outcome.weigh(budget)?;
        if self.scattered.is_empty() {
            match self.ascending.last_mut() {
                Some((last, sum)) if *last == outcome => {
                    *sum += &weight;
                    return Ok(());
                }
                Some((last, _)) if *last > outcome => {
                    self.scattered.extend(std::mem::take(&mut self.ascending));
                }
                _ => {
                    self.ascending.push((outcome, weight));
                    return Ok(());
                }
            }
        }
        *self.scattered.entry(outcome).or_insert(Weight::ZERO) += &weight;
        Ok(())
    }

    /// The distribution, given the sum of the weights.
    pub fn finish(self, total: Weight, budget: &mut Budget) -> Work<Dist> {
        if self.scattered.is_empty() {
            return Ok(Dist::sorted(self.ascending, total));
        }
        let mut outcomes = self.scattered.into_iter().collect::<Vec<_>>();
        let before = budget.spent();
        outcomes.iter().try_for_each(|(outcome, _)| outcome.weigh(budget))?;
        let comparing = (budget.spent() - before) / 4 + outcomes.len();
        budget.charge(comparing.saturating_mul(outcomes.len().ilog2() as usize))?;
        outcomes.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Ok(Dist::sorted(outcomes, total))
    }
}
