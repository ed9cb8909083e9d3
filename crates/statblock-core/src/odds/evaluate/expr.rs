//! Expressions.
//!
//! Once the locals have values, the operands of an expression are independent of one another.
//! Each form has a function of its own, which keeps the frames of this deep recursion small.

use std::cmp::Ordering;

use super::lists::{Gather, Measure};
use super::{Evaluation, Frame, Slot, unproved};
use crate::model::{Arithmetic, Comparison, Expr, ExprKind, Keep, LocalId, Logic, Type, Value};
use crate::odds::Burden;
use crate::odds::budget::Work;
use crate::odds::distribution::{self, Dist};
use crate::operate::{self, int};

impl Evaluation<'_> {
    pub(super) fn eval(&mut self, expr: &Expr, frame: Frame) -> Work<Dist> {
        self.budget.charge(2)?;
        let Some(referee) = self.referee else { return self.evaluate(expr, frame) };
        let dist = self.nested(referee, &mut |this| this.evaluate(expr, frame))?;
        self.within_range(expr, dist)
    }

    fn evaluate(&mut self, expr: &Expr, frame: Frame) -> Work<Dist> {
        use ExprKind::*;
        match &expr.kind {
            Literal(value) => Ok(Dist::certain(value.clone())),
            Const(id) => self.constant(*id).map(Dist::certain),
            Local(local) => self.read(*local, frame),
            Some(inner) => self.eval(inner, frame),
            Convert(int) if matches!((&int.ty, &expr.ty), (Type::Int(_), Type::Int(_))) => {
                self.eval(int, frame)
            }
            Call(rule, args) => self.call_with(*rule, args, frame, None),
            List(elements) => self.build_list(expr, elements, frame),
            Struct(fields) => self.build_struct(fields, frame),
            AndThen { option, local, then } => self.and_then(option, *local, then, frame),
            Let { value, local, then } => self.with_local(value, *local, then, frame),
            Is(subject, pattern) => self.pattern_test(subject, pattern, frame),
            Format(parts) => self.format(parts, frame),
            Odds(_) | Mean(_) => self.measured(expr, frame),
            Fold {
                fold: fold @ (crate::model::Fold::Sorted | crate::model::Fold::Reach),
                over,
                local,
                body,
            } => self.rearranged(*fold, over, (*local, body), frame),
            Or(option, fallback) => self.or(option, fallback, frame),
            If(condition, yes, no) => self.branch(condition, [yes, no], frame, None),
            Logic(logic, a, b) => self.logic(*logic, a, b, frame),
            Compare(comparison, a, b) => self.compare(*comparison, a, b, frame),
            Arithmetic(operation, a, b) => self.arithmetic(expr, *operation, [a, b], frame),
            Clamp(value, low, high) => self.clamp([value, low, high], frame),
            Fold { fold, over, local, body } => self.measure(
                over,
                Measure::Closure { fold: *fold, frame, local: *local, body },
                frame,
            ),
            Len(list) if matches!(list.ty, Type::List(_)) => {
                self.measure(list, Measure::Length, frame)
            }
            Has(list, wanted) if matches!(list.ty, Type::List(_)) => {
                self.list_has(list, wanted, frame)
            }
            Roll(dice) => self.roll(dice, frame),
            Dice(count, sides) => self.dice(count, sides, frame),
            Chance(chance) => self.flip(chance, frame),
            Field(a, _)
            | Variant(_, a)
            | Convert(a)
            | Not(a)
            | Negate(a)
            | Abs(a)
            | Truncate(a, _)
            | Hold(a, _)
            | Len(a)
            | Pairs(a) => self.unary(expr, a, frame),
            Has(a, b) | Get(a, b) | Range(a, b) => self.binary(expr, a, b, frame),
            Apply(_, args) => match &args[..] {
                [a] => self.unary(expr, a, frame),
                [a, b] => self.binary(expr, a, b, frame),
                _ => unreachable!("a built-in has one or two parameters"),
            },
            All => {
                let all = operate::all(self.pack, expr.ty.element().expect("it is a list"));
                self.budget.charge(all.elements().len()).map(|()| Dist::certain(all))
            }
        }
    }

    pub(super) fn read(&mut self, local: LocalId, frame: Frame) -> Work<Dist> {
        match &self.slots[frame.0 + local.0] {
            Slot::Unbound => Ok(Dist::certain(Value::None)),
            Slot::Known(dist) => Ok(dist.clone()),
            Slot::Deferred(expr) => self.eval(expr, frame),
        }
    }

    fn unary(&mut self, expr: &Expr, a: &Expr, frame: Frame) -> Work<Dist> {
        let (pack, referee) = (self.pack, self.referee);
        self.eval(a, frame)?.map(self.budget, &mut |outcome, budget| {
            Ok(outcome.leading_to(match (&expr.kind, &a.ty, &outcome.value) {
                (ExprKind::Field(_, field), Type::Entry(table), Value::Entry(entry)) => {
                    match referee {
                        Some(referee) => referee
                            .field(*table, *entry, *field, budget.spent())
                            .ok_or(budget.refusal())?,
                        None => pack[*table].entries[*entry].values[*field].clone(),
                    }
                }
                (ExprKind::Truncate(_, most), _, list) => {
                    budget.charge(2 * list.elements().len().min(*most))?;
                    operate::apply(expr, &[list])
                }
                (ExprKind::Apply(..) | ExprKind::Pairs(_), _, value) => {
                    budget.weigh(value)?;
                    budget.charge(8 + operate::steps_on_dice(value))?;
                    unproved::apply(referee, expr, &[value], budget)?
                }
                (.., value) => unproved::apply(referee, expr, &[value], budget)?,
            }))
        })
    }

    fn binary(&mut self, expr: &Expr, a: &Expr, b: &Expr, frame: Frame) -> Work<Dist> {
        let (a, b, referee) = (self.eval(a, frame)?, self.eval(b, frame)?, self.referee);
        a.pair(&b, self.budget, &mut |a, b, budget| {
            match expr.kind {
                ExprKind::Arithmetic(..) if expr.ty == Type::INT => {}
                ExprKind::Arithmetic(..) => budget.charge(8)?,
                ExprKind::Apply(..) => budget.weigh(&a.value).and_then(|()| budget.charge(7))?,
                ExprKind::Range(..) => {
                    budget
                        .charge((2 * (int(&b.value) - int(&a.value))).clamp(2, u32::MAX.into())
                            as usize)?;
                }
                _ => budget.weigh(&b.value)?,
            }
            Ok(a.joined(b, unproved::apply(referee, expr, &[&a.value, &b.value], budget)?))
        })
    }

    /// The distribution of the list of several expressions' values.
    pub(super) fn all_together(&mut self, exprs: &[Expr], frame: Frame) -> Work<Dist> {
        let mut dists = Vec::with_capacity(exprs.len());
        for expr in exprs {
            dists.push(self.eval(expr, frame)?);
        }
        self.as_list(dists)
    }

    fn build_list(&mut self, expr: &Expr, elements: &[Expr], frame: Frame) -> Work<Dist> {
        let lists = self.all_together(elements, frame)?;
        if matches!(expr.ty, Type::List(_)) {
            return Ok(lists);
        }
        // Until the prover has folded it, a set or map is spelled as a list.
        lists.map(self.budget, &mut |list, _| {
            Ok(list.leading_to(operate::convert(&list.value, &expr.ty)))
        })
    }

    fn build_struct(&mut self, fields: &[Expr], frame: Frame) -> Work<Dist> {
        self.all_together(fields, frame)?.map(self.budget, &mut |outcome, _| {
            let Value::List(fields) = &outcome.value else { unreachable!("fields come as a list") };
            Ok(outcome.leading_to(Value::Struct(fields.clone())))
        })
    }

    fn and_then(&mut self, option: &Expr, local: LocalId, then: &Expr, frame: Frame) -> Work<Dist> {
        let option = self.eval(option, frame)?;
        self.then(&option, &mut |this, value| {
            if *value == Value::None {
                return Ok(Dist::certain(Value::None));
            }
            this.set(frame, local, value.clone());
            this.eval(then, frame)
        })
    }

    fn with_local(
        &mut self,
        value: &Expr,
        local: LocalId,
        then: &Expr,
        frame: Frame,
    ) -> Work<Dist> {
        let value = self.eval(value, frame)?;
        self.then(&value, &mut |this, value| {
            this.set(frame, local, value.clone());
            this.eval(then, frame)
        })
    }

    fn pattern_test(
        &mut self,
        subject: &Expr,
        pattern: &crate::model::Pattern,
        frame: Frame,
    ) -> Work<Dist> {
        let subject = self.eval(subject, frame)?;
        self.then(&subject, &mut |this, value| {
            Ok(Dist::certain(Value::Bool(this.fits(pattern, value, frame)?)))
        })
    }

    fn format(&mut self, parts: &[Expr], frame: Frame) -> Work<Dist> {
        let pack = self.pack;
        self.all_together(parts, frame)?.map(self.budget, &mut |values, budget| {
            let text = operate::format(pack, parts, values.value.elements());
            budget.weigh(&text).map(|()| values.leading_to(text))
        })
    }

    fn or(&mut self, option: &Expr, fallback: &Expr, frame: Frame) -> Work<Dist> {
        let option = self.eval(option, frame)?;
        self.then(&option, &mut |this, value| match value {
            Value::None => this.eval(fallback, frame),
            _ => Ok(Dist::certain(value.clone())),
        })
    }

    pub(super) fn branch(
        &mut self,
        condition: &Expr,
        [yes, no]: [&Expr; 2],
        frame: Frame,
        gather: Option<&Gather>,
    ) -> Work<Dist> {
        let verdicts = self.verdicts(condition, frame)?;
        self.then(&verdicts, &mut |this, verdict| {
            let branch = if this.assume(Some(condition), verdict, frame) { yes } else { no };
            this.result(branch, frame, gather)
        })
    }

    fn logic(&mut self, logic: Logic, a: &Expr, b: &Expr, frame: Frame) -> Work<Dist> {
        let decisive = Value::Bool(logic == Logic::Or);
        let a = self.eval(a, frame)?;
        self.then(&a, &mut |this, truth| {
            if *truth == decisive { Ok(Dist::certain(truth.clone())) } else { this.eval(b, frame) }
        })
    }

    fn compare(&mut self, comparison: Comparison, a: &Expr, b: &Expr, frame: Frame) -> Work<Dist> {
        // A die is only told apart at the other side's values, so its size needn't matter.
        let starts = |other: &Dist| {
            let values = other.iter().filter_map(|(outcome, _)| outcome.value.as_int());
            values.flat_map(|value| [value, value + 1]).collect::<Vec<_>>()
        };
        let (a, b) = if sides_of_die(a).is_some() {
            let b = self.eval(b, frame)?;
            (self.banded(a, &|| starts(&b), frame)?, b)
        } else {
            let a = self.eval(a, frame)?;
            let b = self.banded(b, &|| starts(&a), frame)?;
            (a, b)
        };
        distribution::compare(comparison, &a, &b, self.budget)
    }

    /// The distribution of `expr`, but only as fine as the bands at `starts` if it is one die.
    pub(super) fn banded(
        &mut self,
        expr: &Expr,
        starts: &dyn Fn() -> Vec<i128>,
        frame: Frame,
    ) -> Work<Dist> {
        let Some(sides) = sides_of_die(expr) else { return self.eval(expr, frame) };
        let sides = self.eval(sides, frame)?;
        self.then(&sides, &mut |this, sides| {
            distribution::die_in_bands(int(sides), starts(), this.budget)
        })
    }

    fn arithmetic(
        &mut self,
        expr: &Expr,
        operation: Arithmetic,
        [a, b]: [&Expr; 2],
        frame: Frame,
    ) -> Work<Dist> {
        if matches!(operation, Arithmetic::Multiply | Arithmetic::Divide | Arithmetic::Remainder)
            || expr.ty != Type::INT
        {
            return self.binary(expr, a, b, frame);
        }
        let (a, b) = (self.eval(a, frame)?, self.eval(b, frame)?);
        match operation {
            Arithmetic::Min => distribution::extreme(Ordering::Less, &a, &b, self.budget),
            Arithmetic::Max => distribution::extreme(Ordering::Greater, &a, &b, self.budget),
            Arithmetic::Subtract => distribution::subtract(&a, &b, self.budget),
            _ => distribution::add(&a, &b, self.budget),
        }
    }

    fn clamp(&mut self, [value, low, high]: [&Expr; 3], frame: Frame) -> Work<Dist> {
        let mut value = self.eval(value, frame)?;
        for (bound, wanted) in [(low, Ordering::Greater), (high, Ordering::Less)] {
            value = distribution::extreme(wanted, &value, &self.eval(bound, frame)?, self.budget)?;
        }
        Ok(value)
    }

    fn roll(&mut self, dice: &Expr, frame: Frame) -> Work<Dist> {
        let dice = self.eval(dice, frame)?;
        self.then(&dice, &mut |this, value| {
            let Value::Dice(dice) = value else { unreachable!("the checker found dice here") };
            this.budget.weigh(value)?;
            if let Some(known) = this.memory.rolls.get(value) {
                return Ok(known.clone());
            }
            let mut sum = Dist::certain(Value::Int(dice.bonus().into()));
            for term in dice.terms() {
                let rolls = match term.keep() {
                    Keep::All => this.group(term.count().into(), term.sides().into())?,
                    _ => this.blaming(Burden::Dice, &mut |this| {
                        distribution::kept_dice(*term, this.budget)
                    })?,
                };
                let join =
                    if term.is_negative() { distribution::subtract } else { distribution::add };
                sum = join(&sum, &rolls, this.budget)?;
            }
            this.memory.rolls.insert(value.clone(), sum.clone());
            Ok(sum)
        })
    }

    fn dice(&mut self, count: &Expr, sides: &Expr, frame: Frame) -> Work<Dist> {
        let (count, sides) = (self.eval(count, frame)?, self.eval(sides, frame)?);
        self.then(&count, &mut |this, count| {
            this.then(&sides, &mut |this, sides| this.group(int(count), int(sides)))
        })
    }

    fn group(&mut self, count: i128, sides: i128) -> Work<Dist> {
        self.budget.charge(16)?;
        if let Some(known) = self.memory.groups.get(&(count, sides)) {
            return Ok(known.clone());
        }
        let rolls =
            self.blaming(Burden::Dice, &mut |this| distribution::dice(count, sides, this.budget))?;
        self.memory.groups.insert((count, sides), rolls.clone());
        Ok(rolls)
    }

    fn flip(&mut self, chance: &Expr, frame: Frame) -> Work<Dist> {
        let chance = self.eval(chance, frame)?;
        self.comes_up(&chance)
    }

    /// Whether a chance comes up, which is itself drawn from `chance`.
    pub(super) fn comes_up(&mut self, chance: &Dist) -> Work<Dist> {
        self.then(chance, &mut |this, chance| {
            let Value::Chance(chance) = chance else { unreachable!("the checker found a chance") };
            this.budget.charge(16)?;
            Ok(Dist::flip(*chance))
        })
    }
}

/// The sides of an expression that rolls exactly one die.
fn sides_of_die(expr: &Expr) -> Option<&Expr> {
    match &expr.kind {
        ExprKind::Dice(count, sides) if matches!(count.kind, ExprKind::Literal(Value::Int(1))) => {
            Some(sides)
        }
        _ => None,
    }
}
