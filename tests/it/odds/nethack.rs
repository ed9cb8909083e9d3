//! Plays out one case of `nethack.csv`, and names the outcome as that table does.

use statblock::{Explorer, Roller};
use statblock_bestiary::nethack::defense::{self, Carried, Situation};
use statblock_bestiary::nethack::scales::{self, Armor, Cause, Death, Enchanting};
use statblock_bestiary::nethack::*;

use super::table::Given;

pub fn outcome(given: &Given, rng: &mut Explorer) -> String {
    let reading: Reading = given.reading.parse().unwrap();
    match given.topic {
        "defensive_table" if given.flag("table only") => {
            name(defensive_item(on_table(given), given.flag("no_teleport"), reading, rng))
        }
        "starting_defensive_item" if given.flag("end to end") => {
            let (monster, level) = (given.get("monster"), given.get("level"));
            name(starting_defensive_item(monster, level, given.flag("no_teleport"), reading, rng))
        }
        "offensive_item" if given.flag("table only") => {
            let safe = given.flag("safe_from_boulders");
            name(Some(offensive_item(given.get("difficulty"), safe, rng)))
        }
        "offensive_item" if given.flag("end to end") => {
            name(offensive_roll(given.get("monster"), given.get("level"), rng))
        }
        "miscellaneous_item" => name(miscellaneous(given, rng)),
        "defense" => defend(given, reading, rng),
        "weapon_set" => weapon_set(given, rng).to_owned(),
        "weapon_count" => weapon_count(given, rng).to_string(),
        "candle" => {
            let in_mines = given.flag("creating_mines_level");
            name(starting_candle(MonsterId::GnomeLeader, in_mines, true, rng).map(|it| it.item))
        }
        "mines_swap" => placed(MinesMapId::Filler, given, reading, rng),
        "town_square" if given.flag("gnome lord placed on Town Square") => {
            placed(MinesMapId::TownSquare, given, reading, rng)
        }
        "court" => court(given, rng).map_or("another class", |gnome| gnome.get().name).to_owned(),
        "court_leader" => match court(given, rng) {
            Some(MonsterId::GnomeLeader) => "gnome leader".to_owned(),
            _ => "something else".to_owned(),
        },
        "dnethack_court" => dnethack_court(given, rng).to_owned(),
        "dragon_death" => {
            assert_ne!(given.flag("corpse left"), given.flag("petrified"));
            let cause = if given.flag("petrified") { Cause::Petrified } else { Cause::Slain };
            let death = Death::default().cause(cause).revived(given.flag("revived"));
            let remains = scales::remains(&death, &Level::default(), reading, rng);
            name(remains.scales().map(|armor| armor.item()))
        }
        "scroll_of_light" => {
            let armor = Armor::default().wear(Wear::Worn).beatitude(given.get("scales"));
            let after =
                scales::read_light(&armor, given.get("scroll"), &Hero::default(), reading, rng);
            after.beatitude.to_string()
        }
        "enchant_armor" => {
            let armor = Armor::default().wear(Wear::Worn).enchantment(given.get("enchantment"));
            match scales::read_enchant_armor(&armor, given.get("scroll"), &Hero::default(), rng) {
                Enchanting::Mail(mail) => {
                    format!("{} {:+}", mail.item().get().name, mail.enchantment)
                }
                other => format!("{other:?}").to_lowercase(),
            }
        }
        topic => panic!("no case for {topic}"),
    }
}

fn name(item: Option<ItemId>) -> String {
    item.map_or("nothing", |item| item.get().name).to_owned()
}

/// The named monster, or else the first with no exception of its own from that difficulty up.
fn on_table(given: &Given) -> MonsterId {
    given.maybe("monster").unwrap_or_else(|| {
        let difficulty = given.get("difficulty");
        let is_plain = |monster: &MonsterId| !is_floater(*monster) && !is_rider(*monster);
        let plain = MonsterId::ALL.iter().copied().filter(is_plain);
        let hard_enough = plain.filter(|monster| monster.get().difficulty >= difficulty);
        hard_enough.min_by_key(|monster| monster.get().difficulty).unwrap()
    })
}

fn miscellaneous(given: &Given, rng: &mut Explorer) -> Option<ItemId> {
    let (peaceful, sees) = (given.flag("peaceful"), given.flag("hero_sees_invisible"));
    if given.flag("end to end") {
        return miscellaneous_roll(given.get("monster"), given.get("level"), peaceful, sees, rng);
    }
    assert!(given.flag("table only"));
    miscellaneous_item(given.get("difficulty"), given.flag("living"), peaceful, sees, rng)
}

fn defend(given: &Given, reading: Reading, rng: &mut Explorer) -> String {
    let hp = match (given.flag("hostile and badly hurt"), given.flag("unhurt")) {
        (true, false) => 1,
        (false, true) => 20,
        _ => panic!("no hit points given"),
    };
    let creature = Creature::default().hp(hp).max_hp(20).confused(given.flag("confused"));
    let listed = given.text("pack").unwrap().split(" then ").flat_map(|part| part.split(" and "));
    let names: Vec<&str> = listed.collect();
    let carry = |&name: &&str| match name {
        "tin of lizard meat" => Carried::of(ItemId::Tin).species(Some(MonsterId::Lizard)),
        _ => Carried::of(ItemId::from_name(name).unwrap()),
    };
    let pack: Vec<Carried> = names.iter().map(carry).collect();
    let action = defense::decide(&creature, &Situation::default().pack(&pack), reading, rng);
    action.map_or("nothing", |action| names[action.chosen().unwrap().index]).to_owned()
}

fn weapon_set(given: &Given, rng: &mut Explorer) -> &'static str {
    let set = starting_weapons(given.get("monster"), rng);
    match set.iter().map(|stack| stack.item).collect::<Vec<_>>()[..] {
        [] => "nothing",
        [ItemId::Dart] => "darts",
        [ItemId::Crossbow, ItemId::CrossbowBolt] => "crossbow and bolts",
        [ItemId::Bow, ItemId::Arrow] => "bow and arrows",
        [ItemId::Dagger] => "daggers",
        [ItemId::Aklys] => "aklys",
        _ => panic!("not a gnome's set: {set:?}"),
    }
}

fn weapon_count(given: &Given, rng: &mut Explorer) -> u8 {
    let face = if given.flag("number of daggers") {
        4
    } else {
        assert!(given.flag("number of darts or bolts or arrows"));
        rng.below(3) + 1
    };
    // The first draw picks the set, and the rest are explored.
    let mut first = Some(face - 1);
    let mut loaded = statblock::from_fn(|n| first.take().unwrap_or_else(|| rng.below(n)));
    starting_weapons(MonsterId::GnomeLeader, &mut loaded).last().unwrap().count
}

fn placed(map: MinesMapId, given: &Given, reading: Reading, rng: &mut Explorer) -> String {
    match place_gnome_lords(map, given.get("hero_race"), reading, rng)[..] {
        [] => "nothing".to_owned(),
        [one] => one.occupant.key().replace('_', " "),
        _ => panic!("{map} asks for one gnome lord"),
    }
}

fn court(given: &Given, rng: &mut Explorer) -> Option<MonsterId> {
    assert!(given.flag("one court square"));
    court_gnome(given.get("level_difficulty"), given.get("hero_level"), rng)
}

fn dnethack_court(given: &Given, rng: &mut Explorer) -> &'static str {
    assert!(given.flag("dNetHack") && given.flag("one courtier"));
    let room = given.text("ruler").unwrap().replace("king or queen", "ruler").parse().unwrap();
    match courtier_is_gnome_lord(VariantId::Dnethack, room, rng) {
        Answer::Yes => "gnome lord",
        Answer::No => "something else",
        Answer::Unspecified => "unspecified",
    }
}
