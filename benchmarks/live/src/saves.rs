//! The time from a save to the new value.

use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::game::{LIVE, MonsterId};

pub const PACK: &str = env!("PACK");
const SAVES: u32 = 9;

/// Saves new hit points for the first monster, again and again, and waits for `read` to give them.
pub fn time(name: &str, mut read: impl FnMut() -> u32) {
    let file = format!("{PACK}/monsters.toml");
    let original = fs::read_to_string(&file).unwrap();
    let (head, rest) = original.split_once("hp = ").unwrap();
    let rest = &rest[rest.find('\n').unwrap()..];
    let mut times: Vec<Duration> = (1_000..1_000 + SAVES)
        .map(|hp| {
            thread::sleep(Duration::from_millis(200));
            let text = format!("{head}hp = {hp}{rest}");
            let start = Instant::now();
            fs::write(&file, text).unwrap();
            while read() != hp {
                assert!(start.elapsed() < Duration::from_secs(60), "{name} missed a save");
                thread::sleep(Duration::from_micros(100));
            }
            start.elapsed()
        })
        .collect();
    fs::write(&file, &original).unwrap();
    times.sort();
    println!("  save to value, {name}: {:.1?}", times[times.len() / 2]);
}

pub fn statblock() {
    let mut watcher = LIVE.watch(PACK).unwrap();
    time("statblock-live", || {
        watcher.poll().transpose().unwrap();
        MonsterId::M0.get().hp
    });
}
