//! What a gold dragon leaves.

use statblock::Roller;

use super::Armor;
use crate::input::input;
use crate::nethack::{
    GOLD_ARMOR_SPECIES, Level, MonsterId, Reading, dragon_leaves_corpse, leaves_scales,
    statue_holds_scales,
};

/// How a dragon dies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// In any way not listed here.
    Slain,
    /// At the hero's hands, in a pit under a boulder.
    SlainUnderBoulder,
    /// By disintegration.
    Disintegrated,
    /// Inside something that swallowed it.
    Digested,
    /// By turning to stone.
    Petrified,
}

input! {
    /// The death of a gold dragon.
    pub struct Death {
        /// How it dies.
        cause: Cause = Cause::Slain,
        /// Whether it is a baby gold dragon.
        baby: bool = false,
        /// Whether it has been brought back before, by undead turning, from a statue or otherwise.
        revived: bool = false,
        /// Whether it is a clone.
        cloned: bool = false,
        /// Whether it dies inside rock, a wall or other solid terrain.
        in_solid_terrain: bool = false,
    }
}

/// What is left of a dragon, besides what it carried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remains {
    /// Not even a corpse.
    Nothing,
    /// A corpse, and any scales beside it.
    Corpse(Option<Armor>),
    /// A statue, and any new scales inside it.
    Statue(Option<Armor>),
}

impl Remains {
    /// The scales, wherever they are.
    pub fn scales(self) -> Option<Armor> {
        match self {
            Self::Nothing => None,
            Self::Corpse(scales) | Self::Statue(scales) => scales,
        }
    }
}

/// Rolls what a gold dragon leaves. By the page, only disintegration leaves nothing.
pub fn remains(
    death: &Death,
    level: &Level,
    reading: Reading,
    rng: &mut (impl Roller + ?Sized),
) -> Remains {
    let species = if death.baby { MonsterId::BabyGoldDragon } else { GOLD_ARMOR_SPECIES };
    let lost = matches!(death.cause, Cause::Digested | Cause::SlainUnderBoulder)
        || death.in_solid_terrain
        || level.rogue
        || level.tutorial;
    match death.cause {
        Cause::Petrified => Remains::Statue(
            statue_holds_scales(species, death.revived, reading, rng).then(Armor::default),
        ),
        Cause::Disintegrated => Remains::Nothing,
        _ if !dragon_leaves_corpse(lost, death.cloned, reading, rng) => Remains::Nothing,
        Cause::Slain | Cause::SlainUnderBoulder | Cause::Digested => {
            Remains::Corpse(leaves_scales(species, death.revived, rng).then(Armor::default))
        }
    }
}
