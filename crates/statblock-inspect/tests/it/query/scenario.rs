//! `--set` and `--target`.

use serde_json::json;
use snapbox::{assert_data_eq, str};

use super::{ask, crypt, game, sample};

const CAMP: &str = r#"
const.bonus = { type = "u8", value = 1 }
struct.range.fields = { low = "u8", high = "u8" }
enum.weapon.values = ["axe", "bow"]

[table.monster.fields]
level = { type = "u8", max = 50 }
hp = { type = "u16", default = "= level * 10 + bonus" }
name = { type = "str", default = "x" }
bite = { type = "dice", default = "1d4" }
weapons = { type = "map<weapon, u8>", default = { axe = 1, bow = 2 } }
band = "option<range>"
rival = "option<monster>"
reach = { type = "[u8; 2]", default = [1, 2] }
cries = { type = "map<str, u8>", default = { "To Arms" = 1 } }

[monster]
orc = { level = 2, band = { low = 1, high = 3 } }
chief = { like = "orc", level = { add = 3 } }

[rule.loot]
given = ["depth: u8"]
returns = "u8"
one_of = [{ id = "poor", weight = 3, then = 1 }, { then = 2 }]

[rule.luck]
returns = "bool"

[[rule.luck.one_of]] # the rare one
chance = "1/4"
then = true

[[rule.luck.one_of]]
then = false

[rule.drops]
returns = "list<u8>"

[[rule.drops.all_of]]
then = 7

[check.orcs_are_weak]
require = "monster::orc.level < 3"
"#;

#[test]
fn a_setting_does_what_the_edit_would() {
    for (setting, expression, value) in [
        ("monster.orc.level = 4", "monster::chief.hp", json!(71)),
        ("Monster.Orc.level=level * 2 + 1", "monster::orc.level", json!(5)),
        ("const.bonus = bonus + 8", "monster::orc.hp", json!(29)),
        ("monster.orc.weapons.axe = 9", "monster::chief.weapons", json!({ "axe": 9, "bow": 2 })),
        ("monster.orc.weapons = { bow = 5 }", "monster::orc.weapons", json!({ "bow": 5 })),
        ("monster.orc.band.high = 8", "monster::orc.band", json!({ "low": 1, "high": 8 })),
        ("monster.orc.band = none", "monster::orc.band", json!(null)),
        ("monster.orc.name = '= \"a\"'", "monster::orc.name", json!("= \"a\"")),
        ("monster.orc.bite = 2d6", "monster::orc.bite", json!("2d6")),
        ("monster.orc.rival = chief", "monster::orc.rival", json!("chief")),
        ("monster.orc.reach.1 = 7", "monster::orc.reach", json!([1, 7])),
        ("monster.orc.cries.To Arms = 3", "monster::orc.cries", json!({ "To Arms": 3 })),
        ("rule.drops.1.times = 2", "drops()", json!([7, 7])),
    ] {
        let json = ask(&game(CAMP), expression).set(setting).shown().json;
        assert_eq!(json, json!([{ "value": value, "odds": "1/1" }]), "{setting}");
    }
}

#[test]
fn a_row_is_named_by_its_id_or_its_number() {
    for (settings, condition, odds) in [
        (&["rule.loot.poor.weight = 9"][..], "loot(5) == 2", "1/10"),
        (&["rule.loot.2.weight = depth"], "loot(5) == 2", "5/8"),
        (
            &["rule.loot.2.weight = 2", "rule.loot.1.weight = 5", "rule.loot.2.then = 4"],
            "loot(5) == 4",
            "2/7",
        ),
        (&["rule.luck.1.chance = 10%"], "luck()", "1/10"),
        (&["rule.luck.value = d6 == 1"], "luck()", "1/6"),
    ] {
        let question =
            settings.iter().fold(ask(&game(CAMP), condition), |ask, setting| ask.set(setting));
        let json = question.shown().json;
        let holds = json.as_array().unwrap().iter().find(|outcome| outcome["value"] == true);
        assert_eq!(holds.unwrap()["odds"], odds, "{settings:?}");
    }
}

#[test]
fn a_setting_may_read_the_names_of_a_sweep() {
    let csv = |expression, setting| {
        ask(&game(CAMP), expression).set(setting).each("n=[1, 5]").shown().csv
    };
    assert_eq!(csv("monster::chief.hp", "monster.orc.level = n"), "n,value\n1,41\n5,81\n");
    assert_eq!(
        csv("loot(3) == 2", "rule.loot.2.weight = depth * n"),
        "n,odds\n1,0.5\n5,0.8333333333333334\n"
    );
    assert_eq!(csv("luck()", "rule.luck.1.chance = n * 10%"), "n,odds\n1,0.1\n5,0.5\n");
    let grid = ask(&game(CAMP), "m.hp").set("const.bonus = n").each("m=monster").each("n=[0, 5]");
    assert_eq!(grid.shown().csv, "m,n,value\nchief,0,50\nchief,5,55\norc,0,20\norc,5,25\n");
}

#[test]
fn an_overlay_takes_settings_too() {
    let question = ask(&sample("crypt-hard"), "monster::rat.level").set("monster.rat.level = 7");
    assert_eq!(question.shown().json[0]["value"], 7);
}

#[test]
fn wrong_settings_are_refused() {
    for (setting, message) in [
        ("monstre.orc.level = 1", "did you mean `monster`?"),
        ("monster.ork.level = 1", "no `monster.ork`"),
        ("monster.orc.levle = 1", "did you mean `level`?"),
        ("monster.orc = 1", "name one of the entry's fields"),
        ("monster.orc.level.low = 1", "`u8` has no part `low`"),
        ("monster.orc.level = 51", "E0"),
        ("monster.orc.level = d6", "`--set` can't be random"),
        ("monster.orc.level = true", "expected `u8`"),
        ("const.bonsu = 1", "did you mean `bonus`?"),
        ("rule.loot.3.weight = 1", "`rule.loot` has rows 1 to 2"),
        ("rule.loot.por.weight = 1", "did you mean `poor`?"),
        ("rule.loot.1.wieght = 1", "did you mean `weight`?"),
        ("rule.loot.1 = 1", "like `rule.loot.value`"),
    ] {
        let refusal = ask(&game(CAMP), "1").set(setting).refusal();
        assert!(refusal.contains(message), "{setting}: {refusal}");
    }
    let twice =
        ask(&game(CAMP), "1").set("rule.loot.1.weight = 1").set("rule.loot.poor.weight = 2");
    assert!(twice.refusal().contains("twice"));
    let too_high = ask(&game(CAMP), "1").set("monster.orc.level = n").each("n=40..=60").refusal();
    assert!(too_high.contains("this is with n = 48"), "{too_high}");
}

#[test]
fn a_target_gives_the_nearest_case_and_its_neighbours() {
    let relic = crypt("treasure(5) == relic").set("rule.treasure.3.weight = n").each("n=1..=20");
    let shown = relic.target("25%").shown();
    assert_data_eq!(
        shown.text,
        str![[r#"
n    odds
2  18.18%  ███████████▉
3     25%  ████████████████▎
4  30.77%  ████████████████████

n = 3 is nearest to 25%.

"#]]
    );
    let odds = json!([{ "value": false, "odds": "3/4" }, { "value": true, "odds": "1/4" }]);
    assert_eq!(shown.json, json!({ "for": { "n": 3 }, "odds": odds }));
    assert_eq!(shown.csv, "n,odds\n3,0.25\n");

    assert_eq!(crypt("d(n, 6)").each("n=1..=500").target("36").shown().json["for"]["n"], 10);
    let short = crypt("d(n) == 1").each("n=1..=4").target("1/10").shown().text;
    assert!(short.contains("n = 4 is nearest to 1/10. Every case is above it."), "{short}");
    assert!(crypt("d(n) == 1").each("n=1..=4").target("10").refusal().contains("no odds are 10"));
    assert!(
        crypt("treasure(n)")
            .each("n=1..=4")
            .target("1")
            .refusal()
            .contains("a condition or a number")
    );
}
