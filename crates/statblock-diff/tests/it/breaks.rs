//! What counts as a break.

use crate::Versions;

const PACK: &str = r#"
[enum.size]
values = ["small", { name = "big", was = ["large"] }, "huge"]

[enum.effect]
values = ["rest", "heal: u8"]

[struct.place.fields]
depth = "u8"

[struct.loot.fields]
gold = "u8"

[table.beast.fields]
name = { type = "str", unique = true }
title = { type = "option<str>", unique = true }
level = { type = "u8", default = 1 }

[beast.cat]
name = "cat"
was = ["kitten"]

[beast."épée"]
name = "sword"

[beast.dog]
name = "dog"

[const.cap]
type = "u8"
value = 3

[rule.roll_up]
given = ["at: place", "low: u8", "high: u8"]
returns = "u16"
value = "min(low, 9)"

[check.tame]
require = "true"
"#;

/// The breaks among the changes that some edits make, of which there is at least one.
fn breaks(edits: &[(&str, &str)]) -> Vec<String> {
    let versions = Versions::replacing(PACK, edits);
    let changes = versions.changes();
    assert!(!changes.is_empty(), "{edits:?} changed nothing");
    let breaks: Vec<_> =
        changes.iter().filter(|it| it["breaking"] == true).map(crate::headline).collect();
    breaks
}

#[test]
fn each_kind_of_break_is_found() {
    for (old, new, expected) in [
        ("[beast.dog]\nname = \"dog\"", "", "removed beast.dog"),
        ("[beast.dog]", "[beast.hound]", "removed beast.dog"),
        ("[beast.dog]", "[beast.hound]\nwas = ['dog']", "renamed beast.hound"),
        ("was = [\"kitten\"]", "", "removed beast.cat.was"),
        ("was = [\"kitten\"]", "[beast.kitten]\nname = 'kitten'", "removed beast.cat.was"),
        ("name = \"dog\"", "name = \"hound\"", "changed beast.dog.name"),
        ("\"str\", unique = true", "\"str\"", "changed table.beast.fields.name.unique"),
        (
            "level = { type = \"u8\"",
            "level = { type = \"u16\"",
            "changed table.beast.fields.level.type",
        ),
        ("level = { type = \"u8\", default = 1 }", "", "removed table.beast.fields.level"),
        ("gold = \"u8\"", "gold = \"u8\"\nmass = \"f32\"", "added struct.loot.fields.mass"),
        ("depth = \"u8\"", "depth = \"u8\"\nlit = \"bool\"", "added struct.place.fields.lit"),
        ("[struct.loot.fields]\ngold = \"u8\"", "", "removed struct.loot"),
        (", \"huge\"", "", "removed enum.size.huge"),
        (", was = [\"large\"]", "", "removed enum.size.big.was"),
        ("\"huge\"", "{ name = 'vast', was = ['huge'] }", "renamed enum.size.vast"),
        ("\"huge\"", "\"huge\", \"exactly: u8\"", "added enum.size.exactly"),
        ("heal: u8", "heal: dice", "changed enum.effect.heal"),
        ("\"rest\"", "\"rest\", \"slow: f32\"", "added enum.effect.slow"),
        ("const.cap", "const.top", "renamed const.top"),
        ("type = \"u8\"\nvalue", "type = \"i8\"\nvalue", "changed const.cap.type"),
        ("rule.roll_up", "rule.roll_down", "renamed rule.roll_down"),
        ("returns = \"u16\"", "returns = \"u32\"", "changed rule.roll_up"),
        ("\"high: u8\"", "\"high: u8\", \"wide: bool\"", "changed rule.roll_up"),
        ("\"low: u8\", \"high: u8\"", "\"high: u8\", \"low: u8\"", "changed rule.roll_up"),
        ("min(low, 9)", "d(6)", "changed rule.roll_up"),
    ] {
        assert_eq!(breaks(&[(old, new)]), [expected], "`{old}` to `{new}`");
    }
}

#[test]
fn additions_and_figures_are_no_breaks() {
    for edit in [
        ("[beast.dog]", "[beast.ant]\nname = 'ant'\n[beast.dog]"),
        ("[beast.\"épée\"]", "[beast.epee]\nwas = ['épée']"),
        ("name = \"dog\"", "name = \"dog\"\ntitle = 'Rex'\nlevel = 4\nwas = ['pup']"),
        ("\"huge\"", "\"huge\", \"vast\""),
        ("\"rest\"", "\"rest\", \"harm: dice\""),
        ("gold = \"u8\"", "gold = \"u8\"\ngems = { type = 'u8', default = 0 }"),
        ("default = 1 }", "default = 2, max = 9 }\nage = 'option<u8>'"),
        ("value = 3", "value = 4"),
        ("min(low, 9)", "min(low, 8)"),
        ("high: u8", "top: u8"),
        ("[check.tame]\nrequire = \"true\"", ""),
    ] {
        assert_eq!(breaks(&[edit]), [""; 0], "{edit:?}");
    }
}

#[test]
fn a_renamed_pack_breaks() {
    let mut versions = Versions::of(PACK, PACK);
    versions.0.edit("new/pack.toml", "'game'", "'sequel'");
    assert_eq!(versions.listed(|change| change["breaking"] == true), ["renamed pack"]);
}

#[test]
fn the_keys_of_rust_are_part_of_the_api() {
    let pack = "enum.size.values = [{ name = 'big', number = 1 }]
        struct.place = { derive = ['Default'], fields.depth.type = 'u8' }";
    let own_type = "'u8', fields.depth.rust = { type = 'crate::Depth', from = 'crate::Depth' }";
    for (old, new, expected, is_breaking) in [
        ("['Default']", "['Default', 'Ord']", "changed struct.place.derive", false),
        ("['Default']", "[]", "removed struct.place.derive", true),
        ("derive =", "serde = false, derive =", "added struct.place.serde", true),
        ("number = 1", "number = 2", "changed enum.size.big.number", true),
        ("'u8'", own_type, "added struct.place.fields.depth.rust", true),
    ] {
        let changes = Versions::replacing(pack, &[(old, new)]).changes();
        let found: Vec<_> =
            changes.iter().map(|it| (crate::headline(it), it["breaking"] == true)).collect();
        assert_eq!(found, [(expected.to_owned(), is_breaking)]);
    }
}

#[test]
fn an_edit_after_which_a_save_may_fail_is_a_break() {
    let pack = r#"
        enum.effect.values = ["rest", "heal: u8", "harm: u8"]
        struct.loot.fields.gold = "u8"
        table.item.fields = { price = "u8" }
        item.gem = { price = 9 }
        const.most = { type = "u8", value = 9 }
        rule.hoard = { returns = "list<item>", all_of = [{ times = "most", then = "gem" }] }
    "#;
    for (edits, path, reason) in [
        (
            &[(".gold = \"u8\"", " = { gold = 'u8', gems = 'u8' }")][..],
            "struct.loot.fields.gems",
            "no default",
        ),
        (
            &[("\"u8\" }", "'u8', mass = 'u8' }"), ("price = 9", "price = 9, mass = 1")],
            "table.item.fields.mass",
            "no default",
        ),
        (
            &[("\"u8\" }", "'u8', tax = { type = 'u8', value = 'price / 3' } }")],
            "table.item.fields.tax",
            "no default",
        ),
        (&[("value = 9", "value = 2")], "rule.hoard", "less room"),
        (
            &[("\"rest\", \"heal: u8\"", "{ name = 'rest', was = 'heal' }")],
            "enum.effect.rest",
            "may fail",
        ),
    ] {
        let mut changes = Versions::replacing(pack, edits).changes();
        changes.retain(|change| change["breaking"] == true);
        let [only] = &changes[..] else { panic!("{edits:?} gives {changes:?}") };
        assert_eq!(only["path"], path);
        assert!(only["reason"].as_str().unwrap().contains(reason), "{only}");
    }
}

#[test]
fn a_language_is_added_safely_only_at_the_end() {
    let breaks = |locales: &str| {
        let mut versions = Versions::of("", "");
        for (side, locales) in [("old", "'en', 'fr'"), ("new", locales)] {
            versions.0.edit(
                &format!("{side}/pack.toml"),
                "format",
                &format!("locales = [{locales}]\nformat"),
            );
        }
        versions.listed(|change| change["breaking"] == true)
    };
    assert_eq!(breaks("'en', 'fr', 'de'"), [""; 0]);
    assert_eq!(breaks("'en', 'de', 'fr'"), ["changed pack.locales"]);
}
