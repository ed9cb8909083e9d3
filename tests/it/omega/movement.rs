//! Terrain and steps.

use statblock_bestiary::Point;
use statblock_bestiary::omega::MonsterId::*;
use statblock_bestiary::omega::movement::{random_step, spirit_step, try_enter};
use statblock_bestiary::omega::*;

use super::{east, ring};
use crate::support::{certain, lowest, odds_that, possible};

const TARGET: Point = Point::new(5, 5);

fn passage(creature: Creature, square: Square, rng: &mut statblock::Explorer) -> Option<Passage> {
    let squares = [square.at(TARGET)];
    let step =
        try_enter(&creature, TARGET, &Player::default(), &Scene::default().squares(&squares), rng);
    step.map(|step| step.passage)
}

/// The terrain that a creature can never enter.
fn barred(creature: Creature) -> String {
    let never = |terrain: &&Terrain| {
        possible(|rng| passage(creature, Square::of(TARGET, **terrain), rng)) == [None]
    };
    Terrain::ALL.iter().filter(never).map(|it| it.key()).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_body_has_its_own_barriers() {
    let solid = "off_map void wall portcullis statue";
    assert_eq!(barred(Creature::of(Phantom)), "off_map void");
    assert_eq!(
        barred(Creature::of(Phantom).intangible(false)),
        format!("{solid} closed_door fire")
    );
    assert_eq!(
        barred(Creature::of(Goblin)),
        format!("{solid} water lava fire revealed_trap hedge abyss")
    );
    assert_eq!(barred(Creature::of(Goblin).confused(true)), format!("{solid} water lava fire"));
    assert_eq!(barred(Creature::of(Goblin).intangible(true)), "off_map void");
    assert_eq!(barred(Creature::of(Wolf)), format!("{solid} lava fire revealed_trap hedge abyss"));
    assert_eq!(barred(Creature::of(LavaWorm)), format!("{solid} revealed_trap hedge abyss"));
    let dry: Vec<_> =
        Terrain::ALL.iter().filter(|&&it| it != Terrain::Water).map(|it| it.key()).collect();
    assert_eq!(barred(Creature::of(Trout)), dry.join(" "));
}

#[test]
fn doors_are_opened_smashed_or_passed_through() {
    let door = Square::of(TARGET, Terrain::ClosedDoor);
    assert_eq!(certain(|rng| passage(Creature::of(Goblin), door, rng)), Some(Passage::OpensDoor));
    assert_eq!(certain(|rng| passage(Creature::of(Phantom), door, rng)), Some(Passage::Enters));
    // A roll below 15 beats a roll below 100 in 105 of 1,500 pairs.
    assert_eq!(
        odds_that(|rng| passage(Creature::of(Wolf), door, rng) == Some(Passage::SmashesDoor)),
        "7/100"
    );
    let secret = Square::of(TARGET, Terrain::Wall).secret(true);
    let enters = |kind| certain(|rng| passage(Creature::of(kind), secret, rng)).is_some();
    assert_eq!([Goblin, Phantom, Wolf].map(enters), [true, true, false]);
}

#[test]
fn nobody_enters_an_occupied_square() {
    let phantom = east(Phantom, 1);
    assert_eq!(certain(|rng| passage(phantom, Square::default().occupied(true), rng)), None);
    for at in [Point::ZERO, phantom.at] {
        assert_eq!(
            try_enter(&phantom, at, &Player::default(), &Scene::default(), &mut lowest()),
            None
        );
    }
}

#[test]
fn a_spirit_heads_for_a_visible_player_or_else_steps_at_random() {
    let ends = |creature: Creature, player: Player, squares: &[Square]| {
        let scene = Scene::default().squares(squares);
        possible(|rng| spirit_step(&creature, &player, &scene, rng).map(|it| (it.to.x, it.to.y)))
    };
    let (phantom, player) = (Creature::of(Phantom).at(Point::new(4, -2)), Player::default());
    let ahead = Square::of(Point::new(3, -1), Terrain::Wall);
    assert_eq!(ends(phantom, player, &[ahead]), [Some((3, -1))]);
    // Eight neighbours, or no move at all.
    assert_eq!(ends(phantom, player.invisible(true), &[]).len(), 9);
    assert_eq!(ends(phantom, player, &[ahead.occupied(true)]).len(), 8);
    let wolf = Creature::of(Wolf).at(phantom.at);
    assert_eq!([5, 6].map(|hp| ends(wolf.hp(hp), player, &[])), [[Some((5, -3))], [Some((3, -1))]]);
}

#[test]
fn a_random_step_gives_up_after_eight_tries() {
    let (goblin, player) = (Creature::of(Goblin), Player::default().at(TARGET));
    let stays = odds_that(|rng| random_step(&goblin, &player, &Scene::default(), rng).is_none());
    assert_eq!(stays, format!("1/{}", 9_u32.pow(8)));
    let walls = ring(Terrain::Wall);
    assert_eq!(
        random_step(&goblin, &player, &Scene::default().squares(&walls), &mut lowest()),
        None
    );
}

#[test]
fn the_edge_of_the_grid_is_a_barrier() {
    let phantom = Creature::of(Phantom).at(Point::new(i32::MIN, i32::MIN));
    assert_eq!(random_step(&phantom, &Player::default(), &Scene::default(), &mut lowest()), None);
}

#[test]
fn flying_or_intangible_creatures_ignore_terrain() {
    let goblin = Creature::of(Goblin);
    assert_eq!(
        [goblin, goblin.intangible(true), Creature::of(Angel)].map(|it| it.feels_terrain()),
        [true, false, false]
    );
}
