//! Making a monster and giving it its items.

use statblock::Roller;

use super::{
    Creature, Gender, Hero, Level, MonsterClass, MonsterId, Outfitting, Reading,
    StartingInventoryList, Trait, adjusted_level, gnome_starts_peaceful, random_gender,
    starting_hit_points, starting_inventory,
};
use crate::input::input;

/// What calls a monster into being.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// Ordinary generation, or a summons.
    Random,
    /// A map that asks for a gender, as those of the Mines do in asking for a gnome lord.
    Map(Gender),
    /// The filling of a throne room, whose court is hostile to everyone.
    Court,
}

/// [`create_with_reading`] on the default reading.
pub fn create(
    species: MonsterId,
    origin: Origin,
    hero: &Hero,
    level: &Level,
    rng: &mut (impl Roller + ?Sized),
) -> Creature {
    create_with_reading(species, origin, hero, level, Reading::default(), rng)
}

/// Rolls a monster's gender, attitude, level and hit points.
///
/// The rules of peacefulness are those of gnomes. Any other species is peaceful only if it always
/// is.
pub fn create_with_reading(
    species: MonsterId,
    origin: Origin,
    hero: &Hero,
    level: &Level,
    reading: Reading,
    rng: &mut (impl Roller + ?Sized),
) -> Creature {
    let gender = match origin {
        Origin::Map(gender) => gender,
        Origin::Random | Origin::Court => random_gender(species, rng),
    };
    let peaceful = origin != Origin::Court && is_peaceful(species, hero, reading, rng);
    let own_level = adjusted_level(species, level.difficulty, hero.level);
    let hp = starting_hit_points(species, own_level, level.endgame, rng);
    Creature::of(species).gender(gender).peaceful(peaceful).level(own_level).hp(hp).max_hp(hp)
}

fn is_peaceful(
    species: MonsterId,
    hero: &Hero,
    reading: Reading,
    rng: &mut (impl Roller + ?Sized),
) -> bool {
    match species.get().class {
        MonsterClass::Gnome => gnome_starts_peaceful(
            hero.race,
            hero.turned_neutral,
            hero.alignment_record,
            reading,
            rng,
        ),
        _ => species.get().traits.contains(Trait::Peaceful),
    }
}

input! {
    /// When and where a monster appears.
    pub struct Arrival {
        /// Whether it is placed as the level is made, and not later.
        with_level: bool = false,
        /// Whether its square is lit.
        square_lit: bool = true,
    }
}

impl Outfitting {
    fn new(creature: &Creature, arrival: &Arrival, hero: &Hero, level: &Level) -> Self {
        Self {
            rogue_level: level.rogue,
            no_teleport: level.no_teleport,
            creating_mines_level: level.mines && arrival.with_level,
            square_lit: arrival.square_lit,
            peaceful: creature.peaceful,
            hero_sees_invisible: hero.sees_invisible,
            reading: Reading::default(),
        }
    }
}

impl Default for Outfitting {
    fn default() -> Self {
        Self::new(&Creature::default(), &Arrival::default(), &Hero::default(), &Level::default())
    }
}

/// Rolls what a new monster carries, in the order that it receives it. See [`starting_inventory`].
pub fn equip(
    creature: &Creature,
    arrival: &Arrival,
    hero: &Hero,
    level: &Level,
    reading: Reading,
    rng: &mut (impl Roller + ?Sized),
) -> StartingInventoryList {
    let at = Outfitting { reading, ..Outfitting::new(creature, arrival, hero, level) };
    starting_inventory(creature.species, creature.level, at, rng)
}
