//! Testing a subject against patterns.

use std::borrow::Cow;

use super::Lowering;
use crate::interpret::frame::{Flow, Frame, Slot};
use crate::interpret::operand::{ValueOperand, WordOperand};
use crate::interpret::word::{ABSENT, word_of};
use crate::model::{Expr, ExprKind, Pattern, Value};
use crate::operate;

/// The most parts of a tuple that is tested without being built.
const PARTS: usize = 6;

/// An expression, and the patterns that its value may be tested against.
pub(super) enum Subject<'m> {
    /// One word, or a tuple of them.
    Words(Vec<WordOperand<'m>>, Vec<WordTest>),
    /// With the slot of every local.
    Value(ValueOperand<'m>, Vec<&'m Pattern>, Vec<Slot>),
}

/// What a [`Subject`] has given, in the field that goes with its kind.
pub(super) struct Seen<'m> {
    words: [i64; PARTS],
    value: Cow<'m, Value>,
}

/// A pattern on words, which are named by their positions.
pub(super) enum WordTest {
    Between(usize, i128, i128),
    Bind(usize, Slot),
    All(Vec<Self>),
    Any(Vec<Self>),
}

impl<'m> Subject<'m> {
    #[inline]
    pub fn evaluate(&self, frame: &mut Frame<'_>) -> Flow<Seen<'m>> {
        let mut seen = Seen { words: [0; PARTS], value: Cow::Borrowed(&Value::None) };
        match self {
            Self::Words(parts, _) => {
                for (word, part) in seen.words.iter_mut().zip(parts) {
                    *word = part.get(frame)?;
                }
            }
            Self::Value(value, ..) => seen.value = value.get(frame)?,
        }
        Ok(seen)
    }

    /// The position of the entry or enum value that was seen, where the subject is one.
    #[inline]
    pub fn position(&self, seen: &Seen<'_>) -> Option<usize> {
        match (self, &*seen.value) {
            (Self::Words(..), _) => seen.words[0].try_into().ok(),
            (_, Value::Entry(position) | Value::Variant(position, _)) => Some(*position),
            _ => None,
        }
    }

    /// Whether the pattern at `position` fits, in which case its names are bound.
    #[inline]
    pub fn fits(&self, position: usize, seen: &Seen<'_>, frame: &mut Frame<'_>) -> bool {
        match self {
            Self::Words(_, tests) => tests[position].passes(&seen.words, frame),
            Self::Value(_, patterns, slots) => {
                operate::fits(patterns[position], &seen.value, &mut |bound, part| {
                    bound.into_iter().for_each(|local| frame.set(slots[local.0], part));
                })
            }
        }
    }
}

impl WordTest {
    fn passes(&self, words: &[i64; PARTS], frame: &mut Frame<'_>) -> bool {
        match self {
            Self::Between(part, low, high) => (*low..=*high).contains(&words[*part].into()),
            Self::Bind(part, slot) => {
                frame.set_word(*slot, words[*part]);
                true
            }
            Self::All(tests) => tests.iter().all(|test| test.passes(words, frame)),
            Self::Any(tests) => tests.iter().any(|test| test.passes(words, frame)),
        }
    }
}

impl<'m> Lowering<'m> {
    pub(super) fn subject(&self, expr: &'m Expr, patterns: Vec<&'m Pattern>) -> Subject<'m> {
        if self.is_word(expr) {
            let tests = patterns.iter().map(|pattern| self.word_test(pattern, 0));
            return Subject::Words(vec![self.word(expr)], tests.collect());
        }
        if let ExprKind::Struct(parts) = &expr.kind
            && (1..=PARTS).contains(&parts.len())
            && parts.iter().all(|part| self.is_word(part))
            && let Some(tests) = patterns.iter().map(|pattern| self.tuple_test(pattern)).collect()
        {
            return Subject::Words(parts.iter().map(|part| self.word(part)).collect(), tests);
        }
        Subject::Value(self.value(expr), patterns, self.slots.clone())
    }

    /// A pattern on a tuple of words, unless it needs the tuple whole.
    fn tuple_test(&self, pattern: &Pattern) -> Option<WordTest> {
        match pattern {
            Pattern::Any => Some(WordTest::All(Vec::new())),
            Pattern::Tuple(parts) => {
                let tests = parts.iter().zip(0..).map(|(part, at)| self.word_test(part, at));
                Some(WordTest::All(tests.collect()))
            }
            Pattern::Or(sides) => sides
                .iter()
                .map(|side| self.tuple_test(side))
                .collect::<Option<_>>()
                .map(WordTest::Any),
            _ => None,
        }
    }

    fn word_test(&self, pattern: &Pattern, part: usize) -> WordTest {
        let exactly = |word: i64| WordTest::Between(part, word.into(), word.into());
        match pattern {
            Pattern::Any => WordTest::All(Vec::new()),
            Pattern::Bind(local) => WordTest::Bind(part, self.slot(*local)),
            Pattern::Value(value) => exactly(word_of(value)),
            Pattern::Range(low, high) => {
                WordTest::Between(part, low.unwrap_or(i128::MIN), high.unwrap_or(i128::MAX))
            }
            Pattern::Variant(position, _) => exactly(*position as i64),
            Pattern::None => exactly(ABSENT),
            Pattern::Some(inner) => {
                let is_present = WordTest::Between(part, (ABSENT + 1).into(), i128::MAX);
                WordTest::All(vec![is_present, self.word_test(inner, part)])
            }
            Pattern::Or(sides) => {
                WordTest::Any(sides.iter().map(|side| self.word_test(side, part)).collect())
            }
            Pattern::Tuple(_) => unreachable!("a tuple is no word"),
        }
    }
}
