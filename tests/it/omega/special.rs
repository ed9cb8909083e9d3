//! Surprise, and the angel's host.

use statblock_bestiary::omega::MonsterId::*;
use statblock_bestiary::omega::special::SpecialAction;
use statblock_bestiary::omega::turn::pulse;
use statblock_bestiary::omega::*;

use super::{east, ring};
use crate::support::{lowest, odds_that};

/// A pulse that passes the special check: the angel afterwards, and any host.
fn call(angel: Creature, player: Player, scene: Scene) -> (Creature, Option<Vec<Creature>>) {
    let pulse = pulse(&angel, &player, &scene, &mut lowest());
    let host = pulse.special.map(|action| match action {
        SpecialAction::Host(arrivals) => arrivals.to_vec(),
        other => panic!("{other:?}"),
    });
    (pulse.creature, host)
}

#[test]
fn surprise_needs_an_engaged_hostile_and_invisible_phantom() {
    let odds = |phantom: Creature, player: Player| {
        odds_that(|rng| pulse(&phantom, &player, &Scene::default(), rng).special.is_some())
    };
    let (phantom, player) = (east(Phantom, 2).engaged(true), Player::default());
    assert_eq!(odds(phantom, player), "1/2");
    for harmless in [phantom.engaged(false), phantom.hostile(false), phantom.invisible(false)] {
        assert_eq!(odds(harmless, player), "0/1");
    }
    assert_eq!([4, 5].map(|d| odds(east(Phantom, d).engaged(true), player)), ["1/2", "0/1"]);
    let watched =
        pulse(&phantom, &player.true_sight(true), &Scene::default(), &mut lowest()).creature;
    assert_eq!(odds(watched.at(phantom.at), player), "1/2");
}

#[test]
fn each_rank_of_angel_calls_its_own_host_once() {
    let (player, scene) = (Player::default(), Scene::default());
    for (caller, called) in [(Angel, Phantom), (HighAngel, Angel), (Archangel, HighAngel)] {
        let (angel, host) = call(east(caller, 2).hostile(true), player, scene);
        let host: Vec<_> = host.unwrap().iter().map(|it| (it.kind, it.hostile, it.awake)).collect();
        assert_eq!(host, [(called, true, called != Phantom); 3]);
        assert_eq!(call(angel, player, scene).1, None);
    }
    assert_eq!([7, 10].map(host_creature), [Phantom; 2]);
}

#[test]
fn the_host_is_spent_even_if_it_cannot_land() {
    let walls = ring(Terrain::Wall);
    for free in 0..=4 {
        let scene = Scene::default().squares(&walls[free..]);
        let (angel, host) = call(east(Angel, 2).hostile(true), Player::default(), scene);
        assert_eq!((angel.special, host.unwrap().len()), (Special::None, free.min(3)));
    }
}

#[test]
fn an_angel_turns_on_its_deitys_enemies_and_calls_in_the_same_action() {
    use Deity::*;
    let patrons =
        [Some(Odin), Some(Athena), Some(Set), Some(Hecate), Some(Balance), Some(Destiny), None];
    for &deity in Deity::ALL {
        let enemies: &[Option<Deity>] = match deity {
            Odin | Athena => &[Some(Set), Some(Hecate)],
            Set | Hecate => &[Some(Odin), Some(Athena)],
            Balance => &[],
            Destiny => &[Some(Odin), Some(Athena), Some(Set), Some(Hecate), Some(Balance), None],
        };
        for patron in patrons {
            let player = Player::default().patron(patron);
            let (angel, host) = call(east(Angel, 2).deity(Some(deity)), player, Scene::default());
            assert_eq!(
                [angel.hostile, host.is_some()],
                [enemies.contains(&patron); 2],
                "{deity} {patron:?}"
            );
        }
    }
}
