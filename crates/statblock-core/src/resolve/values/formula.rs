//! Formulas among values.
//!
//! When values are first read, nothing can be run yet: a formula is only noted, and its field is
//! [deferred](Draft::Deferred). That field is later read again, with a [`Calculator`].

use super::{Draft, Editor, Place};
use crate::diagnostic::{Code, Report};
use crate::limits::VALUE_NESTING;
use crate::model::{Field, Type, Value};
use crate::source::Span;
use crate::syntax::{Kind, Node};

/// Runs formulas.
pub trait Calculator {
    /// The result of the formula at `node`. `record` is the struct whose field it fills, if any, and
    /// `owner` is the position in the roster of the definition whose line is in hand.
    fn value(
        &self,
        node: &Node<'_>,
        ty: &Type,
        record: Option<&Value>,
        owner: usize,
        report: &mut Report,
    ) -> Option<Value>;

    /// The `default` or `value` of a field that has a formula.
    fn written(&self, field: &Field) -> &Node<'_>;
}

/// A formula that has been met, and not run.
pub struct Noted {
    pub span: Span,
    pub text: String,
    pub ty: Type,
}

impl Noted {
    /// The formula that `node` is, where a `ty` belongs.
    pub fn at(node: &Node<'_>, ty: &Type) -> Option<Self> {
        let Kind::Str(text, _) = &node.kind else { return None };
        (text.starts_with('=')
            && !matches!(ty.required(), Type::Str | Type::Text | Type::Path | Type::Char))
        .then(|| Self { span: node.span, text: text.to_string(), ty: ty.clone() })
    }
}

/// Whether `node` is a string of a family whose `{…}` have been filled in.
pub fn is_filled_in(node: &Node<'_>) -> bool {
    matches!(node.kind, Kind::Str(_, ""))
}

/// The number or truth value that a family has filled in as a whole string, where a `ty` belongs.
pub(super) fn filled_in_literal(node: &Node<'_>, ty: &Type) -> Option<Node<'static>> {
    let kind = match (&node.kind, ty) {
        (Kind::Str(text, ""), Type::Bool) => Kind::Bool(text.parse().ok()?),
        (Kind::Str(text, ""), Type::Int(_)) => Kind::Int(text.parse().ok()?),
        (Kind::Str(text, ""), Type::Float(_)) if text.parse::<f64>().is_ok() => {
            Kind::Float(text.to_string().into())
        }
        _ => return None,
    };
    Some(Node { span: node.span, kind })
}

impl Editor<'_> {
    /// If `node` is a formula, its result, unless that is lost or has to wait.
    pub(super) fn formula(&mut self, node: &Node<'_>, ty: &Type) -> Option<Option<Value>> {
        let noted = Noted::at(node, ty)?;
        Some(match self.calculator {
            Some(calculator) => self.run(calculator, node, ty),
            None => {
                self.noted.extend((!is_filled_in(node)).then_some(noted));
                self.is_waiting = true;
                None
            }
        })
    }

    fn run(&mut self, calculator: &dyn Calculator, node: &Node<'_>, ty: &Type) -> Option<Value> {
        if self.budget.is_spent() {
            return None;
        }
        let result =
            calculator.value(node, ty, self.record.as_ref(), self.line_owner, self.report)?;
        self.afford_result(&result, node.span).then_some(result)
    }

    /// Defers a whole field or constant if a formula was met in it, unless an error was met too:
    /// one that is not among the first `faults`.
    pub fn defer_if_waiting(&mut self, draft: &mut Draft, faults: usize) {
        if std::mem::take(&mut self.is_waiting) {
            *draft =
                if self.report.has_errors_after(faults) { Draft::Broken } else { Draft::Deferred };
        }
    }

    /// What the formula of a field makes of it.
    pub(super) fn computed_default(&mut self, field: &Field) -> Draft {
        let Some(calculator) = self.calculator else {
            self.is_waiting = true;
            return Draft::Deferred;
        };
        let node = calculator.written(field);
        if field.is_computed() {
            let value = self.run(calculator, node, &field.ty);
            return value.map_or(Draft::Broken, |value| Draft::of(&value, node.span));
        }
        let mut draft = Draft::Missing;
        self.apply(&mut draft, node, Place { field: None, ..Place::of(field) });
        draft
    }

    /// Runs `work`, which fills in a computed default, unless too many are under way.
    pub(super) fn within_default<T>(
        &mut self,
        span: Span,
        work: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        if self.open_defaults == VALUE_NESTING.max {
            self.report.add(
                Code::RecursiveType,
                span,
                "this default needs itself, or too many others in a row",
            );
            return None;
        }
        self.open_defaults += 1;
        let result = work(self);
        self.open_defaults -= 1;
        result
    }

    /// Reports a line at `span` that sets or unsets a field with a `value`.
    pub(super) fn is_settable(&mut self, field: &Field, span: Span) -> bool {
        let Some(formula) = field.formula.as_ref().filter(|_| field.is_computed()) else {
            return true;
        };
        self.report
            .add(Code::Computed, span, format!("`{}` is always computed", field.key))
            .related(formula.span, "by this formula")
            .help(
                "drop this, or let entries set it: turn `value = \"…\"` into `default = \"= …\"`",
            );
        false
    }
}
