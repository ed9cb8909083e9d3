//! Cells of values that formulas work out.
//!
//! Such a cell leaves its formula alone if it holds the result, as it was or as the sheet's other
//! changes make it. The second takes a trial import without those cells.

use std::collections::HashSet;

use statblock_core::diagnostic::Code;
use statblock_core::model::{Ingredient, Model, TableId};

use super::Filling;
use super::jobs::Log;
use crate::sheet::cell::Fault;

/// A table, the key of an entry, and the position of a field.
type Cell = (TableId, String, usize);

/// Which changed cells take the place of their formulas.
pub enum Overrides {
    /// None, to see what the formulas give.
    Trial,
    These(HashSet<Cell>),
    /// All that may, since the formulas give nothing.
    All,
}

impl Overrides {
    pub fn has(&self, table: TableId, key: &str, field: usize) -> bool {
        match self {
            Self::Trial => false,
            Self::These(cells) => cells.contains(&(table, key.to_owned(), field)),
            Self::All => true,
        }
    }
}

/// Whether a formula has a part in a value, or will once its entry is whole.
pub fn is_computed(pack: &Model, table: TableId, entry: usize, field: usize) -> bool {
    let is_unsaid = pack[table].entries[entry].origins.get(field).is_none_or(Option::is_none);
    pack.history.derivation(table, entry, field).is_some()
        || (pack[table].fields[field].varies() && is_unsaid)
}

/// The cells that were left out, differ from what `after` computes, and may replace it.
/// If there are none, those that differ and may not are faults.
pub fn unmet(after: &Model, fillings: &[Filling], log: &mut Log) -> HashSet<Cell> {
    let (mut cells, mut faults) = (HashSet::new(), Vec::new());
    for Filling { id, sheet, rows, .. } in fillings {
        let table = &after[*id];
        for (row, given) in rows.iter().flat_map(|row| row.computed.iter().map(move |it| (row, it)))
        {
            let Some(entry) = table.index.get(&row.key) else { continue };
            let (field, result) =
                (&table.fields[given.field], &table.entries[entry].values[given.field]);
            if *result == given.value {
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
                faults.push(sheet.diagnostic(given.place, fault));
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
            pack.history.derivation(*id, own, next).into_iter().flat_map(|it| &it.inputs)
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
