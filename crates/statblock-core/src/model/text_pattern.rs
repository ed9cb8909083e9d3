//! The `pattern` of a text.

use regex_lite::{Regex, RegexBuilder};

use crate::limits::PATTERN_SIZE;

/// A regular expression that a whole text must match. Matching takes linear time.
#[derive(Clone, Debug)]
pub struct TextPattern {
    written: String,
    whole: Regex,
}

impl TextPattern {
    pub(crate) fn new(written: &str) -> Result<Self, regex_lite::Error> {
        let compile = |text: &str| RegexBuilder::new(text).size_limit(PATTERN_SIZE.max).build();
        // Compiled alone first, it can't close the group that is put around it.
        compile(written)?;
        Ok(Self { written: written.to_owned(), whole: compile(&format!(r"\A(?:{written})\z"))? })
    }

    /// The expression as it is written.
    pub fn as_str(&self) -> &str {
        &self.written
    }

    /// Whether all of `text` matches.
    pub fn fits(&self, text: &str) -> bool {
        self.whole.is_match(text)
    }
}

impl PartialEq for TextPattern {
    fn eq(&self, other: &Self) -> bool {
        self.written == other.written
    }
}

impl Eq for TextPattern {}
