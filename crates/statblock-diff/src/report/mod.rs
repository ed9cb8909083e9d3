//! Comparisons as text, Markdown and JSON. The first two lay out one [`outline`].

mod changes;
mod json;
mod line;
mod markdown;
mod odds;
mod outline;
mod text;

use std::fmt;

use statblock_inspect::text::Length;

use super::Comparison;

/// Comparisons in one format. It is made as it is displayed, so a long one needs no memory.
#[derive(Clone, Copy)]
pub enum Report<'a> {
    /// For a terminal.
    Text(&'a [Comparison<'a>], Length),
    /// For a pull request. A brief one fits a comment on GitHub.
    Markdown(&'a [Comparison<'a>], Length),
    /// For programs, with every change singly.
    Json(&'a [Comparison<'a>]),
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Text(comparisons, length) => text::write(comparisons, length, f),
            Self::Markdown(comparisons, length) => markdown::write(comparisons, length, f),
            Self::Json(comparisons) => json::write(comparisons, f),
        }
    }
}
