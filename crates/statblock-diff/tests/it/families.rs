//! Values that change through a mixin or a family.

use crate::Versions;
use crate::support::{ARMOURY, assert_has};

fn values(edits: &[(&str, &str)]) -> String {
    Versions::replacing(ARMOURY, edits).section("Values")
}

#[test]
fn an_edit_to_a_mixin_is_named() {
    assert_eq!(
        values(&[("times = 3", "times = 4")]),
        "through the mixin item.flaming (new/pack.toml:5)\n  brand.price: 30 → 40\n"
    );
    let both = values(&[("times = 3", "times = 4"), ("price = 10", "price = 11")]);
    assert_has(&both, &["the mixin item.flaming (new/pack.toml:5) and item.sword", "30 → 44"]);
}

#[test]
fn another_list_of_parents_is_named() {
    let dropped = values(&[(r#"["sword", "flaming"]"#, r#""sword""#)]);
    assert_has(&dropped, &["through the new parent of item.brand", "brand.price: 30 → 10"]);
}

#[test]
fn an_edit_to_a_family_is_named_once() {
    let edited = values(&[("add = 100", "add = 200")]);
    assert!(edited.starts_with("through family.enchanted (new/pack.toml:12)\n"), "{edited}");
    assert_eq!(edited.matches("through").count(), 1, "{edited}");
    assert_has(&edited, &["price: 110 → 210\n    in 2 entries: sword_plus_1, sword_plus_2"]);
    assert_has(&values(&[("price = 8", "price = 9")]), &["through item.axe", "108 → 109"]);
}

#[test]
fn a_family_comes_with_its_entries() {
    let versions = Versions::of(ARMOURY.split_once("[family").unwrap().0, ARMOURY);
    assert_has(
        &versions.text(),
        &["family.enchanted added: one item for each base and plus", "4 entries added"],
    );
}
