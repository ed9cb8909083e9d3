//! The cells that a workbook was exported with, which a hidden sheet keeps.
//!
//! Import compares each cell with this record to tell an edit from a value that has merely grown
//! old. The record is one JSON document, cut into pieces that each fill a cell.

use std::collections::{BTreeMap, HashMap};

use serde_json::{Value as Json, json};
use statblock_core::model::{Entry, Model, Table, Value};

/// The first cell of the hidden sheet.
const HEADING: &str = "Statblock compares the other sheets with this record of their export.";
/// The characters in one piece. A cell holds 32,767 UTF-16 units.
const PIECE: usize = 16_000;

/// The rows of a sheet, its header first. A cell is a string, a number or a truth value.
pub type Rows = Vec<Vec<Json>>;

/// What a workbook says of its own export.
#[derive(Debug, Default)]
pub struct Record {
    /// The name of the pack that it came from.
    pub pack: String,
    /// The rows of each sheet, under a name like `monster` or `branch.spawns`.
    pub sheets: BTreeMap<String, Rows>,
    /// The computed values of each table and entry, which are all that the first workbooks recorded.
    computed: HashMap<(String, String), BTreeMap<String, String>>,
}

impl Record {
    pub fn new(pack: &Model) -> Self {
        Self { pack: pack.name.clone(), ..Self::default() }
    }

    /// The cells of the hidden sheet.
    pub fn write(&self) -> Vec<String> {
        let mut text = Vec::new();
        for c in json!([self.pack, self.sheets]).to_string().chars() {
            // Spreadsheets drop or decode these, and `_x000A_` is their way to write a line end.
            let is_fragile = c.is_control()
                || (c.is_whitespace() && (c != ' ' || text.last() == Some(&' ')))
                || ('\u{fdd0}'..='\u{ffff}').contains(&c)
                || (c == 'x' && text.last() == Some(&'_'));
            match is_fragile {
                true => text.extend(format!("\\u{:04x}", u32::from(c)).chars()),
                false => text.push(c),
            }
        }
        // The bars keep a piece from being trimmed, or taken for a number.
        let pieces = text.chunks(PIECE).map(|piece| format!("|{}|", String::from_iter(piece)));
        [HEADING.to_owned()].into_iter().chain(pieces).collect()
    }

    /// Reads the cells of the hidden sheet, unless they are damaged.
    pub fn read(cells: &[String]) -> Option<Self> {
        match cells {
            [first, pieces @ ..] if first == HEADING => {
                let pieces = pieces.iter().map(|piece| piece.strip_prefix('|')?.strip_suffix('|'));
                let text: String = pieces.collect::<Option<_>>()?;
                let (pack, sheets): (_, BTreeMap<String, Rows>) =
                    serde_json::from_str(&text).ok()?;
                let is_table = |rows: &Rows| {
                    rows.first().is_some_and(|header| {
                        !header.is_empty() && rows.iter().all(|row| row.len() == header.len())
                    })
                };
                sheets.values().all(is_table).then(|| Self { pack, sheets, ..Self::default() })
            }
            _ => {
                let entries = cells.iter().map(|cell| {
                    let (table, entry, values) = serde_json::from_str(cell).ok()?;
                    Some(((table, entry), values))
                });
                Some(Self { computed: entries.collect::<Option<_>>()?, ..Self::default() })
            }
        }
    }

    /// Whether a workbook that records only computed values left with this one.
    pub fn had_computed(
        &self,
        pack: &Model,
        (table, entry): (&Table, &Entry),
        field: usize,
        value: &Value,
    ) -> bool {
        let field = &table.fields[field];
        let mut keys = [&entry.key].into_iter().chain(&entry.was);
        let values = keys.find_map(|key| self.computed.get(&(table.key.clone(), key.clone())));
        let text = [&field.key].into_iter().chain(&field.was).find_map(|key| values?.get(key));
        text.is_some_and(|text| *text == pack.value_text(value, &field.ty))
    }
}
