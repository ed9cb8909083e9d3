//! Fields whose values no two entries of a table may share.

use std::collections::HashMap;

use super::values::Draft;
use crate::diagnostic::{Code, Report};
use crate::model::{Action, History, Model, StepId, TableId, Value};
use crate::source::Span;

/// For a field's position and a value, the first entry that has it and where.
#[derive(Default)]
pub struct Unique(HashMap<(usize, Value), (usize, Span)>);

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
        let table = &pack[id];
        let entry = &table.entries[position];
        for (index, field) in table.fields.iter().enumerate().filter(|(_, field)| field.unique) {
            let (value, written) = match (&drafts[index], &field.default) {
                (Draft::Plain(value, span) | Draft::Edited(value, span, _), _) => (value, *span),
                (Draft::Missing, Some(default)) if *default != Value::None => {
                    (default, field.default_span.unwrap_or(field.span))
                }
                _ => continue,
            };
            let is_own = history.trail(origins[index]).next().is_some_and(|step| {
                step.action != Action::Unset && history.owner(step.cause) == entry.key
            });
            let here = if is_own { written } else { entry.span };
            let (first, there) = *self.0.entry((index, value.clone())).or_insert((position, here));
            if first == position {
                continue;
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
                fault
                    .label("this entry takes the value over")
                    .help(format!("give `{}` a `{}` of its own", entry.key, field.key));
            }
        }
    }
}
