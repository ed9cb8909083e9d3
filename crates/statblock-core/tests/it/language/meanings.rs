//! A name means what it meant in the pack that wrote it.

use statblock_core::model::Pack;
use statblock_core::odds::Evaluator;

use crate::support::{clean, codes, compile_layers, value};

const BASE: &str = r#"
[table.item]
[item]
urn = {}
rope = {}

[enum.effect]
values = ["calm", "hurt: u8", "paint: colour"]

[enum.colour]
values = ["red", "blue"]

[const]
low = { type = "u8", value = 2 }
high = { type = "u8", value = 4 }

[rule.keep]
given = ["held: option<item>"]
returns = "option<item>"
match = "held"
rows = [{ on = "some(urn)", then = "rope" }, { on = "some(gift)", then = "gift" }, { on = "none", then = "none" }]

[rule.harm]
given = ["effect: effect"]
returns = "u8"
match = "effect"
rows = [
  { on = "hurt(low)", then = 0 },
  { on = "hurt(amount)", then = "min(amount, 200)" },
  { on = "paint(red)", then = 1 },
  { on = "paint(shade)", when = "shade == blue", then = 2 },
  { on = "_", then = 3 },
]

[rule.band]
given = ["n: u8", "things: list<item>"]
returns = "option<effect>"
match = "n"
rows = [{ on = "low-high", then = "hurt(d2)" }, { on = "_", then = "twin(n)" }]

[rule.twin]
given = ["n: u8"]
returns = "effect"
let = ["things = [item::urn, item::rope]"]
one_of = [{ from = "things", then = "if it == urn { hurt(n) } else { calm }" }]
"#;

const CALLS: [&str; 9] = [
    "keep(urn)",
    "keep(rope)",
    "keep(option::none)",
    "harm(effect::hurt(2))",
    "harm(effect::hurt(7))",
    "harm(effect::paint(colour::red))",
    "harm(effect::paint(colour::blue))",
    "band(3, [])",
    "band(9, [])",
];

fn overlay(text: &str) -> statblock_core::Analysis {
    compile_layers(&[("base", &[], BASE), ("top", &["base"], text)])
}

fn results(pack: &Pack) -> Vec<String> {
    let of = |call| {
        let query = pack.query(call).unwrap();
        let odds = Evaluator::new(pack).query(&query).unwrap();
        let each = odds.outcomes().iter();
        each.map(|(it, odds)| format!("{call}: {} {odds};", pack.value_text(it, &query.expr.ty)))
            .collect()
    };
    CALLS.map(of).into()
}

#[test]
fn an_overlay_that_declares_any_word_of_a_base_as_anything_changes_no_result() {
    let expected = results(&clean(overlay("")));
    let words = [
        "gift", "amount", "shade", "held", "things", "n", "it", "none", "min", "d2", "low_high",
        "twin", "hurt", "urn", "blue",
    ];
    let kinds = [
        ("item", "[item.WORD]"),
        ("was", "[item.zz]\nwas = 'WORD'"),
        ("colour", "[patch.enum.colour]\nvalues = { prepend = ['WORD'] }"),
        ("colour", "[patch.enum.colour]\nvalues = ['WORD', 'red', 'blue']"),
        ("effect", "[patch.enum.effect]\nvalues = { add = ['WORD: u8'] }"),
        ("const", "[const.WORD]\ntype = 'u8'\nvalue = 9"),
        ("rule", "[rule.WORD]\ngiven = ['a: u8', 'b: u8']\nreturns = 'u8'\nvalue = 9"),
        ("table", "[table.WORD]"),
    ];
    let taken =
        [("item", "urn"), ("was", "urn"), ("colour", "blue"), ("effect", "hurt"), ("rule", "twin")];
    for (word, (kind, text)) in words.iter().flat_map(|word| kinds.map(|kind| (*word, kind))) {
        if !taken.contains(&(kind, word)) {
            let text = text.replace("WORD", word);
            let pack =
                overlay(&text).into_pack().unwrap_or_else(|faults| panic!("{text}\n{faults}"));
            assert_eq!(results(&pack), expected, "{text}");
        }
    }
}

#[test]
fn what_a_base_names_and_an_overlay_removes_is_an_error_at_the_patch() {
    for patch in [
        "[patch.item.urn]\nremove = true",
        "[patch.item.rope]\nremove = true",
        "[patch.enum.colour]\nvalues = { remove = ['red'] }",
        "[patch.enum.colour]\nvalues = ['blue']",
        "[patch.const.low]\nremove = true",
        "[patch.rule.twin]\nremove = true",
    ] {
        let analysis = overlay(patch);
        assert!(
            analysis.has_errors() && codes(&analysis).iter().all(|code| *code == "E034"),
            "{}",
            analysis.faults()
        );
        let place = |found: &statblock_core::diagnostic::Diagnostic| {
            analysis.sources()[found.related[0].0.file].path.clone()
        };
        assert!(analysis.diagnostics().iter().all(|found| place(found).starts_with("top")));
    }
}

#[test]
fn an_edit_that_an_overlay_spoils_and_replaces_is_no_fault() {
    let base = "[struct]\ns.fields = { x = 'f64', y = 'u8' }\n[table]\nt.fields = { x = 'f64', s = 's' }\n[t]\n\
        a = { x = 1.0, s = { x = 1.0, y = 1 } }\n\
        b = { like = 'a', x = { times = 2 }, s = { x = { times = 2 } } }";
    let top = "[patch.t]\na = { x = inf, s = { x = inf } }\nb = { x = 3.0, s = { x = -0.0 } }";
    let pack = clean(compile_layers(&[("base", &[], base), ("top", &["base"], top)]));
    assert_eq!([value(&pack, "t.b.x"), value(&pack, "t.b.s")], ["3.0", "{ x = -0.0, y = 1 }"]);
}

#[test]
fn a_field_that_an_overlay_adds_gives_way_in_its_bases_formulas() {
    let base = "[const]\nbonus = { type = 'u8', value = 3 }
                [table.m.fields]\nhp = { type = 'u8', value = 'bonus * 2' }
                [m.rat]";
    let overlay = "[patch.table.m.fields]\nbonus = { type = 'u8', default = 50 }";
    let analysis =
        crate::support::compile_layers(&[("base", &[], base), ("top", &["base"], overlay)]);
    assert_eq!(crate::support::value(&crate::support::clean(analysis), "m.rat.hp"), "6");
}

#[test]
fn a_packs_own_names_and_types_win_over_built_in_ones() {
    let toml = "enum.reward.values = ['exp: u16', 'gold: u16']
        const.pi = { type = 'f32', value = 3.14159265 }
        rule.prize = { returns = 'reward', value = 'exp(10)' }
        rule.is_exp = { returns = 'bool', value = 'exp(10) == prize()' }
        rule.curve = { returns = 'u16', value = 'round(exp(2) * 10)' }
        rule.rates = { returns = 'list<f64>', let = ['x: list<f64> = [0.1, 0.25]'], all_of = [{ then = 'x' }] }
        rule.is_known = { given = ['g: f64'], returns = 'bool', let = ['x: list<f64> = [0.1]'], value = 'x.has(g)' }";
    crate::support::clean(crate::support::compile_text(toml));
}

#[test]
fn a_rounded_edit_may_add_a_fraction() {
    let toml = "table.m.fields.hp = 'u8'
        m.a.hp = 5
        m.b = { like = 'a', hp = { times = 1.5, add = 0.6, round = 'up' } }";
    assert_eq!(value(&clean(crate::support::compile_text(toml)), "m.b.hp"), "9");
}

#[test]
fn a_later_word_of_a_base_is_not_an_overlays_name() {
    let base =
        "table.m = {}\nm = { a = {}, b = {} }\nstruct.s.fields.n = 'u8'\nenum.e.values = ['x']
        table.t.fields = { s = 's', n = { type = 'u8', value = 'm.len()' } }\nt.one.s.n = 1
        rule.sum = { returns = 'u16', value = 'm.len() + floor(1e3) + 4d1kh3 + min(d%, 0)' }
        rule.each = { returns = 'list<e>', all_of = [{ from = 'e', then = 'it' }] }
        check.small = { from = 's', require = 'it.n < 5' }";
    let top = "patch.table.t.fields.m = 'list<m>'\n[const]
        m = { type = 'list<u8>', value = [1] }\ne = { type = 'list<e>', value = [] }
        s = { type = 'list<s>', value = [] }\nd = { type = 'u8', value = 1 }
        1e3 = { type = 'u8', value = 1 }\n4d1kh3 = { type = 'u8', value = 1 }";
    let compile = |more: &str| {
        compile_layers(&[("base", &[], base), ("top", &["base"], &format!("{more}\n{top}"))])
    };
    let pack = clean(compile(""));
    assert_eq!(value(&pack, "t.one.n"), "2");
    for (call, expected) in [("sum()", "1005"), ("each()", "[x]")] {
        let query = pack.query(call).unwrap();
        let odds = Evaluator::new(&pack).query(&query).unwrap();
        assert_eq!(pack.value_text(odds.certain().unwrap(), &query.expr.ty), expected);
    }
    assert_eq!(codes(&compile("patch.t.one.s.n = 9")), ["E060"]);
}

#[test]
fn a_removed_name_does_not_fall_through_to_another_meaning() {
    let base = "table.m = {}\nm.a = {}\nconst.m = { type = 'list<u8>', value = [1, 2] }
        rule.count = { returns = 'u8', value = 'm.len()' }
        rule.dice_of = { given = ['it: t'], returns = 'u8', value = 'it.size' }
        table.t.fields = { hd = 'u8', size = 'u8', hp = { type = 'u8', value = 'hd' } }
        t.one = { hd = 1, size = 1 }";
    for top in [
        "patch.const.m.remove = true",
        "patch.table.t.fields.hd.remove = true",
        "patch.table.t.fields.size.remove = true",
        "patch.table.t.fields.hd.remove = true\nconst.hd = { type = 'u8', value = 9 }",
    ] {
        let analysis = compile_layers(&[("base", &[], base), ("top", &["base"], top)]);
        assert_eq!(codes(&analysis), ["E034"], "{top}\n{}", analysis.faults());
    }
}
