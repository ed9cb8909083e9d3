//! Distributions, and what can be done with one or two of them whatever their values.

use std::collections::HashMap;
use std::sync::Arc;

use super::divisor::gcd;
use crate::model::{Chance, Value};
use crate::odds::Route;
use crate::odds::budget::{Budget, Work, words};
use num_bigint::BigUint;
use num_traits::Zero;

/// The steps in keeping an outcome, besides those for the size of its parts.
pub const OUTCOME_STEPS: usize = 16;

static ONE: BigUint = BigUint::ONE;

/// A value, and the rows that led to it if those are being traced.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Outcome {
    pub value: Value,
    pub route: Route,
}

impl Outcome {
    pub fn plain(value: Value) -> Self {
        Self { value, route: Route::EMPTY }
    }

    /// `value`, reached by way of this outcome.
    pub fn leading_to(&self, value: Value) -> Self {
        Self { value, route: self.route.clone() }
    }

    /// `value`, reached by way of this outcome and then `next`.
    pub fn joined(&self, next: &Self, value: Value) -> Self {
        Self { value, route: self.route.then(&next.route) }
    }

    pub fn weigh(&self, budget: &mut Budget) -> Work<()> {
        for step in self.route.steps() {
            budget.charge(6)?;
            if let Some(it) = &step.it {
                budget.weigh(it)?;
            }
        }
        budget.weigh(&self.value)
    }
}

/// Outcomes with their odds. It is cheap to clone, and a certain one needs no arithmetic.
#[derive(Clone, Debug)]
pub enum Dist {
    Certain(Outcome),
    Spread(Arc<Spread>),
}

/// Two or more outcomes in ascending order, with weights above zero that sum to `total`.
#[derive(Debug)]
pub struct Spread {
    outcomes: Vec<(Outcome, BigUint)>,
    total: BigUint,
    has_routes: bool,
}

impl Spread {
    /// The weight of one outcome.
    pub fn weight(&self, outcome: &Outcome) -> BigUint {
        let found = self.outcomes.binary_search_by(|(other, _)| other.cmp(outcome));
        found.map_or(BigUint::ZERO, |at| self.outcomes[at].1.clone())
    }
}

impl Dist {
    pub fn certain(value: Value) -> Self {
        Self::Certain(Outcome::plain(value))
    }

    /// From distinct outcomes in ascending order, whose weights sum to `total`.
    pub fn sorted(mut outcomes: Vec<(Outcome, BigUint)>, total: BigUint) -> Self {
        outcomes.retain(|(_, weight)| !weight.is_zero());
        if outcomes.len() == 1 {
            return Self::Certain(outcomes.remove(0).0);
        }
        let has_routes = outcomes.iter().any(|(outcome, _)| !outcome.route.is_empty());
        Self::Spread(Arc::new(Spread { outcomes, total, has_routes }))
    }

    /// `true` with odds of `hits` in `total`.
    pub fn truth(hits: BigUint, total: BigUint) -> Self {
        let outcome = |truth| Outcome::plain(Value::Bool(truth));
        Self::sorted(vec![(outcome(false), &total - &hits), (outcome(true), hits)], total)
    }

    /// Whether a chance comes up.
    pub fn flip(chance: Chance) -> Self {
        let part = |part: u64| BigUint::from(part);
        Self::truth(part(chance.numerator()), part(chance.denominator()))
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Certain(_) => 1,
            Self::Spread(spread) => spread.outcomes.len(),
        }
    }

    pub fn total(&self) -> &BigUint {
        match self {
            Self::Certain(_) => &ONE,
            Self::Spread(spread) => &spread.total,
        }
    }

    /// An outcome by its position in ascending order, with its weight.
    pub fn at(&self, position: usize) -> (&Outcome, &BigUint) {
        match self {
            Self::Certain(outcome) => (outcome, &ONE),
            Self::Spread(spread) => {
                let (outcome, weight) = &spread.outcomes[position];
                (outcome, weight)
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Outcome, &BigUint)> {
        (0..self.len()).map(|position| self.at(position))
    }

    /// The value, if there is only one outcome.
    pub fn value(&self) -> Option<&Value> {
        match self {
            Self::Certain(outcome) => Some(&outcome.value),
            Self::Spread(_) => None,
        }
    }

    pub fn has_routes(&self) -> bool {
        match self {
            Self::Certain(outcome) => !outcome.route.is_empty(),
            Self::Spread(spread) => spread.has_routes,
        }
    }

    pub fn without_routes(&self, budget: &mut Budget) -> Work<Self> {
        if !self.has_routes() {
            return Ok(self.clone());
        }
        self.map(budget, &mut |outcome, _| Ok(Outcome::plain(outcome.value.clone())))
    }

    /// The distribution given that its value is `wanted`, unless it never is.
    pub fn given(&self, wanted: &dyn Fn(&Value) -> bool) -> Option<Self> {
        let kept = self.iter().filter(|(outcome, _)| wanted(&outcome.value));
        let kept =
            kept.map(|(outcome, weight)| (outcome.clone(), weight.clone())).collect::<Vec<_>>();
        let total = kept.iter().map(|(_, weight)| weight).sum();
        (!kept.is_empty()).then(|| Self::sorted(kept, total))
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
                tally.add(join(a, b, budget)?, budget.multiply(a_weight, b_weight)?, budget)?;
            }
        }
        tally.finish(budget.multiply(&left.total, &right.total)?, budget)
    }

    /// A certain outcome. Its route is paid for, since routes can double with each call.
    fn kept(outcome: Outcome, budget: &mut Budget) -> Work<Self> {
        if !outcome.route.is_empty() {
            outcome.weigh(budget)?;
        }
        Ok(Self::Certain(outcome))
    }

    /// The same odds with the smallest weights.
    pub fn simplified(self, budget: &mut Budget) -> Work<Self> {
        let Self::Spread(spread) = &self else { return Ok(self) };
        let mut common = spread.total.clone();
        for (_, weight) in &spread.outcomes {
            common = gcd(&common, weight, budget)?;
            if common == ONE {
                return Ok(self);
            }
        }
        let mut outcomes = Vec::with_capacity(self.len());
        for (outcome, weight) in &spread.outcomes {
            outcomes.push((outcome.clone(), budget.divide(weight, &common)?));
        }
        Ok(Self::sorted(outcomes, budget.divide(&spread.total, &common)?))
    }
}

/// A distribution in the making.
#[derive(Default)]
pub struct Tally {
    /// Outcomes that came in ascending order, as most do, and so need no hashing or sorting.
    ascending: Vec<(Outcome, BigUint)>,
    /// All the outcomes, once one has come out of order.
    scattered: HashMap<Outcome, BigUint>,
}

impl Tally {
    pub fn add(&mut self, outcome: Outcome, weight: BigUint, budget: &mut Budget) -> Work<()> {
        budget.charge(OUTCOME_STEPS + words(&weight) / 2)?;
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
        *self.scattered.entry(outcome).or_insert(BigUint::ZERO) += &weight;
        Ok(())
    }

    /// The distribution, given the sum of the weights.
    pub fn finish(self, total: BigUint, budget: &mut Budget) -> Work<Dist> {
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
