//! A new monster's level, hit points and worth.

use statblock_bestiary::nethack::MonsterId::*;
use statblock_bestiary::nethack::creation::{self, Origin};
use statblock_bestiary::nethack::*;

use crate::support::{certain, odds_that, possible};

#[test]
fn level_follows_depth_and_the_hero_within_bounds() {
    let by_depth = [2, 3, 7, 8, 255].map(|depth| adjusted_level(GnomeLeader, depth, 1));
    assert_eq!(by_depth, [2, 3, 3, 4, 4]);
    assert_eq!([6, 7, 30].map(|hero| adjusted_level(GnomeLeader, 3, hero)), [3, 4, 4]);
    assert_eq!(adjusted_level(Jackal, 50, 30), 0);
    assert_eq!(adjusted_level(GoldDragon, 25, 23), 19);
}

#[test]
fn hit_points_have_their_ranges() {
    let range = |species, level, endgame| {
        let rolls = possible(|rng| starting_hit_points(species, level, endgame, rng));
        (rolls[0], rolls[rolls.len() - 1])
    };
    assert_eq!(range(GnomeLeader, 3, false), (4, 24));
    assert_eq!(range(Jackal, 0, false), (2, 4));
    assert_eq!(range(GoldDragon, 15, false), (75, 120));
    assert_eq!(range(GoldDragon, 15, true), (120, 120));
    assert_eq!(range(BabyGoldDragon, 12, true), (13, 96));
    assert_eq!(range(Pestilence, 30, true), (11, 80));
    assert_eq!(odds_that(|rng| starting_hit_points(GnomeLeader, 3, false, rng) == 4), "1/128");
}

#[test]
fn a_new_monster_is_whole_at_its_adjusted_level() {
    let level = Level::default().difficulty(8);
    let made = certain(|rng| {
        let gnome =
            creation::create(GnomeLeader, Origin::Map(Gender::Male), &Hero::default(), &level, rng);
        (gnome.name(), gnome.level, gnome.hp == gnome.max_hp)
    });
    assert_eq!(made, ("gnome lord", 4, true));
}

#[test]
fn gender_is_even_unless_the_species_has_one() {
    assert_eq!(odds_that(|rng| random_gender(GnomeLeader, rng) == Gender::Female), "1/2");
    assert_eq!(certain(|rng| random_gender(KopKaptain, rng)), Gender::Male);
    assert_eq!(certain(|rng| random_gender(FloatingEye, rng)), Gender::Neutral);
}

#[test]
fn a_gnome_leader_is_worth_33_by_the_page_and_15_in_the_game() {
    let gnome = Creature::of(GnomeLeader);
    assert_eq!([gnome.worth(Reading::Page), gnome.worth(Reading::Game)], [33, 15]);
    assert_eq!([2, 3, 4, 5].map(|level| gnome.level(level).worth(Reading::Page)), [22, 33, 46, 61]);
    assert_eq!([2, 3, 4, 5].map(|level| gnome.level(level).worth(Reading::Game)), [10, 15, 22, 31]);
}

#[test]
fn the_page_reading_gives_the_other_gnomes_what_their_own_pages_say() {
    let worth = |species| Creature::of(species).worth(Reading::Page);
    assert_eq!([Gnome, GnomeRuler].map(worth), [13, 61]);
    // Its breath is not physical, so that slot adds nothing more.
    assert_eq!(worth(GoldDragon), Creature::of(GoldDragon).worth(Reading::Game) + 5 * 15);
}

#[test]
fn experience_counts_armor_level_speed_and_attacks() {
    assert_eq!([3, 2, 0, -1].map(|ac| experience_formula(GnomeLeader, 3, ac)), [15, 20, 22, 31]);
    assert_eq!([8, 9].map(|level| experience_formula(GnomeLeader, level, 10)), [70, 137]);
    let worth = |species| Creature::of(species).worth(Reading::Game);
    // Level, armor, breath, fire, two heavy attacks, extra nasty, over level 8.
    assert_eq!(worth(GoldDragon), 226 + 16 + 3 + 30 + 30 + 105 + 50);
    // Level, speed 13, explosion, cold, 4d6.
    assert_eq!(worth(FreezingSphere), 37 + 3 + 3 + 12 + 6);
    // Level, armor, speed 26, weapon, level drain, extra nasty, over level 8.
    assert_eq!(worth(VladTheImpaler), 785 + 26 + 5 + 5 + 50 + 196 + 50);
    // Level, armor, speed 18, spell, its effect, extra nasty, over level 8.
    assert_eq!(worth(KiRin), 257 + 24 + 3 + 10 + 16 + 112 + 50);
    // Level, paralysis. Its 0d70 is no heavy attack.
    assert_eq!(worth(FloatingEye), 5 + 2);
}
