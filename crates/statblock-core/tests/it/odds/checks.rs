//! Checks with a `method`. What their failures say is in `tests/ui`.

use super::arena_with;
use crate::support::{codes, compile_text};

fn verdict(check: &str) -> Vec<&'static str> {
    codes(&compile_text(&format!("check.own = {{ {check} }}")))
}

#[test]
fn a_duel_can_be_checked_numerically() {
    let verdict = |rest: &str| {
        codes(&arena_with(&format!("check.fair = {{ odds = 'wins(novice, bandit)', {rest} }}")))
    };
    assert_eq!(verdict("at_least = '50%'"), ["E005"]);
    assert!(verdict("at_least = '50%', method = 'numeric'").is_empty());
    assert_eq!(verdict("at_most = '50%', method = 'numeric'"), ["E060"]);
}

#[test]
fn rounding_fails_no_numeric_check_and_hides_nothing_rare() {
    for bound in ["at_least", "at_most"] {
        for claim in [
            format!("odds = 'd3 == 1', {bound} = '1/3'"),
            format!("mean = 'd10 * d3', {bound} = 11"),
        ] {
            assert!(verdict(&format!("{claim}, method = 'numeric'")).is_empty(), "{claim}");
        }
    }
    for claim in [
        "odds = '500d6 == 500', at_most = '0%'",
        "odds = '500d6 > 500', at_least = '100%'",
        "require = '500d6 > 500'",
    ] {
        assert_eq!(verdict(&format!("{claim}, method = 'numeric'")), ["E060"], "{claim}");
    }
}

#[test]
fn an_estimate_passes_only_if_its_whole_interval_does() {
    for (claim, passes) in [
        ("odds = 'd4 == 1', at_least = '20%', at_most = '30%'", true),
        ("odds = 'd4 == 1', at_least = '30%'", false),
        // The true odds meet this bound, but no count of rolls can show it.
        ("odds = 'd4 == 1', at_least = '25%'", false),
        ("mean = 'd6', at_least = 3, at_most = 4", true),
        ("from = '[4, 6]', mean = 'd(it)', at_most = 3", false),
        ("odds = 'd6 > mean(d6)', at_least = '40%'", true),
    ] {
        let wanted: &[&str] = if passes { &[] } else { &["E060"] };
        assert_eq!(verdict(&format!("{claim}, method = 'estimate'")), wanted, "{claim}");
    }
}
