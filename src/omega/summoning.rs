//! Bringing creatures to the player's side.

use statblock::{List, Roller};

use super::{
    Creature, MonsterId, Player, SUMMON_SQUARES, Scene, any_creature, ordinary_creature,
    takes_summons,
};
use crate::Point;

/// The creatures that one action summoned, in the order that they were placed. It derefs to a slice.
pub type Arrivals = List<Creature, { SUMMON_SQUARES.len() }>;

/// The free squares around the player, in the order that summons fill them.
pub fn free_squares(player: &Player, scene: &Scene) -> impl Iterator<Item = Point> {
    let around = SUMMON_SQUARES.iter().filter_map(|&offset| player.at.step(offset.into()));
    around.filter(|&at| {
        let square = scene.square(at);
        takes_summons(square.terrain) && !square.occupied
    })
}

/// Reads a scroll of summoning: one hostile creature from the whole roster.
///
/// The scroll's blessing makes no difference. `None` means that nothing could land, which still
/// uses it up.
pub fn read_scroll(
    player: &Player,
    scene: &Scene,
    rng: &mut (impl Roller + ?Sized),
) -> Option<Creature> {
    let at = free_squares(player, scene).next()?;
    Some(Creature::create(any_creature(rng)?, at, scene, rng).hostile(true))
}

/// Summons `count` creatures as a fnord does: each is a fresh draw from the ordinary pool, keeps
/// the attitude of its roster row, and arrives wandering.
pub fn from_pool(
    summoner: &Creature,
    count: u8,
    player: &Player,
    scene: &Scene,
    rng: &mut (impl Roller + ?Sized),
) -> Arrivals {
    place(summoner, count, player, scene, |at| {
        let kind = ordinary_creature(scene.difficulty, rng)?;
        Some(Creature::create(kind, at, scene, rng).wandering(true))
    })
}

/// Summons `count` hostile creatures of one kind, as an angel does.
pub fn of_kind(
    summoner: &Creature,
    kind: MonsterId,
    count: u8,
    player: &Player,
    scene: &Scene,
    rng: &mut (impl Roller + ?Sized),
) -> Arrivals {
    place(summoner, count, player, scene, |at| {
        Some(Creature::create(kind, at, scene, rng).hostile(true))
    })
}

fn place(
    summoner: &Creature,
    count: u8,
    player: &Player,
    scene: &Scene,
    make: impl FnMut(Point) -> Option<Creature>,
) -> Arrivals {
    let squares = free_squares(player, scene).filter(|&at| at != summoner.at).take(count.into());
    let mut arrivals = Arrivals::new();
    for creature in squares.filter_map(make) {
        arrivals.push(creature);
    }
    arrivals
}
