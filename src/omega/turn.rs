//! A creature's turn, which Omega calls a pulse.

use statblock::Roller;

use super::combat::{self, Attack};
use super::movement::{Move, random_step, spirit_step};
use super::special::{self, SpecialAction};
use super::{
    Actor, Creature, MOVE_AFTER_RANGED_CHANCE, Movement, Player, Ranged, Scene, Special, Trait,
    hp_after_resting, next_due_tick, passes_special_check, tries_ranged,
};

/// What happened in one pulse, in the order of the fields, and the state that it leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pulse {
    /// The ranged attack that it tried, for the caller to resolve. [`Ranged::None`] is an empty
    /// attempt, which does nothing but engage it.
    pub ranged: Option<Ranged>,
    /// Its move or its melee.
    pub act: Option<Act>,
    /// Whether it picks up whatever lies on its square.
    pub picks_up: bool,
    /// Its special action.
    pub special: Option<SpecialAction>,
    /// The creature afterwards, with its next due tick.
    pub creature: Creature,
    /// The player afterwards.
    pub player: Player,
}

/// The main act of a pulse. No pulse both moves and attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Act {
    /// It moved.
    Moves(Move),
    /// It moves in a way that the pages do not describe, for the caller to carry out.
    MovesUnspecified(Movement),
    /// It attacked the player.
    Attacks(Attack),
}

/// Runs the pulse of a creature whose due tick has come. Nothing happens if either party is dead.
pub fn pulse(
    creature: &Creature,
    player: &Player,
    scene: &Scene,
    rng: &mut (impl Roller + ?Sized),
) -> Pulse {
    let mut pulse = Pulse {
        ranged: None,
        act: None,
        picks_up: false,
        special: None,
        creature: *creature,
        player: *player,
    };
    if creature.is_alive() && !player.dead {
        pulse.run(scene, rng);
    }
    pulse
}

impl Pulse {
    fn run(&mut self, scene: &Scene, rng: &mut (impl Roller + ?Sized)) {
        let creature = &mut self.creature;
        let distance = creature.at.distance(self.player.at);
        creature.due_tick = next_due_tick(creature.due_tick, creature.interval);
        creature.hp = hp_after_resting(creature.kind, creature.hp, scene.minute);
        creature.awake |= distance <= creature.wakeup.into();
        if !creature.awake {
            return;
        }
        if creature.wandering {
            self.wander(distance, scene, rng);
        } else {
            self.confront(distance, scene, rng);
        }
        if !self.creature.is_alive() || self.player.dead {
            return;
        }
        self.picks_up = self.creature.is(Trait::Greedy);
        if self.creature.special != Special::None
            && passes_special_check(self.creature.level, distance, rng)
            && !self.player.has_sanctuary(scene)
        {
            self.special = special::act(&mut self.creature, distance, &self.player, scene, rng);
        }
    }

    fn seeks_player(&self) -> bool {
        self.creature.hostile || self.creature.is(Trait::Needy)
    }

    fn wander(&mut self, distance: u32, scene: &Scene, rng: &mut (impl Roller + ?Sized)) {
        if self.creature.is(Trait::Mobile) {
            self.take(random_step(&self.creature, &self.player, scene, rng));
        }
        if distance <= self.creature.kind.get().sense.into() && self.seeks_player() {
            self.creature.wandering = false;
        }
    }

    fn confront(&mut self, distance: u32, scene: &Scene, rng: &mut (impl Roller + ?Sized)) {
        let kind = self.creature.kind;
        let sheltered = self.player.has_sanctuary(scene);
        let aims = self.creature.hostile
            && tries_ranged(kind, distance, rng)
            && scene.clear_line
            && !self.player.invisible;
        if aims && !sheltered {
            self.ranged = Some(kind.get().ranged);
            self.player.engage(&mut self.creature, Actor::Creatures);
        }
        if self.seeks_player() && self.creature.is(Trait::Mobile) && distance > 1 {
            // Sanctuary has no bearing on moving, so an attempt that it cancels still counts.
            if !aims || rng.chance(MOVE_AFTER_RANGED_CHANCE) {
                self.advance(scene, rng);
            }
        } else if self.creature.hostile && distance == 1 {
            let exchange = combat::attack(&self.creature, &self.player, scene, rng);
            (self.creature, self.player) = (exchange.creature, exchange.player);
            self.act = exchange.outcome.map(Act::Attacks);
        }
    }

    fn advance(&mut self, scene: &Scene, rng: &mut (impl Roller + ?Sized)) {
        match self.creature.kind.get().movement {
            Movement::None => {}
            Movement::Spirit => self.take(spirit_step(&self.creature, &self.player, scene, rng)),
            Movement::Random => self.take(random_step(&self.creature, &self.player, scene, rng)),
            other => self.act = Some(Act::MovesUnspecified(other)),
        }
    }

    fn take(&mut self, step: Option<Move>) {
        if let Some(step) = step {
            self.creature.at = step.to;
            self.act = Some(Act::Moves(step));
        }
    }
}
