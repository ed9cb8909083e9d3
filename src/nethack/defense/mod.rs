//! A monster's decision to defend itself, as NetHack 3.6.6 makes it.

mod cure;
mod escape;
mod search;
mod situation;

use statblock::Roller;

pub use self::situation::{Bystander, Carried, Situation, Square, Stairs};
use super::{
    BUGLE_REACH, Creature, DEFENSE_RANGE_SQUARED, ItemId, Level, Reading, Trap, answers_bugle,
    blows_bugle, has_hands, is_badly_hurt, understands_items,
};
use crate::Point;

/// What a monster decides to do. Carrying it out is up to the caller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// A unicorn uses its own horn.
    UseOwnHorn,
    /// It applies a unicorn horn, or blows a bugle.
    Apply(Chosen),
    /// It eats a lizard, fresh or tinned.
    Eat(Chosen),
    /// It drinks a potion.
    Quaff(Chosen),
    /// It reads a scroll.
    Read(Chosen),
    /// It zaps a wand for its own good.
    Zap(Chosen),
    /// It zaps a wand of teleportation at the hero, because it has the Amulet of Yendor.
    ZapAtHero(Chosen),
    /// It leaves by the stairs or ladder underfoot.
    TakeStairs(Stairs),
    /// It steps into a trap.
    EnterTrap {
        /// The offset to the trap's square.
        at: Point,
        /// What is there.
        trap: Trap,
    },
}

impl Action {
    /// The stack that the action uses, if any.
    pub fn chosen(self) -> Option<Chosen> {
        match self {
            Self::Apply(chosen)
            | Self::Eat(chosen)
            | Self::Quaff(chosen)
            | Self::Read(chosen)
            | Self::Zap(chosen)
            | Self::ZapAtHero(chosen) => Some(chosen),
            Self::UseOwnHorn | Self::TakeStairs(_) | Self::EnterTrap { .. } => None,
        }
    }
}

/// One stack of a monster's pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chosen {
    /// Its index in [`Situation::pack`](Situation#structfield.pack).
    pub index: usize,
    /// What it holds.
    pub item: ItemId,
}

/// Picks a monster's defense, if any. Call it only for one that can take its turn.
///
/// Within range of the hero it first cures what it can. Then, only if badly hurt, a peaceful one
/// drinks a healing potion, and a hostile one tries a bugle, a way out, and last its pack.
pub fn decide(
    creature: &Creature,
    situation: &Situation,
    reading: Reading,
    rng: &mut (impl Roller + ?Sized),
) -> Option<Action> {
    let in_range = situation.believed_hero.length_squared() <= u64::from(DEFENSE_RANGE_SQUARED);
    if !understands_items(creature.species) || !in_range || creature.engulfing {
        return None;
    }
    if let Some(cure) = cure::for_ailments(creature, situation, rng) {
        return Some(cure);
    }
    if !is_badly_hurt(creature.hp, creature.max_hp, situation.hero.level, reading) {
        return None;
    }
    if creature.peaceful {
        return cure::strongest_potion(situation).filter(|_| has_hands(creature.species));
    }
    bugle(creature, situation)
        .or_else(|| escape::way_out(creature, situation))
        .or_else(|| search::pack(creature, situation, rng))
}

fn bugle(creature: &Creature, situation: &Situation) -> Option<Action> {
    let needs_waking = |other: &Bystander| {
        other.helpless
            && answers_bugle(other.species)
            && other.at.distance(Point::ZERO) <= u32::from(BUGLE_REACH)
    };
    if !blows_bugle(creature.species) || !situation.bystanders.iter().any(needs_waking) {
        return None;
    }
    situation.find(|stack| stack.item == ItemId::Bugle).map(Action::Apply)
}

/// A monster after it tries to teleport. A blocked attempt teaches it not to try here again.
pub fn after_teleport_attempt(creature: &Creature, level: &Level) -> Creature {
    creature.knows_teleport_traps(creature.knows_teleport_traps || level.no_teleport)
}
