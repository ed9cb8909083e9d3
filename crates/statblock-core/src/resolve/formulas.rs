//! What reading a pack leaves for the `compute` stage.
//!
//! Nothing here runs a formula. One that is met is noted, and the constant, bound, default or field
//! that holds it waits for its result.

use std::collections::HashMap;

use super::narrowing::Narrowing;
use super::values::Noted;
use crate::diagnostic::Diagnostic;
use crate::model::{ConstId, Ingredient, Interval, StructId, TableId, Type, Value};
use crate::source::Span;
use crate::syntax::Node;

/// What a formula sees as `it`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Nothing,
    Entry(TableId),
    /// The struct whose field at this position it fills.
    Struct(StructId, usize),
}

impl Subject {
    /// The subject of the `default` or `value` of a field.
    pub fn of_field(owner: &Type, field: usize) -> Self {
        match owner {
            Type::Entry(id) => Self::Entry(*id),
            Type::Struct(id) => Self::Struct(*id, field),
            _ => Self::Nothing,
        }
    }
}

/// A bound that is a formula.
pub struct AwaitedBound {
    /// Which bound it is, such as `max`.
    pub key: &'static str,
    /// What it must lie within, if it is an integer.
    pub range: Interval,
    /// Where the bound on the other side is written, if there is one.
    pub opposite: Option<Span>,
}

/// What has been put off until formulas can run.
#[derive(Default)]
pub struct Formulas<'a> {
    /// Every formula that starts with `=`.
    pub noted: Vec<(Noted, Subject)>,
    /// The `default` or `value` of each field that has a formula, by the place of that field.
    pub written: HashMap<Span, &'a Node<'a>>,
    /// The bounds that are formulas, by their places.
    pub bounds: HashMap<Span, AwaitedBound>,
    /// The bounds that can be held against those of their aliases only once formulas have run.
    pub narrowings: Vec<Narrowing>,
    /// The places of the patches of aliases. An earlier pack couldn't foresee the bounds that they give.
    pub alias_patches: Vec<Span>,
    /// The places of the bounds and defaults that have no value yet.
    pub wanted: Vec<Span>,
    /// The bounds and defaults that have been computed, by their places.
    pub known: HashMap<Span, Value>,
    /// The constants that have no value yet.
    pub consts: Vec<ConstId>,
    /// The fields of entries that have no value yet.
    pub fields: Vec<Ingredient>,
    /// What to say of something that got no value, if no other error turns up to explain it.
    pub unexplained: Option<Diagnostic>,
}

impl Formulas<'_> {
    pub fn note(&mut self, noted: Vec<Noted>, subject: Subject) {
        self.noted.extend(noted.into_iter().map(|noted| (noted, subject)));
    }

    /// Notes the formula of a bound.
    pub fn await_bound(&mut self, noted: Noted, bound: AwaitedBound) {
        self.wanted.push(noted.span);
        self.bounds.insert(noted.span, bound);
        self.noted.push((noted, Subject::Nothing));
    }

    pub fn is_empty(&self) -> bool {
        self.noted.is_empty() && self.written.is_empty() && self.fields.is_empty()
    }
}
