//! The bodies `first`, `one_of` and `all_of`.

use super::call::Call;
use super::conditions::FAILS;
use super::lists::Join;
use super::{Evaluation, unproved};
use crate::model::{Body, Expr, Row, Rule, Type, Value};
use crate::odds::Burden;
use crate::odds::budget::Work;
use crate::odds::distribution::{Cascade, Dist, Mix, Outcome};
use crate::operate::{added, elements_of, int};

const TRUE: Value = Value::Bool(true);

/// A row of a `one_of`, for one element of its `from`.
pub struct Choice {
    pub row: usize,
    pub it: Value,
    /// The verdict of its `when`.
    pub verdict: Value,
    pub weight: u64,
}

impl Evaluation<'_> {
    /// Runs `each` on the elements that a row stands for. A row with no `from` stands once.
    fn over_elements(
        &mut self,
        row: &Row,
        call: Call,
        each: &mut dyn FnMut(&mut Self, &[Value]) -> Work<Dist>,
    ) -> Work<Dist> {
        let Some(from) = &row.from else { return each(self, &[Value::None]) };
        let source = self.elements(from, call.frame)?;
        self.then(&source, &mut |this, source| each(this, elements_of(source)))
    }

    pub(super) fn set_it(&mut self, row: &Row, it: &Value, call: Call) -> Work<()> {
        if let Some(from) = &row.from {
            self.set(call.frame, from.local, it.clone());
        }
        self.budget.charge(3)
    }

    /// The verdicts of an optional condition.
    pub(super) fn holds(&mut self, when: Option<&Expr>, call: Call) -> Work<Dist> {
        let Some(when) = when else { return Ok(Dist::certain(TRUE)) };
        let tracing = std::mem::replace(&mut self.tracing, false);
        let verdicts = self.verdicts(when, call.frame);
        self.tracing = tracing;
        verdicts
    }

    /// The verdicts of a row's `when`, which fails too where its `chance` doesn't come up.
    fn applies(&mut self, row: &Row, call: Call) -> Work<Dist> {
        let holds = self.holds(row.when.as_ref(), call)?;
        let Some(chance) = &row.chance else { return Ok(holds) };
        self.then(&holds, &mut |this, holds| {
            if !this.assume(row.when.as_ref(), holds, call.frame) {
                return Ok(Dist::certain(holds.clone()));
            }
            let chance = this.untraced(chance, call.frame)?;
            let comes_up = this.comes_up(&chance)?;
            if *holds == TRUE {
                return Ok(comes_up);
            }
            comes_up.map(this.budget, &mut |truth, _| {
                Ok(Outcome::plain(if truth.value == TRUE { holds.clone() } else { FAILS }))
            })
        })
    }

    /// The `choice` of each verdict that holds, and else `none`.
    pub(super) fn chosen_if(
        &mut self,
        truth: &Dist,
        choice: &dyn Fn(&Value) -> Value,
    ) -> Work<Dist> {
        truth.map(self.budget, &mut |truth, _| {
            Ok(Outcome::plain(if truth.value == FAILS {
                Value::None
            } else {
                choice(&truth.value)
            }))
        })
    }

    /// The result of a row that has been chosen.
    fn take(
        &mut self,
        rows: &[Row],
        position: usize,
        [it, verdict]: [&Value; 2],
        call: Call,
    ) -> Work<Dist> {
        let row = &rows[position];
        self.set_it(row, it, call)?;
        self.assume(row.when.as_ref(), verdict, call.frame);
        let route = call.route(position, row.from.as_ref().map(|_| it));
        self.result(&row.then, call.frame, call.gather)?.after(&route, self.budget)
    }

    /// The result when no row applies.
    pub(super) fn no_row(&self, call: Call) -> Work<Dist> {
        self.allow_no_row(&self.pack[call.rule])?;
        Ok(Dist::certain(call.gather.map_or(Value::None, |_| Join::of(call.gather).nothing())))
    }

    pub(super) fn first(&mut self, rows: &[Row], call: Call) -> Work<Dist> {
        let mut choices = Cascade::default();
        for (position, row) in rows.iter().enumerate() {
            let choice = self.over_elements(row, call, &mut |this, elements| {
                let mut choices = Cascade::default();
                for it in elements {
                    this.set_it(row, it, call)?;
                    let applies = this.applies(row, call)?;
                    let choice = |verdict: &Value| {
                        Value::List([Value::Entry(position), it.clone(), verdict.clone()].into())
                    };
                    if !choices.push(this.chosen_if(&applies, &choice)?) {
                        break;
                    }
                }
                choices.finish(this.budget)
            })?;
            if !choices.push(choice) {
                break;
            }
        }
        let choice = choices.finish(self.budget)?;
        self.then(&choice, &mut |this, choice| match choice.elements() {
            [Value::Entry(position), it, verdict] => {
                this.take(rows, *position, [it, verdict], call)
            }
            _ => this.no_row(call),
        })
    }

    /// The rows of a `one_of` that can be drawn.
    fn choices(&mut self, rule: &Rule, call: Call) -> Work<Vec<Choice>> {
        if let (Body::OneOfChances(_, shares), None) = (&rule.body, self.referee) {
            let shares = shares.iter().enumerate().filter(|(_, share)| **share > 0);
            return Ok(shares
                .map(|(row, &weight)| Choice { row, it: Value::None, verdict: TRUE, weight })
                .collect());
        }
        // What steers a `one_of` is not random, or else the pack will fail its proof.
        let only = |dist: Dist| dist.at(0).0.value.clone();
        let is_of_chances = matches!(rule.body, Body::OneOfChances(..));
        let (mut choices, mut numbers) = (Vec::new(), Vec::new());
        for (position, row) in rule.body.rows().iter().enumerate() {
            let source = row.from.as_ref().map(|from| self.elements(from, call.frame));
            let source = source.transpose()?.map(only);
            for it in source.as_ref().map_or(&[Value::None][..], elements_of) {
                self.set_it(row, it, call)?;
                let verdict = only(self.holds(row.when.as_ref(), call)?);
                if verdict == FAILS {
                    continue;
                }
                numbers.push(match row.weight.as_ref().or(row.chance.as_ref()) {
                    Some(number) => only(self.untraced(number, call.frame)?),
                    None if is_of_chances => Value::None,
                    None => Value::Int(1),
                });
                choices.push(Choice { row: position, it: it.clone(), verdict, weight: 0 });
            }
        }
        // It is the proof that finds a rule's shares, and the scale of its weights.
        let weights = match self.referee {
            Some(_) => unproved::whole_weights(&numbers),
            None => numbers.iter().map(|number| rule.scaled_weight(number)).collect(),
        };
        let weighted = choices.into_iter().zip(weights).filter(|(_, weight)| *weight > 0);
        Ok(weighted.map(|(choice, weight)| Choice { weight, ..choice }).collect())
    }

    pub(super) fn one_of(&mut self, rule: &Rule, call: Call) -> Work<Dist> {
        let (rows, choices) = (rule.body.rows(), self.choices(rule, call)?);
        if let Some(pick) = &rule.pick {
            let count = self.untraced(pick, call.frame)?;
            return self.blaming(Burden::Picks(call.rule), &mut |this| {
                this.then(&count, &mut |this, count| this.picks(rows, &choices, int(count), call))
            });
        }
        let mut mix = Mix::default();
        for Choice { row, it, verdict, weight } in &choices {
            let result = self.take(rows, *row, [it, verdict], call)?;
            mix.add((*weight).into(), result, self.budget)?;
        }
        if choices.is_empty() { self.no_row(call) } else { mix.finish(self.budget) }
    }

    pub(super) fn all_of(&mut self, rows: &[Row], call: Call) -> Work<Dist> {
        let join = Join::of(call.gather);
        let mut answers = Vec::with_capacity(rows.len());
        for (position, row) in rows.iter().enumerate() {
            answers.push(self.over_elements(row, call, &mut |this, elements| {
                let mut answers = Vec::new();
                for it in elements {
                    this.set_it(row, it, call)?;
                    let applies = this.applies(row, call)?;
                    if applies.value() == Some(&Value::Bool(false)) {
                        continue;
                    }
                    answers.push(this.then(&applies, &mut |this, verdict| {
                        if this.assume(row.when.as_ref(), verdict, call.frame) {
                            this.given(row, position, it, call)
                        } else {
                            Ok(Dist::certain(join.nothing()))
                        }
                    })?);
                }
                this.join_all(answers, join)
            })?);
        }
        self.join_all(answers, join)
    }

    /// The answer for all that a row of `all_of` adds when it applies.
    fn given(&mut self, row: &Row, position: usize, it: &Value, call: Call) -> Work<Dist> {
        let join = Join::of(call.gather);
        let times = match &row.times {
            Some(times) => self.untraced(times, call.frame)?,
            None => Dist::certain(Value::Int(1)),
        };
        if int(&times.at(times.len() - 1).0.value) < 1 {
            return Ok(Dist::certain(join.nothing()));
        }
        let route = call.route(position, row.from.as_ref().map(|_| it));
        let once = self.added(&row.then, call)?.after(&route, self.budget)?;
        let once = self.without_idle_routes(once, join)?;
        if row.times.is_none() {
            return Ok(once);
        }
        // The counts come in ascending order, so each answer extends the one before.
        let (mut count, mut answer) = (0, Dist::certain(join.nothing()));
        self.then(&times, &mut |this, times| {
            let more = this.repeat(&once, int(times) - count, join)?;
            (count, answer) = (count.max(int(times)), this.join(&answer, &more, join)?);
            Ok(answer.clone())
        })
    }

    /// The answer for what one evaluation of a `then` adds.
    fn added(&mut self, then: &Expr, call: Call) -> Work<Dist> {
        let returns: &Type = self.pack[call.rule].returns.required();
        let element = returns.element().expect("`all_of` returns a list");
        if then.ty == *element {
            return self.element(then, call.frame, call.gather);
        }
        let holds_one = then.ty.required() == element;
        if call.gather.is_some() && !holds_one {
            return self.result(then, call.frame, call.gather);
        }
        let lists = self.eval(then, call.frame)?.map(self.budget, &mut |outcome, budget| {
            let elements = added(&outcome.value, &then.ty, element);
            budget.charge(2 * elements.len())?;
            Ok(outcome.leading_to(Value::List(elements.into())))
        })?;
        match call.gather {
            Some(gather) => self.gather_known(&lists, gather),
            None => Ok(lists),
        }
    }
}
