//! Melee, in both directions, and the life drain.

use statblock::Roller;

use super::effects::damage;
use super::{
    Actor, Creature, Drain, Guards, Harm, Height, ItemId, Melee, Mishap, Player, Scene, WeaponBlow,
    blow_of, drained_hit_points, has_simple_attack, hits, is_fatal, is_guard, mishap_after_miss,
    random_drain, random_height, slowed_interval, step_height, touch_damage,
};
use crate::input::input;

/// The outcome of an attack, and both parties after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exchange<T> {
    /// What happened.
    pub outcome: T,
    /// The creature afterwards.
    pub creature: Creature,
    /// The player afterwards.
    pub player: Player,
}

/// How a creature's attack went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attack {
    /// It landed.
    #[non_exhaustive]
    Hit {
        /// The hit points that the blow itself cost.
        damage: i32,
        /// The life drain that followed.
        drain: Option<Drain>,
    },
    /// It missed.
    #[non_exhaustive]
    Miss {
        /// What went wrong for the creature. Goods that it drops are for the caller to place.
        mishap: Option<Mishap>,
        /// How the player's riposte went, if they had one at that height. Pass one that lands to
        /// [`land_blow`].
        riposte: Option<Swing>,
    },
    /// It has a sequence or a kind of melee that the pages do not describe, for the caller to run.
    Unspecified,
}

/// How the player's attack went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swing {
    /// It landed.
    Hit,
    /// It missed.
    Miss,
}

impl Swing {
    fn roll(player: &Player, defense: i32, rng: &mut (impl Roller + ?Sized)) -> Self {
        if hits(player.hit.into(), defense, rng) { Self::Hit } else { Self::Miss }
    }
}

/// Runs the attack sequence of a creature beside the player. There is no outcome if the sequence
/// has no attack, like the fnord's, or if the player has sanctuary.
pub fn attack(
    creature: &Creature,
    player: &Player,
    scene: &Scene,
    rng: &mut (impl Roller + ?Sized),
) -> Exchange<Option<Attack>> {
    let (mut creature, mut player) = (*creature, *player);
    let strikes = creature.kind.get().attack_sequence.iter().any(|&step| !is_guard(step));
    let outcome = (strikes && !player.has_sanctuary(scene)).then(|| {
        player.engage(&mut creature, Actor::Creatures);
        strike_player(&mut creature, &mut player, rng)
    });
    Exchange { outcome, creature, player }
}

fn strike_player(
    creature: &mut Creature,
    player: &mut Player,
    rng: &mut (impl Roller + ?Sized),
) -> Attack {
    let kind = creature.kind;
    if !has_simple_attack(kind) || !matches!(creature.melee, Melee::Physical | Melee::LifeDrain) {
        return Attack::Unspecified;
    }
    let height = random_height(rng);
    if !hits(kind.get().hit.into(), player.guards.defense(player.defense, height), rng) {
        return miss(creature, player, height, rng);
    }
    let damage =
        touch_damage(kind, player.absorption, player.displaced, player.physical_immune, rng);
    player.hp = player.hp.saturating_sub(damage);
    player.dead |= player.hp <= 0;
    let mut drain = None;
    if creature.melee == Melee::LifeDrain && !player.dead {
        (*player, drain) = drain_life(player, creature.level, rng);
    }
    Attack::Hit { damage, drain }
}

fn miss(
    creature: &mut Creature,
    player: &Player,
    height: Height,
    rng: &mut (impl Roller + ?Sized),
) -> Attack {
    let row = creature.kind.get();
    let mishap = mishap_after_miss(rng);
    match mishap {
        Some(Mishap::HurtsItself) => *creature = damage(creature, row.damage, Harm::Unstoppable),
        Some(Mishap::Slowed) => creature.interval = slowed_interval(creature.interval),
        Some(Mishap::DropsGoods) => *creature = creature.starting_item(None).random_items(0),
        None => {}
    }
    let riposte = (creature.is_alive() && player.guards.ripostes_at(height))
        .then(|| Swing::roll(player, row.defense.into(), rng));
    Attack::Miss { mishap, riposte }
}

/// The player after a life drain of this strength, and its kind unless they are immune.
///
/// Experience points are not lost with the levels, so the next award wins those back.
pub fn drain_life(
    player: &Player,
    strength: u8,
    rng: &mut (impl Roller + ?Sized),
) -> (Player, Option<Drain>) {
    if player.drain_immune {
        return (*player, None);
    }
    let lowered = |figure: i32| figure.saturating_sub(strength.into());
    let drain = random_drain(rng);
    let left = match drain {
        Drain::Body => {
            player.strength(lowered(player.strength)).constitution(lowered(player.constitution))
        }
        Drain::Levels => {
            let loss = drained_hit_points(strength, player.level, player.max_hp);
            player
                .level(lowered(player.level))
                .hp(player.hp.saturating_sub(loss))
                .max_hp(player.max_hp.saturating_sub(loss))
        }
    };
    let dies = is_fatal(drain, left.level, left.hp, left.strength, left.constitution);
    (left.dead(left.dead || dies), Some(drain))
}

input! {
    /// A blow that the player aims at a creature.
    pub struct Blow {
        /// Where it is aimed.
        height: Height = Height::Center,
        /// Where the creature has come to expect blows, and so puts its aimed guards.
        expected_height: Height = Height::Center,
        /// The weapon, or `None` for bare hands.
        weapon: Option<ItemId> = None,
        /// Whether the player has identified the weapon.
        identified: bool = false,
        /// The damage that the caller rolled for it.
        damage: u16 = 1,
    }
}

/// The player attacks a creature in melee.
pub fn player_attack(
    creature: &Creature,
    player: &Player,
    blow: &Blow,
    rng: &mut (impl Roller + ?Sized),
) -> Exchange<Swing> {
    let (mut creature, mut player) = (*creature, *player);
    player.engage(&mut creature, Actor::Player);
    let row = creature.kind.get();
    let guards = (row.attack_sequence.iter().filter(|&&step| is_guard(step)))
        .filter_map(|&step| step_height(step, blow.expected_height, rng))
        .fold(Guards::default(), Guards::block);
    let outcome = Swing::roll(&player, guards.defense(row.defense, blow.height), rng);
    if outcome == Swing::Hit {
        creature = land_blow(&creature, blow);
    }
    Exchange { outcome, creature, player }
}

/// A creature after a blow has hit it.
pub fn land_blow(creature: &Creature, blow: &Blow) -> Creature {
    match blow_of(blow.weapon, blow.identified, creature.kind) {
        WeaponBlow::Kills => creature.hp(0),
        WeaponBlow::Burns(amount) => damage(creature, amount, Harm::Fire),
        WeaponBlow::Deals(harm) => damage(creature, blow.damage, harm),
    }
}
