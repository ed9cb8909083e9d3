//! Melee and the life drain.

use statblock_bestiary::omega::MonsterId::*;
use statblock_bestiary::omega::combat::{self, Attack, Blow, Exchange, Swing};
use statblock_bestiary::omega::*;

use super::east;
use crate::support::{certain, lowest, odds_that, possible};

fn odds(
    creature: Creature,
    player: Player,
    event: impl Fn(Exchange<Option<Attack>>) -> bool,
) -> String {
    odds_that(|rng| event(combat::attack(&creature, &player, &Scene::default(), rng)))
}

#[test]
fn one_face_always_hits_and_one_always_misses() {
    let odds = [-50, 1, 2, 19, 20].map(|hit| odds_that(|rng| hits(hit, 0, rng)));
    assert_eq!(odds, ["1/20", "1/20", "1/10", "19/20", "19/20"]);
}

#[test]
fn guards_add_ten_each_and_having_none_costs_ten() {
    let guards = Guards::default().block(Height::Low).riposte(Height::Low);
    assert_eq!([Height::Low, Height::High].map(|height| guards.defense(3, height)), [23, 3]);
    let lands = |kind, hit, blow: Blow| {
        let player = Player::default().hit(hit);
        odds_that(|rng| {
            combat::player_attack(&east(kind, 1), &player, &blow, rng).outcome == Swing::Hit
        })
    };
    let blow = Blow::default();
    assert_eq!([Fnord, Phantom].map(|kind| lands(kind, 0, blow)), ["1/2"; 2]);
    // The angel has one aimed guard and one at a random height.
    assert_eq!(lands(Angel, 45, blow), "7/12");
    assert_eq!(lands(Angel, 45, blow.expected_height(Height::Low)), "53/60");
}

#[test]
fn only_the_first_engagement_moves_alignment() {
    let (phantom, player) = (east(Phantom, 1), Player::default());
    assert_eq!(odds(phantom, player, |it| it.creature.engaged && it.player.alignment == 1), "1/1");
    assert_eq!(odds(phantom.engaged(true), player, |it| it.player.alignment == 0), "1/1");
    let alignment = |creature| {
        certain(|rng| {
            combat::player_attack(&creature, &player, &Blow::default(), rng).player.alignment
        })
    };
    assert_eq!([phantom, phantom.engaged(true)].map(alignment), [-2, 0]);
}

#[test]
fn a_miss_at_a_riposte_is_answered_against_plain_defense() {
    let player = Player::default()
        .defense(99)
        .hit(10)
        .guards(Guards::default().riposte(Height::High).block(Height::Low));
    let answered = |swing| {
        odds(
            east(Phantom, 1),
            player,
            |it| matches!(it.outcome, Some(Attack::Miss { riposte, .. }) if riposte == Some(swing)),
        )
    };
    // 19/20 to miss, 1/3 for the height, 1/2 for the riposte.
    assert_eq!([Swing::Hit, Swing::Miss].map(answered), ["19/120"; 2]);
}

#[test]
fn a_miss_may_bring_a_mishap() {
    let (phantom, player) = (east(Phantom, 1), Player::default().defense(99));
    assert_eq!(odds(phantom, player, |it| it.creature.interval == 20), "19/2000");
    assert_eq!(odds(phantom, player, |it| it.creature.is_alive()), "1/1");
    assert_eq!(odds(east(Goblin, 1), player, |it| !it.creature.is_alive()), "19/2000");
    assert_eq!(odds(east(Goblin, 1), player, |it| it.creature.starting_item.is_none()), "19/2000");
    assert_eq!([14, 15, 16].map(slowed_interval), [28, 30, 30]);
}

#[test]
fn a_touch_costs_at_least_one_and_a_fatal_one_drains_nothing() {
    let damage = [0, -1, -2]
        .map(|absorption| certain(|rng| touch_damage(Phantom, absorption, false, false, rng)));
    assert_eq!(damage, [1, 1, 2]);
    let exchange = combat::attack(
        &east(Phantom, 1),
        &Player::default().hp(1),
        &Scene::default(),
        &mut lowest(),
    );
    assert!(exchange.player.dead);
    assert!(matches!(exchange.outcome, Some(Attack::Hit { damage: 1, drain: None, .. })));
}

#[test]
fn the_drain_follows_even_when_displacement_stops_the_damage() {
    let drained = |it: Exchange<Option<Attack>>| {
        matches!(it.outcome, Some(Attack::Hit { damage: 0, drain: Some(_), .. }))
    };
    assert_eq!(odds(east(Phantom, 1), Player::default().displaced(true), drained), "19/40");
}

#[test]
fn each_drain_has_its_fatal_edge() {
    let fatal = |player: Player| {
        let kinds =
            possible(|rng| Some(combat::drain_life(&player, 2, rng)).filter(|it| it.0.dead)?.1);
        kinds.into_iter().flatten().collect::<Vec<_>>()
    };
    let player = Player::default();
    assert_eq!(fatal(player.strength(5).constitution(5).level(2).hp(41)), []);
    assert_eq!(fatal(player.constitution(4)), [Drain::Body]);
    assert_eq!(fatal(player.level(1)), [Drain::Levels]);
    assert_eq!(fatal(player.level(2).hp(40)), [Drain::Levels]);
    assert_eq!(fatal(player.level(0).strength(0).drain_immune(true)), []);
    assert_eq!(drained_hit_points(2, 2, 20), 12);
}

#[test]
fn extreme_figures_are_exact_or_saturate() {
    assert_eq!(drained_hit_points(2, 5, 6_000_000), 2_000_000);
    assert_eq!(drained_hit_points(u8::MAX, 0, i32::MAX), i32::MAX);
    let phantom = east(Phantom, 1).level(u8::MAX);
    for (wide, narrow) in [(i32::MIN, i16::MIN), (i32::MAX, i16::MAX)] {
        let player = Player::default().level(wide).hp(wide).max_hp(wide).alignment(wide);
        let player = player.strength(wide).constitution(wide).absorption(narrow).defense(narrow);
        let dies = if wide < 0 { "19/20" } else { "0/1" };
        assert_eq!(odds(phantom, player, |it| it.player.dead), dies);
    }
}

#[test]
fn other_attack_sequences_are_handed_back() {
    assert_eq!(
        odds(east(Wolf, 1), Player::default(), |it| it.outcome == Some(Attack::Unspecified)),
        "1/1"
    );
}
