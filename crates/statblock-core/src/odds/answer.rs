//! What the evaluator hands back: outcomes with reduced fractions.

use num_bigint::BigInt;
use num_rational::BigRational;

use super::budget::{Budget, Work};
use super::distribution::{Dist, Reducer, Weight};
use super::shares::{Shares, exact_mean, keep_from_certainty, numeric_mean};
use super::{Burden, Confidence, Figure, Fraction, Method, Quantity, Route};
use crate::model::Value;

/// Pays for an outcome's place in an answer, which will be printed, perhaps by way of JSON.
fn pay_to_show(value: &Value, budget: &mut Budget) -> Work<()> {
    let before = budget.spent();
    budget.weigh(value)?;
    budget.charge(64 + 8 * (budget.spent() - before))
}

/// The values that an expression may have, with their odds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distribution {
    outcomes: Vec<(Value, Fraction)>,
    mean: Option<Figure>,
    method: Method,
    /// How many rolls were counted, if any were.
    rolls: Option<u64>,
}

impl Distribution {
    pub(super) fn new(dist: &Dist, method: Method, budget: &mut Budget) -> Work<Self> {
        let start = budget.spent();
        Self::of_weights(dist, method, budget).map_err(|refusal| match dist.at(0).0.value {
            Value::List(_) => budget.blame(refusal, Burden::Lists, start),
            _ => refusal,
        })
    }

    fn of_weights(dist: &Dist, method: Method, budget: &mut Budget) -> Work<Self> {
        let dist = dist.without_routes(budget)?;
        let shares = Shares::new(dist.total(), budget)?;
        if !budget.is_numeric {
            budget.expect(dist.len().saturating_mul(Reducer::steps(dist.total().words())))?;
        }
        let mut outcomes = Vec::with_capacity(dist.len());
        for (outcome, weight) in dist.iter() {
            pay_to_show(&outcome.value, budget)?;
            outcomes.push((outcome.value.clone(), shares.of(weight, budget)?));
        }
        let mean = if budget.is_numeric {
            keep_from_certainty(&dist, &mut outcomes, &shares, budget)?;
            numeric_mean(&dist, &shares, budget)?
        } else {
            exact_mean(&dist, &outcomes, &shares, budget)?
        };
        Ok(Self { outcomes, mean: mean.map(|mean| Figure::new(mean, method)), method, rolls: None })
    }

    /// The estimate that some rolls give, from how often each different value came up.
    ///
    /// # Panics
    /// If there are no rolls.
    pub fn of_rolls(mut counts: Vec<(Value, u64)>) -> Self {
        counts.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let rolls: u64 = counts.iter().map(|(_, count)| count).sum();
        let share = |count: u64| {
            let common = num_integer::gcd(count, rolls);
            BigRational::new_raw((count / common).into(), (rolls / common).into()).into()
        };
        let sum = counts.iter().map(|(value, count)| Some(BigInt::from(value.as_int()?) * count));
        let of_ints = sum.sum::<Option<BigInt>>().map(|sum| BigRational::new(sum, rolls.into()));
        let is_exact = counts.iter().all(|(value, _)| value.as_rational().is_some());
        let outcomes = counts.into_iter().map(|(value, count)| (value, share(count))).collect();
        let mut rolled =
            Self { outcomes, mean: None, method: Method::Estimate, rolls: Some(rolls) };
        let of_others = || BigRational::from_float(rolled.spread()?.0).filter(|_| is_exact);
        rolled.mean = of_ints.or_else(of_others).map(|mean| Figure {
            interval: rolled.mean_interval(Confidence::USUAL),
            ..Figure::new(mean.into(), Method::Estimate)
        });
        rolled
    }

    /// A value that is sure, as far as `method` can tell.
    pub fn sure_of(value: Value, method: Method) -> Self {
        let mean =
            value.as_rational().map(|number| Figure::new(super::fraction_of(number), method));
        Self { outcomes: vec![(value, Fraction::new(1, 1))], mean, method, rolls: None }
    }

    /// Puts a mean that is known better in place of that of the rolls.
    pub(crate) fn set_mean(&mut self, mean: Figure) {
        self.mean = Some(mean);
    }

    /// How the odds were found. Unless they are exact, show them only as a [`Self::figure`].
    pub fn method(&self) -> Method {
        self.method
    }

    /// How many rolls were counted, if the odds come from rolls.
    pub fn rolls(&self) -> Option<u64> {
        self.rolls
    }

    /// The odds of one of its outcomes, ready to be shown.
    pub fn figure(&self, odds: &Fraction) -> Figure {
        let interval = self.rolls.map(|rolls| Confidence::USUAL.of_share(odds.to_f64(), rolls));
        Figure { interval, ..Figure::new(odds.clone(), self.method) }
    }

    /// The odds of several of its outcomes together, ready to be shown.
    pub fn figure_of_all(&self, odds: &[&Fraction]) -> Figure {
        if self.method != Method::Numeric {
            return self.figure(&odds.iter().copied().sum());
        } else if odds.len() == self.outcomes.len() {
            return self.figure(&Fraction::new(1, 1));
        }
        // Numeric odds may be thousands of bits long, of which only the leading ones count.
        let rough = odds.iter().map(|odds| odds.to_f64()).sum::<f64>().min(1.0 - f64::EPSILON);
        match BigRational::from_float(rough).filter(|_| rough > 1e-290) {
            Some(sum) => self.figure(&sum.into()),
            None => self.figure(&odds.iter().copied().sum()),
        }
    }

    /// The mean, ready to be shown. It may be more exact than the odds.
    pub fn mean_figure(&self) -> Option<Figure> {
        self.mean.clone()
    }

    /// The odds of `true`, or the mean.
    ///
    /// # Panics
    /// If it is asked for a mean that it doesn't have.
    pub fn quantity(&self, quantity: Quantity) -> Figure {
        match quantity {
            Quantity::Odds => self.figure(&self.odds(&Value::Bool(true))),
            Quantity::Mean => self.mean_figure().expect("the checker found an exact number"),
        }
    }

    /// The interval of the odds of `true` or of the mean, if they come from rolls.
    pub fn interval(&self, quantity: Quantity, confidence: Confidence) -> Option<[f64; 2]> {
        match quantity {
            Quantity::Odds => {
                Some(confidence.of_share(self.odds(&Value::Bool(true)).to_f64(), self.rolls?))
            }
            Quantity::Mean => self.mean_interval(confidence),
        }
    }

    /// The interval of the mean of the rolls, if there are enough and all are numbers.
    pub fn mean_interval(&self, confidence: Confidence) -> Option<[f64; 2]> {
        let (rolls, (mean, deviation)) = (self.rolls?, self.spread()?);
        confidence.of_mean(mean, deviation, rolls)
    }

    /// The mean and the standard deviation as floats, if every value is a number of any kind.
    pub fn spread(&self) -> Option<(f64, f64)> {
        let size = |value: &Value| match value {
            Value::Float(float) => Some(float.get()),
            Value::Int(int) => Some(*int as f64),
            _ => Some(value.as_rational()?.to_f64()),
        };
        size(&self.outcomes[0].0)?;
        let odds: Vec<f64> = self.outcomes.iter().map(|(_, odds)| odds.to_f64()).collect();
        let likeliest = (0..odds.len()).max_by(|&a, &b| odds[a].total_cmp(&odds[b]))?;
        // Integers that are too large for a float to tell apart keep their distance from this one.
        let origin = &self.outcomes[likeliest].0;
        let distances = self.outcomes.iter().map(|(value, _)| match (value, origin) {
            (Value::Int(int), Value::Int(origin)) => Some((int - origin) as f64),
            _ => Some(size(value)? - size(origin)?),
        });
        let distances: Vec<f64> = distances.collect::<Option<_>>()?;
        let average = |term: &dyn Fn(usize) -> f64| -> f64 {
            odds.iter().enumerate().map(|(at, odds)| term(at) * odds).sum()
        };
        let centre = average(&|at| distances[at]);
        let variance = average(&|at| (distances[at] - centre) * (distances[at] - centre));
        Some((average(&|at| size(&self.outcomes[at].0).unwrap_or_default()), variance.sqrt()))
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
        Some(self.mean.as_ref()?.value.clone())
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
    pub(super) fn new(dist: &Dist, method: Method, budget: &mut Budget) -> Work<Self> {
        let of_all = Shares::new(dist.total(), budget)?;
        let mut outcomes = dist.iter().collect::<Vec<_>>();
        let mut routes = Vec::new();
        for alike in outcomes.chunk_by_mut(|a, b| a.0.value == b.0.value) {
            alike.sort_by(|a, b| b.1.compare(a.1));
            let total: Weight = alike.iter().map(|(_, weight)| *weight).sum();
            let of_outcome = match (&of_all, &total) {
                (Shares::Exact(_), Weight::Whole(total)) => Shares::Exact(Reducer::plain(total)),
                _ => Shares::Numeric(&total),
            };
            let described = alike.iter().map(|(outcome, weight)| {
                for step in outcome.route.steps() {
                    pay_to_show(step.it.as_ref().unwrap_or(&Value::None), budget)?;
                }
                let odds = of_all.of(weight, budget)?;
                Ok((outcome.route.clone(), odds, of_outcome.of(weight, budget)?))
            });
            routes.push(described.collect::<Work<_>>()?);
        }
        let distribution = Distribution::new(dist, method, budget)?;
        Ok(Self { distribution, routes, omits_rounds: false })
    }
}
