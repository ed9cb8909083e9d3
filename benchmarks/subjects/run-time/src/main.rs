//! Times lookups and rolls. Each line of output is a measure, a contender and a figure.

mod race;

use std::cell::RefCell;
use std::collections::HashMap;
use std::hint::black_box;

use race::{QUERIES, race, sum};
use rand::SeedableRng;
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand_distr::weighted::WeightedAliasIndex;
use rolls::PrizeId;
use roster::{Monster, MonsterId};
use statblock::IdMap;
use words::{Locale, WordId};

mod roster {
    statblock::include_pack!("roster");
}

mod rolls {
    statblock::include_pack!("rolls");
}

mod words {
    statblock::include_pack!("words");
}

static PHF: phf::Map<&str, u16> = include!(concat!(env!("OUT_DIR"), "/phf.rs"));

fn main() {
    start_up();
    let ids: Vec<MonsterId> = {
        let mut rng = rng();
        (0..QUERIES).map(|_| *MonsterId::ALL.choose(&mut rng).unwrap()).collect()
    };
    by_key(&ids);
    by_id(&ids);
    owned_map(&ids);
    translations();
    roll(11, rolls::roll_11);
    roll(400, rolls::roll_400);
}

fn rng() -> SmallRng {
    SmallRng::seed_from_u64(black_box(1))
}

/// Counts the allocations of the first use of every entry, key and rule.
fn start_up() {
    let first_use = allocation_counter::measure(|| {
        for &id in black_box(MonsterId::ALL) {
            assert_eq!(MonsterId::from_key(black_box(id.key())), Some(id));
            black_box(id.get());
        }
        black_box((rolls::roll_11(&mut rng()), rolls::roll_400(&mut rng())));
    });
    let control = allocation_counter::measure(|| drop(black_box(Box::new(0))));
    assert_eq!(control.count_total, 1, "the allocator must be counting");
    println!("allocations\tStatblock\t{}", first_use.count_total);
}

fn by_key(ids: &[MonsterId]) {
    let map: HashMap<&str, u16> = MonsterId::ALL.iter().map(|id| id.key()).zip(0..).collect();
    // Copies, so that no comparison ends early on equal pointers.
    let hits: Vec<String> = ids.iter().map(|id| id.key().to_owned()).collect();
    let misses: Vec<String> = hits.iter().map(|key| key.chars().rev().collect()).collect();
    for (measure, keys) in [("key", hits), ("absent key", misses)] {
        let sums = race(
            measure,
            &[
                ("Statblock", &|| {
                    sum(&keys, |key| MonsterId::from_key(key).map_or(0, MonsterId::index))
                }),
                ("phf", &|| sum(&keys, |key| PHF.get(key).map_or(0, |&at| at.into()))),
                ("HashMap", &|| sum(&keys, |key| map.get(&**key).map_or(0, |&at| at.into()))),
            ],
        );
        assert!(sums.iter().all(|&sum| sum == sums[0]), "the lookups disagree");
    }
}

fn by_id(ids: &[MonsterId]) {
    let monsters: Vec<Monster> = MonsterId::ALL.iter().map(|id| *id.get()).collect();
    let positions: Vec<u16> = ids.iter().map(|id| id.index() as u16).collect();
    let sums = race(
        "id",
        &[
            ("Statblock", &|| sum(ids, |id| id.get().level.into())),
            ("Vec", &|| sum(&positions, |&at| monsters[usize::from(at)].level.into())),
        ],
    );
    assert_eq!(sums[0], sums[1], "the lookups disagree");
}

fn owned_map(ids: &[MonsterId]) {
    let map = IdMap::from_fn(|id: MonsterId| usize::from(id.get().level));
    let vec: Vec<usize> = map.values().copied().collect();
    let sums = race(
        "map read",
        &[("IdMap", &|| sum(ids, |&id| map[id])), ("Vec", &|| sum(ids, |id| vec[id.index()]))],
    );
    assert_eq!(sums[0], sums[1], "the lookups disagree");

    let (map, vec) = (RefCell::new(map), RefCell::new(vec));
    let count_in_map = || {
        let map = &mut *map.borrow_mut();
        black_box(ids).iter().for_each(|&id| map[id] += 1);
        map[ids[0]]
    };
    let count_in_vec = || {
        let vec = &mut *vec.borrow_mut();
        black_box(ids).iter().for_each(|id| vec[id.index()] += 1);
        vec[ids[0].index()]
    };
    let sums = race("map write", &[("IdMap", &count_in_map), ("Vec", &count_in_vec)]);
    assert_eq!(sums[0], sums[1], "the counts disagree");
}

fn translations() {
    let mut rng = rng();
    let mut query = |_| {
        (WordId::ALL.choose(&mut rng).unwrap().get().name, *Locale::ALL.choose(&mut rng).unwrap())
    };
    let texts: Vec<_> = (0..QUERIES).map(&mut query).collect();
    let slices: Vec<(&[&str], Locale)> =
        texts.iter().map(|&(text, locale)| (&text.parts()[1..], locale)).collect();
    let sums = race(
        "text",
        &[
            ("Text::get", &|| sum(&texts, |&(text, locale)| text.get(locale).len())),
            ("A slice", &|| sum(&slices, |&(slice, locale)| slice[locale as usize].len())),
        ],
    );
    assert_eq!(sums[0], sums[1], "the lookups disagree");
}

/// Races a `one_of` rule that draws from the first prizes, each by its weight.
fn roll(outcomes: usize, rule: impl Fn(&mut SmallRng) -> PrizeId) {
    let weights: Vec<u32> = PrizeId::ALL[..outcomes].iter().map(|id| id.get().weight).collect();
    let cumulative = WeightedIndex::new(&weights).unwrap();
    let alias = WeightedAliasIndex::new(weights).unwrap();
    let sums = race(
        &format!("roll {outcomes}"),
        &[
            ("Statblock", &|| draws(|rng| rule(rng).index())),
            ("WeightedIndex", &|| draws(|rng| cumulative.sample(rng))),
            ("WeightedAliasIndex", &|| draws(|rng| alias.sample(rng))),
        ],
    );
    assert!(sums.iter().all(|sum| sum.abs_diff(sums[0]) < sums[0] / 50), "the means disagree");
}

fn draws(draw: impl Fn(&mut SmallRng) -> usize) -> usize {
    let mut rng = rng();
    (0..QUERIES).map(|_| draw(&mut rng)).sum()
}
