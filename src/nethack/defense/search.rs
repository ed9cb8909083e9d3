//! Searching the pack for a defensive item.

use statblock::Roller;

use super::{Action, Carried, Chosen, Situation};
use crate::Point;
use crate::nethack::{
    Beatitude, Creature, ItemClass, ItemId, MonsterId, Post, SEARCH_STOP_CHANCE, can_dig_through,
    defensive_rank, has_eyes, has_hands, is_floater,
};

pub(super) fn pack(
    creature: &Creature,
    situation: &Situation,
    rng: &mut (impl Roller + ?Sized),
) -> Option<Action> {
    if !has_hands(creature.species) {
        return None;
    }
    let mut best: Option<(u8, Chosen)> = None;
    for (index, stack) in situation.pack.iter().enumerate() {
        if best.is_some() && rng.chance(SEARCH_STOP_CHANCE) {
            break;
        }
        if let Some(rank) = defensive_rank(creature.species, stack.item)
            && best.is_none_or(|(held, _)| rank < held)
            && is_usable(stack, creature, situation)
        {
            best = Some((rank, Chosen { index, item: stack.item }));
        }
    }
    best.map(|(_, chosen)| action(chosen, situation))
}

fn is_usable(stack: &Carried, creature: &Creature, situation: &Situation) -> bool {
    if stack.item.get().class == ItemClass::Wand && stack.charges <= 0 {
        return false;
    }
    let would_teleport = !(situation.level.no_teleport && creature.knows_teleport_traps);
    match stack.item {
        ItemId::WandOfDigging => would_dig(creature, situation),
        ItemId::WandOfTeleportation => would_teleport,
        ItemId::ScrollOfTeleportation => {
            let can_read = has_eyes(creature.species) && !creature.blind;
            // A cursed scroll would take it off the level.
            let deserts = stack.beatitude == Beatitude::Cursed && is_on_duty(creature);
            would_teleport && can_read && !deserts
        }
        _ => true,
    }
}

fn is_on_duty(creature: &Creature) -> bool {
    creature.post.is_some_and(|post| post != Post::Shopkeeper { in_shop: false })
}

fn would_dig(creature: &Creature, situation: &Situation) -> bool {
    let level = &situation.level;
    let stays = creature.stuck
        || creature.post.is_some()
        || is_floater(creature.species)
        || (creature.species == MonsterId::VladTheImpaler && level.vlads_tower);
    let level_forbids = level.sokoban || level.bottom || level.endgame;
    !stays
        && !level_forbids
        && can_dig_through(situation.ground, situation.square(Point::ZERO).trap)
}

fn action(chosen: Chosen, situation: &Situation) -> Action {
    let has_amulet = situation.pack.iter().any(|stack| stack.item == ItemId::AmuletOfYendor);
    match chosen.item.get().class {
        _ if chosen.item == ItemId::WandOfTeleportation && has_amulet => Action::ZapAtHero(chosen),
        ItemClass::Wand => Action::Zap(chosen),
        ItemClass::Scroll => Action::Read(chosen),
        ItemClass::Potion => Action::Quaff(chosen),
        ItemClass::Food => Action::Eat(chosen),
        _ => Action::Apply(chosen),
    }
}

/// No eyeless species or floater has both the wits and the hands to get this far through `decide`.
#[cfg(test)]
mod tests {
    use super::*;

    fn usable(item: ItemId, species: MonsterId) -> bool {
        is_usable(&Carried::of(item), &Creature::of(species), &Situation::default())
    }

    #[test]
    fn only_the_scroll_of_teleportation_needs_eyes() {
        assert!(usable(ItemId::ScrollOfTeleportation, MonsterId::FloatingEye));
        assert!(!usable(ItemId::ScrollOfTeleportation, MonsterId::YellowLight));
        assert!(usable(ItemId::ScrollOfCreateMonster, MonsterId::YellowLight));
        assert!(usable(ItemId::WandOfTeleportation, MonsterId::YellowLight));
    }

    #[test]
    fn a_floater_does_not_dig_though_other_fliers_do() {
        let species = [MonsterId::FloatingEye, MonsterId::BlackLight, MonsterId::Ghost];
        assert_eq!(
            species.map(|monster| usable(ItemId::WandOfDigging, monster)),
            [false, false, true]
        );
    }
}
