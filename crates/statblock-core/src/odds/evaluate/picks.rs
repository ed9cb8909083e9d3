//! A `one_of` that draws several different rows.

use std::collections::HashMap;

use num_bigint::BigUint;

use super::Evaluator;
use super::call::Call;
use super::chain::{Chain, Moves};
use super::lists::Join;
use super::rows::Choice;
use crate::model::{Row, Value};
use crate::odds::budget::Work;
use crate::odds::distribution::{Dist, Outcome};
use crate::operate::int;

/// Rows that weigh the same and add the same, so that it only matters how many of them are drawn.
struct Kind {
    weight: u64,
    answer: Dist,
    rows: u64,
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
        for _ in 0..count {
            self.step(&mut chain, &mut Moves::default(), &draw, &next)?;
        }
        let taken = chain.finish(&mut self.budget)?;
        self.then(&taken, &mut |this, taken| {
            let answers = taken.elements().iter().map(|it| kinds[int(it) as usize].answer.clone());
            this.join_all(answers.collect(), join)
        })
    }
}
