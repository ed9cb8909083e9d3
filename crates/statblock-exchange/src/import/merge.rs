//! The three-way merge of a value: as it was exported, as the sheet has it, and as the pack has it.

use std::collections::{BTreeSet, HashMap};

use statblock_core::diagnostic::{Code, Diagnostic};
use statblock_core::model::{Entry, Model, TableId, Value};
use statblock_core::source::Sources;
use statblock_inspect::provenance::value_span;

use super::Options;
use super::cells::{FieldCells, TableCells};
use super::computed::{is_computed, satisfies};
use super::differences::differences;
use super::jobs::{Job, Log};
use super::restate::lookup;
use crate::cell::Fault;
use crate::read::{Row, Sheet};

/// The cells that a sheet was exported with, matched to the pack as it is now.
pub struct Merger<'a> {
    pack: &'a Model,
    id: TableId,
    sheet: &'a Sheet,
    overwrites: bool,
    cells: TableCells<'a>,
    /// The recorded rows, by the present keys of their entries.
    rows: HashMap<&'a str, &'a Row>,
}

/// `wanted` where it differs from `base`, and else `current`. Where both differ, the sheet wins and
/// `clashes` is set. Structs and maps are merged part by part if `by_parts`.
fn three_way([base, wanted, current]: [&Value; 3], by_parts: bool, clashes: &mut bool) -> Value {
    match (base, wanted, current) {
        _ if wanted == base => current.clone(),
        _ if current == base || current == wanted => wanted.clone(),
        (Value::Struct(base), Value::Struct(wanted), Value::Struct(current)) if by_parts => {
            let part = |at: usize| three_way([&base[at], &wanted[at], &current[at]], true, clashes);
            Value::Struct((0..wanted.len()).map(part).collect())
        }
        (Value::Map(base), Value::Map(wanted), Value::Map(current)) if by_parts => {
            let keys: BTreeSet<&Value> =
                base.iter().chain(&**wanted).chain(&**current).map(|(key, _)| key).collect();
            let pairs = keys.into_iter().map(|key| {
                let values =
                    [base, wanted, current].map(|map| lookup(map, key).unwrap_or(&Value::None));
                (key.clone(), three_way(values, true, clashes))
            });
            Value::Map(pairs.filter(|(_, value)| *value != Value::None).collect())
        }
        _ => {
            *clashes = true;
            wanted.clone()
        }
    }
}

/// `wanted`, but with the parts of `current` wherever it is as `base`.
pub fn rebase(wanted: &Value, base: &Value, current: &Value) -> Value {
    three_way([base, wanted, current], true, &mut false)
}

impl<'a> Merger<'a> {
    /// The merger for `job`, if its workbook has a record of it.
    pub fn new(job: &'a Job, (pack, id): (&'a Model, TableId), options: &Options) -> Option<Self> {
        let recorded = job.recorded.as_deref()?;
        // A recorded column that is no field any more is nobody's mistake.
        let mut unheard = Log::new(Sources::default());
        let cells = TableCells::lenient(recorded, (pack, &pack[id]), &mut unheard);
        let rows = recorded.keys.iter().zip(&recorded.sheet.rows);
        let rows = rows.filter_map(|(key, row)| Some((key.as_deref()?, row))).collect();
        Some(Self { pack, id, sheet: &job.sheet, overwrites: options.overwrite, cells, rows })
    }

    /// The cells that an entry was exported with, if it was.
    pub fn recorded(&'a self, key: &str) -> Option<Vec<FieldCells<'a>>> {
        Some(self.cells.of(key, self.rows.get(key)?))
    }

    /// The value that a field of the entry at `position` is to have, given its `cells` and those that
    /// were `recorded`. There is none if the cells are untouched and the pack's value has a fault.
    pub fn merge(
        &self,
        position: usize,
        cells: &FieldCells,
        recorded: Option<&[FieldCells]>,
        current: Option<&Value>,
    ) -> Result<Option<Value>, Vec<Diagnostic>> {
        let (pack, table) = (self.pack, &self.pack[self.id]);
        let (entry, field) = (&table.entries[position], &table.fields[cells.field]);
        let exported = recorded.map(|all| all.iter().find(|other| other.field == cells.field));
        let base = match exported {
            Some(Some(exported)) if cells.is_same(exported) => return Ok(current.cloned()),
            Some(Some(exported)) => {
                exported.value(field, None).or_else(|_| exported.value(field, current)).ok()
            }
            // The column is new, so it can only clash with what the pack states.
            Some(None) if cells.is_blank() => return Ok(current.cloned()),
            Some(None) if entry.origins.get(cells.field).is_none_or(Option::is_none) => {
                current.cloned()
            }
            Some(None) => field.default.clone(),
            None => None,
        };
        let wanted = cells.value(field, base.as_ref().or(current))?;
        let Some(current) = current else { return Ok(Some(wanted)) };
        let has_formula = is_computed(pack, self.id, position, cells.field);
        if wanted == *current
            || (has_formula && satisfies((pack, &field.ty), &wanted, base.as_ref(), current))
        {
            return Ok(Some(current.clone()));
        }
        let mut clashes = base.is_none();
        let merged = match &base {
            Some(base) => three_way([base, &wanted, current], cells.are_parts(), &mut clashes),
            None => wanted,
        };
        if !clashes || self.overwrites || field.is_computed() {
            return Ok(Some(merged));
        }
        let name = format!("{}.{}", entry.key, field.key);
        let changes = |from: &Value, to: &Value| {
            differences(&name, [from, to].map(|value| pack.typed(value, &field.ty)), None)
                .join("; ")
        };
        let verb = if recorded.is_some() { "changed" } else { "added" };
        let message = format!("the sheet and the pack have both {verb} `{name}` since the export");
        let fault = Fault::new(Code::PatchConflict, message)
            .help("make the two agree, or pass `--overwrite` to let the sheet win");
        let mut fault = self.sheet.diagnostic(cells.place, fault);
        match &base {
            Some(base) => fault
                .note(format!("the sheet has {}", changes(base, &merged)))
                .note(format!("the pack has {}", changes(base, current))),
            None => fault.note(format!("the sheet would make it {}", changes(current, &merged))),
        };
        fault.related(value_span(pack, entry, field, cells.field), "the pack's value");
        Err(vec![fault])
    }

    /// Whether an entry without a row had one that was deleted. It is a fault if the pack has changed
    /// that entry since.
    pub fn may_prune(&'a self, entry: &Entry, log: &mut Log) -> bool {
        let (pack, table) = (self.pack, &self.pack[self.id]);
        let Some(recorded) = self.recorded(&entry.key) else {
            log.notes.push(format!("kept `{}`, which is newer than the workbook", entry.key));
            return false;
        };
        let position = table.index.get(&entry.key).expect("it is an entry of the table");
        let is_changed = |field: &usize| {
            let (declared, current) = (&table.fields[*field], &entry.values[*field]);
            // A value that is inherited or computed is no work that would be lost.
            let last = pack.history.trail(entry.origins.get(*field).copied().flatten()).next();
            let is_own = last.is_some_and(|step| pack.history.owner(step.cause) == entry.key);
            let cells = recorded.iter().find(|cells| cells.field == *field);
            let base = cells.and_then(|cells| cells.value(declared, None).ok());
            (is_own
                || (last.is_none()
                    && cells.is_some()
                    && !is_computed(pack, self.id, position, *field)))
                && base.as_ref() != Some(current)
        };
        if let Some(field) = (0..table.fields.len()).find(is_changed).filter(|_| !self.overwrites) {
            let (key, declared) = (&entry.key, &table.fields[field]);
            let message = format!(
                "the sheet has removed `{key}`, but the pack has changed its `{}` since the export",
                declared.key
            );
            let span = value_span(pack, entry, declared, field);
            let fault = log.faults.push_mut(Diagnostic::new(Code::PatchConflict, span, message));
            fault.help("pass `--overwrite` to remove it all the same, or leave out `--prune`");
        }
        true
    }
}
