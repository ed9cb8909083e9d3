//! The bestiary's functions and types for `nethack` that are not generated.

use statblock_bestiary::Point;
use statblock_bestiary::nethack::*;

use crate::sample::{Sample, Seeded};
use crate::transcript::Transcript;

/// The fields that results had.
const FIELDS: &str = "
    alignment_record at baby beatitude believed_hero blind bottom boulder bystanders cause charges
    cloned confused count difficulty enchantment endgame engulfing fleeing form gender ground
    has_chest has_gold helpless hero hp in_shop in_solid_terrain index item knows_teleport_traps
    level lit max_hp mines no_teleport occupied pack peaceful polymorph_control post race revived
    rogue scary sees_invisible sokoban species square_lit squares stairs stuck stunned things_fall
    trap turned_neutral tutorial unchanging unconscious vlads_tower wear wears_cloak welded
    with_level x y";

inputs! {
    creation::Arrival { with_level: bool, square_lit: bool }
    defense::Situation<'static> { pack: &'static [defense::Carried], hero: Hero,
        believed_hero: Point, level: Level, ground: Ground, stairs: Option<defense::Stairs>,
        squares: &'static [defense::Square], bystanders: &'static [defense::Bystander] }
    defense::Carried { item: ItemId, beatitude: Beatitude, charges: i8, species: Option<MonsterId>,
        welded: bool }
    defense::Square { at: Point, trap: Option<Trap>, boulder: bool, occupied: bool, scary: bool }
    defense::Bystander { species: MonsterId, at: Point, helpless: bool }
    scales::Death { cause: scales::Cause, baby: bool, revived: bool, cloned: bool,
        in_solid_terrain: bool }
    scales::Armor { form: GoldArmor, beatitude: Beatitude, enchantment: i8, wear: Wear }
    Creature { species: MonsterId, gender: Gender, level: u8, hp: u16, max_hp: u16, peaceful: bool,
        confused: bool, stunned: bool, blind: bool, fleeing: bool, stuck: bool, engulfing: bool,
        post: Option<Post>, knows_teleport_traps: bool }
    Hero { race: Race, level: u8, turned_neutral: bool, alignment_record: i32, sees_invisible: bool,
        confused: bool, stunned: bool, unconscious: bool, has_gold: bool, wears_cloak: bool,
        polymorph_control: bool, unchanging: bool }
    Level { difficulty: u8, mines: bool, sokoban: bool, vlads_tower: bool, rogue: bool,
        tutorial: bool, endgame: bool, bottom: bool, no_teleport: bool, things_fall: bool,
        has_chest: bool }
}

fields! {
    defense::Chosen { index: usize, item: ItemId }
}

variants! {
    defense::Action { UseOwnHorn, Apply(defense::Chosen), Eat(defense::Chosen),
        Quaff(defense::Chosen), Read(defense::Chosen), Zap(defense::Chosen),
        ZapAtHero(defense::Chosen), TakeStairs(defense::Stairs) }
    growth::Growth { SameLevel(Creature), NewLevel(Creature), NewForm(Creature), Dies }
    scales::Remains { Nothing, Corpse(Option<scales::Armor>), Statue(Option<scales::Armor>) }
    scales::HeroPolymorph { Unchanged, GoldDragon(scales::Armor), Chosen(MonsterId), Ordinary }
    scales::MonsterPolymorph { Becomes(MonsterId), Ordinary }
    scales::Enchanting { NotPicked, NotConverted, Destroyed, Mail(scales::Armor) }
    Post { VaultGuard, TemplePriest }
    throne::Courtier { Gnome(Creature), OtherClass }
    throne::Looting { Nothing, Summons(throne::Courtier), LastSummons(throne::Courtier) }
}

sampled_variants! {
    creation::Origin { Random, Map(Gender), Court }
    defense::Stairs { Up, Down }
    scales::Cause { Slain, SlainUnderBoulder, Disintegrated, Digested, Petrified }
}

signatures! {
    defense::Action::chosen => fn(defense::Action) -> Option<defense::Chosen>;
    growth::Growth::survivor => fn(growth::Growth) -> Option<Creature>;
    scales::Remains::scales => fn(scales::Remains) -> Option<scales::Armor>;
}

impl Sample for Post {
    fn sample(rng: &mut Seeded) -> Self {
        let in_shop = bool::sample(rng);
        rng.among(&[Self::Shopkeeper { in_shop }, Self::VaultGuard, Self::TemplePriest])
    }
}

implement!(Reading, Outfitting: Default);
implement!(defense::Carried: From<Stack>);
signatures! {
    defense::Action::EnterTrap { at: Point::ZERO, trap: Trap::ALL[0] } => defense::Action;
}

#[test]
fn is_as_released() {
    let mut transcript = Transcript::default();
    transcript.keep_only(FIELDS);
    functions! { transcript;
        defense::after_teleport_attempt: (creature: &Creature, level: &Level) -> Creature;
        defense::Carried::of: (item: ItemId) -> defense::Carried;
        scales::Armor::item: (it: &scales::Armor) -> ItemId;
        scales::Armor::light_radius: (it: &scales::Armor) -> u8;
        scales::Armor::confers: (it: &scales::Armor, effect: WornEffect) -> bool;
        scales::polymorph_hero: (armor: &scales::Armor, hero: &Hero, wish: Option<MonsterId>,
            genocided: &[MonsterId]) -> scales::HeroPolymorph;
        scales::after_form_ends: (armor: &scales::Armor) -> scales::Armor;
        scales::polymorph_monster: (armor: &scales::Armor) -> scales::MonsterPolymorph;
        Creature::of: (species: MonsterId) -> Creature;
        Creature::name: (it: &Creature) -> &'static str;
        Creature::worth: (it: &Creature, reading: Reading) -> u32;
        Creature::attacks_at_range: (it: &Creature) -> bool;
    }
    random_functions! { transcript;
        creation::create: (species: MonsterId, origin: creation::Origin, hero: &Hero, level: &Level)
            -> Creature;
        creation::equip: (creature: &Creature, arrival: &creation::Arrival, hero: &Hero,
            level: &Level, reading: Reading) -> StartingInventoryList;
        defense::decide: (creature: &Creature, situation: &defense::Situation, reading: Reading) ->
            Option<defense::Action>;
        growth::after_kill: (killer: &Creature, victim_level: u8, genocided: &[MonsterId]) ->
            growth::Growth;
        growth::after_potion: (drinker: &Creature, genocided: &[MonsterId]) -> growth::Growth;
        scales::remains: (death: &scales::Death, level: &Level, reading: Reading) ->
            scales::Remains;
        scales::read_light: (armor: &scales::Armor, scroll: Beatitude, hero: &Hero,
            reading: Reading) -> scales::Armor;
        scales::read_enchant_armor: (armor: &scales::Armor, scroll: Beatitude, hero: &Hero) ->
            scales::Enchanting;
        Creature::picks_up: (it: &Creature, item: ItemId) -> bool;
        throne::fill_square: (hero: &Hero, level: &Level) -> throne::Courtier;
        throne::loot: (hero: &Hero, level: &Level) -> throne::Looting;
    }
    transcript.assert_released("nethack_behaviour");
}
