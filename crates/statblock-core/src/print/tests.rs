use std::path::Path;

use super::{Definition, Printer, TokenKind, WrittenChances};
use crate::Analysis;
use crate::load::Input;
use crate::model::{LocalId, Pack};

fn crypt_with(rules: &str) -> Pack {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../samples/crypt");
    let mut input = Input::in_memory(&[("pack.toml", ""), ("more.toml", rules)]);
    for name in [
        "pack",
        "schema",
        "items",
        "monsters/undead",
        "monsters/vermin",
        "rules/loot",
        "rules/monsters",
    ] {
        let name = format!("{name}.toml");
        input.put(&name, &std::fs::read_to_string(folder.join(&name)).unwrap());
    }
    Analysis::new(input).into_pack().unwrap()
}

fn respelled(pack: &Pack, text: &str) -> String {
    let query = pack.query(text).unwrap_or_else(|faults| panic!("{text}: {faults:#?}"));
    Printer::new(pack).with_locals(&query.locals).untyped_expr(&query.expr).to_string()
}

#[test]
fn a_canonical_expression_is_spelled_as_it_was_written() {
    let pack = &crypt_with("");
    for text in [
        "1d6 - (1d4 - max_depth) * -(1d2 + 1) % 7",
        "1d6 - 1d4 - 1d2 / (1d3 * 1d3)",
        "(1d6 > 3) == (1d4 <= 2) || !(chance(1/3) && chance(max_depth, 30))",
        "(if chance(torch_chance) { 1 } else if 1d2 == 1 { 2 } else { 3 }) + d(max_depth)",
        "clamp(abs(d(1d2, 6)), min(1d4, 2), max(1d4, 3))",
        "spawn(3).grows_into.level.or(0)",
        "spawn(3) == rat",
        "monster::rat.resists.get(fire).or(0) + monster::rat.hp.max() + roll(1d8+2d6-1)",
        "chest(5).count(|s| s.item == relic) + chest(1).len()",
        "chest(5).has({ item = pebble, count = 2d6 })",
        "[item::lens, item::torch].has(trinket())",
        "item::salve.effect == heal(2d4+1)",
        "(trinket(), greeting(bat) != 'it\\'s')",
    ] {
        assert_eq!(respelled(pack, text), text);
    }
}

#[test]
fn layout_and_spare_parentheses_are_dropped() {
    let pack = &crypt_with("");
    assert_eq!(respelled(pack, "((d6)*(d(4)))+( max_depth )"), "1d6 * 1d4 + max_depth");
    assert_eq!(
        respelled(pack, "chance(ratio(d6, 8)) && chance(25%)"),
        "chance(1d6, 8) && chance(1/4)"
    );
    assert_eq!(respelled(pack, "treasure(1) == item::salve"), "treasure(1) == salve");
}

#[test]
fn rows_leave_out_what_the_checker_and_prover_add() {
    let pack = crypt_with(
        r#"
        [rule.reach]
        given = ["effect: option<effect>", { name = "bonuses", type = "list<u8>", max_len = 2 }]
        returns = "option<u16>"
        match = "(effect, bonuses.len())"
        rows = [
          { on = "(bolt(ray), 1-2)", then = "ray.range + bonuses.sum(|bonus| bonus)" },
          { on = "(identify | none, ..=1)", when = "bonuses.has(3)", then = 0 },
          { on = "(some(other), _)", when = "other == identify", then = "none" },
          { on = "_", then = 1 },
        ]
        "#,
    );
    let rule = &pack[pack.find_rule("reach").unwrap()];
    let printer = Printer::new(&pack);
    assert_eq!(
        printer.signature(rule).to_string(),
        "reach(effect: option<effect>, bonuses: list<u8>) -> option<u16>"
    );
    assert_eq!(
        printer.rule(rule).rows.iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            r#"{ on = "(bolt(ray), 1..=2)", then = "ray.range + bonuses.sum(|bonus| bonus)" }"#,
            r#"{ on = "(identify | none, ..=1)", when = "bonuses.has(3)", then = 0 }"#,
            r#"{ on = "(some(other), _)", when = "other == identify", then = "none" }"#,
            r#"{ on = "_", then = 1 }"#,
        ]
    );
}

#[test]
fn a_word_with_several_meanings_is_tagged_with_the_one_that_it_has() {
    let pack = crypt_with(
        r#"rule.same = { given = ["rat: u8"], returns = "bool", value = "monster::rat.level == rat" }"#,
    );
    let monster = pack.find_table("monster").unwrap();
    let rat = pack[monster].entries.iter().position(|entry| entry.key == "rat").unwrap();
    let level = pack[monster].fields.iter().position(|field| field.key == "level").unwrap();
    let listing = Printer::new(&pack).rule(&pack[pack.find_rule("same").unwrap()]);
    let kinds = listing.lines[0].value.iter().map(|token| token.kind);
    assert_eq!(
        kinds.filter(|kind| *kind != TokenKind::Punctuation).collect::<Vec<_>>(),
        [
            TokenKind::Name(Definition::Table(monster)),
            TokenKind::Name(Definition::Entry(monster, rat)),
            TokenKind::Name(Definition::TableField(monster, level)),
            TokenKind::Local(LocalId(0)),
        ]
    );
}

#[test]
fn chances_can_be_read_as_they_were_written() {
    let text = "chance(55%) || chance(11 in 20) || chance(22/40) || chance(0.55) || chance(1)";
    let pack = crypt_with(&format!("rule.hit = {{ returns = 'bool', value = '{text}' }}"));
    let chances = WrittenChances::of(&pack);
    let printer = Printer::new(&pack).with_chances(&chances);
    let listing = printer.rule(&pack[pack.find_rule("hit").unwrap()]);
    assert_eq!(listing.lines[0].value.to_string(), text);
}
