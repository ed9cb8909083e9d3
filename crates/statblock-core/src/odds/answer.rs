//! What the evaluator hands back: outcomes with reduced fractions.

use super::budget::{Budget, Work, words};
use super::distribution::{Dist, Reducer};
use super::{Fraction, Route};
use crate::model::Value;
use num_bigint::{BigInt, BigUint, Sign};
use num_rational::BigRational;

/// Pays for an outcome's place in an answer, which will be printed, perhaps by way of JSON.
fn pay_to_show(value: &Value, budget: &mut Budget) -> Work<()> {
    let before = budget.spent();
    budget.weigh(value)?;
    budget.charge(64 + 8 * (budget.spent() - before))
}

fn exact_mean(outcomes: &[(Value, Fraction)], budget: &mut Budget) -> Work<Option<Fraction>> {
    let mut mean = BigRational::default();
    for (value, odds) in outcomes {
        let Some(number) = value.as_rational() else { return Ok(None) };
        let size = words(mean.denom().magnitude()) + words(odds.as_ref().denom().magnitude());
        budget.charge(size.saturating_pow(2).saturating_mul(16))?;
        mean += odds.as_ref()
            * BigRational::new_raw(number.numerator().into(), number.denominator().into());
    }
    Ok(Some(mean.into()))
}

/// The values that an expression may have, with their odds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distribution {
    outcomes: Vec<(Value, Fraction)>,
    mean: Option<Fraction>,
}

impl Distribution {
    pub(super) fn new(dist: &Dist, budget: &mut Budget) -> Work<Self> {
        let dist = dist.without_routes(budget)?;
        let reducer = Reducer::new(dist.total(), budget)?;
        let mut outcomes = Vec::with_capacity(dist.len());
        let mut sum = Some(BigInt::ZERO);
        for (outcome, weight) in dist.iter() {
            pay_to_show(&outcome.value, budget)?;
            outcomes.push((outcome.value.clone(), reducer.reduce(weight, budget)?));
            match (&mut sum, outcome.value.as_int()) {
                (Some(sum), Some(int)) => *sum += BigInt::from(weight.clone()) * int,
                _ => sum = None,
            }
        }
        let mean = match sum {
            Some(sum) if sum.sign() == Sign::Minus => {
                Some((-reducer.reduce(sum.magnitude(), budget)?.as_ref()).into())
            }
            Some(sum) => Some(reducer.reduce(sum.magnitude(), budget)?),
            None => exact_mean(&outcomes, budget)?,
        };
        Ok(Self { outcomes, mean })
    }

    /// Each possible value with its odds, in ascending order of value.
    pub fn outcomes(&self) -> &[(Value, Fraction)] {
        &self.outcomes
    }

    /// The odds of one value.
    pub fn odds(&self, value: &Value) -> Fraction {
        let found = self.outcomes.binary_search_by(|(outcome, _)| outcome.cmp(value));
        found.map_or_else(|_| Fraction::new(0, 1), |at| self.outcomes[at].1.clone())
    }

    /// The value, if there is only one.
    pub fn certain(&self) -> Option<&Value> {
        match &self.outcomes[..] {
            [(value, _)] => Some(value),
            _ => None,
        }
    }

    /// The mean, if every value is an integer, a rational or a chance.
    pub fn mean(&self) -> Option<Fraction> {
        self.mean.clone()
    }
}

/// A distribution, and how each of its outcomes comes about.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// The outcomes.
    pub distribution: Distribution,
    /// For each outcome in turn, its routes, likeliest first. Each has its own odds, and its share
    /// of the outcome's.
    pub routes: Vec<Vec<(Route, Fraction, Fraction)>>,
    /// Whether the rows that are taken inside a `repeat` are left out, as too many to follow.
    pub omits_rounds: bool,
}

impl Explanation {
    pub(super) fn new(dist: &Dist, budget: &mut Budget) -> Work<Self> {
        let of_all = Reducer::new(dist.total(), budget)?;
        let mut outcomes = dist.iter().collect::<Vec<_>>();
        let mut routes = Vec::new();
        for alike in outcomes.chunk_by_mut(|a, b| a.0.value == b.0.value) {
            alike.sort_by(|a, b| b.1.cmp(a.1));
            let total: BigUint = alike.iter().map(|(_, weight)| *weight).sum();
            let of_outcome = Reducer::plain(&total);
            let described = alike.iter().map(|(outcome, weight)| {
                for step in outcome.route.steps() {
                    pay_to_show(step.it.as_ref().unwrap_or(&Value::None), budget)?;
                }
                let odds = of_all.reduce(weight, budget)?;
                Ok((outcome.route.clone(), odds, of_outcome.reduce(weight, budget)?))
            });
            routes.push(described.collect::<Work<_>>()?);
        }
        Ok(Self { distribution: Distribution::new(dist, budget)?, routes, omits_rounds: false })
    }
}
