//! Questions that go through the rules of entries.

use snapbox::{assert_data_eq, str};
use statblock_core::model::Method;

use super::{Ask, ask, game};

const LAIR: &str = r#"
item = { amber = {}, dagger = {} }
table.item.fields = {}
table.hoard.fields.roll = { returns = "item" }

[table.monster.fields]
level = { type = "u8", max = 50 }
damage = { returns = "u16", default = "d(level, 4)" }
loot = { given = ["depth: u8"], returns = "list<item>", default = [] }
might = { type = "rational", value = "mean(damage())" }

[hoard]
gems.roll.one_of = [{ weight = 3, then = "amber" }, { then = "dagger" }]
crown.roll.one_of = [{ then = "hoard::gems.roll()" }, { then = "amber" }]

[monster]
rat.level = 1
goblin = { level = 2, loot.all_of = [{ id = "blade", chance = "10%", then = "dagger" }] }
scout = { like = "goblin" }
prince = { like = "king" }

[monster.king]
like = "goblin"
level = 6
loot.all_of = { add = [{ when = "depth > level", then = "hoard::crown.roll()" }] }
"#;

/// The CSV of a question about the goblin, the scout, the king and the prince, without its header.
fn of_goblins(question: Ask) -> String {
    let csv = question.each("m=goblin,scout,king,prince").shown().csv;
    csv.lines().skip(1).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_method_follows_the_body_of_each_entry() {
    let question = || ask(&game(LAIR), "m.loot(9).has(dagger)");
    assert_eq!(of_goblins(question()), "goblin,0.1 scout,0.1 king,0.2125 prince,0.2125");
    assert!(of_goblins(question().by(Method::Numeric)).contains("king,0.2125,numeric"));
    let rolled =
        ask(&game(LAIR), "monster::king.loot(9).has(dagger)").by(Method::Estimate).times(2000);
    let [low, high] = ["low", "high"].map(|end| rolled.shown().json[1][end].as_f64().unwrap());
    assert!((low..high).contains(&0.2125), "{low} to {high}");
    assert_eq!(of_goblins(ask(&game(LAIR), "m.might")), "goblin,5 scout,5 king,15 prince,15");
}

#[test]
fn routes_name_the_rows_that_are_written() {
    assert_data_eq!(
        ask(&game(LAIR), "hoard::crown.roll()").explained().shown().text,
        str![[r#"
amber   7/8  87.5%  1 in 1.14  ████████████████████
    1/2  57.14% of these  hoard.crown.roll row 2
    3/8  42.86% of these  hoard.crown.roll row 1 → hoard.gems.roll row 1
dagger  1/8  12.5%  1 in 8     ██▉
    1/8  100% of these  hoard.crown.roll row 1 → hoard.gems.roll row 2

hoard.crown.roll row 1  content.toml:14  { then = "hoard::gems.roll()" }
hoard.crown.roll row 2  content.toml:14  { then = "amber" }
hoard.gems.roll row 1   content.toml:13  { weight = 3, then = "amber" }
hoard.gems.roll row 2   content.toml:13  { then = "dagger" }

"#]]
    );
}

#[test]
fn a_setting_reaches_an_entry_and_its_heirs_alone() {
    for (setting, expression, answers) in [
        ("monster.king.loot.blade.chance = 50%", "m.loot(1).has(dagger)", [0.1, 0.1, 0.5, 0.5]),
        ("monster.goblin.loot.1.chance = 50%", "m.loot(1).has(dagger)", [0.5; 4]),
        ("monster.king.loot.2.when = true", "m.loot(1).has(amber)", [0.0, 0.0, 0.875, 0.875]),
        ("hoard.gems.roll.1.weight = 1", "m.loot(9).has(amber)", [0.0, 0.0, 0.75, 0.75]),
        ("monster.scout.loot = [amber]", "m.loot(1).has(amber)", [0.0, 1.0, 0.0, 0.0]),
        ("monster.king.damage = level + d3", "m.might", [5.0, 5.0, 8.0, 8.0]),
        ("monster.king.level = 8", "m.might", [5.0, 5.0, 20.0, 20.0]),
    ] {
        let [goblin, scout, king, prince] = answers;
        assert_eq!(
            of_goblins(ask(&game(LAIR), expression).set(setting)),
            format!("goblin,{goblin} scout,{scout} king,{king} prince,{prince}"),
            "{setting}"
        );
    }
    let search = ask(&game(LAIR), "hoard::crown.roll() == dagger").each("n=1..=9").target("25%");
    assert_eq!(search.set("hoard.gems.roll.2.weight = n").shown().json["for"]["n"], 3);
}

#[test]
fn wrong_paths_into_the_rule_of_an_entry_are_refused() {
    for (setting, message) in [
        ("monster.king.lot = []", "did you mean `loot`?"),
        ("monster.kng.loot.1.chance = 5%", "did you mean `king`?"),
        ("monster.king.loot.3.chance = 5%", "`monster.king.loot` has rows 1 to 2"),
        ("monster.rat.damage.1.weight = 2", "`monster.rat.damage` has no rows"),
    ] {
        let refusal = ask(&game(LAIR), "1").set(setting).refusal();
        assert!(refusal.contains(message), "{setting}: {refusal}");
    }
}
