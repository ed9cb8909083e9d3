//! `odds(…)` and `mean(…)` as values, in formulas, checks and queries.

use statblock_core::model::{Pack, Value};
use statblock_core::odds::{Evaluator, Method};
use statblock_core::query::{Approach, Asker, Reading, Threads};

use super::{arena_with, pack};
use crate::support::{clean, codes, compile_text, value};

/// A rule of each kind of body, with all that the prover otherwise prepares for the evaluator.
const RULES: &str = r#"
table.orc.fields = { level = "u8", share = "rational", might = { type = "u8", value = "level * 2" } }
orc.grunt = { level = 2, share = 0.25 }
orc.chief = { level = 5, share = 1.5 }

[rule]
by_chances = { returns = "u8", one_of = [{ chance = "1/8", then = 1 }, { chance = "30%", then = 2 }, { then = 3 }] }
by_shares = { returns = "u8", one_of = [{ from = "orc", weight = "it.share", then = "it.might" }, { weight = 2, then = 1 }] }
first_of = { returns = "u8", first = [{ from = "orc", chance = "1/3", then = "it.level" }, { then = 0 }] }
matched = { returns = "u8", match = "d6", rows = [{ on = 1, reroll = 2 }, { on = "1..=4", then = 1 }, { on = "_", then = 7 }] }
picked = { returns = "list<u8>", pick = 2, one_of = [{ weight = 0.5, then = 1 }, { then = 2 }, { then = 9 }] }
heap = { returns = "list<u8>", all_of = [{ times = "d3", chance = "1/2", then = "by_chances()" }] }
climbed = { returns = "i32", let = ["n: i32 = 0"], repeat = { at_most = 4, until = "n > 5", step = ["n = n + d4"] }, value = "n" }
beats = { private = true, given = ["o: orc"], returns = "chance", value = "odds(d20 <= o.might)" }
fixed_roll = { private = true, returns = "chance", let = ["a = d2"], value = "odds(d4 <= a)" }
"#;

fn reading(pack: &Pack, expr: &str, method: Option<Method>) -> Reading {
    let asker = Asker::new(pack, Approach { method, seed: 0, times: Some(2000) }, &Threads);
    asker.reading(pack.formula(expr, &[]).unwrap().query(), &[]).unwrap()
}

#[test]
fn a_formula_has_the_odds_that_a_query_has() {
    let numbers = [
        "by_chances()",
        "by_shares()",
        "first_of()",
        "matched()",
        "picked().sum()",
        "heap().sum()",
        "climbed()",
    ];
    let fields = numbers.iter().enumerate().map(|(at, number)| {
        format!(
            "mean_{at} = {{ type = 'rational', value = 'mean({number})' }}
             odds_{at} = {{ type = 'chance', value = 'odds({number} > 2)' }}\n"
        )
    });
    let fields: String = fields.collect();
    let pack = &pack(&format!("sheet.only = {{}}\n{RULES}\n[table.sheet.fields]\n{fields}"));
    let exact = |expr: &str| Evaluator::new(pack).query(&pack.query(expr).unwrap()).unwrap();
    for (at, number) in numbers.iter().enumerate() {
        assert_eq!(
            exact(&format!("sheet::only.mean_{at}")).mean(),
            exact(number).mean(),
            "{number}"
        );
        let holds = exact(&format!("if {number} > 2 {{ 1 }} else {{ 0 }}"));
        assert_eq!(exact(&format!("sheet::only.odds_{at}")).mean(), holds.mean(), "{number}");
    }
}

#[test]
fn constants_and_private_rules_may_ask() {
    let pack = &pack(&format!(
        "const.usual = {{ type = 'u8', value = '= round(mean(4d6 + matched()))' }}
         table.foe.fields = {{ orc = 'orc', danger = {{ type = 'chance', value = 'beats(orc)' }} }}
         foe.boss.orc = 'chief'\n{RULES}"
    ));
    assert_eq!(value(pack, "foe.boss.danger"), "1/2");
    assert_eq!(reading(pack, "usual", None).value.as_int(), Some(17));
    assert_eq!(reading(pack, "beats(grunt)", Some(Method::Estimate)).method, Method::Estimate);
    // A `let` is rolled before the odds are asked, so there is one answer for each of its values.
    let query = pack.query("fixed_roll()").unwrap();
    assert_eq!(Evaluator::new(pack).query(&query).unwrap().outcomes().len(), 2);
    assert!(Asker::new(pack, Approach::default(), &Threads).for_rolling(&query).is_err());
}

#[test]
fn a_formula_that_cannot_be_worked_out_is_an_error() {
    for (formula, rules, code) in [
        ("mean(6 / (d2 - 1))", "", "E057"),
        ("mean(d(floor(it.own), 6))", "", "E038"),
        ("mean(abs(1000000d6))", "", "E005"),
        ("mean(again())", "rule.again = { returns = 'u8', value = 'min(d6, again())' }", "E055"),
        (
            "mean(gap())",
            "rule.gap = { returns = 'u8', match = 'd6', rows = [{ on = 1, then = 1 }] }",
            "E050",
        ),
        ("mean(wide())", "rule.wide = { returns = 'u8', value = '100d6' }", "E056"),
    ] {
        let found = codes(&compile_text(&format!(
            "table.t.fields.own = {{ type = 'rational', value = '{formula}' }}\nt.a = {{}}\n{rules}"
        )));
        assert!(found.contains(&code), "{formula}: {found:?}");
    }
}

#[test]
fn a_check_may_compare_odds() {
    let verdict =
        |claim: &str| codes(&compile_text(&format!("check.own.require = '{claim}'\n{RULES}")));
    assert!(verdict("odds(by_chances() == 3) > odds(by_chances() == 2)").is_empty());
    assert!(verdict("orc.all(|o| mean(d(o.level, 6)) == o.level * 3.5)").is_empty());
    assert_eq!(verdict("mean(heap().len()) > 1"), ["E060"]);
}

#[test]
fn a_value_is_as_exact_as_its_least_exact_part() {
    let arena = &clean(arena_with(""));
    let ratio = reading(arena, "mean(experience(wolf)) / mean(hit_points(wolf))", None);
    assert_eq!(ratio.method, Method::Exact);
    let duel = reading(arena, "odds(wins(novice, wolf)) > odds(d2 == 1)", None);
    assert_eq!(duel.method, Method::Numeric);
    let rolled = reading(arena, "mean(d6) - mean(d4)", Some(Method::Estimate)).figure.unwrap();
    let [low, high] = rolled.interval.unwrap();
    assert!(low < 1.0 && 1.0 < high && high - low < 0.3, "{low} to {high}");

    // A call that is remembered keeps the mark of a fraction that had to be rounded.
    let pack =
        &pack("rule.long = { private = true, returns = 'chance', value = 'odds(40d6 > 150)' }");
    let (mut evaluator, query) = (Evaluator::new(pack), pack.query("long()").unwrap());
    for _ in 0..2 {
        assert_eq!(evaluator.query(&query).unwrap().method(), Method::Numeric);
    }
}

#[test]
fn odds_too_small_for_a_chance_give_no_wrong_digits() {
    let pack = &pack("");
    let (tiny, tinier) = ("odds(40d6 == 41)", "odds(40d6 == 40)");
    let shown = |expr: &str| reading(pack, expr, None).figure.unwrap().digits();
    assert_eq!(shown(&format!("{tiny} + odds(d4 == 1)")), "0.25");
    assert_eq!(shown("1 - odds(40d6 > 40)"), "0");
    assert_eq!(reading(pack, &format!("{tiny} > 0%"), None).value, Value::Bool(true));
    for expr in [format!("{tinier} / {tiny}"), format!("{tinier} < {tiny}")] {
        let asker = Asker::new(pack, Approach::default(), &Threads);
        assert!(asker.reading(pack.formula(&expr, &[]).unwrap().query(), &[]).is_err(), "{expr}");
    }
}

#[test]
fn a_long_line_of_formulas_that_ask_fits_the_stack() {
    let links = (0..900).map(|at| format!("link.l{at:03} = {{ next = 'l{:03}' }}\n", at + 1));
    let pack = &pack(&format!(
        "table.link.fields.next = 'option<link>'
         table.link.fields.far = {{ type = 'u16', value = 'round(mean(next.far.or(0) + d3)) - 1' }}
         link.l900 = {{}}\n{}",
        links.collect::<String>()
    ));
    assert_eq!(value(pack, "link.l000.far"), "901");
}
