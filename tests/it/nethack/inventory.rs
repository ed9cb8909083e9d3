//! What a new monster carries.

use statblock::Roller;
use statblock_bestiary::nethack::ItemId::*;
use statblock_bestiary::nethack::creation::{self, Arrival};
use statblock_bestiary::nethack::*;

use crate::support::{certain, lowest, odds_that, possible};

fn equip(creature: Creature, arrival: Arrival, level: Level, rng: &mut impl Roller) -> Vec<Stack> {
    creation::equip(&creature, &arrival, &Hero::default(), &level, Reading::Page, rng).to_vec()
}

fn items(stacks: &[Stack]) -> Vec<ItemId> {
    stacks.iter().map(|stack| stack.item).collect()
}

#[test]
fn the_dice_grow_with_difficulty() {
    assert_eq!([0, 3, 4, 6, 7, 8, 9, 255].map(defensive_die), [8, 8, 9, 9, 10, 10, 11, 11]);
    assert_eq!([3, 4, 6, 7].map(offensive_die), [8, 9, 9, 13]);
    let polymorphs = |difficulty| {
        odds_that(|rng| {
            miscellaneous_item(difficulty, true, false, false, rng) == Some(WandOfPolymorph)
        })
    };
    assert_eq!([5, 6].map(polymorphs), ["1/180", "0/1"]);
}

#[test]
fn the_excluded_species_get_none_of_the_three_items() {
    use MonsterId::*;
    let excluded = [
        BlackLight,
        FlamingSphere,
        FreezingSphere,
        GasSpore,
        Ghost,
        GnomeZombie,
        GridBug,
        Jackal,
        KeystoneKop,
        KopKaptain,
        KopLieutenant,
        KopSergeant,
        Lizard,
        Shade,
        ShockingSphere,
        YellowLight,
    ];
    for &species in MonsterId::ALL {
        assert_eq!(can_start_with_items(species), !excluded.contains(&species), "{species}");
    }
    for species in excluded {
        let rolls = certain(|rng| {
            let defensive = starting_defensive_item(species, 100, false, Reading::Page, rng);
            [
                offensive_roll(species, 100, rng),
                defensive,
                miscellaneous_roll(species, 100, false, false, rng),
            ]
        });
        assert_eq!(rolls, [None; 3]);
    }
}

#[test]
fn the_level_roll_runs_from_never_to_always_and_only_soldiers_have_another() {
    let odds = |species, level| {
        odds_that(|rng| {
            starting_defensive_item(species, level, false, Reading::Page, rng).is_some()
        })
    };
    assert_eq!(
        [0, 1, 49, 50, 255].map(|level| odds(MonsterId::Gnome, level)),
        ["0/1", "1/50", "49/50", "1/1", "1/1"]
    );
    assert_eq!(odds(MonsterId::Soldier, 50), "1/13");
    for species in [MonsterId::Sergeant, MonsterId::Watchman, MonsterId::Guard] {
        assert_eq!(odds(species, 50), "1/1");
    }
}

#[test]
fn keepers_can_start_with_what_they_should_not_have() {
    for species in [MonsterId::Shopkeeper, MonsterId::Guard, MonsterId::AlignedCleric] {
        let digs = odds_that(|rng| {
            defensive_item(species, false, Reading::Game, rng) == Some(WandOfDigging)
        });
        assert_eq!(digs, "1/11");
    }
    let miscellaneous = possible(|rng| miscellaneous_roll(MonsterId::Guard, 12, true, false, rng));
    assert!(miscellaneous.contains(&Some(PotionOfSpeed)));
}

#[test]
fn items_come_in_order_and_never_on_the_rogue_level() {
    let (gnome, arrival, level) = (Creature::default(), Arrival::default(), Level::default());
    assert_eq!(
        items(&equip(gnome, arrival, level, &mut lowest())),
        [Dart, WandOfStriking, TallowCandle, ScrollOfTeleportation, WandOfPolymorph]
    );
    assert_eq!(certain(|rng| equip(gnome, arrival, level.rogue(true), rng)), []);
}

#[test]
fn weapons_and_offensive_items_need_a_weapon_attack() {
    let wizard = Creature::of(MonsterId::GnomishWizard);
    assert_eq!(
        items(&equip(wizard, Arrival::default(), Level::default(), &mut lowest())),
        [TallowCandle, ScrollOfTeleportation, WandOfPolymorph]
    );
}

#[test]
fn a_soldier_gets_both_supplies_or_neither() {
    let soldier = Creature::of(MonsterId::Soldier).level(100);
    let supplies = |rng: &mut _| {
        let pack = equip(soldier, Arrival::default(), Level::default(), rng);
        // At this level every roll that it reaches succeeds, so one of these is offensive.
        pack.iter().filter(|stack| stack.item.get().class != ItemClass::Weapon).count() - 1
    };
    assert_eq!(possible(|rng| supplies(rng)), [0, 2]);
    assert_eq!(odds_that(|rng| supplies(rng) == 2), "1/13");
}

#[test]
fn the_strong_get_heavier_weapons_and_rank_shrinks_the_die() {
    let sets = possible(|rng| items(&starting_weapons(MonsterId::OrcCaptain, rng)));
    let expected: [&[ItemId]; 6] =
        [&[], &[BattleAxe], &[Bow, Arrow], &[LongSword], &[LucernHammer], &[TwoHandedSword]];
    assert_eq!(sets, expected);
    let ranks = [
        MonsterId::Gnome,
        MonsterId::GnomeLeader,
        MonsterId::GnomeRuler,
        MonsterId::VladTheImpaler,
    ];
    assert_eq!(ranks.map(weapon_die), [14, 12, 10, 8]);
}

#[test]
fn any_gnome_may_have_a_candle_but_it_is_likelier_only_as_a_mines_level_is_made() {
    let odds = |with_level, mines| {
        let (arrival, level) =
            (Arrival::default().with_level(with_level), Level::default().mines(mines));
        odds_that(|rng| {
            !equip(Creature::of(MonsterId::GnomishWizard).level(0), arrival, level, rng).is_empty()
        })
    };
    assert_eq!([odds(true, true), odds(false, true), odds(true, false)], ["1/20", "1/60", "1/60"]);
    assert_eq!(certain(|rng| starting_candle(MonsterId::GnomeZombie, true, true, rng)), None);
}

#[test]
fn a_candle_burns_exactly_in_the_dark() {
    for square_lit in [false, true] {
        let arrival = Arrival::default().square_lit(square_lit);
        let pack =
            equip(Creature::of(MonsterId::GnomishWizard), arrival, Level::default(), &mut lowest());
        assert_eq!(pack[0], Stack { item: TallowCandle, count: 1, lit: !square_lit });
    }
}

#[test]
fn safety_from_boulders_comes_from_the_body_or_a_hard_helmet() {
    assert!(is_safe_from_boulders(MonsterId::Ghost, None));
    let helmets = [None, Some(Material::Leather), Some(Material::Iron), Some(Material::Glass)];
    let safe = helmets.map(|helmet| is_safe_from_boulders(MonsterId::GnomeLeader, helmet));
    assert_eq!(safe, [false, false, true, true]);
}

#[test]
fn invisibility_is_withheld_only_from_a_peaceful_monster_that_would_vanish() {
    let odds =
        |peaceful, sees| odds_that(|rng| common_miscellaneous_item(peaceful, sees, rng).is_none());
    assert_eq!([odds(true, false), odds(true, true), odds(false, false)], ["1/3", "0/1", "0/1"]);
    assert!(!is_living(MonsterId::VladTheImpaler));
}
