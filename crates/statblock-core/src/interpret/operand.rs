//! Lowered expressions. The simplest are read in place, without a call.

use std::borrow::Cow;

use super::frame::{Code, Flow, Frame, code};
use super::word::{Meaning, word_of};
use crate::model::{Entry, Value};

/// An expression that gives a word.
pub enum WordOperand<'m> {
    Constant(i64),
    Local(usize),
    /// A field of the entry that a local names.
    Field {
        entries: &'m [Entry],
        local: usize,
        field: usize,
    },
    Computed(Code<'m, i64>),
}

impl<'m> WordOperand<'m> {
    pub fn of(run: impl Fn(&mut Frame<'_>) -> Flow<i64> + Send + Sync + 'm) -> Self {
        Self::Computed(Box::new(run))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn get(&self, frame: &mut Frame<'_>) -> Flow<i64> {
        match self {
            Self::Constant(word) => Ok(*word),
            Self::Local(position) => Ok(*frame.word(*position)),
            Self::Field { entries, local, field } => {
                Ok(word_of(&entries[*frame.word(*local) as usize].values[*field]))
            }
            Self::Computed(run) => run(frame),
        }
    }

    #[inline]
    pub fn holds(&self, frame: &mut Frame<'_>) -> Flow<bool> {
        Ok(self.get(frame)? != 0)
    }

    pub fn into_code(self) -> Code<'m, i64> {
        match self {
            Self::Computed(run) => run,
            simple => code(move |frame| simple.get(frame)),
        }
    }
}

/// An expression that gives a value. What the model holds is borrowed: to clone it would count a
/// reference, for which threads contend.
pub enum ValueOperand<'m> {
    Constant(&'m Value),
    Local(usize),
    Word(WordOperand<'m>, Meaning),
    /// A field of the entry that a word names.
    Field {
        entries: &'m [Entry],
        entry: WordOperand<'m>,
        field: usize,
    },
    /// A field of a struct, or a part of a tuple.
    Part(Box<Self>, usize),
    Computed(Code<'m, Value>),
}

impl<'m> ValueOperand<'m> {
    pub fn of(run: impl Fn(&mut Frame<'_>) -> Flow<Value> + Send + Sync + 'm) -> Self {
        Self::Computed(Box::new(run))
    }

    pub fn get(&self, frame: &mut Frame<'_>) -> Flow<Cow<'m, Value>> {
        Ok(match self {
            Self::Constant(value) => Cow::Borrowed(*value),
            Self::Local(position) => Cow::Owned(frame.values[*position].clone()),
            Self::Word(word, meaning) => Cow::Owned(meaning.value(word.get(frame)?)),
            Self::Field { entries, entry, field } => {
                Cow::Borrowed(&entries[entry.get(frame)? as usize].values[*field])
            }
            Self::Part(whole, position) => match &**whole {
                Self::Local(local) => Cow::Owned(part(&frame.values[*local], *position).clone()),
                _ => match whole.get(frame)? {
                    Cow::Borrowed(whole) => Cow::Borrowed(part(whole, *position)),
                    Cow::Owned(whole) => Cow::Owned(part(&whole, *position).clone()),
                },
            },
            Self::Computed(run) => Cow::Owned(run(frame)?),
        })
    }

    pub fn owned(&self, frame: &mut Frame<'_>) -> Flow<Value> {
        match self {
            Self::Computed(run) => run(frame),
            _ => self.get(frame).map(Cow::into_owned),
        }
    }

    pub fn into_code(self) -> Code<'m, Value> {
        match self {
            Self::Computed(run) => run,
            simple => code(move |frame| simple.owned(frame)),
        }
    }
}

fn part(whole: &Value, position: usize) -> &Value {
    let Value::Struct(parts) = whole else { unreachable!("the checker found a struct or tuple") };
    &parts[position]
}
