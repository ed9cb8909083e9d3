//! Cutting a file at its headers, so that a fault in one part doesn't hide the others.

use std::ops::Range;

use crate::Document;

/// Whether a line has the look of a `[header]`, and not of an array in an array.
pub fn is_header(line: &str) -> bool {
    let Some(rest) = line.trim_start().strip_prefix('[') else { return false };
    let name = rest.trim_start_matches(['[', ' ', '\t']);
    let is_indented = !line.starts_with('[');
    let code = line.split('#').next().unwrap_or(line).trim_end();
    !(code.ends_with(',')
        || name.starts_with('{')
        || is_indented && !name.starts_with(char::is_alphabetic))
}

/// The text from the header before `offset` to the next.
pub fn around(text: &str, offset: usize) -> Range<usize> {
    let line_end = text[offset..].find('\n').map_or(text.len(), |end| offset + end + 1);
    let length = |line: &str| line.len();
    let (mut start, before) = (line_end, text[..line_end].split_inclusive('\n'));
    for line in before.rev() {
        start -= line.len();
        if is_header(line) {
            break;
        }
    }
    let after = text[line_end..].split_inclusive('\n').take_while(|line| !is_header(line));
    start..line_end + after.map(length).sum::<usize>()
}

/// The whole of `text` if it is TOML, or else the section around `offset`; and where that starts.
pub fn parse(text: &str, offset: usize) -> Option<(Document<'_>, usize)> {
    Document::parse(text).map(|whole| (whole, 0)).or_else(|| {
        let section = around(text, offset);
        Some((Document::parse(&text[section.clone()])?, section.start))
    })
}
