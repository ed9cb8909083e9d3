//! The limits on values. Inheritance, defaults and formulas can multiply a small input, so values
//! are counted as they are made.

use std::cell::Cell;

use super::{Draft, Editor};
use crate::limits::{VALUE_NESTING, VALUES};
use crate::model::Value;
use crate::source::Span;

/// How many keys can be looked through in the time that one value takes to make.
const SEARCHED_FOR_ONE: usize = 16;

/// The counts of one pack, each of which the limit `values` holds.
#[derive(Clone, Default)]
pub struct Budget {
    finished: Cell<usize>,
    /// Values that are drafted or computed, which comes before any is finished.
    drafted: Cell<usize>,
    /// Keys that were looked through, among the ancestors of entries.
    searched: Cell<usize>,
    /// Where the limit was passed.
    passed_at: Cell<Option<Span>>,
}

impl Budget {
    /// Whether the limit has been passed. The pipeline reports that, once.
    pub fn is_spent(&self) -> bool {
        self.passed_at.get().is_some()
    }

    /// Where the limit was passed.
    pub fn passed_at(&self) -> Option<Span> {
        self.passed_at.get()
    }

    /// Takes over the excess of a budget that began as a copy of this one.
    pub fn pass_with(&self, copy: &Self) {
        self.passed_at.set(self.passed_at.get().or(copy.passed_at.get()));
    }

    /// Counts keys that were looked through. The next value that is made pays for them.
    pub fn count_searched(&self, keys: usize) {
        self.searched.set(self.searched.get() + keys);
    }

    /// Adds to one of the counts, and tells whether the pack is still within the limit.
    fn add(&self, count: &Cell<usize>, values: usize, span: Span) -> bool {
        count.set(count.get() + values);
        if (count.get() > VALUES.max || self.searched.get() > VALUES.max * SEARCHED_FOR_ONE)
            && !self.is_spent()
        {
            self.passed_at.set(Some(span));
        }
        !self.is_spent()
    }
}

/// How large a value is.
#[derive(Clone, Copy, Default)]
pub struct Size {
    /// How many values it is made of.
    pub values: usize,
    /// How many of them lie inside one another.
    depth: usize,
}

impl Size {
    /// Measures a value, but stops once it is past `most` values or too deep. Its parts may be shared,
    /// so a value that takes little memory can be vast.
    pub fn of(value: &Value, most: usize) -> Self {
        let mut size = Self::default();
        size.add(value, 0, most);
        size
    }

    fn add(&mut self, value: &Value, depth: usize, most: usize) {
        self.values += 1;
        if depth > self.depth {
            self.depth = depth;
        }
        if self.values > most || self.depth > VALUE_NESTING.max {
            return;
        }
        match value {
            Value::Variant(_, Some(payload)) => self.add(payload, depth + 1, most),
            Value::Struct(parts) | Value::List(parts) | Value::Set(parts) => {
                parts.iter().for_each(|part| self.add(part, depth + 1, most));
            }
            Value::Map(pairs) => {
                self.values += pairs.len();
                pairs.iter().for_each(|(_, part)| self.add(part, depth + 1, most));
            }
            Value::Str(text) => self.values += text.len() / 16,
            Value::None
            | Value::Bool(_)
            | Value::Int(_)
            | Value::Float(_)
            | Value::Rational(_)
            | Value::Char(_)
            | Value::Dice(_)
            | Value::Chance(_)
            | Value::Variant(_, None)
            | Value::Entry(_) => {}
        }
    }
}

impl Editor<'_> {
    /// Counts finished values, and tells whether the pack is still within the limit.
    pub(super) fn spend(&self, values: usize, span: Span) -> bool {
        self.budget.add(&self.budget.finished, values, span)
    }

    /// Counts a finished value with all its parts.
    pub(super) fn spend_on(&self, value: &Value, span: Span) -> bool {
        !self.budget.is_spent() && self.spend(Size::of(value, VALUES.max).values, span)
    }

    /// Counts values that are about to be drafted, and tells whether the pack is still within the limit.
    pub fn afford_drafts(&self, values: usize, span: Span) -> bool {
        self.budget.add(&self.budget.drafted, values, span)
    }

    /// Counts the result of the formula at `span`, before anything else goes through its parts.
    pub fn afford_result(&mut self, result: &Value, span: Span) -> bool {
        let size = Size::of(result, VALUES.max.saturating_sub(self.budget.drafted.get()));
        self.afford_drafts(size.values, span) && self.is_shallow(size, span)
    }

    /// Reports a whole field or constant that is nested too deeply.
    pub(super) fn fits_nesting(&mut self, value: &Value, span: Span) -> bool {
        let has_parts = matches!(
            value,
            Value::Variant(_, Some(_)) | Value::Struct(_) | Value::List(_) | Value::Map(_)
        );
        !has_parts || self.is_shallow(Size::of(value, VALUES.max), span)
    }

    fn is_shallow(&mut self, size: Size, span: Span) -> bool {
        if size.depth > VALUE_NESTING.max {
            self.report.past_limit(VALUE_NESTING, span, "this value");
        }
        size.depth <= VALUE_NESTING.max
    }

    /// A struct of so many fields with none given yet.
    pub(super) fn blank_record(&mut self, fields: usize, span: Span) -> Draft {
        if self.afford_drafts(fields, span) {
            Draft::Record(vec![Draft::Missing; fields], span)
        } else {
            Draft::Broken
        }
    }
}
