//! What reports for people share.

use statblock_core::odds::Figure;

/// Whether long lists are cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// They are, with a count of the rest.
    Brief,
    /// They are not.
    Full,
}

impl Length {
    /// How many of `count` things are shown, where a brief report has room for `most`.
    pub fn shown(self, count: usize, most: usize) -> usize {
        if self == Self::Brief && count > most + 1 { most } else { count }
    }
}

/// Text with anything escaped that would end its line, or steer a terminal or the order of letters.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// Odds like `3/8 (37.5%)`, or the percentage alone if the fraction is long or not exact.
pub fn odds_text(odds: &Figure) -> String {
    match odds.short_fraction() {
        Some(fraction) => format!("{fraction} ({})", odds.percent()),
        None => odds.percent(),
    }
}
