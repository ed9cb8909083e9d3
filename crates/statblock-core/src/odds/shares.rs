//! From weights to fractions.

use num_bigint::{BigInt, Sign};
use num_rational::BigRational;

use super::Fraction;
use super::budget::{Budget, Work, words};
use super::distribution::{Dist, Reducer, Weight};
use crate::model::Value;

/// A numeric mean that is a smaller part than this of the sizes that cancel in it is rounding.
const CANCELLED: u64 = 1 << 42;

/// Turns weights into their shares of one total.
pub enum Shares<'a> {
    Exact(Reducer<'a>),
    Numeric(&'a Weight),
}

impl<'a> Shares<'a> {
    pub fn new(total: &'a Weight, budget: &mut Budget) -> Work<Self> {
        Ok(match total {
            Weight::Whole(total) if !budget.is_numeric => Self::Exact(Reducer::new(total, budget)?),
            _ => Self::Numeric(total),
        })
    }

    pub fn of(&self, weight: &Weight, budget: &mut Budget) -> Work<Fraction> {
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

pub fn exact_mean(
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

pub fn numeric_mean(dist: &Dist, shares: &Shares, budget: &mut Budget) -> Work<Option<Fraction>> {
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
pub fn keep_from_certainty(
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
