//! The decision to defend, up to and including the bugle.

use statblock_bestiary::Point;
use statblock_bestiary::nethack::ItemId::*;
use statblock_bestiary::nethack::defense::{self, Action, Bystander, Carried, Situation, Stairs};
use statblock_bestiary::nethack::*;

use crate::support::{certain, odds_that};

pub fn hurt(species: MonsterId) -> Creature {
    Creature::of(species).hp(1).max_hp(100)
}

#[track_caller]
pub fn decision(creature: Creature, situation: Situation) -> Option<Action> {
    certain(|rng| defense::decide(&creature, &situation, Reading::Page, rng))
}

#[track_caller]
pub fn used(creature: Creature, situation: Situation, pack: &[Carried]) -> Option<ItemId> {
    decision(creature, situation.pack(pack)).map(|action| action.chosen().unwrap().item)
}

#[track_caller]
fn uses(creature: Creature, pack: &[Carried]) -> Option<ItemId> {
    used(creature, Situation::default(), pack)
}

fn lizard(form: ItemId) -> Carried {
    Carried::of(form).species(Some(MonsterId::Lizard))
}

#[test]
fn only_animals_and_the_mindless_never_act() {
    let stairs = Situation::default().stairs(Some(Stairs::Up));
    for species in [MonsterId::Jackal, MonsterId::GnomeZombie] {
        assert_eq!(decision(hurt(species), stairs), None);
    }
    for species in [MonsterId::Ghost, MonsterId::KeystoneKop] {
        assert_eq!(uses(hurt(species), &[Carried::of(PotionOfHealing)]), Some(PotionOfHealing));
    }
}

#[test]
fn the_range_is_a_circle_and_an_engulfer_never_acts() {
    let stairs = Situation::default().stairs(Some(Stairs::Up));
    let gnome = hurt(MonsterId::Gnome);
    let acts = |(x, y)| decision(gnome, stairs.believed_hero(Point::new(x, y))).is_some();
    let offsets = [(5, 0), (-3, 4), (5, 1), (4, -4), (i32::MIN, i32::MIN)];
    assert_eq!(offsets.map(acts), [true, true, false, false, false]);
    assert_eq!(decision(gnome.engulfing(true), stairs), None);
}

#[test]
fn a_horn_needs_hands_and_no_curse_but_a_unicorn_has_its_own() {
    let (gnome, horn) = (Creature::default(), Carried::of(UnicornHorn));
    for ailing in [gnome.confused(true), gnome.stunned(true), gnome.blind(true)] {
        assert_eq!(uses(ailing, &[lizard(Corpse), horn]), Some(UnicornHorn));
        assert_eq!(uses(ailing, &[horn.beatitude(Beatitude::Cursed)]), None);
        assert_eq!(uses(ailing.species(MonsterId::KiRin), &[horn]), None);
        let unicorn = ailing.species(MonsterId::GrayUnicorn);
        assert_eq!(decision(unicorn, Situation::default()), Some(Action::UseOwnHorn));
    }
    assert_eq!(uses(gnome, &[horn]), None);
}

#[test]
fn a_lizard_corpse_clears_the_head_without_hands() {
    let eye = Creature::of(MonsterId::FloatingEye);
    let pack = [lizard(Tin), Carried::of(TinOpener), lizard(Corpse)];
    assert_eq!(uses(eye.stunned(true), &pack), Some(Corpse));
    assert_eq!(uses(eye.blind(true), &pack), None);
    assert_eq!(uses(eye.stunned(true), &[lizard(Corpse).species(Some(MonsterId::Jackal))]), None);
}

#[test]
fn a_tin_needs_an_opener_and_a_welded_weapon_is_the_only_one() {
    let odds = |tools: &[Carried]| {
        let pack = [&[lizard(Tin)], tools].concat();
        let (gnome, situation) =
            (Creature::default().confused(true), Situation::default().pack(&pack));
        odds_that(|rng| defense::decide(&gnome, &situation, Reading::Page, rng).is_some())
    };
    assert_eq!(odds(&[Carried::of(LongSword)]), "0/1");
    assert_eq!(odds(&[Carried::of(TinOpener)]), "2/3");
    assert_eq!(odds(&[Carried::of(Knife).welded(true)]), "2/3");
    assert_eq!(odds(&[Carried::of(TinOpener), Carried::of(Aklys).welded(true)]), "0/1");
}

#[test]
fn a_tin_that_stays_shut_leaves_the_next_cure() {
    let pack = [lizard(Tin), Carried::of(Dagger), Carried::of(PotionOfHealing)];
    let gnome = Creature::default().confused(true).blind(true);
    let decide = |rng: &mut _| {
        defense::decide(&gnome, &Situation::default().pack(&pack), Reading::Page, rng)
    };
    assert_eq!(odds_that(|rng| matches!(decide(rng), Some(Action::Quaff(_)))), "1/3");
}

#[test]
fn the_blind_drink_their_strongest_potion_even_when_unhurt() {
    let pack = [PotionOfHealing, PotionOfExtraHealing, PotionOfFullHealing].map(Carried::of);
    let blind = Creature::default().blind(true);
    assert_eq!(uses(blind, &pack), Some(PotionOfFullHealing));
    assert_eq!(uses(blind, &pack[..2]), Some(PotionOfExtraHealing));
    assert_eq!(uses(blind, &pack[..1]), Some(PotionOfHealing));
    assert_eq!(uses(blind.species(MonsterId::Pestilence), &pack), None);
    assert_eq!(uses(blind.species(MonsterId::GoldDragon), &pack), None);
}

#[test]
fn the_wound_threshold_rises_with_the_hero() {
    for (hero_level, highest) in [(1, 23), (9, 23), (10, 29), (13, 29), (14, 39), (30, 39)] {
        let situation =
            Situation::default().stairs(Some(Stairs::Up)).hero(Hero::default().level(hero_level));
        let acts = |hp| decision(Creature::default().hp(hp).max_hp(120), situation).is_some();
        assert_eq!([acts(highest), acts(highest + 1)], [true, false], "hero level {hero_level}");
    }
}

#[test]
fn only_the_game_counts_any_wound_under_ten_hit_points() {
    let verdicts = |hp, max| [Reading::Page, Reading::Game].map(|it| is_badly_hurt(hp, max, 1, it));
    assert_eq!(verdicts(9, 10), [false, true]);
    assert_eq!(verdicts(10, 11), [false, false]);
    assert_eq!(verdicts(9, 9), [false, false]);
    assert_eq!(Reading::default(), Reading::Page);
}

#[test]
fn the_peaceful_only_drink() {
    let (gnome, stairs) =
        (hurt(MonsterId::Gnome).peaceful(true), Situation::default().stairs(Some(Stairs::Up)));
    let pack = [WandOfDigging, PotionOfHealing, PotionOfExtraHealing].map(Carried::of);
    assert_eq!(used(gnome, stairs, &pack), Some(PotionOfExtraHealing));
    assert_eq!(used(gnome, stairs, &pack[..1]), None);
    assert_eq!(used(gnome.hp(100), stairs, &pack), None);
    assert_eq!(used(gnome.species(MonsterId::WhiteUnicorn), stairs, &pack), None);
}

#[test]
fn a_bugle_is_for_a_helpless_mercenary_in_the_box_and_beats_the_stairs() {
    let pack = [Carried::of(Bugle)];
    let blows = |species, other: Bystander| {
        let others = [other];
        let situation =
            Situation::default().pack(&pack).bystanders(&others).stairs(Some(Stairs::Up));
        matches!(decision(hurt(species), situation), Some(Action::Apply(_)))
    };
    let sleeper = Bystander::default().species(MonsterId::Watchman).helpless(true);
    assert!(blows(MonsterId::Sergeant, sleeper.at(Point::new(-3, 3))));
    assert!(!blows(MonsterId::Sergeant, sleeper.at(Point::new(0, 4))));
    assert!(!blows(MonsterId::Sergeant, sleeper.helpless(false)));
    assert!(!blows(MonsterId::Sergeant, sleeper.species(MonsterId::Guard)));
    assert!(!blows(MonsterId::Sergeant, sleeper.species(MonsterId::Gnome)));
    assert!(!blows(MonsterId::Gnome, sleeper));
}
