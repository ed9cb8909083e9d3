//! What `show` says of mixins, families, aliases and the rules of entries.

use statblock_inspect::show::describe;
use statblock_inspect::text::Length;

use crate::support::{ARMOURY, Folder, HOARDS, assert_has};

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

#[test]
fn an_entry_has_its_own_rules_with_their_odds() {
    assert_has(
        &shown(HOARDS, "king"),
        &[
            "damage(charged: bool) -> u16 :16, default",
            "monster::king.damage(usual), mean 1.5\n1 1/2 (50%)\n2 1/2 (50%)",
            "{ chance = \"10%\", then = \"dagger\" } :21",
            "monster::king.loot(0..=5)\nhas dagger 1/10 (10%)",
            "monster::king.loot(6..=30)\nhas amber always, 1 to 3 of it\nhas dagger",
        ],
    );
    assert_has(&shown(HOARDS, "scout"), &["-> list<item> :21, goblin"]);
    assert_has(&shown(HOARDS, "vault"), &["chest::vault.locks() = 3"]);
}

#[test]
fn the_rules_of_entries_are_sources_and_referrers() {
    assert_has(
        &shown(HOARDS, "amber"),
        &[
            "Referred to by\nhoard.gems.roll :5",
            "hoard::gems.roll() always, 1 to 3 of it",
            "monster::king.loot(6..=30) always, 1 to 3 of it",
        ],
    );
    assert_has(&shown(HOARDS, "dagger"), &["monster::(goblin | king | scout).loot(_) 1/10 (10%)"]);
    assert!(!shown(HOARDS, "goblin").contains("Referred to by"));
}

#[test]
fn a_field_that_holds_a_rule_lists_its_bodies() {
    assert_has(
        &shown(HOARDS, "monster.loot"),
        &[
            "Default\nvalue []",
            "monster.goblin.loot :21, for 2 entries",
            "Depends on\ntable.hoard.fields.roll",
        ],
    );
    assert_has(&shown(HOARDS, "hoard.roll"), &["Used by\nmonster.king.loot :23"]);
}

#[test]
fn a_formula_names_a_rule_once_however_deep_it_goes() {
    let computed =
        HOARDS.replace("locks = {", "keys = { type = 'u8', value = 'locks()' }\nlocks = {");
    assert_eq!(
        shown(&computed, "vault").matches("from table.chest.fields.locks.default").count(),
        1
    );
}
