//! Odds that moved.

use std::collections::BTreeMap;

use serde_json::json;
use snapbox::{assert_data_eq, str};
use statblock_core::model::{Pack, RuleId, Type, Value};
use statblock_core::odds::Evaluator;

use crate::{LOOT, SCHEMA, VERMIN, Versions};

const MOVED: &str = "Odds that moved";

#[test]
fn data_moves_the_odds_of_an_unchanged_rule() {
    let changes = Versions::of_sample(&[(VERMIN, "level = 2", "level = 4")]).changes();
    let call = changes.iter().find(|change| change["path"] == "supply(bat, false)").unwrap();
    let salve = |side: &str| {
        call[side].as_array().unwrap().iter().find(|it| it["value"] == "salve").cloned()
    };
    assert_eq!(salve("old"), Some(json!({ "value": "salve", "odds": "1/2" })));
    assert_eq!(salve("new"), Some(json!({ "value": "salve", "odds": "1/3" })));
    assert_eq!((&call["kind"], &call["breaking"]), (&json!("odds"), &json!(false)));
}

/// The odds of every call of every rule but `chest`, whose lists take long to list.
fn every_call(pack: &Pack) -> BTreeMap<String, BTreeMap<String, String>> {
    let (mut evaluator, mut all) = (Evaluator::new(pack), BTreeMap::new());
    for (id, rule) in pack.rules.iter().enumerate().filter(|(_, rule)| rule.key != "chest") {
        let mut calls = vec![Vec::new()];
        for param in &rule.locals[..rule.params.len()] {
            let values: Vec<Value> = match param.ty {
                Type::Bool => vec![Value::Bool(false), Value::Bool(true)],
                Type::Entry(id) => (0..pack[id].entries.len()).map(Value::Entry).collect(),
                Type::Enum(id) => {
                    (0..pack[id].variants.len()).map(|at| Value::Variant(at, None)).collect()
                }
                _ => (0..=255).map(Value::Int).collect(),
            };
            let longer = |args: &Vec<Value>| -> Vec<Vec<Value>> {
                values.iter().map(|value| args.iter().chain([value]).cloned().collect()).collect()
            };
            calls = calls.iter().flat_map(longer).collect();
        }
        for args in calls {
            let texts: Vec<_> = args
                .iter()
                .zip(&rule.locals)
                .map(|(arg, it)| pack.value_text(arg, &it.ty))
                .collect();
            let odds = evaluator.call(RuleId(id), &args).unwrap();
            let odds = odds
                .outcomes()
                .iter()
                .map(|(it, odds)| (pack.value_text(it, &rule.returns), odds.to_string()));
            all.insert(format!("{}({})", rule.key, texts.join(", ")), odds.collect());
        }
    }
    all
}

#[test]
fn skipping_calls_misses_none_that_moved() {
    let calls = |versions: &Versions, folder| every_call(&versions.0.pack(folder));
    let old = calls(&Versions::of_sample(&[]), "old");
    for edit in [
        (VERMIN, "level = 1", "level = 3"),
        (VERMIN, r#"size = "tiny""#, r#"size = "large""#),
        (VERMIN, "2.5%", "3%"),
        (VERMIN, "[monster.bat]", "[monster.asp]\nlike = 'rat'\nname = 'asp'\n[monster.bat]"),
        ("monsters/undead.toml", "cold = 50", "cold = 25"),
        ("monsters/undead.toml", r#"name = "ghoul""#, r#"name = "ghast""#),
        ("items.toml", "2d4 + 1", "3d4"),
        ("pack.toml", "value = 20", "value = 7"),
        (SCHEMA, r#"default = "physical""#, r#"default = "cold""#),
        (SCHEMA, r#""chance", default = 1"#, r#""chance", default = 0.5"#),
        (LOOT, "1/3", "1/4"),
        (LOOT, r#""9..", then = 8"#, r#""9..", then = 7"#),
        ("rules/monsters.toml", r#""depth: u8""#, r#"{ name = "depth", type = "u8", max = 7 }"#),
    ] {
        let versions = Versions::of_sample(&[edit]);
        let new = calls(&versions, "new");
        let moved = old.iter().filter(|(call, odds)| new[*call] != **odds);
        let expected: Vec<String> = moved.map(|(call, _)| format!("odds {call}")).collect();
        let mut found = versions.listed(|change| change["kind"] == "odds");
        found.retain(|call| !call.starts_with("odds chest"));
        found.sort();
        assert!(!expected.is_empty(), "{edit:?} moves nothing");
        assert_eq!(found, expected, "{edit:?}");
    }
}

const CHAIN: &str = r#"
[enum.size]
values = ["small", "big"]

[table.beast.fields]
level = "u8"
size = { type = "size", default = "small" }
next = "option<beast>"

[beast]
egg = { level = 0, next = "grub" }
grub = { level = 1, next = "moth" }
moth = { level = 2, size = "big" }

[rule.later]
given = ["beast: beast"]
returns = "u8"
value = "beast.next.next.level.or(0)"

[rule.beats]
given = ["a: beast", "b: beast"]
returns = "bool"
value = "a.size > b.size"

[rule.youngest]
returns = "option<beast>"
first = [{ from = "beast", when = "it.level < 2", then = "it" }]
"#;

#[test]
fn references_and_order_carry_changes() {
    let moved = |edits: &[_]| Versions::replacing(CHAIN, edits).section(MOVED);
    assert_eq!(moved(&[("level = 2", "level = 5")]), "later(egg): 2 → 5\n");
    assert_data_eq!(
        moved(&[(r#"["small", "big"]"#, r#"["big", "small"]"#)]),
        str![[r#"
beats(egg | grub, moth): false → true
beats(moth, egg | grub): true → false

"#]]
    );
    assert_data_eq!(
        moved(&[("level = 1,", "level = 1, size = 'big',")]),
        str![[r#"
beats(grub, egg): false → true
beats(moth, grub): true → false

"#]]
    );
    // The first entry of a table is the first by key.
    assert_eq!(moved(&[("egg = {", "ovum = { was = ['egg'],")]), "youngest(): egg → grub\n");
}

#[test]
fn a_wide_integer_is_tried_at_its_boundaries() {
    let rule = "[rule.tax]\ngiven = ['gold: u32']\nreturns = 'bool'\nvalue = 'gold > 5000'";
    let versions = Versions::replacing(rule, &[("5000", "5002")]);
    assert_eq!(versions.section(MOVED), "tax(5001..=5002): true → false\n");
    assert_data_eq!(
        versions.section("Not tried"),
        str![[r#"
tax: gold in 0..=4294967295, except 8 values at the ends and the boundaries that the rule names

"#]]
    );
}

#[test]
fn a_struct_is_tried_with_each_field_varied() {
    let rule = "[struct.spot.fields]\nlit = 'bool'\nwet = 'bool'\ndepth = 'u8'\n\
        [rule.slips]\ngiven = ['at: spot']\nreturns = 'bool'\nvalue = 'at.wet && chance(1/3)'";
    let versions = Versions::replacing(rule, &[("1/3", "1/2")]);
    assert_data_eq!(
        versions.section(MOVED) + &versions.section("Not tried"),
        str![[r#"
slips({ wet = true, .. }): true 1/3 → 1/2
slips: at, except 5 of the simplest values and those in the pack

"#]]
    );
}

#[test]
fn parameters_are_followed_by_name() {
    let rule =
        "[rule.hit]\ngiven = ['armed: bool']\nreturns = 'u8'\nvalue = 'if armed { 2 } else { 1 }'";
    let grown = [("['armed", "['blessed: bool', 'armed"), ("if armed", "if armed || blessed")];
    assert_eq!(Versions::replacing(rule, &grown).section(MOVED), "hit(true, false): 1 → 2\n");
    let retyped =
        Versions::replacing(rule, &[("armed: bool", "armed: u8"), ("if armed", "if armed > 0")]);
    assert_eq!(
        retyped.section("Not tried"),
        "hit: any call, as the versions take different arguments\n"
    );
}

#[test]
fn lists_too_many_to_list_are_compared_by_what_they_hold() {
    let items: String = (0..40).map(|n| format!("i{n} = {{ odds = '1/2' }}\n")).collect();
    let pack = format!(
        "[table.item.fields]\nodds = 'chance'\n[struct.stack.fields]\nitem = 'item'\n[item]\n{items}\
        [rule.hoard]\nreturns = 'list<stack>'\nall_of = [{{ from = 'item', chance = 'it.odds', then = {{ item = 'it' }} }}]"
    );
    let versions = Versions::replacing(&pack, &[("i7 = { odds = '1/2'", "i7 = { odds = '1/5'")]);
    let call = versions.changes().pop().unwrap();
    assert_eq!((&call["path"], &call["old"]), (&json!("hoard()"), &json!(null)));
    assert_eq!(call["moves"][0], json!({ "has": "item.i7", "old": "1/2", "new": "1/5" }));
    assert_data_eq!(
        versions.section(MOVED) + &versions.section("Not tried"),
        str![[r#"
hoard(): has i7 1/2 → 1/5, length 17 at 8.07% → 8.8%, length 23 at 8.07% → 7.34%, length 16 at 5.72% → 6.4% and 37 more
hoard: some whole lists, except for their lengths and the entries that they hold

"#]]
    );
}

#[test]
fn a_default_inside_a_rule_moves_its_odds() {
    let versions = Versions::of_sample(&[(SCHEMA, "min = 1, default = 1", "min = 1, default = 2")]);
    let changes = versions.listed(|_| true);
    assert_eq!(changes[0], "changed struct.stack.fields.count.default");
    assert!(changes.contains(&"odds chest(0)".to_owned()), "{changes:?}");
}

#[test]
fn a_call_that_is_too_much_work_is_counted() {
    let rule = "[rule.vast]\nreturns = 'i64'\nvalue = 'd(1000000) * d(1000000)'";
    let versions = Versions::replacing(rule, &[("* d(", "+ d(")]);
    assert_eq!(versions.section("Not tried"), "vast: 1 of 1 call, as too much work\n");
}
