//! Telling headers by their looks, so that a fault in one section doesn't hide the others.

use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// Whether a line has the look of a `[header]`, and not of an array inside an array.
pub fn is_header(line: &str) -> bool {
    let Some(rest) = line.trim_start().strip_prefix('[') else { return false };
    let name = rest.trim_start_matches(['[', ' ', '\t']);
    let is_indented = !line.starts_with('[');
    let starts_key = |c: char| c.is_alphabetic() || !is_indented && "\"'_0123456789".contains(c);
    let is_of_array = |kind| matches!(kind, TokenKind::Comma | TokenKind::LeftCurlyBracket);
    name.starts_with(starts_key) && !Source::new(line).lex().any(|token| is_of_array(token.kind()))
}

/// The text from the header before `offset` to the next.
pub fn section_around(text: &str, offset: usize) -> Range<usize> {
    let line_end = text[offset..].find('\n').map_or(text.len(), |end| offset + end + 1);
    let mut start = line_end;
    for line in text[..line_end].split_inclusive('\n').rev() {
        start -= line.len();
        if is_header(line) {
            break;
        }
    }
    let after = text[line_end..].split_inclusive('\n').take_while(|line| !is_header(line));
    start..line_end + after.map(str::len).sum::<usize>()
}
