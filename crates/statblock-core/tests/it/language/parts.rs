//! Inheriting, editing and computing the parts of tuples, arrays, payloads and maps with integer keys.

use statblock_core::Analysis;

use crate::support::{clean, codes, compile_layers, compile_text, value};

const SPELLS: &str = r#"
alias.percent = { type = "u8", max = 100 }
table.item = {}
item = { amber = {}, jade = {} }

[enum.effect]
values = [
  "identify",
  "slow: percent",
  "drop: (item, u32)",
  { name = "bolt", fields = { range = "u8", heat = { type = "u8", default = 1 } } },
  "delayed: effect",
]

[table.spell.fields]
effect = "effect"
offset = "[i8; 3]"
cost = "list<(item, u32)>"
gift = "(item, set<item>)"
tiers = "map<i8, percent>"

[spell.spark]
effect.bolt = { range = 6, heat = 2 }
offset = [1, 2, 3]
cost = [["amber", 2], ["jade", 1]]
gift = ["amber", ["jade"]]
tiers = { -1 = 10, 1 = 20 }
"#;

/// The spells under two packs that know nothing of each other, and a third that extends both.
fn with_patches(one: &str, other: &str, top: &str) -> Analysis {
    let [one, other, top] = [one, other, top].map(|lines| match lines {
        "" => String::new(),
        _ => format!("[patch.spell.spark]\n{lines}"),
    });
    compile_layers(&[
        ("base", &[], SPELLS),
        ("one", &["base"], &one),
        ("other", &["base"], &other),
        ("top", &["one", "other"], &top),
    ])
}

#[test]
fn an_heir_a_mixin_a_patch_and_a_family_edit_a_part_alike() {
    for (line, field, expected) in [
        ("effect.bolt.range.add = 1", "effect", "bolt { range = 7, heat = 2 }"),
        ("effect.bolt.range = '= offset.sum(|n| n) + 2'", "effect", "bolt { range = 8, heat = 2 }"),
        ("unset = 'effect.bolt.heat'", "effect", "bolt { range = 6, heat = 1 }"),
        ("effect.delayed.slow = 5", "effect", "delayed(slow(5))"),
        ("effect.drop = ['jade', '= cost.len()']", "effect", "drop(jade, 2)"),
        ("effect = '= bolt { range = 3 }'", "effect", "bolt { range = 3, heat = 1 }"),
        ("offset.1.times = 3", "offset", "[1, 6, 3]"),
        ("offset = [0, '= tiers.len()', 0]", "offset", "[0, 2, 0]"),
        ("offset = '= [4, 5, 6]'", "offset", "[4, 5, 6]"),
        (
            "cost = { remove = [['amber', 2]], add = ['= (amber, 9)'] }",
            "cost",
            "[(jade, 1), (amber, 9)]",
        ),
        ("gift.1.add = ['amber']", "gift", "(amber, [amber, jade])"),
        ("unset = 'gift.1'", "gift", "(amber, [])"),
        ("tiers = { -1 = { add = 1 }, 0 = 5 }", "tiers", "{ -1 = 11, 0 = 5, 1 = 20 }"),
        ("unset = 'tiers.-1'", "tiers", "{ 1 = 20 }"),
    ] {
        let pack = clean(compile_text(&format!(
            "{SPELLS}
            [spell.heir]\nlike = 'spark'\n{line}
            [spell.mixin]\nabstract = true\n{line}
            [spell.mixed]\nlike = ['spark', 'mixin']
            [family.made]\ntable = 'spell'\neach = 'n = 1..=1'\nkey = 'made_{{n}}'
            [family.made.entry]\nlike = 'spark'\n{line}"
        )));
        for key in ["heir", "mixed", "made_1"] {
            assert_eq!(value(&pack, &format!("spell.{key}.{field}")), expected, "{key}: {line}");
        }
        let patched = clean(with_patches(line, "", ""));
        assert_eq!(value(&patched, &format!("spell.spark.{field}")), expected, "{line}");
    }
}

#[test]
fn an_edited_or_computed_part_keeps_to_its_type() {
    for (line, code) in [
        ("tiers.1.add = 81", "E032"),
        ("tiers.1 = '= 50 * 3'", "E032"),
        ("tiers.200 = 1", "E032"),
        ("effect.slow = '= 101'", "E032"),
        ("offset.2.times = 50", "E032"),
        ("offset.3 = 1", "E010"),
        ("tiers.2.add = 1", "E035"),
        ("effect.slow.add = 1", "E035"),
        ("unset = 'offset.0'", "E035"),
    ] {
        let heir = compile_text(&format!("{SPELLS}[spell.heir]\nlike = 'spark'\n{line}"));
        assert_eq!(codes(&heir), [code], "{line}");
        assert_eq!(codes(&with_patches(line, "", "")), [code], "{line}");
    }
}

#[test]
fn packs_that_change_different_parts_agree() {
    for (one, other, field, expected) in [
        ("offset.0 = 7", "offset.2.add = 1", "offset", "[7, 2, 4]"),
        ("offset.0 = 7", "offset.0 = 7", "offset", "[7, 2, 3]"),
        ("tiers.-1 = 1", "tiers.1 = 2", "tiers", "{ -1 = 1, 1 = 2 }"),
        ("unset = 'tiers.-1'", "tiers.1 = 2", "tiers", "{ 1 = 2 }"),
        (
            "effect.bolt.range = 1",
            "effect.bolt.heat.add = 1",
            "effect",
            "bolt { range = 1, heat = 3 }",
        ),
        (
            "effect.bolt.range = 1",
            "unset = 'effect.bolt.heat'",
            "effect",
            "bolt { range = 1, heat = 1 }",
        ),
        ("effect.drop = ['jade', 1]", "effect.drop = ['Jade', 1]", "effect", "drop(jade, 1)"),
        ("gift.1.add = ['amber']", "gift.1.remove = ['jade']", "gift", "(amber, [amber])"),
        ("cost.remove = [['jade', 1]]", "cost.remove = [['jade', 1]]", "cost", "[(amber, 2)]"),
    ] {
        for (one, other) in [(one, other), (other, one)] {
            let pack = clean(with_patches(one, other, ""));
            assert_eq!(value(&pack, &format!("spell.spark.{field}")), expected, "{one}, {other}");
        }
    }
}

#[test]
fn packs_that_change_one_part_conflict_until_a_third_sets_it() {
    for (one, other, settled) in [
        ("offset.0 = 7", "offset.0 = 8", "offset.0 = 9"),
        ("offset.0 = 7", "offset = [7, 0, 0]", "offset = [0, 0, 0]"),
        ("tiers.10 = 1", "tiers.1_0 = 2", "tiers.10 = 3"),
        ("unset = 'tiers.-1'", "tiers.-1 = 2", "tiers.-1 = 3"),
        ("effect.bolt.range = 1", "effect.bolt.range = 2", "effect.bolt.range = 3"),
        ("effect.bolt.range = 1", "effect.bolt.range = 2", "effect.delayed.slow = 3"),
        ("effect.bolt = { range = 1, heat = 1 }", "effect = 'identify'", "effect.slow = 3"),
        ("effect.bolt.range = 1", "effect.delayed.slow = 2", "effect = 'identify'"),
    ] {
        for (one, other) in [(one, other), (other, one)] {
            assert_eq!(codes(&with_patches(one, other, "")), ["E072"], "{one}, {other}");
            clean(with_patches(one, other, settled));
        }
    }
}

#[test]
fn an_heirs_edit_does_nothing_once_an_overlay_has_taken_its_part_away() {
    for (edit, patch, field, expected) in [
        ("tiers.1.add = 1", "unset = 'tiers.1'", "tiers", "{ -1 = 10 }"),
        ("effect.slow.add = 1", "effect = 'identify'", "effect", "identify"),
    ] {
        let base = format!(
            "{SPELLS}[spell.parent]\nlike = 'spark'\neffect.slow = 1\n[spell.heir]\nlike = 'parent'\n{edit}"
        );
        let patch = format!("[patch.spell.parent]\n{patch}");
        let pack = clean(compile_layers(&[("base", &[], &base), ("top", &["base"], &patch)]));
        assert_eq!(value(&pack, &format!("spell.heir.{field}")), expected);
    }
}

#[test]
fn a_family_goes_through_tuples_arrays_and_maps() {
    for (each, key, line, path, expected) in [
        ("c = spell::spark.cost", "with_{c.0}", "cost = ['= c']", "with_jade.cost", "[(jade, 1)]"),
        ("n = spell::spark.offset", "at_{n}", "offset.0 = '{n}'", "at_3.offset", "[3, 2, 3]"),
        (
            "t = spell::spark.tiers",
            "tier_{t.0}",
            "tiers.'{t.0}' = 0",
            "tier_minus_1.tiers",
            "{ -1 = 0, 1 = 20 }",
        ),
        (
            "p: [spell; 1] = [[spark]]",
            "copy",
            "offset.0 = '= p.sum(|s| s.cost.len())'",
            "copy.offset",
            "[2, 2, 3]",
        ),
    ] {
        let pack = clean(compile_text(&format!(
            "{SPELLS}[family.f]\ntable = 'spell'\neach = '{each}'\nkey = '{key}'
            [family.f.entry]\nlike = 'spark'\n{line}"
        )));
        assert_eq!(value(&pack, &format!("spell.{path}")), expected, "{each}");
    }
}

#[test]
fn a_patch_of_an_alias_holds_wherever_the_alias_stands() {
    let with = |patch| compile_layers(&[("base", &[], SPELLS), ("top", &["base"], patch)]);
    assert_eq!(codes(&with("patch.alias.percent.max = 15")), ["E032"]);
    clean(with("patch = { alias.percent.max = 200, spell.spark.effect.slow = 150 }"));
}

#[test]
fn an_overlay_may_narrow_an_alias_past_a_bound_of_its_base() {
    let base = "alias.percent = { type = 'u8', max = 100 }
        const.share = { type = 'percent', max = 80, value = 10 }";
    clean(compile_layers(&[
        ("base", &[], base),
        ("top", &["base"], "patch.alias.percent.max = 50"),
    ]));
}
