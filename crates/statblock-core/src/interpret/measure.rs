//! `odds(…)` and `mean(…)` in code that is not proved.

use std::cell::Cell;

use super::frame::{Flow, Inputs};
use super::guard::{Guard, Stop};
use crate::diagnostic::Diagnostic;
use crate::limits::ODDS_WORK;
use crate::model::{ConstId, Expr, Method, Model, Rule, RuleId, TableId, Value};
use crate::odds::{Evaluator, Referee};

/// The exact value of an `odds(…)` or `mean(…)`, given those of all the locals around it.
pub fn measure(
    model: &Model,
    asking: &Expr,
    locals: &[Value],
    guard: &Guard<'_>,
    inputs: &dyn Inputs,
) -> Flow<Value> {
    // Nothing is remembered between formulas, so that each is seen to read all that it rests on.
    let (mut evaluator, referee) = (Evaluator::unproved(model), GuardReferee::new(guard, inputs));
    evaluator.set_budget(guard.odds_work_left()?);
    let mut scope = evaluator.scope(locals.len(), Method::Exact).refereed(Some(&referee));
    let found = scope.with(locals).value(asking);
    let charged = referee.charge(evaluator.spent());
    let refusal = match found {
        Ok(value) => return charged.map(|()| value.expect("odds and means are not random")),
        Err(refusal) => refusal,
    };
    Err(referee.into_stop().unwrap_or_else(|| {
        // The pack has failed, and each further formula like this one would take seconds.
        _ = guard.spend_on_odds(usize::MAX);
        let mut fault = Diagnostic::past_limit(ODDS_WORK, asking.span, "this");
        fault.note("the odds in formulas are exact, and all of them share this limit");
        fault.help(refusal.help(model));
        Stop::Unplaced(fault.into())
    }))
}

/// Holds the evaluator of odds to the checks of a [`Guard`], and keeps the reason why it stopped.
pub struct GuardReferee<'r> {
    guard: &'r Guard<'r>,
    inputs: &'r dyn Inputs,
    stop: Cell<Option<Stop>>,
    /// The evaluator's steps that the guard has been told of.
    charged: Cell<usize>,
}

impl<'r> GuardReferee<'r> {
    pub fn new(guard: &'r Guard<'r>, inputs: &'r dyn Inputs) -> Self {
        Self { guard, inputs, stop: Cell::new(None), charged: Cell::new(0) }
    }

    /// Why the question was stopped, unless it was only past its budget.
    pub fn into_stop(self) -> Option<Stop> {
        self.stop.into_inner()
    }

    fn charge(&self, spent: usize) -> Flow<()> {
        self.guard.spend_on_odds(spent - self.charged.replace(spent))
    }

    fn keep<T>(&self, result: Flow<T>) -> Option<T> {
        result.map_err(|stop| self.stop.set(Some(stop))).ok()
    }
}

impl Referee for GuardReferee<'_> {
    fn field(&self, table: TableId, entry: usize, field: usize, spent: usize) -> Option<Value> {
        self.keep(self.charge(spent).and_then(|()| self.inputs.field(table, entry, field)))
    }

    fn constant(&self, id: ConstId, spent: usize) -> Option<Value> {
        self.keep(self.charge(spent).and_then(|()| self.inputs.constant(id)))
    }

    fn descend(&self) -> bool {
        self.keep(self.guard.descend()).is_some()
    }

    fn ascend(&self) {
        self.guard.ascend();
    }

    fn apply(&self, expr: &Expr, operands: &[&Value]) -> Option<Value> {
        self.keep(self.guard.step(expr, || self.guard.apply(expr, operands)))
    }

    fn accepts(&self, expr: &Expr, value: &Value) -> bool {
        self.keep(self.guard.step(expr, || Ok(value.clone()))).is_some()
    }

    fn admit(&self, rule: RuleId, args: &[Value]) -> bool {
        self.keep(self.inputs.admit(rule).and_then(|()| self.guard.admit(rule, args))).is_some()
    }

    fn no_row(&self, rule: &Rule) -> bool {
        self.keep(self.guard.no_row(rule)).is_some()
    }
}
