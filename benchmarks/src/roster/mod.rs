//! The synthetic monsters that every contender is given.

mod formats;

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use fastrand::Rng;
pub use formats::File;

use crate::process::{remove_folder, scratch};

const STATS: [&str; 10] = [
    "level",
    "speed",
    "armor",
    "strength",
    "agility",
    "stamina",
    "wits",
    "stealth",
    "morale",
    "frequency",
];
const SIZES: &[&str] = &["tiny", "small", "medium", "large", "huge"];
const HABITATS: &[&str] = &["cave", "forest", "swamp", "desert", "sea", "ruin"];
const FLAGS: &[&str] =
    &["animal", "flies", "swims", "undead", "timid", "lord", "greedy", "regenerates"];
const ELEMENTS: &[&str] = &["physical", "fire", "cold", "shock", "acid"];
/// The most flags, and the most attacks, of one monster.
const MOST: usize = 4;

pub struct Roster {
    monsters: Vec<Monster>,
}

/// Enum values and references are positions.
struct Monster {
    key: String,
    stats: [u8; STATS.len()],
    size: usize,
    habitat: usize,
    flags: Vec<usize>,
    attacks: Vec<Attack>,
    grows_into: Option<usize>,
}

#[derive(Clone, Copy, Default)]
struct Attack {
    element: usize,
    count: u8,
    sides: u8,
}

/// Where the subjects look for their data.
pub fn folder() -> PathBuf {
    scratch().join("roster")
}

impl Roster {
    /// The roster of `size` monsters, which is the same every time.
    pub fn new(size: usize) -> Self {
        let (mut rng, mut keys) = (Rng::with_seed(1), HashSet::new());
        let mut monsters = Vec::new();
        while monsters.len() < size {
            let monster = Monster::random(&mut rng, size);
            if keys.insert(monster.key.clone()) {
                monsters.push(monster);
            }
        }
        Self { monsters }
    }

    /// The roster in the form that suits each contender.
    pub fn files(&self) -> Vec<File> {
        formats::all(&self.monsters)
    }

    /// Writes a [`new`](Self::new) roster in place of any other.
    pub fn create(size: usize) -> Result<Self> {
        let roster = Self::new(size);
        remove_folder(&folder())?;
        roster.save()?;
        Ok(roster)
    }

    /// Changes the level of the monster in the middle.
    pub fn edit(&mut self) -> Result<()> {
        let middle = self.monsters.len() / 2;
        let level = &mut self.monsters[middle].stats[0];
        *level = level.wrapping_add(1);
        self.save()
    }

    /// What each subject must print: the sum of all levels.
    pub fn checksum(&self) -> u64 {
        self.monsters.iter().map(|monster| u64::from(monster.stats[0])).sum()
    }

    /// Writes the files that differ, as an editor would.
    fn save(&self) -> Result<()> {
        for (name, text) in self.files() {
            let path = folder().join(name);
            if !fs::read_to_string(&path).is_ok_and(|old| old == text) {
                fs::create_dir_all(path.with_file_name(""))?;
                fs::write(path, text)?;
            }
        }
        Ok(())
    }
}

impl Monster {
    fn random(rng: &mut Rng, roster_size: usize) -> Self {
        let words: Vec<String> = (0..rng.usize(1..=3)).map(|_| word(rng)).collect();
        let flag_count = rng.usize(1..=MOST);
        let mut flags = rng.choose_multiple(0..FLAGS.len(), flag_count);
        flags.sort();
        Self {
            key: words.join("_"),
            stats: STATS.map(|_| rng.u8(..100)),
            size: rng.usize(..SIZES.len()),
            habitat: rng.usize(..HABITATS.len()),
            flags,
            attacks: (0..rng.usize(1..=MOST)).map(|_| Attack::random(rng)).collect(),
            grows_into: (rng.u8(..10) < 3).then(|| rng.usize(..roster_size)),
        }
    }

    fn name(&self) -> String {
        self.key.replace('_', " ")
    }
}

impl Attack {
    fn random(rng: &mut Rng) -> Self {
        Self { element: rng.usize(..ELEMENTS.len()), count: rng.u8(1..=6), sides: rng.u8(2..=12) }
    }
}

/// Three to eight letters that can be pronounced.
fn word(rng: &mut Rng) -> String {
    let letters = ["bdgkmnprstvz", "aeiou"].into_iter().cycle().take(rng.usize(3..=8));
    letters.map(|choices| char::from(choices.as_bytes()[rng.usize(..choices.len())])).collect()
}
