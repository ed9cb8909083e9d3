//! Fields whose values no two entries of a table may share.

use std::collections::HashMap;

use super::values::Draft;
use crate::diagnostic::{Code, Report};
use crate::model::{Action, History, Model, StepId, TableId, Value};
use crate::source::Span;

/// For a table, a field's position and a value, the first entry that has it and where.
#[derive(Default)]
pub struct Unique(HashMap<(TableId, usize, Value), (usize, Span)>);

/// A table, and the positions of an entry and a field.
type Cell = (TableId, usize, usize);

/// An entry whose last edit is in.
pub struct Written<'a> {
    pub position: usize,
    pub drafts: &'a [Draft],
    pub origins: &'a [Option<StepId>],
}

impl Unique {
    /// Takes the values of an entry, and reports those that another has.
    pub fn check(
        &mut self,
        pack: &Model,
        id: TableId,
        &Written { position, drafts, origins }: &Written<'_>,
        history: &History,
        report: &mut Report,
    ) {
        for (index, field) in pack[id].fields.iter().enumerate().filter(|(_, field)| field.unique) {
            let found = match (&drafts[index], &field.default) {
                (Draft::Plain(value, span) | Draft::Edited(value, span, _), _) => (value, *span),
                (Draft::Missing, Some(default)) => {
                    (default, field.default_span.unwrap_or(field.span))
                }
                _ => continue,
            };
            let is_own = is_own(history, origins[index], &pack[id].entries[position].key);
            self.take(pack, (id, position, index), found, is_own, report);
        }
    }

    /// Takes the result of a formula for one field of an entry, and reports it if another has it.
    pub fn check_computed(
        &mut self,
        pack: &Model,
        cell @ (id, position, index): Cell,
        value: &Value,
        report: &mut Report,
    ) {
        let (entry, field) = (&pack[id].entries[position], &pack[id].fields[index]);
        if field.unique {
            let last = pack.history.trail(entry.origins[index]).next().map(|step| step.span);
            let written = last.or(field.default_span).unwrap_or(field.span);
            let is_own = is_own(&pack.history, entry.origins[index], &entry.key);
            self.take(pack, cell, (value, written), is_own, report);
        }
    }

    fn take(
        &mut self,
        pack: &Model,
        (id, position, index): Cell,
        (value, written): (&Value, Span),
        is_own: bool,
        report: &mut Report,
    ) {
        let table = &pack[id];
        let (entry, field) = (&table.entries[position], &table.fields[index]);
        let here = if is_own { written } else { entry.span };
        let (first, there) = *self.0.entry((id, index, value.clone())).or_insert((position, here));
        if first == position || *value == Value::None {
            return;
        }
        let (other, text) = (&table.entries[first].key, pack.value_text(value, &field.ty));
        let message = format!(
            "`{}` is unique, but `{}` and `{other}` both have {text}",
            field.key, entry.key
        );
        let fault = report.add(Code::NotUnique, here, message);
        fault.related(there, format!("`{other}` has it"));
        if !is_own {
            if written != there {
                fault.related(written, "the value comes from here");
            }
            fault.label("this entry takes the value over");
            if !field.is_computed() {
                fault.help(format!("give `{}` a `{}` of its own", entry.key, field.key));
            }
        }
    }
}

/// Whether the last line to change a value is in the entry with this key.
fn is_own(history: &History, origin: Option<StepId>, key: &str) -> bool {
    history
        .trail(origin)
        .next()
        .is_some_and(|step| step.action != Action::Unset && history.owner(step.cause) == key)
}
