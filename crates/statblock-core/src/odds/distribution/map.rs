//! Functions of the outcomes of one or two distributions.

use super::tally::Tally;
use super::{Dist, Outcome};
use crate::odds::Route;
use crate::odds::budget::{Budget, OUTCOME_STEPS, Work};

impl Dist {
    pub fn without_routes(&self, budget: &mut Budget) -> Work<Self> {
        if !self.has_routes() {
            return Ok(self.clone());
        }
        self.map(budget, &mut |outcome, _| Ok(Outcome::plain(outcome.value.clone())))
    }

    /// This distribution, reached by way of `route`.
    pub fn after(self, route: &Route, budget: &mut Budget) -> Work<Self> {
        if route.is_empty() {
            return Ok(self);
        }
        self.map(budget, &mut |outcome, _| {
            Ok(Outcome { value: outcome.value.clone(), route: route.then(&outcome.route) })
        })
    }

    /// The distribution of a function of the outcome.
    pub fn map(
        &self,
        budget: &mut Budget,
        change: &mut dyn FnMut(&Outcome, &mut Budget) -> Work<Outcome>,
    ) -> Work<Self> {
        let spread = match self {
            Self::Certain(outcome) => return Self::kept(change(outcome, budget)?, budget),
            Self::Spread(spread) => spread,
        };
        let mut tally = Tally::default();
        for (outcome, weight) in &spread.outcomes {
            tally.add(change(outcome, budget)?, weight.clone(), budget)?;
        }
        tally.finish(spread.total.clone(), budget)
    }

    /// The distribution of a function of this outcome and an independent one.
    pub fn pair(
        &self,
        other: &Self,
        budget: &mut Budget,
        join: &mut dyn FnMut(&Outcome, &Outcome, &mut Budget) -> Work<Outcome>,
    ) -> Work<Self> {
        let (left, right) = match (self, other) {
            (Self::Certain(a), Self::Certain(b)) => return Self::kept(join(a, b, budget)?, budget),
            (Self::Certain(a), _) => return other.map(budget, &mut |b, budget| join(a, b, budget)),
            (_, Self::Certain(b)) => return self.map(budget, &mut |a, budget| join(a, b, budget)),
            (Self::Spread(left), Self::Spread(right)) => (left, right),
        };
        budget.expect(self.len().saturating_mul(other.len()).saturating_mul(OUTCOME_STEPS))?;
        let mut tally = Tally::default();
        for (a, a_weight) in &left.outcomes {
            for (b, b_weight) in &right.outcomes {
                tally.add(join(a, b, budget)?, a_weight.times(b_weight, budget)?, budget)?;
            }
        }
        tally.finish(left.total.times(&right.total, budget)?, budget)
    }

    /// A certain outcome. Its route is paid for, since routes can double with each call.
    fn kept(outcome: Outcome, budget: &mut Budget) -> Work<Self> {
        if !outcome.route.is_empty() {
            outcome.weigh(budget)?;
        }
        Ok(Self::Certain(outcome))
    }
}
