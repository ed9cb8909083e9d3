//! Throne rooms: filling the court, and summoning from it.

use statblock::Roller;

use super::creation::{Origin, create_with_reading};
use super::{Creature, Hero, LAST_SUMMONS_CHANCE, Level, Reading, court_gnome, looting_summons};

/// One member of a court.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Courtier {
    /// A member of the gnome class.
    Gnome(Creature),
    /// A monster of some other class, for the caller to pick.
    OtherClass,
}

/// Fills one square of a throne room. A gnome there is hostile, whatever the hero's race.
pub fn fill_square(hero: &Hero, level: &Level, rng: &mut (impl Roller + ?Sized)) -> Courtier {
    courtier(Origin::Court, hero, level, Reading::default(), rng)
}

/// What looting a throne brings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Looting {
    /// Nobody comes.
    Nothing,
    /// A courtier comes.
    Summons(Courtier),
    /// A courtier comes, and the throne will summon no more.
    LastSummons(Courtier),
}

/// [`loot_with_reading`] on the default reading.
pub fn loot(hero: &Hero, level: &Level, rng: &mut (impl Roller + ?Sized)) -> Looting {
    loot_with_reading(hero, level, Reading::default(), rng)
}

/// One attempt to loot a throne. Whoever comes is peaceful or not by the usual rules.
pub fn loot_with_reading(
    hero: &Hero,
    level: &Level,
    reading: Reading,
    rng: &mut (impl Roller + ?Sized),
) -> Looting {
    if !looting_summons(hero.confused, hero.has_gold, level.has_chest, rng) {
        return Looting::Nothing;
    }
    let courtier = courtier(Origin::Random, hero, level, reading, rng);
    if rng.chance(LAST_SUMMONS_CHANCE) {
        Looting::LastSummons(courtier)
    } else {
        Looting::Summons(courtier)
    }
}

fn courtier(
    origin: Origin,
    hero: &Hero,
    level: &Level,
    reading: Reading,
    rng: &mut (impl Roller + ?Sized),
) -> Courtier {
    match court_gnome(level.difficulty, hero.level, rng) {
        Some(species) => {
            Courtier::Gnome(create_with_reading(species, origin, hero, level, reading, rng))
        }
        None => Courtier::OtherClass,
    }
}
