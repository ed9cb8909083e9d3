//! A `one_of` that draws several different rows.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::Evaluation;
use super::call::Call;
use super::chain::{Chain, Moves};
use super::lists::Join;
use super::rows::Choice;
use crate::model::{Row, Value};
use crate::odds::budget::Work;
use crate::odds::distribution::{Dist, Mix, Outcome, Weight};
use crate::operate::int;

/// Rows that weigh the same and add the same, so that it only matters how many of them are drawn.
struct Kind {
    weight: u64,
    answer: Dist,
    rows: u64,
}

/// The states that have one answer so far. A state's share is its odds over the weight it has left.
struct Group {
    answer: Dist,
    /// The sum of the shares.
    all: Weight,
    /// By kind, the shares with each counted once for every such row that its state has drawn.
    /// A difference of floats would lose tiny odds, so numeric odds count the rows that are left.
    by_kind: Vec<Weight>,
}

/// The kinds that a state has drawn.
fn drawn(state: &Outcome) -> impl Iterator<Item = usize> {
    state.value.elements().iter().map(|kind| int(kind) as usize)
}

impl Evaluation<'_> {
    fn kinds(&mut self, rows: &[Row], choices: &[Choice], call: Call) -> Work<Vec<Kind>> {
        let (mut kinds, mut known) = (Vec::<Kind>::new(), HashMap::default());
        for Choice { row, it, verdict, weight } in choices {
            self.set_it(&rows[*row], it, call)?;
            self.assume(rows[*row].when.as_ref(), verdict, call.frame);
            let route = call.route(*row, rows[*row].from.as_ref().map(|_| it));
            let answer = self.element(&rows[*row].then, call.frame, call.gather)?;
            let answer = answer.after(&route, self.budget)?;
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
            let mut weights: Vec<u64> = kinds.iter().map(|kind| kind.weight * kind.rows).collect();
            for kind in taken.iter().map(|kind| int(kind) as usize) {
                weights[kind] -= kinds[kind].weight;
            }
            let total = Weight::from(weights.iter().sum::<u64>());
            let each = (0..).map(Value::Int).map(Outcome::plain);
            Ok(Dist::sorted(each.zip(weights.into_iter().map(Weight::from)).collect(), total))
        };
        let next = |taken: &mut Vec<Value>, kind: &Value| {
            let at =
                if is_ordered { taken.len() } else { taken.partition_point(|other| other < kind) };
            taken.insert(at, kind.clone());
            true
        };
        let mut chain = Chain::new(&Dist::certain(Value::List([].into())));
        for _ in 1..count {
            self.step(&mut chain, &mut Moves::default(), &draw, &next)?;
        }
        let states = chain.finish(self.budget)?;
        self.last_pick(&kinds, &states, join)
    }

    /// The answer after one more pick. States with one answer take it together, as if every row were
    /// left, less the rows that each has drawn. So the largest set of states is never listed.
    fn last_pick(&mut self, kinds: &[Kind], states: &Dist, join: Join) -> Work<Dist> {
        let whole: u64 = kinds.iter().map(|kind| kind.weight * kind.rows).sum();
        let left =
            |state: &Outcome| whole - drawn(state).map(|kind| kinds[kind].weight).sum::<u64>();
        let mut common = Weight::ONE;
        for total in states.iter().map(|(state, _)| left(state)).collect::<BTreeSet<_>>() {
            common = common.common_multiple(&total.into(), self.budget)?;
        }
        let (mut groups, mut known) = (Vec::<Group>::new(), HashMap::default());
        for (state, weight) in states.iter() {
            let answer =
                self.join_all(drawn(state).map(|kind| kinds[kind].answer.clone()).collect(), join)?;
            let position = match &answer {
                Dist::Certain(only) => *known.entry(only.clone()).or_insert(groups.len()),
                Dist::Spread(_) => groups.len(),
            };
            if position == groups.len() {
                self.budget.charge(4 * kinds.len())?;
                groups.push(Group {
                    answer,
                    all: Weight::ZERO,
                    by_kind: vec![Weight::ZERO; kinds.len()],
                });
            }
            let share =
                common.over(&left(state).into(), self.budget)?.times(weight, self.budget)?;
            self.budget.charge(8 + state.value.elements().len() * share.words())?;
            let group = &mut groups[position];
            if self.budget.is_numeric {
                self.budget.charge(kinds.len())?;
                let mut rows: Vec<u64> = kinds.iter().map(|kind| kind.rows).collect();
                drawn(state).for_each(|kind| rows[kind] -= 1);
                for (sum, rows) in group.by_kind.iter_mut().zip(rows) {
                    sum.add_product(&share, &rows.into());
                }
            } else {
                drawn(state).for_each(|kind| group.by_kind[kind] += &share);
                group.all += &share;
            }
        }
        let mut mix = Mix::default();
        for group in &groups {
            for (kind, counted) in kinds.iter().zip(&group.by_kind) {
                let rows_left = match (&group.all, counted) {
                    (Weight::Whole(all), Weight::Whole(drawn)) if !self.budget.is_numeric => {
                        (all * kind.rows - drawn).into()
                    }
                    _ => counted.clone(),
                };
                if !rows_left.is_zero() {
                    let weight = rows_left.times(&kind.weight.into(), self.budget)?;
                    let answer = self.join(&group.answer, &kind.answer, join)?;
                    mix.add(weight, answer, self.budget)?;
                }
            }
        }
        mix.finish(self.budget)
    }
}
