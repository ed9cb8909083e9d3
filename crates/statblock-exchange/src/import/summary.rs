//! What an import does to a table, which must be what its sheet says.

use statblock_core::diagnostic::Code;
use statblock_core::model::{Model, Type, Typed, Value};

use super::computed::satisfies;
use super::differences::differences;
use super::filling::{Filling, Given};
use super::jobs::Log;
use crate::cell::{Fault, Literal};
use statblock_inspect::provenance::{Chances, as_written, value_span};
use statblock_inspect::types_in;

/// The differences between a table and what it becomes.
#[derive(Default)]
pub struct Summary {
    /// The table's name.
    pub table: String,
    /// The keys of the rows that are new entries.
    pub added: Vec<String>,
    /// How many change their entries.
    pub changed: usize,
    /// How many don't.
    pub unchanged: usize,
    /// The keys of the entries that go.
    pub removed: Vec<String>,
    /// The values that cells change, like `rat.level: 1 -> 2`.
    pub edits: Vec<String>,
    /// Those that have no cell, and change because they are inherited or computed.
    pub followers: Vec<String>,
    /// The values, like `ogre.hp`, whose cells take the place of a formula.
    pub pinned: Vec<String>,
    /// What is reworded so as not to follow a parent's change, like
    /// `rat_king.level: { add = 3 } -> { add = 2 }`.
    pub held: Vec<String>,
}

impl Summary {
    /// Compares the table in two packs. It is a fault if a value is not its cell's.
    pub(super) fn new(before: &Model, after: &Model, filling: &Filling, log: &mut Log) -> Self {
        let (sheet, rows, table) = (filling.sheet(), filling.by_key(), filling.id);
        // Removing entries renumbers the others, and so the values that refer to them.
        let is_renumbered = before
            .tables
            .iter()
            .zip(&after.tables)
            .any(|(old, new)| old.entries.len() != new.entries.len());
        let is_same = |old: &Value, new: &Value, ty: &Type| match is_renumbered {
            true => Literal::of(before, old, ty) == Literal::of(after, new, ty),
            false => old == new,
        };
        let has_references =
            |ty: &Type| types_in(before, ty).into_iter().any(|ty| matches!(ty, Type::Entry(_)));
        let mut summary = Self { table: before[table].key.clone(), ..Self::default() };
        let chances = [Chances::new(), Chances::new()];
        for old in &before[table].entries {
            let Some(new) = after[table].index.get(&old.key) else {
                summary.removed.push(old.key.clone());
                continue;
            };
            let (row, is_new) =
                (rows.get(old.key.as_str()), filling.job.new_keys.contains(&old.key));
            let edits = summary.edits.len();
            let values = old.values.iter().zip(&after[table].entries[new].values);
            for (position, (field, (from, to))) in
                before[table].fields.iter().zip(values).enumerate()
            {
                let given = row.and_then(|row| row.given(position));
                let is_met = |given: &&Given| {
                    let old = given.follows_in_part.then_some(from);
                    is_same(&given.value, to, &field.ty)
                        || (is_renumbered && given.follows_in_part && has_references(&field.ty))
                        || satisfies((after, &field.ty), &given.value, old, to)
                };
                if let Some(given) = given.filter(|given| !is_met(given)) {
                    let value = after.value_text(to, &field.ty);
                    let message = format!("no TOML gives this value; the nearest is `{value}`");
                    let fault = Fault::new(Code::InvalidEdit, message)
                        .help("a default or a formula has a part in it; change that, or the cell");
                    log.faults.push(sheet.diagnostic(given.place, fault));
                } else if !is_new && !is_same(from, to, &field.ty) {
                    let spans = [
                        value_span(before, old, field, position),
                        value_span(
                            after,
                            &after[table].entries[new],
                            &after[table].fields[position],
                            position,
                        ),
                    ];
                    let packs = [before, after];
                    let print = |side: usize, value: Typed| {
                        as_written(
                            packs[side],
                            &chances[side],
                            (value.value, value.ty),
                            spans[side],
                        )
                    };
                    let values = [before.typed(from, &field.ty), after.typed(to, &field.ty)];
                    let list =
                        if given.is_some() { &mut summary.edits } else { &mut summary.followers };
                    list.extend(differences(
                        &format!("{}.{}", old.key, field.key),
                        values,
                        Some(&print),
                    ));
                }
            }
            match row {
                Some(_) if is_new => summary.added.push(old.key.clone()),
                Some(_) if summary.edits.len() > edits => summary.changed += 1,
                Some(_) => summary.unchanged += 1,
                None => {}
            }
        }
        summary
    }
}
