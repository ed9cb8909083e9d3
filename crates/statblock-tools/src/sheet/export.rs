//! A table as CSV.

use std::io::Write;

use statblock_core::model::{Model, Table};

use super::cell::{print, text::guard};
use super::read::{KEY, SPARE_KEY};

/// Writes a header and a row for each entry.
pub fn write_csv(pack: &Model, table: &Table, out: impl Write) -> csv::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    let key = if table.fields.index.get(KEY).is_some() { SPARE_KEY } else { KEY };
    let fields = table.fields.iter().map(|field| guard(field.key.clone()));
    writer.write_record([key.to_owned()].into_iter().chain(fields))?;
    for entry in &table.entries {
        let values = table.fields.iter().zip(&entry.values);
        let cells = values.map(|(field, value)| print(pack, value, field));
        writer.write_record([guard(entry.key.clone())].into_iter().chain(cells))?;
    }
    Ok(writer.flush()?)
}
