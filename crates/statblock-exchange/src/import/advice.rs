//! The flags that a sheet from a database seems to want.

use std::collections::HashSet;

use statblock_core::model::{Model, Table, Type};

use super::Options;
use super::jobs::Job;
use super::references::{self, Ids};
use crate::cell::{Content, argument, find_field, find_name, snake_case};
use crate::read::{Keys, Sheet};

/// How many of the first columns are tried as parts of a key.
const KEY_CANDIDATES: usize = 5;

fn texts(sheet: &Sheet, column: usize) -> impl Iterator<Item = String> {
    sheet
        .rows
        .iter()
        .map(move |row| row.cell(column).map(|cell| cell.content.bare().into()).unwrap_or_default())
}

fn are_unique(sheet: &Sheet, columns: &[usize]) -> bool {
    let mut seen = HashSet::new();
    sheet.rows.iter().all(|row| {
        let key: Vec<_> = columns
            .iter()
            .map(|column| row.cell(*column).map(|cell| cell.content.text()))
            .collect();
        key.iter().flatten().any(|part| !part.is_empty()) && seen.insert(key)
    })
}

/// Whether a member is text or a number in most objects, and is different in each of those.
fn mostly_names(sheet: &Sheet, column: usize) -> bool {
    let cells = sheet.rows.iter().filter_map(|row| row.cell(column));
    let names: Option<Vec<&str>> =
        cells
            .map(|cell| {
                if let Content::Tree(node) = &cell.content { node.unnamed().scalar() } else { None }
            })
            .collect();
    names.is_some_and(|names| {
        names.len() * 4 > sheet.rows.len() * 3
            && names.iter().collect::<HashSet<_>>().len() == names.len()
    })
}

/// The table whose entries a column names by an id, and the `--ref` that says so.
fn reference<'a>(
    sheet: &Sheet,
    column: usize,
    own: &str,
    pack: &'a Model,
) -> Option<(&'a Table, String)> {
    let heading = &sheet.columns[column].name;
    let name = snake_case(heading);
    let stem = name.strip_suffix("_id").filter(|_| sheet.columns[column].refers_to.is_none())?;
    let ids: HashSet<String> = texts(sheet, column)
        .filter(|id| !id.is_empty() && !crate::cell::text::is_null(id))
        .collect();
    let fitting = pack.tables.iter().filter_map(|table| {
        let own_id = (table.key != own).then(|| table.fields.index.get(&name)).flatten();
        let field = table.fields.index.get("id").or(own_id)?;
        let known = Ids::new(references::values(pack, table, field)).ok()?;
        (!ids.is_empty() && ids.iter().all(|id| known.get(id).is_some())).then_some((table, field))
    });
    let fitting: Vec<_> = fitting.collect();
    let is_named = |table: &Table| {
        stem.ends_with(table.key.strip_suffix('s').unwrap_or(&table.key)) || stem == table.key
    };
    let is_kin = ["parent", "_from", "_into", "_to"].iter().any(|word| stem.contains(word));
    let (table, field) = (fitting.iter().find(|(table, _)| is_named(table)))
        .or_else(|| fitting.iter().find(|(table, _)| is_kin && table.key == own))
        .or(fitting.first().filter(|(table, _)| fitting.len() == 1 && table.key != own))?;
    let target = format!("{heading}={}.{}", table.key, table.fields[*field].key);
    Some((table, format!("--ref {}", argument(&target))))
}

/// A note for each column that was inferred as a number, and may be a reference.
pub fn on_references(job: &Job, pack: &Model, options: &Options) -> Vec<String> {
    let notes = job.value_columns(options).into_iter().filter_map(|column| {
        let fields = &pack[pack.find_table(&job.table)?].fields;
        let field =
            find_field(&fields.index, &job.sheet.columns[column].name).map(|at| &fields[at]);
        if field.is_some_and(|field| matches!(field.ty.innermost(), Type::Entry(_))) {
            return None;
        }
        let (table, flag) = reference(&job.sheet, column, &job.table, pack)?;
        let name = &job.sheet.columns[column].name;
        Some(format!(
            "`{name}` seems to hold ids of `{}`; `{flag}` would make it a reference",
            table.key
        ))
    });
    notes.collect()
}

/// The ways to import a sheet whose keys are missing or repeat.
pub fn on_keys(job: &Job, pack: Option<&Model>, options: &Options) -> Vec<String> {
    let sheet = &job.sheet;
    let names = sheet.columns.iter().map(|column| column.name.as_str());
    let keys = options.keys().find(names);
    if sheet.rows.is_empty() || keys.is_some_and(|keys| are_unique(sheet, &keys)) {
        return Vec::new();
    }
    let columns = job.value_columns(options);
    let heading = |column: &usize| sheet.columns[*column].name.as_str();
    let found: Vec<_> =
        columns.iter().map(|column| reference(sheet, *column, &job.table, pack?)).collect();
    let references: String = found.iter().flatten().map(|(_, flag)| format!(" {flag}")).collect();
    let mut notes = Vec::new();
    let parent = columns.iter().zip(&found).find_map(|(column, found)| {
        let has_keys = |table: &&Table| {
            texts(sheet, *column).all(|text| find_name(&table.index, &text).is_some())
        };
        let table = found
            .as_ref()
            .map(|(table, _)| *table)
            .or_else(|| pack?.tables.iter().find(has_keys))?;
        (!are_unique(sheet, &[*column])).then_some((column, table))
    });
    if let Some((column, Table { key: table, .. })) = parent {
        let stem =
            snake_case(&options.sources[0].file_stem().unwrap_or_default().to_string_lossy());
        let name = if job.table == *table {
            sheet.tab.as_deref().map_or(stem, snake_case)
        } else {
            job.table.clone()
        };
        let (field, parent) =
            (name.strip_prefix(&format!("{table}_")).unwrap_or(&name), argument(heading(column)));
        notes.push(format!(
            "the rows seem to be parts of the entries of `{table}`; try `--table {table} --into {field} --parent {parent}{references}`"
        ));
    }
    let has_parts = |column: &usize| {
        let mut cells = sheet.rows.iter().filter_map(|row| row.cell(*column));
        cells.any(
            |cell| matches!(&cell.content, Content::Tree(node) if node.parts().next().is_some()),
        )
    };
    let first: Vec<usize> =
        columns.iter().copied().filter(|column| !has_parts(column)).take(KEY_CANDIDATES).collect();
    let mut sets: Vec<Vec<usize>> = (1..1usize << first.len())
        .map(|set| (0..first.len()).filter(|at| set >> at & 1 == 1).map(|at| first[at]).collect())
        .collect();
    // The columns of a key come first, and a later one may be unique by chance.
    sets.sort_by_key(|set| (set.last().copied(), set.len()));
    if let Some(set) = sets.iter().find(|set| {
        are_unique(sheet, set) || matches!(set[..], [only] if mostly_names(sheet, only))
    }) {
        let key = set.iter().map(heading).collect::<Vec<_>>().join(",");
        if options.keys() != Keys::Named(&key) {
            notes.push(format!(
                "for an entry of each row, try `--key {}{references}`",
                argument(&key)
            ));
        }
    }
    notes
}
