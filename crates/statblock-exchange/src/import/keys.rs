//! Matching a sheet's rows to entries.

use std::collections::HashMap;

use statblock_core::diagnostic::Code;
use statblock_core::limits;
use statblock_core::model::{Model, Table, Value};
use statblock_core::name::{self, canonical};

use super::Options;
use super::jobs::{Job, Log};
use super::written::Written;
use crate::cell::text::{is_date, is_error_value, is_rounded};
use crate::cell::{Content, Fault, Sort, key_for, quote, spell_signs};
use crate::read::{Aside, Cell, KEY, Keys, Place, Row, Sheet, TOTALS, is_named};
use crate::schema::Roster;

/// Whether a column holds the keys, and by its name no field.
pub fn is_only_key(sheet: &Sheet, column: usize) -> bool {
    sheet.key_columns == [column] && is_named(&sheet.columns[column].name, KEY)
}

/// Lets cells name the entries of a table by their labels, such as `Mr. Bones` or `Mace +1`: the texts
/// among their values that their keys were made of, and the keys' cells in `jobs`.
pub fn add_labels(pack: &mut Model, jobs: &[Job]) {
    for table in &mut pack.tables {
        let mut labels = Vec::new();
        for (position, entry) in table.entries.iter().enumerate() {
            for value in &entry.values {
                if let Value::Str(text) = value
                    && text.len() <= limits::NAME_LENGTH.max
                    && text.contains(|c: char| !c.is_alphanumeric() && c != ' ')
                    && (key_for(text) == entry.key || name::propose(text) == entry.key)
                {
                    labels.push((text.to_string(), position));
                }
            }
        }
        for job in jobs.iter().filter(|job| job.table == table.key && job.into.is_none()) {
            let rows = job.sheet.rows.iter().zip(&job.keys);
            labels.extend(rows.filter_map(|(row, key)| {
                Some((label(&job.sheet, row).ok()?, table.index.get(key.as_ref()?)?))
            }));
        }
        for (label, position) in labels {
            if table.index.get(&label).is_none() {
                table.index.insert(&label, position);
            }
        }
    }
}

/// The keys that each table of `pack` will have, and the labels for them, once `jobs` are done.
pub fn rosters(pack: &Model, jobs: &[Job]) -> Vec<Roster> {
    let rosters = pack.tables.iter().map(|table| {
        let mut keys: Vec<String> = table.entries.iter().map(|entry| entry.key.clone()).collect();
        let mut index = table.index.clone();
        for job in jobs.iter().filter(|job| job.table == table.key && job.into.is_none()) {
            for key in job.keys.iter().flatten().filter(|key| job.new_keys.contains(*key)) {
                index.insert(key, keys.len());
                keys.push(key.clone());
            }
            for (row, key) in job.sheet.rows.iter().zip(&job.keys) {
                let label = label(&job.sheet, row).ok().filter(|label| index.get(label).is_none());
                if let Some((label, position)) =
                    label.zip(key.as_ref().and_then(|key| index.get(key)))
                {
                    index.insert(&label, position);
                }
            }
        }
        Roster { table: table.key.clone(), keys, index }
    });
    rosters.collect()
}

/// Gives `job` the present key of each row's entry, unless that has a fault.
pub fn find(job: &mut Job, table: &Table, written: &Written, options: &Options, log: &mut Log) {
    let (sheet, is_nested) = (&mut job.sheet, job.into.is_some());
    // A column of names may have the punctuation that keys can't.
    let is_label = sheet.is_tree
        || (options.keys() != Keys::Usual && !is_only_key(sheet, sheet.key_columns[0]));
    let spelled = |sheet: &Sheet, row: &Row| {
        let label = label(sheet, row)?;
        let known = table.index.get(&label).map(|entry| table.entries[entry].key.clone());
        known.map_or_else(|| spelled(&label, is_label), Ok)
    };
    let entry = |sheet: &Sheet, row: &Row| table.index.get(&spelled(sheet, row).ok()?);
    for Aside { row, note } in std::mem::take(&mut sheet.asides) {
        let own = entry(sheet, &row).filter(|_| !is_nested || note.is_some());
        if own.is_some() && (is_nested || sheet.rows.iter().all(|row| entry(sheet, row) != own)) {
            sheet.rows.insert(sheet.rows.partition_point(|other| other.number < row.number), row);
        } else {
            log.notes.extend(note);
        }
    }
    let (sheet, keys) = (&*sheet, &mut job.keys);
    let mut first: HashMap<String, Place> = HashMap::new();
    for row in &sheet.rows {
        let place = sheet.key_place(row);
        let key = spelled(sheet, row).and_then(|key| match table.index.get(&key) {
            Some(entry) => Ok(table.entries[entry].key.clone()),
            None if !is_nested => new_key(key, row, sheet, table, written),
            None => {
                let message = format!("`{key}` is not an entry of `{}`", table.key);
                let known = table.entries.iter().map(|entry| entry.key.as_str());
                let fault = Fault::new(Code::UnknownName, message)
                    .help("import the entries first; `--ref` finds them by a field such as an id");
                Err(if log.is_full() || key.parse::<u64>().is_ok() {
                    fault
                } else {
                    fault.suggest(&key, known)
                })
            }
        });
        keys.push(match key {
            Ok(key) if is_nested => Some(key),
            Ok(key) if let Some(earlier) = first.get(&key) => {
                let fault = Fault::new(Code::Duplicate, format!("`{key}` has a row already"));
                let fault = log.faults.push_mut(sheet.diagnostic(place, fault));
                fault.related(earlier.span, format!("row {}", earlier.row));
                None
            }
            Ok(key) => {
                first.insert(key.clone(), place);
                Some(key)
            }
            Err(fault) => {
                log.faults.push(sheet.diagnostic(place, fault));
                None
            }
        });
    }
}

/// The text of the cells that hold a row's key, with spaces between them.
fn label(sheet: &Sheet, row: &Row) -> Result<String, Fault> {
    let parts = sheet.key_cells(row).map(|cell| match &cell.content {
        Content::Unusable(_, fault) => Err((**fault).clone()),
        Content::Text(text) if is_error_value(text.trim()) => Err(Fault::not_a(text, "a key")),
        Content::Tree(node)
            if !node.is_null()
                && (node.unnamed().scalar().is_none()
                    || (Sort::of(node) == Sort::Flag && node.as_word().is_none())) =>
        {
            Err(Fault::not_a(&node.to_string(), "a key"))
        }
        content => Ok(content.bare()),
    });
    Ok(parts.collect::<Result<Vec<_>, _>>()?.join(" ").trim().to_owned())
}

/// The key that `text` spells.
fn spelled(text: &str, is_label: bool) -> Result<String, Fault> {
    let (proposal, limit) = (key_for(text), limits::NAME_LENGTH);
    if text.is_empty() {
        Err(Fault::new(Code::MissingKey, "the row has no key")
            .help("give it one, or remove the row if it is no entry"))
    } else if proposal.len() > limit.max {
        let message = format!("the key is past the `{}` limit of {}", limit.name, limit.max);
        Err(Fault::new(Code::Limit, message))
    } else if proposal.is_empty() {
        Err(Fault::new(Code::InvalidName, format!("{} has no letter or digit", quote(text))))
    } else if is_label || proposal == canonical(&spell_signs(text)) {
        Ok(proposal)
    } else {
        Err(Fault::new(Code::InvalidName, format!("the key {} has punctuation", quote(text)))
            .help(format!("write `{proposal}`")))
    }
}

/// Whether a cell of the last row holds the sum of several above it.
fn sums_up(last: &Cell, sheet: &Sheet) -> bool {
    let number = |cell: &Cell| cell.content.text().replace(',', ".").parse::<f64>().ok();
    let above = sheet.rows.iter().rev().skip(1).filter_map(|row| number(row.cell(last.column)?));
    let above: Vec<f64> = above.filter(|&number| number != 0.0).collect();
    above.len() > 1
        && number(last)
            .is_some_and(|sum| (sum - above.iter().sum::<f64>()).abs() <= sum.abs() * 1e-9)
}

/// `key`, if a new entry may have it.
fn new_key(
    key: String,
    row: &Row,
    sheet: &Sheet,
    table: &Table,
    written: &Written,
) -> Result<String, Fault> {
    let unguarded = sheet.key_cells(row).filter_map(|cell| match &cell.content {
        Content::Text(text) => Some(text.trim()).filter(|text| !text.starts_with('\'')),
        _ => None,
    });
    let unguarded: Vec<&str> = unguarded.collect();
    let is_converted = |text: &&&str| {
        is_rounded(text)
            || (is_date(text) && text.contains('-') && text.contains(char::is_alphabetic))
    };
    let is_total = TOTALS.contains(&key.as_str())
        && !unguarded.is_empty()
        && sheet.rows.last().is_some_and(|last| last.number == row.number)
        && row.cells.iter().any(|cell| cell.content.is_blank() || sums_up(cell, sheet));
    if table.templates.binary_search(&key).is_ok() {
        Err(Fault::new(Code::Unavailable, format!("`{key}` is a template, which has no row")))
    } else if written.get(&key).is_some() {
        Err(Fault::new(Code::Unavailable, format!("a patch removes `{key}`"))
            .help("remove the row, or the patch"))
    } else if let Some(text) = unguarded.iter().find(is_converted) {
        Err(Fault::converted(text))
    } else if sheet.likely_captions.contains(&sheet.key_place(row).span)
        && (sheet.has_types || table.fields.is_empty())
    {
        let help = format!(
            "pass `--skip {}` to leave it out, or move it down if it is an entry",
            row.number
        );
        Err(Fault::new(Code::Sheet, "the row looks like captions of the columns").help(help))
    } else if is_total {
        Err(Fault::new(Code::Sheet, "the last row looks like a row of totals")
            .help("remove it, or move it up if it is an entry"))
    } else {
        Ok(key)
    }
}
