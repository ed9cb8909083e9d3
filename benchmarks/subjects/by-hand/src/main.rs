//! Times generated code beside the same thing written by hand. Each line of output is a measure, a
//! contender and a figure.

#[path = "../../run-time/src/race.rs"]
mod race;

use game::{ItemId, MonsterId};
use race::{QUERIES, race, sum};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use spells::{Effect, SpellId};
use statblock::{List, Roller};

mod game {
    statblock::include_pack!("game");
}

mod spells {
    statblock::include_pack!("spells");
}

/// The `Effect` of the pack `spells`, as a programmer would declare it.
enum OwnEffect {
    Drop(u8, u32),
    Bolt { range: u8, damage: u16 },
    Delayed(&'static OwnEffect),
}

struct OwnSpell {
    effect: OwnEffect,
    offset: [f32; 3],
    upgrades: &'static [(u8, u16)],
}

// The function `loot` and the static `SPELLS`.
include!("../../../target/loot/by_hand.rs");

fn main() {
    loot_calls();
    reads();
}

fn some_of<T: Copy>(all: &[T]) -> Vec<T> {
    let mut rng = SmallRng::seed_from_u64(1);
    (0..QUERIES).map(|_| *all.choose(&mut rng).unwrap()).collect()
}

fn loot_calls() {
    fn total(
        monsters: &[MonsterId],
        loot: impl Fn(MonsterId, &mut SmallRng) -> List<ItemId, 8>,
    ) -> usize {
        let mut rng = SmallRng::seed_from_u64(2);
        monsters
            .iter()
            .map(|&monster| loot(monster, &mut rng).iter().map(|item| item.index()).sum::<usize>())
            .sum()
    }
    let (monsters, depth) = (some_of(MonsterId::ALL), std::hint::black_box(9));
    let sums = race(
        "loot",
        &[
            ("Statblock", &|| total(&monsters, |monster, rng| monster.loot(depth, rng))),
            ("By hand", &|| total(&monsters, |monster, rng| loot(monster, depth, rng))),
        ],
    );
    assert_eq!(sums[0], sums[1], "the loot differs");
}

fn power(effect: &Effect) -> usize {
    match *effect {
        Effect::Drop(kind, count) => usize::from(kind) + count as usize,
        Effect::Bolt { range, damage } => usize::from(range) * usize::from(damage),
        Effect::Delayed(later) => 1 + power(later),
    }
}

fn own_power(effect: &OwnEffect) -> usize {
    match *effect {
        OwnEffect::Drop(kind, count) => usize::from(kind) + count as usize,
        OwnEffect::Bolt { range, damage } => usize::from(range) * usize::from(damage),
        OwnEffect::Delayed(later) => 1 + own_power(later),
    }
}

fn reads() {
    let ids = some_of(SpellId::ALL);
    let beside = |measure: &str, generated: &dyn Fn() -> usize, own: &dyn Fn() -> usize| {
        let sums = race(measure, &[("Statblock", generated), ("By hand", own)]);
        assert_eq!(sums[0], sums[1], "the reads of `{measure}` disagree");
    };
    beside("effect", &|| sum(&ids, |id| power(&id.get().effect)), &|| {
        sum(&ids, |id| own_power(&SPELLS[id.index()].effect))
    });
    beside("array", &|| sum(&ids, |id| id.get().offset[1] as usize), &|| {
        sum(&ids, |id| SPELLS[id.index()].offset[1] as usize)
    });
    let (level, own) = (std::hint::black_box(4), |id: &SpellId| SPELLS[id.index()].upgrades);
    beside("map", &|| sum(&ids, |id| id.get().upgrades.get(level).map_or(0, usize::from)), &|| {
        sum(&ids, |id| {
            own(id).binary_search_by_key(&level, |pair| pair.0).map_or(0, |at| own(id)[at].1.into())
        })
    });
}
