//! Text with the protocol's positions, which count lines and UTF-16 units.

use std::ops::Range;

use line_index::{LineIndex, WideEncoding, WideLineCol};
use lsp_types::Position;

/// A file's text as the compiler reads it, with `\n` line ends.
#[derive(Debug)]
pub struct Text {
    text: String,
    lines: LineIndex,
}

impl Text {
    pub fn new(mut text: String) -> Self {
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        // A space is as wide as a byte order mark to the editor, and means as little to TOML.
        if text.starts_with('\u{feff}') {
            text.replace_range(..'\u{feff}'.len_utf8(), " ");
        }
        Self { lines: LineIndex::new(&text), text }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The byte at a position. One past the end of its line, or of the text, is held to that end.
    pub fn offset(&self, position: Position) -> usize {
        let Some(line) = self.lines.line(position.line) else { return self.text.len() };
        let (start, line) = (usize::from(line.start()), self.text[line].trim_end_matches('\n'));
        let wide =
            WideLineCol { line: position.line, col: position.character.min(line.len() as u32) };
        let column = self.lines.to_utf8(WideEncoding::Utf16, wide).map_or(0, |place| place.col);
        start + line.floor_char_boundary(column as usize)
    }

    pub fn offsets(&self, range: lsp_types::Range) -> Range<usize> {
        let start = self.offset(range.start);
        start..self.offset(range.end).max(start)
    }

    pub fn position(&self, offset: usize) -> Position {
        let narrow = self.lines.line_col((self.text.floor_char_boundary(offset) as u32).into());
        let wide = self.lines.to_wide(WideEncoding::Utf16, narrow);
        Position { line: narrow.line, character: wide.map_or(narrow.col, |place| place.col) }
    }

    pub fn range(&self, range: Range<usize>) -> lsp_types::Range {
        lsp_types::Range { start: self.position(range.start), end: self.position(range.end) }
    }
}

/// The one stretch in which two versions of a text differ.
#[derive(Clone, Copy, Debug)]
pub struct Shift {
    start: usize,
    old_end: usize,
    new_end: usize,
}

impl Shift {
    pub fn between(old: &str, new: &str) -> Self {
        // Whole blocks are compared first, which is many times quicker than byte by byte.
        const BLOCK: usize = 512;
        fn alike<T: PartialEq>(a: impl Iterator<Item = T>, b: impl Iterator<Item = T>) -> usize {
            a.zip(b).take_while(|(a, b)| a == b).count()
        }
        let (old, new) = (old.as_bytes(), new.as_bytes());
        let mut start = BLOCK * alike(old.chunks_exact(BLOCK), new.chunks_exact(BLOCK));
        start += alike(old[start..].iter(), new[start..].iter());
        let (a, b) = (&old[start..], &new[start..]);
        let mut end = BLOCK * alike(a.rchunks_exact(BLOCK), b.rchunks_exact(BLOCK));
        end += alike(a[..a.len() - end].iter().rev(), b[..b.len() - end].iter().rev());
        Self { start, old_end: old.len() - end, new_end: new.len() - end }
    }

    /// The same from the new text to the old.
    pub fn reversed(self) -> Self {
        Self { old_end: self.new_end, new_end: self.old_end, ..self }
    }

    /// Where a range of the old text is in the new, unless the change touches its inside.
    pub fn apply(self, range: Range<usize>) -> Option<Range<usize>> {
        if range.end <= self.start {
            return Some(range);
        }
        let after = range.start.checked_sub(self.old_end)?;
        Some(self.new_end + after..self.new_end + after + range.len())
    }
}
