//! The roster as a game that loads it with serde would hold it.

#![allow(dead_code)]

use std::collections::HashMap;

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Roster {
    monster: Vec<Monster>,
}

#[derive(Deserialize)]
struct Monster {
    key: String,
    name: String,
    level: u8,
    speed: u8,
    armor: u8,
    strength: u8,
    agility: u8,
    stamina: u8,
    wits: u8,
    stealth: u8,
    morale: u8,
    frequency: u8,
    size: Size,
    habitat: Habitat,
    flags: Vec<Flag>,
    attacks: Vec<Attack>,
    grows_into: Option<String>,
}

#[derive(Deserialize)]
struct Attack {
    element: Element,
    count: u8,
    sides: u8,
}

macro_rules! enums {
    ($($name:ident { $($variant:ident),* })*) => {$(
        #[derive(Deserialize)]
        #[serde(rename_all = "snake_case")]
        enum $name { $($variant),* }
    )*};
}

enums! {
    Size { Tiny, Small, Medium, Large, Huge }
    Habitat { Cave, Forest, Swamp, Desert, Sea, Ruin }
    Flag { Animal, Flies, Swims, Undead, Timid, Lord, Greedy, Regenerates }
    Element { Physical, Fire, Cold, Shock, Acid }
}

impl Roster {
    /// Indexes the monsters by key, and prints the sum of their levels.
    pub fn report(self) {
        let by_key: HashMap<String, usize> =
            self.monster.iter().map(|monster| monster.key.clone()).zip(0..).collect();
        let levels: u64 = self.monster.iter().map(|monster| u64::from(monster.level)).sum();
        println!("{levels}");
        // A game keeps its roster, so freeing it is no part of loading.
        std::mem::forget(std::hint::black_box((self, by_key)));
    }
}
