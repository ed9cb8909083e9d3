//! Formulas in entries, defaults, constants and bounds, and the edits of numbers.

use statblock_core::model::{Ingredient, Pack};

use crate::support::{clean, codes, compile_layers, compile_text, rendered, repository, value};

#[track_caller]
fn assert_values(pack: &Pack, expected: &[(&str, &str)]) {
    for (path, text) in expected {
        assert_eq!(value(pack, path), *text, "{path}");
    }
}

fn manual() -> String {
    let page = std::fs::read_to_string(repository("docs/computed-values.md")).unwrap();
    page.split("```").nth(1).unwrap().strip_prefix("toml").unwrap().to_owned()
}

#[test]
fn an_heir_inherits_the_formula_and_edits_its_result() {
    let pack = clean(compile_text(&manual()));
    assert_values(
        &pack,
        &[
            ("monster.ogre.hd", "4"),
            ("monster.ogre.hp", "20"),
            ("monster.ogre.xp", "30"),
            ("monster.ogre_mage.hd", "8"),
            ("monster.ogre_mage.hp", "41"),
            ("monster.ogre_mage.xp", "62"),
            ("monster.ogre_mage.genus", "ogre_mage"),
            ("spell.stench.casters", "[ogre_mage]"),
        ],
    );
    let table = pack.find_table("monster").unwrap();
    let inputs = &pack.history.derivation(table, 1, 2).unwrap().inputs;
    assert!(
        matches!(inputs[..], [(Ingredient::Field { entry: 1, field: 1, .. }, _)]),
        "{inputs:?}"
    );
}

#[test]
fn an_overlay_moves_what_is_computed_and_may_open_a_field() {
    let patches = "[patch]
        const.base_hd.value = { add = '= 1' }
        table.monster.fields.xp.default = '= hp'
        monster.ogre_mage = { xp = 7, unset = 'hp' }";
    let pack = clean(compile_layers(&[("base", &[], &manual()), ("hard", &["base"], patches)]));
    assert_values(
        &pack,
        &[("monster.ogre.xp", "25"), ("monster.ogre_mage.hp", "50"), ("monster.ogre_mage.xp", "7")],
    );
}

#[test]
fn two_overlays_conflict_over_different_formulas_only() {
    let with = |second: &str| {
        let second = format!("[patch.monster.ogre]\nhp = '= {second}'");
        codes(&compile_layers(&[
            ("base", &[], &manual()),
            ("a", &["base"], "[patch.monster.ogre]\nhp = '= hd'"),
            ("b", &["base"], &second),
            ("both", &["a", "b"], ""),
        ]))
    };
    assert_eq!((with("hd"), with("hd + 1")), (vec![], vec!["E072"]));
}

#[test]
fn formulas_stand_at_any_depth_and_text_stays_text() {
    let pack = clean(compile_text(
        r#"
        enum.tag.values = ["big", "old"]
        enum.effect.values = ["heal: dice"]
        [struct.attack.fields]
        mean = { type = "rational", value = "damage.mean() * reach" }
        damage = "dice"
        reach = { type = "u8", default = "= 1 + 1" }
        [table.m.fields]
        hd = "u8"
        name = { type = "str", default = "= hd" }
        size = { type = "str", value = "if hd > 2 { 'large' } else { 'small' }" }
        attacks = { type = "list<attack>", default = [{ damage = "= dice(hd, 4)" }] }
        resists = "map<str, chance>"
        tags = "set<tag>"
        effect = "option<effect>"
        [m.a]
        hd = 2
        resists = { fire = "= hd * 10%", cold = 0.5 }
        tags = ["= if hd > 2 { big } else { old }"]
        effect = { heal = "= 1d6 + hd" }
        [m.b]
        like = "a"
        hd = 3
        unset = "resists.cold"
        resists.fire.times = "= hd"
        attacks.add = [{ damage = "1d2", reach = 1 }]
        tags.add = "= [tag::old]"
        effect.heal.add = "1d4"
    "#,
    ));
    assert_values(
        &pack,
        &[
            ("m.a.name", "'= hd'"),
            ("m.a.size", "'small'"),
            ("m.b.size", "'large'"),
            ("m.a.attacks", "[{ mean = 10, damage = 2d4, reach = 2 }]"),
            (
                "m.b.attacks",
                "[{ mean = 15, damage = 3d4, reach = 2 }, { mean = 1.5, damage = 1d2, reach = 1 }]",
            ),
            ("m.b.resists", "{ 'fire' = 9/10 }"),
            ("m.a.tags", "[old]"),
            ("m.b.tags", "[big, old]"),
            ("m.b.effect", "heal(1d6+1d4+3)"),
        ],
    );
}

#[test]
fn computed_constants_and_bounds_serve_the_proofs() {
    let text = |returns: &str| {
        format!(
            r#"
        table.m.fields.hd = {{ type = "u8", default = "= least" }}
        m = {{ a.hd = 9, b = {{}} }}
        const.least = {{ type = "u8", value = "= m.len()" }}
        const.most = {{ type = "u8", value = "= m.map(|x| x.hd).max().or(0) + square(least)" }}
        rule.square = {{ given = [{{ name = "n: u8", max = "= least * 5" }}], returns = "u8", value = "n * n" }}
        [rule.f]
        given = [{{ name = "n: u8", max = "= most" }}]
        returns = "{returns}"
        match = "n"
        rows = [{{ on = "0..=most", then = "n * 10" }}]
    "#
        )
    };
    let pack = clean(compile_text(&text("u8")));
    assert_eq!(pack[pack.find_rule("f").unwrap()].result.range_text().unwrap(), "0..=130");
    assert_eq!(codes(&compile_text(&text("i8"))), ["E056"]);
}

#[test]
fn computed_values_are_unique_too() {
    let text =
        "table.m.fields = { n = 'u8', half = { type = 'u8', value = 'n / 2', unique = true } }
        m = { a.n = 2, b.n = 3, c.n = 4 }";
    assert_eq!(codes(&compile_text(text)), ["E033"]);
}

#[test]
fn long_chains_work_and_endless_work_is_refused() {
    let chain = |len: usize| {
        let links = (1..len).map(|n| format!("m.k{:04}.n = '= m::k{n:04}.n + 1'\n", n - 1));
        format!("table.m.fields.n = 'u32'\n{}m.k{:04}.n = 1", links.collect::<String>(), len - 1)
    };
    assert_eq!(value(&clean(compile_text(&chain(900))), "m.k0000.n"), "900");
    assert_eq!(codes(&compile_text(&chain(1100))), ["E005"]);
    for (formula, more, code) in [
        ("(1..=9999999999).sum(|x| x)", "", "E005"),
        ("pow(10, 40)", "", "E056"),
        ("f()", "rule.f = { returns = 'i64', value = 'f()' }", "E055"),
    ] {
        let found = codes(&compile_text(&format!(
            "const.c = {{ type = 'i64', value = '= {formula}' }}\n{more}"
        )));
        assert!(found.contains(&code), "{formula}: {found:?}");
    }
    let endless =
        "struct.s.fields = { n = 'u8', rest = { type = 'list<s>', default = [{ n = '= 1' }] } }
        const.c = { type = 's', value = { n = 1 } }";
    assert_eq!(codes(&compile_text(endless)), ["E022"]);
}

#[test]
fn edits_multiply_then_add_then_round() {
    for (ty, before, edit, after) in [
        ("i8", "5", "times = 1.5, add = 1", "8"),
        ("i8", "5", "times = 1.5, round = 'nearest'", "8"),
        ("i8", "-5", "times = 1.5", "-7"),
        ("i8", "-5", "times = '150%', round = 'down'", "-8"),
        ("i8", "10", "times = '1/3', round = 'up'", "4"),
        ("f32", "0.1", "times = 3", "0.3"),
        ("rational", "'1/3'", "add = 0.5", "5/6"),
        ("chance", "'1/3'", "times = 0.5, add = '-10%'", "1/15"),
        ("chance", "'60%'", "times = 2", "1/1"),
        ("dice", "'2d6+1'", "add = -3", "2d6-2"),
    ] {
        let text = format!(
            "table.m.fields.n = {{ type = '{ty}', default = {before} }}\nm.a.n = {{ {edit} }}"
        );
        assert_eq!(value(&clean(compile_text(&text)), "m.a.n"), after, "{text}");
    }
}

#[test]
fn a_former_name_of_a_field_works_with_a_warning() {
    let analysis = compile_text(
        "table.m.fields.hp = { type = 'u8', was = 'health' }
        m.a.health = 3
        rule.f = { given = ['x: m'], returns = 'u8', value = 'x.health' }",
    );
    assert_eq!(codes(&analysis), ["W002", "W002"]);
    assert_eq!(value(&analysis.into_pack().unwrap(), "m.a.hp"), "3");
}

#[test]
fn a_formula_for_dice_may_give_dice_or_a_number() {
    let pack = clean(compile_text(
        "table.m.fields = { hd = { type = 'u8', default = 3 }, hit = { type = 'dice', default = '2d6' }, spare = 'option<dice>' }
         m.more.hit = { add = '= dice(hd, 4)' }
         m.less.hit = { add = '= -hd' }
         m.flat = { hit = '= hd * 2', spare = '= hd' }",
    ));
    let hits = ["more", "less", "flat"].map(|key| value(&pack, &format!("m.{key}.hit")));
    assert_eq!(hits, ["2d6+3d4", "2d6-3", "6"]);
    assert_eq!(value(&pack, "m.flat.spare"), "3");
}

#[test]
fn values_that_formulas_multiply_are_refused_as_they_are_made() {
    let constants = |count: usize, copies: usize| {
        let mut text =
            "struct.n.fields.k = 'list<n>'\nconst.c0 = { type = 'n', value = {} }\n".to_owned();
        for number in 1..count {
            let parts = vec![format!("'= c{}'", number - 1); copies].join(", ");
            text += &format!("const.c{number} = {{ type = 'n', value = {{ k = [{parts}] }} }}\n");
        }
        compile_text(&text)
    };
    clean(constants(12, 2));
    clean(constants(30, 1));
    for (analysis, limit) in
        [(constants(40, 2), "`values`"), (constants(900, 1), "`value nesting`")]
    {
        assert!(
            matches!(analysis.diagnostics(), [only] if only.message.contains(limit)),
            "{}",
            rendered(&analysis)
        );
    }
}

#[test]
fn computed_bounds_hold_what_was_read_before_them() {
    let cap = "const.cap = { type = 'u8', value = '= 2 + 3' }\n";
    for text in [
        "const.c = { type = 'u8', max = '= cap', value = 6 }",
        "const.c = { type = 'u8', max = '= cap', value = '= cap + 1' }",
        "table.m.fields.n = { type = 'u8', max = '= cap', default = 6 }",
        "table.m.fields.n = { type = 'u8', max = '= cap' }\nm.a.n = 6",
        "struct.s.fields.n = { type = 'u8', max = '= cap' }\nconst.c = { type = 's', value.n = 6 }",
    ] {
        assert_eq!(codes(&compile_text(&format!("{cap}{text}"))), ["E032"], "{text}");
        clean(compile_text(&format!("{}{text}", cap.replace('3', "4")).replace("cap + 1", "cap")));
    }
    let crossed = "table.m.fields.n = { type = 'u8', min = 6, max = '= cap' }";
    assert_eq!(codes(&compile_text(&format!("{cap}{crossed}"))), ["E021"]);
}

#[test]
fn a_computed_constant_hides_no_unknown_entry_of_its_name() {
    let text =
        "const.rat = { type = 'u8', value = '= 1' }\ntable.m.fields.foe = 'm'\nm.a.foe = 'rat'";
    assert_eq!(codes(&compile_text(text)), ["E016"]);
}
