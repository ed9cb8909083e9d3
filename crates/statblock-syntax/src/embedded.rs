//! Pointing inside a TOML string.

use std::ops::Range;

use crate::source::{FileId, Span};

/// Decoded text that knows where each of its bytes was written.
pub struct Text<'a> {
    /// The text, without its quotes and escapes.
    pub text: &'a str,
    /// Where all of it is.
    whole: Span,
    /// Pairs of an offset in `text` and in the file, one for the start and one after each escape.
    /// Text that is written nowhere has none.
    anchors: Vec<(usize, usize)>,
}

impl<'a> Text<'a> {
    /// The whole of a file.
    pub fn bare(text: &'a str, file: FileId) -> Self {
        Self { text, whole: Span::new(file, 0..text.len()), anchors: vec![(0, 0)] }
    }

    /// `text` as decoded from `source`, a valid TOML string at `span`, or else empty.
    pub(super) fn quoted(text: &'a str, source: &str, span: Span) -> Self {
        if source.is_empty() {
            return Self { text, whole: span, anchors: Vec::new() };
        }
        let multi_line =
            source.len() >= 6 && (source.starts_with("\"\"\"") || source.starts_with("'''"));
        let mut at = if multi_line { 3 + usize::from(source[3..].starts_with('\n')) } else { 1 };
        let mut decoded = 0;
        let mut anchors = vec![(decoded, span.start as usize + at)];
        while let Some(plain) = source[at..].find('\\').filter(|_| source.starts_with('"')) {
            (at, decoded) = (at + plain + 1, decoded + plain);
            let escape = &source[at..];
            let folded = escape.len() - escape.trim_start_matches([' ', '\t', '\n']).len();
            if folded > 0 {
                at += folded;
            } else {
                at += match escape.as_bytes()[0] {
                    b'x' => 3,
                    b'u' => 5,
                    b'U' => 9,
                    _ => 1,
                };
                decoded += text[decoded..].chars().next().map_or(0, char::len_utf8);
            }
            anchors.push((decoded, span.start as usize + at));
        }
        Self { text, whole: span, anchors }
    }

    fn locate(&self, offset: usize) -> usize {
        let (decoded, written) =
            self.anchors[self.anchors.partition_point(|anchor| anchor.0 <= offset) - 1];
        written + offset - decoded
    }

    /// Where a range of the text was written.
    pub fn span(&self, range: Range<usize>) -> Span {
        if self.anchors.is_empty() {
            return self.whole;
        }
        Span::new(self.whole.file, self.locate(range.start)..self.locate(range.end))
    }

    /// Where `part`, a slice of the text, was written.
    pub fn span_of(&self, part: &str) -> Span {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        self.span(start..start + part.len())
    }
}
