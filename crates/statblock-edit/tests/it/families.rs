//! Renaming what the keys of a family's entries are built from.

use std::path::Path;

use statblock_core::Analysis;
use statblock_core::load::{Input, MemoryFiles, load};
use statblock_edit::rename::{Analysed, OldKey, find, rename};

const PACK: &str = "pack = { name = 'game', format = 1, locales = ['en', 'de'] }
table.item.fields = { name = 'text', price = 'u8' }
item.sword = { name = 'sword', price = 1 }
item.excalibur.like = 'Sword plus 2'
patch.item.sword_plus_1.price = 7
const.best = { type = 'u8', value = '= item::sword_plus_1.price' }
[family.enchanted]
table = 'item'
each = ['base = item', 'plus = 1..=2']
key = '{base}_plus_{plus}'
entry = { like = '{base}', name = '{base.name} +{plus}' }
";
const GERMAN: &str =
    "msgctxt \"item.sword_plus_1.name\"\nmsgid \"sword +1\"\nmsgstr \"Schwert +1\"\n";

fn input([german, toml]: [&str; 2]) -> Input {
    let files = MemoryFiles::from_iter([("game/pack.toml", toml), ("game/locales/de.po", german)]);
    load(&files, Path::new("game")).unwrap()
}

/// The German file and the TOML after a rename to `blade`, or why it is refused.
fn renamed(toml: &str, path: &str, old_key: OldKey) -> Result<Vec<String>, String> {
    let pack = Analysed::new(input([GERMAN, toml]));
    assert!(!pack.analysis.has_errors(), "{}", pack.analysis.faults());
    let renamed = find(&[&pack], path).and_then(|site| rename(&[&pack], &site, "blade", old_key));
    let changes = renamed.map_err(|failure| failure.message().unwrap().to_owned())?.changes;
    Ok(changes.into_iter().map(|change| change.spliced.text).collect())
}

#[test]
fn uses_patches_and_translations_follow_the_base() {
    let expected = PACK
        .replace("item.sword =", "item.blade =")
        .replace("sword_plus", "blade_plus")
        .replace("Sword plus", "Blade plus");
    let german = GERMAN.replace("sword_plus", "blade_plus");
    assert_eq!(renamed(PACK, "item.sword", OldKey::Forget).unwrap(), [german, expected]);
}

#[test]
fn saves_that_hold_the_entries_still_load() {
    let texts = renamed(PACK, "item.sword", OldKey::Keep).unwrap();
    let pack = Analysis::new(input([&texts[0], &texts[1]])).into_pack().unwrap();
    let items = &pack.tables[0];
    for (saved, present) in [("sword_plus_1", "blade_plus_1"), ("sword_plus_2", "blade_plus_2")] {
        assert_eq!(items.entries[items.index.get(saved).unwrap()].key, present);
    }
}

#[test]
fn a_key_that_saves_would_lose_is_refused() {
    let toml = PACK.replace("entry = { ", "entry = { was = '{base}_{plus}', ");
    let refusal = renamed(&toml, "item.sword", OldKey::Keep).unwrap_err();
    assert!(refusal.contains("saves that hold `item.sword_1` would not load"), "{refusal}");
}

#[test]
fn text_that_is_made_from_the_key_is_a_change() {
    let toml = PACK.replace("{base.name}", "{base}");
    let refusal = renamed(&toml, "item.sword", OldKey::Keep).unwrap_err();
    assert!(refusal.contains("`item.sword_plus_1.name` goes from"), "{refusal}");
}

#[test]
fn an_entry_of_a_family_is_not_renamed_alone() {
    let refusal = renamed(PACK, "item.sword_plus_1", OldKey::Keep).unwrap_err();
    assert!(refusal.starts_with("`family.enchanted` makes `item.sword_plus_1`"), "{refusal}");
}

#[test]
fn a_name_that_stands_beside_braces_is_not_left_broken() {
    let toml = PACK
        .replace("price = 'u8'", "price = 'u8', worth = { returns = 'u16', default = 0 }")
        .replace("entry = { ", "entry = { worth = 'best + {plus}', ");
    let refusal = renamed(&toml, "const.best", OldKey::Keep).unwrap_err();
    assert!(refusal.contains("`best`") && refusal.contains("pack.toml:11"), "{refusal}");
}
