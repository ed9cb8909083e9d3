//! Curing confusion, stunning and blindness, and drinking to heal.

use statblock::Roller;

use super::{Action, Carried, Situation};
use crate::nethack::{
    Beatitude, CLEAR_HEAD_MEAT, Creature, HEALING_POTIONS, ItemId, TIN_CHANCE, TIN_OPENERS,
    drinks_to_cure_blindness, has_hands, is_unicorn,
};

pub(super) fn for_ailments(
    creature: &Creature,
    situation: &Situation,
    rng: &mut (impl Roller + ?Sized),
) -> Option<Action> {
    let dazed = creature.confused || creature.stunned;
    if (dazed || creature.blind)
        && let Some(horn) = horn(creature, situation)
    {
        return Some(horn);
    }
    if dazed && let Some(meal) = lizard(situation, rng) {
        return Some(meal);
    }
    if creature.blind && drinks_to_cure_blindness(creature.species) {
        return strongest_potion(situation);
    }
    None
}

fn horn(creature: &Creature, situation: &Situation) -> Option<Action> {
    if is_unicorn(creature.species) {
        return Some(Action::UseOwnHorn);
    }
    let horn = situation
        .find(|stack| stack.item == ItemId::UnicornHorn && stack.beatitude != Beatitude::Cursed);
    horn.filter(|_| has_hands(creature.species)).map(Action::Apply)
}

fn lizard(situation: &Situation, rng: &mut (impl Roller + ?Sized)) -> Option<Action> {
    let meat =
        |form| situation.find(|stack| stack.item == form && stack.species == Some(CLEAR_HEAD_MEAT));
    let meal = meat(ItemId::Corpse).or_else(|| {
        meat(ItemId::Tin).filter(|_| can_open_tins(situation.pack) && rng.chance(TIN_CHANCE))
    });
    meal.map(Action::Eat)
}

fn can_open_tins(pack: &[Carried]) -> bool {
    let opens = |stack: &Carried| TIN_OPENERS.contains(stack.item);
    match pack.iter().find(|stack| stack.welded) {
        Some(welded) => opens(welded),
        None => pack.iter().any(opens),
    }
}

pub(super) fn strongest_potion(situation: &Situation) -> Option<Action> {
    let carried = |&potion: &ItemId| situation.find(|stack| stack.item == potion);
    HEALING_POTIONS.iter().find_map(carried).map(Action::Quaff)
}
