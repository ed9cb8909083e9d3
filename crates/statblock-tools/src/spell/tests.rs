use std::path::Path;

use statblock_build::Disk;
use statblock_core::Analysis;
use statblock_core::load::load;
use statblock_core::model::{Body, Pack};

use super::{Speller, signature};

fn crypt_with(rules: &str) -> Pack {
    let mut input =
        load(&Disk, &Path::new(env!("CARGO_MANIFEST_DIR")).join("../../samples/crypt")).unwrap();
    input.put("more.toml", rules);
    Analysis::new(input).into_pack().unwrap()
}

fn respelled(pack: &Pack, text: &str) -> String {
    let query = pack.query(text).unwrap_or_else(|faults| panic!("{text}: {faults:#?}"));
    Speller::new(pack, &query.locals).unguided(&query.expr)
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
    let Body::Match(subject, rows) = &rule.body else { panic!("it has a `match`") };
    let speller = Speller::new(&pack, &rule.locals);
    assert_eq!(
        signature(&pack, rule),
        "reach(effect: option<effect>, bonuses: list<u8>) -> option<u16>"
    );
    assert_eq!(
        rows.iter().map(|row| speller.match_row(row, &subject.ty)).collect::<Vec<_>>(),
        [
            r#"{ on = "(bolt(ray), 1..=2)", then = "ray.range + bonuses.sum(|bonus| bonus)" }"#,
            r#"{ on = "(identify | none, ..=1)", when = "bonuses.has(3)", then = 0 }"#,
            r#"{ on = "(some(other), _)", when = "other == identify", then = "none" }"#,
            r#"{ on = "_", then = 1 }"#,
        ]
    );
}
