//! Changed values, their causes, and what is no change.

use serde_json::json;
use snapbox::{assert_data_eq, str};

use crate::{LOOT, SCHEMA, VERMIN, Versions};

#[test]
fn layout_comments_order_and_files_are_no_change() {
    let mut versions = Versions::of_sample(&[
        (VERMIN, r#"["animal", "timid"]"#, "[\n  'Timid', # shy\n  'animal',\n]"),
        (VERMIN, r#"hp = "1d4""#, r#"hp = "D4""#),
        (LOOT, r#""depth / 5""#, r#""(depth)/5""#),
        (LOOT, r#"on = "4-8""#, r#"on = "4..=8""#),
        (
            SCHEMA,
            "item = \"item\"\ncount = { type = \"u8\", min = 1, default = 1 }",
            "count = { type = \"u8\", min = 1, default = 1 }\nitem = \"item\"",
        ),
        (SCHEMA, "glyph = \"char\"\n", ""),
        (SCHEMA, "grows_into =", "glyph = \"char\"\ngrows_into ="),
    ]);
    let items = versions.0.remove("new/items.toml");
    versions.0.write("new/rules/z.toml", items);
    assert_eq!(versions.text(), "crypt: no changes\n");
    assert_eq!(versions.changes(), [] as [serde_json::Value; 0]);
}

#[test]
fn values_are_grouped_by_cause_in_text() {
    let versions = Versions::of_sample(&[
        (VERMIN, r#"hp = "1d4""#, r#"hp = "1d6""#),
        (VERMIN, "glyph = \"r\"", "glyph = \"R\""),
        (VERMIN, r#"add = ["flies"]"#, r#"add = ["lord"], remove = ["timid"]"#),
        (SCHEMA, "default = 0.5", "default = 0.75"),
        (SCHEMA, r#"default = "physical""#, r#"default = "fire""#),
        ("monsters/undead.toml", "{ fire = 100 }", "{ physical = 10, cold = 5 }"),
    ]);
    assert_data_eq!(
        versions.section("Values"),
        str![[r#"
through the default of table.item.fields.mass (new/schema.toml:35)
  mass: 0.5 → 0.75
    in 5 entries: lens, relic, salve, sling, torch
through the default of struct.attack.fields.element (new/schema.toml:19)
  attacks[0].element: physical → fire
    in 5 entries: ash_ghoul, bat, ghoul, rat, rat_king
through the template monster.vermin (new/monsters/vermin.toml:4)
  hp: 1d4 → 1d6
    in 3 entries: bat, rat, rat_king
through monster.rat (new/monsters/vermin.toml:11)
  glyph: 'r' → 'R'
    in 2 entries: rat, rat_king
monster.ash_ghoul
  resists.cold: 50 → 5
  resists.fire: removed 100
  resists.physical: added 10
monster.bat.traits: +lord, -flies, -timid

"#]]
    );
}

#[test]
fn json_lists_each_value_singly() {
    let changes = Versions::of_sample(&[(VERMIN, r#"hp = "1d4""#, r#"hp = "1d6""#)]).changes();
    let expected = ["bat", "rat", "rat_king"].map(|key| {
        json!({
            "kind": "changed", "subject": "value", "pack": "crypt", "path": format!("monster.{key}.hp"),
            "old": "1d4", "new": "1d6", "breaking": false,
            "causes": [{ "kind": "template", "path": "monster.vermin" }],
        })
    });
    assert_eq!(changes, expected);
}

const FAMILY: &str = r#"
[table.beast.fields]
speed = { type = "u8", default = 1 }
resists = "map<str, u8>"
tags = "list<str>"

[beast.slow]
abstract = true
speed = 2

[beast.slow.resists]
cold = 1

[beast.fast]
abstract = true
speed = 9

[beast.cat]
like = "slow"
tags = ["a", "b", "a"]

[beast.kitten]
like = "cat"
resists.fire = 2
"#;

#[test]
fn the_nearest_edit_is_the_cause() {
    let values = |old, new| Versions::replacing(FAMILY, &[(old, new)]).section("Values");
    assert_data_eq!(
        values("like = \"slow\"", "like = \"fast\""),
        str![[r#"
through the new parent of beast.cat (new/pack.toml:18)
  speed: 2 → 9
    in 2 entries: cat, kitten
  resists.cold: removed 1
    in 2 entries: cat, kitten

"#]]
    );
    assert_data_eq!(
        values("like = \"slow\"", "like = \"slow\"\nspeed = 3"),
        str![[r#"
through beast.cat (new/pack.toml:20)
  speed: 2 → 3
    in 2 entries: cat, kitten

"#]]
    );
    assert_data_eq!(
        values("cold = 1", "cold = 3"),
        str![[r#"
through the template beast.slow (new/pack.toml:11)
  resists.cold: 1 → 3
    in 2 entries: cat, kitten

"#]]
    );
    assert_data_eq!(
        values("speed = 2\n", ""),
        str![[r#"
through the template beast.slow
  speed: 2 → 1
    in 2 entries: cat, kitten

"#]]
    );
    assert_eq!(values("fire = 2", "fire = 4"), "beast.kitten.resists.fire: 2 → 4\n");
}

#[test]
fn lists_change_by_member() {
    let edit = |new| {
        let values = Versions::replacing(FAMILY, &[(r#"["a", "b", "a"]"#, new)]).section("Values");
        values.lines().nth(1).unwrap().trim().to_owned()
    };
    assert_eq!(edit(r#"["a", "b"]"#), "tags: -'a'");
    assert_eq!(edit(r#"["c", "a", "b", "a"]"#), "tags: +'c'");
    assert_eq!(edit(r#"["a", "c", "a"]"#), "tags[1]: 'b' → 'c'");
    assert_eq!(edit(r#"["b", "a", "a"]"#), "tags: in another order");
}

#[test]
fn a_rename_changes_no_reference_rule_or_odds() {
    let versions = Versions::of_sample(&[
        ("items.toml", "[item.salve]", "[item.balm]\nwas = ['salve']"),
        (VERMIN, "[monster.bat]", "[monster.wing]\nwas = ['bat']"),
        (SCHEMA, r#""undead","#, r#"{ name = "risen", was = ["undead"] },"#),
        (SCHEMA, r#""fire","#, r#"{ name = "flame", was = ["fire"] },"#),
    ]);
    assert_eq!(
        versions.listed(|_| true),
        [
            "renamed enum.element.flame",
            "renamed enum.trait.risen",
            "renamed item.balm",
            "renamed monster.wing"
        ]
    );
}

#[test]
fn an_addition_that_shifts_positions_changes_nothing_else() {
    let versions = Versions::of_sample(&[
        ("items.toml", "[item.salve]", "[item.axe]\nname = 'axe'\nprice = 1\n[item.salve]"),
        (SCHEMA, r#"["animal","#, r#"["big", "animal","#),
        (
            SCHEMA,
            "[struct.stack.fields]",
            "[struct.stack.fields]\nworn = { type = 'bool', default = false }",
        ),
        (
            SCHEMA,
            "[table.monster.fields]",
            "[table.monster.fields]\nage = { type = 'u8', default = 0 }",
        ),
    ]);
    assert_eq!(
        versions.listed(|_| true),
        [
            "added enum.trait.big",
            "added struct.stack.fields.worn",
            "added table.monster.fields.age",
            "added item.axe"
        ]
    );
}

#[test]
fn schema_rules_and_checks_are_shown_by_part() {
    let versions = Versions::of_sample(&[
        (
            SCHEMA,
            r#"["tiny", "small", "medium", "large"]"#,
            r#"["large", "tiny", "small", "medium"]"#,
        ),
        (SCHEMA, "max = 30", "max = 40, min = 1"),
        (SCHEMA, "In kilograms.", "In pounds."),
        (LOOT, r#"{ on = 4, then = "torch" }"#, r#"{ on = 4, then = "sling" }"#),
        (LOOT, "(monster.level)", "(monster.frequency)"),
        (LOOT, "15%", "20%"),
    ]);
    let sections = ["Schema", "Rules and checks", "Descriptions"].map(|it| versions.section(it));
    assert_data_eq!(
        sections.concat(),
        str![[r#"
enum.size: large moved
table.monster.fields.level.min added: 1
table.monster.fields.level.max: 30 → 40
rule.supply
  - let sides = supply_die(monster.level)
  + let sides = supply_die(monster.frequency)
  - row 5: { on = 4, then = "torch" }
  + row 5: { on = 4, then = "sling" }
check.relics_stay_rare
  - at_most 15%
  + at_most 20%
table.item.fields.mass.doc: "In kilograms." → "In pounds."

"#]]
    );
}
