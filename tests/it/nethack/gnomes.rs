//! The gnome leader: its conduct, and where it appears.

use statblock_bestiary::nethack::MonsterId::*;
use statblock_bestiary::nethack::creation::{self, Origin};
use statblock_bestiary::nethack::throne::{self, Courtier, Looting};
use statblock_bestiary::nethack::*;

use crate::support::{certain, odds_that, possible};

#[test]
fn it_has_three_names() {
    let names =
        [Gender::Male, Gender::Female, Gender::Neutral].map(|it| monster_name(GnomeLeader, it));
    assert_eq!(names, ["gnome lord", "gnome lady", "gnome leader"]);
}

#[test]
fn it_has_the_figures_of_its_page() {
    let (leader, gnome) = (GnomeLeader.get(), Gnome.get());
    assert_eq!((leader.glyph, leader.difficulty, leader.level, leader.frequency), ('G', 4, 3, 2));
    assert_eq!((leader.ac, leader.mr, leader.alignment), (10, 4, 0));
    assert_eq!((leader.weight, leader.nutrition, leader.size), (700, 120, Size::Small));
    assert!(leader.resists.is_empty() && leader.conveys.is_empty());
    assert!(leader.generation.contains(Generation::Genocidable));
    assert_eq!([leader, gnome].map(|it| it.speed), [8, 6]);
    assert_eq!([leader, gnome].map(|it| it.attacks[0].dice.to_string()), ["1d8", "1d6"]);
    for sense in [Trait::Infravision, Trait::Infravisible] {
        assert!(leader.traits.contains(sense) && gnome.traits.contains(sense));
    }
}

#[test]
fn by_the_page_peace_depends_on_race_alone() {
    let level = Level::default();
    for &race in Race::ALL {
        let hero = Hero::default().race(race).turned_neutral(true).alignment_record(20);
        let peaceful = certain(|rng| {
            creation::create(GnomeLeader, Origin::Random, &hero, &level, rng).peaceful
        });
        assert_eq!(peaceful, matches!(race, Race::Gnome | Race::Dwarf), "{race}");
    }
}

#[test]
fn a_summoned_gnome_may_spare_a_neutral_elf_only_in_the_game() {
    let elf = Hero::default().race(Race::Elf).turned_neutral(true).confused(true).has_gold(true);
    let (level, peace) = (
        Level::default(),
        |looting| matches!(looting, Looting::Summons(Courtier::Gnome(gnome)) if gnome.peaceful),
    );
    assert!(!certain(|rng| peace(throne::loot(&elf, &level, rng))));
    let in_game =
        possible(|rng| peace(throne::loot_with_reading(&elf, &level, Reading::Game, rng)));
    assert_eq!(in_game, [false, true]);
}

#[test]
fn in_the_game_peace_with_a_neutral_elf_or_orc_depends_on_record() {
    let level = Level::default();
    let odds = |hero: Hero| {
        odds_that(|rng| {
            creation::create_with_reading(
                GnomeLeader,
                Origin::Random,
                &hero,
                &level,
                Reading::Game,
                rng,
            )
            .peaceful
        })
    };
    let of = |race| Hero::default().race(race);
    let races = [Race::Gnome, Race::Dwarf, Race::Human, Race::Elf, Race::Orc];
    assert_eq!(races.map(|race| odds(of(race))), ["1/1", "1/1", "0/1", "0/1", "0/1"]);
    assert_eq!(odds(of(Race::Human).turned_neutral(true)), "0/1");
    for race in [Race::Elf, Race::Orc] {
        let by_record =
            [-99, -15, -14, 0].map(|r| odds(of(race).turned_neutral(true).alignment_record(r)));
        assert_eq!(by_record, ["0/1", "0/1", "1/4", "15/32"]);
    }
}

#[test]
fn it_picks_up_what_it_can_use() {
    let odds = |gnome: Creature, item| odds_that(|rng| gnome.picks_up(item, rng));
    let gnome = Creature::of(GnomeLeader);
    for item in [
        ItemId::Dagger,
        ItemId::GoldDragonScales,
        ItemId::Tin,
        ItemId::WandOfFire,
        ItemId::PotionOfHealing,
    ] {
        assert_eq!([odds(gnome, item), odds(gnome.peaceful(true), item)], ["1/1", "1/10"]);
    }
    assert_eq!(odds(gnome, ItemId::SpellbookOfTurnUndead), "0/1");
    assert_eq!(odds(Creature::of(Jackal), ItemId::Dagger), "0/1");
}

#[test]
fn elbereth_scares_it_but_flight_does_not_stop_its_fire() {
    assert_eq!([true, false].map(|it| elbereth_scares(GnomeLeader, it)), [Answer::Yes, Answer::No]);
    assert_eq!(elbereth_scares(Soldier, true), Answer::Unspecified);
    assert!(Creature::of(GnomeLeader).fleeing(true).attacks_at_range());
    assert!(!Creature::of(GnomeLeader).peaceful(true).attacks_at_range());
}

#[test]
fn each_map_asks_for_its_gnome_lords() {
    use MinesMapId::*;
    use Spot::Anywhere;
    let at = |x, y| Spot::At(MapSquare { x, y });
    for &map in MinesMapId::ALL {
        let expected = match map {
            Filler => vec![Anywhere],
            TownSquare => vec![Spot::LockedRoom],
            GrottoTown => vec![Anywhere, Anywhere, at(71, 19)],
            BustlingTown => vec![Anywhere, Anywhere, at(14, 7)],
            BazaarTown => vec![Spot::InTown],
            MimicOfTheMines | WineCellar => vec![Anywhere; 3],
            OrcishTown | AlleyTown | CollegeTown | Catacombs => vec![],
        };
        let placed =
            place_gnome_lords(map, Race::Human, Reading::Page, &mut crate::support::lowest());
        assert_eq!(placed.iter().map(|it| it.spot).collect::<Vec<_>>(), expected, "{map}");
        assert!(placed.iter().all(|it| it.occupant == Occupant::GnomeLord));
    }
}

#[test]
fn each_gnome_lord_is_swapped_on_its_own() {
    let all_stay = odds_that(|rng| {
        let placed = place_gnome_lords(MinesMapId::WineCellar, Race::Gnome, Reading::Game, rng);
        placed.iter().all(|it| it.occupant == Occupant::GnomeLord)
    });
    assert_eq!(all_stay, "1/27");
}

#[test]
fn the_game_swaps_only_the_heros_own_race() {
    let swapped = |hero, reading| {
        [GnomeLeader, DwarfRuler, Watchman].map(|it| may_be_swapped(it, true, hero, reading))
    };
    assert_eq!(swapped(Race::Gnome, Reading::Game), [true, false, false]);
    assert_eq!(swapped(Race::Dwarf, Reading::Game), [false, true, false]);
    assert_eq!(swapped(Race::Dwarf, Reading::Page), [true, true, true]);
    assert_eq!(swapped(Race::Elf, Reading::Page), [false, false, false]);
    assert!(!may_be_swapped(OrcCaptain, false, Race::Gnome, Reading::Page));
}

#[test]
fn a_court_is_hostile_even_to_a_gnome_but_a_summoned_courtier_is_not() {
    let (hero, level) =
        (Hero::default().race(Race::Gnome).confused(true).has_gold(true), Level::default());
    let peace = |courtier| match courtier {
        Courtier::Gnome(gnome) => Some(gnome.peaceful),
        _ => None,
    };
    assert_eq!(possible(|rng| peace(throne::fill_square(&hero, &level, rng))), [None, Some(false)]);
    let summoned = possible(|rng| match throne::loot(&hero, &level, rng) {
        Looting::Summons(courtier) | Looting::LastSummons(courtier) => peace(courtier),
        _ => None,
    });
    assert_eq!(summoned, [None, Some(true)]);
}

#[test]
fn looting_needs_confusion_gold_and_no_chest() {
    let (hero, level) = (Hero::default().confused(true).has_gold(true), Level::default());
    assert_eq!(odds_that(|rng| throne::loot(&hero, &level, rng) != Looting::Nothing), "5/9");
    assert_eq!(
        odds_that(|rng| matches!(throne::loot(&hero, &level, rng), Looting::LastSummons(_))),
        "1/18"
    );
    for (hero, level) in [
        (hero.confused(false), level),
        (hero.has_gold(false), level),
        (hero, level.has_chest(true)),
    ] {
        assert_eq!(certain(|rng| throne::loot(&hero, &level, rng)), Looting::Nothing);
    }
}
