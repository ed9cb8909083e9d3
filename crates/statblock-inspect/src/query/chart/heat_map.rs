//! A grid whose cells are darker for larger figures.

use maud::html;

use super::frame::{TOP, axis_names, document, label, room};
use super::{COLOURS, Series};
use crate::query::cell::Cell;
use crate::query::layout::extent;

/// The pixels from one row to the next.
const ROW: f64 = 26.0;

/// The opacity of the darkest cell, on which black text can still be read.
const DARKEST: f64 = 0.65;

/// A figure for each pair of values of two names.
pub struct HeatMap<'a> {
    pub title: &'a str,
    /// The name and values of the rows.
    pub down: (&'a str, Vec<Cell>),
    /// The name and values of the columns.
    pub across: (&'a str, Vec<Cell>),
    /// The figures, row by row.
    pub(in crate::query) series: Series,
}

impl HeatMap<'_> {
    pub fn svg(&self) -> String {
        let ((down, rows), (across, columns)) = (&self.down, &self.across);
        let left = 44.0 + room(rows.iter().map(|cell| &cell.text));
        let column = 16.0 + room(columns.iter().chain(&self.series.cells).map(|cell| &cell.text));
        let top = TOP + 12.0;
        let (right, bottom) = (left + column * columns.len() as f64, top + ROW * rows.len() as f64);
        let (least, most) = extent(self.series.sizes());
        let shade = |cell: &Cell| {
            let part =
                cell.size.map(|size| (size - least) / (most - least)).filter(|part| !part.is_nan());
            format!("{:.2}", DARKEST * part.unwrap_or(0.0).clamp(0.0, 1.0))
        };
        let caption = format!("Each cell has the {}.", self.series.name);
        let content = html! {
            text x="16" y=(TOP - 2.0) { (caption) }
            @for (row, (name, cells)) in rows.iter().zip(self.series.cells.chunks(columns.len())).enumerate() {
                @let y = top + ROW * row as f64;
                text x=(left - 8.0) y=(y + 17.0) text-anchor="end" { (label(&name.text)) }
                @for (at, cell) in cells.iter().enumerate() {
                    @let x = left + column * at as f64;
                    rect x=(x) y=(y) width=(column) height=(ROW) fill=(COLOURS[0]) fill-opacity=(shade(cell)) stroke="white" {}
                    text x=(x + column / 2.0) y=(y + 17.0) text-anchor="middle" { (label(&cell.text)) }
                }
            }
            @for (at, name) in columns.iter().enumerate() {
                text x=(left + column * (at as f64 + 0.5)) y=(bottom + 17.0) text-anchor="middle" { (label(&name.text)) }
            }
            (axis_names((across, (left + right) / 2.0), (down, (top + bottom) / 2.0), bottom + 52.0))
        };
        document(self.title, ((right + 16.0).max(360.0), bottom + 52.0), content)
    }
}
