//! The bestiary's functions and types for `omega` that are not generated.

use statblock_bestiary::Point;
use statblock_bestiary::omega::*;

use crate::sample::{Sample, Seeded};
use crate::transcript::Transcript;

/// The fields that results had.
const FIELDS: &str = "
    absorption act action_lost alert alignment at awake blessing charges clear_line confused
    constitution counts creature damage dead defense deity difficulty dispelled displaced drain
    drain_immune due_tick engaged expected_height experience fee gold guards height hit hostile
    hour hp identified intangible intelligence interval invisible item kind level max_hp melee
    minute mishap occupied outcome passage patron physical_immune picks_up player plus product
    random_items ranged remains riposte ripostes sanctuary_at secret special squares starting_item
    strength temple terrain tick to true_sight wakeup wandering weapon x y";

inputs! {
    combat::Blow { height: Height, expected_height: Height, weapon: Option<ItemId>,
        identified: bool, damage: u16 }
    Creature { kind: MonsterId, at: Point, hp: u16, level: u8, interval: u8, due_tick: u8,
        wakeup: u8, melee: Melee, special: Special, deity: Option<Deity>,
        starting_item: Option<ItemId>, random_items: u16, awake: bool, hostile: bool,
        wandering: bool, invisible: bool, intangible: bool, confused: bool, engaged: bool,
        dispelled: bool }
    Player { at: Point, level: i32, hp: i32, max_hp: i32, strength: i32, constitution: i32,
        intelligence: i32, alignment: i32, dead: bool, hit: i16, defense: i16, absorption: i16,
        guards: Guards, patron: Option<Deity>, sanctuary_at: Option<Point>, invisible: bool,
        displaced: bool, alert: bool, true_sight: bool, physical_immune: bool, drain_immune: bool }
    remains::Visit { hour: u8, gold: u32 }
    Scene<'static> { squares: &'static [Square], difficulty: u8, temple: Option<Deity>, minute: u32,
        tick: u8, clear_line: bool }
    Square { at: Point, terrain: Terrain, secret: bool, occupied: bool, deity: Option<Deity> }
}

fields! {
    combat::Exchange<u8> { outcome: u8, creature: Creature, player: Player }
    movement::Move { to: Point, passage: Passage }
    remains::Death { experience: u16, starting_item: Option<ItemId>, random_items: u16,
        remains: Option<remains::Remains> }
    remains::Transformation { fee: u32, product: Product }
    turn::Pulse { ranged: Option<Ranged>, act: Option<turn::Act>, picks_up: bool,
        special: Option<special::SpecialAction>, creature: Creature, player: Player }
}

variants! {
    combat::Attack { Unspecified }
    combat::Swing { Hit, Miss }
    effects::Fright { Stands(Creature), Flees(Creature) }
    remains::Refusal { Closed, NoProduct, CannotPay(u32) }
    special::SpecialAction { Summons(summoning::Arrivals), Host(summoning::Arrivals),
        Unspecified(Special) }
    turn::Act { Moves(movement::Move), MovesUnspecified(Movement), Attacks(combat::Attack) }
}

sampled_variants! {
    effects::Sleep { Aimed, BlessedStaff }
}

impl Sample for Point {
    fn sample(rng: &mut Seeded) -> Self {
        Self::new(rng.among(&[-1, 0, 1, 2]), rng.among(&[-1, 0, 1]))
    }
}

impl Sample for Guards {
    fn sample(rng: &mut Seeded) -> Self {
        Self::default().block(Height::sample(rng)).riposte(Height::sample(rng))
    }
}

impl Sample for remains::Remains {
    fn sample(rng: &mut Seeded) -> Self {
        Self(MonsterId::sample(rng))
    }
}

implement!(Point: Copy + Default + Eq + std::hash::Hash + From<Offset>);
implement!(remains::Refusal: std::error::Error);
signatures! {
    Point { x: 0_i32, y: 0_i32 } => Point;
    special::SpecialAction::Surprise { action_lost: true } => special::SpecialAction;
    summoning::Arrivals::new() => statblock_bestiary::statblock::List<Creature, { SUMMON_SQUARES.len() }>;
}

const _: fn(combat::Attack) = |attack| match attack {
    combat::Attack::Hit { damage, drain, .. } => {
        let _: (i32, Option<Drain>) = (damage, drain);
    }
    combat::Attack::Miss { mishap, riposte, .. } => {
        let _: (Option<Mishap>, Option<combat::Swing>) = (mishap, riposte);
    }
    _ => {}
};

fn free_squares(player: &Player, scene: &Scene) -> Vec<Point> {
    summoning::free_squares(player, scene).collect()
}

#[test]
fn is_as_released() {
    let mut transcript = Transcript::default();
    transcript.keep_only(FIELDS);
    const_functions! { transcript;
        Guards::block: (it: Guards, height: Height) -> Guards;
        Guards::riposte: (it: Guards, height: Height) -> Guards;
        Point::new: (x: i32, y: i32) -> Point;
    }
    functions! { transcript;
        combat::land_blow: (creature: &Creature, blow: &combat::Blow) -> Creature;
        Creature::of: (kind: MonsterId) -> Creature;
        Creature::is_alive: (it: &Creature) -> bool;
        Creature::is_immune: (it: &Creature, harm: Harm) -> bool;
        Creature::feels_terrain: (it: &Creature) -> bool;
        effects::damage: (creature: &Creature, amount: u16, harm: Harm) -> Creature;
        effects::dispel: (creature: &Creature, blessing: i8) -> Creature;
        effects::frighten: (creature: &Creature) -> effects::Fright;
        effects::put_to_sleep: (creature: &Creature, source: effects::Sleep) -> Creature;
        Player::has_sanctuary: (it: &Player, scene: &Scene) -> bool;
        Guards::defense: (it: &Guards, defense: i16, height: Height) -> i32;
        remains::eat: (player: &Player, remains: remains::Remains) -> (Player, Meal);
        remains::sell: (remains: remains::Remains, visit: &remains::Visit) -> Result<u32,
            remains::Refusal>;
        remains::transform: (remains: remains::Remains, visit: &remains::Visit) ->
            Result<remains::Transformation, remains::Refusal>;
        remains::Remains::name: (it: remains::Remains) -> Option<&'static str>;
        remains::Remains::weight: (it: remains::Remains) -> u32;
        remains::Remains::value: (it: remains::Remains) -> i16;
        Square::of: (at: Point, terrain: Terrain) -> Square;
        free_squares: (player: &Player, scene: &Scene) -> Vec<Point>;
        Point::distance: (it: Point, other: Point) -> u32;
    }
    random_functions! { transcript;
        combat::attack: (creature: &Creature, player: &Player, scene: &Scene) ->
            combat::Exchange<Option<combat::Attack>>;
        combat::drain_life: (player: &Player, strength: u8) -> (Player, Option<Drain>);
        combat::player_attack: (creature: &Creature, player: &Player, blow: &combat::Blow) ->
            combat::Exchange<combat::Swing>;
        Creature::create: (kind: MonsterId, at: Point, scene: &Scene) -> Creature;
        movement::try_enter: (creature: &Creature, to: Point, player: &Player, scene: &Scene) ->
            Option<movement::Move>;
        movement::random_step: (creature: &Creature, player: &Player, scene: &Scene) ->
            Option<movement::Move>;
        movement::spirit_step: (creature: &Creature, player: &Player, scene: &Scene) ->
            Option<movement::Move>;
        remains::die: (creature: &Creature, scene: &Scene) -> remains::Death;
        summoning::read_scroll: (player: &Player, scene: &Scene) -> Option<Creature>;
        summoning::from_pool: (summoner: &Creature, count: u8, player: &Player, scene: &Scene) ->
            summoning::Arrivals;
        summoning::of_kind: (summoner: &Creature, kind: MonsterId, count: u8, player: &Player,
            scene: &Scene) -> summoning::Arrivals;
        turn::pulse: (creature: &Creature, player: &Player, scene: &Scene) -> turn::Pulse;
    }
    transcript.assert_released("omega_behaviour");
}
