//! Calls, and the bodies of rules.

use super::{Machine, Store};
use crate::model::{Body, Expr, MatchRow, Outcome, Repeat, Row, Rule, RuleId, Source, Type, Value};
use crate::operate::{added, clamped, elements_of, fits, int};

impl<S: Store> Machine<'_, S> {
    /// Calls a rule whose arguments are the last slots, and takes those away.
    pub(super) fn call(&mut self, id: RuleId) -> Result<Value, S::Stop> {
        let (rule, caller) = (&self.model[id], self.frame);
        self.enter(self.slots.len() - rule.params.len(), &rule.locals);
        for (param, slot) in rule.params.iter().zip(&mut self.slots[self.frame..]) {
            *slot = clamped(rule, param, std::mem::replace(slot, Value::None));
        }
        for binding in &rule.lets {
            let value = self.eval(&binding.value)?;
            self.set(binding.local, value);
        }
        rule.repeat.iter().try_for_each(|repeat| self.repeat(repeat))?;
        let result = match &rule.body {
            Body::Value(value) => Some(self.eval(value)?),
            Body::Match(subject, rows) => self.matching(subject, rows)?,
            Body::First(rows) => self.first(rows)?,
            Body::OneOf(_) | Body::OneOfChances(..) => self.one_of(rule)?,
            Body::AllOf(rows) => Some(self.all_of(rows, &rule.returns)?),
        };
        let result = result.map_or_else(|| self.store.no_row(rule), Ok)?;
        self.slots.truncate(self.frame);
        self.frame = caller;
        Ok(result)
    }

    fn matching(&mut self, subject: &Expr, rows: &[MatchRow]) -> Result<Option<Value>, S::Stop> {
        // The position of each row that has rerolled, once for each time.
        let mut rerolled: Vec<usize> = Vec::new();
        'roll: loop {
            let value = self.eval(subject)?;
            for (position, row) in rows.iter().enumerate() {
                let is_spent = matches!(row.outcome, Outcome::Reroll(most)
                    if rerolled.iter().filter(|&&row| row == position).count() >= most as usize);
                let mut bind = |bound: Option<_>, part: &Value| {
                    bound.into_iter().for_each(|local| self.set(local, part.clone()))
                };
                if is_spent
                    || !fits(&row.on, &value, &mut bind)
                    || !self.holds_if_any(row.when.as_ref())?
                {
                    continue;
                }
                match &row.outcome {
                    Outcome::Then(then) => return self.eval(then).map(Some),
                    Outcome::Reroll(_) => rerolled.push(position),
                }
                continue 'roll;
            }
            return Ok(None);
        }
    }

    fn holds_if_any(&mut self, condition: Option<&Expr>) -> Result<bool, S::Stop> {
        condition.map_or(Ok(true), |condition| self.holds(condition))
    }

    /// Runs `visit` for each element for which a row applies, until it gives a value.
    fn each(
        &mut self,
        row: &Row,
        mut visit: impl FnMut(&mut Self) -> Result<Option<Value>, S::Stop>,
    ) -> Result<Option<Value>, S::Stop> {
        let mut once = |this: &mut Self| {
            let applies = this.holds_if_any(row.when.as_ref())?
                && row.chance.as_ref().map_or(Ok(true), |chance| this.comes_up(chance))?;
            if applies { visit(this) } else { Ok(None) }
        };
        let Some(from) = &row.from else { return once(self) };
        let (entries, value) = match &from.source {
            Source::Table(table) => (self.model[*table].entries.len(), Value::None),
            Source::Value(source) => (0, self.eval(source)?),
        };
        for it in (0..entries).map(Value::Entry).chain(elements_of(&value).iter().cloned()) {
            self.set(from.local, it);
            if let Some(result) = once(self)? {
                return Ok(Some(result));
            }
        }
        Ok(None)
    }

    fn repeat(&mut self, Repeat { at_most, until, steps }: &Repeat) -> Result<(), S::Stop> {
        for _ in 0..int(&self.eval(at_most)?).min(crate::limits::ROUNDS.max as i128) {
            if until.as_ref().map_or(Ok(false), |until| self.holds(until))? {
                break;
            }
            for step in steps {
                let value = self.eval(&step.value)?;
                self.set(step.local, value);
            }
        }
        Ok(())
    }

    fn first(&mut self, rows: &[Row]) -> Result<Option<Value>, S::Stop> {
        let mut results =
            rows.iter().map(|row| self.each(row, |this| this.eval(&row.then).map(Some)));
        results.find_map(Result::transpose).transpose()
    }

    fn one_of(&mut self, rule: &Rule) -> Result<Option<Value>, S::Stop> {
        let count = rule.pick.as_ref().map(|pick| self.eval(pick)).transpose()?;
        let rows = rule.body.rows();
        let (mut weights, mut choices) =
            (Vec::with_capacity(rows.len()), Vec::with_capacity(rows.len()));
        if let Body::OneOfChances(_, shares) = &rule.body {
            weights.extend(shares);
            choices.extend(rows.iter().map(|row| (row, Value::None)));
        } else {
            for row in rows {
                self.each(row, |this| {
                    weights.push(rule.scaled_weight(
                        &row.weight.as_ref().map_or(Ok(Value::Int(1)), |it| this.eval(it))?,
                    ));
                    choices.push((
                        row,
                        row.from.as_ref().map_or(Value::None, |from| {
                            this.slots[this.frame + from.local.0].clone()
                        }),
                    ));
                    Ok(None)
                })?;
            }
        }
        let mut draw = || {
            let drawn = self.rng.weighted(&weights)?;
            weights[drawn] = 0;
            let (row, it) = &choices[drawn];
            row.from.iter().for_each(|from| self.set(from.local, it.clone()));
            // A `when` here is not random, so testing it again binds its names as they were.
            let binding = row.when.as_ref().filter(|when| !when.bound().is_empty());
            Some(self.holds_if_any(binding).and_then(|_| self.eval(&row.then)))
        };
        match count {
            None => draw().transpose(),
            Some(count) => Ok(Some(Value::List(
                (0..int(&count)).map_while(|_| draw()).collect::<Result<_, _>>()?,
            ))),
        }
    }

    fn all_of(&mut self, rows: &[Row], returns: &Type) -> Result<Value, S::Stop> {
        let element = returns.required().element().expect("`all_of` returns a list");
        let mut list = Vec::new();
        for row in rows {
            self.each(row, |this| {
                let times = row.times.as_ref().map_or(Ok(Value::Int(1)), |it| this.eval(it))?;
                for _ in 0..int(&times) {
                    list.extend_from_slice(added(&this.eval(&row.then)?, &row.then.ty, element));
                    this.store.hold(list.len())?;
                }
                Ok(None)
            })?;
        }
        Ok(Value::List(list.into()))
    }
}
