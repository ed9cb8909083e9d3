//! Special actions: the fnord's summons, the phantom's surprise and the angel's host.

use statblock::Roller;

use super::summoning::{Arrivals, from_pool, of_kind};
use super::{
    Creature, HOST_SIZE, Player, Scene, Special, angel_takes_offence, fnord_summons, host_creature,
};

/// What a special action did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SpecialAction {
    /// A fnord summoned. There are no arrivals if no square was free.
    Summons(Arrivals),
    /// An angel called its host, and can never do so again, even if none of it could land.
    Host(Arrivals),
    /// A phantom gave up its invisibility.
    Surprise {
        /// Whether the player, not being alert, loses their next action.
        action_lost: bool,
    },
    /// The creature gets an action that the pages do not describe, for the caller to carry out.
    Unspecified(Special),
}

/// Does the special action of a creature that has passed the special check. `distance` is the one
/// measured at the start of the pulse.
pub(super) fn act(
    creature: &mut Creature,
    distance: u32,
    player: &Player,
    scene: &Scene,
    rng: &mut (impl Roller + ?Sized),
) -> Option<SpecialAction> {
    match creature.special {
        Special::None => None,
        Special::Summon => match fnord_summons(distance, rng) {
            0 => None,
            count => Some(SpecialAction::Summons(from_pool(creature, count, player, scene, rng))),
        },
        Special::Surprise => surprise(creature, player),
        Special::HeavenlyHost => call_host(creature, player, scene, rng),
        other => Some(SpecialAction::Unspecified(other)),
    }
}

fn surprise(creature: &mut Creature, player: &Player) -> Option<SpecialAction> {
    if !(creature.engaged && creature.hostile && creature.invisible) || player.true_sight {
        return None;
    }
    creature.invisible = false;
    Some(SpecialAction::Surprise { action_lost: !player.alert })
}

fn call_host(
    angel: &mut Creature,
    player: &Player,
    scene: &Scene,
    rng: &mut (impl Roller + ?Sized),
) -> Option<SpecialAction> {
    angel.hostile |= angel.deity.is_some_and(|deity| angel_takes_offence(deity, player.patron));
    if !angel.hostile {
        return None;
    }
    angel.special = Special::None;
    let kind = host_creature(angel.level);
    Some(SpecialAction::Host(of_kind(angel, kind, HOST_SIZE, player, scene, rng)))
}
