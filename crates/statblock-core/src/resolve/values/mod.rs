//! TOML values to typed ones. Writing, inheriting and patching are all edits of a [`Draft`], and
//! bounds are checked only on what is left at the end.

mod budget;
mod changes;
mod collection;
mod draft;
mod edit;
mod finish;
mod formula;
mod lines;
mod lookalikes;
mod number;
mod scalar;
mod tuple;
mod unset;

use std::collections::HashMap;

pub use budget::{Budget, Size};
pub use draft::Draft;
pub use finish::Completeness;
pub use formula::{Calculator, Noted, is_filled_in};
pub use lines::{Doubt, Line, holds};
pub use scalar::{parse_float, rational_node, read_chance, read_dice, read_float, read_rational};

use super::removed::Removed;
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::model::{Bounds, Const, Field, Model, Type, Value, Variant};
use crate::source::Span;
use crate::syntax::Node;

/// Where a value goes.
#[derive(Clone, Copy)]
pub struct Place<'p> {
    /// The field or constant, for messages.
    pub name: &'p str,
    /// Where that is declared.
    pub declared: Span,
    pub ty: &'p Type,
    pub bounds: &'p Bounds,
    /// The field itself, whose default applies, unless this is a part of its value.
    pub field: Option<&'p Field>,
    /// Whether `min_len` and `max_len` apply here.
    pub outermost: bool,
}

impl<'p> Place<'p> {
    /// A field.
    pub fn of(field: &'p Field) -> Self {
        Self {
            name: &field.key,
            declared: field.span,
            ty: &field.ty,
            bounds: &field.bounds,
            field: Some(field),
            outermost: true,
        }
    }

    /// A constant.
    pub fn of_const(constant: &'p Const) -> Self {
        Self {
            name: &constant.key,
            declared: constant.span,
            ty: &constant.ty,
            bounds: &constant.bounds,
            field: None,
            outermost: true,
        }
    }

    /// An element of the collection here.
    fn element(self, ty: &'p Type) -> Self {
        match self.bounds.own_of_elements() {
            Some(bounds) => self.part(ty, bounds),
            None => Self { ty, field: None, outermost: false, ..self },
        }
    }

    /// A part of the value here that has bounds of its own.
    fn part(self, ty: &'p Type, bounds: &'p Bounds) -> Self {
        Self { ty, bounds, field: None, outermost: true, ..self }
    }

    /// The payload of the enum value here, if it has one.
    fn payload(self, variant: &'p Variant) -> Option<Self> {
        Some(self.part(variant.payload.as_ref()?, &variant.bounds))
    }
}

/// What comes of a default or constant. A value is absent after a fault.
pub enum Reading {
    Plain(Option<Value>),
    Computed(Option<Value>),
    Deferred,
}

/// Reads and edits values against a pack's schema.
pub struct Editor<'e> {
    pub pack: &'e Model,
    removed: &'e Removed,
    pub budget: &'e Budget,
    pub report: &'e mut Report,
    /// The edits that have failed, if they are kept to be judged. Otherwise each is an error.
    pub doubts: Option<Vec<Doubt>>,
    /// The position of the entry's field that is in hand.
    outer_field: usize,
    /// The position in the roster of the definition whose line is in hand.
    line_owner: usize,
    /// The parts of formulas' results that have been finished, by address, each with the part
    /// itself so that the address stays its own. A result may hold one part very many times.
    finished: HashMap<usize, (Value, Option<Value>)>,
    pub calculator: Option<&'e dyn Calculator>,
    /// The formulas that were met without a calculator.
    pub noted: Vec<Noted>,
    /// Whether the value in hand waits for one.
    is_waiting: bool,
    /// The struct whose computed fields are being filled in.
    record: Option<Value>,
    open_defaults: usize,
}

impl<'e> Editor<'e> {
    pub fn new(
        pack: &'e Model,
        removed: &'e Removed,
        budget: &'e Budget,
        report: &'e mut Report,
    ) -> Self {
        Self {
            pack,
            removed,
            budget,
            report,
            doubts: None,
            outer_field: 0,
            line_owner: 0,
            finished: HashMap::new(),
            calculator: None,
            noted: Vec::new(),
            is_waiting: false,
            record: None,
            open_defaults: 0,
        }
    }

    /// Records an edit with nothing to act on, which leaves the value as it is.
    fn idle_edit(&mut self, span: Span, message: String) -> &mut Diagnostic {
        self.doubt(Diagnostic::new(Code::InvalidEdit, span, message), true)
    }

    /// The value of a default or constant at `span`, after each of `versions` in turn. If it takes a
    /// formula, that is `known`, or else it is deferred.
    pub fn value<'n>(
        &mut self,
        versions: &[&'n Node<'n>],
        place: Place<'_>,
        span: Span,
        known: Option<&Value>,
    ) -> Reading {
        let place = Place { field: None, ..place };
        let (pack, lines, faults) =
            (self.pack, Line::all(versions), self.report.diagnostics().len());
        self.doubts = Some(Vec::new());
        let in_force = if self.calculator.is_some() { Line::in_force(&lines) } else { &lines };
        let mut draft = self.read_lines(in_force, place);
        let doubts = self.doubts.take().unwrap_or_default();
        let known_to = |reader| {
            lines.iter().filter(|line| pack.knows(reader, line.node.span)).copied().collect()
        };
        if !doubts.is_empty() && self.judge(doubts, place, &lines, &[], &known_to) {
            draft = Draft::Broken;
        }
        let value = self.finish_whole(&mut draft, place, span);
        self.defer_if_waiting(&mut draft, faults);
        if !matches!(draft, Draft::Deferred) {
            return Reading::Plain(value);
        }
        let Some(known) = known else { return Reading::Deferred };
        let mut draft = Draft::of(known, versions.last().map_or(span, |last| last.span));
        let checked = self.finish(&mut draft, place, span, Completeness::Whole);
        // A struct's computed fields wait again, though they are among what is known.
        let is_sound = checked.is_some()
            || (std::mem::take(&mut self.is_waiting) && !self.report.has_errors_after(faults));
        Reading::Computed(is_sound.then(|| known.clone()))
    }
}
