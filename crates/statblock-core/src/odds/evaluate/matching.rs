//! The body `match`, with its rerolls.

use super::call::Call;
use super::{Evaluation, Frame};
use crate::model::{Expr, MatchRow, Outcome, Pattern, Value};
use crate::odds::budget::Work;
use crate::odds::distribution::{self, Cascade, Dist};
use crate::odds::{Burden, Route};
use crate::operate::int;
use foldhash::HashMap;

/// A choice is a list of a row's position and then the values that its pattern and `when` bound.
fn chosen_row(choice: &Value) -> (usize, &[Value]) {
    let (position, bound) = choice.elements().split_first().expect("a row is chosen");
    (int(position) as usize, bound)
}

impl Evaluation<'_> {
    /// Whether a pattern fits, in which case its locals are bound.
    pub(super) fn fits(&mut self, pattern: &Pattern, value: &Value, frame: Frame) -> Work<bool> {
        let mut steps = 0;
        let fits = crate::operate::fits(pattern, value, &mut |bound, part| {
            steps += 1;
            bound.into_iter().for_each(|local| self.set(frame, local, part.clone()));
        });
        self.budget.charge(steps).map(|()| fits)
    }

    pub(super) fn match_rows(
        &mut self,
        subject: &Expr,
        rows: &[MatchRow],
        call: Call,
    ) -> Work<Dist> {
        let index = &call.plan.index;
        let subject = match &index.band_starts {
            Some(starts) => self.banded(subject, &|| starts.clone(), call.frame)?,
            None => self.eval(subject, call.frame)?,
        };
        let choice = if index.rerolling.is_empty() {
            self.choose(&subject, rows, &[], call)?
        } else {
            self.blaming(Burden::Rerolls(call.rule), &mut |this| {
                this.choose_with_rerolls(&subject, rows, call)
            })?
        };
        self.then(&choice, &mut |this, choice| {
            if *choice == Value::None {
                return this.no_row(call);
            }
            let (position, bound) = chosen_row(choice);
            let row = &rows[position];
            let locals = row.on.bound().into_iter().chain(row.when.iter().flat_map(Expr::bound));
            for (local, value) in locals.zip(bound) {
                this.set(call.frame, local, value.clone());
            }
            let Outcome::Then(then) = &rows[position].outcome else {
                unreachable!("every reroll has been played out")
            };
            let route = call.route(position, None);
            this.result(then, call.frame, call.gather)?.after(&route, this.budget)
        })
    }

    /// The row that one value of the subject picks, when those in `spent` are passed over.
    fn choose(
        &mut self,
        subject: &Dist,
        rows: &[MatchRow],
        spent: &[usize],
        call: Call,
    ) -> Work<Dist> {
        self.then(subject, &mut |this, subject| {
            this.budget.charge(12)?;
            this.budget.weigh(subject)?;
            let mut choices = Cascade::default();
            for position in call.plan.index.candidates(subject) {
                let row = &rows[position];
                if !this.fits(&row.on, subject, call.frame)?
                    || spent.binary_search(&position).is_ok()
                {
                    continue;
                }
                let mut choice = vec![Value::Int(position as i128)];
                for local in row.on.bound() {
                    choice.extend(this.read(local, call.frame)?.value().cloned());
                }
                let holds = this.holds(row.when.as_ref(), call)?;
                if !choices.push(this.chosen_if(&holds, &|verdict| {
                    Value::List([&choice, verdict.elements()].concat().into())
                })?) {
                    break;
                }
            }
            choices.finish(this.budget)
        })
    }

    /// The row that is picked in the end.
    ///
    /// A state is a `Struct` of how often each rerolling row has fired, or once another row is
    /// picked, a `List` of the rerolling rows that were used up by then. Only the latter decide
    /// which row that is, so that is left out until every state has ended.
    fn choose_with_rerolls(&mut self, subject: &Dist, rows: &[MatchRow], call: Call) -> Work<Dist> {
        let rerolling = &call.plan.index.rerolling;
        let is_spent = |row: &MatchRow, count: i128| match row.outcome {
            Outcome::Reroll(most) => count >= most.into(),
            Outcome::Then(_) => false,
        };
        let mut tries = HashMap::<Vec<usize>, Try>::default();
        let mut states = Dist::certain(Value::Struct(vec![Value::Int(0); rerolling.len()].into()));
        while matches!(states.at(0).0.value, Value::Struct(_)) {
            states = self.then(&states, &mut |this, state| {
                let Value::Struct(counts) = state else { return Ok(Dist::certain(state.clone())) };
                this.budget.charge(16 + 2 * counts.len())?;
                let spent = rerolling.iter().zip(counts.iter());
                let spent = spent.filter(|(row, count)| is_spent(&rows[**row], int(count)));
                let spent: Vec<usize> = spent.map(|(row, _)| *row).collect();
                if !tries.contains_key(&spent) {
                    let choice = this.choose(subject, rows, &spent, call)?;
                    tries.insert(spent.clone(), this.split(&choice, rerolling)?);
                }
                tries[&spent].reroll.map(this.budget, &mut |reroll, _| {
                    let Some(which) = reroll.value.as_int().map(|which| which as usize) else {
                        let spent = spent.iter().map(|row| Value::Int(*row as i128));
                        return Ok(distribution::Outcome::plain(Value::List(spent.collect())));
                    };
                    let mut counts = counts.to_vec();
                    let count = int(&counts[which]);
                    counts[which] = Value::Int(count + 1);
                    // A route names a row's first reroll only, so that routes stay few.
                    let route =
                        if count == 0 { call.route(rerolling[which], None) } else { Route::EMPTY };
                    Ok(distribution::Outcome { value: Value::Struct(counts.into()), route })
                })
            })?;
        }
        self.then(&states, &mut |_, spent| {
            let spent: Vec<usize> = spent.elements().iter().map(|row| int(row) as usize).collect();
            Ok(tries[&spent].ending.clone().expect("a state ended this way"))
        })
    }

    fn split(&mut self, choice: &Dist, rerolling: &[usize]) -> Work<Try> {
        let which = |choice: &Value| {
            rerolling.binary_search(&(int(choice.elements().first()?) as usize)).ok()
        };
        let reroll = choice.map(self.budget, &mut |choice, _| {
            let which = which(&choice.value).map_or(Value::None, |which| Value::Int(which as i128));
            Ok(distribution::Outcome::plain(which))
        })?;
        let ending = choice.given(&|choice| which(choice).is_none());
        Ok(Try { reroll: reroll.simplified(self.budget)?, ending })
    }
}

/// One evaluation of the subject, while some rerolling rows are used up.
struct Try {
    /// Which of the rerolling rows fires, if any.
    reroll: Dist,
    /// The choice, given that none fires; unless one always does.
    ending: Option<Dist>,
}
