//! A `one_of` that draws several different rows.

use std::collections::{BTreeSet, HashMap};

use num_bigint::BigUint;

use super::Evaluator;
use super::call::Call;
use super::chain::{Chain, Moves};
use super::lists::Join;
use super::rows::Choice;
use crate::model::{Row, Value};
use crate::odds::budget::{Work, words};
use crate::odds::distribution::{Dist, Mix, Outcome, gcd};
use crate::operate::int;

/// Rows that weigh the same and add the same, so that it only matters how many of them are drawn.
struct Kind {
    weight: u64,
    answer: Dist,
    rows: u64,
}

/// The states that have one answer so far.
struct Group {
    answer: Dist,
    /// The sum of each one's odds over the weight that it has left.
    all: BigUint,
    /// By kind, the same sum with each state counted once for every such row that it has drawn.
    drawn: Vec<BigUint>,
}

/// The kinds that a state has drawn.
fn drawn(state: &Outcome) -> impl Iterator<Item = usize> {
    state.value.elements().iter().map(|kind| int(kind) as usize)
}

impl Evaluator<'_> {
    fn kinds(&mut self, rows: &[Row], choices: &[Choice], call: Call) -> Work<Vec<Kind>> {
        let (mut kinds, mut known) = (Vec::<Kind>::new(), HashMap::new());
        for Choice { row, it, weight } in choices {
            self.set_it(&rows[*row], it, call)?;
            let route = call.route(*row, rows[*row].from.as_ref().map(|_| it));
            let answer = self.element(&rows[*row].then, call.frame, call.gather)?;
            let answer = answer.after(&route, &mut self.budget)?;
            let answer = self.without_idle_routes(answer, Join::of(call.gather))?;
            let position = match &answer {
                Dist::Certain(only) => {
                    self.budget.weigh(&only.value)?;
                    *known.entry((*weight, only.clone())).or_insert(kinds.len())
                }
                Dist::Spread(_) => kinds.len(),
            };
            match kinds.get_mut(position) {
                Some(kind) => kind.rows += 1,
                None => kinds.push(Kind { weight: *weight, answer, rows: 1 }),
            }
        }
        Ok(kinds)
    }

    /// The list of `count` different ones of `choices`, or the answer for it.
    pub(super) fn picks(
        &mut self,
        rows: &[Row],
        choices: &[Choice],
        count: i128,
        call: Call,
    ) -> Work<Dist> {
        let (join, count) = (Join::of(call.gather), count.min(choices.len() as i128));
        if count < 1 {
            return Ok(Dist::certain(join.nothing()));
        }
        let kinds = self.kinds(rows, choices, call)?;
        // A state lists the kinds that are drawn. It is sorted where their order tells nothing.
        let is_ordered = self.tracing || matches!(join, Join::Append);
        let draw = |this: &mut Self, taken: &[Value]| {
            this.budget.charge(kinds.len() * 3 + taken.len())?;
            let mut weights: Vec<u64> = kinds.iter().map(|it| it.weight * it.rows).collect();
            for kind in taken.iter().map(|kind| int(kind) as usize) {
                weights[kind] -= kinds[kind].weight;
            }
            let total = BigUint::from(weights.iter().sum::<u64>());
            let each = (0..).map(Value::Int).map(Outcome::plain);
            Ok(Dist::sorted(each.zip(weights.into_iter().map(BigUint::from)).collect(), total))
        };
        let next = |taken: &[Value], kind: &Value| {
            let at = if is_ordered { taken.len() } else { taken.partition_point(|it| it < kind) };
            Some([&taken[..at], std::slice::from_ref(kind), &taken[at..]].concat())
        };
        let mut chain = Chain::new(Vec::new());
        for _ in 1..count {
            self.step(&mut chain, &mut Moves::default(), &draw, &next)?;
        }
        let states = chain.finish(&mut self.budget)?;
        self.last_pick(&kinds, &states, join)
    }

    /// The answer after one more pick. States with one answer take it together, as if every row were
    /// left, less the rows that each has drawn. So the largest set of states is never listed.
    fn last_pick(&mut self, kinds: &[Kind], states: &Dist, join: Join) -> Work<Dist> {
        let whole: u64 = kinds.iter().map(|it| it.weight * it.rows).sum();
        let left = |state: &Outcome| whole - drawn(state).map(|it| kinds[it].weight).sum::<u64>();
        let mut common = BigUint::ONE;
        for total in states.iter().map(|(state, _)| left(state)).collect::<BTreeSet<_>>() {
            let missing = total / gcd(&common, &total.into(), &mut self.budget)?;
            common = self.budget.multiply(&common, &missing)?;
        }
        let (mut groups, mut known) = (Vec::<Group>::new(), HashMap::new());
        for (state, weight) in states.iter() {
            let answer =
                self.join_all(drawn(state).map(|it| kinds[it].answer.clone()).collect(), join)?;
            let position = match &answer {
                Dist::Certain(only) => *known.entry(only.clone()).or_insert(groups.len()),
                Dist::Spread(_) => groups.len(),
            };
            if position == groups.len() {
                self.budget.charge(4 * kinds.len())?;
                groups.push(Group {
                    answer,
                    all: BigUint::ZERO,
                    drawn: vec![BigUint::ZERO; kinds.len()],
                });
            }
            let share = self.budget.divide(&common, &left(state).into())?;
            let share = self.budget.multiply(&share, weight)?;
            self.budget.charge(8 + state.value.elements().len() * words(&share))?;
            drawn(state).for_each(|kind| groups[position].drawn[kind] += &share);
            groups[position].all += share;
        }
        let mut mix = Mix::default();
        for group in &groups {
            for (kind, drawn) in kinds.iter().zip(&group.drawn) {
                let weight = (&group.all * kind.rows - drawn) * kind.weight;
                if weight != BigUint::ZERO {
                    let answer = self.join(&group.answer, &kind.answer, join)?;
                    mix.add(weight, answer, &mut self.budget)?;
                }
            }
        }
        mix.finish(&mut self.budget)
    }
}
