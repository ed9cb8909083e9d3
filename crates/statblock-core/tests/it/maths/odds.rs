//! Exact odds of kept dice, rounds and picks. The fractions are those that icepool 2.1.3 gives.

use statblock_core::model::Pack;
use statblock_core::odds::{Distribution, Evaluator};

use super::{assert_values, pack};
use crate::support::{codes, compile_text};

fn ask(pack: &Pack, text: &str) -> Distribution {
    Evaluator::new(pack).query(&pack.query(text).unwrap()).unwrap()
}

/// Every outcome, like `1: 1/2, 2: 1/2`.
fn odds(pack: &Pack, text: &str) -> String {
    let (ty, odds) = (pack.query(text).unwrap().expr.ty, ask(pack, text));
    let each =
        odds.outcomes().iter().map(|(it, odds)| format!("{}: {odds}", pack.value_text(it, &ty)));
    each.collect::<Vec<_>>().join(", ")
}

#[test]
fn kept_dice() {
    let pack = &pack("");
    assert_eq!(
        odds(pack, "3d4kl2"),
        "2: 5/32, 3: 15/64, 4: 1/4, 5: 3/16, 6: 7/64, 7: 3/64, 8: 1/64"
    );
    for (dice, mean) in
        [("4d6kh3", "15869/1296"), ("9d10kh4", "1277000197/40000000"), ("7d8kl3", "496299/65536")]
    {
        assert_eq!(ask(pack, dice).mean().unwrap().to_string(), mean);
        assert_values(pack, &[(&format!("{dice}.mean() == {mean}"), "true")]);
    }
    let best = "89332270039160810485177787470142517552192415352709957207164983338239271318942933803719168523741891597349479214998070590318616411/\
        3169126500570573503741758013440000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000";
    assert_eq!(ask(pack, "100d20kh10").outcomes().last().unwrap().1.to_string(), best);
    assert_values(pack, &[("round(100d20kh10.mean() * 1000000)", "193690201")]);
}

#[test]
fn rounds() {
    let pack = &pack(
        "[rule.duel]
         returns = 'bool'
         let = ['hero: i8 = 10', 'ogre: i8 = 12']
         repeat.at_most = 12
         repeat.until = 'hero <= 0 || ogre <= 0'
         repeat.step = ['ogre = ogre - d6', 'hero = if ogre > 0 { hero - d4 } else { hero }']
         value = 'hero > 0'

         [rule.exploding]
         returns = 'u8'
         let = ['total: u8 = 0', 'last: u8 = 4']
         repeat = { at_most = 3, until = 'last < 4', step = ['last = d4', 'total = min(total + last, 99)'] }
         value = 'total'",
    );
    assert!(odds(pack, "duel()").ends_with("true: 12382436724007/15850845241344"));
    assert_eq!(
        odds(pack, "exploding()"),
        "1: 1/4, 2: 1/4, 3: 1/4, 5: 1/16, 6: 1/16, 7: 1/16, 9: 1/64, 10: 1/64, 11: 1/64, 12: 1/64"
    );
}

#[test]
fn a_let_keeps_the_value_that_a_name_had_before_the_rounds() {
    let pack = pack(
        "[rule.both]
         returns = 'i64'
         let = ['n: u8 = 1', 'before = [n]']
         repeat = { at_most = 1, step = 'n = 5' }
         value = '10 * before.sum() + n'",
    );
    assert_values(&pack, &[("both()", "15")]);
}

const SHOP: &str = "[rule.shop]
    given = ['n: i8']
    returns = 'list<u8>'
    pick = 'n'
    one_of = [
      { weight = 0.5, then = 1 }, { then = 2 }, { weight = '150%', then = 4 }, { weight = 2, then = 8 },
      { weight = 0, then = 16 },
    ]";

#[test]
fn picks() {
    let pack = &pack(SHOP);
    assert_eq!(
        odds(pack, "shop(2).sum()"),
        "3: 17/360, 5: 8/105, 6: 9/56, 9: 1/9, 10: 7/30, 12: 13/35"
    );
    assert_eq!(odds(pack, "shop(1)"), "[1]: 1/10, [2]: 1/5, [4]: 3/10, [8]: 2/5");
    assert_eq!(ask(pack, "shop(2)").outcomes().len(), 12);
    assert_eq!(odds(pack, "shop(9).sum()"), "15: 1/1");
    assert_eq!(odds(pack, "shop(-1)"), "[]: 1/1");
}

#[test]
fn picks_from_a_large_table_go_by_kinds_of_row() {
    let pack = &pack(
        "[rule.shop]
         returns = 'list<u16>'
         pick = 10
         one_of = [{ from = '1..=400', then = 'it' }]",
    );
    assert_eq!(odds(pack, "shop().has(7)"), "false: 39/40, true: 1/40");
    assert_eq!(ask(pack, "shop().count(|n| n <= 100)").mean().unwrap().to_string(), "5/2");
}

#[test]
fn a_check_of_a_mean_is_exact() {
    let verdict = |bound: &str| {
        codes(&compile_text(&format!("{SHOP}\n[check.worth]\nmean = 'shop(2).sum()'\n{bound}")))
    };
    assert!(verdict("equals = '7793/840'").is_empty());
    assert!(verdict("at_least = 9.27\nat_most = 9.28").is_empty());
    assert_eq!(verdict("at_most = '7792/840'"), ["E060"]);
}
