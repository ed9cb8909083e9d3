//! Live content beside compiled content, assets_manager and rhai.

use std::collections::HashMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use assets_manager::{AssetCache, asset::Toml};
use serde::Deserialize;

use crate::game::{self, LIVE};
use crate::saves::{self, PACK};

mod fixed {
    statblock::include_pack!("fixed");
}

/// The rule `loot`, with the same one draw.
const LOOT: &str = "
fn loot(depth) {
    let crown = if depth >= 10 { depth / 5 } else { 0 };
    let ticket = below(85 + depth + crown);
    if ticket < 60 { 0 } else if ticket < 85 { 1 } else if ticket < 85 + depth { 2 } else { 3 }
}";

#[derive(Deserialize)]
struct Roster {
    monster: HashMap<String, Monster>,
}

#[derive(Deserialize)]
#[expect(dead_code, reason = "a game would read them all")]
struct Monster {
    name: String,
    hp: u32,
    level: u8,
    speed: u8,
    damage: String,
    drops: Vec<String>,
}

/// Prints the time of one call of `work`, which is given a counter.
fn time(name: &str, mut work: impl FnMut(usize) -> usize) {
    const CALLS: usize = 4_096;
    let (mut batches, begun) = (Vec::new(), Instant::now());
    while begun.elapsed() < Duration::from_millis(300) {
        let start = Instant::now();
        (0..CALLS).for_each(|n| _ = black_box(work(n)));
        batches.push(start.elapsed());
    }
    batches.sort();
    println!("  {name}: {:.2} ns", batches[batches.len() / 2].as_nanos() as f64 / CALLS as f64);
}

fn shuffled<T: Copy>(all: &[T]) -> [T; 4_096] {
    let mut rng = fastrand::Rng::with_seed(1);
    std::array::from_fn(|_| all[rng.usize(..all.len())])
}

pub fn measure() {
    let cache = AssetCache::new(PACK).unwrap();
    let roster = cache.load::<Toml<Roster>>("monsters").unwrap();
    saves::time("assets_manager", || roster.read().0.monster["m0"].hp);

    let (fixed_ids, live_ids) = (shuffled(fixed::MonsterId::ALL), shuffled(game::MonsterId::ALL));
    let rng = &mut statblock::from_fn(|n| fastrand::u64(..n));
    let depth = |n: usize| (n % 30) as u8;
    time("get(), static", |n| fixed_ids[n].get().hp as usize);
    LIVE.reset();
    time("get(), live with nothing loaded", |n| live_ids[n].get().hp as usize);
    LIVE.patch("patch.monster.m0.hp = 1").unwrap().activate();
    time("get(), live", |n| live_ids[n].get().hp as usize);

    let mut engine = rhai::Engine::new();
    engine.register_fn("below", |n: i64| fastrand::u64(..n as u64) as i64);
    let (script, mut scope) = (engine.compile(LOOT).unwrap(), rhai::Scope::new());
    let mut scripted = |n: usize| {
        let options = rhai::CallFnOptions::new().eval_ast(false);
        let args = (i64::from(depth(n)),);
        engine.call_fn_with_options::<i64>(options, &mut scope, &script, "loot", args).unwrap()
            as usize
    };
    let seeded = |rule: &mut dyn FnMut(usize) -> usize| {
        fastrand::seed(1);
        (0..1_000).map(rule).collect::<Vec<_>>()
    };
    time("rule, compiled", |n| fixed::loot(depth(n), rng).index());
    time("rule, live, that the edit leaves compiled", |n| game::loot(depth(n), rng).index());
    // It gives the same results, but the rule reads otherwise, and so is interpreted.
    let rows = r#"[
        { weight = 60, then = "coin" },
        { weight = 25, then = "potion" },
        { weight = "depth", then = "sword" },
        { when = "depth > 9", weight = "depth / 5", then = "crown" },
    ]"#;
    LIVE.patch(&format!("patch.rule.loot.one_of = {rows}")).unwrap().activate();
    assert_eq!(seeded(&mut scripted), seeded(&mut |n| game::loot(depth(n), rng).index()));
    time("rule, loaded", |n| game::loot(depth(n), rng).index());
    time("rule, rhai", scripted);

    let mut watcher = LIVE.watch(PACK).unwrap();
    time("poll() with no news", |_| usize::from(watcher.poll().is_some()));
}
