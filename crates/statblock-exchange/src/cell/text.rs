//! Keeping text whole on its way through a spreadsheet.
//!
//! A guard or a pair of quotes is taken off only where export would have put it on, so `'Tis` and
//! `"Beware"` mean themselves.

use statblock_edit::{Literal, toml_string};
pub use statblock_inspect::spreadsheet_text::*;

/// The text for a workbook, whose cells are typed. It keeps only a guard that the text would be
/// misread without, were the sheet saved as CSV.
pub fn typed(cell: &str) -> &str {
    let bare = unguard(cell);
    if unguard(bare) == bare && !is_error_value(bare) { bare } else { cell }
}

fn basic_string(text: &str) -> Option<String> {
    match text.starts_with('"').then(|| Literal::parse(text)) {
        Some(Ok(Literal::Text(inner))) => Some(inner),
        _ => None,
    }
}

/// Whether a bare cell would lose some of `text`, or be taken for quoted text.
fn needs_quotes(text: &str) -> bool {
    let is_lost = |text: &str| {
        text.is_empty()
            || text.trim().len() < text.len()
            || text.contains(|c: char| c.is_control() && c != '\n')
    };
    // Text under more layers of quotes than this is quoted without looking further.
    const LAYERS: usize = 8;
    let layers = std::iter::successors(Some(text.to_owned()), |text| basic_string(text));
    layers.enumerate().any(|(depth, text)| depth == LAYERS || is_lost(&text))
}

/// `text`, as a TOML string if a bare cell would lose some of it.
pub fn protect(text: &str) -> String {
    if needs_quotes(text) { toml_string(text) } else { text.to_owned() }
}

/// Undoes [`protect`].
pub fn unprotect(text: &str) -> String {
    basic_string(text).filter(|inner| needs_quotes(inner)).unwrap_or_else(|| text.to_owned())
}

/// Whether `text` is how a database exports no value.
pub fn is_null(text: &str) -> bool {
    matches!(text.trim(), "NULL" | "\\N")
}
