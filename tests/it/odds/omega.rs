//! Plays out one case of `omega.csv`, and names the outcome as that table does.

use statblock::Explorer;
use statblock_bestiary::Point;
use statblock_bestiary::omega::combat::{self, Attack};
use statblock_bestiary::omega::special::SpecialAction;
use statblock_bestiary::omega::turn::{self, Pulse};
use statblock_bestiary::omega::*;

use super::table::Given;

pub fn outcome(given: &Given, rng: &mut Explorer) -> String {
    let player = player(given);
    let squares = walls(given);
    let scene = Scene::default().squares(&squares);
    let scene = scene.difficulty(given.maybe("difficulty").unwrap_or(scene.difficulty));
    let at = Point::new(given.maybe("distance").unwrap_or(1), 0);
    let phantom = Creature::of(MonsterId::Phantom).at(at);
    match given.topic {
        "starts_awake" => {
            either(Creature::create(given.get("kind"), at, &scene, rng).awake, "awake", "asleep")
        }
        "fnord_pulse" => {
            let pulse = turn::pulse(&Creature::of(MonsterId::Fnord).at(at), &player, &scene, rng);
            format!("arrivals={}", arrivals(&pulse).len())
        }
        "angel_pulse" => {
            let angel = Creature::of(MonsterId::Angel).at(at).hostile(given.flag("hostile"));
            let host = arrivals(&turn::pulse(&angel, &player, &scene, rng));
            format!("phantoms={}", host.iter().filter(|it| it.kind == MonsterId::Phantom).count())
        }
        "surprise_pulse" => match turn::pulse(&phantom, &player, &scene, rng) {
            Pulse { creature: Creature { invisible: true, .. }, .. } => {
                "still_invisible".to_owned()
            }
            Pulse { special: Some(SpecialAction::Surprise { action_lost }), .. } => {
                either(action_lost, "revealed_and_action_lost", "revealed")
            }
            other => panic!("revealed with no surprise: {other:?}"),
        },
        "pool_draw" if given.flag("full_roster") => {
            match ordinary_creature(scene.difficulty, rng).unwrap() {
                named @ (MonsterId::Fnord | MonsterId::Phantom) => named.to_string(),
                _ => "other".to_owned(),
            }
        }
        "summon_attitude" if given.flag("full_roster") => {
            let fnord = Creature::of(MonsterId::Fnord).at(at);
            attitude(&summoning::from_pool(&fnord, 1, &player, &scene, rng)[0])
        }
        // No blessing is passed on, because the scroll ignores it.
        "scroll_summons" if given.flag("full_roster") && given.text("blessing").is_some() => {
            let summoned = summoning::read_scroll(&player, &scene, rng).unwrap();
            format!("{}_{}", attitude(&summoned), summoned.kind.get().uniqueness)
        }
        "remains" => {
            assert_eq!(phantom.kind.get().uniqueness, given.get("uniqueness"));
            either(remains::die(&phantom, &scene, rng).remains.is_some(), "remains", "nothing")
        }
        "phantom_to_hit" => {
            let attack = combat::attack(&phantom, &player, &scene, rng).outcome;
            either(matches!(attack, Some(Attack::Hit { .. })), "hit", "miss")
        }
        "phantom_miss" if given.flag("ordinary_messages") => {
            either(mishap_after_miss(rng) == Some(Mishap::Slowed), "slowed", "not_slowed")
        }
        "touch_damage" => {
            let Player { absorption, displaced, physical_immune, .. } = player;
            let damage = touch_damage(phantom.kind, absorption, displaced, physical_immune, rng);
            format!("damage={damage}")
        }
        "life_drain" => changes(&player, &combat::drain_life(&player, phantom.level, rng).0),
        "phantom_attack" => {
            changes(&player, &combat::attack(&phantom, &player, &scene, rng).player)
        }
        topic => panic!("no case for {topic}"),
    }
}

fn either(condition: bool, yes: &str, no: &str) -> String {
    if condition { yes } else { no }.to_owned()
}

fn attitude(creature: &Creature) -> String {
    either(creature.hostile, "hostile", "peaceful")
}

fn player(given: &Given) -> Player {
    let base = Player::default();
    let guards = match given.text("guards") {
        None | Some("none") => Guards::default(),
        Some(height) => Guards::default().block(height.parse().unwrap()),
    };
    base.level(given.maybe("level").unwrap_or(base.level))
        .hp(given.maybe("hp").unwrap_or(base.hp))
        .max_hp(given.maybe("max_hp").unwrap_or(base.max_hp))
        .strength(given.maybe("strength").unwrap_or(base.strength))
        .constitution(given.maybe("constitution").unwrap_or(base.constitution))
        .defense(given.maybe("defense").unwrap_or(base.defense))
        .absorption(given.maybe("absorption").unwrap_or(base.absorption))
        .guards(guards)
        .sanctuary_at(given.flag("sanctuary").then_some(base.at))
        .displaced(given.flag("displaced"))
        .alert(given.flag("alert"))
        .true_sight(given.flag("true_sight"))
        .physical_immune(given.flag("physical_immune"))
        .drain_immune(given.flag("drain_immune"))
}

/// Walls that leave the given number of free squares. An adjacent creature takes the eastern one.
fn walls(given: &Given) -> Vec<Square> {
    let Some(free) = given.maybe("free_squares") else { return Vec::new() };
    let taken = (given.maybe("distance") == Some(1)).then_some(Point::new(1, 0));
    let around = SUMMON_SQUARES.iter().map(|&offset| Point::from(offset));
    around
        .filter(|&at| Some(at) != taken)
        .skip(free)
        .map(|at| Square::of(at, Terrain::Wall))
        .collect()
}

fn arrivals(pulse: &Pulse) -> Vec<Creature> {
    match pulse.special {
        Some(SpecialAction::Summons(arrivals) | SpecialAction::Host(arrivals)) => arrivals.to_vec(),
        _ => Vec::new(),
    }
}

fn changes(before: &Player, after: &Player) -> String {
    let differences = [
        ("level", after.level - before.level),
        ("hp", after.hp - before.hp),
        ("max_hp", after.max_hp - before.max_hp),
        ("strength", after.strength - before.strength),
        ("constitution", after.constitution - before.constitution),
    ];
    let changed = differences.iter().filter(|(_, by)| *by != 0);
    let words: Vec<String> = changed.map(|(name, by)| format!("{name}{by:+}")).collect();
    match words[..] {
        _ if after.dead => "dead".to_owned(),
        [] => "unchanged".to_owned(),
        _ => words.join(" "),
    }
}
