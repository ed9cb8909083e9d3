//! Packs that extend others.

use statblock_build::Disk;
use statblock_core::Analysis;
use statblock_core::load::load;
use statblock_core::model::Pack;

use crate::support::{clean, codes, compile_layers, repository, value};

const BASE: &str = r#"
[enum.trait]
values = ["flies", "swims"]

[table.unit.fields]
level = "u8"
traits = "set<trait>"
resists = "map<trait, u8>"
foes = "set<unit>"

[unit.rat]
level = 1
traits = ["swims"]
foes = ["owl"]

[unit.big_rat]
like = "rat"
level = { times = 3 }

[unit.owl]
level = 5

[const.depth]
type = "u8"
value = 20

[rule.pick]
returns = "u8"
one_of = [{ id = "low", then = 1 }, { id = "high", then = 9 }]
"#;

fn overlay(patch: &str) -> Analysis {
    compile_layers(&[("base", &[], BASE), ("top", &["base"], patch)])
}

fn diamond(left: &str, right: &str, top: &str) -> Analysis {
    compile_layers(&[
        ("base", &[], BASE),
        ("left", &["base"], left),
        ("right", &["base"], right),
        ("top", &["left", "right"], top),
    ])
}

fn picks(pack: &Pack) -> Vec<&str> {
    pack.rules[0].body.rows().iter().map(|row| pack.sources.text(row.then.span)).collect()
}

#[test]
fn the_sample_overlay_resolves_as_written() {
    let pack = clean(Analysis::new(load(&Disk, &repository("samples/crypt-hard")).unwrap()));
    assert_eq!(pack.layers, ["crypt", "crypt_hard"]);
    assert_eq!(value(&pack, "monster.rat_king.level"), "5");
    assert_eq!(value(&pack, "monster.rat.bounty"), "0");
    assert_eq!(value(&pack, "monster.ghoul_lord.traits"), "[undead, lord, elite]");
    assert_eq!(pack[pack.find_table("monster").unwrap()].index.get("bat"), None);
    assert_eq!(pack[pack.find_rule("treasure").unwrap()].body.rows().len(), 4);
}

#[test]
fn what_is_removed_must_be_patched_out_of_what_names_it() {
    let owl = "[patch.unit.owl]\nremove = true\n";
    assert_eq!(codes(&overlay(owl)), ["E034"]);
    let pack = clean(overlay(&format!("{owl}[patch.unit.rat]\nfoes = {{ remove = ['owl'] }}")));
    assert_eq!(value(&pack, "unit.big_rat.foes"), "[]");

    let swims = "[patch.enum.trait]\nvalues = { remove = ['swims'] }\n";
    assert_eq!(codes(&overlay(swims)), ["E034"]);
    let pack = clean(overlay(&format!("{swims}[patch.unit.rat]\ntraits = ['flies']")));
    assert_eq!(value(&pack, "unit.big_rat.traits"), "[flies]");

    let rat = "[patch.unit.rat]\nremove = true\n";
    assert_eq!(codes(&overlay(rat)), ["E034"]);
    let pack = clean(overlay(&format!("{rat}[patch.unit.big_rat]\nlike = 'owl'")));
    assert_eq!(value(&pack, "unit.big_rat.level"), "15");
}

#[test]
fn an_edit_that_a_patch_leaves_idle_does_nothing() {
    let base = format!("{BASE}[unit.winged_rat]\nlike = 'rat'\ntraits = {{ add = ['flies'] }}");
    let overlay = |patch: &str| compile_layers(&[("base", &[], &base), ("top", &["base"], patch)]);
    let rat = "[patch.unit.rat]\ntraits = { add = ['flies'] }\n";
    assert_eq!(value(&clean(overlay(rat)), "unit.winged_rat.traits"), "[flies, swims]");
    let pack = clean(overlay(&format!("{rat}[patch.unit.winged_rat]\ntraits = ['flies']")));
    assert_eq!(value(&pack, "unit.winged_rat.traits"), "[flies]");
}

#[test]
fn fields_are_changed_and_removed() {
    assert_eq!(codes(&overlay("[patch.table.unit.fields]\nlevel = { max = 4 }")), ["E032"]);
    let dropped = "[patch.table.unit.fields]\nlevel = { remove = true }\n";
    assert_eq!(clean(overlay(dropped)).tables[0].fields.index.get("level"), None);
    assert_eq!(codes(&overlay(&format!("{dropped}[unit.new]\nlevel = 1"))), ["E010"]);
}

#[test]
fn rows_are_edited_by_id() {
    let edit = |edit: &str| overlay(&format!("[patch.rule.pick]\n{edit}"));
    assert_eq!(
        picks(&clean(edit("one_of = { add = [{ id = 'Low', then = 2 }, { then = 3 }] }"))),
        ["2", "9", "3"]
    );
    assert_eq!(
        picks(&clean(edit("one_of = { remove = ['low'], prepend = [{ then = 4 }] }"))),
        ["4", "9"]
    );
    assert_eq!(picks(&clean(edit("first = [{ then = 7 }]"))), ["7"]);
    assert_eq!(codes(&edit("one_of = { remove = ['mid'] }")), ["E035"]);
    assert_eq!(
        codes(&edit("one_of = { remove = ['low', 'high'] }")),
        ["E054"],
        "the proofs run again"
    );
}

#[test]
fn a_base_reached_twice_is_applied_once() {
    let layers = [
        ("base", &[][..], BASE),
        ("mid", &["base"], "[patch.unit.rat]\nlevel = { add = 1 }"),
        ("left", &["mid"], ""),
        ("top", &["left", "mid", "base"], ""),
    ];
    assert_eq!(value(&clean(compile_layers(&layers)), "unit.big_rat.level"), "6");
}

#[test]
fn extended_packs_may_agree_or_keep_apart() {
    let rat = |change: &str| format!("[patch.unit.rat]\n{change}");
    for (left, right, top, field, expected) in [
        ("level = 4", "level = 4", "", "level", "4"),
        ("foes = ['Big rat']", "foes = ['big_rat']", "", "foes", "[big_rat]"),
        (
            "foes = { add = ['rat'] }",
            "foes = { add = ['rat', 'big_rat'] }",
            "",
            "foes",
            "[big_rat, owl, rat]",
        ),
        (
            "traits = { add = ['flies'] }",
            "traits = { remove = ['swims'] }",
            "",
            "traits",
            "[flies]",
        ),
        ("resists.flies = 1", "resists.swims = 2", "", "resists", "{ flies = 1, swims = 2 }"),
        ("level = 4", "level = { add = 1 }", "level = 7", "level", "7"),
        (
            "traits = []",
            "traits = { remove = ['swims'] }",
            "traits = ['flies']",
            "traits",
            "[flies]",
        ),
    ] {
        let pack = clean(diamond(&rat(left), &rat(right), &rat(top)));
        assert_eq!(value(&pack, &format!("unit.rat.{field}")), expected, "{left} and {right}");
    }
    let elite = "[patch.enum.trait]\nvalues = { add = ['elite'] }";
    assert_eq!(clean(diamond(elite, elite, "")).enums[0].variants.len(), 3);
}

#[test]
fn extended_packs_that_disagree_are_one_error() {
    for (target, left, right, top) in [
        ("unit.rat", "level = 4", "level = 5", ""),
        ("unit.rat", "level = { add = 1 }", "level = { add = 1 }", ""),
        ("unit.rat", "level = 4", "level = 5", "level = { add = 1 }"),
        ("unit.rat", "traits = ['flies']", "traits = { remove = ['swims'] }", ""),
        ("unit.rat", "unset = ['resists']", "resists.flies = 1", ""),
        ("unit.big_rat", "remove = true", "level = 2", ""),
        ("const.depth", "value = 30", "value = 40", ""),
        ("table.unit.fields", "gold = 'option<u8>'", "gold = 'option<u16>'", ""),
        (
            "rule.pick",
            "one_of = { add = [{ id = 'low', then = 2 }] }",
            "one_of = { add = [{ id = 'low', then = 3 }] }",
            "",
        ),
        ("rule.pick", "value = 1", "first = [{ then = 2 }]", ""),
    ] {
        let [left, right, top] = [left, right, top].map(|change| match change {
            "" => String::new(),
            _ => format!("[patch.{target}]\n{change}"),
        });
        assert_eq!(codes(&diamond(&left, &right, &top)), ["E072"], "{left} and {right}");
    }
}

#[test]
fn text_in_memory_cant_use_a_pack_in_silence() {
    let manifest = "[pack]\nname = 'dlc'\nformat = 1\nuses = { path = '../game', rust = '::game' }";
    let input = statblock_core::load::Input::in_memory(&[("pack.toml", manifest)]);
    let faults = statblock_core::Analysis::new(input).into_pack().unwrap_err().to_string();
    assert!(faults.contains("this pack is not among the sources"), "{faults}");
}
