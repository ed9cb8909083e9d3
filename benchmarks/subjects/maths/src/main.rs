//! Times exact odds, exact arithmetic and a reverse reference. The argument names which.
//!
//! Each line of output is a measure, a contender and a figure; or an outcome and its odds.

use std::hint::black_box;

use cpu_time::ProcessTime;
use statblock_core::Analysis;
use statblock_core::load::Input;
use statblock_core::model::{Pack, Value};
use statblock_core::odds::Evaluator;

mod maths {
    statblock::include_pack!("maths");
}

const SPELLS: usize = 4_000;

fn main() {
    match std::env::args().nth(1).expect("an argument says what to time").as_str() {
        "markup" => markup(),
        "casters" => casters(),
        "kept" => odds("100d20kh10"),
        "shop" => odds("shop().sum()"),
        rule => odds(&format!("{rule}()")),
    }
}

/// What `work` gives, and its CPU time in seconds.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = ProcessTime::now();
    (black_box(work()), start.elapsed().as_secs_f64())
}

fn compile(toml: &str) -> Pack {
    Analysis::new(Input::in_memory(&[("pack.toml", toml)])).into_pack().unwrap()
}

fn odds(question: &str) {
    let pack = compile(include_str!("../data/pack.toml"));
    let (odds, seconds) =
        timed(|| Evaluator::new(&pack).query(&pack.query(question).unwrap()).unwrap());
    println!("time\tStatblock\t{}", seconds * 1e3);
    for (outcome, odds) in odds.outcomes() {
        println!("{} {odds}", outcome.as_int().unwrap());
    }
}

fn markup() {
    let prices: Vec<u32> = (0..65_536u32).map(|n| n.wrapping_mul(2_654_435_761)).collect();
    let prices = || black_box(&prices).iter().copied();
    for _ in 0..201 {
        let runs = [
            ("`floor(x * 1.15)`", timed(|| prices().map(maths::marked_up).sum::<u64>())),
            ("`x * 115 / 100`", timed(|| prices().map(|x| u64::from(x) * 115 / 100).sum())),
            ("`x * 23 / 20`", timed(|| prices().map(|x| u64::from(x) * 23 / 20).sum())),
        ];
        for (name, (sum, seconds)) in runs {
            assert_eq!(sum, runs[0].1.0);
            println!("time\t{name}\t{}", seconds * 1e9 / prices().len() as f64);
        }
    }
}

/// As many monsters as spells, each of which knows three.
fn casters() {
    let mut entries = String::new();
    for n in 0..SPELLS {
        let known = [n, n + 7, n + 49].map(|spell| format!("s{}", spell % SPELLS));
        entries += &format!("[spell.s{n}]\ncost = {}\n[monster.m{n}]\nspells = {known:?}\n", n % 9);
    }
    let reverse =
        "casters = { type = 'set<monster>', value = 'monster.filter(|m| m.spells.has(it))' }";
    for (name, field) in [("With", reverse), ("Without", "")] {
        let toml = format!(
            "pack = {{ name = 'spells', format = 1 }}\n[table.monster.fields]\nspells = 'set<spell>'\n\
             [table.spell.fields]\ncost = 'u8'\n{field}\n{entries}"
        );
        let (pack, seconds) = timed(|| compile(&toml));
        let spells = &pack[pack.find_table("spell").unwrap()].entries;
        let found = spells.iter().flat_map(|spell| &spell.values).flat_map(Value::elements);
        assert_eq!(found.count(), if field.is_empty() { 0 } else { 3 * SPELLS });
        println!("time\t{name}\t{}", seconds * 1e3);
    }
}
