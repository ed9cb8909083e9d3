//! The draws that docs/rolling.md promises. The random packs hold generated code to the same ones.

use statblock_core::interpret::Interpreter;

use super::pack;

/// The result of `r()` when its draws are answered from `answers`, after the bounds that it asked for.
fn scripted(rule: &str, answers: &[u64]) -> String {
    let (pack, mut asked) = (pack(&format!("[rule.r]\n{rule}")), Vec::new());
    let mut rng = statblock::from_fn(|n| {
        asked.push(n);
        answers[asked.len() - 1]
    });
    let result = Interpreter::new(&pack).call(pack.find_rule("r").unwrap(), &[], &mut rng);
    format!("{asked:?} {}", pack.value_text(&result, &pack.rules[0].returns))
}

#[test]
fn kept_dice_are_all_rolled() {
    assert_eq!(scripted("returns = 'u8'\nvalue = '4d6kh3'", &[1, 5, 0, 2]), "[6, 6, 6, 6] 11");
    assert_eq!(
        scripted("returns = 'u8'\nvalue = '2d20kl1 + d%'", &[9, 3, 99]),
        "[20, 20, 100] 104"
    );
}

#[test]
fn weights_are_scaled_by_their_least_common_denominator_and_not_reduced() {
    let rule = "returns = 'u8'
        one_of = [{ weight = 1.5, then = 1 }, { weight = 0.75, when = false, then = 2 }, { weight = 3, then = 3 }]";
    assert_eq!(scripted(rule, &[5]), "[18] 1");
    assert_eq!(scripted(rule, &[6]), "[18] 3");
}

#[test]
fn a_computed_chance_is_reduced() {
    assert_eq!(scripted("returns = 'bool'\nvalue = 'chance(35% + 5%)'", &[1]), "[5] true");
}

#[test]
fn each_pick_draws_among_the_rows_that_are_left_and_then_evaluates_its_own() {
    let rule = "returns = 'list<u8>'
        pick = '2 + d2'
        one_of = [{ weight = 5, then = 10 }, { weight = 3, then = 'd20' }, { weight = 1, then = 30 }]";
    assert_eq!(scripted(rule, &[1, 5, 6, 5, 0]), "[2, 9, 20, 6, 5] [7, 30, 10]");
}

#[test]
fn rounds_come_after_the_lets_and_test_before_they_step() {
    let rule = "returns = 'u16'
        let = ['n: u8 = d3']
        repeat = { at_most = 'd4', until = 'chance(1/5)', step = ['n = d6', 'n = n + d7'] }
        value = 'n + d8'";
    assert_eq!(scripted(rule, &[0, 3, 1, 2, 3, 0, 0]), "[3, 4, 5, 6, 7, 5, 8] 8");
    // No test follows the last round.
    assert_eq!(scripted(rule, &[0, 0, 1, 2, 3, 0]), "[3, 4, 5, 6, 7, 8] 8");
}
