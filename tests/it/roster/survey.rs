//! The program of the scratch crate that `mod.rs` builds over the whole rosters.

mod listing;
#[path = "../odds/omega.rs"]
mod omega;
#[allow(dead_code, reason = "Omega has one reading")]
#[path = "../odds/table.rs"]
mod table;

use statblock_bestiary::nethack::defense::{self, Situation, Square, Stairs};
use statblock_bestiary::nethack::{Creature, MonsterId, Reading, Trap};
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
        Some("escapes") => {
            let (hole, here) = ([Square::default().trap(Some(Trap::Hole))], Situation::default());
            let mut rng = statblock::from_fn(|_| 0);
            for species in [MonsterId::Oracle, MonsterId::Gnome] {
                let hurt = Creature::of(species).hp(1).max_hp(100);
                let escapes = [here.stairs(Some(Stairs::Up)), here.squares(&hole)]
                    .map(|way| defense::decide(&hurt, &way, Reading::Page, &mut rng).is_some());
                println!("{species}: {escapes:?}");
            }
        }
        other => panic!("no survey of {other:?}"),
    }
}
