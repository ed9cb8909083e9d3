//! What the evaluator hands back: outcomes with reduced fractions.

use num_bigint::{BigInt, Sign};
use num_rational::BigRational;

use super::budget::{Budget, Work, words};
use super::distribution::{Dist, Reducer, Weight};
use super::{Burden, Figure, Fraction, Method, Route};
use crate::model::Value;

/// A numeric mean that is a smaller part than this of the sizes that cancel in it is rounding.
const CANCELLED: u64 = 1 << 42;

/// Pays for an outcome's place in an answer, which will be printed, perhaps by way of JSON.
fn pay_to_show(value: &Value, budget: &mut Budget) -> Work<()> {
    let before = budget.spent();
    budget.weigh(value)?;
    budget.charge(64 + 8 * (budget.spent() - before))
}

/// Turns weights into their shares of one total.
enum Shares<'a> {
    Exact(Reducer<'a>),
    Numeric(&'a Weight),
}

impl<'a> Shares<'a> {
    fn new(total: &'a Weight, budget: &mut Budget) -> Work<Self> {
        Ok(match total {
            Weight::Whole(total) if !budget.is_numeric => Self::Exact(Reducer::new(total, budget)?),
            _ => Self::Numeric(total),
        })
    }

    fn of(&self, weight: &Weight, budget: &mut Budget) -> Work<Fraction> {
        match self {
            Self::Exact(reducer) => {
                reducer.reduce(weight.whole().expect("exact odds have whole weights"), budget)
            }
            Self::Numeric(total) => {
                let Some(share) = weight.over(total, budget)?.real() else {
                    return Ok(Fraction::new(0, 1));
                };
                budget.charge(share.words().saturating_add(10))?;
                Ok(share.to_fraction().into())
            }
        }
    }
}

fn exact_mean(
    dist: &Dist,
    outcomes: &[(Value, Fraction)],
    shares: &Shares,
    budget: &mut Budget,
) -> Work<Option<Fraction>> {
    let terms = dist.iter().map(|(outcome, weight)| {
        Some(BigInt::from(weight.whole()?.clone()) * outcome.value.as_int()?)
    });
    if let Some(sum) = terms.sum::<Option<BigInt>>() {
        let (sign, size) = sum.into_parts();
        let size = shares.of(&size.into(), budget)?;
        return Ok(Some(if sign == Sign::Minus { (-size.as_ref()).into() } else { size }));
    }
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

fn numeric_mean(dist: &Dist, shares: &Shares, budget: &mut Budget) -> Work<Option<Fraction>> {
    let (mut gains, mut losses) = (Weight::ZERO, Weight::ZERO);
    for (outcome, weight) in dist.iter() {
        let (top, bottom) = match (outcome.value.as_int(), outcome.value.as_rational()) {
            (Some(int), _) => (int, 1),
            (_, Some(number)) => (number.numerator().into(), number.denominator().unsigned_abs()),
            _ => return Ok(None),
        };
        let term =
            weight.times(&top.unsigned_abs().into(), budget)?.over(&bottom.into(), budget)?;
        *(if top < 0 { &mut losses } else { &mut gains }) += &term;
    }
    let (gains, losses) = (shares.of(&gains, budget)?, shares.of(&losses, budget)?);
    let size =
        words(gains.as_ref().denom().magnitude()) + words(losses.as_ref().denom().magnitude());
    budget.charge(size.saturating_pow(2).saturating_mul(16))?;
    let mean = gains.as_ref() - losses.as_ref();
    let noise = gains.as_ref() / BigInt::from(CANCELLED);
    Ok(Some(if -&noise < mean && mean < noise { BigRational::default() } else { mean }.into()))
}

/// Gives an outcome that is nearly certain what the others leave, which a float can't hold.
fn keep_from_certainty(
    dist: &Dist,
    outcomes: &mut [(Value, Fraction)],
    shares: &Shares,
    budget: &mut Budget,
) -> Work<()> {
    let Dist::Spread(spread) = dist else { return Ok(()) };
    let likeliest = dist.iter().enumerate().max_by(|a, b| a.1.1.compare(b.1.1));
    let (at, (outcome, _)) = likeliest.expect("there are outcomes");
    if outcomes[at].1.to_f64() > 0.999 {
        let others = shares.of(&spread.split(outcome).1, budget)?;
        let (top, bottom) = (others.as_ref().numer(), others.as_ref().denom());
        outcomes[at].1 = BigRational::new_raw(bottom - top, bottom.clone()).into();
    }
    Ok(())
}

/// The values that an expression may have, with their odds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distribution {
    outcomes: Vec<(Value, Fraction)>,
    mean: Option<Fraction>,
    method: Method,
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
        Ok(Self { outcomes, mean, method })
    }

    /// How the odds were found. Unless they are exact, show them only as a [`Self::figure`].
    pub fn method(&self) -> Method {
        self.method
    }

    /// The odds of one or several of its outcomes, ready to be shown.
    pub fn figure(&self, odds: &Fraction) -> Figure {
        Figure::new(odds.clone(), self.method)
    }

    /// The mean, ready to be shown.
    pub fn mean_figure(&self) -> Option<Figure> {
        Some(Figure::new(self.mean()?, self.method))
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
