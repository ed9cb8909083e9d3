//! The interpreter beside generated Rust and Lua 5.4, by CPU time. Run it with `cargo run --release`.

use std::hint::black_box;
use std::time::Duration;

use cpu_time::ThreadTime;
use mlua::{Function, Lua};
use statblock::Roller;
use statblock_core::Analysis;
use statblock_core::interpret::Interpreter;
use statblock_core::load::Input;
use statblock_core::model::{Pack, Value};

mod arena {
    statblock::include_pack!("arena");
}

mod loot {
    statblock::include_pack!("loot");
}

mod live {
    statblock::include_pack!("live");
}

/// An edit of the loot table, after which a live game has to interpret it.
const MORE_COINS: &str = "[patch.rule.loot]
one_of = { remove = ['coin'], prepend = [{ weight = 61, then = 'coin' }] }";

const SEED: u64 = 1;

fn main() -> mlua::Result<()> {
    run_experience()?;
    loot_table();
    Ok(())
}

fn run_experience() -> mlua::Result<()> {
    let pack = compile(include_str!("../data/arena/pack.toml"));
    let (interpreter, rule) = (Interpreter::new(&pack), pack.find_rule("run_experience").unwrap());
    let lua = Lua::new();

    // With the same draws, all three must give the same results.
    let mut dice = roller();
    let checked = lua_rule(&lua, lua.create_function_mut(move |_, sides| Ok(dice.die(sides)))?)?;
    let (mut first, mut second) = (roller(), roller());
    for _ in 0..100 {
        let expected = arena::run_experience(&mut first);
        assert_eq!(interpreter.call(rule, &[], &mut second), Value::Int(expected.into()));
        assert_eq!(checked.call::<u64>(())?, expected);
    }

    // Lua is timed with its own generator, which is quicker to call than ours.
    let scripted = lua_rule(&lua, lua.load("math.random").eval()?)?;
    println!("run_experience()");
    let compiled = time(20, |_| arena::run_experience(&mut first));
    report("generated Rust", compiled, compiled);
    report("interpreter", time(20, |_| interpreter.call(rule, &[], &mut second)), compiled);
    report("Lua 5.4", time(20, |_| scripted.call::<u64>(()).unwrap()), compiled);
    Ok(())
}

fn loot_table() {
    let pack = compile(include_str!("../data/loot/pack.toml"));
    let (interpreter, rule) = (Interpreter::new(&pack), pack.find_rule("loot").unwrap());
    let (rng, depth) = (&mut roller(), |call: u32| black_box((call % 30) as u8));
    println!("a loot table of four rows");
    let compiled = time(20_000, |call| loot::loot(depth(call), rng));
    report("generated Rust", compiled, compiled);
    let interpreted = |call| interpreter.call(rule, &[Value::Int(depth(call).into())], rng);
    report("interpreter", time(20_000, interpreted), compiled);

    live::LIVE.patch(MORE_COINS).unwrap().activate();
    assert_eq!(live::loot(0, &mut statblock::from_fn(|_| 60)), live::Item::Coin);
    report("loaded", time(20_000, |call| live::loot(depth(call), rng)), compiled);
}

fn compile(toml: &str) -> Pack {
    Analysis::new(Input::in_memory(&[("pack.toml", toml)])).into_pack().unwrap()
}

fn roller() -> impl Roller {
    let mut rng = fastrand::Rng::with_seed(SEED);
    statblock::from_fn(move |n| rng.u64(..n))
}

fn lua_rule(lua: &Lua, random: Function) -> mlua::Result<Function> {
    let monsters = lua.create_table()?;
    for monster in arena::MonsterId::ALL.iter().map(|id| id.get()) {
        let escort = monster.escort.map_or(0, |id| id.index() + 1);
        monsters.push(lua.create_table_from([
            ("hit_dice", usize::from(monster.hit_dice)),
            ("home", monster.home.into()),
            ("rarity", monster.rarity.into()),
            ("escort", escort),
        ])?)?;
    }
    lua.load(include_str!("arena.lua")).call((monsters, random))
}

/// The nanoseconds of one call of `work`, in the median batch of so many `calls`.
fn time<T>(calls: u32, mut work: impl FnMut(u32) -> T) -> f64 {
    let (mut batches, begun) = (Vec::new(), ThreadTime::now());
    while begun.elapsed() < Duration::from_millis(700) {
        let start = ThreadTime::now();
        (0..calls).for_each(|call| _ = black_box(work(call)));
        batches.push(start.elapsed());
    }
    batches.sort();
    batches[batches.len() / 2].as_nanos() as f64 / f64::from(calls)
}

fn report(name: &str, nanoseconds: f64, compiled: f64) {
    println!("  {name:<16}{nanoseconds:>12.1} ns{:>8.1} times", nanoseconds / compiled);
}
