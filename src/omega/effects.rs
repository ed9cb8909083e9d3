//! What damage and magic do to a creature.

use super::{
    Creature, ENCHANTED_SLEEP_WAKEUP, Harm, Melee, Special, dispel_works, frightened_interval,
};

/// A creature after damage is aimed at it. It wakes and turns hostile even if it is immune.
pub fn damage(creature: &Creature, amount: u16, harm: Harm) -> Creature {
    let loss = if creature.is_immune(harm) { 0 } else { amount };
    creature.awake(true).hostile(true).hp(creature.hp.saturating_sub(loss))
}

/// A creature after a dispel of this blessing. One that works leaves a phantom visible and solid,
/// with no immunities, no drain and no surprise.
pub fn dispel(creature: &Creature, blessing: i8) -> Creature {
    if !dispel_works(blessing, creature.level) {
        return *creature;
    }
    let mut stripped = creature.dispelled(true).invisible(false).intangible(false);
    if stripped.melee == Melee::LifeDrain {
        stripped.melee = Melee::Physical;
    }
    if stripped.special == Special::Surprise {
        stripped.special = Special::None;
    }
    stripped
}

/// How a creature takes a fear effect. Either way its interval shortens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fright {
    /// It is immune, and stays.
    Stands(Creature),
    /// It flees, which is for the caller to carry out.
    Flees(Creature),
}

/// Aims a fear effect at a creature.
pub fn frighten(creature: &Creature) -> Fright {
    let hastened = creature.interval(frightened_interval(creature.interval));
    if creature.is_immune(Harm::Fear) { Fright::Stands(hastened) } else { Fright::Flees(hastened) }
}

/// A source of magical sleep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sleep {
    /// Sleep aimed at one creature, which immunity stops.
    Aimed,
    /// A blessed staff of sleep, which takes every creature on the level, immune or not.
    BlessedStaff,
}

/// A creature after magical sleep.
pub fn put_to_sleep(creature: &Creature, source: Sleep) -> Creature {
    match source {
        Sleep::Aimed if creature.is_immune(Harm::Sleep) => *creature,
        Sleep::Aimed => creature.awake(false),
        Sleep::BlessedStaff => creature.awake(false).wakeup(ENCHANTED_SLEEP_WAKEUP),
    }
}
