//! Names as other tools spell them.

use std::borrow::Cow;
use std::collections::HashSet;

use statblock_core::limits::NAME_LENGTH;
use statblock_core::name::{KeyIndex, ident, propose};
use statblock_syntax::keys;

/// The key for a name such as `hitPoints` or `Weight (kg)`.
pub fn snake_case(name: &str) -> String {
    let mut spaced = String::new();
    let mut after_lower = false;
    for c in name.chars() {
        if after_lower && c.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(c);
        after_lower = c.is_lowercase();
    }
    propose(&spaced)
}

/// `name` with its signs as words, so that `Mace +1` and `Mace -1` differ. A hyphen is no sign.
pub fn spell_signs(name: &str) -> Cow<'_, str> {
    if !name.contains(['+', '-', '\u{2212}']) {
        return name.into();
    }
    let spell = |(at, c): (usize, char)| {
        let (before, after) = (&name[..at], &name[at + c.len_utf8()..]);
        let starts_number = after.starts_with(|next: char| next.is_ascii_digit())
            && !before.ends_with(|last: char| last.is_alphanumeric() || "_-".contains(last));
        match c {
            '+' => " plus ",
            '-' | '\u{2212}' if starts_number => " minus ",
            _ => &name[at..at + c.len_utf8()],
        }
    };
    name.char_indices().map(spell).collect::<String>().into()
}

/// The key of the entry that a label such as `Mr. Bones` or `Mace +1` stands for.
pub fn key_for(label: &str) -> String {
    propose(&spell_signs(label))
}

/// The position of a name in any spelling that the language takes, or else in camel case.
pub fn find_name(index: &KeyIndex, name: &str) -> Option<usize> {
    let is_camel = || name.chars().all(char::is_alphanumeric);
    (index.get(name).or_else(|| index.find(&spell_signs(name))))
        .or_else(|| is_camel().then(|| index.get(&snake_case(name))).flatten())
}

/// The position of the field that a heading or a member's name stands for.
pub fn find_field(index: &KeyIndex, name: &str) -> Option<usize> {
    find_name(index, name).or_else(|| index.get(&snake_case(name)))
}

/// The key of the field that a member such as `hitPoints` or `bonus +1` fills.
pub fn field_key(name: &str) -> String {
    snake_case(&spell_signs(name))
}

/// Hands out keys that stay apart when they become identifiers of Rust.
#[derive(Default)]
pub struct UniqueKeys(HashSet<String>);

impl UniqueKeys {
    /// `wish` if that is free, and else `wish` with a number after it.
    pub fn claim(&mut self, wish: &str) -> String {
        const ROOM_FOR_NUMBER: usize = 10;
        let stem = propose(&wish[..wish.floor_char_boundary(NAME_LENGTH.max - ROOM_FOR_NUMBER)]);
        let stem = if stem.is_empty() { "unnamed".to_owned() } else { stem };
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        let mut keys = [stem.clone()].into_iter().chain(numbered);
        keys.find(|key| self.0.insert(ident::pascal(key))).expect("the numbers never end")
    }
}

/// The keys of a table's fields for members of these names, none of which may be a key of every entry.
pub fn table_keys<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut unique = UniqueKeys::default();
    let keys = names.map(field_key).map(|key| match keys::ENTRY.get(&key) {
        Some(_) => unique.claim(&format!("{key}_value")),
        None => unique.claim(&key),
    });
    keys.collect()
}
