//! Expressions that are computed on words alone.

use super::Lowering;
use crate::interpret::frame::{Slot, Yield};
use crate::interpret::operand::WordOperand;
use crate::interpret::word::{ABSENT, saturated, word_of};
use crate::model::{Arithmetic, Comparison, Expr, ExprKind, Fold, Logic, Type, Value};
use crate::operate::int;

fn unary<'m>(
    a: WordOperand<'m>,
    operation: impl Fn(i64) -> i64 + Send + Sync + 'm,
) -> WordOperand<'m> {
    WordOperand::of(move |frame| Ok(operation(a.get(frame)?)))
}

fn binary<'m>(
    [a, b]: [WordOperand<'m>; 2],
    operation: impl Fn(i64, i64) -> i64 + Send + Sync + 'm,
) -> WordOperand<'m> {
    WordOperand::of(move |frame| Ok(operation(a.get(frame)?, b.get(frame)?)))
}

impl<'m> Lowering<'m> {
    /// An expression whose value fits a word.
    pub(super) fn word(&self, expr: &'m Expr) -> WordOperand<'m> {
        self.on_words(expr).unwrap_or_else(|| {
            let value = self.on_values(expr);
            WordOperand::of(move |frame| Ok(word_of(&*value.get(frame)?)))
        })
    }

    /// An integer of any type that says how often something is done.
    pub(super) fn count(&self, expr: &'m Expr) -> WordOperand<'m> {
        if self.is_word(expr) {
            return self.word(expr);
        }
        let value = self.value(expr);
        WordOperand::of(move |frame| Ok(saturated(int(&*value.get(frame)?))))
    }

    /// A condition that holds if there is none.
    pub(super) fn condition(&self, expr: Option<&'m Expr>) -> WordOperand<'m> {
        expr.map_or(WordOperand::Constant(1), |expr| self.word(expr))
    }

    /// Whether the chance that `expr` gives comes up.
    pub(super) fn comes_up(&self, expr: &'m Expr) -> WordOperand<'m> {
        let chance = self.value(expr);
        WordOperand::of(move |frame| match *chance.get(frame)? {
            Value::Chance(chance) => Ok(frame.rng.chance(chance).into()),
            _ => unreachable!("the checker found a chance"),
        })
    }

    /// The expression, if it gives a word and has a way of its own to do so.
    pub(super) fn on_words(&self, expr: &'m Expr) -> Option<WordOperand<'m>> {
        self.meaning(&expr.ty)?;
        let are_words = || expr.operands().into_iter().all(|operand| self.is_word(operand));
        Some(match &expr.kind {
            ExprKind::Literal(value) => WordOperand::Constant(word_of(value)),
            ExprKind::Const(id) => WordOperand::Constant(word_of(&self.model[*id].value)),
            ExprKind::Local(local) if let Slot::Word(position, _) = self.slot(*local) => {
                WordOperand::Local(position)
            }
            ExprKind::Field(owner, field) if let Type::Entry(table) = owner.ty => {
                let (entries, field) = (&self.model[table].entries[..], *field);
                match self.word(owner) {
                    WordOperand::Local(local) => WordOperand::Field { entries, local, field },
                    entry => unary(entry, move |at| word_of(&entries[at as usize].values[field])),
                }
            }
            ExprKind::Call(rule, args) => WordOperand::Computed(self.call(
                *rule,
                args,
                |callee, frame| match &callee.result {
                    Yield::Word(word, _) => word(frame),
                    _ => callee.value(frame).map(|value| word_of(&value)),
                },
            )),
            ExprKind::Some(a) | ExprKind::Convert(a) if are_words() => self.word(a),
            ExprKind::AndThen { option, local, then } if are_words() => {
                let (option, slot, then) = (self.word(option), self.slot(*local), self.word(then));
                WordOperand::of(move |frame| match option.get(frame)? {
                    ABSENT => Ok(ABSENT),
                    content => {
                        frame.set_word(slot, content);
                        then.get(frame)
                    }
                })
            }
            ExprKind::Or(option, fallback) if are_words() => {
                WordOperand::Computed(self.or::<i64>(option, fallback))
            }
            ExprKind::Let { value, local, then } => {
                WordOperand::Computed(self.binding::<i64>(*local, value, then))
            }
            ExprKind::If(condition, yes, no) => {
                WordOperand::Computed(self.branch::<i64>(condition, yes, no))
            }
            ExprKind::Not(a) => unary(self.word(a), |truth| truth ^ 1),
            ExprKind::Negate(a) if are_words() => unary(self.word(a), i64::wrapping_neg),
            ExprKind::Abs(a) if are_words() => unary(self.word(a), i64::wrapping_abs),
            ExprKind::Compare(comparison, a, b) if are_words() => {
                compare(*comparison, [self.word(a), self.word(b)])
            }
            ExprKind::Arithmetic(operation, a, b) if are_words() => {
                calculate(*operation, [self.word(a), self.word(b)])
            }
            ExprKind::Clamp(a, low, high) if are_words() => {
                let raised = calculate(Arithmetic::Max, [self.word(a), self.word(low)]);
                calculate(Arithmetic::Min, [raised, self.word(high)])
            }
            ExprKind::Fold { fold: Fold::Sum, over, local, body } if self.is_word(body) => {
                self.total(self.elements(Fold::Sum, over, *local, body), body)
            }
            _ => return self.always_on_words(expr),
        })
    }

    /// The forms that give a truth value or an `i64` in the same way in every mode.
    pub(super) fn always_on_words(&self, expr: &'m Expr) -> Option<WordOperand<'m>> {
        Some(match &expr.kind {
            ExprKind::Logic(logic, a, b) => {
                let (decisive, a, b) = (i64::from(*logic == Logic::Or), self.word(a), self.word(b));
                WordOperand::of(
                    move |frame| {
                        if a.get(frame)? == decisive { Ok(decisive) } else { b.get(frame) }
                    },
                )
            }
            ExprKind::Is(subject, pattern) => {
                let subject = self.subject(subject, vec![pattern]);
                WordOperand::of(move |frame| {
                    let seen = subject.evaluate(frame)?;
                    Ok(subject.fits(0, &seen, frame).into())
                })
            }
            ExprKind::Fold { fold: fold @ (Fold::Any | Fold::All), over, local, body } => {
                self.search(self.elements(*fold, over, *local, body), body, *fold == Fold::Any)
            }
            ExprKind::Fold { fold: Fold::Count, over, local, body } => {
                self.total(self.elements(Fold::Count, over, *local, body), body)
            }
            ExprKind::Roll(dice) => {
                let dice = self.value(dice);
                WordOperand::of(move |frame| match *dice.get(frame)? {
                    Value::Dice(dice) => Ok(frame.rng.roll(dice).into()),
                    _ => unreachable!("the checker found dice"),
                })
            }
            ExprKind::Dice(count, sides) => {
                let (count, sides) = (self.count(count), self.count(sides));
                WordOperand::of(move |frame| {
                    let (count, sides) = (count.get(frame)?, sides.get(frame)?);
                    Ok(frame.rng.dice(count, sides))
                })
            }
            ExprKind::Chance(chance) => self.comes_up(chance),
            _ => return None,
        })
    }
}

fn compare<'m>(comparison: Comparison, operands: [WordOperand<'m>; 2]) -> WordOperand<'m> {
    // A bit for each of less, equal and greater.
    let accepted: i64 = match comparison {
        Comparison::Less => 0b001,
        Comparison::LessOrEqual => 0b011,
        Comparison::Equal => 0b010,
        Comparison::NotEqual => 0b101,
        Comparison::GreaterOrEqual => 0b110,
        Comparison::Greater => 0b100,
    };
    binary(operands, move |a, b| (accepted >> (a.cmp(&b) as i8 + 1)) & 1)
}

/// The prover has shown that no result overflows, and that no divisor is zero.
fn calculate<'m>(operation: Arithmetic, operands: [WordOperand<'m>; 2]) -> WordOperand<'m> {
    match operation {
        Arithmetic::Add => binary(operands, i64::wrapping_add),
        Arithmetic::Subtract => binary(operands, i64::wrapping_sub),
        Arithmetic::Multiply => binary(operands, i64::wrapping_mul),
        Arithmetic::Divide => binary(operands, i64::wrapping_div),
        Arithmetic::Remainder => binary(operands, i64::wrapping_rem),
        Arithmetic::Min => binary(operands, i64::min),
        Arithmetic::Max => binary(operands, i64::max),
    }
}
