//! Words for messages.

/// A number with its noun, which takes a regular plural.
pub fn counted(count: usize, noun: &str) -> String {
    match (count, noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o']))) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{count} {stem}ies"),
        (_, None) => format!("{count} {noun}s"),
    }
}

/// Advice for an author who wrote `null`.
pub(crate) const NO_VALUE: &str = "for no value, leave an option out, or `unset` an inherited one";
