//! The rows, columns and sheets of an exported workbook whose entries or fields have left the pack.
//!
//! Those that nobody has touched are dropped before the sheet is read, so that they don't come back.

use std::collections::{HashMap, HashSet};

use statblock_core::diagnostic::Code;
use statblock_core::model::{Model, Table, Type};
use statblock_core::name::canonical;

use super::Options;
use super::jobs::{Job, Log};
use crate::cell::{Fault, Reader, find_name, find_part, quote};
use crate::read::{Keys, Row, Sheet};

/// How many keys a note lists.
const LISTED: usize = 10;

/// The column that export writes keys in, which `--key` may have passed over.
fn key_column(sheet: &Sheet) -> usize {
    let names = sheet.columns.iter().map(|column| column.name.as_str());
    Keys::Usual.find(names).map_or(sheet.key_columns[0], |columns| columns[0])
}

fn key_of(row: &Row, column: usize) -> String {
    row.cell(column).map(|cell| canonical(&cell.content.bare()).into_owned()).unwrap_or_default()
}

/// The rows under each key, as the sheet spells it.
fn by_key(sheet: &Sheet) -> HashMap<String, Vec<&Row>> {
    let (mut rows, column) = (HashMap::<String, Vec<&Row>>::new(), key_column(sheet));
    sheet.rows.iter().for_each(|row| rows.entry(key_of(row, column)).or_default().push(row));
    rows
}

/// The keys whose rows in `sheet` are not those that were `recorded`.
fn touched_keys(sheet: &Sheet, recorded: Option<&Sheet>) -> HashSet<String> {
    let (now, then) = (by_key(sheet), recorded.map(by_key).unwrap_or_default());
    let is_same = |key: &String| match (now.get(key), recorded.zip(then.get(key))) {
        (Some(rows), Some((recorded, old))) => sheet.has_same_rows(rows, recorded, old),
        _ => false,
    };
    now.keys().chain(then.keys()).filter(|key| !is_same(key)).cloned().collect()
}

fn drop_rows(sheet: &mut Sheet, keys: &HashSet<String>) {
    let column = key_column(sheet);
    sheet.rows.retain(|row| !keys.contains(&key_of(row, column)));
}

/// Whether a record is of this pack. A workbook may also fill an empty pack, or join another game.
pub fn is_of_pack(jobs: &[Job], pack: &Model, log: &Log) -> bool {
    let shares_entries = |job: &Job| {
        let table = pack.find_table(&job.table).map(|id| &pack[id]);
        table.zip(job.recorded.as_ref()).is_some_and(|(table, recorded)| {
            by_key(&recorded.sheet).keys().any(|key| table.index.get(key).is_some())
        })
    };
    let has_entries = pack.tables.iter().any(|table| !table.entries.is_empty());
    (has_entries && pack.layers.contains(&log.record.pack)) || jobs.iter().any(shares_entries)
}

/// Drops what is outdated from `job`, and gives its recorded rows their present keys.
pub fn drop(job: &mut Job, (pack, table): (&Model, &Table), options: &Options, log: &mut Log) {
    let Some(mut recorded) = job.recorded.take() else { return };
    let mut touched = touched_keys(&job.sheet, Some(&recorded.sheet));
    let mut listed = HashSet::new();
    job.lists.retain_mut(|list| {
        let old = recorded.lists.iter().find(|old| old.into == list.into).map(|old| &old.sheet);
        let keys = touched_keys(&list.sheet, old);
        let field = find_name(&table.fields.index, list.field()).map(|at| &table.fields[at]);
        if field.is_none() && keys.is_empty() {
            log.notes
                .push(format!("skipped the sheet of `{}`, which is no field now", list.field()));
            return false;
        }
        if let (Some(old), Some(Type::Struct(id))) = (old, field.map(|field| field.ty.innermost()))
        {
            let is_map = field.is_some_and(|field| matches!(field.ty.required(), Type::Map(..)));
            let reader = Reader { pack, mark: None };
            let is_gone = |name: &str| find_part(reader, "", &pack[*id].fields, name).is_err();
            drop_columns(list, old, 1 + usize::from(is_map), &is_gone, log);
        }
        listed.extend(keys);
        true
    });
    touched.extend(listed.iter().cloned());
    let is_gone =
        |name: &str| find_part(Reader { pack, mark: None }, "", &table.fields, name).is_err();
    drop_columns(job, &recorded.sheet, 1, &is_gone, log);

    let (rows, exported) = (by_key(&job.sheet), by_key(&recorded.sheet));
    let (mut gone, mut deleted) = (Vec::new(), HashSet::new());
    for key in exported.keys() {
        match (rows.get(key), table.index.get(key)) {
            (None, _) if !listed.contains(key) => _ = deleted.insert(key.clone()),
            (None, _) | (Some(_), Some(_)) => {}
            (Some(_), None) if !touched.contains(key) => gone.push(key.clone()),
            (Some(_), None) if options.overwrite => {}
            (Some(rows), None) => {
                let message = format!(
                    "the sheet has changed `{key}`, but the pack has removed it since the export"
                );
                let fault = Fault::new(Code::PatchConflict, message)
                    .help("remove the row, or pass `--overwrite` to bring the entry back");
                log.faults.push(job.sheet.diagnostic(job.sheet.key_place(rows[0]), fault));
            }
        }
    }
    gone.sort();
    if !gone.is_empty() {
        let more = if gone.len() > LISTED { ", …" } else { "" };
        let keys = gone[..gone.len().min(LISTED)].join("`, `");
        log.notes.push(format!(
            "skipped the rows that `{}` has lost since the export: `{keys}`{more}",
            table.key
        ));
    }
    // Deleting an entry's row deletes the rows of its lists too.
    deleted.extend(gone);
    drop_rows(&mut job.sheet, &deleted);
    job.lists.iter_mut().for_each(|list| drop_rows(&mut list.sheet, &deleted));

    let present_keys = |sheet: &Sheet| {
        let entries = sheet.rows.iter().map(|row| table.index.get(&key_of(row, 0)));
        entries.map(|entry| Some(table.entries[entry?].key.clone())).collect()
    };
    recorded.keys = present_keys(&recorded.sheet);
    recorded.lists.iter_mut().for_each(|list| list.keys = present_keys(&list.sheet));
    job.recorded = Some(recorded);
}

/// Leaves out the untouched columns whose fields are gone. The first `keys` columns are no fields.
fn drop_columns(
    job: &mut Job,
    recorded: &Sheet,
    keys: usize,
    is_gone: &dyn Fn(&str) -> bool,
    log: &mut Log,
) {
    let sheet = &job.sheet;
    for (old, heading) in recorded.columns.iter().enumerate().skip(keys) {
        let column = sheet.columns.iter().position(|column| column.name == heading.name);
        let Some(column) = column.filter(|_| is_gone(&heading.name)) else { continue };
        let exported = by_key(recorded);
        let is_untouched = by_key(sheet).into_iter().all(|(key, rows)| {
            let cells = rows.iter().filter_map(|row| row.cell(column));
            let old_rows = exported.get(&key).map_or(&[][..], Vec::as_slice);
            cells.map(|cell| &cell.content).all(|content| {
                let mut old_cells = old_rows.iter().filter_map(|row| row.cell(old));
                content.is_blank() || old_cells.any(|cell| cell.content.is_same(content))
            })
        });
        if is_untouched {
            let (name, table) = (quote(&heading.name), &job.table);
            log.notes.push(format!(
                "skipped the column {name}, which `{table}` has lost since the export"
            ));
            job.outdated.push(column);
        }
    }
}
