//! Columns that name entries by an id. Their cells are rewritten to hold keys.

use std::collections::HashMap;

use statblock_core::diagnostic::Code;
use statblock_core::model::{Model, Table, Value};
use statblock_core::name::canonical;

use super::jobs::Job;
use super::{Options, Reference};
use crate::cell::{Content, Fault, Literal, find_name, quote};
use crate::read::{KEY, Sheet, is_named};
use crate::tree::Node;
use statblock_disk::failure::{Failure, Outcome};
use statblock_inspect::lookup;

/// The keys of a table's entries, by their values in one field.
pub struct Ids(HashMap<String, String>);

fn find_column(sheet: &Sheet, name: &str) -> Option<usize> {
    sheet.columns.iter().position(|column| is_named(&column.name, name))
}

/// Whether the keys of a sheet wait for a reference.
pub fn hold_keys(sheet: &Sheet, references: &[Reference]) -> bool {
    let mut columns =
        references.iter().filter_map(|reference| find_column(sheet, &reference.column));
    columns.any(|column| sheet.key_columns.contains(&column))
}

/// Each entry's key, and its value in a field as text.
pub fn values(pack: &Model, table: &Table, field: usize) -> HashMap<String, String> {
    let values = table.entries.iter().filter_map(|entry| {
        let value = entry.values.get(field).filter(|value| **value != Value::None)?;
        Some((entry.key.clone(), Literal::word(pack, value, &table.fields[field].ty)))
    });
    values.collect()
}

impl Ids {
    /// Turns `values` around, or gives one that two entries share.
    pub fn new(values: HashMap<String, String>) -> Result<Self, String> {
        let (mut ids, mut shared) = (HashMap::new(), Vec::new());
        for (key, id) in values.into_iter().filter(|(_, id)| !id.is_empty()) {
            shared.extend(ids.insert(id.clone(), key).map(|_| id));
        }
        shared.into_iter().min().map_or(Ok(Self(ids)), Err)
    }

    /// Those that the pack will have once `jobs` are done.
    fn of(reference: &Reference, pack: &Model, jobs: &[Job]) -> Outcome<Self> {
        let table = &pack[lookup::find_table(pack, &reference.table)?];
        let (name, field) = (&reference.field, find_name(&table.fields.index, &reference.field));
        let mut values = match field {
            Some(field) => Some(values(pack, table, field)),
            None => (name == KEY).then(|| {
                table.entries.iter().map(|entry| (entry.key.clone(), entry.key.clone())).collect()
            }),
        };
        for Job { sheet, keys, .. } in jobs.iter().filter(|job| job.table == table.key) {
            let Some(column) = find_column(sheet, name) else { continue };
            let rows = keys.iter().zip(&sheet.rows);
            let given = rows.filter_map(|(key, row)| {
                Some((key.clone()?, row.cell(column)?.content.bare().into()))
            });
            values.get_or_insert_default().extend(given);
        }
        let table = &table.key;
        let values = values.ok_or_else(|| {
            Failure::Usage(format!("`{table}` has no field `{name}` for `--ref` to go through"))
        })?;
        Self::new(values).map_err(|id| {
            Failure::Content(format!("`--ref` needs a unique field, but several entries of `{table}` have the `{name}` {}", quote(&id)))
        })
    }

    /// The key of the entry with this id, which as a number may be written `07` or `7.0`.
    pub fn get(&self, id: &str) -> Option<&String> {
        let number = || id.strip_suffix(".0").unwrap_or(id).parse::<i128>().ok();
        self.0.get(id).or_else(|| match number() {
            Some(number) => self.0.get(&number.to_string()),
            None => self.0.get(&*canonical(id)),
        })
    }

    /// The keys that a cell names, or the first id that is no entry's.
    fn keys(&self, content: &Content) -> Result<Literal, String> {
        let key = |id: &str| {
            self.get(id.trim()).map(|key| Literal::Text(key.clone())).ok_or_else(|| id.to_owned())
        };
        let text = content.bare();
        let list = match content {
            Content::Tree(ids) if ids.is_list() => {
                ids.elements().iter().map(|id| key(&id.shown())).collect()
            }
            _ if self.get(&text).is_some() => return key(&text),
            // As databases write that there is none.
            _ if text.is_empty() || crate::cell::text::is_null(&text) => {
                return Ok(Literal::Null);
            }
            _ => text.split('|').map(key).collect::<Result<_, _>>(),
        };
        list.map(Literal::List)
    }
}

/// Puts keys in the columns that `options` say hold ids.
pub fn resolve(jobs: &mut [Job], pack: &Model, options: &Options) -> Outcome {
    // The rows of a long table are no entries.
    let sources = if options.nesting.is_some() { &[] } else { &*jobs };
    let ids = options.references.iter().map(|reference| Ids::of(reference, pack, sources));
    for (reference, ids) in options.references.iter().zip(ids.collect::<Outcome<Vec<_>>>()?) {
        let Reference { column: name, table, field } = reference;
        if jobs.iter().all(|job| find_column(&job.sheet, name).is_none()) {
            return Err(Failure::Usage(format!("there is no column {} for `--ref`", quote(name))));
        }
        for Job { sheet, .. } in jobs.iter_mut() {
            let Some(column) = find_column(sheet, name) else { continue };
            sheet.columns[column].refers_to = Some(canonical(table).into_owned());
            for cell in sheet.rows.iter_mut().flat_map(|row| &mut row.cells) {
                if cell.column != column || matches!(cell.content, Content::Unusable(..)) {
                    continue;
                }
                cell.content = ids.keys(&cell.content).map_or_else(
                    |id| {
                        let message =
                            format!("no entry of `{table}` has the `{field}` {}", quote(&id));
                        Content::Unusable(id, Box::new(Fault::new(Code::UnknownName, message)))
                    },
                    |keys| Content::Tree(Node::of(&keys, cell.span)),
                );
            }
        }
    }
    Ok(())
}
