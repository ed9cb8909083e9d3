//! The meaning of expressions and rules, as distributions.

mod call;
mod chain;
mod expr;
mod lists;
mod matching;
mod picks;
mod plan;
mod row_index;
mod rows;

use std::collections::HashMap;
use std::sync::Arc;

use super::budget::{Budget, Work};
use super::distribution::{Dist, Mix};
use super::{Distribution, Explanation, TooMuchWork};
use crate::limits;
use crate::model::{Each, Expr, Local, LocalId, Model, Pack, Query, RuleId, Source, Value};
use crate::operate::elements_of;

/// Remembered calls are dropped between questions once this many steps have removed into them.
const MEMORY_STEPS: usize = limits::ODDS_WORK.max / 4;

/// Answers questions about one pack, and remembers the calls that it has worked out.
///
/// At the limits on nesting it needs as large a stack as compiling does.
pub struct Evaluator<'p> {
    pack: &'p Model,
    budget: Budget,
    /// The locals of every call under way.
    slots: Vec<Slot<'p>>,
    /// How many calls are under way.
    depth: usize,
    /// Whether outcomes keep their routes.
    tracing: bool,
    round_routes: RoundRoutes,
    plans: Vec<Option<Arc<plan::Plan>>>,
    calls: HashMap<call::Key, Dist>,
    /// The rolls of dice values, and of groups of dice by their count and sides.
    rolls: HashMap<Value, Dist>,
    groups: HashMap<(i128, i128), Dist>,
    /// The steps that had been spent when nothing was last remembered.
    remembering_since: usize,
    /// How many summaries of lists have been asked for.
    summaries: usize,
}

/// What has become of the rows that are taken inside a `repeat`, while routes are traced.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RoundRoutes {
    NotMet,
    Kept,
    Dropped,
}

/// Where the locals of one call start among the slots.
#[derive(Clone, Copy)]
struct Frame(usize);

/// What a local stands for.
#[derive(Clone)]
enum Slot<'p> {
    /// A value; or, for a `let` that is read only once, all the values that it may have.
    Known(Dist),
    /// A list that is read only once, left until it is known how much of it is wanted.
    Deferred(&'p Expr),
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
            slots: Vec::new(),
            depth: 0,
            tracing: false,
            round_routes: RoundRoutes::NotMet,
            plans: vec![None; pack.rules.len()],
            calls: HashMap::default(),
            rolls: HashMap::default(),
            groups: HashMap::default(),
            remembering_since: 0,
            summaries: 0,
        }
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
        self.begin(&[]);
        let dist = self.apply(rule, args, None)?;
        Distribution::new(&dist, &mut self.budget)
    }

    /// The values of an expression.
    pub fn query(&mut self, query: &Query) -> Result<Distribution, TooMuchWork> {
        self.scope(&query.locals).distribution(&query.expr)
    }

    /// The same for an expression that reads names, given one of its values for each.
    pub fn query_with(
        &mut self,
        query: &Query,
        values: &[Value],
    ) -> Result<Distribution, TooMuchWork> {
        let mut scope = self.scope(&query.locals);
        for (local, value) in (0..).map(LocalId).zip(values) {
            scope.set(local, value.clone());
        }
        scope.distribution(&query.expr)
    }

    /// The values of an expression, and the rows that each comes through.
    pub fn explain(&mut self, query: &Query) -> Result<Explanation, TooMuchWork> {
        match self.trace(query, RoundRoutes::NotMet) {
            Err(_) if self.round_routes == RoundRoutes::Kept => {
                let rest = self.trace(query, RoundRoutes::Dropped)?;
                Ok(Explanation { omits_rounds: true, ..rest })
            }
            whole => whole,
        }
    }

    fn trace(&mut self, query: &Query, round_routes: RoundRoutes) -> Work<Explanation> {
        let frame = self.begin(&query.locals);
        self.calls.clear();
        (self.tracing, self.round_routes) = (true, round_routes);
        let dist = self.eval(&query.expr, frame)?;
        Explanation::new(&dist, &mut self.budget)
    }

    /// Starts a question that is made of several expressions, which share locals and one budget.
    pub(crate) fn scope(&mut self, locals: &[Local]) -> Scope<'_, 'p> {
        Scope { frame: self.begin(locals), evaluator: self }
    }

    /// Starts a question, clearing whatever a refused one left behind.
    fn begin(&mut self, locals: &[Local]) -> Frame {
        if self.spent() - self.remembering_since > MEMORY_STEPS {
            (self.calls, self.rolls, self.groups) = Default::default();
            self.remembering_since = self.spent();
        }
        self.budget.renew();
        self.slots.clear();
        (self.depth, self.tracing) = (0, false);
        self.push_frame(locals)
    }

    fn push_frame(&mut self, locals: &[Local]) -> Frame {
        let start = self.slots.len();
        self.slots.resize(start + locals.len(), Slot::Known(Dist::certain(Value::None)));
        Frame(start)
    }

    fn set(&mut self, frame: Frame, local: LocalId, value: Value) {
        self.slots[frame.0 + local.0] = Slot::Known(Dist::certain(value));
    }

    /// The distribution of `next`, when its argument is drawn from `dist`.
    fn then(
        &mut self,
        dist: &Dist,
        next: &mut dyn FnMut(&mut Self, &Value) -> Work<Dist>,
    ) -> Work<Dist> {
        if let Dist::Certain(outcome) = dist {
            return next(self, &outcome.value)?.after(&outcome.route, &mut self.budget);
        }
        let mut mix = Mix::default();
        // One value may have come by several routes, which are then side by side.
        let mut last: Option<(&Value, Dist)> = None;
        for (outcome, weight) in dist.iter() {
            let result = match last {
                Some((value, result)) if *value == outcome.value => result,
                _ => next(self, &outcome.value)?,
            };
            let routed = result.clone().after(&outcome.route, &mut self.budget)?;
            mix.add(weight.clone(), routed, &mut self.budget)?;
            last = Some((&outcome.value, result));
        }
        mix.finish(&mut self.budget)
    }

    /// The distribution of an expression that only steers a row, and so is no part of a route.
    fn untraced(&mut self, expr: &Expr, frame: Frame) -> Work<Dist> {
        if !self.tracing {
            return self.eval(expr, frame);
        }
        self.tracing = false;
        let dist = self.eval(expr, frame)?;
        self.tracing = true;
        dist.without_routes(&mut self.budget)
    }

    /// What a `from` goes through.
    fn elements(&mut self, each: &Each, frame: Frame) -> Work<Dist> {
        match &each.source {
            Source::Table(table) => {
                let entries = self.pack[*table].entries.len();
                self.budget.charge(entries)?;
                Ok(Dist::certain(Value::List(
                    (0..entries).map(Value::Entry).collect::<Vec<_>>().into(),
                )))
            }
            Source::Value(expr) => self.untraced(expr, frame),
        }
    }
}

/// The locals of a check or query, in which expressions can be evaluated.
pub struct Scope<'e, 'p> {
    evaluator: &'e mut Evaluator<'p>,
    frame: Frame,
}

impl Scope<'_, '_> {
    /// Lets what follows take a whole budget of its own.
    pub fn renew_budget(&mut self) {
        self.evaluator.budget.renew();
    }

    /// Gives a local its value.
    pub fn set(&mut self, local: LocalId, value: Value) {
        self.evaluator.set(self.frame, local, value);
    }

    /// The values of an expression.
    pub fn distribution(&mut self, expr: &Expr) -> Work<Distribution> {
        let dist = self.evaluator.eval(expr, self.frame)?;
        Distribution::new(&dist, &mut self.evaluator.budget)
    }

    /// The value of an expression, unless it may have several.
    pub fn value(&mut self, expr: &Expr) -> Work<Option<Value>> {
        Ok(self.evaluator.eval(expr, self.frame)?.value().cloned())
    }

    /// The elements of a `from` that is not random.
    pub fn elements(&mut self, each: &Each) -> Work<Vec<Value>> {
        let source = self.evaluator.elements(each, self.frame)?;
        Ok(elements_of(&source.at(0).0.value).to_vec())
    }
}
