use statblock_bestiary::nethack::creation::{self, Arrival, Origin};
use statblock_bestiary::nethack::defense::{self, Action, Carried, Situation};
use statblock_bestiary::nethack::{self, Creature, Gender, Hero, Level, MonsterId, Reading, Stack};
use statblock_bestiary::statblock::Roller;

use crate::list;

fn new_gnome_lord(rng: &mut dyn Roller) -> (Creature, Vec<Stack>) {
    let (hero, level) = (Hero::default(), Level::default().mines(true).difficulty(5));
    let gnome =
        creation::create(MonsterId::GnomeLeader, Origin::Map(Gender::Male), &hero, &level, rng);
    let arrival = Arrival::default().with_level(true).square_lit(false);
    (gnome, creation::equip(&gnome, &arrival, &hero, &level, Reading::Page, rng).to_vec())
}

fn describe(stack: &Stack) -> String {
    let count = if stack.count > 1 { format!(" x{}", stack.count) } else { String::new() };
    format!("{}{count}{}", stack.item.get().name, if stack.lit { " (lit)" } else { "" })
}

pub fn arrives(story: &mut Vec<String>, rng: &mut dyn Roller) {
    let species = MonsterId::GnomeLeader.get();
    story.push(format!(
        "{} {}: level {}, speed {}, AC {}, MR {}, difficulty {}, attacks {}",
        species.glyph,
        species.name,
        species.level,
        species.speed,
        species.ac,
        species.mr,
        species.difficulty,
        list(species.attacks.iter().map(|attack| format!("{} {}", attack.method, attack.dice))),
    ));
    for _ in 0..3 {
        let (gnome, pack) = new_gnome_lord(rng);
        story.push(format!(
            "The Mines get a {} of level {} with {} hit points. He carries: {}.",
            gnome.name(),
            gnome.level,
            gnome.hp,
            list(pack.iter().map(describe)),
        ));
    }
}

pub fn defends_itself(story: &mut Vec<String>, rng: &mut dyn Roller) {
    let (mut gnome, pack) = new_gnome_lord(rng);
    let mut pack: Vec<Carried> = pack.into_iter().rev().map(Carried::from).collect();
    // Few gnomes pass the level roll, so this one goes straight to the table.
    let item = nethack::defensive_item(gnome.species, false, Reading::Page, rng);
    story.push(format!(
        "A lucky {} throws a d{} on the defensive table and gets: {}.",
        gnome.name(),
        nethack::defensive_die(gnome.species.get().difficulty),
        list(item.map(|item| item.get().name.to_owned())),
    ));
    pack.splice(..0, item.map(Carried::of));

    let situation = Situation::default().pack(&pack);
    while gnome.hp > 1 {
        gnome.hp = gnome.hp.saturating_sub(rng.die(6) as u16).max(1);
        let action = defense::decide(&gnome, &situation, Reading::Game, rng);
        let answer = action.map_or("fights on".to_owned(), narrate);
        story.push(format!(
            "You hit him. At {} of {} hit points, he {answer}.",
            gnome.hp, gnome.max_hp
        ));
        if action.is_some() {
            break;
        }
    }
}

fn narrate(action: Action) -> String {
    let verb = match action {
        Action::Quaff(_) => "drinks",
        Action::Read(_) => "reads",
        Action::Zap(_) => "zaps",
        _ => "uses",
    };
    action
        .chosen()
        .map_or("flees".to_owned(), |chosen| format!("{verb} his {}", chosen.item.get().name))
}
