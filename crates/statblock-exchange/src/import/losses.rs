//! Refusing to discard a formula or an inherited change for a cell that may only be out of date.

use std::collections::HashMap;

use statblock_core::diagnostic::Code;
use statblock_core::model::{Field, FormulaRole, Model, TableId};
use statblock_core::source::Span;
use statblock_inspect::provenance::{derivation, formula_text, value_span};

use super::Options;
use super::computed::is_computed;
use super::filling::{Filling, Given, Row};
use super::jobs::Log;
use crate::cell::{Fault, quote};

/// The formulas that are declared with fields, by where they are written.
fn declared_formulas(pack: &Model) -> HashMap<Span, FormulaRole> {
    let of_tables = pack.tables.iter().map(|table| &table.fields);
    let lists = of_tables.chain(pack.structs.iter().map(|declared| &declared.fields));
    let formulas =
        lists.flat_map(|fields| fields.iter()).filter_map(|field: &Field| field.formula.as_ref());
    formulas.map(|formula| (formula.span, formula.role)).collect()
}

/// Where each formula is that has a part in a value, as often as it has one.
fn formulas(pack: &Model, (id, entry, field): (TableId, usize, usize)) -> &[Span] {
    derivation(pack, id, entry, field).map_or(&[], |found| &found.formulas)
}

/// The values, like `ogre.hp`, whose cells take the place of a formula. It is a fault if one of those
/// may be an accident, or if an heir's cell may be what it was before the heir followed its parent.
pub fn check(
    [before, after]: [&Model; 2],
    filling: &Filling,
    options: &Options,
    log: &mut Log,
) -> Vec<String> {
    let (id, table, rows) = (filling.id, &before[filling.id], filling.by_key());
    let (declared, mut pinned) = (declared_formulas(before), Vec::new());
    for row in &filling.rows {
        let Some((old, new)) = table.index.get(&row.key).zip(after[id].index.get(&row.key)) else {
            continue;
        };
        let entry = &table.entries[old];
        let is_guarded = !options.overwrite && !filling.job.new_keys.contains(&row.key);
        for given in &row.given {
            let (at, field) = (given.field, &table.fields[given.field]);
            let name = || format!("{}.{}", row.key, field.key);
            let mut lost: Vec<Span> = formulas(before, (id, old, at)).to_vec();
            for kept in formulas(after, (id, new, at)).iter().map(|span| after.sources.text(*span))
            {
                let found = lost.iter().rposition(|span| before.sources.text(*span) == kept);
                found.map(|position| lost.swap_remove(position));
            }
            // Nothing replaces such a formula. It only goes with the element that it belongs to.
            lost.retain(|span| declared.get(span) != Some(&FormulaRole::Value));
            let had_formula = is_computed(before, id, old, at);
            let is_unrun = had_formula && formulas(before, (id, old, at)).is_empty();
            let fault = if !lost.is_empty() || (is_unrun && !is_computed(after, id, new, at)) {
                pinned.push(name());
                let last = before.history.trail(entry.origins.get(at).copied().flatten()).next();
                let is_own = last.is_some_and(|step| before.history.owner(step.cause) == row.key);
                let written = lost.iter().find(|span| is_own && !declared.contains_key(span));
                let span = written
                    .or(lost.first())
                    .copied()
                    .or(field.formula.as_ref().map(|formula| formula.span));
                let is_refused = is_guarded && (written.is_some() || !given.is_edited);
                span.filter(|_| is_refused).map(|span| {
                    let is_held = given.value == entry.values[at];
                    (replaced_formula(&name(), &formula_text(before, span), is_held), span)
                })
            } else {
                let is_doubted = is_guarded && options.follow && !given.is_edited;
                let parent = is_doubted.then(|| resting_parent((before, id), &rows, old, given));
                parent.flatten().map(|parent| {
                    (left_behind(&name(), parent), value_span(before, entry, field, at))
                })
            };
            if let Some((fault, span)) = fault.filter(|_| !log.is_full()) {
                let fault = log.faults.push_mut(filling.sheet().diagnostic(given.place, fault));
                fault.related(span, "the pack's value");
            }
        }
    }
    pinned
}

/// An entry that the value of a changed cell is inherited from, if the sheet has rows for such entries
/// and changes none of them. That is how a sheet looks once `--follow` has moved the heir.
fn resting_parent<'a>(
    (pack, id): (&'a Model, TableId),
    rows: &HashMap<&str, &Row>,
    entry: usize,
    given: &Given,
) -> Option<&'a str> {
    let (table, field) = (&pack[id], given.field);
    let heir = &table.entries[entry];
    let steps = pack.history.trail(*heir.origins.get(field)?);
    let owners = steps.map(|step| pack.history.owner(step.cause));
    let parents: Vec<&str> =
        owners.filter(|key| *key != heir.key && rows.contains_key(key)).collect();
    let changes = |key: &&str| {
        let cell = rows[key].given(field).zip(table.index.get(key));
        cell.is_some_and(|(given, entry)| given.value != table.entries[entry].values[field])
    };
    let is_resting = given.value != heir.values[field] && !parents.iter().any(changes);
    parents.first().copied().filter(|_| is_resting)
}

fn replaced_formula(name: &str, formula: &str, is_held: bool) -> Fault {
    let message = format!("this would replace the formula of `{name}`, {}", quote(formula));
    Fault::new(Code::Computed, message).help(match is_held {
        true => {
            "pass `--follow` to let it follow its parent, or `--overwrite` to fix it at this value"
        }
        false => {
            "if the cell is out of date, export the sheet again; `--overwrite` lets the cell win"
        }
    })
}

fn left_behind(name: &str, parent: &str) -> Fault {
    let message =
        format!("`{name}` follows `{parent}`, and its cell may be from before that changed");
    Fault::new(Code::AmbiguousCell, message)
        .help("if the cell is out of date, export the sheet again; `--overwrite` lets the cell win")
}
