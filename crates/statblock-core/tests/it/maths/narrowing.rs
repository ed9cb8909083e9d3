//! What conditions let the prover accept, and what they don't.

use crate::support::{codes, compile_text, rendered};

/// The range that is proved for a rule with this body, or else its first error's code.
fn proved(body: &str) -> String {
    let analysis = compile_text(&format!(
        "struct.purse.fields = {{ gold = 'u8' }}
         [rule.r]
         given = ['a: u8', 'b: u8', 'n: i8', 'c: chance', 'x: f32', 'p: purse', 'all: list<u8>']
         returns = 'option<i64>'
         {body}"
    ));
    match codes(&analysis).first() {
        Some(_) => {
            rendered(&analysis).lines().next().unwrap().split_once(": ").unwrap().1.to_owned()
        }
        None => analysis.into_pack().unwrap().rules[0].result.range_text().unwrap(),
    }
}

const MAY_BE_ZERO: &str = "this divisor may be zero";

#[test]
fn a_branch_knows_its_condition() {
    for (condition, then, expected) in [
        ("a > 0", "100 / a", "0..=100"),
        ("a >= 0", "100 / a", MAY_BE_ZERO),
        ("n != 0", "100 / n", "-100..=100"),
        ("!(a < 10 || a > 20)", "a", "10..=20"),
        ("a < 10 || a > 20", "a", "0..=255"),
        ("a > 0 && 100 / a > 3", "a", "1..=255"),
        ("a == 0 || 100 / a > 3", "a", "0..=255"),
        ("a > b", "a - b", "1..=255"),
        ("a > b", "b - a", "-255..=-1"),
        ("a < 2.5", "a", "0..=2"),
        ("a > d6", "a", "2..=255"),
        ("d6 > 3", "d6", "1..=6"),
        ("p.gold > 0", "100 / p.gold", "0..=100"),
        ("all.len() > 0", "100 / all.len()", "0..=100"),
        ("clamp(a, 0, 5) < 9", "a", "0..=255"),
        ("c >= 25%", "floor(1 / c)", "1..=4"),
        ("c < 1", "min(floor(1 / (1 - c)), 9)", "1..=9"),
        ("c <= 1", "floor(1 / (1 - c))", MAY_BE_ZERO),
        ("c < 1", "floor(c)", "0"),
        ("x >= 0 && x <= 9.5", "round(x)", "0..=10"),
        // NaN passes this.
        ("!(x < 1 || x > 2)", "clamp(round(x), -5, 5)", "-5..=5"),
    ] {
        let body = format!("value = 'if {condition} {{ {then} }} else {{ none }}'");
        assert_eq!(proved(&body), expected, "{body}");
    }
}

#[test]
fn a_row_knows_its_own_condition_and_those_that_must_have_failed() {
    for (body, expected) in [
        ("first = [{ when = 'a > 4', then = '100 / a' }]", "0..=20"),
        ("first = [{ when = 'a == 0', then = 0 }, { then = '100 / a' }]", "0..=100"),
        (
            "first = [{ when = 'a == 0', chance = '1/2', then = 0 }, { then = '100 / a' }]",
            MAY_BE_ZERO,
        ),
        (
            "first = [{ from = 'all', when = 'a == 0', then = 0 }, { then = '100 / a' }]",
            MAY_BE_ZERO,
        ),
        ("one_of = [{ when = 'a == 0', then = 0 }, { then = '100 / a' }]", MAY_BE_ZERO),
        (
            "match = 'a > 0'\nrows = [{ on = false, then = 0 }, { on = true, then = '9 / a' }]",
            "0..=9",
        ),
        (
            "match = 'a > 0'\nrows = [{ on = true, then = 0 }, { on = false, then = '9 / a' }]",
            MAY_BE_ZERO,
        ),
        (
            "match = '(a, b)'\nrows = [{ on = '(0, _)', then = 0 }, { on = '_', then = '9 / a' }]",
            "0..=9",
        ),
        (
            "match = '(a, b)'\nrows = [{ on = '(0, 1)', then = 0 }, { on = '_', then = '9 / a' }]",
            MAY_BE_ZERO,
        ),
        ("one_of = [{ when = 'n > 0', weight = 'n', then = 'n' }]", "1..=127"),
        ("match = 'n'\nrows = [{ on = 0, then = 0 }, { on = '_', then = '9 / n' }]", "-9..=9"),
        (
            "match = 'a'\nrows = [{ on = '3..=5', then = 'a' }, { on = '_', then = 'none' }]",
            "3..=5",
        ),
        (
            "match = 'a'\nrows = [{ on = 0, when = 'b > 0', then = 0 }, { on = '_', then = '9 / a' }]",
            MAY_BE_ZERO,
        ),
    ] {
        assert_eq!(proved(body), expected, "{body}");
    }
}

#[test]
fn a_step_forgets_what_was_known_of_its_name() {
    let repeat = |steps: &str| {
        proved(&format!(
            "let = ['left: u8 = 9', 'share: u8 = 0']\nvalue = 'left'
             repeat = {{ at_most = 5, until = 'left == 0', step = {steps} }}"
        ))
    };
    assert_eq!(repeat("['share = 100 / left', 'left = left - 1']"), "0..=255");
    assert_eq!(repeat("['left = left - 1', 'share = 100 / left']"), MAY_BE_ZERO);
    assert_eq!(repeat("['share = share + 1']"), "this may not fit `u8`, which takes 0..=255");
}
