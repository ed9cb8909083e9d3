//! Turning rules and expressions into closures.
//!
//! An expression is lowered to give a word or a value, as its reader wants. `values` has a way for
//! every form of expression, and `words` and `lists` have quicker ones for the common forms. Code
//! that is watched or guarded uses only values, so that each step can be shown one.

mod draws;
mod folds;
mod jumps;
mod lists;
mod patterns;
mod rows;
mod rules;
mod values;
mod words;

use super::frame::{Code, Flow, Frame, Lists, Routine, Slot, WORDS, Yield, code};
use super::operand::{ValueOperand, WordOperand};
use super::word::{ABSENT, Meaning, word_of};
use crate::model::{Expr, Local, LocalId, Model, Type, Value};

/// What is known of the code that is lowered, and so what is done at each of its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// It is proved, and nothing is done.
    Proved,
    /// It is proved, and a watcher is told the value.
    Watched,
    /// It is not proved, and a guard checks the value.
    Guarded,
}

/// The lowering of one rule or query.
pub struct Lowering<'m> {
    model: &'m Model,
    mode: Mode,
    slots: Vec<Slot>,
    value_count: usize,
}

impl<'m> Lowering<'m> {
    /// Gives each of `locals` a slot, which depends only on those before it.
    pub fn new(model: &'m Model, mode: Mode, locals: &[Local]) -> Self {
        let mut lowering = Self { model, mode, slots: Vec::new(), value_count: 0 };
        for local in locals {
            let word_count = lowering.slots.len() - lowering.value_count;
            let slot = match lowering.meaning(&local.ty) {
                Some(meaning) if word_count < WORDS => Slot::Word(word_count, meaning),
                meaning => Slot::Value(lowering.value_count, meaning),
            };
            lowering.value_count += usize::from(matches!(slot, Slot::Value(..)));
            lowering.slots.push(slot);
        }
        lowering
    }

    /// The routine that evaluates `expr`.
    pub fn query(self, expr: &'m Expr) -> Routine<'m> {
        let result = match self.meaning(&expr.ty) {
            Some(meaning) => Yield::Word(self.word(expr).into_code(), meaning),
            None => Yield::Value(self.value(expr).into_code()),
        };
        self.finish(Vec::new(), result)
    }

    fn finish(self, statements: Vec<Code<'m, ()>>, result: Yield<'m>) -> Routine<'m> {
        Routine { slots: self.slots, value_count: self.value_count, statements, result }
    }

    /// What the values of `ty` are as words, if they are kept so.
    fn meaning(&self, ty: &Type) -> Option<Meaning> {
        if self.mode == Mode::Proved { Meaning::of(self.model, ty) } else { None }
    }

    fn is_word(&self, expr: &Expr) -> bool {
        self.meaning(&expr.ty).is_some()
    }

    fn slot(&self, local: LocalId) -> Slot {
        self.slots[local.0]
    }

    /// Code that gives `local` the value of `expr`.
    fn assignment(&self, local: LocalId, expr: &'m Expr) -> Code<'m, ()> {
        match self.slot(local) {
            Slot::Word(position, _) => {
                let word = self.word(expr);
                code(move |frame| word.get(frame).map(|word| *frame.word(position) = word))
            }
            Slot::Value(position, _) => {
                let value = self.value(expr);
                code(move |frame| value.owned(frame).map(|value| frame.values[position] = value))
            }
        }
    }
}

/// A way to hand a result on, as a word or as a value. What only passes results along, as a branch
/// does, is written once for both.
trait Carrier: Sized + 'static {
    type Operand<'m>: Send + Sync + 'm;

    const ABSENT: Self;

    fn lower<'m>(lowering: &Lowering<'m>, expr: &'m Expr) -> Self::Operand<'m>;

    fn get(operand: &Self::Operand<'_>, frame: &mut Frame<'_>) -> Flow<Self>;

    fn from_value(value: &Value) -> Self;

    fn is_absent(&self) -> bool;

    /// Where lists of such elements are built.
    fn list(lists: &mut Lists) -> &mut Vec<Self>;
}

impl Carrier for i64 {
    type Operand<'m> = WordOperand<'m>;

    const ABSENT: Self = ABSENT;

    fn lower<'m>(lowering: &Lowering<'m>, expr: &'m Expr) -> WordOperand<'m> {
        lowering.word(expr)
    }

    #[inline]
    fn get(operand: &WordOperand<'_>, frame: &mut Frame<'_>) -> Flow<Self> {
        operand.get(frame)
    }

    fn from_value(value: &Value) -> Self {
        word_of(value)
    }

    fn is_absent(&self) -> bool {
        *self == ABSENT
    }

    fn list(lists: &mut Lists) -> &mut Vec<Self> {
        &mut lists.words
    }
}

impl Carrier for Value {
    type Operand<'m> = ValueOperand<'m>;

    const ABSENT: Self = Self::None;

    fn lower<'m>(lowering: &Lowering<'m>, expr: &'m Expr) -> ValueOperand<'m> {
        lowering.value(expr)
    }

    fn get(operand: &ValueOperand<'_>, frame: &mut Frame<'_>) -> Flow<Self> {
        operand.owned(frame)
    }

    fn from_value(value: &Value) -> Self {
        value.clone()
    }

    fn is_absent(&self) -> bool {
        matches!(self, Self::None)
    }

    fn list(lists: &mut Lists) -> &mut Vec<Self> {
        &mut lists.values
    }
}
