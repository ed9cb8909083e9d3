//! Tables as CSV, or as a workbook.

mod layout;
mod validation;
mod workbook;

use std::io::Write;

use statblock_core::limits::SHEET_CELLS;
use statblock_core::model::{Model, Table};

use self::layout::Layout;
pub use self::layout::Shape;
pub use self::workbook::workbook;
use super::cell::guard;
use statblock_inspect::provenance::Chances;

/// Writes a header and a row for each entry.
///
/// # Errors
/// Those of `out`.
pub fn write_csv(pack: &Model, table: &Table, shape: Shape, out: impl Write) -> csv::Result<()> {
    let chances = Chances::new();
    let (layout, mut writer) =
        (Layout::new(pack, table, shape, &chances), csv::Writer::from_writer(out));
    let headings = layout.columns.iter().map(|column| guard(column.heading.clone()));
    writer.write_record([layout.key_heading.to_owned()].into_iter().chain(headings))?;
    for line in &layout.lines {
        let (key, cells) = layout.row(line);
        writer.write_record([key].into_iter().chain(cells))?;
    }
    Ok(writer.flush()?)
}

/// A warning if one file of `tables` would be more than an import takes.
pub fn size_warning(pack: &Model, tables: &[&Table], shape: Shape) -> Option<String> {
    let chances = Chances::new();
    let cells = |table: &&Table| {
        (Layout::new(pack, table, shape, &chances).columns.len() + 1) * table.entries.len()
    };
    (tables.iter().map(cells).sum::<usize>() > SHEET_CELLS.max).then(|| {
        let (name, max) = (SHEET_CELLS.name, SHEET_CELLS.max);
        format!("this is past the `{name}` limit of {max}, so it can only be imported in parts")
    })
}
