//! Processes of many rounds, followed by their states and not by their paths.

use std::collections::HashMap;

use num_bigint::BigUint;
use num_traits::Zero;

use super::call::Call;
use super::{Evaluator, Frame, RoundRoutes};
use crate::model::{Expr, LocalId, Repeat, Value};
use crate::odds::budget::{Budget, Work, words};
use crate::odds::distribution::{Dist, Outcome, gcd};
use crate::operate::int;

/// The odds of being in each state, which is a list with the route that has led to it.
pub struct Chain {
    states: Vec<Outcome>,
    numbers: HashMap<Outcome, usize>,
    going: Weights,
    ended: Weights,
    total: BigUint,
}

/// The state that follows another when a value is drawn there, unless that ends the process.
type Next<'a> = dyn Fn(&[Value], &Value) -> Option<Vec<Value>> + 'a;

/// Weights by the number of a state.
#[derive(Default)]
struct Weights {
    all: Vec<BigUint>,
    /// The states whose weights are not 0.
    present: Vec<usize>,
}

/// What one kind of step does from each state that it has been tried in. No next state is an end.
#[derive(Default)]
pub struct Moves(Vec<Option<Move>>);

#[derive(Clone)]
struct Move {
    next: Vec<(Option<usize>, BigUint)>,
    total: BigUint,
}

impl Weights {
    fn add(&mut self, state: usize, weight: &BigUint) {
        if self.all.len() <= state {
            self.all.resize(state + 1, BigUint::ZERO);
        }
        self.present.extend(self.all[state].is_zero().then_some(state));
        self.all[state] += weight;
    }

    fn drain(&mut self) -> Vec<(usize, BigUint)> {
        self.present.drain(..).map(|state| (state, std::mem::take(&mut self.all[state]))).collect()
    }
}

impl Chain {
    pub fn new(start: Vec<Value>) -> Self {
        let (going, ended) = Default::default();
        let mut chain =
            Self { states: Vec::new(), numbers: HashMap::new(), going, ended, total: BigUint::ONE };
        let start = chain.number(Outcome::plain(Value::List(start.into())));
        chain.going.add(start, &BigUint::ONE);
        chain
    }

    fn number(&mut self, state: Outcome) -> usize {
        *self.numbers.entry(state).or_insert_with_key(|state| {
            self.states.push(state.clone());
            self.states.len() - 1
        })
    }

    fn is_over(&self) -> bool {
        self.going.present.is_empty()
    }

    /// Takes a step from every state that is still going, whose moves are known.
    fn advance(&mut self, Moves(moves): &Moves, budget: &mut Budget) -> Work<()> {
        let going = self.going.drain();
        let of = |state: usize| moves[state].as_ref().expect("the moves were worked out first");
        let mut factors: HashMap<&BigUint, BigUint> = HashMap::new();
        let mut common = BigUint::ONE;
        for total in going.iter().map(|(state, _)| &of(*state).total) {
            if factors.insert(total, BigUint::ZERO).is_none() {
                let shared = gcd(&common, total, budget)?;
                common = budget.multiply(&common, &(total / shared))?;
            }
        }
        for (total, factor) in &mut factors {
            *factor = budget.divide(&common, total)?;
        }
        if common != BigUint::ONE {
            for &state in &self.ended.present {
                self.ended.all[state] = budget.multiply(&self.ended.all[state], &common)?;
            }
            self.total = budget.multiply(&self.total, &common)?;
        }
        for (state, mut unit) in going {
            let Move { next, total } = of(state);
            if *total != common {
                unit = budget.multiply(&unit, &factors[total])?;
            }
            budget.charge(2 + next.len() * (1 + words(&unit) / 4))?;
            for (next, ways) in next {
                let (weights, state) =
                    next.map_or((&mut self.ended, state), |next| (&mut self.going, next));
                if *ways == BigUint::ONE {
                    weights.add(state, &unit)
                } else {
                    weights.add(state, &budget.multiply(&unit, ways)?)
                }
            }
        }
        Ok(())
    }

    pub fn finish(mut self, budget: &mut Budget) -> Work<Dist> {
        self.going.drain().iter().for_each(|(state, weight)| self.ended.add(*state, weight));
        let ended = self.ended.drain().into_iter();
        let mut outcomes: Vec<_> =
            ended.map(|(state, weight)| (self.states[state].clone(), weight)).collect();
        budget.charge(outcomes.len() * 16)?;
        outcomes.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Ok(Dist::sorted(outcomes, self.total))
    }
}

impl Evaluator<'_> {
    /// Takes one step, which `draw`s something in each state and goes to the `next` for that.
    pub(super) fn step(
        &mut self,
        chain: &mut Chain,
        moves: &mut Moves,
        draw: &dyn Fn(&mut Self, &[Value]) -> Work<Dist>,
        next: &Next<'_>,
    ) -> Work<()> {
        self.budget.charge(8)?;
        moves.0.resize(chain.states.len(), None);
        for position in 0..chain.going.present.len() {
            let number = chain.going.present[position];
            if moves.0[number].is_some() {
                continue;
            }
            let state = chain.states[number].clone();
            let drawn = draw(self, state.value.elements())?;
            let mut targets = Vec::with_capacity(drawn.len());
            for (outcome, ways) in drawn.iter() {
                self.budget.charge(8)?;
                state.weigh(&mut self.budget)?;
                let values = next(state.value.elements(), &outcome.value);
                let target = values.map(|it| state.joined(outcome, Value::List(it.into())));
                targets.push((target.map(|it| chain.number(it)), ways.clone()));
            }
            moves.0[number] = Some(Move { next: targets, total: drawn.total().clone() });
        }
        chain.advance(moves, &mut self.budget)
    }

    /// What a step of a round assigns. Its routes split the states, so they may have to be dropped.
    fn assigned_value(&mut self, expr: &Expr, frame: Frame) -> Work<Dist> {
        let dist = self.eval(expr, frame)?;
        match self.round_routes {
            RoundRoutes::Dropped => return dist.without_routes(&mut self.budget),
            _ if dist.has_routes() => self.round_routes = RoundRoutes::Kept,
            _ => {}
        }
        Ok(dist)
    }

    /// The values that the `assigned` locals have after the rounds, as lists.
    pub(super) fn rounds(
        &mut self,
        repeat: &Repeat,
        assigned: &[LocalId],
        start: &[Value],
        call: Call,
    ) -> Work<Dist> {
        let at_most = self.untraced(&repeat.at_most, call.frame)?;
        self.then(&at_most, &mut |this, at_most| {
            let mut chain = Chain::new(start.to_vec());
            let mut tests = Moves::default();
            let mut moves: Vec<Moves> = repeat.steps.iter().map(|_| Moves::default()).collect();
            let value_of = |expr, evaluate: fn(&mut Self, &Expr, Frame) -> Work<Dist>| {
                move |this: &mut Self, state: &[Value]| {
                    this.set_all(call.frame, assigned, state)?;
                    evaluate(this, expr, call.frame)
                }
            };
            for _ in 0..int(at_most) {
                if let Some(until) = &repeat.until {
                    let next = |state: &[Value], ends: &Value| {
                        (*ends == Value::Bool(false)).then(|| state.to_vec())
                    };
                    this.step(&mut chain, &mut tests, &value_of(until, Self::untraced), &next)?;
                }
                if chain.is_over() {
                    break;
                }
                for (step, moves) in repeat.steps.iter().zip(&mut moves) {
                    let next = |state: &[Value], value: &Value| {
                        let parts = assigned.iter().zip(state);
                        Some(
                            parts
                                .map(|(local, old)| if *local == step.local { value } else { old })
                                .cloned()
                                .collect(),
                        )
                    };
                    this.step(
                        &mut chain,
                        moves,
                        &value_of(&step.value, Self::assigned_value),
                        &next,
                    )?;
                }
            }
            chain.finish(&mut this.budget)
        })
    }
}
