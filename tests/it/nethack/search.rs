//! Searching the pack.

use statblock_bestiary::nethack::ItemId::*;
use statblock_bestiary::nethack::defense::{self, Action, Carried, Situation, Square};
use statblock_bestiary::nethack::*;

use super::defense::{decision, hurt, used};
use crate::support::possible;

#[track_caller]
fn usable(stack: Carried, creature: Creature, situation: Situation) -> bool {
    used(creature, situation, &[stack]).is_some()
}

#[test]
fn a_later_stack_wins_only_if_it_ranks_strictly_better() {
    let ranking = [
        WandOfDigging,
        WandOfTeleportation,
        ScrollOfTeleportation,
        PotionOfFullHealing,
        PotionOfExtraHealing,
        WandOfCreateMonster,
        PotionOfHealing,
        ScrollOfCreateMonster,
    ];
    let indices = |pack: [ItemId; 2]| {
        let (gnome, pack) = (hurt(MonsterId::Gnome), pack.map(Carried::of));
        let situation = Situation::default().pack(&pack);
        possible(|rng| {
            Some(defense::decide(&gnome, &situation, Reading::Page, rng)?.chosen()?.index)
        })
    };
    for pair in ranking.windows(2) {
        assert_eq!(indices([pair[0], pair[1]]), [Some(0)]);
        assert_eq!(indices([pair[1], pair[1]]), [Some(0)]);
        assert_eq!(indices([pair[1], pair[0]]), [Some(0), Some(1)]);
    }
}

#[test]
fn items_need_hands_and_wands_need_charges() {
    let (gnome, anywhere) = (hurt(MonsterId::Gnome), Situation::default());
    for wand in [WandOfDigging, WandOfTeleportation, WandOfCreateMonster].map(Carried::of) {
        assert!(usable(wand, gnome, anywhere));
        assert!(!usable(wand.charges(0), gnome, anywhere));
        assert!(!usable(wand, hurt(MonsterId::GoldDragon), anywhere));
    }
    assert!(usable(Carried::of(ScrollOfCreateMonster).charges(0), gnome.blind(true), anywhere));
}

#[test]
fn digging_has_many_exceptions() {
    let (wand, gnome, anywhere) =
        (Carried::of(WandOfDigging), hurt(MonsterId::Gnome), Situation::default());
    let level = Level::default();
    for level in [level.sokoban(true), level.bottom(true), level.endgame(true)] {
        assert!(!usable(wand, gnome, anywhere.level(level)));
    }
    for &ground in Ground::ALL {
        assert_eq!(usable(wand, gnome, anywhere.ground(ground)), ground == Ground::Floor);
    }
    for post in [Post::Shopkeeper { in_shop: false }, Post::VaultGuard, Post::TemplePriest] {
        assert!(!usable(wand, gnome.post(Some(post)), anywhere));
    }
    assert!(!usable(wand, gnome.stuck(true), anywhere));
    let (vlad, tower) = (hurt(MonsterId::VladTheImpaler), anywhere.level(level.vlads_tower(true)));
    assert!(!usable(wand, vlad, tower));
    assert!(usable(wand, vlad, anywhere) && usable(wand, gnome, tower));
}

#[test]
fn only_four_traps_allow_digging() {
    let allows = |&&trap: &&Trap| {
        // A scary square is no way out, so the decision reaches the pack.
        let underfoot = [Square::default().trap(Some(trap)).scary(true)];
        usable(
            Carried::of(WandOfDigging),
            hurt(MonsterId::Gnome),
            Situation::default().squares(&underfoot),
        )
    };
    let allowed: Vec<Trap> = Trap::ALL.iter().filter(allows).copied().collect();
    assert_eq!(allowed, [Trap::Pit, Trap::SpikedPit, Trap::Web, Trap::BearTrap]);
}

#[test]
fn a_monster_tries_to_teleport_until_it_learns_better() {
    let (gnome, open) = (hurt(MonsterId::Gnome), Situation::default());
    let blocked = open.level(Level::default().no_teleport(true));
    let wiser = defense::after_teleport_attempt(&gnome, &blocked.level);
    assert_eq!(defense::after_teleport_attempt(&gnome, &open.level), gnome);
    for stack in [WandOfTeleportation, ScrollOfTeleportation].map(Carried::of) {
        assert!(usable(stack, gnome, blocked) && usable(stack, wiser, open));
        assert!(!usable(stack, wiser, blocked));
    }
}

#[test]
fn the_bearer_of_the_amulet_teleports_the_hero_instead() {
    let pack = [WandOfTeleportation, AmuletOfYendor].map(Carried::of);
    let with = |pack| decision(hurt(MonsterId::Gnome), Situation::default().pack(pack));
    assert!(matches!(with(&pack), Some(Action::ZapAtHero(_))));
    assert!(matches!(with(&pack[..1]), Some(Action::Zap(_))));
}

#[test]
fn the_scroll_needs_sight_and_no_keeper_on_duty_reads_a_cursed_one() {
    let (scroll, gnome, anywhere) =
        (Carried::of(ScrollOfTeleportation), hurt(MonsterId::Gnome), Situation::default());
    let cursed = scroll.beatitude(Beatitude::Cursed);
    assert!(!usable(scroll, gnome.blind(true), anywhere));
    assert!(usable(cursed, gnome.post(Some(Post::Shopkeeper { in_shop: false })), anywhere));
    for post in [Post::Shopkeeper { in_shop: true }, Post::VaultGuard, Post::TemplePriest] {
        assert!(usable(scroll, gnome.post(Some(post)), anywhere));
        assert!(!usable(cursed, gnome.post(Some(post)), anywhere));
    }
}

#[test]
fn pestilence_drinks_sickness_for_healing() {
    let (rider, anywhere) = (hurt(MonsterId::Pestilence), Situation::default());
    let pack = [PotionOfFullHealing, PotionOfExtraHealing, PotionOfHealing, PotionOfSickness]
        .map(Carried::of);
    assert_eq!(used(rider, anywhere, &pack), Some(PotionOfSickness));
    assert!(!usable(pack[3], hurt(MonsterId::Gnome), anywhere));
    assert_eq!(
        defensive_rank(MonsterId::Pestilence, PotionOfSickness),
        defensive_rank(MonsterId::Gnome, PotionOfFullHealing)
    );
}
