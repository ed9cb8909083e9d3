//! A file of translations.

use std::ops::Range;

use crate::source::SourceFile;

/// The folder of a pack's translations.
pub const LOCALES: &str = "locales";

/// A `.po` file.
#[derive(Clone, Debug)]
pub struct Catalog {
    /// Its text, as far as that could be read.
    pub file: SourceFile,
    /// Whether that is all of it. Otherwise it is too large, or no Unicode from there on.
    pub is_whole: bool,
}

impl Catalog {
    /// Its text for the parser, which doesn't know that `#~|` starts a comment. Offsets are kept.
    pub fn parseable(&self) -> String {
        self.file.text().replace("\n#~|", "\n#| ")
    }

    /// Each `msgctxt`, which may be folded over lines, with the range from its first quote to its last.
    pub fn contexts(text: &str) -> impl Iterator<Item = (String, Range<usize>)> {
        text.match_indices("msgctxt \"").filter_map(|(at, word)| {
            let start = at + word.len() - 1;
            let (mut key, mut end) = (String::new(), start);
            for line in text[start..].lines() {
                let piece = line.trim_start_matches("#~").trim();
                let Some(inside) = piece.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'))
                else {
                    break;
                };
                key += &ferrocat_po::unescape_string(inside).ok()?;
                end = piece.as_ptr().addr() - text.as_ptr().addr() + piece.len();
            }
            Some((key, start..end))
        })
    }

    /// Whether it is named after this language, in any letter case and with `-` or `_`.
    pub fn is_for(&self, tag: &str) -> bool {
        let plain = |name: &str| name.to_ascii_lowercase().replace('_', "-");
        plain(&self.file.relative) == plain(&format!("{LOCALES}/{tag}.po"))
    }
}
