//! Every form of expression, on values.

use std::sync::{Arc, OnceLock};

use super::{Carrier, Lowering, Mode};
use crate::interpret::frame::{Code, Flow, Frame, Oversight, Slot, code};
use crate::interpret::measure::measure;
use crate::interpret::operand::ValueOperand;
use crate::interpret::word::Meaning;
use crate::model::{Expr, ExprKind, Fold, LocalId, Type, Value};
use crate::operate;

impl<'m> Lowering<'m> {
    /// An expression of any type.
    pub(super) fn value(&self, expr: &'m Expr) -> ValueOperand<'m> {
        match (self.on_words(expr), self.meaning(&expr.ty)) {
            (Some(word), Some(meaning)) => ValueOperand::Word(word, meaning),
            _ => self.on_values(expr),
        }
    }

    /// The expression by the way that every form has, as one step for whoever oversees it.
    pub(super) fn on_values(&self, expr: &'m Expr) -> ValueOperand<'m> {
        let step = self.step(expr);
        if self.mode == Mode::Proved {
            return step;
        }
        ValueOperand::of(move |frame| match frame.context.oversight {
            Oversight::Guard(guard, _) => guard.step(expr, || step.owned(frame)),
            Oversight::Watch(watch) => step.owned(frame).inspect(|value| watch(expr, value)),
            Oversight::None => step.owned(frame),
        })
    }

    fn step(&self, expr: &'m Expr) -> ValueOperand<'m> {
        let (model, is_guarded) = (self.model, self.mode == Mode::Guarded);
        match &expr.kind {
            ExprKind::Literal(value) => ValueOperand::Constant(value),
            ExprKind::Const(id) if is_guarded => {
                ValueOperand::of(|frame| frame.inputs().constant(*id))
            }
            ExprKind::Const(id) => ValueOperand::Constant(&model[*id].value),
            ExprKind::Local(local) => match self.slot(*local) {
                Slot::Value(position, _) => ValueOperand::Local(position),
                slot @ Slot::Word(..) => ValueOperand::of(move |frame| Ok(frame.get(slot))),
            },
            ExprKind::Field(owner, field) => self.field(owner, *field),
            ExprKind::Call(rule, args) => ValueOperand::Computed(self.call_for_value(*rule, args)),
            ExprKind::Some(inner) => self.value(inner),
            ExprKind::List(parts) => {
                let parts = self.values(parts);
                // Until the prover has folded it, a set or map is spelled as a list.
                ValueOperand::of(move |frame| {
                    Ok(operate::convert(&Value::List(all_of(&parts, frame)?), &expr.ty))
                })
            }
            ExprKind::Struct(parts) => {
                let parts = self.values(parts);
                ValueOperand::of(move |frame| all_of(&parts, frame).map(Value::Struct))
            }
            ExprKind::All => {
                let (element, list) = (expr.ty.element().expect("it is a list"), OnceLock::new());
                ValueOperand::of(move |_| {
                    Ok(list.get_or_init(|| operate::all(model, element)).clone())
                })
            }
            ExprKind::AndThen { option, local, then } => {
                let (option, slot, then) =
                    (self.value(option), self.slot(*local), self.value(then));
                ValueOperand::of(move |frame| match &*option.get(frame)? {
                    Value::None => Ok(Value::None),
                    content => {
                        frame.set(slot, content);
                        then.owned(frame)
                    }
                })
            }
            ExprKind::Let { value, local, then } => {
                ValueOperand::Computed(self.binding(*local, value, then))
            }
            ExprKind::Format(parts) => {
                let operands = self.values(parts);
                ValueOperand::of(move |frame| {
                    Ok(operate::format(model, parts, &all_of(&operands, frame)?))
                })
            }
            ExprKind::Odds(_) | ExprKind::Mean(_) => ValueOperand::of(move |frame| {
                let guard =
                    frame.guard().expect("the odds in proved code are settled before it runs");
                // In guarded code every local is kept as a value, at its own position.
                measure(model, expr, frame.values, guard, frame.inputs())
            }),
            ExprKind::Or(option, fallback) => ValueOperand::Computed(self.or(option, fallback)),
            ExprKind::If(condition, yes, no) => {
                ValueOperand::Computed(self.branch(condition, yes, no))
            }
            ExprKind::Logic(..)
            | ExprKind::Is(..)
            | ExprKind::Chance(_)
            | ExprKind::Fold { fold: Fold::Any | Fold::All, .. } => {
                self.lifted(expr, Meaning::Bool)
            }
            ExprKind::Roll(_) | ExprKind::Dice(..) | ExprKind::Fold { fold: Fold::Count, .. } => {
                self.lifted(expr, Meaning::Wide)
            }
            ExprKind::Fold {
                fold: fold @ (Fold::Sum | Fold::Min | Fold::Max),
                over,
                local,
                body,
            } => self.reduce(*fold, self.elements(*fold, over, *local, body), body),
            ExprKind::Fold { fold: Fold::Filter | Fold::Map | Fold::FlatMap, .. } => {
                self.built_list(expr)
            }
            ExprKind::Fold { fold: Fold::Sorted, over, local, body } => {
                self.sorted(self.elements(Fold::Sorted, over, *local, body), body)
            }
            ExprKind::Fold { fold: Fold::Reach, over, local, body } => {
                self.reach(over, *local, body)
            }
            ExprKind::Variant(..)
            | ExprKind::Convert(_)
            | ExprKind::Not(_)
            | ExprKind::Compare(..)
            | ExprKind::Arithmetic(..)
            | ExprKind::Negate(_)
            | ExprKind::Abs(_)
            | ExprKind::Clamp(..)
            | ExprKind::Truncate(..)
            | ExprKind::Hold(..)
            | ExprKind::Has(..)
            | ExprKind::Len(_)
            | ExprKind::Get(..)
            | ExprKind::Apply(..)
            | ExprKind::Range(..)
            | ExprKind::Pairs(_) => self.operation(expr),
        }
    }

    fn lifted(&self, expr: &'m Expr, meaning: Meaning) -> ValueOperand<'m> {
        ValueOperand::Word(self.always_on_words(expr).expect("the form gives a word"), meaning)
    }

    pub(super) fn values(
        &self,
        exprs: impl IntoIterator<Item = &'m Expr>,
    ) -> Vec<ValueOperand<'m>> {
        exprs.into_iter().map(|expr| self.value(expr)).collect()
    }

    fn field(&self, owner: &'m Expr, field: usize) -> ValueOperand<'m> {
        let Type::Entry(table) = owner.ty else {
            return ValueOperand::Part(Box::new(self.value(owner)), field);
        };
        let entry = self.word(owner);
        if self.mode != Mode::Guarded {
            return ValueOperand::Field { entries: &self.model[table].entries, entry, field };
        }
        ValueOperand::of(move |frame| {
            frame.inputs().field(table, entry.get(frame)? as usize, field)
        })
    }

    /// A pure operation on the values of all its operands.
    fn operation(&self, expr: &'m Expr) -> ValueOperand<'m> {
        let operands = self.values(expr.operands());
        ValueOperand::of(move |frame| match &operands[..] {
            [a] => {
                let a = a.get(frame)?;
                frame.apply(expr, &[&a])
            }
            [a, b] => {
                let (a, b) = (a.get(frame)?, b.get(frame)?);
                frame.apply(expr, &[&a, &b])
            }
            [a, b, c] => {
                let (a, b, c) = (a.get(frame)?, b.get(frame)?, c.get(frame)?);
                frame.apply(expr, &[&a, &b, &c])
            }
            many => {
                let values = all_of(many, frame)?;
                frame.apply(expr, &Vec::from_iter(values.iter()))
            }
        })
    }

    pub(super) fn branch<C: Carrier>(
        &self,
        condition: &'m Expr,
        yes: &'m Expr,
        no: &'m Expr,
    ) -> Code<'m, C> {
        let (condition, yes, no) = (self.word(condition), C::lower(self, yes), C::lower(self, no));
        code(move |frame| C::get(if condition.holds(frame)? { &yes } else { &no }, frame))
    }

    pub(super) fn binding<C: Carrier>(
        &self,
        local: LocalId,
        value: &'m Expr,
        then: &'m Expr,
    ) -> Code<'m, C> {
        let (bind, then) = (self.assignment(local, value), C::lower(self, then));
        code(move |frame| bind(frame).and_then(|()| C::get(&then, frame)))
    }

    pub(super) fn or<C: Carrier>(&self, option: &'m Expr, fallback: &'m Expr) -> Code<'m, C> {
        let (option, fallback) = (C::lower(self, option), C::lower(self, fallback));
        code(move |frame| match C::get(&option, frame)? {
            absent if absent.is_absent() => C::get(&fallback, frame),
            content => Ok(content),
        })
    }
}

/// The values of `operands`, in order.
pub(super) fn all_of(operands: &[ValueOperand<'_>], frame: &mut Frame<'_>) -> Flow<Arc<[Value]>> {
    let start = frame.lists.values.len();
    for operand in operands {
        let value = operand.owned(frame)?;
        frame.lists.values.push(value);
    }
    Ok(frame.lists.values.drain(start..).collect())
}
