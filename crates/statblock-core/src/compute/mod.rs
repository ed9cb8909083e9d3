//! Running formulas, at the three points of the pipeline where their results are needed.
//!
//! [`families`] comes first of all, since it decides which entries there are.
//! [`constants`] comes before entries are read and rules are checked, since those take constants,
//! bounds and defaults as plain values. [`fields`] comes after, and computes the fields of entries.
//! Each value is worked out once, when something first needs it.

mod blame;
mod cells;
mod constants;
mod families;
mod runner;
mod sites;
mod watch;

use std::collections::HashSet;

use cells::Computer;
pub use constants::constants;
pub use families::families;
use runner::Timing;

use crate::diagnostic::{Code, Diagnostic};
use crate::model::{Ingredient, RuleId, TableId, Type, Value};
use crate::repeats::Repeats;
use crate::resolve::Resolver;
use crate::source::Span;

/// The fields of tables that are still to be computed, and may name an entry that has rules.
pub fn awaited_references(
    Resolver { pack, formulas, .. }: &Resolver<'_>,
) -> HashSet<(TableId, usize)> {
    let cells = formulas.fields.iter().filter_map(|cell| match *cell {
        Ingredient::Field { table, field, .. } => Some((table, field)),
        _ => None,
    });
    let mut fields: HashSet<(TableId, usize)> = cells.collect();
    let has_rules = |ty: &Type| matches!(*ty, Type::Entry(table) if !pack[table].rules.is_empty());
    fields.retain(|&(table, field)| {
        pack.held_types([&pack[table].fields[field].ty], |_| true).into_iter().any(has_rules)
    });
    fields
}

/// Checks every formula, and computes the fields of entries that wait for one.
pub fn fields(resolver: &mut Resolver<'_>, faulty_rules: &[RuleId]) {
    if resolver.formulas.is_empty() {
        return;
    }
    let mut report = std::mem::take(resolver.report);
    let computer = Computer::new(resolver, Timing::AfterEntries, faulty_rules, &mut report);
    let results: Vec<Option<Value>> =
        resolver.formulas.fields.iter().map(|cell| computer.force(*cell).ok()).collect();
    resolver.pack.history.derivations = computer.finish();
    *resolver.report = report;

    let Resolver { pack, formulas, unique, report, .. } = resolver;
    let mut repeats = Repeats::default();
    for (cell, result) in formulas.fields.iter().zip(results) {
        let Ingredient::Field { table, entry, field } = *cell else { continue };
        let own = &mut pack.tables[table.0].entries[entry];
        match (&result, own.values.get_mut(field)) {
            (Some(result), Some(slot)) => slot.clone_from(result),
            _ => {
                own.values.clear();
                formulas.unexplained.get_or_insert_with(|| unexplained(own.span));
            }
        }
        if let Some(result) = result {
            let (own, faults) = (&pack[table].entries[entry], report.diagnostics().len());
            unique.check_computed(pack, (table, entry, field), &result, report);
            if own.family.is_some() {
                repeats.take_over(report, faults, &own.key);
            }
        }
    }
    repeats.report(report);
}

/// The fault of a value that got no result, though no formula of its own failed.
fn unexplained(span: Span) -> Diagnostic {
    let mut fault = Diagnostic::new(Code::FormulaCycle, span, "this can't be worked out");
    fault.note(
        "it needs a rule that reaches itself, or one whose bounds, patterns or defaults need this",
    );
    fault
}
