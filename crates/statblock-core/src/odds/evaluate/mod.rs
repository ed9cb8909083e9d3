//! The meaning of expressions and rules, as distributions.

mod call;
mod chain;
mod conditions;
mod expr;
mod lists;
mod matching;
mod mean;
mod picks;
mod plan;
mod rounds;
mod row_index;
mod rows;
mod scope;
mod unproved;

use std::sync::Arc;

use foldhash::HashMap;

use super::budget::{Budget, Work};
use super::distribution::{Dist, Mix};
use super::{Burden, Oracle, Referee};
use crate::model::{Each, Expr, LocalId, Method, Model, RuleId, Source, Value};

pub use scope::Scope;

/// One question under way.
struct Evaluation<'p> {
    pack: &'p Model,
    budget: &'p mut Budget,
    memory: &'p mut Memory,
    /// What checks each step, unless the question is proved.
    referee: Option<&'p dyn Referee>,
    /// What finds each `odds(…)` and `mean(…)`, unless they are part of this question's work.
    oracle: Option<&'p Oracle<'p>>,
    /// The least exact method that has gone into the answer.
    method: Method,
    /// The locals of every call under way.
    slots: Vec<Slot<'p>>,
    /// The calls that are under way, each with where its locals start.
    calls: Vec<(RuleId, usize)>,
    /// Whether outcomes keep their routes.
    tracing: bool,
    round_routes: RoundRoutes,
}

/// What earlier questions have worked out, with one kind of weight.
#[derive(Default)]
pub struct Memory {
    plans: Vec<Option<Arc<plan::Plan>>>,
    /// The results of calls, each with the least exact method that went into it.
    calls: HashMap<call::Key, (Dist, Method)>,
    /// The rolls of dice values.
    rolls: HashMap<Value, Dist>,
    /// The rolls of groups of dice, by their count and sides.
    groups: HashMap<(i128, i128), Dist>,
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
    Unbound,
    /// A value; or, for a `let` that is read only once, all the values that it may have.
    Known(Dist),
    /// A `let` that is read only once, left until it is known how much of its value is wanted.
    Deferred(&'p Expr),
}

impl Evaluation<'_> {
    /// Does `work`, which is to blame for a refusal if it has taken most of the budget.
    fn blaming(
        &mut self,
        burden: Burden,
        work: &mut dyn FnMut(&mut Self) -> Work<Dist>,
    ) -> Work<Dist> {
        let start = self.budget.spent();
        work(self).map_err(|refusal| self.budget.blame(refusal, burden, start))
    }

    /// The method of the weights, which an `odds(…)` or `mean(…)` may make less exact.
    fn own_method(&self) -> Method {
        if self.budget.is_numeric { Method::Numeric } else { Method::Exact }
    }

    fn push_frame(&mut self, locals: usize) -> Frame {
        let start = self.slots.len();
        self.slots.resize(start + locals, Slot::Unbound);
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
            return next(self, &outcome.value)?.after(&outcome.route, self.budget);
        }
        let mut mix = Mix::default();
        // One value may have come by several routes, which are then side by side.
        let mut last: Option<(&Value, Dist)> = None;
        for (outcome, weight) in dist.iter() {
            let result = match last {
                Some((value, result)) if *value == outcome.value => result,
                _ => next(self, &outcome.value)?,
            };
            let routed = result.clone().after(&outcome.route, self.budget)?;
            mix.add(weight.clone(), routed, self.budget)?;
            last = Some((&outcome.value, result));
        }
        mix.finish(self.budget)
    }

    /// The distribution of an expression that only steers a row, and so is no part of a route.
    fn untraced(&mut self, expr: &Expr, frame: Frame) -> Work<Dist> {
        if !self.tracing {
            return self.eval(expr, frame);
        }
        self.tracing = false;
        let dist = self.eval(expr, frame)?;
        self.tracing = true;
        dist.without_routes(self.budget)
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
