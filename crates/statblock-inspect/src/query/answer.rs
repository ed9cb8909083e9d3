//! One expression, its best answer, and what must be said about how that was found.

use serde_json::{Value as Json, json};
use statblock_core::diagnostic::Faults;
use statblock_core::model::{Model, Pack, Query, QueryName, Type, Value};
use statblock_core::odds::{Distribution, Figure, Method, Quantity, fraction_of};
use statblock_core::query::{Approach, Asker, Reading, Unanswered};
use statblock_core::text::counted;

use super::cell::Cell;
use crate::json;

/// An expression that is ready to be asked.
pub struct Question {
    pub query: Query,
    pub is_random: bool,
    /// Whether it asks for `odds(…)` or `mean(…)` and is not random. Like a formula it is then not
    /// proved, so that it may divide by a mean.
    is_reading: bool,
}

/// The values of an expression.
pub struct Answer {
    pub distribution: Distribution,
    /// Its one value, if that comes from `odds(…)` or `mean(…)`.
    pub reading: Option<Reading>,
}

impl Question {
    pub fn new(pack: &Pack, text: &str, names: &[QueryName]) -> Result<Self, Faults> {
        let formula = pack.formula(text, names)?;
        let is_random = formula.query().expr.is_random(pack);
        let is_reading = !is_random && Quantity::is_reached_by(pack, &formula.query().expr);
        let query =
            if is_reading { formula.query().clone() } else { pack.query_with(text, names)? };
        Ok(Self { query, is_random, is_reading })
    }

    pub fn ty(&self) -> &Type {
        &self.query.expr.ty
    }

    pub fn answer(&self, asker: &Asker, names: &[Value]) -> Result<Answer, Unanswered> {
        if !self.is_reading {
            return Ok(Answer {
                distribution: asker.distribution(&self.query, names)?,
                reading: None,
            });
        }
        let reading = asker.reading(&self.query, names)?;
        let distribution = Distribution::sure_of(reading.value.clone(), reading.method);
        Ok(Answer { distribution, reading: Some(reading) })
    }

    /// The odds of a condition, or the mean of a number.
    pub fn size(&self, asker: &Asker, names: &[Value]) -> Result<f64, Unanswered> {
        let quantity = if *self.ty() == Type::Bool { Quantity::Odds } else { Quantity::Mean };
        if !self.is_reading && !matches!(self.ty(), Type::Float(_)) {
            return Ok(asker.quantity(quantity, &self.query, names)?.to_f64());
        }
        let Answer { distribution, reading } = self.answer(asker, names)?;
        Ok(match (reading.and_then(|reading| reading.figure), distribution.spread()) {
            (Some(figure), _) => figure.to_f64(),
            (_, Some((mean, _))) => mean,
            _ => distribution.quantity(Quantity::Odds).to_f64(),
        })
    }
}

/// Whether the value of a query is odds, which are shown as a percentage.
pub fn is_odds(query: &Query) -> bool {
    query.expr.ty == Type::Chance
        || matches!(Quantity::asked_by(&query.expr), Some((Quantity::Odds, _)))
}

/// The value of an expression that is not random, as a cell.
pub fn reading_cell(model: &Model, reading: &Reading, query: &Query) -> Cell {
    match &reading.figure {
        Some(figure) if is_odds(query) => Cell::odds(figure),
        Some(figure) => Cell::mean(figure),
        None => Cell::value(model, &reading.value, &query.expr.ty).found_by(reading.method),
    }
}

/// The value of an expression that is not random, as JSON. One that is not exact is never a fraction.
pub fn reading_json(model: &Model, reading: &Reading, ty: &Type) -> Json {
    let held = reading.value.as_rational().map(fraction_of);
    match &reading.figure {
        Some(figure)
            if !matches!(ty.required(), Type::Int(_))
                && (figure.method != Method::Exact || held.as_ref() != Some(&figure.value)) =>
        {
            json!(figure.in_full())
        }
        _ => json::value(model, &reading.value, ty),
    }
}

/// Adds `method`, `low` and `high` to an object as far as they apply, each after `prefix`.
pub fn add_method(json: &mut Json, prefix: &str, method: Method, interval: Option<[f64; 2]>) {
    if method != Method::Exact {
        json[format!("{prefix}method")] = json!(method.name());
    }
    if let Some([low, high]) = interval {
        json[format!("{prefix}low")] = json!(low);
        json[format!("{prefix}high")] = json!(high);
    }
}

/// An object's `odds`, and how they were found.
pub fn add_odds(json: &mut Json, odds: &Figure) {
    json["odds"] = json!(odds.in_full());
    add_method(json, "", odds.method, odds.interval);
}

/// The methods behind some answers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Methods {
    has_numeric: bool,
    has_estimate: bool,
    /// The fewest and the most rolls of an estimate, where they are known.
    rolls: Option<(u64, u64)>,
}

impl Methods {
    pub fn note(&mut self, method: Method) {
        self.has_numeric |= method == Method::Numeric;
        self.has_estimate |= method == Method::Estimate;
    }

    pub fn of<'a>(distributions: impl IntoIterator<Item = &'a Distribution>) -> Self {
        let mut methods = Self::default();
        for distribution in distributions {
            methods.note(distribution.method());
            if let Some(rolls) = distribution.rolls() {
                let (fewest, most) = methods.rolls.unwrap_or((rolls, rolls));
                methods.rolls = Some((fewest.min(rolls), most.max(rolls)));
            }
        }
        methods
    }

    /// A sentence for each method that is not exact.
    pub fn lines(self, approach: Approach) -> Vec<String> {
        let rolls = match self.rolls.or(approach.times.map(|times| (times, times))) {
            Some((fewest, most)) if fewest < most => format!("{fewest} to {most} rolls"),
            Some((_, rolls)) => counted(rolls as usize, "roll"),
            None => "rolls".to_owned(),
        };
        let numeric = "≈ is numeric: worked out in floating point, and right to nine digits.";
        let estimate =
            format!("An estimate from {rolls} with seed {}; ± is its 95% interval.", approach.seed);
        let numeric = self.has_numeric.then(|| numeric.to_owned());
        numeric.into_iter().chain(self.has_estimate.then_some(estimate)).collect()
    }

    /// The title of a chart, which says if the answers are not exact.
    pub fn title(self, expression: &str) -> String {
        match self {
            Self { has_estimate: true, .. } => format!("{expression} (estimate)"),
            Self { has_numeric: true, .. } => format!("{expression} (≈ numeric)"),
            _ => expression.to_owned(),
        }
    }
}
