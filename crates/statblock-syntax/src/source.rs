//! The text of a pack's files, and places in it.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

const BLOCK: usize = 256;

/// One of the files in [`Sources`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub u32);

/// A pack among those that compile together. A base comes before the packs that extend it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LayerId(pub usize);

/// A range of bytes in a file's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The file.
    pub file: FileId,
    /// The first byte.
    pub start: u32,
    /// The byte after the last.
    pub end: u32,
}

impl Span {
    /// The span of `range` in `file`. The limit on file size keeps offsets within 32 bits.
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    /// From the start of this span to the end of `other`.
    pub fn to(self, other: Self) -> Self {
        Self { end: other.end.max(self.end), ..self }
    }

    /// The bytes covered.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A line and a column, both from 1, the column in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

/// A file's text, with no byte order mark and with `\n` line ends.
#[derive(Clone, Debug)]
pub struct SourceFile {
    /// The path as the user would type it.
    pub path: PathBuf,
    /// The path below its pack's folder, with `/` separators.
    pub relative: String,
    /// The pack that it belongs to.
    pub layer: LayerId,
    text: String,
    line_starts: OnceLock<Vec<usize>>,
    /// The characters before each [`BLOCK`] of bytes, so that a column on a long line is quick.
    block_chars: OnceLock<Vec<usize>>,
}

impl SourceFile {
    /// A file that holds `text`.
    pub fn new(path: PathBuf, relative: String, layer: LayerId, text: String) -> Self {
        Self {
            path,
            relative,
            layer,
            text,
            line_starts: OnceLock::new(),
            block_chars: OnceLock::new(),
        }
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it is TOML, and not a file of translations.
    pub fn is_toml(&self) -> bool {
        !self.path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("po"))
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let later = self.text.match_indices('\n').map(|(offset, _)| offset + 1);
            std::iter::once(0).chain(later).collect::<Vec<_>>()
        })
    }

    fn chars_before(&self, offset: usize) -> usize {
        let count = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
        let bytes = self.text.as_bytes();
        let blocks = self.block_chars.get_or_init(|| {
            let sums = bytes.chunks(BLOCK).scan(0, |sum, block| {
                *sum += count(block);
                Some(*sum)
            });
            std::iter::once(0).chain(sums).collect()
        });
        blocks[offset / BLOCK] + count(&bytes[offset - offset % BLOCK..offset])
    }

    /// The line, from 1, that holds the byte at `offset`.
    pub fn line(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// The bytes of a line, without its line end.
    pub fn line_range(&self, line: usize) -> Range<usize> {
        let starts = self.line_starts();
        starts[line - 1]..starts.get(line).map_or(self.text.len(), |next| next - 1)
    }
}

/// Every file that went into a pack. A clone shares their text.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<Arc<SourceFile>>,
}

impl Sources {
    /// Adds a file.
    pub fn add(&mut self, file: SourceFile) -> FileId {
        self.files.push(Arc::new(file));
        FileId(self.files.len() as u32 - 1)
    }

    /// The files, with their ids.
    pub fn iter(&self) -> impl Iterator<Item = (FileId, &SourceFile)> {
        (0..).map(FileId).zip(self.files.iter().map(Arc::as_ref))
    }

    /// The text that `span` covers.
    pub fn text(&self, span: Span) -> &str {
        &self[span.file].text[span.range()]
    }

    /// Where `span` starts.
    pub fn position(&self, span: Span) -> Position {
        let file = &self[span.file];
        let line = file.line(span.start as usize);
        let before =
            file.chars_before(span.start as usize) - file.chars_before(file.line_range(line).start);
        Position { line, column: before + 1 }
    }

    /// `span` without the quotes of a TOML string or key.
    pub fn unquoted(&self, span: Span) -> Span {
        let text = self.text(span);
        let Some(quote) = text.chars().next().filter(|c| matches!(c, '"' | '\'')) else {
            return span;
        };
        let triple = quote.to_string().repeat(3);
        let width = if text.len() >= 6 && text.starts_with(&triple) { 3 } else { 1 };
        if text.len() < 2 || !text.ends_with(quote) {
            return span;
        }
        Span { start: span.start + width, end: span.end - width, ..span }
    }

    /// The pack that `span` lies in, unless its file is not among these.
    pub fn layer(&self, span: Span) -> Option<LayerId> {
        self.files.get(span.file.0 as usize).map(|file| file.layer)
    }
}

impl std::ops::Index<FileId> for Sources {
    type Output = SourceFile;

    fn index(&self, id: FileId) -> &SourceFile {
        &self.files[id.0 as usize]
    }
}

impl std::ops::IndexMut<FileId> for Sources {
    fn index_mut(&mut self, id: FileId) -> &mut SourceFile {
        Arc::make_mut(&mut self.files[id.0 as usize])
    }
}
