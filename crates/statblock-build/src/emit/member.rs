//! An entry or enum value as its type lists it.

use statblock_core::model::About;

/// A value of a plain enum, or an entry.
pub(super) struct Member<'a> {
    pub key: &'a str,
    pub was: &'a [String],
    pub about: &'a About,
}

/// Doc lines as comments, each followed by the indentation of the next line.
pub(super) fn doc_comment(lines: &[String], indent: &str) -> String {
    lines.iter().map(|line| format!("///{}\n{indent}", line.trim_end())).collect()
}
