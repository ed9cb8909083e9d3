//! The evaluator, against figures that are known from elsewhere.

use num_bigint::BigUint;
use statblock_core::limits;
use statblock_core::model::{Pack, Value};
use statblock_core::odds::{Distribution, Evaluator, TooMuchWork};

use super::{assert_numeric_agrees, pack};

/// The exact odds, to which the numeric ones are held on the way.
fn ask(pack: &Pack, expr: &str) -> Result<Distribution, TooMuchWork> {
    let exact = Evaluator::new(pack).query(&pack.query(expr).unwrap())?;
    assert_numeric_agrees(pack, expr, &exact);
    Ok(exact)
}

/// Every outcome, like `1: 1/2, 2: 1/2`.
fn odds(pack: &Pack, expr: &str) -> String {
    let ty = pack.query(expr).unwrap().expr.ty;
    let distribution = ask(pack, expr).unwrap();
    let outcomes = distribution.outcomes().iter();
    let texts = outcomes.map(|(value, odds)| format!("{}: {odds}", pack.value_text(value, &ty)));
    texts.collect::<Vec<_>>().join(", ")
}

fn odds_of_true(pack: &Pack, expr: &str) -> String {
    ask(pack, expr).unwrap().odds(&Value::Bool(true)).to_string()
}

fn mean(pack: &Pack, expr: &str) -> String {
    ask(pack, expr).unwrap().mean().unwrap().to_string()
}

fn power(base: u32, exponent: u32) -> BigUint {
    BigUint::from(base).pow(exponent)
}

fn repeated(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

#[test]
fn small_dice_have_their_textbook_odds() {
    let pack = &pack("");
    assert_eq!(odds(pack, "2d3"), "2: 1/9, 3: 2/9, 4: 1/3, 5: 2/9, 6: 1/9");
    assert_eq!(odds(pack, "d2 - d2"), "-1: 1/4, 0: 1/2, 1: 1/4");
    assert_eq!(odds(pack, "d(d2)"), "1: 3/4, 2: 1/4");
    assert_eq!(odds(pack, "d(d2 - 1, 2)"), "0: 1/2, 1: 1/4, 2: 1/4");
    assert_eq!(odds(pack, "(d4 - 4) / 2"), "-1: 1/2, 0: 1/2");
    assert_eq!(odds(pack, "clamp(d6, 2, 4)"), "2: 1/3, 3: 1/6, 4: 1/2");
    // Galileo's problem: three dice make 10 in 27 ways, and 9 in 25.
    assert_eq!(odds_of_true(pack, "3d6 == 10"), "1/8");
    assert_eq!(odds_of_true(pack, "d6 + d6 + d6 == 9"), "25/216");
    assert_eq!(odds_of_true(pack, "d6 > d6"), "5/12");
    assert_eq!(odds_of_true(pack, "2d6 == 2d6"), "73/648");
    assert_eq!(mean(pack, "max(d20, d20)"), "553/40");
    assert_eq!(mean(pack, "min(d20, d20)"), "287/40");
}

#[test]
fn large_dice_are_not_walked() {
    let pack = &pack("");
    let sums = ask(pack, "100d20").unwrap();
    assert_eq!(sums.outcomes().len(), 1901);
    assert_eq!(sums.odds(&Value::Int(2000)).to_string(), format!("1/{}", power(20, 100)));
    assert_eq!(sums.mean().unwrap().to_string(), "1050/1");
    assert_eq!(ask(pack, "40d20 + 60d20").unwrap(), sums);
    assert_eq!(mean(pack, "1000d6"), "3500/1");
    assert_eq!(odds_of_true(pack, "101d20 > 1060"), "1/2");
    assert_eq!(odds_of_true(pack, "d(1000000000) <= 5"), "1/200000000");
}

#[test]
fn a_match_on_a_huge_die_counts_its_ranges() {
    let pack = &pack(
        r#"
        [rule.prize]
        returns = "u8"
        match = "d(1000000000)"
        rows = [{ on = 1, then = 2 }, { on = "2..=1001", then = 1 }, { on = "_", then = 0 }]
        "#,
    );
    assert_eq!(odds(pack, "prize()"), "0: 999998999/1000000000, 1: 1/1000000, 2: 1/1000000000");
}

#[test]
fn a_let_is_rolled_once() {
    let pack = &pack(
        r#"
        [rule.doubled]
        returns = "u8"
        let = ["x = d2"]
        value = "x + x"

        [rule.same_for_each]
        returns = "list<u8>"
        let = ["x = d2"]
        all_of = [{ times = 2, then = "x" }]

        [rule.same_after_a_reroll]
        returns = "u8"
        let = ["x = d2"]
        match = "x + 0 * d2"
        rows = [{ on = 1, reroll = 5 }, { on = 1, then = 1 }, { on = "_", then = 2 }]
        "#,
    );
    assert_eq!(odds(pack, "doubled()"), "2: 1/2, 4: 1/2");
    assert_eq!(odds(pack, "same_for_each()"), "[1, 1]: 1/2, [2, 2]: 1/2");
    assert_eq!(odds(pack, "same_after_a_reroll()"), "1: 1/2, 2: 1/2");
}

#[test]
fn many_lets_are_not_multiplied_out() {
    let chain = repeated(200, |n| {
        format!("\"x{} = if x{n} > 0 {{ d2 - 1 }} else {{ min(x{n}, 0) }}\",", n + 1)
    });
    let separate = repeated(40, |n| format!("\"x{n} = d6\","));
    let sum = repeated(40, |n| format!("x{n} + "));
    let pack = &pack(&format!(
        "[rule.survives]\nreturns = \"bool\"\nlet = [\"x0 = 1\", {chain}]\nvalue = \"x200 == 1\"\n\
         [rule.total]\nreturns = \"u8\"\nlet = [{separate}]\nvalue = \"{sum}0\"\n"
    ));
    assert_eq!(odds_of_true(pack, "survives()"), format!("1/{}", power(2, 200)));
    assert_eq!(ask(pack, "total()"), ask(pack, "40d6"));
}

#[test]
fn rerolls_run_out_row_by_row() {
    let pack = &pack(
        r#"
        [rule.stubborn]
        returns = "bool"
        match = "d6"
        rows = [{ on = 1, reroll = 1000 }, { on = 1, then = true }, { on = "_", then = false }]

        [rule.each_once]
        returns = "u8"
        match = "d3"
        rows = [
          { on = 1, reroll = 1 },
          { on = 2, reroll = 1 },
          { on = 1, then = 1 },
          { on = 2, then = 2 },
          { on = 3, then = 3 },
        ]
        "#,
    );
    assert_eq!(odds_of_true(pack, "stubborn()"), format!("1/{}", power(6, 1001)));
    // A 1 stands after 1, 1 or 1, 2, 1 or 2, 1, 1.
    assert_eq!(odds(pack, "each_once()"), "1: 5/27, 2: 5/27, 3: 17/27");
}

#[test]
fn tables_nest_as_deep_as_calls_may() {
    let depth = limits::CALL_CHAIN.max - 1;
    let tables = repeated(depth, |n| {
        let next = format!("{{ then = \"t{}()\" }}", n + 1);
        format!("[rule.t{n}]\nreturns = \"bool\"\none_of = [{next}, {next}, {{ then = false }}]\n")
    });
    let pack = &pack(&format!("{tables}[rule.t{depth}]\nreturns = \"bool\"\nvalue = true\n"));
    let (top, bottom) = (power(2, depth as u32), power(3, depth as u32));
    assert_eq!(odds_of_true(pack, "t0()"), format!("{top}/{bottom}"));
}

#[test]
fn questions_about_a_long_list_of_drops_do_not_list_it() {
    let rows = repeated(30, |n| format!("{{ chance = \"1/2\", then = {n} }},"));
    let pack = &pack(&format!(
        r#"
        [rule.drops]
        returns = "list<u8>"
        all_of = [{rows}]

        [rule.hoard]
        returns = "list<u8>"
        one_of = [{{ then = "drops()" }}, {{ then = "[]" }}]

        [rule.size]
        returns = "u8"
        let = ["loot = hoard()"]
        value = "loot.len()"
        "#
    ));
    assert_eq!(odds_of_true(pack, "drops().has(7)"), "1/2");
    assert_eq!(odds_of_true(pack, "drops().any(|x| x < 3)"), "7/8");
    assert_eq!(odds_of_true(pack, "drops().all(|x| x == 0)"), format!("1/{}", power(2, 29)));
    // 30 choose 15 is 155,117,520.
    assert_eq!(odds_of_true(pack, "drops().len() == 15"), "9694845/67108864");
    assert_eq!(mean(pack, "drops().count(|x| chance(1/3))"), "5/1");
    assert_eq!(mean(pack, "drops().sum(|x| x)"), "435/2");
    assert_eq!(mean(pack, "size()"), "15/2");
}

#[test]
fn a_choice_may_span_a_large_table() {
    let entries = repeated(5_000, |n| format!("[thing.t{n}]\nweight = {n}\n"));
    let pack = &pack(&format!(
        "[table.thing.fields]\nweight = \"u16\"\n{entries}[rule.any_thing]\nreturns = \"option<thing>\"\n\
         one_of = [{{ from = \"thing\", weight = \"it.weight\", then = \"it\" }}]\n\
         [check.none_is_common]\nfrom = \"thing\"\nodds = \"any_thing() == it\"\nat_most = \"1/2500\"\n"
    ));
    assert_eq!(ask(pack, "any_thing()").unwrap().outcomes().len(), 4_999);
    assert_eq!(odds_of_true(pack, "any_thing() == t4999"), "1/2500");
}

#[test]
fn an_argument_is_clamped_to_its_bounds() {
    let pack = pack(
        "[rule.same]\ngiven = [{ name = \"n\", type = \"u8\", min = 2, max = 9 }]\nreturns = \"u8\"\nvalue = \"n\"",
    );
    let (mut evaluator, same) = (Evaluator::new(&pack), pack.find_rule("same").unwrap());
    for (given, used) in [(0, 2), (5, 5), (255, 9)] {
        let result = evaluator.call(same, &[Value::Int(given)]).unwrap();
        assert_eq!(result.certain(), Some(&Value::Int(used)));
    }
}

#[test]
fn work_past_the_budget_is_refused_and_the_next_question_answered() {
    let pack = pack("[rule.wide]\nreturns = \"i64\"\nvalue = \"d(1000) * d(100)\"");
    for huge in ["d(1000000000)", "1000000d6", "d(10000) * d(10000)"] {
        assert_eq!(ask(&pack, huge).unwrap_err().budget, limits::ODDS_WORK.max, "{huge}");
    }
    let [wide, small] = ["wide()", "2d6"].map(|text| pack.query(text).unwrap());
    let mut evaluator = Evaluator::new(&pack);
    evaluator.set_budget(10_000);
    assert_eq!(evaluator.query(&wide).unwrap_err().budget, 10_000);
    assert_eq!(evaluator.query(&small).unwrap().outcomes().len(), 11);
    assert!(evaluator.spent() <= 20_000);
}
