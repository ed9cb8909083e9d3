//! The odds of one expression for each value of some names.

mod cases;
mod curves;
mod svg;
mod text;

use std::sync::atomic::{AtomicUsize, Ordering};

use statblock_core::diagnostic::Faults;
use statblock_core::limits::Limit;
use statblock_core::model::{Chance, Pack, Query, Type, Value};
use statblock_core::odds::{Distribution, Evaluator, FractionText};

use self::cases::Cases;
use super::expression::{self, Refusal};
use super::summary::Summary;
use super::tries::Tries;

pub use cases::Axis;
pub use curves::Curves;

/// Roughly the bytes in the outcomes of all cases.
const SWEEP_SIZE: Limit = Limit { name: "sweep size", max: 512 << 20 };

/// A question that is ready to be asked in each of its cases, in any order and on any threads.
pub struct Sweep<'p> {
    pack: &'p Pack,
    expression: String,
    query: Query,
    cases: Cases,
    until: Option<Chance>,
    /// What the answers so far count towards [`SWEEP_SIZE`].
    size: AtomicUsize,
}

/// What a [`Sweep`] finds in one case.
pub struct Answer {
    distribution: Distribution,
    summary: Option<Summary>,
    tries: Option<Tries>,
}

impl<'p> Sweep<'p> {
    /// Checks `expression` once, for every value of the names in `axes`. With `until`, the question
    /// is how many tries it takes to hold with that confidence.
    ///
    /// # Errors
    /// If an expression has a fault, or there are no cases or too many.
    pub fn new(
        pack: &'p Pack,
        expression: &str,
        axes: &[Axis],
        until: Option<Chance>,
    ) -> Result<Self, Refusal> {
        let cases = Cases::of(pack, axes)?;
        let query = pack.query_with(expression, &cases.names)?;
        if until.is_some() {
            expression::expect_condition(pack, &query, "--until")?;
        }
        Ok(Self { pack, expression: expression.to_owned(), query, cases, until, size: 0.into() })
    }

    /// What is doubtful in the expression.
    pub fn warnings(&self) -> Faults {
        expression::warnings(&self.query)
    }

    /// How many cases there are: at least one.
    pub fn cases(&self) -> usize {
        self.cases.values.len()
    }

    /// Works out the case at this position. It needs a [large stack](statblock_core::stack).
    ///
    /// # Errors
    /// If that is too much work, or the answers so far are too large.
    pub fn answer(&self, case: usize) -> Result<Answer, Refusal> {
        // What an evaluator remembers saves steps, so a shared one's verdicts would follow the order.
        let distribution = Evaluator::new(self.pack)
            .query_with(&self.query, &self.cases.values[case])
            .map_err(|_| {
                let what = format!("with {}, this expression", self.cases.text(self.pack, case));
                expression::too_much_work(&self.query, &what)
            })?;

        let outcomes = distribution.outcomes().iter();
        let size: usize = outcomes
            .map(|(value, odds)| bytes(value) + odds.denominator().bits() as usize / 4)
            .sum();
        if self.size.fetch_add(size, Ordering::Relaxed) + size > SWEEP_SIZE.max {
            let help = "sweep fewer values, or ask something with fewer outcomes, like a condition";
            return Err(expression::past_limit(&self.query, SWEEP_SIZE, "this sweep", help));
        }
        Ok(Answer {
            summary: Summary::of_distribution(&distribution),
            tries: self.until.map(|it| Tries::at(distribution.odds(&Value::Bool(true)), it)),
            distribution,
        })
    }

    /// The result, given the answer in each case in turn.
    ///
    /// # Panics
    /// Unless there is one for each.
    pub fn finish(self, answers: Vec<Answer>) -> Curves<'p> {
        assert_eq!(answers.len(), self.cases(), "one answer for each case");
        Curves::new(self, answers)
    }

    fn ty(&self) -> &Type {
        &self.query.expr.ty
    }
}

/// Roughly what a value costs to keep and to print.
fn bytes(value: &Value) -> usize {
    128 + match value {
        Value::Struct(parts) | Value::List(parts) | Value::Set(parts) => {
            parts.iter().map(bytes).sum()
        }
        _ => 0,
    }
}
