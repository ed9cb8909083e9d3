//! What counts as a break.

use super::Versions;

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
        changes.iter().filter(|it| it["breaking"] == true).map(super::headline).collect();
    let denied = versions.0.run(&["diff", "old", "new", "--deny-breaking"]);
    denied.code(if breaks.is_empty() { 0 } else { 1 });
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
        ("const.cap", "const.top", "removed const.cap"),
        ("type = \"u8\"\nvalue", "type = \"i8\"\nvalue", "changed const.cap.type"),
        ("rule.roll_up", "rule.roll_down", "removed rule.roll_up"),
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
        ("gold = \"u8\"", "gold = \"u8\"\ngems = \"u8\""),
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
fn a_renamed_pack_breaks_but_fails_only_when_denied() {
    let versions = Versions::of(PACK, PACK);
    versions.0.edit("new/pack.toml", "'game'", "'sequel'");
    assert_eq!(versions.listed(|change| change["breaking"] == true), ["renamed pack"]);
    let denied = versions.0.run(&["diff", "old", "new", "--deny-breaking"]);
    denied.code(1).stderr_eq("error: found 1 break\n");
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
            changes.iter().map(|it| (super::headline(it), it["breaking"] == true)).collect();
        assert_eq!(found, [(expected.to_owned(), is_breaking)]);
    }
}
