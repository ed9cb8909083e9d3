//! `statblock export --format json`.

use serde_json::json;
use snapbox::str;

use crate::support::Sandbox;

#[test]
fn every_type_has_its_form() {
    let sandbox = Sandbox::with_pack(
        r#"
enum.element.values = ["fire", "Deep cold"]
enum.effect.values = ["identify", "heal: dice"]
struct.span.fields = { low = "i64", high = "u64" }

[table.thing.fields]
flag = "bool"
glyph = "char"
name = "str"
small = "list<f32>"
large = "list<f64>"
dice = "list<dice>"
odds = "list<chance>"
effects = "list<effect>"
span = "span"
elements = "set<element>"
resists = "map<element, u8>"
notes = "map<str, thing>"
next = "option<thing>"

[thing."Odd one"]
flag = true
glyph = "'"
name = "say \"é\"\n"
small = [0.1, 1, 3.4e38, -inf]
large = [0.1, 1e300, inf]
dice = ["2D4 + 1", 5]
odds = ["2 in 6", 1, 0]
effects = ["identify", { heal = "d4" }]
span = { low = -9223372036854775808, high = 9223372036854775807 }
elements = ["deep cold", "fire"]
resists = { deep-cold = 5 }
notes = { "It's me" = "odd_one" }
"#,
    );
    let expected = json!({ "thing": { "odd_one": {
        "flag": true,
        "glyph": "'",
        "name": "say \"é\"\n",
        "small": [0.1, 1.0, 3.4e38, "-inf"],
        "large": [0.1, 1e300, "inf"],
        "dice": ["2d4+1", "5"],
        "odds": ["1/3", "1/1", "0/1"],
        "effects": ["identify", { "heal": "1d4" }],
        "span": { "low": i64::MIN, "high": i64::MAX },
        "elements": ["fire", "deep_cold"],
        "resists": { "deep_cold": 5 },
        "notes": { "It's me": "odd_one" },
        "next": null,
    }}});
    assert_eq!(sandbox.json(&["export", "data/game", "--format", "json"]), expected);
}

#[test]
fn one_table_keeps_the_shape_of_all() {
    let sandbox = Sandbox::with_samples();
    let all = sandbox.json(&["export", "data/crypt", "--format", "json"]);
    let one = sandbox.json(&["export", "data/crypt", "--table", "Monster", "--format", "json"]);
    assert_eq!(one, json!({ "monster": all["monster"] }));
    assert_eq!(one["monster"]["rat_king"]["level"], 4);
    assert!(one["monster"].get("vermin").is_none());
    sandbox.run(&["export", "data/crypt", "--table", "monstr"]).code(2).stderr_eq(str![[r#"
error: the pack `crypt` has no table `monstr`; did you mean `monster`?

"#]]);
}
