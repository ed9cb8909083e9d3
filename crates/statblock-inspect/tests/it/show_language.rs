//! What `show` says of mixins, families, aliases and the rules of entries.

use statblock_inspect::show::describe;
use statblock_inspect::text::Length;

use crate::support::{ARMOURY, Folder, assert_has};

/// The text of `show`, with single spaces and without the name of the file.
fn shown(toml: &str, name: &str) -> String {
    let text = describe(&Folder::with_pack(toml).pack("data/game"), name, Length::Brief).unwrap();
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.collect::<Vec<_>>().join("\n").replace("data/game/content.toml", "")
}

#[test]
fn a_value_names_its_mixin_or_family() {
    assert_has(
        &shown(ARMOURY, "brand"),
        &[
            "like: sword, flaming",
            "price = 30\nprice = 10 :3, sword\nprice = { times = 3 } :5, mixin flaming",
        ],
    );
    assert_has(
        &shown(ARMOURY, "axe_plus_2"),
        &[
            "family: enchanted, with base = axe, plus = 2",
            "name = 'axe +2' :12, family enchanted",
            "price = { add = 100 } :12, family enchanted",
        ],
    );
    assert_has(&shown(ARMOURY, "flaming"), &["Mixin of\nitem.brand :6"]);
}

#[test]
fn a_family_lists_its_entries() {
    let made = "Makes 4 entries\nitem.axe_plus_1 base = axe, plus = 1";
    assert_has(&shown(ARMOURY, "family.enchanted"), &[made]);
    let shadowed = ARMOURY
        .replace("[family.", "table.family = {}\nfamily.enchanted = {}\n['builtin::family'.");
    assert_has(&shown(&shadowed, "builtin::family.enchanted"), &[made]);
    assert!(!shown(&shadowed, "family.enchanted").contains("Makes"));
}
