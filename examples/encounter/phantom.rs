use statblock_bestiary::Point;
use statblock_bestiary::omega::combat::Attack;
use statblock_bestiary::omega::special::SpecialAction;
use statblock_bestiary::omega::turn::{self, Act};
use statblock_bestiary::omega::{
    Creature, Drain, Harm, MonsterId, Player, Scene, Square, Terrain, effects,
};
use statblock_bestiary::statblock::Roller;

const PATIENCE: usize = 50;

fn describe(player: &Player) -> String {
    format!(
        "level {}, {} of {} HP, strength {}, constitution {}",
        player.level, player.hp, player.max_hp, player.strength, player.constitution
    )
}

pub fn drains(story: &mut Vec<String>, rng: &mut dyn Roller) {
    let wall = [Square::of(Point::new(2, 0), Terrain::Wall)];
    let mut player = Player::default();
    let mut phantom =
        Creature::create(MonsterId::Phantom, Point::new(3, 0), &Scene::default(), rng);
    story.push(format!("You have {}. Behind a wall, a phantom sleeps.", describe(&player)));
    for _ in 0..PATIENCE {
        let scene = Scene::default().squares(&wall).clear_line(phantom.at.x <= wall[0].at.x);
        let pulse = turn::pulse(&phantom, &player, &scene, rng);
        (phantom, player) = (pulse.creature, pulse.player);
        story.extend(pulse.act.map(|act| narrate(act, &player, &wall[0])));
        if let Some(SpecialAction::Surprise { action_lost }) = pulse.special {
            let cost = if action_lost { ", and the shock costs you your next action" } else { "" };
            story.push(format!("It shows itself{cost}."));
        }
        if matches!(pulse.act, Some(Act::Attacks(Attack::Hit { .. }))) {
            break;
        }
    }
    for harm in [Harm::Physical, Harm::Fire] {
        phantom = effects::damage(&phantom, 1, harm);
        let result = if phantom.is_alive() { "does nothing to it" } else { "destroys it" };
        story.push(format!("A point of {harm} damage {result}."));
    }
}

fn narrate(act: Act, player: &Player, wall: &Square) -> String {
    match act {
        Act::Moves(step) if step.to == wall.at => "It drifts into the wall.".to_owned(),
        Act::Attacks(Attack::Hit { damage, drain, .. }) => {
            let drained = match drain {
                Some(Drain::Body) => " and drains your body",
                Some(Drain::Levels) => " and drains your levels",
                None => "",
            };
            format!("Its touch deals {damage}{drained}: {}.", describe(player))
        }
        Act::Attacks(_) => "It misses you.".to_owned(),
        _ => "It drifts closer.".to_owned(),
    }
}
