//! Pools, and where summoned creatures land.

use statblock_bestiary::Point;
use statblock_bestiary::omega::MonsterId::*;
use statblock_bestiary::omega::summoning::{free_squares, from_pool, read_scroll};
use statblock_bestiary::omega::*;

use super::{east, ring};
use crate::support::{certain, lowest, odds_that, possible};

#[test]
fn each_place_has_its_difficulty() {
    use Place::*;
    for &place in Place::ALL {
        let expected = match place {
            Village => [1; 4],
            City | Hovel | Elsewhere => [3; 4],
            Arena | House => [5; 4],
            Countryside | CountrysideEncounter | Mansion => [7; 4],
            AstralPlane | SorcerorsCircle | MagicIsle | Temple => [8; 4],
            DragonsLair | StarPeak => [9; 4],
            Abyss => [10; 4],
            Caves => [1, 2, 4, 5],
            Sewers => [3, 3, 4, 5],
            Castle => [4, 4, 6, 7],
            Volcano => [5, 5, 7, 8],
        };
        assert_eq!([2, 3, 11, 12].map(|depth| difficulty(place, depth)), expected, "{place}");
    }
}

#[test]
fn the_pool_goes_by_tier_and_grows_with_every_difficulty() {
    let pool = |difficulty| possible(|rng| ordinary_creature(difficulty, rng).unwrap());
    assert_eq!([0, 1].map(|it| pool(it).contains(&Fnord)), [false, true]);
    assert_eq!([2, 3].map(|it| pool(it).contains(&Phantom)), [false, true]);
    assert!((0..9).all(|it| pool(it).len() < pool(it + 1).len()));
    assert_eq!(
        odds_that(|rng| ordinary_creature(3, rng) == Some(Fnord)),
        format!("1/{}", pool(3).len())
    );
    let wild = possible(|rng| countryside_wildcard(rng).unwrap());
    assert_eq!([Fnord, HighAngel, Archangel].map(|it| wild.contains(&it)), [true, true, false]);
}

#[test]
fn a_new_creature_has_its_items_tick_and_deity() {
    let make = |kind, scene: Scene, rng: &mut _| Creature::create(kind, Point::ZERO, &scene, rng);
    let scene = Scene::default().tick(7);
    for kind in [Fnord, Phantom] {
        let made = certain(|rng| make(kind, scene, rng).awake(true));
        assert_eq!((made, kind.get().starting_item), (Creature::of(kind).due_tick(8), None));
    }
    assert_eq!(possible(|rng| make(HighAngel, scene, rng).random_items), [0, 1, 2]);
    assert_eq!(odds_that(|rng| make(Angel, scene, rng).deity == Some(Deity::Set)), "1/6");
    let temple = scene.temple(Some(Deity::Hecate));
    assert_eq!(certain(|rng| make(Angel, temple, rng).deity), Some(Deity::Hecate));
    assert_eq!(Creature::default(), Creature::of(Fnord));
}

#[test]
fn summons_fill_plain_empty_floor_in_order() {
    let player = Player::default().at(Point::new(10, 10));
    let free = |scene: Scene| {
        free_squares(&player, &scene).map(|at| (at.x - 10, at.y - 10)).collect::<Vec<_>>()
    };
    assert_eq!(
        free(Scene::default()),
        [(1, 1), (1, -1), (-1, 1), (-1, -1), (1, 0), (-1, 0), (0, 1), (0, -1)]
    );
    let corner = Square::default().at(Point::new(11, 11));
    for &terrain in Terrain::ALL {
        let count = free(Scene::default().squares(&[corner.terrain(terrain)])).len();
        assert_eq!(count == 8, terrain == Terrain::Floor, "{terrain}");
    }
    assert_eq!(free(Scene::default().squares(&[corner.occupied(true)]))[0], (1, -1));
}

#[test]
fn a_fnords_summons_wander_beside_the_player_with_their_own_attitude() {
    let (player, scene) = (Player::default(), Scene::default().difficulty(1));
    let fnord = Creature::of(Fnord).at(Point::new(1, 1));
    let pairs = possible(|rng| {
        let arrivals = from_pool(&fnord, 2, &player, &scene, rng);
        assert_eq!([arrivals[0].at, arrivals[1].at], [Point::new(1, -1), Point::new(-1, 1)]);
        assert!(
            arrivals.iter().all(|it| it.wandering && it.hostile == Creature::of(it.kind).hostile)
        );
        (arrivals[0].kind, arrivals[1].kind)
    });
    assert!(pairs.contains(&(Fnord, Fnord)) && pairs.contains(&(Goblin, Trout)));
    assert_eq!(from_pool(&east(Fnord, 1), 255, &player, &scene, &mut lowest()).len(), 7);
}

#[test]
fn the_scroll_brings_anything_and_makes_it_hostile() {
    let (player, scene) = (Player::default(), Scene::default().difficulty(0));
    let kinds = possible(|rng| {
        let summoned = read_scroll(&player, &scene, rng).unwrap();
        assert!(summoned.hostile && summoned.wandering == Creature::of(summoned.kind).wandering);
        summoned.kind
    });
    assert_eq!(kinds, MonsterId::ALL);
    let walls = ring(Terrain::Wall);
    assert_eq!(certain(|rng| read_scroll(&player, &scene.squares(&walls), rng)), None);
}
