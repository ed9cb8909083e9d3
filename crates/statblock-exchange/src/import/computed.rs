//! Cells of values that formulas work out.
//!
//! Such a cell leaves its formula alone if it holds the result, as it was or as the sheet's other
//! changes make it. The second takes a trial import without those cells.

use std::collections::HashSet;

use statblock_core::diagnostic::Code;
use statblock_core::model::{Ingredient, Model, Step, TableId, Type, Value};

use super::filling::Filling;
use super::jobs::Log;
use super::restate::lookup;
use crate::cell::{Fault, Literal};
use statblock_inspect::provenance::derivation;

/// A table, the key of an entry, and the position of a field.
type Cell = (TableId, String, usize);

/// Which cells take the place of their formulas.
#[derive(Clone, Default)]
pub struct Overrides {
    /// The changed ones that do. At first there are none, to see what the formulas give.
    changed: HashSet<Cell>,
    /// Whether all changed ones that may do so, since the formulas give nothing.
    pub takes_all: bool,
    /// The untouched cells of heirs that a parent's cell would move.
    held: HashSet<Cell>,
}

impl Overrides {
    pub fn with_all(&self) -> Self {
        Self { takes_all: true, ..self.clone() }
    }

    pub fn has(&self, table: TableId, key: &str, field: usize) -> bool {
        self.takes_all || self.changed.contains(&(table, key.to_owned(), field))
    }

    pub fn holds(&self, table: TableId, key: &str, field: usize) -> bool {
        !self.held.is_empty() && self.held.contains(&(table, key.to_owned(), field))
    }

    /// These and the further cells that `after` shows the need of, if it shows any. Each round adds
    /// some, since an override may move what is computed from it.
    pub fn widened(
        &self,
        [before, after]: [&Model; 2],
        fillings: &[Filling],
        log: &mut Log,
    ) -> Option<Self> {
        let (changed, held) =
            (unmet(after, fillings, log), moved_by_parents([before, after], fillings));
        (!changed.is_empty() || !held.is_empty()).then(|| Self {
            changed: &self.changed | &changed,
            held: &self.held | &held,
            takes_all: self.takes_all,
        })
    }
}

/// The untouched cells whose values have changed, and that inherit from a line which a cell changes.
fn moved_by_parents(packs @ [_, after]: [&Model; 2], fillings: &[Filling]) -> HashSet<Cell> {
    let mut cells = HashSet::new();
    for filling @ Filling { id, rows, .. } in fillings {
        let by_key = filling.by_key();
        for (row, &field) in
            rows.iter().flat_map(|row| row.untouched.iter().map(move |field| (row, field)))
        {
            let [Some(old), Some(new)] = packs.map(|pack| {
                let entry = &pack[*id].entries[pack[*id].index.get(&row.key)?];
                Some((Literal::of(pack, &entry.values[field], &pack[*id].fields[field].ty), entry))
            }) else {
                continue;
            };
            let is_given = |step: &Step| {
                by_key
                    .get(after.history.owner(step.cause))
                    .is_some_and(|row| row.given(field).is_some())
            };
            if old.0 != new.0 && after.history.trail(new.1.origins[field]).any(is_given) {
                cells.insert((*id, row.key.clone(), field));
            }
        }
    }
    cells
}

/// Whether a formula has a part in a value, or will once its entry is whole.
pub fn is_computed(pack: &Model, table: TableId, entry: usize, field: usize) -> bool {
    let is_unsaid = pack[table].entries[entry].origins.get(field).is_none_or(Option::is_none);
    derivation(pack, table, entry, field).is_some()
        || (pack[table].fields[field].varies() && is_unsaid)
}

/// Whether `result` is what cells that say `wanted` ask for. They leave to its formula a part that
/// they omit, and ask nothing of one that is as `before`.
pub fn satisfies(
    (pack, ty): (&Model, &Type),
    wanted: &Value,
    before: Option<&Value>,
    result: &Value,
) -> bool {
    let nth = |at: usize| match before? {
        Value::Struct(parts) => parts.get(at),
        // In a list of another length, a position may hold another element.
        Value::List(parts) if parts.len() == wanted.elements().len() => parts.get(at),
        _ => None,
    };
    match (ty.required(), wanted, result) {
        _ if wanted == result || before == Some(wanted) => true,
        (Type::Struct(id), Value::Struct(wanted), Value::Struct(result)) => {
            pack[*id].fields.iter().enumerate().all(|(at, field)| {
                (field.varies() && wanted[at] == Value::None)
                    || satisfies((pack, &field.ty), &wanted[at], nth(at), &result[at])
            })
        }
        (Type::List(ty), Value::List(wanted), Value::List(result)) => {
            wanted.len() == result.len()
                && (0..wanted.len())
                    .all(|at| satisfies((pack, ty), &wanted[at], nth(at), &result[at]))
        }
        (Type::Map(_, ty), Value::Map(wanted), Value::Map(result)) => {
            wanted.iter().chain(&**result).all(|(key, _)| {
                let under = |pairs| lookup(pairs, key).unwrap_or(&Value::None);
                let before =
                    if let Some(Value::Map(pairs)) = before { Some(under(pairs)) } else { None };
                satisfies((pack, ty), under(wanted), before, under(result))
            })
        }
        _ => false,
    }
}

/// The cells that were left out, differ from what `after` computes, and may replace it.
/// If there are none, those that differ and may not are faults.
fn unmet(after: &Model, fillings: &[Filling], log: &mut Log) -> HashSet<Cell> {
    let (mut cells, mut faults) = (HashSet::new(), Vec::new());
    for Filling { id, job, rows, .. } in fillings {
        let table = &after[*id];
        for (row, given) in
            rows.iter().flat_map(|row| row.computed.iter().map(move |given| (row, given)))
        {
            let Some(entry) = table.index.get(&row.key) else { continue };
            let (field, result) =
                (&table.fields[given.field], &table.entries[entry].values[given.field]);
            if satisfies((after, &field.ty), &given.value, None, result) {
                continue;
            }
            if field.is_computed() {
                let message = format!(
                    "`{}` is always computed, and comes to {}",
                    field.key,
                    after.value_text(result, &field.ty)
                );
                let fault = Fault::new(Code::Computed, message)
                    .help("change its inputs, or empty the cell");
                faults.push(job.sheet.diagnostic(given.place, fault));
            } else {
                cells.insert((*id, row.key.clone(), given.field));
            }
        }
    }
    if cells.is_empty() {
        log.faults.extend(faults);
    }
    // One that reads another of its row may be met once that is written.
    cells.iter().filter(|cell| !reads_any(after, cell, &cells)).cloned().collect()
}

/// Whether a cell is computed from one of `others` in its own row, directly or not.
fn reads_any(pack: &Model, (id, key, field): &Cell, others: &HashSet<Cell>) -> bool {
    let Some(own) = pack[*id].index.get(key) else { return false };
    let (mut pending, mut seen) = (vec![*field], HashSet::new());
    while let Some(next) = pending.pop() {
        for (input, _) in
            pack.history.derivation(*id, own, next).into_iter().flat_map(|found| &found.inputs)
        {
            if let Ingredient::Field { table, entry, field } = *input
                && (table, entry) == (*id, own)
                && seen.insert(field)
            {
                pending.push(field);
            }
        }
    }
    seen.into_iter().any(|field| others.contains(&(*id, key.clone(), field)))
}
