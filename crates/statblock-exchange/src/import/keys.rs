//! Matching a sheet's rows to entries.

use std::collections::HashMap;

use statblock_core::diagnostic::Code;
use statblock_core::limits;
use statblock_core::model::Table;
use statblock_core::name::{self, canonical};

use super::Options;
use super::jobs::Log;
use super::written::Written;
use crate::cell::text::{is_date, is_error_value, is_rounded};
use crate::cell::{Content, Fault, Literal, quote};
use crate::read::{Cell, KEY, Keys, Place, Row, Sheet, TOTALS, is_named};

/// Whether a column holds the keys, and by its name no field.
pub fn is_only_key(sheet: &Sheet, column: usize) -> bool {
    sheet.key_columns == [column] && is_named(&sheet.columns[column].name, KEY)
}

/// For each row, the present key of its entry, unless that has a fault.
pub fn find(
    sheet: &mut Sheet,
    table: &Table,
    written: &Written,
    options: &Options,
    log: &mut Log,
) -> Vec<Option<String>> {
    // A column of names may have the punctuation that keys can't.
    let is_label = options.keys() != Keys::Usual && !is_only_key(sheet, sheet.key_columns[0]);
    let entry = |sheet: &Sheet, row: &Row| table.index.get(&spelled(sheet, row, is_label).ok()?);
    if let Some(echo) = sheet.echo.take()
        && let Some(own) = entry(sheet, &echo).filter(|_| options.nesting.is_none())
        && sheet.rows.iter().all(|row| entry(sheet, row) != Some(own))
    {
        sheet.rows.insert(sheet.rows.partition_point(|row| row.number < echo.number), echo);
    }
    let (sheet, mut keys) = (&*sheet, Vec::new());
    let mut first: HashMap<String, Place> = HashMap::new();
    for row in &sheet.rows {
        let place = sheet.key_place(row);
        let key = spelled(sheet, row, is_label).and_then(|key| match table.index.get(&key) {
            Some(entry) => Ok(table.entries[entry].key.clone()),
            None if options.nesting.is_none() => new_key(key, row, sheet, table, written),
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
            Ok(key) if options.nesting.is_some() => Some(key),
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
    keys
}

/// The key that a row's cells spell, with `_` between them.
fn spelled(sheet: &Sheet, row: &Row, is_label: bool) -> Result<String, Fault> {
    let parts = sheet.key_cells(row).map(|cell| match &cell.content {
        Content::Unusable(_, fault) => Err((**fault).clone()),
        Content::Text(text) if is_error_value(text.trim()) => Err(Fault::not_a(text, "a key")),
        Content::Json(other @ (Literal::Bool(_) | Literal::List(_) | Literal::Table(_))) => {
            Err(Fault::not_a(&other.to_string(), "a key"))
        }
        content => Ok(content.bare()),
    });
    let text = parts.collect::<Result<Vec<_>, _>>()?.join(" ");
    let (text, limit) = (text.trim(), limits::NAME_LENGTH);
    let proposal = name::propose(text);
    if text.is_empty() {
        Err(Fault::new(Code::MissingKey, "the row has no key")
            .help("give it one, or remove the row if it is no entry"))
    } else if proposal.len() > limit.max {
        let message = format!("the key is past the `{}` limit of {}", limit.name, limit.max);
        Err(Fault::new(Code::Limit, message))
    } else if proposal.is_empty() {
        Err(Fault::new(Code::InvalidName, format!("{} has no letter or digit", quote(text))))
    } else if is_label || proposal == canonical(text) {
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
    let above: Vec<f64> = above.filter(|&it| it != 0.0).collect();
    above.len() > 1
        && number(last).is_some_and(|it| (it - above.iter().sum::<f64>()).abs() <= it.abs() * 1e-9)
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
    } else if is_total {
        Err(Fault::new(Code::Sheet, "the last row looks like a row of totals")
            .help("remove it, or move it up if it is an entry"))
    } else {
        Ok(key)
    }
}
