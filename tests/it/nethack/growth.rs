//! Gaining levels.

use statblock_bestiary::nethack::MonsterId::*;
use statblock_bestiary::nethack::growth::{Growth, after_kill, after_potion};
use statblock_bestiary::nethack::*;

use crate::support::{certain, odds_that, possible};

#[test]
fn a_kill_raises_maximum_hit_points_up_to_one_past_the_threshold() {
    let maxima = |killer: Creature| {
        possible(|rng| after_kill(&killer, 3, &[], rng).survivor().unwrap().max_hp)
    };
    let leader = Creature::of(GnomeLeader);
    assert_eq!(maxima(leader.max_hp(10)), [11, 12, 13, 14]);
    assert_eq!(maxima(leader.max_hp(23)), [24, 25]);
    assert_eq!(maxima(leader.max_hp(40)), [40]);
    assert_eq!(maxima(Creature::of(Jackal).max_hp(3)), [4, 5]);
    let levels_up =
        |rng: &mut _| matches!(after_kill(&leader.max_hp(23), 3, &[], rng), Growth::NewLevel(_));
    assert_eq!(odds_that(levels_up), "3/4");
}

#[test]
fn gnomes_grow_at_levels_3_and_5_and_keep_their_gender() {
    let grown = |species, level, gender| {
        let killer = Creature::of(species).level(level).max_hp(99).gender(gender);
        certain(|rng| after_kill(&killer, 1, &[], rng)).survivor().unwrap().name()
    };
    assert_eq!(grown(Gnome, 1, Gender::Female), "gnome");
    assert_eq!(grown(Gnome, 2, Gender::Female), "gnome lady");
    assert_eq!(grown(GnomeLeader, 3, Gender::Male), "gnome lord");
    assert_eq!(grown(GnomeLeader, 4, Gender::Male), "gnome king");
    assert_eq!(grown(GnomeLeader, 4, Gender::Female), "gnome queen");
}

#[test]
fn kills_stop_at_the_level_limit_but_potions_do_not() {
    assert_eq!([Gnome, GnomeRuler, AlignedCleric].map(level_limit), [5, 7, 25]);
    let king = Creature::of(GnomeRuler).level(7).hp(50).max_hp(99);
    assert_eq!(certain(|rng| after_kill(&king, 9, &[], rng)), Growth::SameLevel(king));
    let drunk = possible(|rng| {
        after_potion(&king, &[], rng).survivor().map(|it| (it.level, it.hp, it.max_hp))
    });
    assert_eq!(drunk, Vec::from_iter((1..=8).map(|gain| Some((8, 50 + gain, 99 + gain)))));
}

#[test]
fn growing_into_a_genocided_species_is_fatal() {
    let gnome = Creature::of(Gnome).level(2).max_hp(16);
    assert_eq!(certain(|rng| after_kill(&gnome, 0, &[GnomeLeader], rng)), Growth::Dies);
    assert_eq!(certain(|rng| after_potion(&gnome, &[GnomeLeader], rng)), Growth::Dies);
    assert!(matches!(certain(|rng| after_kill(&gnome, 0, &[GnomeRuler], rng)), Growth::NewForm(_)));
}

#[test]
fn growth_saturates() {
    let giant = Creature::of(GnomeRuler).level(u8::MAX).hp(u16::MAX).max_hp(u16::MAX);
    assert_eq!(certain(|rng| after_potion(&giant, &[], rng)).survivor(), Some(giant));
    assert_eq!(certain(|rng| after_kill(&giant, u8::MAX, &[], rng)), Growth::SameLevel(giant));
}
