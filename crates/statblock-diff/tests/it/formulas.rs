//! Usual arguments, helpers, rounds, picks and computed values.

use snapbox::{assert_data_eq, str};

use crate::Versions;
use crate::support::{COMPUTED, LAIR, SHOP, STACKS, assert_has};

const ROUNDS: &str = r#"
table.item.fields.price = "u8"
item = { gem = { price = 9 }, rope = { price = 1 }, urn = { price = 3 } }
enum.suit.values = ["red", "black"]
rule.shop = { returns = "list<item>", pick = 2, one_of = [{ from = "item", then = "it" }] }
rule.dear = { returns = "u32", value = "item.count(|i| i.price > 2)" }
rule.suits = { returns = "u32", value = "suit.len()" }
check.fair = { mean = "1d6", at_least = 3 }

[rule.tries]
returns = "u8"
let = ["count: u8 = 0", "found: bool = false"]
repeat = { at_most = 3, until = "found", step = ["count = min(count + 1, 9)", "found = chance(1/2)"] }
value = "count"
"#;

#[test]
fn the_edit_comes_first_and_then_the_odds_at_usual_arguments() {
    // No rule reads the level but through a usual argument.
    let stronger = Versions::replacing(LAIR, &[("rat.level = 1", "rat.level = 2")]);
    assert_data_eq!(
        stronger.text(),
        str![[r#"
game: 1 value changed, 2 rules with other odds; no breaks

Values
  monster.rat.level: 1 → 2

Odds at usual arguments
  bite(rat, usual): mean 1 → 1.5; 1 at 1 → 1/2, 2 at 0 → 1/2
  hoard(rat, usual): has gem 1/10 → 1/5, length 0 at 9/10 → 4/5, length 1 at 1/10 → 1/5

"#]]
    );
    assert_eq!(
        stronger.listed(|it| it["usual"] == true),
        ["odds bite(rat, usual)", "odds hoard(rat, usual)"]
    );
    let poorer = Versions::replacing(LAIR, &[("1d4", "1d2")]);
    assert!(
        poorer
            .section("Odds at usual arguments")
            .lines()
            .all(|line| line.starts_with("hoard(") && line.contains(", usual): "))
    );
    assert!(poorer.section("Other odds that moved").starts_with("handful(): mean 2.5 → 1.5"));
}

#[test]
fn diff_sees_usual_arguments_and_visibility() {
    let edits = [
        ("usual = \"monster.level\", doc", "usual = 2, doc"),
        ("hidden = true", "private = true"),
        ("private = true, returns = \"u8\"", "returns = \"u8\""),
    ];
    assert_data_eq!(
        Versions::replacing(LAIR, &edits).text(),
        str![[r#"
game: 3 changes, 1 rule with other odds; 1 break

Breaks
  the rule is private, so code can no longer call it:
    rule.prize
      hidden → private

Rules and checks
  rule.bite
    - usual level = monster.level
    + usual level = 2
  rule.handful
    private → public

Odds at usual arguments
  bite(rat, usual): mean 1 → 1.5; 1 at 1 → 1/2, 2 at 0 → 1/2
  bite(ogre, usual): mean 2.5 → 1.5; 1 at 1/4 → 1/2, 2 at 1/4 → 1/2, 3 at 1/4 → 0, 4 at 1/4 → 0

"#]]
    );
    let unused = format!("rule.spare = {{ private = true, returns = 'u8', value = 1 }}{LAIR}");
    assert_eq!(
        Versions::of(&unused, LAIR).listed(|it| it["breaking"] == false),
        ["removed rule.spare"]
    );
}

#[test]
fn diff_sees_rounds_picks_collections_and_means() {
    for (old, new, changes) in [
        ("at_most = 3", "at_most = 4", &["changed rule.tries", "odds tries()"][..]),
        ("until = \"found\"", "until = \"false\"", &["changed rule.tries", "odds tries()"]),
        ("chance(1/2)", "chance(1/3)", &["changed rule.tries", "odds tries()"]),
        ("pick = 2", "pick = 1", &["changed rule.shop", "odds shop()"]),
        ("pick = 2", "pick = 2, max_len = 9", &["changed rule.shop"]),
        (
            "table.item.fields",
            "table.item.open = true\ntable.item.fields",
            &["changed table.item.open"],
        ),
        ("price = 1", "price = 4", &["changed item.rope.price", "odds dear()"]),
        ("\"black\"", "\"black\", \"gold\"", &["added enum.suit.gold", "odds suits()"]),
        ("at_least = 3", "at_least = 3.5", &["changed check.fair"]),
        ("mean = \"1d6\"", "mean = \"1d8\"", &["changed check.fair"]),
        ("at_least = 3", "at_least = 3, level = \"warning\"", &["changed check.fair"]),
    ] {
        assert_eq!(Versions::replacing(ROUNDS, &[(old, new)]).listed(|_| true), changes, "{new}");
    }
}

#[test]
fn a_computed_constant_is_traced_to_its_inputs() {
    let toml = format!("const.twice = {{ type = 'u8', value = '= base * 2' }}{COMPUTED}");
    let printed = Versions::replacing(&toml, &[("value = 2", "value = 3")]).text();
    assert!(printed.contains("const.twice: 4 → 6, from const.base 2 → 3"), "{printed}");
}

#[test]
fn diff_traces_a_computed_value_to_the_inputs_that_moved_it() {
    let values = |old, new| Versions::replacing(COMPUTED, &[(old, new)]).section("Values");
    assert_data_eq!(
        values("value = 2", "value = 3"),
        str![[r#"
through const.base (new/pack.toml:2)
  ogre.hd: 4 → 5, from const.base 2 → 3
  ogre.hp: 20 → 25, from hd 4 → 5
  ogre.xp: 60 → 75, from hp 20 → 25

"#]]
    );
    assert_data_eq!(
        values("hd = 1", "hd = 2"),
        str![[r#"
monster.rat
  hd: 1 → 2
  hp: 5 → 10, from hd 1 → 2
  xp: 15 → 30, from hp 5 → 10

"#]]
    );
    assert_data_eq!(
        values("n * 3", "n * 4"),
        str![[r#"
through rule.bounty (new/pack.toml:3)
  ogre.xp: 60 → 80, from rule.bounty
  rat.xp: 15 → 20, from rule.bounty

"#]]
    );
    assert_data_eq!(
        values("hd * 5", "hd * 6"),
        str![[r#"
through the formula of table.monster.fields.hp (new/pack.toml:9)
  ogre.hp: 20 → 24
  ogre.xp: 60 → 72, from hp 20 → 24
  rat.hp: 5 → 6
  rat.xp: 15 → 18, from hp 5 → 6

"#]]
    );
}

#[test]
fn diff_sees_a_formula_change_that_moves_no_value() {
    for (old, new, changes) in [
        ("= base + 2", "= base * 2", &["changed monster.ogre.hd.formula"][..]),
        ("\"= base + 2\"", "4", &["removed monster.ogre.hd.formula"]),
        ("hd * 5", "5 * hd", &["changed table.monster.fields.hp.default"]),
        (
            "default = \"= hd",
            "value = \"hd",
            &["removed table.monster.fields.hp.default", "added table.monster.fields.hp.value"],
        ),
        ("hd * 5", "hd*5", &[]),
    ] {
        assert_eq!(Versions::replacing(COMPUTED, &[(old, new)]).listed(|_| true), changes, "{new}");
    }
}

#[test]
fn a_renamed_field_is_followed() {
    let toml = r#"
        struct.drop.fields.odds = "u8"
        table.item.fields = { cost = "u16", drop = "drop" }
        item.gem = { cost = 75, drop = { odds = 1 } }
        item.urn = { cost = 5, drop = { odds = 2 } }
        rule.odds_of = { given = ["item: item"], returns = "u32", value = "item.cost + item.drop.odds" }
    "#;
    let renamed = Versions::replacing(
        toml,
        &[
            ("cost = \"u16\"", "price = { type = \"u16\", was = \"cost\" }"),
            ("fields.odds = \"u8\"", "fields.share = { type = \"u8\", was = \"odds\" }"),
            ("cost = 75", "price = 750"),
            ("item.cost + item.drop.odds", "item.price + item.drop.share"),
        ],
    );
    assert_data_eq!(
        renamed.text(),
        str![[r#"
game: 1 value changed, 2 other changes, 1 rule with other odds; 2 breaks

Breaks
  saves still load, but the Rust field has another name:
    struct.drop.fields.share renamed: odds → share
    table.item.fields.price renamed: cost → price

Values
  item.gem.price: 75 → 750

Odds that moved
  odds_of(gem): 76 → 751

"#]]
    );
}

#[test]
fn a_value_that_leaves_its_formula_is_a_change_though_it_is_the_same() {
    let pinned = [("rat.hd = 1", "rat = { hd = 1, hp = 5 }")];
    let printed = Versions::replacing(COMPUTED, &pinned).text();
    assert!(printed.contains("rat.hp.formula") && printed.contains("= hd * 5"), "{printed}");
}

#[test]
fn a_stack_of_none_is_no_drop() {
    let printed = Versions::replacing(STACKS, &[("1/2", "1/3")]).text();
    assert!(printed.contains("has sword 1/4 → 1/6"), "{printed}");
}

#[test]
fn diff_names_the_constant_or_entry_that_moved_a_computed_value() {
    let diff = |old, new| Versions::replacing(SHOP, &[(old, new)]).text();
    assert_has(&diff("value = 2", "value = 3"), &["price: 20 → 30, from const.cap 20 → 30"]);
    assert_has(&diff("gem = {}", "gem = {}, axe = {}"), &["60 → 80, from item.axe (added)"]);
    assert_has(&diff("2d6", "20d6"), &["purse(): how many coin 2 to 12 → 20 to 120"]);
}
