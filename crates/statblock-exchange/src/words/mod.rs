//! What names and texts say of their types.

pub mod scalar;

use std::collections::HashSet;

use indexmap::IndexSet;
use statblock_core::limits;
use statblock_core::name::{KeyIndex, ident, key};

use self::scalar::quantity;
use crate::cell::{Mark, chance, field_key, find_field, find_name, key_for, snake_case};

/// The last words of the names of columns that hold prose, however often it repeats.
const PROSE: &str =
    "name names title text description desc note notes label appearance flavor flavour";

pub fn singular(name: &str) -> String {
    match name.strip_suffix('s') {
        Some(stem) if stem.ends_with("ie") => format!("{}y", &stem[..stem.len() - 2]),
        Some(stem) if ["sse", "xe", "che", "she"].iter().any(|end| stem.ends_with(end)) => {
            stem[..stem.len() - 1].to_owned()
        }
        Some(stem) if stem.len() > 2 && !stem.ends_with(['s', 'u', '_']) => stem.to_owned(),
        _ => name.to_owned(),
    }
}

pub fn is_prose(name: &str) -> bool {
    PROSE.split(' ').any(|word| name.rsplit('_').next() == Some(word))
}

/// The key of the enum's value that `text` would name.
pub fn spell(text: &str) -> String {
    if text.chars().all(char::is_alphanumeric) { snake_case(text) } else { key_for(text) }
}

/// `dice` or `chance`, if that type reads all of `texts`, which are in quotes.
pub fn exact_quantity(texts: &[&str]) -> Option<&'static str> {
    let is_chance = |text: &&str| chance(text, Some(Mark::Point)).is_ok();
    let name = quantity(texts, Some(Mark::Point))?;
    (name == "dice" || (name == "chance" && texts.iter().all(is_chance))).then_some(name)
}

/// A key for each distinct one of `names`, if each can be declared and leads back to its own.
/// Unless `are_distinct`, several spellings may share a key.
fn keys_of(
    names: &[&str],
    are_distinct: bool,
    spell: fn(&str) -> String,
    find: fn(&KeyIndex, &str) -> Option<usize>,
) -> Option<IndexSet<String>> {
    let names: IndexSet<&str> = names.iter().copied().collect();
    let keys: IndexSet<String> = names.iter().map(|name| spell(name)).collect();
    let index: KeyIndex = keys.iter().map(String::as_str).collect();
    let idents: HashSet<String> = keys.iter().map(|key| ident::pascal(key)).collect();
    let is_fit =
        |own: &String| own.len() <= limits::NAME_LENGTH.max && key(own).as_deref() == Some(own);
    let is_sound = keys.iter().all(is_fit)
        && idents.len() == keys.len()
        && (!are_distinct || keys.len() == names.len())
        && names.iter().all(|name| find(&index, name) == keys.get_index_of(&spell(name)));
    is_sound.then_some(keys)
}

/// The values of an enum that has all of `texts`, if there can be one.
pub fn enum_keys(texts: &[&str], are_distinct: bool) -> Option<IndexSet<String>> {
    let keys = keys_of(texts, are_distinct, spell, find_name)?;
    ((1..=limits::ENTRIES.max).contains(&keys.len())
        && !texts.iter().any(|text| text.contains(',')))
    .then_some(keys)
}

/// The fields of a struct that has members of all these `names`, if there can be one.
pub fn field_keys(names: &[&str]) -> Option<IndexSet<String>> {
    keys_of(names, true, field_key, find_field).filter(|keys| keys.len() <= limits::FIELDS.max)
}

/// Whether `texts`, which come to these `keys`, are more likely an enum's values than text.
pub fn seem_choices(texts: &[&str], keys: &IndexSet<String>, are_elements: bool) -> bool {
    let is_code = texts.iter().all(|text| keys.contains(*text))
        && texts.iter().any(|text| text.contains('_'));
    match texts.iter().map(|text| text.split(' ').count()).max() {
        Some(1) => are_elements || is_code || keys.len() * 3 <= texts.len() * 2,
        Some(2 | 3) => keys.len() * 3 <= texts.len(),
        _ => false,
    }
}
