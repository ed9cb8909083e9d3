//! Reading TOML with the `toml` crate, so that one mistake is one error and the rest is kept.
//!
//! A file with faults is read again from a copy in which they are mended: `structure` blanks the
//! lines that don't parse, and `repeats` makes each repeated key a new one.

mod convert;
mod repeats;
mod scalars;
mod structure;

use std::borrow::Cow;

use toml::de::DeTable;
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::Node;
use crate::diagnostic::Diagnostics;
use crate::limits::TOKENS;
use crate::source::{FileId, Sources, Span};
use convert::Converter;
use repeats::Renamed;

/// The tree of a TOML file.
pub fn parse<'s>(text: &'s str, file: FileId, report: &mut Diagnostics) -> Node<'s> {
    let (root, errors) = DeTable::parse_recoverable(text);
    if errors.is_empty() {
        return Converter::new(text, file, &|text| text, report).document(root.into_inner());
    }
    drop((root, errors));
    let (sound, losses) = structure::mend(text, file, report);
    let renamed = Renamed::new(&sound);
    let (root, errors) = DeTable::parse_recoverable(&renamed.text);
    let keep = |text: Cow<'_, str>| Cow::Owned(text.into_owned());
    let converter = Converter::new(text, file, &keep, report);
    converter.of_mended(&renamed, &errors, losses).document(root.into_inner())
}

/// The tree of a TOML file, unless [`parse`] would report anything of it.
pub fn parse_sound(text: &str, file: FileId) -> Option<Node<'_>> {
    let (root, mut report) = (DeTable::parse(text).ok()?, Diagnostics::default());
    let tree = Converter::new(text, file, &|text| text, &mut report).document(root.into_inner());
    report.diagnostics().is_empty().then_some(tree)
}

/// The key, value, bracket or `=` sign that takes the files past their limit.
pub fn first_excess_token(sources: &Sources) -> Option<Span> {
    if sources.iter().map(|(_, file)| file.text().len()).sum::<usize>() <= TOKENS.max {
        return None;
    }
    let mut previous = TokenKind::Eof;
    let mut is_counted = |kind| {
        use TokenKind::{Comma, Comment, Dot, Eof, Newline, Whitespace};
        // The lexer cuts `1.5` at its dot.
        let follows_dot = std::mem::replace(&mut previous, kind) == Dot;
        !follows_dot && !matches!(kind, Comma | Comment | Dot | Eof | Newline | Whitespace)
    };
    let tokens = sources
        .iter()
        .flat_map(|(id, file)| Source::new(file.text()).lex().map(move |token| (id, token)));
    let (file, token) = tokens.filter(|(_, token)| is_counted(token.kind())).nth(TOKENS.max)?;
    Some(Span::new(file, token.span().start()..token.span().end()))
}
