//! The game. Nothing here knows that its content is live.

use statblock::Roller;

use crate::cave::{self, MonsterId};

const HEALTH: i32 = 40;

pub struct Fight {
    pub foe: Option<MonsterId>,
    /// The damage that the foe has taken. Its hit points are looked up, and so follow an edit.
    pub wounds: i32,
    pub health: i32,
    pub log: Vec<String>,
}

fn rng() -> impl Roller {
    statblock::from_fn(|n| fastrand::u64(..n))
}

impl Fight {
    pub fn new() -> Self {
        Self { foe: cave::next_monster(&mut rng()), wounds: 0, health: HEALTH, log: Vec::new() }
    }

    pub fn move_on(&mut self) {
        (self.foe, self.wounds) = (cave::next_monster(&mut rng()), 0);
    }

    pub fn attack(&mut self) {
        let Some(id) = self.foe else { return self.move_on() };
        let (foe, rng) = (id.get(), &mut rng());
        let blow = rng.roll(statblock::live!(cave::SWORD));
        self.wounds = self.wounds.saturating_add(blow);
        if self.wounds >= foe.hit_points.into() {
            let loot = cave::loot(id, rng).get().name;
            self.log.push(format!("The {} dies, and leaves: {loot}.", foe.name));
            self.health = HEALTH.min(self.health + 5);
            return self.move_on();
        }
        let answer = foe.attacks.iter().fold(0i32, |sum, it| sum.saturating_add(rng.roll(it.dice)));
        self.health = self.health.saturating_sub(answer).min(HEALTH);
        self.log.push(format!("You hit the {} for {blow}, and take {answer}.", foe.name));
        if self.health <= 0 {
            self.log.push("You die, and another hero comes down the stairs.".to_owned());
            self.health = HEALTH;
        }
    }
}
