//! Writing a new name in the manner of the old.

use std::ops::Range;

use statblock_core::name::canonical;
use statblock_syntax::outline::Outline;

use crate::{Literal, Splice, toml_key};

/// The key of a name as it stands in a file, perhaps with escapes.
pub fn key(written: &str) -> String {
    let unescaped = written.contains('\\').then(|| Literal::parse(&format!("\"{written}\"")).ok());
    canonical(unescaped.flatten().as_ref().and_then(Literal::as_text).unwrap_or(written)).into()
}

/// Puts each key at its range.
pub fn respell<'k>(text: &str, keys: impl Iterator<Item = (Range<usize>, &'k str)>) -> Vec<Splice> {
    let outline = Outline::new(text);
    let bare_keys = outline.items().iter().filter(|item| item.is_key() && !item.is_quoted());
    let bare_starts: Vec<usize> = bare_keys.map(|key| key.range().start).collect();
    let splice = |(range, key): (Range<usize>, &str)| {
        let name = in_manner_of(&text[range.clone()], key);
        let is_bare = bare_starts.binary_search(&range.start).is_ok();
        Splice { range, text: if is_bare { toml_key(&name) } else { name }, cause: () }
    };
    keys.map(splice).collect()
}

/// `key` with the capitals and the breaks between words that `old` has.
fn in_manner_of(old: &str, key: &str) -> String {
    let mut name = match old.trim().chars().find(|c| matches!(c, ' ' | '-')) {
        Some(separator) => key.replace('_', &separator.to_string()),
        None => key.to_owned(),
    };
    if old.starts_with(char::is_uppercase) {
        let is_all_capitals = old.chars().count() > 1 && !old.contains(char::is_lowercase);
        let end = if is_all_capitals { name.len() } else { name.ceil_char_boundary(1) };
        name = name[..end].to_uppercase() + &name[end..];
    }
    // Not every letter comes back from its capital, as `ß` doesn't.
    if canonical(&name) == key { name } else { key.to_owned() }
}
