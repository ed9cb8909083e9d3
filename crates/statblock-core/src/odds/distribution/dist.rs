//! Distributions: outcomes with weights.

use std::sync::Arc;

use num_bigint::BigUint;

use super::Weight;
use super::divisor::gcd;
use crate::model::{Chance, Value};
use crate::odds::Route;
use crate::odds::budget::{Budget, Work};

static ONE: Weight = Weight::ONE;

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
    pub(super) outcomes: Vec<(Outcome, Weight)>,
    pub(super) total: Weight,
    has_routes: bool,
}

impl Spread {
    /// The weight of one outcome, and that of all the others.
    pub fn split(&self, outcome: &Outcome) -> (Weight, Weight) {
        let Ok(at) = self.outcomes.binary_search_by(|(other, _)| other.cmp(outcome)) else {
            return (Weight::ZERO, self.total.clone());
        };
        let own = &self.outcomes[at].1;
        let others = match (&self.total, own) {
            (Weight::Whole(total), Weight::Whole(own)) => (total - own).into(),
            _ => self.outcomes[..at].iter().chain(&self.outcomes[at + 1..]).map(|o| &o.1).sum(),
        };
        (own.clone(), others)
    }
}

impl Dist {
    pub fn certain(value: Value) -> Self {
        Self::Certain(Outcome::plain(value))
    }

    /// From distinct outcomes in ascending order, whose weights sum to `total`.
    pub fn sorted(mut outcomes: Vec<(Outcome, Weight)>, mut total: Weight) -> Self {
        outcomes.retain(|(_, weight)| !weight.is_zero());
        if outcomes.len() == 1 {
            return Self::Certain(outcomes.remove(0).0);
        }
        // Otherwise a rounding error in the total would grow with each power that is taken of it.
        if total.whole().is_none() || outcomes.iter().any(|(_, weight)| weight.whole().is_none()) {
            total = outcomes.iter().map(|(_, weight)| weight).sum();
        }
        Self::spread(outcomes, total)
    }

    /// From outcomes that are already as a [`Spread`] keeps them.
    pub fn spread(outcomes: Vec<(Outcome, Weight)>, total: Weight) -> Self {
        let has_routes = outcomes.iter().any(|(outcome, _)| !outcome.route.is_empty());
        Self::Spread(Arc::new(Spread { outcomes, total, has_routes }))
    }

    /// `true` with the weight `hits`, and `false` with the weight `misses`.
    pub fn truth(hits: Weight, misses: Weight) -> Self {
        let outcome = |truth| Outcome::plain(Value::Bool(truth));
        let total = [&hits, &misses].into_iter().sum();
        Self::sorted(vec![(outcome(false), misses), (outcome(true), hits)], total)
    }

    /// Whether a chance comes up.
    pub fn flip(chance: Chance) -> Self {
        Self::truth(chance.numerator().into(), (chance.denominator() - chance.numerator()).into())
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Certain(_) => 1,
            Self::Spread(spread) => spread.outcomes.len(),
        }
    }

    pub fn total(&self) -> &Weight {
        match self {
            Self::Certain(_) => &ONE,
            Self::Spread(spread) => &spread.total,
        }
    }

    /// An outcome by its position in ascending order, with its weight.
    pub fn at(&self, position: usize) -> (&Outcome, &Weight) {
        match self {
            Self::Certain(outcome) => (outcome, &ONE),
            Self::Spread(spread) => {
                let (outcome, weight) = &spread.outcomes[position];
                (outcome, weight)
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Outcome, &Weight)> {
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

    /// The distribution given that its value is `wanted`, unless it never is.
    pub fn given(&self, wanted: &dyn Fn(&Value) -> bool) -> Option<Self> {
        let kept = self.iter().filter(|(outcome, _)| wanted(&outcome.value));
        let kept =
            kept.map(|(outcome, weight)| (outcome.clone(), weight.clone())).collect::<Vec<_>>();
        let total = kept.iter().map(|(_, weight)| weight).sum();
        (!kept.is_empty()).then(|| Self::sorted(kept, total))
    }

    /// This distribution with the smallest whole weights, or with floats that sum to 1.
    pub fn simplified(self, budget: &mut Budget) -> Work<Self> {
        let Self::Spread(spread) = &self else { return Ok(self) };
        let mut divisor = spread.total.clone();
        if let (Weight::Whole(common), false) = (&mut divisor, budget.is_numeric) {
            for whole in spread.outcomes.iter().filter_map(|(_, weight)| weight.whole()) {
                *common = gcd(common, whole, budget)?;
                if *common == BigUint::ONE {
                    return Ok(self);
                }
            }
        }
        let mut outcomes = Vec::with_capacity(self.len());
        for (outcome, weight) in &spread.outcomes {
            outcomes.push((outcome.clone(), weight.over(&divisor, budget)?));
        }
        Ok(Self::sorted(outcomes, spread.total.over(&divisor, budget)?))
    }
}
