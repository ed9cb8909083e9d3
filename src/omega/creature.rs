//! One creature on the map.

use statblock::Roller;

use super::{
    Deity, Harm, ItemId, Melee, MonsterId, Scene, Special, Trait, feels_terrain, first_due_tick,
    random_item_count, starting_deity, starts_awake,
};
use crate::Point;
use crate::input::input;

const FNORD: MonsterId = MonsterId::Fnord;

input! {
    /// One creature: its roster row, and whatever has changed since it was made.
    ///
    /// Start from [`Creature::of`] or [`Creature::create`]. The default is a fnord.
    pub struct Creature {
        /// Its roster row. Setting this alone leaves the fields below as they were.
        kind: MonsterId = FNORD,
        /// Its square.
        at: Point = Point::ZERO,
        /// Hit points. It is dead at 0.
        hp: u16 = FNORD.get().hp,
        /// Current level.
        level: u8 = FNORD.get().level,
        /// Ticks from one pulse to the next.
        interval: u8 = FNORD.get().action_interval,
        /// The tick of its next pulse.
        due_tick: u8 = 0,
        /// How near the player must come to wake it.
        wakeup: u8 = FNORD.get().wakeup,
        /// What its melee hits do.
        melee: Melee = FNORD.get().melee,
        /// Its special action.
        special: Special = FNORD.get().special,
        /// Whom it serves, if it is an angel.
        deity: Option<Deity> = None,
        /// The starting item of its kind, while it still has it.
        starting_item: Option<ItemId> = FNORD.get().starting_item,
        /// How many of the random items that it was made with it still has.
        random_items: u16 = 0,
        /// Whether it is awake.
        awake: bool = true,
        /// Whether it is hostile.
        hostile: bool = FNORD.get().traits.contains(Trait::Hostile),
        /// Whether it has yet to notice the player.
        wandering: bool = FNORD.get().traits.contains(Trait::Wandering),
        /// Whether it is invisible.
        invisible: bool = FNORD.get().traits.contains(Trait::Invisible),
        /// Whether it is intangible.
        intangible: bool = FNORD.get().traits.contains(Trait::Intangible),
        /// Whether it is confused.
        confused: bool = false,
        /// Whether it and the player have come to blows.
        engaged: bool = false,
        /// Whether a dispel has stripped its immunities.
        dispelled: bool = false,
    }
}

impl Creature {
    /// A creature just as its roster row has it, and awake.
    pub fn of(kind: MonsterId) -> Self {
        let row = kind.get();
        Self {
            kind,
            hp: row.hp,
            level: row.level,
            interval: row.action_interval,
            wakeup: row.wakeup,
            melee: row.melee,
            special: row.special,
            starting_item: row.starting_item,
            hostile: row.traits.contains(Trait::Hostile),
            wandering: row.traits.contains(Trait::Wandering),
            invisible: row.traits.contains(Trait::Invisible),
            intangible: row.traits.contains(Trait::Intangible),
            ..Self::default()
        }
    }

    /// Makes a creature as the game does, rolling its deity, its sleep and its number of items.
    pub fn create(
        kind: MonsterId,
        at: Point,
        scene: &Scene,
        rng: &mut (impl Roller + ?Sized),
    ) -> Self {
        Self::of(kind)
            .at(at)
            .due_tick(first_due_tick(scene.tick))
            .deity(starting_deity(kind, scene.temple, rng))
            .awake(starts_awake(kind, rng))
            .random_items(random_item_count(kind, rng))
    }

    /// Whether it has any hit points left.
    pub fn is_alive(&self) -> bool {
        self.hp > 0
    }

    /// Whether it shrugs off this kind of harm.
    pub fn is_immune(&self, harm: Harm) -> bool {
        !self.dispelled && self.kind.get().immunities.contains(harm)
    }

    /// Whether it sets off traps and suffers the effects of terrain.
    pub fn feels_terrain(&self) -> bool {
        feels_terrain(self.kind, self.intangible)
    }

    /// Whether its roster row has a trait. Those that can change are fields instead.
    pub(super) fn is(&self, wanted: Trait) -> bool {
        self.kind.get().traits.contains(wanted)
    }
}
