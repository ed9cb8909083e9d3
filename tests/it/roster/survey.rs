//! The program of the scratch crate that `mod.rs` builds over the whole rosters.

mod listing;
#[path = "../odds/omega.rs"]
mod omega;
#[allow(dead_code, reason = "Omega has one reading")]
#[path = "../odds/table.rs"]
mod table;

use statblock_bestiary::omega::ordinary_creature;

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("entries") => println!("{}", listing::entries().join("\n")),
        Some("odds") => {
            let is_wanted = |given: &str| given.contains("full_roster");
            let count = table::check(include_str!("../odds/omega.csv"), is_wanted, omega::outcome);
            println!("{count} distributions");
        }
        Some("pools") => {
            let size = |difficulty| {
                statblock::odds(|rng| ordinary_creature(difficulty, rng)).unwrap().len()
            };
            println!("{:?}", (0..=11).map(size).collect::<Vec<_>>());
        }
        other => panic!("no survey of {other:?}"),
    }
}
