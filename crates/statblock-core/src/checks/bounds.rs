//! Holding odds or a mean to the bounds of a check.

use super::evidence::{mean_text, odds_text};
use crate::diagnostic::Diagnostic;
use crate::model::{Check, Claim, Method, Model, OddsBound, Value};
use crate::odds::{self, Confidence, Distribution, Figure, Fraction, FractionText, Quantity};
use crate::query::{Approach, Asker, Estimator, FEWEST_ROLLS, TALLY_VALUES, Threads, Unanswered};
use crate::source::Span;

/// What a check bounds, and each bound with its place.
pub struct Bounds {
    pub quantity: Quantity,
    each: Vec<(OddsBound, Fraction, Span)>,
}

/// What was found of a check's quantity. An estimate's interval is the one of 99.9%.
pub struct Finding {
    pub figure: Figure,
    /// For an estimate, how many rolls were made.
    pub rolls: Option<u64>,
}

impl Bounds {
    /// The bounds of a claim, unless it is a `require`.
    pub fn of(claim: &Claim) -> Option<Self> {
        Some(match claim {
            Claim::Require(_) => return None,
            Claim::Odds(_, bounds) => Self {
                quantity: Quantity::Odds,
                each: bounds
                    .iter()
                    .map(|&(bound, limit, span)| (bound, limit.into(), span))
                    .collect(),
            },
            Claim::Mean(_, bounds) => {
                let each =
                    bounds.iter().map(|&(bound, limit, at)| (bound, odds::fraction_of(limit), at));
                Self { quantity: Quantity::Mean, each: each.collect() }
            }
        })
    }

    pub fn are_met_by(&self, figure: &Figure) -> bool {
        self.each.iter().all(|(bound, limit, _)| self.meets(figure, *bound, limit))
    }

    fn meets(&self, figure: &Figure, bound: OddsBound, limit: &Fraction) -> bool {
        if figure.method == Method::Estimate {
            return figure.interval.is_some_and(|ends| is_within(ends, bound, limit));
        }
        // Numeric odds are never rounded to 0 or 1, so those bounds need no leeway.
        let is_sharp = self.quantity == Quantity::Odds && limit.is_whole();
        let is_at_limit =
            !is_sharp && !figure.differs_from(&Figure::new(limit.clone(), Method::Exact));
        is_at_limit
            || match bound {
                OddsBound::Equals => figure.value == *limit,
                OddsBound::AtLeast => figure.value >= *limit,
                OddsBound::AtMost => figure.value <= *limit,
            }
    }

    /// Rolls the claim of a check, more often the nearer it is to a bound.
    pub fn estimate(
        &self,
        pack: &Model,
        check: &Check,
        it: Option<(usize, &Value)>,
    ) -> Result<Finding, Unanswered> {
        let mut locals = vec![None; check.locals.len()];
        it.into_iter().for_each(|(local, value)| locals[local] = Some(value.clone()));
        let asker = Asker::unproved(pack, Approach::default(), &Threads);
        let query = asker.settled(&check.locals, check.claim.expr(), &pack.sources, &locals)?;
        let too_many = |_| Diagnostic::past_limit(TALLY_VALUES, query.expr.span, "this estimate");
        let mut estimator = Estimator::new(pack, &query, 0, &Threads);
        let most = estimator.most_rolls().map_err(too_many)?;
        let mut rolls = FEWEST_ROLLS.min(most);
        loop {
            let rolled = estimator.up_to(rolls).map_err(too_many)?;
            if rolls == most || self.is_beyond_doubt(&rolled) {
                let interval = rolled.interval(self.quantity, Confidence::HIGH);
                let figure = Figure { interval, ..rolled.quantity(self.quantity) };
                return Ok(Finding { figure, rolls: Some(rolls) });
            }
            rolls = (rolls * 4).min(most);
        }
    }

    /// Whether more rolls would give the same verdict.
    fn is_beyond_doubt(&self, rolled: &Distribution) -> bool {
        let Some([low, high]) = rolled.interval(self.quantity, Confidence::BEYOND_DOUBT) else {
            return false;
        };
        let holds = |ends, (bound, limit, _): &(_, Fraction, _)| is_within(ends, *bound, limit);
        // Rolls that are all alike say little about a mean, since a rare value may be large.
        low < high
            && (self.each.iter().all(|each| holds([low, high], each))
                || self.each.iter().any(|each| !holds([high, low], each)))
    }

    /// Puts what was found, and the bounds that it misses, in the fault of a check.
    pub fn show(&self, Finding { figure, rolls }: &Finding, fault: &mut Diagnostic) {
        let (name, subject, text): (_, _, fn(&Figure) -> String) = match self.quantity {
            Quantity::Mean => ("mean is", "it", mean_text),
            Quantity::Odds => ("odds are", "they", odds_text),
        };
        let truth = if figure.method == Method::Exact { "true " } else { "" };
        fault.label(format!("the {truth}{name} {}", text(figure)));
        for (bound, limit, span) in &self.each {
            if !self.meets(figure, *bound, limit) {
                let relation = match bound {
                    OddsBound::Equals => "exactly",
                    OddsBound::AtLeast => "at least",
                    OddsBound::AtMost => "at most",
                };
                let limit = text(&Figure::new(limit.clone(), Method::Exact));
                fault.related(*span, format!("{subject} must be {relation} {limit}"));
            }
        }
        if let Some(rolls) = rolls {
            fault.note(format!(
                "± is the 99.9% interval of {rolls} rolls, and all of it must meet the bounds"
            ));
        }
    }
}

/// Whether an interval meets a bound. With its ends swapped, whether any of it does.
fn is_within([low, high]: [f64; 2], bound: OddsBound, limit: &Fraction) -> bool {
    match bound {
        OddsBound::AtLeast => low >= limit.to_f64(),
        OddsBound::AtMost => high <= limit.to_f64(),
        OddsBound::Equals => false,
    }
}
