//! Asking one pack many questions, each by the best method that fits its budget.

use super::budget::{Budget, Work};
use super::evaluate::{Memory, Scope};
use super::{Distribution, Explanation, Figure, Method, TooMuchWork};
use crate::limits;
use crate::model::{Local, Model, Pack, Query, RuleId, Value};

/// Remembered calls are dropped between questions once this many steps have gone into them.
const MEMORY_STEPS: usize = limits::ODDS_WORK.max / 4;

/// Answers questions about one pack, and remembers the calls that it has worked out.
///
/// Its answers are exact unless [`Self::allow_numeric`] is called. At the limits on nesting it
/// needs as large a stack as compiling does.
pub struct Evaluator<'p> {
    pack: &'p Model,
    budget: Budget,
    /// The methods that are tried, in order.
    methods: &'static [Method],
    /// What exact work has found, and what numeric work has.
    memories: [Memory; 2],
    /// The steps that had been spent when nothing was last remembered.
    remembering_since: usize,
}

impl<'p> Evaluator<'p> {
    /// An evaluator whose budget is the `odds work` limit.
    pub fn new(pack: &'p Pack) -> Self {
        Self::unproved(pack)
    }

    /// An evaluator for those expressions of `pack` that are proved.
    pub(crate) fn unproved(pack: &'p Model) -> Self {
        Self {
            pack,
            budget: Budget::new(limits::ODDS_WORK.max),
            methods: &[Method::Exact],
            memories: Default::default(),
            remembering_since: 0,
        }
    }

    /// Gives each later question a second budget for numeric odds, if exact ones are past theirs.
    pub fn allow_numeric(&mut self) {
        self.methods = &[Method::Exact, Method::Numeric];
    }

    /// Answers later questions with numeric odds, without trying exact ones.
    pub fn prefer_numeric(&mut self) {
        self.methods = &[Method::Numeric];
    }

    /// Sets the steps that each later question may take.
    pub fn set_budget(&mut self, steps: usize) {
        self.budget.allowance = steps;
    }

    /// The steps that all questions have taken.
    pub fn spent(&self) -> usize {
        self.budget.spent()
    }

    /// The results of a rule, given arguments of its parameters' types.
    pub fn call(&mut self, rule: RuleId, args: &[Value]) -> Result<Distribution, TooMuchWork> {
        assert_eq!(args.len(), self.pack[rule].params.len(), "one argument for each parameter");
        self.by_best_method(&[], &[], &mut |scope| scope.call(rule, args))
    }

    /// The values of an expression.
    pub fn query(&mut self, query: &Query) -> Result<Distribution, TooMuchWork> {
        self.query_with(query, &[])
    }

    /// The values of an expression that reads names, given one of its values for each.
    pub fn query_with(
        &mut self,
        query: &Query,
        values: &[Value],
    ) -> Result<Distribution, TooMuchWork> {
        self.by_best_method(&query.locals, values, &mut |scope| scope.distribution(&query.expr))
    }

    /// The mean of an expression, given a value for each name that it reads. The mean of a sum is
    /// found without the distribution of the sum.
    ///
    /// # Panics
    /// Unless the expression is an integer, a rational or a chance.
    pub fn mean(&mut self, query: &Query, values: &[Value]) -> Result<Figure, TooMuchWork> {
        self.by_best_method(&query.locals, values, &mut |scope| scope.mean(&query.expr))
    }

    /// The values of an expression, and the rows that each comes through.
    pub fn explain(&mut self, query: &Query) -> Result<Explanation, TooMuchWork> {
        self.by_best_method(&query.locals, &[], &mut |scope| scope.explain(&query.expr))
    }

    fn by_best_method<T>(
        &mut self,
        locals: &[Local],
        values: &[Value],
        ask: &mut dyn FnMut(&mut Scope) -> Work<T>,
    ) -> Work<T> {
        let mut answer = Err(self.budget.refusal());
        for &method in self.methods {
            answer = answer.or_else(|_| ask(self.scope(locals.len(), method).with(values)));
        }
        answer
    }

    /// Starts a question that is made of several expressions, which share locals and one budget.
    pub(crate) fn scope(&mut self, locals: usize, method: Method) -> Scope<'_> {
        if self.spent() - self.remembering_since > MEMORY_STEPS {
            self.memories = Default::default();
            self.remembering_since = self.spent();
        }
        self.budget.renew();
        self.budget.is_numeric = method != Method::Exact;
        let memory = &mut self.memories[usize::from(self.budget.is_numeric)];
        Scope::new(self.pack, &mut self.budget, memory, locals)
    }
}
