//! Where a creature may go, and the two ways of moving that the pages describe.

use statblock::Roller;

use super::{
    Creature, Harm, Passage, Player, RANDOM_STEP_TRIES, Scene, random_offset, spirit_retreats,
    way_onto,
};
use crate::Point;

/// A move of one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The square reached.
    pub to: Point,
    /// How it got there. A door that it opens or smashes is for the caller to change.
    pub passage: Passage,
}

/// How the creature would get onto the square `to`, or `None` if it cannot.
pub fn try_enter(
    creature: &Creature,
    to: Point,
    player: &Player,
    scene: &Scene,
    rng: &mut (impl Roller + ?Sized),
) -> Option<Move> {
    let square = scene.square(to);
    if square.occupied || to == player.at || to == creature.at {
        return None;
    }
    let Creature { kind, intangible, confused, .. } = *creature;
    let fire_immune = creature.is_immune(Harm::Fire);
    let passage =
        way_onto(kind, square.terrain, square.secret, intangible, fire_immune, confused, rng)?;
    Some(Move { to, passage })
}

/// A step in a random direction, or `None` if every try is barred.
pub fn random_step(
    creature: &Creature,
    player: &Player,
    scene: &Scene,
    rng: &mut (impl Roller + ?Sized),
) -> Option<Move> {
    (0..RANDOM_STEP_TRIES).find_map(|_| {
        let to = creature.at.step(random_offset(rng).into())?;
        try_enter(creature, to, player, scene, rng)
    })
}

/// A spirit's move: straight at the player, or away when badly hurt. If the player is invisible or
/// the way is barred, it is a [`random_step`].
pub fn spirit_step(
    creature: &Creature,
    player: &Player,
    scene: &Scene,
    rng: &mut (impl Roller + ?Sized),
) -> Option<Move> {
    let heading = if spirit_retreats(creature.kind, creature.hp) {
        player.at.heading(creature.at)
    } else {
        creature.at.heading(player.at)
    };
    let ahead = creature.at.step(heading).filter(|_| !player.invisible);
    ahead
        .and_then(|to| try_enter(creature, to, player, scene, rng))
        .or_else(|| random_step(creature, player, scene, rng))
}
