//! Names as other tools spell them.

use std::borrow::Cow;

use statblock_core::name::{KeyIndex, propose};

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
