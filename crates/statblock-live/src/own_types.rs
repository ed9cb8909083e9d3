//! Trying the game's own `from` functions on loaded values.
//!
//! Such a function is a `const fn`, so its only way to refuse a value is to panic. In a build rustc
//! reports that. Here it becomes an error at the value, before anything else calls the function.

use std::any::Any;
use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use statblock_core::diagnostic::{Code, Diagnostic};
use statblock_core::model::{ExprKind, Field, Model, TableId, Type, Typed, Value, View};
use statblock_core::source::Span;

use crate::numbers::Numbers;

/// The `from` function of a field.
pub struct Conversion {
    /// The key of the struct or table.
    pub owner: &'static str,
    /// The key of the field.
    pub field: &'static str,
    /// Calls the function, and drops its result.
    pub attempt: fn(&Value, &Numbers),
}

/// The message of a panic.
pub(crate) fn panic_text(panic: &(dyn Any + Send)) -> &str {
    let owned = || panic.downcast_ref::<String>().map(String::as_str);
    panic.downcast_ref().copied().or_else(owned).unwrap_or("it gave no reason")
}

struct Trial<'a> {
    model: &'a Model,
    numbers: &'a Numbers,
    conversions: &'a [&'a Conversion],
    /// A value that many entries inherit is tried and reported once.
    tried: HashSet<(Span, &'a Value)>,
    faults: Vec<Diagnostic>,
}

/// An error for each value of `model` that one of `conversions` panics on.
pub(crate) fn refusals(
    model: &Model,
    numbers: &Numbers,
    conversions: &[&Conversion],
) -> Vec<Diagnostic> {
    if conversions.is_empty() {
        return Vec::new();
    }
    let mut trial =
        Trial { model, numbers, conversions, tried: HashSet::new(), faults: Vec::new() };
    for (id, table) in (0..).map(TableId).zip(&model.tables) {
        for field in table.fields.iter() {
            for (_, cell) in model.column(&table.key, &field.key).into_iter().flatten() {
                trial.field(&Type::Entry(id), field, cell.value, cell.span);
            }
        }
    }
    for constant in &model.consts {
        trial.value(model.typed(&constant.value, &constant.ty), constant.value_span);
    }
    // A rule may return a struct that it spells out.
    for rule in &model.rules {
        rule.walk(&mut |expr| match &expr.kind {
            ExprKind::Literal(value) => trial.value(model.typed(value, &expr.ty), expr.span),
            ExprKind::Struct(parts) => {
                for (field, part) in model.field_list(&expr.ty).iter().zip(parts) {
                    let value = match &part.kind {
                        ExprKind::Literal(value) => value,
                        ExprKind::Const(id) => &model[*id].value,
                        _ => continue,
                    };
                    trial.field(&expr.ty, field, model.typed(value, &field.ty), part.span);
                }
            }
            _ => {}
        });
    }
    trial.faults
}

impl<'a> Trial<'a> {
    fn value(&mut self, value: Typed<'a>, span: Span) {
        match value.view() {
            View::Struct(record) => {
                record
                    .iter()
                    .for_each(|(field, part)| self.field(value.ty.required(), field, part, span));
            }
            _ => value.parts().into_iter().for_each(|part| self.value(part, span)),
        }
    }

    fn field(&mut self, owner: &Type, field: &Field, value: Typed<'a>, span: Span) {
        let faults_before = self.faults.len();
        self.value(value, span);
        let Some(rust) = &field.rust else { return };
        if self.faults.len() > faults_before || !self.tried.insert((field.span, value.value)) {
            return;
        }
        let owner = self.model.type_text(owner);
        let mut conversions = self.conversions.iter();
        let conversion = conversions.find(|known| known.owner == owner && known.field == field.key);
        let Some(Conversion { attempt, .. }) = conversion else { return };
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| attempt(value.value, self.numbers))) {
            let written = self.model.value_text(value.value, value.ty);
            let message = format!("the game's `{}` refuses {written}", rust.from);
            let fault = self.faults.push_mut(Diagnostic::new(Code::InvalidValue, span, message));
            fault.note(format!("it panicked: {}", panic_text(&*panic)));
        }
    }
}
