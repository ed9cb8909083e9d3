//! How the time and size of a site grow with its rules. The aim is that ten times the rules take at
//! most 12 times as long.
//!
//! `cargo bench -p statblock-site --bench scale -- ENTRIES RULES` sets the size of the smaller pack.

use std::time::Instant;

use statblock_core::Analysis;
use statblock_core::load::Input;
use statblock_core::model::Pack;
use statblock_site::{Medium, Site};

const SCHEMA: &str = r#"
pack = { name = "game", format = 1 }
struct.drop.fields = { item = "item", chance = "chance" }
table.item.fields.price = "u32"
table.monster.fields = { level = { type = "u8", max = 30 }, frequency = "u8", drops = "list<drop>" }
"#;

/// Rules of five kinds by turns: a figure, a condition, a loot list, a spawn table and a curve.
fn rule(n: usize, items: usize) -> String {
    let (of_monster, of_depth) = ("given = ['monster: monster']", "given = ['depth: u8']");
    let (first, second, step) = (n % items, (n * 7 + 1) % items, n % 9 + 1);
    let body = match n % 5 {
        0 => {
            format!("{of_monster}\nreturns = 'u16'\nvalue = 'd(monster.level / 8 + 1, 4) + {step}'")
        }
        1 => format!("{of_monster}\nreturns = 'bool'\nvalue = 'monster.level > {step}'"),
        2 => format!(
            "{of_monster}\nreturns = 'list<item>'\nall_of = [\
             {{ from = 'monster.drops', chance = 'it.chance', then = 'it.item' }}, \
             {{ chance = '1/{step}', then = 'i{first}' }}]"
        ),
        3 => format!(
            "{of_depth}\nreturns = 'option<monster>'\none_of = [{{ from = 'monster', \
             when = 'it.level <= depth / {step}', weight = 'it.frequency', then = 'it' }}]"
        ),
        _ => format!(
            "{of_depth}\nreturns = 'item'\n\
             one_of = [{{ weight = 'depth', then = 'i{first}' }}, {{ weight = 9, then = 'i{second}' }}]"
        ),
    };
    format!("[rule.r{n}]\n{body}\n")
}

fn pack(entries: usize, rules: usize) -> Pack {
    let items = entries / 4;
    let mut text = SCHEMA.to_owned();
    text.extend((0..items).map(|n| format!("item.i{n}.price = {n}\n")));
    text.extend((0..entries - items).map(|n| {
        let (level, frequency, item) = (n % 30, n % 5 + 1, n % items);
        format!(
            "monster.m{n} = {{ level = {level}, frequency = {frequency}, \
             drops = [{{ item = 'i{item}', chance = '1/4' }}] }}\n"
        )
    }));
    text.extend((0..rules).map(|n| rule(n, items)));
    Analysis::new(Input::in_memory(&[("pack.toml", &text)])).into_pack().expect("the pack is sound")
}

/// The most memory that the process has had, where the system tells that.
fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    peak.map_or("unknown", str::trim).to_owned()
}

fn main() {
    let mut sizes = std::env::args().filter_map(|argument| argument.parse().ok());
    let (entries, fewest) = (sizes.next().unwrap_or(4_000), sizes.next().unwrap_or(50));
    let seconds = [fewest, 10 * fewest].map(|rules| {
        let (packs, start) = ([pack(entries, rules)], Instant::now());
        let files = Site::new(&packs, Medium::Files).files().expect("threads can be started");
        let seconds = start.elapsed().as_secs_f64();
        let megabytes = files.iter().map(|file| file.text.len()).sum::<usize>() / 1_000_000;
        println!(
            "{entries} entries, {rules} rules: {seconds:.1} s, {megabytes} MB of files, peak memory {}",
            peak_memory()
        );
        seconds
    });
    println!("ten times the rules take {:.1} times as long", seconds[1] / seconds[0]);
}
