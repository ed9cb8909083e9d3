//! What only floats can answer, and means that need no distribution.

use statblock_core::limits::ODDS_WORK;
use statblock_core::model::Value;
use statblock_core::odds::{Burden, Evaluator, Method};

use super::{arena_with, assert_close, assert_numeric_agrees, numeric, pack};
use crate::support::clean;

#[test]
fn no_cancellation_loses_tiny_odds() {
    let pack = &pack(
        r#"
        [rule.lopsided]
        returns = "list<u8>"
        pick = 2
        one_of = [{ weight = 1000000000000000000, then = 1 }, { then = 2 }, { weight = 2, then = 3 }]

        [rule.stays]
        returns = "i32"
        let = ["n: i32 = 0", "is_over: bool = false"]
        repeat = { at_most = 300, until = "is_over", step = ["is_over = d(1000) > 1", "n = min(n + 1, 300)"] }
        value = "n"
        "#,
    );
    for expr in [
        "40d6 > 40d6 + 195",
        "40d6 + 195 >= 40d6",
        "40d6 == 40d6 + 198",
        "40d6 != 40d6 + 198",
        "min(40d6, 41) == 41",
        "min(40d6, 41) != 41",
        "max(30d6, 30d6)",
        "min(30d6, 30d6)",
        "lopsided()",
        "lopsided().has(1)",
        "roll(20d6kh10) - d6 * 1000",
        "d6 - d6",
        "stays()",
    ] {
        let exact = Evaluator::new(pack).query(&pack.query(expr).unwrap()).unwrap();
        assert_numeric_agrees(pack, expr, &exact);
    }
    let rounds = numeric(pack, "stays()");
    assert_eq!(rounds.figure(&rounds.odds(&Value::Int(300))).in_full(), "1e-897");
}

/// The odds that the novice beats the goblin, by recursion over both sides' hit points.
fn novice_beats_goblin() -> f64 {
    let blow = |aim: u32, evasion: u32, damage: usize, armour: usize| {
        let hit = 1.0 - f64::from(evasion) / f64::from(aim) * 39.0 / 40.0;
        let mut odds = vec![0.0; damage + 1];
        odds[0] = 1.0 - hit;
        for (dealt, stopped) in (1..=damage).flat_map(|d| (0..=armour).map(move |a| (d, a))) {
            odds[dealt.saturating_sub(stopped)] += hit / (damage * (armour + 1)) as f64;
        }
        odds
    };
    let (mine, theirs) = (blow(18, 12, 11, 0), blow(19, 9, 7, 4));
    let mut wins = [[0.0; 9]; 21];
    for (me, foe) in (1..=20).flat_map(|me| (1..=8).map(move |foe| (me, foe))) {
        let mut sum: f64 = mine[foe..].iter().sum();
        for (dealt, taken) in (0..foe).flat_map(|d| (0..me.min(8)).map(move |t| (d, t))) {
            sum += mine[dealt] * theirs[taken] * wins[me - taken][foe - dealt];
        }
        wins[me][foe] = sum / (1.0 - mine[0] * theirs[0]);
    }
    wins[20].iter().sum::<f64>() / 8.0
}

#[test]
fn a_duel_has_the_odds_that_a_recursion_gives() {
    let duel = numeric(&clean(arena_with("")), "wins(novice, goblin)");
    let error = duel.odds(&Value::Bool(true)).to_f64() - novice_beats_goblin();
    assert!(error.abs() < 1e-12, "{error}");
}

#[test]
fn exact_work_that_is_sure_to_outgrow_its_budget_is_given_up_early() {
    let pack = clean(arena_with(""));
    let (mut evaluator, query) = (Evaluator::new(&pack), pack.query("wins(novice, wolf)").unwrap());
    let refusal = evaluator.query(&query).unwrap_err();
    assert_eq!(refusal.burden, Burden::Rounds(pack.find_rule("wins").unwrap()));
    assert!(evaluator.spent() < ODDS_WORK.max / 20, "{}", evaluator.spent());

    evaluator.allow_numeric();
    assert_eq!(evaluator.query(&query).unwrap().method(), Method::Numeric);
    assert_eq!(evaluator.query(&pack.query("d6").unwrap()).unwrap().method(), Method::Exact);
}

#[test]
fn a_mean_is_that_of_the_distribution() {
    let pack = &clean(arena_with(
        "[rule.both]\nreturns = 'i64'\nlet = ['a = 3d6', 'b = d6']\nvalue = 'a - b * b'",
    ));
    for expr in [
        "group(5).sum(|m| experience(m))",
        "group(7).count(|m| m.hit_dice > d6)",
        "population(1).len()",
        "(d20 - 12) * (3d6 - 4) - d(d4, d6)",
        "if d6 > 2 { -both() } else { 3d6 / 2 }",
    ] {
        let (mut evaluator, query) = (Evaluator::new(pack), pack.query(expr).unwrap());
        let wanted = evaluator.query(&query).unwrap().mean_figure().unwrap();
        assert_eq!(evaluator.mean(&query, &[]).unwrap(), wanted, "{expr}");
        evaluator.prefer_numeric();
        assert_close(&evaluator.mean(&query, &[]).unwrap(), &wanted, expr);
    }
}

#[test]
fn the_mean_of_a_large_sum_is_exact() {
    let pack = &clean(arena_with(""));
    let mean = |expr: &str| Evaluator::new(pack).mean(&pack.query(expr).unwrap(), &[]).unwrap();
    assert_eq!(mean("1000000d6").in_full(), "3500000/1");
    // A floor has 15 groups on average, and the distribution of one group is small.
    let of_group = |depth| {
        let query = pack.query(&format!("15 * group({depth}).sum(|m| experience(m))")).unwrap();
        Evaluator::new(pack).query(&query).unwrap().mean().unwrap()
    };
    assert_eq!(mean("run_experience()").value, (1..=15).map(of_group).sum());
}

#[test]
fn rounds_end_early_only_where_no_result_would_change() {
    let walk = |name: &str, rounds: u32, value: &str| {
        format!(
            "[rule.{name}]
             returns = 'i32'
             let = ['n: i32 = 0']
             value = '{value}'
             repeat = {{ at_most = {rounds}, until = 'n >= 3', step = ['n = min(n + d4 - 1, 9)'] }}\n"
        )
    };
    let rules = [
        walk("sure", 100, "max(n, 3)"),
        walk("unsure", 100, "n"),
        walk("long", 10_000, "max(n, 3)"),
    ];
    let pack = &pack(&rules.concat());
    // Only a walk that runs out of rounds ends below 3, and those odds must keep their digits.
    for expr in ["sure()", "unsure()"] {
        let exact = Evaluator::new(pack).query(&pack.query(expr).unwrap()).unwrap();
        assert_numeric_agrees(pack, expr, &exact);
    }
    let steps = |expr: &str| {
        let mut evaluator = Evaluator::new(pack);
        evaluator.prefer_numeric();
        evaluator.query(&pack.query(expr).unwrap()).unwrap();
        evaluator.spent()
    };
    assert_eq!(steps("long()"), steps("sure()"));
}

#[test]
fn the_largest_duel_of_the_arena_is_within_the_budget() {
    let duel = numeric(&clean(arena_with("")), "wins(champion, giant)");
    // An estimate puts it in this interval.
    assert!((0.840..0.845).contains(&duel.odds(&Value::Bool(true)).to_f64()));
}
