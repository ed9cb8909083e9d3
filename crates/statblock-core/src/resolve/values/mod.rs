//! TOML values to typed ones. Writing, inheriting and patching are all edits of a [`Draft`], and
//! bounds are checked only on what is left at the end.

mod changes;
mod collection;
mod draft;
mod edit;
mod finish;
mod formula;
mod number;
mod scalar;
mod unset;

pub use draft::Draft;
pub use finish::{Budget, Completeness};
pub use formula::{Calculator, Noted};
pub use scalar::{parse_float, rational_node, read_chance, read_dice, read_float, read_rational};

use super::conflict::is_contested;
use super::removed::Removed;
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::model::{Bounds, Field, Model, Type, Value};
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

    /// An element of the collection here.
    fn element(self, ty: &'p Type) -> Self {
        Self { ty, field: None, outermost: false, ..self }
    }

    /// The payload of the enum value here.
    fn payload(self, ty: &'p Type) -> Self {
        Self { bounds: &Bounds::NONE, ..self.element(ty) }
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
    pack: &'e Model,
    removed: &'e Removed,
    budget: &'e mut Budget,
    pub report: &'e mut Report,
    /// The edits that another pack may have left with nothing to do.
    pub contested: Vec<Span>,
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
        budget: &'e mut Budget,
        report: &'e mut Report,
    ) -> Self {
        Self {
            pack,
            removed,
            budget,
            report,
            contested: Vec::new(),
            calculator: None,
            noted: Vec::new(),
            is_waiting: false,
            record: None,
            open_defaults: 0,
        }
    }

    /// Reports an edit with nothing to act on, unless another pack may have done its work.
    fn invalid_edit(&mut self, span: Span, message: String) -> Option<&mut Diagnostic> {
        (!is_contested(span, &self.contested))
            .then(|| self.report.add(Code::InvalidEdit, span, message))
    }

    /// The value of a default or constant at `span`, after each of `versions` in turn. If it takes a
    /// formula, that is `known`, or else it is deferred.
    pub fn value(
        &mut self,
        versions: &[&Node<'_>],
        place: Place<'_>,
        span: Span,
        known: Option<&Value>,
    ) -> Reading {
        let place = Place { field: None, ..place };
        let (mut draft, faults) = (Draft::Missing, self.report.diagnostics().len());
        for version in versions {
            self.apply(&mut draft, version, place);
            self.defer_if_waiting(&mut draft, faults);
        }
        let value = self.finish(&mut draft, place, span, Completeness::Whole);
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
