//! Odds that are too much work to find exactly.

use crate::Versions;
use crate::support::{DUEL, assert_has};

#[test]
fn numeric_odds_move_and_are_marked() {
    let versions = Versions::replacing(DUEL, &[("70,", "80,")]);
    let moved = versions.section("Odds that moved");
    assert_has(&moved, &["lasts(): true ≈ ", " → ≈ "]);
    assert!(!moved.contains('/') && !versions.text().contains("Not tried"), "{moved}");
    let outcome = &versions.changes().pop().unwrap()["new"][1];
    assert_eq!(outcome["method"], "numeric");
    assert!(outcome["odds"].as_str().unwrap().starts_with("0."), "{outcome}");
}

#[test]
fn other_rounding_is_no_change() {
    let split = [("chance(70, 1000003)", "(chance(70, 6007) && chance(6007, 1000003))")];
    assert_eq!(Versions::replacing(DUEL, &split).listed(|_| true), ["changed rule.lasts"]);
}

#[test]
fn a_long_exact_fraction_never_reaches_a_person() {
    let rule = "rule.streak = { returns = 'bool', value = 'd(60, 6) > 300 || chance(1/3)' }";
    let moved = Versions::replacing(rule, &[("300", "290")]).section("Odds that moved");
    assert!(moved.starts_with("streak(): true 0.3333333333") && moved.len() < 60, "{moved}");
}

#[test]
fn a_move_that_shows_only_in_the_rarer_outcome_is_told_of_that() {
    let safe = "rule.is_safe = { returns = 'bool', value = '!(lasts() && chance(1, 1000000000))' }";
    let versions = Versions::replacing(&format!("{safe}{DUEL}"), &[("70,", "80,")]);
    assert_has(&versions.section("Odds that moved"), &["is_safe(): false ≈ "]);
}
