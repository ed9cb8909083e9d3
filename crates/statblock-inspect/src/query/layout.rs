//! Columns and bars for a terminal.

use unicode_width::UnicodeWidthStr;

/// Cells in the longest bar.
pub const BAR_CELLS: usize = 20;

/// The edge of its column that a cell keeps to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

/// Rows of cells as lines whose columns line up. Columns past the end of `aligns` keep left.
pub fn aligned(rows: &[impl AsRef<[String]>], aligns: &[Align]) -> Vec<String> {
    let mut widths: Vec<usize> = Vec::new();
    for row in rows {
        widths.resize(widths.len().max(row.as_ref().len()), 0);
        widths
            .iter_mut()
            .zip(row.as_ref())
            .for_each(|(most, cell)| *most = cell.width().max(*most));
    }
    let line = |row: &[String]| {
        let mut line = String::new();
        for (column, cell) in row.iter().enumerate() {
            let gap = " ".repeat(widths[column] - cell.width());
            match aligns.get(column) {
                Some(Align::Right) => line.extend([&gap, cell, "  "]),
                _ => line.extend([cell, &gap, "  "]),
            }
        }
        line.trim_end().to_owned()
    };
    rows.iter().map(|row| line(row.as_ref())).collect()
}

/// Paragraphs of lines as one text, without the empty ones.
pub fn paragraphs(paragraphs: impl IntoIterator<Item = Vec<String>>) -> String {
    let full = paragraphs.into_iter().filter(|lines| !lines.is_empty());
    full.map(|lines| lines.join("\n") + "\n").collect::<Vec<_>>().join("\n")
}

/// A bar that is `part` of the full length, to an eighth of a cell.
pub fn bar(part: f64) -> String {
    let eighths = (part.clamp(0.0, 1.0) * (8 * BAR_CELLS) as f64).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// The least and the greatest of the finite `numbers` and 0.
pub fn extent(numbers: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let finite = numbers.into_iter().filter(|number| number.is_finite());
    finite.fold((0.0, 0.0), |(low, high), number| (number.min(low), number.max(high)))
}
