//! The player, as creatures meet them.

use super::{
    Actor, Creature, DEFAULT_VITALS, Deity, Height, Scene, Terrain, engagement_alignment,
    melee_defense,
};
use crate::Point;
use crate::input::input;

input! {
    /// The player's character. Attributes are the current ones: nothing here changes their maxima.
    pub struct Player {
        /// Their square.
        at: Point = Point::ZERO,
        /// Experience level.
        level: i32 = DEFAULT_VITALS.level,
        /// Current hit points.
        hp: i32 = DEFAULT_VITALS.hp,
        /// Maximum hit points.
        max_hp: i32 = DEFAULT_VITALS.max_hp,
        /// Current strength.
        strength: i32 = DEFAULT_VITALS.strength,
        /// Current constitution.
        constitution: i32 = DEFAULT_VITALS.constitution,
        /// Current intelligence.
        intelligence: i32 = 0,
        /// Rises with lawful acts and falls with chaotic ones.
        alignment: i32 = 0,
        /// Whether they have been killed.
        dead: bool = false,
        /// Their skill at landing a blow.
        hit: i16 = 0,
        /// Their defense, before guards.
        defense: i16 = 0,
        /// What their armor takes off each blow.
        absorption: i16 = 0,
        /// The blocks and ripostes in their attack sequence.
        guards: Guards = Guards::default(),
        /// Whom they serve.
        patron: Option<Deity> = None,
        /// Where they last cast the sanctuary spell.
        sanctuary_at: Option<Point> = None,
        /// Whether they are invisible.
        invisible: bool = false,
        /// Whether they are displaced.
        displaced: bool = false,
        /// Whether they are alert.
        alert: bool = false,
        /// Whether they have true sight.
        true_sight: bool = false,
        /// Whether they are immune to physical damage.
        physical_immune: bool = false,
        /// Whether they are immune to negative energy.
        drain_immune: bool = false,
    }
}

impl Player {
    /// Whether the square underfoot shelters them: their patron's altar, or `sanctuary_at`.
    pub fn has_sanctuary(&self, scene: &Scene) -> bool {
        let underfoot = scene.square(self.at);
        let on_own_altar = underfoot.terrain == Terrain::Altar
            && self.patron.is_some()
            && underfoot.deity == self.patron;
        on_own_altar || self.sanctuary_at == Some(self.at)
    }

    /// Marks the two as having come to blows. Only the first time bears on alignment.
    pub(super) fn engage(&mut self, creature: &mut Creature, aggressor: Actor) {
        if !creature.engaged {
            creature.engaged = true;
            self.alignment = self.alignment.saturating_add(engagement_alignment(aggressor).into());
        }
    }
}

/// The blocks and ripostes of an attack sequence, by height. The default has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Guards {
    counts: [u8; Height::ALL.len()],
    ripostes: [bool; Height::ALL.len()],
}

impl Guards {
    /// These guards and one more block.
    #[must_use]
    pub const fn block(mut self, height: Height) -> Self {
        self.counts[height as usize] = self.counts[height as usize].saturating_add(1);
        self
    }

    /// These guards and one more riposte.
    #[must_use]
    pub const fn riposte(mut self, height: Height) -> Self {
        self.ripostes[height as usize] = true;
        self.block(height)
    }

    pub(super) fn ripostes_at(&self, height: Height) -> bool {
        self.ripostes[height as usize]
    }

    /// What these guards make of a plain `defense` against a blow at `height`.
    pub fn defense(&self, defense: i16, height: Height) -> i32 {
        let has_guards = self.counts.iter().any(|&count| count > 0);
        melee_defense(defense, self.counts[height as usize], has_guards)
    }
}
