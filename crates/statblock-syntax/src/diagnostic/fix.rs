//! Changes that would mend a fault, for a tool to apply.

use crate::source::Span;

/// One way to mend a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fix {
    /// Put `text` in place of what is at `span`.
    Replace {
        /// What goes.
        span: Span,
        /// What comes.
        text: String,
    },
    /// Give the entry or struct at the diagnostic's span these fields, each named by the span of
    /// its declaration.
    AddFields(Vec<Span>),
    /// Give the `match` whose subject is at the diagnostic's span a row with this pattern.
    AddRow(String),
    /// Define an entry that is missing.
    AddEntry {
        /// The key of its table.
        table: String,
        /// Its own key.
        key: String,
    },
}
