//! Rules that belong to entries.

use crate::Versions;
use crate::support::{HOARDS, assert_has};

fn edited(edits: &[(&str, &str)]) -> Versions {
    Versions::replacing(HOARDS, edits)
}

fn all(edits: &[(&str, &str)]) -> Vec<String> {
    edited(edits).listed(|_| true)
}

#[test]
fn an_edit_to_a_body_reaches_its_heirs_and_moves_their_odds() {
    let versions = edited(&[("10%", "20%")]);
    assert_eq!(
        versions.section("Rules of entries"),
        r#"monster.*.loot in 3 entries: goblin, king, scout
  - row 1: { chance = "10%", then = "dagger" }
  + row 1: { chance = "20%", then = "dagger" }
"#
    );
    assert_has(
        &versions.section("Odds that moved"),
        &["monster::(goblin | scout).loot(_)", "has dagger 1/10 → 1/5"],
    );
    assert!(!versions.text().contains("rat"));
}

#[test]
fn odds_move_through_the_rule_of_another_entry() {
    let versions = edited(&[("1d3", "1d4")]);
    assert_eq!(versions.listed(|change| change["subject"] == "body"), ["changed hoard.gems.roll"]);
    assert_has(
        &versions.text(),
        &[
            "hoard::gems.roll(): how many amber 1 to 3 → 1 to 4",
            "monster::king.loot(6..=30): how many",
        ],
    );
    assert_eq!(
        all(&[("pouch = {}", "pouch.locks = 2")]),
        [
            "changed chest.pouch.locks",
            "odds chest::casket.locks()",
            "odds chest::pouch.locks()",
            "odds chest::vault.locks()"
        ]
    );
}

#[test]
fn a_value_moves_the_odds_of_its_own_entry_alone() {
    assert_eq!(
        all(&[("rat.level = 1", "rat.level = 4")]),
        [
            "changed monster.rat.level",
            "odds monster::rat.damage(usual)",
            "odds monster::rat.damage(false)",
            "odds monster::rat.damage(true)",
            "odds threat(rat)"
        ]
    );
}

#[test]
fn a_default_is_one_change() {
    let versions = edited(&[("1 + inside", "2 + inside")]);
    assert_eq!(
        versions.listed(|change| change["kind"] != "odds"),
        ["changed table.chest.fields.locks.default"]
    );
    assert_has(&versions.text(), &["chest::vault.locks(): 3 → 6"]);
}

#[test]
fn renames_move_nothing() {
    let entry = [("goblin = {", "hob = { was = 'goblin',"), (r#""goblin""#, "'hob'")];
    assert_eq!(all(&entry), ["renamed monster.hob"]);
    let field =
        [("roll", "open"), ("open.returns", "open.was = 'roll'\ntable.hoard.fields.open.returns")];
    assert_eq!(all(&field), ["renamed table.hoard.fields.open"]);
    assert_eq!(all(&[("hoard", "trove")]), ["renamed table.trove"]);
}

#[test]
fn a_body_that_changes_the_method_is_a_break() {
    let versions = edited(&[("crate = {}", "crate.locks = '1d2'")]);
    assert_has(
        &versions.section("Breaks"),
        &["roller", "table.chest.fields.locks", "not random → random"],
    );
}

#[test]
fn a_brief_report_still_says_whose_odds_moved() {
    let pack = |sides: usize| {
        let entries = (1..=9).map(|n| format!("spell.s{n}.hit = 'd({})'\n", n + sides));
        format!("table.spell.fields.hit.returns = 'u8'\n{}", entries.collect::<String>())
    };
    let moved = Versions::of(&pack(1), &pack(2)).section("Odds that moved");
    assert_has(
        &moved,
        &["spell::s1.hit(): mean 1.5 → 2", "3 more calls of spell.hit", "for s7, s8, s9"],
    );
}
