//! Holds the behaviour to tables of exact odds, which were worked out apart from this crate.
//!
//! The rows of a table that share `topic`, `reading` and `given` are one distribution. An empty
//! `reading` means either.

mod nethack;
mod omega;
mod table;

#[test]
fn every_nethack_distribution_is_exact() {
    assert_eq!(table::check(include_str!("nethack.csv"), |_| true, nethack::outcome), 56);
}

#[test]
fn every_omega_distribution_is_exact() {
    // The others need all 150 creatures, and are checked with the whole roster.
    let is_wanted = |given: &str| !given.contains("full_roster");
    assert_eq!(table::check(include_str!("omega.csv"), is_wanted, omega::outcome), 25);
}
