//! Names as people write them, their canonical keys, and the Rust identifiers made from those.

pub mod ident;
mod index;
mod suggest;

use std::borrow::Cow;

pub use index::KeyIndex;
pub use suggest::closest;

/// Whether `c` can stand in a key: a letter, digit or mark of any script, or `_`.
pub fn is_key_char(c: char) -> bool {
    c.is_ascii_alphanumeric()
        || c == '_'
        || (!c.is_ascii() && c != '·' && unicode_ident::is_xid_continue(c))
}

/// The [canonical key](statblock::canonical_key) of a name, borrowed if the name is one.
pub fn canonical(name: &str) -> Cow<'_, str> {
    let (mut rest, mut last) = (name.as_bytes(), b'_');
    while let [byte @ (b'a'..=b'z' | b'0'..=b'9' | b'_'), later @ ..] = rest
        && (last != b'_' || *byte != b'_')
    {
        (rest, last) = (later, *byte);
    }
    if rest.is_empty() && last != b'_' {
        Cow::Borrowed(name)
    } else {
        Cow::Owned(statblock::canonical_key(name).to_string())
    }
}

/// The canonical key of a name that may be declared, or `None` if it is empty or has punctuation.
pub fn key(name: &str) -> Option<Cow<'_, str>> {
    let key = canonical(name);
    (!key.is_empty() && key.chars().all(is_key_char)).then_some(key)
}

/// The nearest valid key to any text, with punctuation read as a break between words.
pub fn propose(name: &str) -> String {
    let spaced = canonical(name).replace(|c| !is_key_char(c), " ");
    canonical(&spaced).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_share_a_key() {
        for name in
            ["gnome_ruler", "Gnome ruler", "GNOME--RULER", " gnome, _ruler ", "gnome__ruler"]
        {
            assert_eq!(key(name).as_deref(), Some("gnome_ruler"));
        }
        assert_eq!(key("Thief’s pick").as_deref(), Some("thiefs_pick"));
        assert_eq!(key("Дракон 2").as_deref(), Some("дракон_2"));
        assert_eq!(key("राक्षस").as_deref(), Some("राक्षस"));
    }

    #[test]
    fn punctuation_is_refused_and_a_name_proposed() {
        assert_eq!(key("sword (+1)"), None);
        assert_eq!(key("'"), None);
        assert_eq!(propose("Sword (+1)"), "sword_1");
    }
}
