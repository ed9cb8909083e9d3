//! Expressions.

use super::{Machine, Store};
use crate::model::{Expr, ExprKind, Fold, LocalId, Logic, Type, Value};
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

    pub(crate) fn eval(&mut self, expr: &Expr) -> Result<Value, S::Stop> {
        use ExprKind::*;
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
            Call(rule, args) => {
                for arg in args {
                    let value = self.eval(arg)?;
                    self.slots.push(value);
                }
                self.call(*rule)?
            }
            List(parts) => {
                Value::List(parts.iter().map(|it| self.eval(it)).collect::<Result<_, _>>()?)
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
                let over = self.eval(over)?;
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
            | Len(a)
            | DiceMin(a)
            | DiceMax(a) => operate::apply(expr, &[&self.eval(a)?]),
            Compare(_, a, b) | Arithmetic(_, a, b) | Has(a, b) | Get(a, b) | Ratio(a, b) => {
                operate::apply(expr, &[&self.eval(a)?, &self.eval(b)?])
            }
            Clamp(a, b, c) => {
                operate::apply(expr, &[&self.eval(a)?, &self.eval(b)?, &self.eval(c)?])
            }
        })
    }

    fn fold(
        &mut self,
        fold: Fold,
        elements: &[Value],
        local: LocalId,
        body: &Expr,
    ) -> Result<Value, S::Stop> {
        let mut sum = 0;
        for element in elements {
            self.set(local, element.clone());
            match (fold, self.eval(body)?) {
                (Fold::Any, decisive @ Value::Bool(true))
                | (Fold::All, decisive @ Value::Bool(false)) => return Ok(decisive),
                (Fold::Count, Value::Bool(true)) => sum += 1,
                (Fold::Sum, amount) => sum += int(&amount),
                _ => {}
            }
        }
        Ok(match fold {
            Fold::Any | Fold::All => Value::Bool(fold == Fold::All),
            Fold::Count | Fold::Sum => Value::Int(sum),
        })
    }
}
