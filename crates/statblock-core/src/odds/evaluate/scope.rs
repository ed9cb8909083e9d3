//! What can be asked of the expressions of one check or query.

use super::{Evaluation, Frame, Memory, RoundRoutes};
use crate::model::{Each, Expr, LocalId, Method, Model, RuleId, Value};
use crate::odds::budget::{Budget, Work};
use crate::odds::{Distribution, Explanation, Figure, Oracle, Quantity, Referee};
use crate::operate::elements_of;

/// The locals of a check or query, in which expressions can be evaluated.
pub struct Scope<'e> {
    evaluation: Evaluation<'e>,
    frame: Frame,
}

impl<'e> Scope<'e> {
    pub(in crate::odds) fn new(
        pack: &'e Model,
        budget: &'e mut Budget,
        memory: &'e mut Memory,
        locals: usize,
    ) -> Self {
        memory.plans.resize(pack.rules.len(), None);
        let mut evaluation = Evaluation {
            pack,
            method: if budget.is_numeric { Method::Numeric } else { Method::Exact },
            budget,
            memory,
            referee: None,
            oracle: None,
            slots: Vec::new(),
            calls: Vec::new(),
            tracing: false,
            round_routes: RoundRoutes::NotMet,
        };
        Self { frame: evaluation.push_frame(locals), evaluation }
    }

    /// Has each step checked, if there is a referee.
    pub(crate) fn refereed(mut self, referee: Option<&'e dyn Referee>) -> Self {
        self.evaluation.referee = referee;
        self
    }

    /// Leaves each `odds(…)` and `mean(…)` to an oracle.
    pub(crate) fn asking(mut self, oracle: &'e Oracle<'e>) -> Self {
        self.evaluation.oracle = Some(oracle);
        self
    }

    /// Gives the first locals their values.
    pub fn with(&mut self, values: &[Value]) -> &mut Self {
        for (local, value) in (0..).map(LocalId).zip(values) {
            self.set(local, value.clone());
        }
        self
    }

    /// Lets what follows take a whole budget of its own.
    pub fn renew_budget(&mut self) {
        self.evaluation.budget.renew();
    }

    /// Gives a local its value.
    pub fn set(&mut self, local: LocalId, value: Value) {
        self.evaluation.set(self.frame, local, value);
    }

    /// The results of a rule.
    pub fn call(&mut self, rule: RuleId, args: &[Value]) -> Work<Distribution> {
        let dist = self.evaluation.apply(rule, args, None)?;
        Distribution::new(&dist, self.evaluation.method, self.evaluation.budget)
    }

    /// The values of an expression.
    pub fn distribution(&mut self, expr: &Expr) -> Work<Distribution> {
        self.evaluation.method = self.evaluation.own_method();
        let dist = self.evaluation.eval(expr, self.frame)?;
        Distribution::new(&dist, self.evaluation.method, self.evaluation.budget)
    }

    /// The mean of an exact number.
    pub fn mean(&mut self, number: &Expr) -> Work<Figure> {
        self.quantity(Quantity::Mean, number)
    }

    /// The odds that `subject` holds, or its mean.
    pub fn quantity(&mut self, quantity: Quantity, subject: &Expr) -> Work<Figure> {
        self.evaluation.method = self.evaluation.own_method();
        self.evaluation.quantity(quantity, subject, self.frame)
    }

    /// The value of an expression, unless it may have several.
    pub fn value(&mut self, expr: &Expr) -> Work<Option<Value>> {
        Ok(self.evaluation.eval(expr, self.frame)?.value().cloned())
    }

    /// The elements of a `from` that is not random.
    pub fn elements(&mut self, each: &Each) -> Work<Vec<Value>> {
        let source = self.evaluation.elements(each, self.frame)?;
        Ok(elements_of(&source.at(0).0.value).to_vec())
    }

    /// The values of an expression, and the rows that each comes through.
    pub fn explain(&mut self, expr: &Expr) -> Work<Explanation> {
        match self.trace(expr, RoundRoutes::NotMet) {
            Err(_) if self.evaluation.round_routes == RoundRoutes::Kept => {
                self.renew_budget();
                let rest = self.trace(expr, RoundRoutes::Dropped)?;
                Ok(Explanation { omits_rounds: true, ..rest })
            }
            whole => whole,
        }
    }

    fn trace(&mut self, expr: &Expr, round_routes: RoundRoutes) -> Work<Explanation> {
        let evaluation = &mut self.evaluation;
        evaluation.memory.calls.clear();
        evaluation.calls.clear();
        (evaluation.tracing, evaluation.round_routes) = (true, round_routes);
        let dist = evaluation.eval(expr, self.frame)?;
        Explanation::new(&dist, evaluation.method, evaluation.budget)
    }
}
