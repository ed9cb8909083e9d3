//! Values that are calculated from `odds(…)` and `mean(…)`, and how sure they are.

use num_rational::BigRational;
use num_traits::{One, Signed};

use super::{Asker, Key, Question, Unanswered, bound};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{Method, Query, Value};
use crate::odds::{self, Figure, Fraction, Quantity, Scope};

/// A result below this is shown as roughly 0 where its digits can't be had.
const NEGLIGIBLE: f64 = 1e-15;

/// The value of an expression that is not random, though it may ask `odds(…)` or `mean(…)`.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The value.
    pub value: Value,
    /// The least exact method that went into it.
    pub method: Method,
    /// The value with all its digits and any interval, if it is a number that comes from odds.
    pub figure: Option<Figure>,
}

/// Reads an expression again, with another value for one `odds(…)` or `mean(…)`.
type Reread<'a> = dyn Fn(&Key, BigRational) -> Option<Value> + 'a;

impl Asker<'_> {
    /// The value of a query that is not random. It need not be proved.
    ///
    /// # Errors
    /// If a step has no result, or an `odds(…)` or `mean(…)` can't be found.
    pub fn reading(&self, query: &Query, names: &[Value]) -> Result<Reading, Unanswered> {
        let question = Question { is_proved: false, ..Question::proved(query) };
        if Quantity::asked_by(&query.expr).is_some() {
            let figure = self.measure(question, &query.expr, None, &bound(names))?.1;
            let (value, _) = odds::value_of(&figure.value, &query.expr.ty);
            return Ok(Reading { value, method: figure.method, figure: Some(figure) });
        }
        let read = |nudge: Option<(&Key, Fraction)>| {
            let ask = |scope: &mut Scope| scope.distribution(&query.expr);
            let found = self.evaluate(question, names, Method::Exact, nudge, &ask);
            found.map(|found| (found.outcomes()[0].0.clone(), found.method()))
        };
        self.parts.take();
        let (value, method) = read(None).map_err(|stop| self.fault(question, stop))?;
        let parts = self.parts.take();
        let reread = |key: &Key, other: BigRational| Some(read(Some((key, other.into()))).ok()?.0);

        let mut number = value.as_rational().map(odds::fraction_of);
        if rests_on_lost_digits(&value, &parts, &reread) {
            number
                .filter(|number| number.to_f64().abs() < NEGLIGIBLE)
                .ok_or_else(|| too_fine(query))?;
            number = Some(Fraction::new(0, 1));
        }
        let figure = number.filter(|_| method != Method::Exact).map(|number| Figure {
            interval: interval(number.to_f64(), &parts, &reread),
            ..Figure::new(number, method)
        });
        Ok(Reading { value, method, figure })
    }
}

/// The interval of a number that rests on estimates. Each of those is moved to both ends of its own
/// interval, and the changes are added up.
fn interval(middle: f64, parts: &[(Key, Figure)], reread: &Reread) -> Option<[f64; 2]> {
    let mut ends = None;
    for (key, figure) in parts.iter().filter(|(_, figure)| figure.method == Method::Estimate) {
        let change = |end: f64| {
            Some(reread(key, BigRational::from_float(end)?)?.as_rational()?.to_f64() - middle)
        };
        let ([low, high], [a, b]) = (ends.unwrap_or([middle; 2]), figure.interval?.map(change));
        ends = Some([low + a?.min(b?).min(0.0), high + a?.max(b?).max(0.0)]);
    }
    ends
}

/// Whether a value follows the size of odds that were nearer to 0 or 1 than a `chance` can be.
fn rests_on_lost_digits(value: &Value, parts: &[(Key, Figure)], reread: &Reread) -> bool {
    let finest = BigRational::new(1.into(), i64::MAX.into());
    let differs = |other: Value| match (value.as_rational(), other.as_rational()) {
        (Some(a), Some(b)) => {
            let [a, b] =
                [a, b].map(|number| Figure::new(odds::fraction_of(number), Method::Numeric));
            a.differs_from(&b)
        }
        _ => other != *value,
    };
    let is_lost = |gap: &BigRational| gap.is_positive() && *gap < finest;
    parts.iter().any(|(key, figure)| {
        let (odds, twice) = (figure.value.as_ref(), &finest + &finest);
        let further = if is_lost(odds) {
            Some(twice)
        } else {
            is_lost(&(BigRational::one() - odds)).then(|| BigRational::one() - twice)
        };
        further.is_some_and(|further| reread(key, further).is_none_or(differs))
    })
}

fn too_fine(query: &Query) -> Unanswered {
    let message =
        "this calculates with odds that are within 1e-19 of 0 or 1, and loses their digits";
    let mut fault = Diagnostic::new(Code::Overflow, query.expr.span, message);
    fault.help("ask for each `odds(…)` alone, which keeps all its digits");
    fault.into()
}
