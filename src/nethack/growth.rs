//! Gaining levels, and growing into the next form.

use statblock::Roller;

use super::{
    Creature, GAIN_LEVEL_HIT_POINTS, MonsterId, grown_form, growth_threshold, level_limit,
    max_hp_after_kill,
};

/// How a monster comes out of a kill or a potion of gain level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Growth {
    /// Its level is the same, though its maximum hit points may have risen.
    SameLevel(Creature),
    /// It gained a level.
    NewLevel(Creature),
    /// It gained a level and became its next form, keeping its gender.
    NewForm(Creature),
    /// Its next form has been genocided, so growing killed it.
    Dies,
}

impl Growth {
    /// The monster afterwards, if it lives.
    pub fn survivor(self) -> Option<Creature> {
        match self {
            Self::SameLevel(grown) | Self::NewLevel(grown) | Self::NewForm(grown) => Some(grown),
            Self::Dies => None,
        }
    }
}

/// What killing a monster of `victim_level` does for the killer. Its current hit points stay.
pub fn after_kill(
    killer: &Creature,
    victim_level: u8,
    genocided: &[MonsterId],
    rng: &mut (impl Roller + ?Sized),
) -> Growth {
    let killer = killer.max_hp(max_hp_after_kill(killer.max_hp, killer.level, victim_level, rng));
    if killer.max_hp > growth_threshold(killer.level) && killer.level < level_limit(killer.species)
    {
        gain_level(killer, genocided)
    } else {
        Growth::SameLevel(killer)
    }
}

/// What a potion of gain level does for the monster that drinks it.
pub fn after_potion(
    drinker: &Creature,
    genocided: &[MonsterId],
    rng: &mut (impl Roller + ?Sized),
) -> Growth {
    let gain = rng.roll(GAIN_LEVEL_HIT_POINTS);
    let raised = |hp: u16| u16::try_from(gain.saturating_add(hp.into()).max(0)).unwrap_or(u16::MAX);
    gain_level(drinker.hp(raised(drinker.hp)).max_hp(raised(drinker.max_hp)), genocided)
}

fn gain_level(creature: Creature, genocided: &[MonsterId]) -> Growth {
    let creature = creature.level(creature.level.saturating_add(1));
    match grown_form(creature.species, creature.level) {
        None => Growth::NewLevel(creature),
        Some(form) if genocided.contains(&form) => Growth::Dies,
        Some(form) => Growth::NewForm(creature.species(form)),
    }
}
