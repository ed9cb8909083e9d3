//! Processes of many steps, followed by their states and not by their paths.

use std::sync::Arc;

use foldhash::HashMap;

use super::Evaluation;
use crate::model::Value;
use crate::odds::Route;
use crate::odds::budget::{Budget, QUICK_PRODUCTS_PER_STEP, Work, product_steps};
use crate::odds::distribution::{Dist, Outcome, Weight};

/// Stands for the next state where a move ends the process.
const END: u32 = u32::MAX;

/// The odds of being in each state, which is a list with the route that has led to it.
pub struct Chain {
    states: Vec<Outcome>,
    numbers: HashMap<Route, HashMap<Arc<[Value]>, u32>>,
    going: Weights,
    ended: Weights,
    total: Weight,
    /// The work of passing weights along since the last [`Chain::mark`].
    load: Load,
}

/// Changes a state into the one that follows when a value is drawn there, and says whether the
/// process goes on.
type Next<'a> = dyn Fn(&mut Vec<Value>, &Value) -> bool + 'a;

/// Weights by the number of a state.
#[derive(Default)]
struct Weights {
    all: Vec<Weight>,
    /// The states whose weights are not 0.
    present: Vec<u32>,
}

/// What one kind of step does from each state that it has been tried in.
#[derive(Default)]
pub struct Moves {
    by_state: Vec<Option<Move>>,
    /// The last draw that was seen. Most states have the same odds as the one before.
    last: Option<(Dist, Arc<Ways>)>,
}

#[derive(Clone)]
struct Move {
    next: Vec<u32>,
    ways: Arc<Ways>,
}

/// The weight of going to each next state.
struct Ways {
    each: Vec<Weight>,
    total: Weight,
    /// How many are not 1, and so take a multiplication.
    products: usize,
}

#[derive(Clone, Copy, Default)]
struct Load {
    steps: usize,
    /// The quarter steps that it would have taken more, had each weight been a word longer.
    per_word: usize,
}

/// The states that were going at some time, with the bits in their weights.
pub struct Mark(Vec<(u32, u64)>);

fn bits(weight: &Weight) -> u64 {
    weight.whole().map_or(0, |whole| whole.bits())
}

impl Weights {
    #[inline(always)]
    fn add_product(&mut self, state: u32, a: &Weight, b: &Weight) {
        let sum = &mut self.all[state as usize];
        if !sum.add_quick_product(a, b) {
            if sum.is_zero() {
                self.present.push(state);
            }
            sum.add_product(a, b);
        }
    }

    fn iter(&self) -> impl Iterator<Item = (u32, &Weight)> {
        self.present.iter().map(|&state| (state, &self.all[state as usize]))
    }

    fn drain(&mut self) -> Vec<(u32, Weight)> {
        let taken = |state: u32| (state, std::mem::take(&mut self.all[state as usize]));
        self.present.drain(..).map(taken).collect()
    }
}

impl Moves {
    fn ways(&mut self, drawn: &Dist, budget: &mut Budget) -> Work<Arc<Ways>> {
        if let Some((last, ways)) = &self.last
            && last.iter().map(|(_, weight)| weight).eq(drawn.iter().map(|(_, weight)| weight))
        {
            return Ok(ways.clone());
        }
        budget.charge(3 * drawn.len())?;
        let mut each: Vec<Weight> = drawn.iter().map(|(_, weight)| weight.clone()).collect();
        let mut total = drawn.total().clone();
        if budget.is_numeric {
            for weight in &mut each {
                *weight = weight.over(&total, budget)?;
            }
            total = Weight::ONE;
        }
        let products = each.iter().filter(|weight| **weight != Weight::ONE).count();
        let ways = Arc::new(Ways { each, total, products });
        self.last = Some((drawn.clone(), ways.clone()));
        Ok(ways)
    }
}

impl Chain {
    /// A process that starts in a state drawn from `start`.
    pub fn new(start: &Dist) -> Self {
        let (states, numbers, going, ended, load) = Default::default();
        let mut chain = Self { states, numbers, going, ended, total: start.total().clone(), load };
        for (state, weight) in start.iter() {
            let number = chain.number(state.value.elements(), &state.route);
            chain.going.add_product(number, weight, &Weight::ONE);
        }
        chain
    }

    fn number(&mut self, values: &[Value], route: &Route) -> u32 {
        if let Some(known) = self.numbers.get(route).and_then(|numbers| numbers.get(values)) {
            return *known;
        }
        let (number, values) = (self.states.len() as u32, Arc::<[Value]>::from(values));
        self.numbers.entry(route.clone()).or_default().insert(values.clone(), number);
        self.states.push(Outcome { value: Value::List(values), route: route.clone() });
        self.going.all.push(Weight::ZERO);
        self.ended.all.push(Weight::ZERO);
        number
    }

    pub fn is_over(&self) -> bool {
        self.going.present.is_empty()
    }

    /// Notes where the process stands before a round.
    pub fn mark(&mut self) -> Mark {
        self.load = Load::default();
        let weighed = |&state: &u32| (state, bits(&self.going.all[state as usize]));
        Mark(self.going.present.iter().map(weighed).collect())
    }

    /// Whether the very states that were going at `mark` still are, as they then are in every round.
    pub fn is_steady(&self, Mark(before): &Mark) -> bool {
        before.len() == self.going.present.len()
            && before.iter().all(|&(state, _)| !self.going.all[state as usize].is_zero())
    }

    /// The weight of the states that are still going, and that of those that have ended.
    pub fn weights(&self) -> [Weight; 2] {
        [&self.going, &self.ended].map(|side| side.iter().map(|(_, weight)| weight).sum())
    }

    /// The states that are still going and those that have ended, where there are some of each.
    pub fn sides(&self, budget: &mut Budget) -> Work<[Dist; 2]> {
        budget.charge((self.going.present.len() + self.ended.present.len()) * 16)?;
        Ok([&self.going, &self.ended].map(|side| {
            let total = side.iter().map(|(_, weight)| weight).sum();
            self.in_order(side, total)
        }))
    }

    fn in_order(&self, side: &Weights, total: Weight) -> Dist {
        let each = side
            .iter()
            .map(|(state, weight)| (self.states[state as usize].clone(), weight.clone()));
        let mut outcomes: Vec<_> = each.collect();
        outcomes.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Dist::sorted(outcomes, total)
    }

    /// The steps that `rounds` more are sure to take, if they are like the one since `mark`.
    ///
    /// If every state that was going still is, none will ever stop. Rounds are linear, so if every
    /// weight has grown by some factor, it will again in each round to come.
    pub fn steps_ahead(&self, Mark(before): &Mark, rounds: usize) -> usize {
        let mut least_growth = u64::MAX;
        for &(state, old_bits) in before {
            let weight = &self.going.all[state as usize];
            match bits(weight).checked_sub(old_bits + 1) {
                Some(growth) => least_growth = least_growth.min(growth),
                None if weight.whole().is_none() => least_growth = 0,
                None => return 0,
            }
        }
        let Load { steps, per_word } = self.load;
        let words_gained = (least_growth as usize).saturating_mul(rounds * rounds / 2) / 64;
        let ahead =
            steps.saturating_mul(rounds).saturating_add(per_word.saturating_mul(words_gained) / 4);
        // Each charge is rounded down, so the sum of them may be less.
        ahead - ahead / 4
    }

    /// Takes a step from every state that is still going, whose moves are known.
    fn advance(&mut self, moves: &Moves, budget: &mut Budget) -> Work<()> {
        let going = self.going.drain();
        let of = |state: u32| {
            moves.by_state[state as usize].as_ref().expect("the moves were worked out first")
        };
        // Whole weights are brought to one total. Floats already are.
        let (mut common, mut factors) = (Weight::ONE, HashMap::default());
        if !budget.is_numeric {
            for total in going.iter().map(|(state, _)| &of(*state).ways.total) {
                if factors.insert(total.whole(), total.clone()).is_none() {
                    common = common.common_multiple(total, budget)?;
                }
            }
            for factor in factors.values_mut() {
                *factor = common.over(factor, budget)?;
            }
        }
        if common != Weight::ONE {
            for &state in &self.ended.present {
                let weight = &mut self.ended.all[state as usize];
                *weight = weight.times(&common, budget)?;
            }
            self.total = self.total.times(&common, budget)?;
        }
        for (state, mut unit) in going {
            let Move { next, ways } = of(state);
            if !budget.is_numeric && ways.total != common {
                unit = unit.times(&factors[&ways.total.whole()], budget)?;
            }
            let steps = if budget.is_numeric {
                1 + next.len() / QUICK_PRODUCTS_PER_STEP
            } else {
                self.load.per_word += next.len() + 2 * ways.products;
                let products = ways.products * product_steps(unit.words(), ways.total.words());
                2 + next.len() * (1 + unit.words() / 4) + products
            };
            budget.charge(steps)?;
            self.load.steps += steps;
            for (&next, ways) in next.iter().zip(&ways.each) {
                match next {
                    END => self.ended.add_product(state, &unit, ways),
                    _ => self.going.add_product(next, &unit, ways),
                }
            }
        }
        Ok(())
    }

    pub fn finish(mut self, budget: &mut Budget) -> Work<Dist> {
        for (state, weight) in self.going.drain() {
            self.ended.add_product(state, &weight, &Weight::ONE);
        }
        budget.charge(self.ended.present.len() * 16)?;
        Ok(self.in_order(&self.ended, self.total.clone()))
    }
}

impl Evaluation<'_> {
    /// Takes one step, which `draw`s something in each state and goes to the `next` for that.
    pub(super) fn step(
        &mut self,
        chain: &mut Chain,
        moves: &mut Moves,
        draw: &dyn Fn(&mut Self, &[Value]) -> Work<Dist>,
        next: &Next<'_>,
    ) -> Work<()> {
        self.budget.charge(8)?;
        moves.by_state.resize(chain.states.len(), None);
        let mut values = Vec::new();
        for position in 0..chain.going.present.len() {
            let number = chain.going.present[position] as usize;
            if moves.by_state[number].is_some() {
                continue;
            }
            let state = chain.states[number].clone();
            let drawn = draw(self, state.value.elements())?;
            let (before, known) = (self.budget.spent(), chain.states.len());
            state.weigh(self.budget)?;
            let state_steps = self.budget.spent() - before;
            self.budget.charge(drawn.len().saturating_mul(state_steps / 2))?;
            let mut targets = Vec::with_capacity(drawn.len());
            for (outcome, _) in drawn.iter() {
                state.value.elements().clone_into(&mut values);
                targets.push(match next(&mut values, &outcome.value) {
                    true => chain.number(&values, &state.route.then(&outcome.route)),
                    false => END,
                });
            }
            self.budget.charge((chain.states.len() - known) * (8 + state_steps / 2))?;
            let ways = moves.ways(&drawn, self.budget)?;
            moves.by_state[number] = Some(Move { next: targets, ways });
        }
        chain.advance(moves, self.budget)
    }
}
