//! Editing one section of a file, so that a fault in another doesn't stand in the way.

use statblock_syntax::outline::section_around;

use crate::Document;

/// The whole of `text` if it is TOML, or else the section around `offset`; and where that starts.
pub fn parse(text: &str, offset: usize) -> Option<(Document<'_>, usize)> {
    Document::parse(text).map(|whole| (whole, 0)).or_else(|| {
        let section = section_around(text, offset);
        Some((Document::parse(&text[section.clone()])?, section.start))
    })
}
