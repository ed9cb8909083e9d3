//! A rule's `repeat`.

use super::call::{Call, Worlds};
use super::chain::{Chain, Moves};
use super::{Evaluation, Frame, RoundRoutes};
use crate::limits::ROUNDS;
use crate::model::{Expr, LocalId, Repeat, Rule, Value};
use crate::odds::budget::Work;
use crate::odds::distribution::{Dist, Mix, Outcome, Weight};
use crate::operate::int;

/// How a `repeat` starts: what no round changes, and then the values of the assigned locals.
fn parts(start: &Outcome) -> (&Value, &Value) {
    let [fixed, assigned] = start.value.elements() else { unreachable!("a start has two parts") };
    (fixed, assigned)
}

impl Evaluation<'_> {
    /// The result of a rule's body after its rounds. Worlds that differ only in the locals that the
    /// rounds assign go through them together, since they soon reach the same states.
    pub(super) fn after_rounds(
        &mut self,
        rule: &Rule,
        repeat: &Repeat,
        worlds: &Worlds,
        call: Call,
    ) -> Work<Dist> {
        let lets = rule.lets.iter().map(|binding| binding.local);
        let assigned: Vec<LocalId> = lets.filter(|local| rule.assigns(*local)).collect();
        let fixed: Vec<LocalId> =
            worlds.locals.iter().copied().filter(|local| !rule.assigns(*local)).collect();
        let starts = self.then(&worlds.values, &mut |this, world| {
            this.set_all(call.frame, &worlds.locals, world.elements())?;
            let fixed = this.values_of(&fixed, call.frame)?;
            let assigned = Value::List(this.values_of(&assigned, call.frame)?.into());
            this.untraced(&repeat.at_most, call.frame)?.map(this.budget, &mut |at_most, _| {
                let fixed =
                    Value::List([&at_most.value].into_iter().chain(&fixed).cloned().collect());
                Ok(Outcome::plain(Value::List([fixed, assigned.clone()].into())))
            })
        })?;

        let (starts, mut mix) = (starts.iter().collect::<Vec<_>>(), Mix::default());
        for alike in starts.chunk_by(|a, b| parts(a.0).0 == parts(b.0).0) {
            let (at_most, values) = parts(alike[0].0).0.elements().split_at(1);
            self.set_all(call.frame, &fixed, values)?;
            let weight: Weight = alike.iter().map(|(_, weight)| *weight).sum();
            let states = alike.iter().map(|(start, weight)| {
                (start.leading_to(parts(start).1.clone()), (*weight).clone())
            });
            let start = Dist::sorted(states.collect(), weight.clone()).simplified(self.budget)?;
            let at_most = int(&at_most[0]).clamp(0, ROUNDS.max as i128) as usize;
            let ends = self.rounds(repeat, &assigned, &start, at_most, call.frame)?;
            let result = self.then(&ends, &mut |this, end| {
                this.set_all(call.frame, &assigned, end.elements())?;
                this.body(rule, call)
            })?;
            mix.add(weight, result, self.budget)?;
        }
        mix.finish(self.budget)
    }

    fn values_of(&mut self, locals: &[LocalId], frame: Frame) -> Work<Vec<Value>> {
        locals.iter().map(|local| Ok(self.read(*local, frame)?.at(0).0.value.clone())).collect()
    }

    /// What a step of a round assigns. Its routes split the states, so they may have to be dropped.
    fn assigned_value(&mut self, expr: &Expr, frame: Frame) -> Work<Dist> {
        let dist = self.eval(expr, frame)?;
        match self.round_routes {
            RoundRoutes::Dropped => return dist.without_routes(self.budget),
            _ if dist.has_routes() => self.round_routes = RoundRoutes::Kept,
            _ => {}
        }
        Ok(dist)
    }

    /// The values that the `assigned` locals have after the rounds, as lists.
    fn rounds(
        &mut self,
        repeat: &Repeat,
        assigned: &[LocalId],
        start: &Dist,
        at_most: usize,
        frame: Frame,
    ) -> Work<Dist> {
        let (mut chain, mut tests) = (Chain::new(start), Moves::default());
        let mut moves: Vec<Moves> = repeat.steps.iter().map(|_| Moves::default()).collect();
        let value_of = |expr, evaluate: fn(&mut Self, &Expr, Frame) -> Work<Dist>| {
            move |this: &mut Self, state: &[Value]| {
                this.set_all(frame, assigned, state)?;
                evaluate(this, expr, frame)
            }
        };
        for rounds_left in (0..at_most).rev() {
            let mark = chain.mark();
            if let Some(until) = &repeat.until {
                let goes_on = |_: &mut Vec<Value>, ends: &Value| *ends == Value::Bool(false);
                self.step(&mut chain, &mut tests, &value_of(until, Self::untraced), &goes_on)?;
            }
            if chain.is_over() {
                break;
            }
            for (step, moves) in repeat.steps.iter().zip(&mut moves) {
                let place = assigned.iter().position(|local| *local == step.local);
                let place = place.expect("a step assigns to a `let`");
                let assign = |state: &mut Vec<Value>, value: &Value| {
                    state[place] = value.clone();
                    true
                };
                let draw = value_of(&step.value, Self::assigned_value);
                self.step(&mut chain, moves, &draw, &assign)?;
            }
            self.budget.expect(chain.steps_ahead(&mark, rounds_left))?;
        }
        chain.finish(self.budget)
    }
}
