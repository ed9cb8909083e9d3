//! The computed values that a workbook left with, which a hidden sheet keeps.
//!
//! An import moves such values while the workbook stays as it was. Without this record, the next
//! import of that workbook would take their cells for edits.

use std::collections::{BTreeMap, HashMap};

use statblock_core::model::{Entry, Model, Table, Value};

use statblock_inspect::provenance::derivation;

/// The most bytes of one row, which fit a cell.
const LONGEST_ROW: usize = 30_000;

/// The keys of a table and an entry, and each computed field with its value.
type Row = (String, String, BTreeMap<String, String>);

/// What a workbook's computed cells held.
#[derive(Debug, Default)]
pub struct Exported(HashMap<(String, String), BTreeMap<String, String>>);

/// A line of JSON for each entry of `table` that has computed values.
pub fn rows(pack: &Model, table: &Table) -> impl Iterator<Item = String> {
    let id = pack.find_table(&table.key).expect("it is a table of the pack");
    table.entries.iter().enumerate().filter_map(move |(position, entry)| {
        let fields = table.fields.iter().zip(&entry.values).enumerate();
        let computed = fields.filter(|(at, _)| derivation(pack, id, position, *at).is_some());
        let values: BTreeMap<_, _> = computed
            .map(|(_, (field, value))| (&field.key, pack.value_text(value, &field.ty)))
            .collect();
        let row =
            (!values.is_empty()).then(|| serde_json::json!([table.key, entry.key, values]))?;
        Some(row.to_string()).filter(|row| row.len() <= LONGEST_ROW)
    })
}

impl Exported {
    /// Reads those lines, and passes over any other.
    pub fn read(text: &str) -> Self {
        let rows = text.lines().filter_map(|line| serde_json::from_str::<Row>(line).ok());
        Self(rows.map(|(table, entry, values)| ((table, entry), values)).collect())
    }

    /// Whether a field of an entry left with this value.
    pub fn had(
        &self,
        pack: &Model,
        (table, entry): (&Table, &Entry),
        field: usize,
        value: &Value,
    ) -> bool {
        let field = &table.fields[field];
        let mut keys = [&entry.key].into_iter().chain(&entry.was);
        let values = keys.find_map(|key| self.0.get(&(table.key.clone(), key.clone())));
        let text = [&field.key].into_iter().chain(&field.was).find_map(|key| values?.get(key));
        text.is_some_and(|text| *text == pack.value_text(value, &field.ty))
    }
}
