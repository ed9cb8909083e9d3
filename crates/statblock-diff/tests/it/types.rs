//! Aliases, named fields, tuples, arrays, and types that contain themselves.

use crate::Versions;
use crate::support::{GRIMOIRE, assert_has};

fn edited(edits: &[(&str, &str)]) -> Versions {
    Versions::replacing(GRIMOIRE, edits)
}

fn breaks(versions: &Versions) -> Vec<String> {
    versions.listed(|change| change["breaking"] == true)
}

#[test]
fn a_value_is_told_by_its_smallest_part() {
    let edits =
        [("range = 6", "range = 7"), ("1.5, 0]", "2, 0]"), ("2]]", "3]]"), ("= 20", "= 25")];
    assert_eq!(
        edited(&edits).section("Values"),
        "spell.spark
  effect.delayed.bolt.range: 6 → 7
  offset[1]: 1.5 → 2.0
  cost[0]: (amber, 2) → (amber, 3)
  upgrades.3: slow(20) → slow(25)
"
    );
}

#[test]
fn an_alias_has_its_own_changes() {
    let all = |edits| edited(edits).listed(|change| change["subject"] == "schema");
    assert_eq!(all(&[("max = 100", "max = 90")]), ["changed alias.percent.max"]);
    assert_eq!(all(&[("percent", "share")]), ["renamed alias.share"]);
    assert_eq!(all(&[("[a-z]+", "[a-y]+")]), ["changed table.spell.fields.colour.pattern"]);

    let inside = edited(&[("map<u8,", "map<percent,")]);
    assert_has(
        &inside.text(),
        &["upgrades.type: map<u8, effect> → map<percent, effect>", "no breaks"],
    );
    let wider = edited(&[(r#"type = "u8", max"#, r#"type = "u16", max"#)]);
    assert_has(&wider.section("Breaks"), &["alias.percent.type: u8 → u16", "odds.type: u8 → u16"]);
}

#[test]
fn named_fields_belong_to_their_value() {
    let renamed = edited(&[("bolt", "ray"), (r#"name = "ray""#, r#"name = "ray", was = "bolt""#)]);
    assert_eq!(renamed.listed(|_| true), ["renamed enum.effect.ray"]);

    let gone = edited(&[(r#", pierces = { type = "bool", default = false }"#, "")]);
    assert_eq!(breaks(&gone), ["removed enum.effect.bolt.fields.pierces"]);
    let added =
        edited(&[(r#""identify","#, r#""identify", { name = "heal", fields.hp = "percent" },"#)]);
    assert_eq!(added.section("Schema"), "enum.effect.heal added: heal { hp: percent }\n");
    let default = edited(&[("default = false", "default = true")]);
    assert_has(&default.text(), &["through the default of enum.effect.bolt.fields.pierces"]);
}

#[test]
fn coming_to_contain_itself_is_a_break_and_so_is_a_lost_mirror() {
    let pack = "struct.step.fields.then = 'next'
        enum.next.values = ['stop', 'wait: u8']
        enum.slot = { values = ['head'], mirrors = 'crate::Slot' }";
    let circle = Versions::replacing(pack, &[("'stop'", "'stop', 'go: step'")]);
    assert_has(
        &circle.section("Breaks"),
        &["struct.step.fields.then.type: in place → by reference"],
    );
    let unmirrored = Versions::replacing(pack, &[(", mirrors = 'crate::Slot'", "")]);
    assert_eq!(breaks(&unmirrored), ["removed enum.slot.mirrors"]);
}

#[test]
fn odds_move_through_let_patterns_and_inside_payloads() {
    let moved = |edit| edited(&[edit]).section("Odds that moved");
    assert_has(&moved(("(amber, 7)", "(amber, 8)")), &["is_amber((amber, 7)): true → false"]);
    assert_has(&moved(("3..=9", "7..=9")), &["reach(bolt { range = 6 }): 1 → 0"]);
    assert_has(&moved(("1/50", "1/40")), &["spoils(): has opal 55.43% → 63.68%"]);
}

#[test]
fn a_sorted_list_moves_with_the_order_of_equal_keys() {
    let pack = "table.item.fields.price = 'u8'
        item = { axe.price = 1, bow.price = 1 }
        rule.cheapest = { returns = 'option<item>', value = 'item.sorted(|i| i.price).get(0)' }";
    let renamed =
        Versions::replacing(pack, &[("axe.price = 1", "war_axe = { was = 'axe', price = 1 }")]);
    assert_eq!(renamed.section("Odds that moved"), "cheapest(): axe → bow\n");
}
