//! Names as other tools spell them.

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

/// The position of a name in any spelling that the language takes, or else in camel case.
pub fn find_name(index: &KeyIndex, name: &str) -> Option<usize> {
    let is_camel = || name.chars().all(char::is_alphanumeric);
    index.find(name).or_else(|| is_camel().then(|| index.get(&snake_case(name))).flatten())
}
