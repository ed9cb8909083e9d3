//! The monster, the hero and the level, as the behaviour takes them.

use statblock::Roller;

use super::{
    Gender, ItemId, MonsterId, Race, Reading, attacks_at_range, collects, experience,
    looks_for_items, monster_name,
};
use crate::input::input;

input! {
    /// One monster. Start from [`Creature::of`], or roll one with
    /// [`create`](super::creation::create).
    pub struct Creature {
        /// What it is.
        species: MonsterId = MonsterId::GnomeLeader,
        /// Picks its name.
        gender: Gender = Gender::Neutral,
        /// Its own level, which may differ from the base level of its species.
        level: u8 = MonsterId::GnomeLeader.get().level,
        /// Current hit points.
        hp: u16 = 1,
        /// Maximum hit points.
        max_hp: u16 = 1,
        /// Whether it is at peace with the hero.
        peaceful: bool = false,
        /// Whether it is confused.
        confused: bool = false,
        /// Whether it is stunned.
        stunned: bool = false,
        /// Whether it is blind.
        blind: bool = false,
        /// Whether it is running from the hero.
        fleeing: bool = false,
        /// Whether it holds the hero or is held by them.
        stuck: bool = false,
        /// Whether the hero is inside it.
        engulfing: bool = false,
        /// The post that it has taken up. Its species alone gives it none.
        post: Option<Post> = None,
        /// Whether it knows teleportation traps, which is also how it knows a no-teleport level.
        knows_teleport_traps: bool = false,
    }
}

/// A duty that ties a monster to its level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Post {
    /// It keeps a shop.
    Shopkeeper {
        /// Whether it stands in that shop.
        in_shop: bool,
    },
    /// It guards a vault.
    VaultGuard,
    /// It tends a temple.
    TemplePriest,
}

impl Creature {
    /// A hostile, unhurt monster at the base level of its species, with one hit point.
    pub fn of(species: MonsterId) -> Self {
        Self::default().species(species).level(species.get().level)
    }

    /// What it is called, by its gender.
    pub fn name(&self) -> &'static str {
        monster_name(self.species, self.gender)
    }

    /// What killing it is worth while it wears no armor. [`experience`] takes any armor class.
    pub fn worth(&self, reading: Reading) -> u32 {
        experience(self.species, self.level, self.species.get().ac, reading)
    }

    /// Whether it picks up `item` on this move.
    pub fn picks_up(&self, item: ItemId, rng: &mut (impl Roller + ?Sized)) -> bool {
        collects(self.species, item) && looks_for_items(self.peaceful, rng)
    }

    /// Whether it would turn missiles, wands and the like on a hero at a distance.
    pub fn attacks_at_range(&self) -> bool {
        !self.peaceful && attacks_at_range(self.species, self.fleeing)
    }
}

input! {
    /// The player's character.
    pub struct Hero {
        /// Decides which gnomes are friendly.
        race: Race = Race::Human,
        /// Experience level.
        level: u8 = 1,
        /// Whether an elf or an orc, chaotic by birth, has become neutral. Only
        /// [`Reading::Game`] heeds it.
        turned_neutral: bool = false,
        /// How well they stand with their god.
        alignment_record: i32 = 0,
        /// Whether they can see invisible monsters.
        sees_invisible: bool = false,
        /// Whether they are confused.
        confused: bool = false,
        /// Whether they are stunned.
        stunned: bool = false,
        /// Whether they are unconscious.
        unconscious: bool = false,
        /// Whether they carry any gold.
        has_gold: bool = false,
        /// Whether a cloak covers their body armor.
        wears_cloak: bool = false,
        /// Whether they can pick the form that they polymorph into.
        polymorph_control: bool = false,
        /// Whether they cannot polymorph at all.
        unchanging: bool = false,
    }
}

input! {
    /// A dungeon level.
    pub struct Level {
        /// Normally its depth.
        difficulty: u8 = 1,
        /// Whether it is in the Gnomish Mines.
        mines: bool = false,
        /// Whether it is in Sokoban.
        sokoban: bool = false,
        /// Whether it is in Vlad's Tower.
        vlads_tower: bool = false,
        /// Whether it is the Rogue level.
        rogue: bool = false,
        /// Whether it is in the tutorial.
        tutorial: bool = false,
        /// Whether it is one of the Planes.
        endgame: bool = false,
        /// Whether it is the last level of its branch.
        bottom: bool = false,
        /// Whether teleporting on it is blocked.
        no_teleport: bool = false,
        /// Whether a hole or a trap door here leads to a lower level.
        things_fall: bool = true,
        /// Whether there is a chest anywhere on it.
        has_chest: bool = false,
    }
}
