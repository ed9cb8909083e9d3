//! A game whose monsters each have their own loot. It prints how many there are.

use std::hint::black_box;

use rand::SeedableRng;
use rand::rngs::SmallRng;

statblock::include_pack!("game");

fn main() {
    let mut rng = SmallRng::seed_from_u64(1);
    let looted =
        MonsterId::ALL.iter().map(|&monster| black_box(black_box(monster).loot(9, &mut rng)));
    println!("{}", looted.count());
}
