//! What an edit to a pack does to its generated code.

use std::collections::BTreeMap;

use statblock_build::Disk;
use statblock_build::emit::emit;
use statblock_core::load::load;

use crate::scratch::checked;
use crate::support::repository;

/// The lines that go and come, in any file, when the sample's `file` has `old` replaced by `new`.
/// It starts with `more` at the end of that file.
#[track_caller]
fn changes(file: &str, more: &str, old: &str, new: &str) -> Vec<String> {
    let folder = repository("samples/crypt");
    let text = std::fs::read_to_string(folder.join(file)).unwrap_or_default() + more;
    assert!(text.contains(old));
    let generated = |text: &str| {
        let mut input = load(&Disk, &folder).unwrap();
        input.put(file, text);
        let files = emit(&checked(input));
        files.into_iter().map(|file| (file.path, file.text)).collect::<BTreeMap<_, _>>()
    };
    let (before, after) = (generated(&text), generated(&text.replacen(old, new, 1)));
    let mut changes = Vec::new();
    for (path, text) in &after {
        let diff = similar::TextDiff::from_lines(before.get(path).map_or("", String::as_str), text);
        let changed =
            diff.iter_all_changes().filter(|line| line.tag() != similar::ChangeTag::Equal);
        changes.extend(changed.map(|line| format!("{} {}", line.tag(), line.value().trim())));
    }
    changes
}

#[test]
fn a_value_is_one_line_however_wide_it_gets() {
    let long = format!("name = \"{}\"", "torch ".repeat(40));
    let edits = [
        ("items.toml", "price = 60", "price = 61"),
        ("items.toml", "name = \"torch\"", &long),
        ("items.toml", "\"3d6\"", "\"100d1000 + 2d6 - 1d4 + 1d8 + 1d12 - 7\""),
        ("items.toml", "effect = \"identify\"", "effect = { bolt = { range = 1, damage = 1 } }"),
        ("items.toml", "chapter 2", "chapter 3"),
        ("monsters/undead.toml", "fire = 100", "fire = 100, physical = 10"),
        ("monsters/vermin.toml", "add = [\"flies\"]", "add = [\"flies\", \"undead\", \"lord\"]"),
        ("monsters/vermin.toml", "\"1d6\"", "\"1000d1000 + 1000\""),
        ("monsters/vermin.toml", "frequency = 2", "frequency = 200"),
        ("pack.toml", "1 in 4", "1 in 5"),
    ];
    for (file, old, new) in edits {
        let changes = changes(file, "", old, new);
        assert_eq!(changes.len(), 2, "{new}: {changes:#?}");
    }
}

#[test]
fn an_inherited_value_is_one_line_for_each_heir() {
    let changes = changes("monsters/undead.toml", "", "6d8", "7d8");
    assert_eq!(changes, ["- hp: Dice::new(6, 8),", "+ hp: Dice::new(7, 8),"].repeat(2));
}

#[test]
fn an_entry_adds_its_own_lines_and_four_others() {
    let item = |key: &str| format!("[item.{key}]\nname = '{key}'\nprice = 1\n");
    for size in [0, 1, 9, 249, 1017] {
        let more: String = (0..size).map(|number| item(&format!("item_{number}"))).collect();
        assert_eq!(
            changes("items.toml", &more, "[item.lens]", &(item("item_4_a") + "[item.lens]"))[..5],
            [
                "+ Item4A,",
                "+ ItemId::Item4A,",
                "+ \"item_4_a\",",
                "+ &data::items::ITEM_ITEM_4_A,",
                "+ pub static ITEM_ITEM_4_A: Item = Item {",
            ]
        );
    }
    let own = 7;
    assert_eq!(
        changes("items.toml", "", "[item.lens]", &(item("a") + "[item.lens]")).len(),
        own + 4
    );
    assert_eq!(
        changes("new.toml", "", "", &item("a")).len(),
        own + 4 + 3 + 3,
        "a header and a module"
    );
}

#[test]
fn a_row_is_its_own_lines() {
    let rule = |old, new| changes("rules/loot.toml", "", old, new);
    assert_eq!(
        rule("weight = 6", "weight = 600"),
        ["- (6, ItemId::Salve),", "+ (600, ItemId::Salve),"]
    );
    assert_eq!(
        rule("\"1/3\"", "\"2/7\""),
        ["- (Chance::new(1, 3), ItemId::EmberRod),", "+ (Chance::new(2, 7), ItemId::EmberRod),"]
    );
    assert_eq!(
        rule("{ weight = 6", "{ then = 'torch', doc = 'For light.' }, { weight = 6"),
        ["+ // For light.", "+ (1, ItemId::Torch),"]
    );
    assert_eq!(
        rule("on = 4, then = \"torch\"", "on = 4, then = \"sling\""),
        ["- 4 => Some(ItemId::Torch),", "+ 4 => Some(ItemId::Sling),"]
    );
    assert_eq!(
        rule("2d6", "2d8"),
        ["- count: rng.dice(2, 6) as u8,", "+ count: rng.dice(2, 8) as u8,"]
    );
}

#[test]
fn the_order_and_comments_of_the_data_change_nothing() {
    let (torch, sling) = (
        "[item.torch]\nname = \"torch\"\nprice = 2\n",
        "[item.sling]\nname = \"sling\"\nprice = 10\n",
    );
    let changes = changes(
        "items.toml",
        "",
        &format!("{torch}\n{sling}"),
        &format!("{sling}# Moved.\n{torch}"),
    );
    assert_eq!(changes, [""; 0]);
}

#[test]
fn a_row_of_an_entrys_own_rule_is_one_line_however_many_share_it() {
    let more = r#"
        table.chest.fields.roll = { returns = "list<item>" }
        chest.plain.roll.all_of = [{ chance = "1/3", then = "torch" }, { then = "salve" }]
        chest.ornate.like = "plain"
    "#;
    let changes = changes("chests.toml", more, "\"salve\"", "\"torch\"");
    assert_eq!(changes, ["- list.push(ItemId::Salve);", "+ list.push(ItemId::Torch);"]);
}

#[test]
fn a_pattern_stays_on_one_line_before_a_long_guard() {
    let pack = crate::scratch::pack_of(
        "guards",
        "[rule.supply]
        given = ['face: u8', 'is_kept_from_teleporting: bool', 'is_carrying_too_many_things: bool', 'is_asleep: bool']
        returns = 'u8'
        match = 'face'
        rows = [
          { on = '7 | 10', when = 'is_kept_from_teleporting && is_carrying_too_many_things && !is_asleep', then = 1 },
          { on = '_', then = 0 },
        ]",
    );
    let code: String =
        statblock_build::emit::emit(&pack).into_iter().map(|file| file.text).collect();
    assert!(code.contains("\n        7 | 10 if is_kept_from_teleporting"), "{code}");
}
