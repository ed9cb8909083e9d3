//! A rule's `repeat`.

use super::call::{Call, Worlds};
use super::chain::{Chain, Moves};
use super::{Evaluation, Frame, RoundRoutes};
use crate::limits::ROUNDS;
use crate::model::{Expr, LocalId, Repeat, Rule, Value};
use crate::odds::budget::Work;
use crate::odds::distribution::{Dist, Mix, Outcome, Weight};
use crate::operate::int;

/// Numeric rounds end early once all later ones together could change the odds of no result by more
/// than one part in this many.
const PRECISION: u64 = 100_000_000_000_000;

/// The rounds between two searches for the rarest result, each of which costs several rounds.
const ROUNDS_BETWEEN_TRIES: usize = 12;

/// Gives the results of a rule's body, from the values that the assigned locals end with.
type Finish<'a, 'p> = dyn Fn(&mut Evaluation<'p>, &Dist) -> Work<Dist> + 'a;

/// How a `repeat` starts: what no round changes, and then the values of the assigned locals.
fn parts(start: &Outcome) -> (&Value, &Value) {
    let [fixed, assigned] = start.value.elements() else { unreachable!("a start has two parts") };
    (fixed, assigned)
}

impl<'p> Evaluation<'p> {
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
            let finish = |this: &mut Self, ends: &Dist| {
                this.then(ends, &mut |this, end| {
                    this.set_all(call.frame, &assigned, end.elements())?;
                    this.body(rule, call)
                })
            };
            let result = self.rounds(repeat, &assigned, (&start, &finish), at_most, call.frame)?;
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

    /// The results after the rounds. A state is a list of the values of the `assigned` locals.
    fn rounds(
        &mut self,
        repeat: &Repeat,
        assigned: &[LocalId],
        (start, finish): (&Dist, &Finish<'_, 'p>),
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
        let may_end_early = self.budget.is_numeric && repeat.until.is_some();
        let (mut next_try, mut rarest) = (at_most, Weight::ZERO);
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
            if !may_end_early {
                self.budget.expect(chain.steps_ahead(&mark, rounds_left))?;
            } else if chain.is_steady(&mark) {
                let [going, ended] = chain.weights();
                let doubt = going.times(&PRECISION.into(), self.budget)?;
                let is_below = |weight: &Weight| doubt.compare(weight).is_lt();
                if rounds_left < next_try && is_below(&ended) && !is_below(&rarest) {
                    rarest = self.rarest_share(&chain, finish)?.times(&ended, self.budget)?;
                    // What a steady chain has not ended with by now, it never will.
                    next_try = if rarest.is_zero() {
                        0
                    } else {
                        rounds_left.saturating_sub(ROUNDS_BETWEEN_TRIES)
                    };
                }
                if is_below(&rarest) {
                    break;
                }
            }
        }
        let ends = chain.finish(self.budget)?;
        finish(self, &ends)
    }

    /// The share that the rarest result of a steady chain has among the states that have ended. It
    /// is zero if some result comes only from running out of rounds.
    fn rarest_share(&mut self, chain: &Chain, finish: &Finish<'_, 'p>) -> Work<Weight> {
        let [going, ended] = chain.sides(self.budget)?;
        let (late, known) = (finish(self, &going)?, finish(self, &ended)?);
        // Both are in ascending order.
        let mut results = known.iter().map(|(outcome, _)| outcome);
        if !late.iter().all(|(outcome, _)| results.any(|result| result == outcome)) {
            return Ok(Weight::ZERO);
        }
        let rarest = known.iter().map(|(_, weight)| weight).min_by(|a, b| a.compare(b));
        rarest.expect("there are results").over(known.total(), self.budget)
    }
}
