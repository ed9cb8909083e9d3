//! Values, defaults and inheritance.

use statblock_build::Disk;
use statblock_core::Analysis;
use statblock_core::load::load;

use crate::support::{clean, codes, compile_text, repository, value};

const SCHEMA: &str = r#"
[enum.effect]
values = ["none", "bolt: stats", "heal: dice"]

[struct.stats.fields]
power = "i16"
range = { type = "u8", default = 1 }
tags = "list<str>"

[table.unit.fields]
n = { type = "i64", default = 10 }
big = { type = "u64", default = 0 }
x = { type = "f64", default = 0.1 }
small = { type = "f32", default = 0.1 }
odds = { type = "chance", default = 0 }
stats = { type = "stats", default = { power = 2 } }
effect = "option<effect>"
moves = "list<u8>"
foes = "set<unit>"
by_name = "map<str, stats>"
"#;

/// The value of a field of `child`, which is like `parent`.
#[track_caller]
fn inherit(parent: &str, child: &str, field: &str) -> String {
    let text = format!("{SCHEMA}\n[unit.parent]\n{parent}\n[unit.child]\nlike = 'parent'\n{child}");
    value(&clean(compile_text(&text)), &format!("unit.child.{field}"))
}

#[test]
fn the_sample_resolves_as_written() {
    let pack = clean(Analysis::new(load(&Disk, &repository("samples/crypt")).unwrap()));
    for (path, expected) in [
        ("monster.rat.grows_into", "rat_king"),
        ("monster.rat_lord.level", "4"),
        ("monster.rat_king.frequency", "1"),
        ("monster.rat_king.traits", "[animal, lord]"),
        ("monster.rat_king.fears", "[]"),
        ("monster.rat_king.grows_into", "none"),
        ("monster.ash_ghoul.resists", "{ fire = 100, cold = 50 }"),
        ("item.ember_rod.effect", "bolt({ range = 6, damage = 3d6 })"),
        ("item.ember_rod.mass", "1.0"),
    ] {
        assert_eq!(value(&pack, path), expected, "{path}");
    }
    let monsters = &pack[pack.find_table("monster").unwrap()].entries;
    let keys: Vec<&str> = monsters.iter().map(|entry| entry.key.as_str()).collect();
    assert_eq!(keys, ["ash_ghoul", "bat", "ghoul", "rat", "rat_king"]);
    assert_eq!(monsters[0].about.doc, None, "a doc is not inherited");
}

#[test]
fn arithmetic_edits_are_exact() {
    assert_eq!(inherit("n = 100", "n = { times = 0.29 }", "n"), "29");
    assert_eq!(inherit("n = -7", "n = { times = 0.5 }", "n"), "-3");
    assert_eq!(inherit("", "n = { add = -11 }", "n"), "-1");
    assert_eq!(
        inherit("big = 18446744073709551614", "big = { add = 1 }", "big"),
        u64::MAX.to_string()
    );
    assert_eq!(inherit("", "x = { add = 0.2 }", "x"), "0.3");
    assert_eq!(inherit("", "small = { times = 3 }", "small"), "0.3");
    assert_eq!(inherit("odds = 0.1", "", "odds"), "1/10");
}

#[test]
fn a_float_that_its_type_would_lose_is_refused() {
    for number in ["1e-50", "1e50"] {
        assert_eq!(codes(&compile_text(&format!("{SCHEMA}[unit.a]\nsmall = {number}"))), ["E032"]);
    }
    assert_eq!(inherit("small = 0e5", "", "small"), "0.0");
}

#[test]
fn lists_and_sets_take_edits() {
    let edit = "moves = { remove = [2], prepend = [8, 9], add = [1] }";
    assert_eq!(inherit("moves = [1, 2, 3, 2]", edit, "moves"), "[8, 9, 1, 3, 2, 1]");
    assert_eq!(inherit("moves = [1]", "moves = [2]", "moves"), "[2]");
    assert_eq!(
        inherit("foes = ['parent']", "foes = { add = ['Child'] }", "foes"),
        "[child, parent]"
    );
}

#[test]
fn tables_merge_at_every_depth() {
    let stats =
        |power, range, tags| format!("{{ power = {power}, range = {range}, tags = [{tags}] }}");
    assert_eq!(inherit("stats.range = 5", "stats.power = { add = 1 }", "stats"), stats(3, 5, ""));
    assert_eq!(
        inherit(
            "by_name.a = { power = 1, tags = ['x'] }",
            "by_name.a.tags = { add = ['y'] }",
            "by_name"
        ),
        format!("{{ 'a' = {} }}", stats(1, 1, "'x', 'y'"))
    );
    let bolt = "effect.bolt = { power = 4, range = 6 }";
    assert_eq!(
        inherit(bolt, "effect.bolt.range = 2", "effect"),
        format!("bolt({})", stats(4, 2, ""))
    );
    assert_eq!(inherit(bolt, "effect.heal = 'D4'", "effect"), "heal(1d4)");
}

#[test]
fn unset_acts_first_and_follows_paths() {
    let parent = "stats = { power = 9, range = 9 }\nby_name = { a.power = 1, 'b.c'.power = 2 }";
    assert_eq!(
        inherit(parent, "unset = ['stats.range']", "stats"),
        "{ power = 9, range = 1, tags = [] }"
    );
    assert_eq!(
        inherit(parent, "stats.range = 3\nunset = ['Stats']", "stats"),
        "{ power = 2, range = 3, tags = [] }"
    );
    assert_eq!(inherit(parent, "unset = ['by_name.a', 'by_name.b.c']", "by_name"), "{}");
}

#[test]
fn a_template_may_lack_parts_that_its_heirs_supply() {
    let template = "abstract = true\nby_name.a.range = 4\neffect.bolt.range = 2";
    let heir = "by_name.a.power = 1\neffect.bolt.power = 3";
    assert_eq!(inherit(template, heir, "by_name"), "{ 'a' = { power = 1, range = 4, tags = [] } }");
    let incomplete =
        format!("{SCHEMA}[unit.t]\n{template}\n[unit.heir]\nlike = 't'\neffect = 'none'");
    assert_eq!(codes(&compile_text(&incomplete)), ["E011"]);
}

#[test]
fn a_fault_that_heirs_and_referrers_share_is_one_error() {
    for fault in [
        "n = 'ten'",
        "moves = [300]",
        "foes = ['nobody']",
        "stats.powr = 1",
        "like = 'nobody'",
        "n = ",
        "n = [",
        "abstract = 1",
    ] {
        let text = format!(
            "{SCHEMA}[unit.a]\n{fault}\n[unit.b]\nlike = 'a'\nn = {{ add = 1 }}\nmoves = {{ add = [1] }}\n\
             [unit.c]\nlike = 'b'\nfoes = ['a', 'b']\n\
             [rule.r]\nreturns = 'i64'\nvalue = 'unit::a.n'\n[check.k]\nrequire = 'r() == 10'"
        );
        assert_eq!(codes(&compile_text(&text)).len(), 1, "{fault}");
    }
}

#[test]
fn undeclared_tables_give_the_same_errors_in_any_order() {
    for text in ["[zoo.item]\n[item.x]", "[item.x]\n[zoo.item]"] {
        assert_eq!(codes(&compile_text(text)), ["E010", "E010"], "{text}");
    }
}

#[test]
fn a_packs_own_names_win_over_sections_and_types() {
    let pack = clean(compile_text(
        r#"
        enum.dice.values = ["bone", "wood"]
        table.rule.fields = { kind = "dice", roll = "builtin::dice" }
        rule.house = { kind = "bone", roll = "2d6" }
        "builtin::rule".bet = { returns = "i64", value = "roll(rule::house.roll)" }
        "#,
    ));
    assert_eq!(value(&pack, "rule.house.kind"), "bone");
    assert_eq!(pack.rules[0].key, "bet");

    let base = "const.depth = { type = 'u8', value = 1 }";
    let top = "table.const.fields.n = 'u8'\nconst.pi.n = 3\npatch.'builtin::const'.depth.value = 2";
    let pack =
        clean(crate::support::compile_layers(&[("base", &[], base), ("top", &["base"], top)]));
    assert_eq!(value(&pack, "const.pi.n"), "3");
    assert_eq!(pack.consts[0].value.as_int(), Some(2));
}
