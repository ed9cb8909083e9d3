//! Time, and the steps of a pulse.

use statblock_bestiary::Point;
use statblock_bestiary::omega::MonsterId::*;
use statblock_bestiary::omega::turn::{Act, Pulse, pulse};
use statblock_bestiary::omega::*;

use super::east;
use crate::support::{certain, odds_that, possible};

fn odds(creature: Creature, player: Player, scene: Scene, event: impl Fn(Pulse) -> bool) -> String {
    odds_that(|rng| event(pulse(&creature, &player, &scene, rng)))
}

fn plain_odds(creature: Creature, event: impl Fn(Pulse) -> bool) -> String {
    odds(creature, Player::default(), Scene::default(), event)
}

#[test]
fn due_ticks_wrap_and_lose_a_tick_each_minute() {
    assert_eq!([0, 48, 49, 60].map(first_due_tick), [1, 49, 0, 11]);
    assert_eq!([(50, 10), (51, 10), (60, 61)].map(|(due, by)| next_due_tick(due, by)), [60, 1, 1]);
    let (mut fnord, mut times) = (east(Fnord, 9).due_tick(1), Vec::new());
    for (time, tick) in (0..=LAST_TICK).cycle().take(70).enumerate() {
        if tick == fnord.due_tick {
            fnord =
                certain(|rng| pulse(&fnord, &Player::default(), &Scene::default(), rng)).creature;
            times.push(time);
        }
    }
    assert_eq!(times, [1, 11, 21, 31, 41, 51, 62]);
}

#[test]
fn even_a_sleeper_mends_in_every_tenth_minute() {
    let hp = |hp, minute| {
        let (wolf, scene) = (east(Wolf, 30).awake(false).hp(hp), Scene::default().minute(minute));
        certain(|rng| pulse(&wolf, &Player::default(), &scene, rng).creature.hp)
    };
    assert_eq!([hp(5, 20), hp(5, 21), hp(40, 20), hp(0, 20)], [6, 5, 40, 0]);
}

#[test]
fn a_sleeper_wakes_within_its_wakeup_walls_or_not_and_acts_at_once() {
    let walled = Scene::default().clear_line(false);
    let moves = |distance| {
        odds(east(Phantom, distance).awake(false), Player::default(), walled, |it| it.act.is_some())
    };
    assert_eq!([5, 6].map(moves), ["1/1", "0/1"]);
}

#[test]
fn a_wanderer_steps_at_random_and_notices_the_player_only_if_it_cares() {
    let settles =
        |creature: Creature| plain_odds(creature.wandering(true), |it| !it.creature.wandering);
    assert_eq!([5, 6].map(|distance| settles(east(Phantom, distance))), ["1/1", "0/1"]);
    assert_eq!([MendicantPriest, Bear].map(|kind| settles(east(kind, 2))), ["1/1", "0/1"]);
    let phantom = east(Phantom, 1).wandering(true);
    assert_eq!(plain_odds(phantom, |it| matches!(it.act, Some(Act::Attacks(_)))), "0/1");
    assert_eq!(plain_odds(east(Fnord, 1).wandering(true), |it| it.special.is_some()), "1/6");
}

#[test]
fn a_phantom_makes_empty_ranged_attempts_from_3_or_4_squares() {
    let tries = |it: Pulse| it.ranged == Some(Ranged::None);
    assert_eq!(
        [2, 3, 4, 5].map(|d| plain_odds(east(Phantom, d), tries)),
        ["0/1", "1/2", "1/2", "0/1"]
    );
    let (phantom, player, scene) = (east(Phantom, 3), Player::default(), Scene::default());
    assert_eq!(odds(phantom, player.invisible(true), scene, tries), "0/1");
    assert_eq!(odds(phantom, player, scene.clear_line(false), tries), "0/1");
    assert_eq!(plain_odds(phantom.hostile(false), tries), "0/1");
    assert_eq!(plain_odds(phantom, |it| it.act.is_some()), "3/4");
    assert_eq!(plain_odds(phantom, |it| it.creature.engaged && it.player.alignment == 1), "1/2");
}

#[test]
fn a_phantom_that_steps_up_strikes_only_on_a_later_pulse() {
    let (player, scene) = (Player::default(), Scene::default());
    let after = certain(|rng| pulse(&east(Phantom, 2), &player, &scene, rng));
    assert_eq!((after.creature.at, after.player), (Point::new(1, 0), player));
}

#[test]
fn a_provoked_fnord_neither_moves_nor_hurts() {
    let (player, scene) = (Player::default(), Scene::default().difficulty(0));
    assert!(!Creature::of(Fnord).hostile);
    for distance in [1, 2] {
        let fnord = east(Fnord, distance).hostile(true);
        let after = certain(|rng| {
            let it = pulse(&fnord, &player, &scene, rng);
            (it.act, it.creature.at, it.player)
        });
        assert_eq!(after, (None, fnord.at, player));
    }
}

#[test]
fn sanctuary_is_the_spells_square_or_an_altar_of_ones_patron() {
    let altar = [Square::of(Point::ZERO, Terrain::Altar).deity(Some(Deity::Odin))];
    let (player, scene) = (Player::default(), Scene::default().squares(&altar));
    let patrons = [Some(Deity::Odin), Some(Deity::Athena), None];
    assert_eq!(
        patrons.map(|patron| player.patron(patron).has_sanctuary(&scene)),
        [true, false, false]
    );
    let spots = [Point::ZERO, Point::new(0, 1)];
    assert_eq!(spots.map(|at| player.sanctuary_at(Some(at)).has_sanctuary(&scene)), [true, false]);
}

#[test]
fn sanctuary_stops_attacks_and_specials_but_not_waking_or_moving() {
    let (player, scene) = (Player::default().sanctuary_at(Some(Point::ZERO)), Scene::default());
    let seen = |distance| {
        possible(|rng| {
            let it =
                pulse(&east(Phantom, distance).awake(false).engaged(true), &player, &scene, rng);
            assert_eq!(
                (it.creature.awake, it.ranged, it.special, it.player),
                (true, None, None, player)
            );
            it.act.is_some()
        })
    };
    assert_eq!([1, 2, 3].map(seen), [vec![false], vec![true], vec![false, true]]);
}

#[test]
fn sanctuary_leaves_the_odds_of_moving_alone() {
    let moves = |sanctuary| {
        let player = Player::default().sanctuary_at(sanctuary);
        odds(east(Phantom, 3), player, Scene::default(), |it| it.act.is_some())
    };
    assert_eq!([None, Some(Point::ZERO)].map(moves), ["3/4"; 2]);
}

#[test]
fn the_player_goes_first_within_a_tick() {
    assert_eq!(TICK_ORDER, [Actor::Player, Actor::Creatures]);
}

#[test]
fn the_special_check_reaches_further_for_high_levels() {
    let odds = |(level, distance)| odds_that(|rng| passes_special_check(level, distance, rng));
    assert_eq!([(1, 4), (1, 5), (6, 5), (6, 6)].map(odds), ["1/2", "0/1", "1/2", "0/1"]);
}

#[test]
fn what_the_pages_leave_out_is_handed_back() {
    let goblin = certain(|rng| pulse(&east(Goblin, 2), &Player::default(), &Scene::default(), rng));
    assert_eq!(goblin.act, Some(Act::MovesUnspecified(Movement::ChaseThroughDoors)));
    assert!(goblin.picks_up);
    assert_eq!(plain_odds(east(Phantom, 2), |it| it.picks_up), "0/1");
    let favour = Some(special::SpecialAction::Unspecified(Special::MendicantFavour));
    assert_eq!(plain_odds(east(MendicantPriest, 1), |it| it.special == favour), "1/2");
}
