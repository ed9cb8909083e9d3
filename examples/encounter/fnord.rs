use statblock_bestiary::Point;
use statblock_bestiary::omega::remains::{self, Visit};
use statblock_bestiary::omega::special::SpecialAction;
use statblock_bestiary::omega::{Creature, Harm, MonsterId, Player, Scene, effects, turn};
use statblock_bestiary::statblock::Roller;

use crate::list;

const PATIENCE: usize = 200;

fn describe(creature: &Creature) -> String {
    let attitude = if creature.hostile { "hostile" } else { "peaceful" };
    format!("a {attitude} {} at ({}, {})", creature.kind.get().name, creature.at.x, creature.at.y)
}

pub fn summons(story: &mut Vec<String>, rng: &mut dyn Roller) {
    let (player, scene) = (Player::default(), Scene::default());
    let mut fnord = Creature::create(MonsterId::Fnord, Point::new(1, 0), &scene, rng);
    story.push(format!("You linger at (0, 0), beside {}.", describe(&fnord)));
    for count in 1..=PATIENCE {
        let pulse = turn::pulse(&fnord, &player, &scene, rng);
        fnord = pulse.creature;
        if let Some(SpecialAction::Summons(arrivals)) = pulse.special {
            story.push(format!(
                "On pulse {count} it summons {}.",
                list(arrivals.iter().map(describe))
            ));
            break;
        }
    }

    let death = remains::die(&effects::damage(&fnord, fnord.hp, Harm::Physical), &scene, rng);
    let left = death.remains.and_then(|left| left.name()).unwrap_or("nothing");
    story.push(format!("You kill it, for {} experience. It leaves {left}.", death.experience));
    match death.remains.map(|left| remains::transform(left, &Visit::default().gold(500))) {
        Some(Ok(done)) => story.push(format!(
            "You pay Ambrosias {} Au, and get back a {}.",
            done.fee,
            done.product.item.get().name
        )),
        Some(Err(refusal)) => story.push(format!("You keep them: {refusal}.")),
        None => {}
    }
}
