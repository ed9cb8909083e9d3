//! Expressions.

use super::{Machine, Store};
use crate::model::{Arithmetic, Comparison, Expr, ExprKind, Fold, LocalId, Logic, Type, Value};
use crate::operate::{self, int};

impl<S: Store> Machine<'_, S> {
    pub(super) fn set(&mut self, local: LocalId, value: Value) {
        self.slots[self.frame + local.0] = value;
    }

    pub(super) fn holds(&mut self, condition: &Expr) -> Result<bool, S::Stop> {
        Ok(matches!(self.eval(condition)?, Value::Bool(true)))
    }

    pub(super) fn comes_up(&mut self, chance: &Expr) -> Result<bool, S::Stop> {
        let Value::Chance(chance) = self.eval(chance)? else {
            unreachable!("the checker found a chance")
        };
        Ok(self.rng.chance(chance))
    }

    pub(super) fn eval(&mut self, expr: &Expr) -> Result<Value, S::Stop> {
        let store = self.store;
        store.step(expr, || self.evaluate(expr))
    }

    fn evaluate(&mut self, expr: &Expr) -> Result<Value, S::Stop> {
        use ExprKind::*;
        let store = self.store;
        Ok(match &expr.kind {
            Literal(value) => value.clone(),
            Const(id) => self.store.constant(*id)?,
            Local(local) => self.slots[self.frame + local.0].clone(),
            Some(inner) => self.eval(inner)?,
            Field(owner, field) => match (self.eval(owner)?, &owner.ty) {
                (Value::Entry(entry), Type::Entry(table)) => {
                    self.store.field(*table, entry, *field)?
                }
                (owner, _) => operate::apply(expr, &[&owner]),
            },
            All => operate::all(self.model, expr.ty.element().expect("it is a list")),
            Apply(_, args) => match &args[..] {
                [a] => store.apply(expr, &[&self.eval(a)?])?,
                [a, b] => store.apply(expr, &[&self.eval(a)?, &self.eval(b)?])?,
                _ => unreachable!("a built-in has one or two parameters"),
            },
            Call(rule, args) => {
                for arg in args {
                    let value = self.eval(arg)?;
                    self.slots.push(value);
                }
                store.admit(*rule, &self.slots[self.slots.len() - args.len()..])?;
                self.call(*rule)?
            }
            List(parts) => {
                let list =
                    Value::List(parts.iter().map(|it| self.eval(it)).collect::<Result<_, _>>()?);
                // Until the prover has folded it, a set or map is spelled as a list.
                operate::convert(&list, &expr.ty)
            }
            Struct(parts) => {
                Value::Struct(parts.iter().map(|it| self.eval(it)).collect::<Result<_, _>>()?)
            }
            AndThen { option, local, then } => match self.eval(option)? {
                Value::None => Value::None,
                content => {
                    self.set(*local, content);
                    self.eval(then)?
                }
            },
            Let { value, local, then } => {
                let value = self.eval(value)?;
                self.set(*local, value);
                self.eval(then)?
            }
            Is(subject, pattern) => {
                let subject = self.eval(subject)?;
                let mut bind = |bound: Option<LocalId>, part: &Value| {
                    bound.into_iter().for_each(|local| self.set(local, part.clone()))
                };
                Value::Bool(operate::fits(pattern, &subject, &mut bind))
            }
            Format(parts) => {
                let values =
                    parts.iter().map(|part| self.eval(part)).collect::<Result<Vec<_>, _>>()?;
                operate::format(self.model, parts, &values)
            }
            Odds(_) | Mean(_) => unreachable!("odds are worked out before an expression is run"),
            Fold { fold: self::Fold::Reach, over, local, body } => {
                operate::reach(self.eval(over)?.elements(), &mut |entry| {
                    self.set(*local, entry.clone());
                    self.eval(body)
                })?
            }
            Or(option, fallback) => match self.eval(option)? {
                Value::None => self.eval(fallback)?,
                content => content,
            },
            If(condition, yes, no) => {
                let branch = if self.holds(condition)? { yes } else { no };
                self.eval(branch)?
            }
            Logic(self::Logic::And, a, b) => Value::Bool(self.holds(a)? && self.holds(b)?),
            Logic(self::Logic::Or, a, b) => Value::Bool(self.holds(a)? || self.holds(b)?),
            Fold { fold, over, local, body } => {
                let over = match self.referrers(*fold, over, *local, body)? {
                    Option::Some(referrers) => referrers,
                    None => self.eval(over)?,
                };
                self.fold(*fold, over.elements(), *local, body)?
            }
            Roll(dice) => {
                let Value::Dice(dice) = self.eval(dice)? else {
                    unreachable!("the checker found dice")
                };
                Value::Int(self.rng.roll(dice).into())
            }
            Dice(count, sides) => {
                let (count, sides) = (int(&self.eval(count)?), int(&self.eval(sides)?));
                Value::Int(self.rng.dice(count as i64, sides as i64).into())
            }
            Chance(chance) => Value::Bool(self.comes_up(chance)?),
            Variant(_, a)
            | Convert(a)
            | Not(a)
            | Negate(a)
            | Abs(a)
            | Truncate(a, _)
            | Hold(a, _)
            | Len(a)
            | Pairs(a) => store.apply(expr, &[&self.eval(a)?])?,
            Compare(_, a, b) | Arithmetic(_, a, b) | Has(a, b) | Get(a, b) | Range(a, b) => {
                store.apply(expr, &[&self.eval(a)?, &self.eval(b)?])?
            }
            Clamp(a, b, c) => {
                operate::apply(expr, &[&self.eval(a)?, &self.eval(b)?, &self.eval(c)?])
            }
        })
    }

    /// For a condition on a table's entries that starts like `m.field == x` or `m.field.has(x)`, the
    /// only ones that can meet it, if the store has an index.
    fn referrers(
        &mut self,
        fold: Fold,
        over: &Expr,
        local: LocalId,
        mut test: &Expr,
    ) -> Result<Option<Value>, S::Stop> {
        let (Fold::Any | Fold::Count | Fold::Filter, ExprKind::All, Some(&Type::Entry(table))) =
            (fold, &over.kind, over.ty.element())
        else {
            return Ok(None);
        };
        while let ExprKind::Logic(Logic::And, first, _) = &test.kind {
            test = first;
        }
        let sides = match &test.kind {
            ExprKind::Has(a, b) if !matches!(a.ty, Type::Map(..)) => vec![(a, b)],
            ExprKind::Compare(Comparison::Equal, a, b) if a.ty.required().element().is_none() => {
                vec![(a, b), (b, a)]
            }
            _ => Vec::new(),
        };
        for (read, wanted) in sides {
            let name = if let ExprKind::Some(name) = &wanted.kind { name } else { wanted };
            if let (ExprKind::Field(owner, field), ExprKind::Local(name)) = (&read.kind, &name.kind)
                && matches!(owner.kind, ExprKind::Local(owner) if owner == local && *name != local)
            {
                return self
                    .store
                    .referrers(table, *field, &self.slots[self.frame + name.0])
                    .transpose();
            }
        }
        Ok(None)
    }

    fn fold(
        &mut self,
        fold: Fold,
        elements: &[Value],
        local: LocalId,
        body: &Expr,
    ) -> Result<Value, S::Stop> {
        let mut list = Vec::new();
        let mut total = match fold {
            Fold::Any | Fold::All => Value::Bool(fold == Fold::All),
            Fold::Count => Value::Int(0),
            Fold::Sum => operate::zero(&body.ty),
            _ => Value::None,
        };
        for element in elements {
            self.set(local, element.clone());
            match (fold, self.eval(body)?) {
                (Fold::Any, decisive @ Value::Bool(true))
                | (Fold::All, decisive @ Value::Bool(false)) => return Ok(decisive),
                (Fold::Count, Value::Bool(true)) => total = Value::Int(int(&total) + 1),
                (Fold::Sum, amount) => total = self.store.add(&total, &amount, &body.ty)?,
                (Fold::Filter, Value::Bool(true)) => list.push(element.clone()),
                (Fold::Map, result) => list.push(result),
                (Fold::FlatMap, results) => list.extend_from_slice(results.elements()),
                (Fold::Sorted, key) => list.push(Value::Struct([key, element.clone()].into())),
                (Fold::Min, result) => total = operate::extreme(Arithmetic::Min, &total, &result),
                (Fold::Max, result) => total = operate::extreme(Arithmetic::Max, &total, &result),
                _ => {}
            }
        }
        Ok(match fold {
            Fold::Filter | Fold::Map | Fold::FlatMap => Value::List(list.into()),
            Fold::Sorted => operate::sorted(&list),
            _ => total,
        })
    }
}
