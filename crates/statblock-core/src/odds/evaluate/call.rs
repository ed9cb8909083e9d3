//! Calls of rules, and their `let`s.

use std::sync::Arc;

use super::lists::Gather;
use super::plan::{Plan, Reads};
use super::{Evaluation, Frame, Slot};
use crate::model::{Body, Expr, LocalId, Rule, RuleId, Type, Value};
use crate::odds::budget::Work;
use crate::odds::distribution::Dist;
use crate::odds::{Burden, Route, RouteStep};
use crate::operate::clamped;

/// What the result of a call depends on.
#[derive(PartialEq, Eq, Hash)]
pub struct Key {
    rule: RuleId,
    args: Vec<Value>,
    gather: Option<usize>,
    tracing: bool,
}

/// A call that is under way.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub rule: RuleId,
    pub plan: &'a Plan,
    pub frame: Frame,
    /// What is asked of its result, unless that is wanted whole.
    pub gather: Option<&'a Gather<'a>>,
    /// The rule that routes name for its rows, if they name any.
    traced_as: Option<RuleId>,
}

impl Call<'_> {
    /// The route through one row, if routes are being traced.
    pub fn route(&self, row: usize, it: Option<&Value>) -> Route {
        self.traced_as
            .map_or(Route::EMPTY, |rule| Route::of(RouteStep { rule, row, it: it.cloned() }))
    }
}

/// The values that the random `let`s may have together.
pub struct Worlds {
    /// The bindings that are random and still to be read.
    pub locals: Vec<LocalId>,
    /// Lists with a value for each of those.
    pub values: Dist,
}

impl<'p> Evaluation<'p> {
    pub(super) fn call_with(
        &mut self,
        rule: RuleId,
        args: &[Expr],
        frame: Frame,
        gather: Option<&Gather>,
    ) -> Work<Dist> {
        let args = self.all_together(args, frame)?;
        self.then(&args, &mut |this, args| this.apply(rule, args.elements(), gather))
    }

    pub(super) fn apply(
        &mut self,
        id: RuleId,
        args: &[Value],
        gather: Option<&Gather>,
    ) -> Work<Dist> {
        let rule = &self.pack[id];
        self.admit(id, args)?;
        self.budget.charge(16)?;
        args.iter().try_for_each(|arg| self.budget.weigh(arg))?;
        let args = rule.params.iter().zip(args);
        let key = Key {
            rule: id,
            args: args.map(|(param, arg)| clamped(rule, param, arg.clone())).collect::<Vec<_>>(),
            gather: gather.map(|gather| gather.serial),
            tracing: self.tracing,
        };
        if let Some((known, method)) = self.memory.calls.get(&key) {
            self.method = self.method.max(*method);
            return Ok(known.clone());
        }

        self.budget.charge(24 + rule.locals.len())?;
        let plan = self.memory.plans[id.0].get_or_insert_with(|| Arc::new(Plan::new(rule))).clone();
        let frame = self.push_frame(rule.locals.len());
        for (param, arg) in rule.params.iter().zip(&key.args) {
            self.set(frame, param.local, arg.clone());
        }
        self.calls.push((id, frame.0));
        let outer_method = self.method;
        self.method = self.own_method();
        // The rows of a dispatcher are not written anywhere.
        let traced_as = (self.tracing && !rule.is_dispatcher()).then(|| self.pack.original(id));
        let dist = self.run(rule, Call { rule: id, plan: &plan, frame, gather, traced_as })?;
        self.calls.pop();
        self.slots.truncate(frame.0);
        let dist = dist.simplified(self.budget)?;
        self.memory.calls.insert(key, (dist.clone(), self.method));
        self.method = self.method.max(outer_method);
        Ok(dist)
    }

    fn run(&mut self, rule: &'p Rule, call: Call) -> Work<Dist> {
        let mut worlds = Worlds { locals: Vec::new(), values: self.as_list(Vec::new())? };
        for position in 0..rule.lets.len() {
            self.bind(rule, position, &mut worlds, call)?;
        }
        if let Some(repeat) = &rule.repeat {
            let mut rounds = |this: &mut Self| this.after_rounds(rule, repeat, &worlds, call);
            return self.blaming(Burden::Rounds(call.rule), &mut rounds);
        }
        self.then(&worlds.values, &mut |this, world| {
            this.set_all(call.frame, &worlds.locals, world.elements())?;
            this.body(rule, call)
        })
    }

    pub(super) fn body(&mut self, rule: &Rule, call: Call) -> Work<Dist> {
        match &rule.body {
            Body::Value(expr) => self.result(expr, call.frame, call.gather),
            Body::Match(subject, rows) => self.match_rows(subject, rows, call),
            Body::First(rows) => self.first(rows, call),
            Body::OneOf(_) | Body::OneOfChances(..) => self.one_of(rule, call),
            Body::AllOf(rows) if call.gather.is_some() => self.all_of(rows, call),
            Body::AllOf(rows) => self.blaming(Burden::Lists, &mut |this| this.all_of(rows, call)),
        }
    }

    pub(super) fn set_all(
        &mut self,
        frame: Frame,
        locals: &[LocalId],
        values: &[Value],
    ) -> Work<()> {
        self.budget.charge(locals.len())?;
        for (local, value) in locals.iter().zip(values) {
            self.set(frame, *local, value.clone());
        }
        Ok(())
    }

    /// Evaluates one `let`. It splits the worlds only if its readers have to agree on its value.
    fn bind(
        &mut self,
        rule: &'p Rule,
        position: usize,
        worlds: &mut Worlds,
        call: Call,
    ) -> Work<()> {
        let (binding, inputs) = (&rule.lets[position], &call.plan.inputs[position]);
        let (frame, usage) = (call.frame, &call.plan.usage);
        let reads = usage[binding.local.0].reads;
        if reads == Reads::Never {
            return Ok(());
        }
        self.budget.charge(inputs.len() * (1 + worlds.locals.len() / 4))?;
        let slot = frame.0 + binding.local.0;
        let mut independent = None;
        if !inputs.iter().any(|input| worlds.locals.contains(input)) {
            // A deferred `let` never reads another, so that the stack stays shallow, nor a name that
            // will have changed by then.
            let is_unsettled = |input: &LocalId| {
                matches!(self.slots[frame.0 + input.0], Slot::Deferred(_)) || rule.assigns(*input)
            };
            let may_be_summed_up = match binding.value.ty {
                Type::Int(_) => call.gather.is_some_and(|gather| gather.wants_mean),
                Type::List(_) => true,
                _ => false,
            };
            if reads == Reads::Once && may_be_summed_up && !inputs.iter().any(is_unsettled) {
                self.slots[slot] = Slot::Deferred(&binding.value);
                return Ok(());
            }
            let dist = self.eval(&binding.value, frame)?;
            if reads == Reads::Once || (dist.len() == 1 && !dist.has_routes()) {
                self.slots[slot] = Slot::Known(dist);
                return Ok(());
            }
            independent = Some(dist);
        }

        let is_live = |local: &LocalId| usage[local.0].last_reader > position;
        worlds.values = self.then(&worlds.values, &mut |this, world| {
            this.set_all(frame, &worlds.locals, world.elements())?;
            let dist = match &independent {
                Some(dist) => dist.clone(),
                None => this.eval(&binding.value, frame)?,
            };
            dist.map(this.budget, &mut |outcome, _| {
                let earlier = worlds.locals.iter().zip(world.elements());
                let kept = earlier.filter(|(local, _)| is_live(local)).map(|(_, value)| value);
                Ok(outcome.leading_to(Value::List(
                    kept.chain([&outcome.value]).cloned().collect::<Vec<_>>().into(),
                )))
            })
        })?;
        worlds.locals.retain(is_live);
        worlds.locals.push(binding.local);
        Ok(())
    }
}
