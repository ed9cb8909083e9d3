//! Entries that each have their own loot, and composite types, beside the same written by hand.

use std::fs;

use anyhow::{Result, ensure};

use super::Options;
use super::run_time::parse;
use crate::process::{self, scratch};
use crate::report::{Table, grouped, median, print_table, rounded};
use crate::subject::Profile::{Debug, Release};
use crate::subject::{BY_HAND, ENTRY_RULES, statblock_command};
use crate::workloads::joined;

const SIZES: [usize; 2] = [400, 4_000];
const IN_EACH_FILE: usize = 100;
const ITEMS: usize = 200;
const SPELLS: usize = 400;

const SCHEMA: &str = r#"pack = { name = "game", format = 1 }
table.item = {}
table.monster.fields.loot = { given = ["depth: u8"], returns = "list<item>" }
"#;

const SPELL_SCHEMA: &str = r#"pack = { name = "spells", format = 1 }
enum.effect.values = ["drop: (u8, u32)", { name = "bolt", fields = { range = "u8", damage = "u16" } }, "delayed: effect"]
table.spell.fields = { effect = "effect", offset = "[f32; 3]", upgrades = "map<u8, u16>" }
"#;

/// One row of a monster's loot, in TOML and in Rust.
fn row(monster: usize, row: usize) -> [String; 2] {
    let mut rng = fastrand::Rng::with_seed((monster * 5 + row) as u64);
    let (item, one_in, depth) = (rng.usize(..ITEMS), rng.u8(2..20), rng.u8(1..20));
    let (when, guard) = match row {
        0 => (format!("when = 'depth > {depth}', "), format!("depth > {depth} && ")),
        _ => Default::default(),
    };
    [
        format!("{{ {when}chance = '1/{one_in}', then = 'i{item}' }}"),
        format!("if {guard}rng.below({one_in}) == 0 {{ loot.push(ItemId::I{item}); }}"),
    ]
}

/// A spell in TOML and in Rust.
fn spell(number: usize) -> [String; 2] {
    let small = number % 7;
    let [effect, own] = match number % 3 {
        0 => [format!("drop = [{small}, {number}]"), format!("Drop({small}, {number})")],
        1 => [
            format!("bolt = {{ range = {small}, damage = {number} }}"),
            format!("Bolt {{ range: {small}, damage: {number} }}"),
        ],
        _ => [
            format!("delayed.drop = [{small}, 1]"),
            format!("Delayed(&OwnEffect::Drop({small}, 1))"),
        ],
    };
    let levels = || small..small + 4;
    let upgrades = joined(levels(), ", ", |level| format!("{level} = {number}"));
    let own_upgrades = joined(levels(), ", ", |level| format!("({level}, {number})"));
    [
        format!(
            "[spell.s{number:03}]\neffect.{effect}\noffset = [0, {small}, 0]\nupgrades = {{ {upgrades} }}"
        ),
        format!(
            "OwnSpell {{ effect: OwnEffect::{own}, offset: [0.0, {small}.0, 0.0], upgrades: &[{own_upgrades}] }}"
        ),
    ]
}

/// Writes the packs, and the Rust that does the same.
pub fn write(size: usize) -> Result<()> {
    let folder = scratch().join("loot");
    process::remove_folder(&folder)?;
    fs::create_dir_all(folder.join("pack"))?;
    fs::create_dir_all(folder.join("spells"))?;
    let rows = |monster: usize, side: usize, gap: &str| {
        joined(0..5, gap, |at| row(monster, at)[side].clone())
    };
    let items = joined(0..ITEMS, "\n", |item| format!("item.i{item} = {{}}"));
    fs::write(folder.join("pack/pack.toml"), format!("{SCHEMA}{items}"))?;
    for first in (0..size).step_by(IN_EACH_FILE) {
        let monsters = joined(first..size.min(first + IN_EACH_FILE), "\n", |monster| {
            format!("[monster.m{monster}]\nloot.all_of = [\n{}]", rows(monster, 0, ",\n"))
        });
        fs::write(folder.join(format!("pack/monsters_{first}.toml")), monsters)?;
    }
    let spells =
        |side: usize, gap: &str| joined(0..SPELLS, gap, |number| spell(number)[side].clone());
    fs::write(folder.join("spells/pack.toml"), format!("{SPELL_SCHEMA}{}", spells(0, "\n")))?;
    // With all the rows in the arms of one function, rustc takes minutes and gigabytes.
    let arms = joined(0..size, "\n", |monster| {
        format!("MonsterId::M{monster} => loot_{monster}(depth, rng),")
    });
    let functions = joined(0..size, "\n", |monster| {
        let rows = rows(monster, 1, "\n");
        format!(
            "fn loot_{monster}(depth: u8, rng: &mut SmallRng) -> List<ItemId, 8> {{\nlet mut loot = List::new();\n{rows}\nloot\n}}"
        )
    });
    let by_hand = format!(
        "fn loot(monster: MonsterId, depth: u8, rng: &mut SmallRng) -> List<ItemId, 8> {{\n\
         match monster {{\n{arms}\n}}\n}}\n{functions}\n\
         static SPELLS: [OwnSpell; {SPELLS}] = [{}];\n",
        spells(1, ",\n")
    );
    Ok(fs::write(folder.join("by_hand.rs"), by_hand)?)
}

pub fn all(options: &Options) -> Result<()> {
    let (statblock, mut costs, mut output) = (statblock_command()?, Vec::new(), String::new());
    let mut calls = Table::new("A call of `loot`, ns");
    write(1)?;
    ENTRY_RULES.build(Debug).and(ENTRY_RULES.build(Release))?;
    for size in SIZES {
        write(size)?;
        let mut row = vec![grouped(size)];
        for words in [&["check", "pack"][..], &["build", "pack", "--out", "out"]] {
            let run = |_| {
                Ok(process::run(
                    process::command(&statblock)?.current_dir(scratch().join("loot")).args(words),
                )?
                .seconds
                    * 1e3)
            };
            row.push(rounded(median((0..options.runs).map(run).collect::<Result<_>>()?)));
        }
        for profile in [Debug, Release] {
            let build = ENTRY_RULES.build_afresh(profile)?;
            ensure!(
                ENTRY_RULES.run(profile)?.stdout.trim() == size.to_string(),
                "the game lacks monsters"
            );
            row.extend([build.seconds, build.megabytes].map(rounded));
        }
        costs.push(row);
        BY_HAND.build(Release)?;
        output = BY_HAND.run(Release)?.stdout;
        calls.row(grouped(size), parse(&output, "loot")?);
    }
    print_table(
        &[
            "Bodies",
            "`check`, ms",
            "`build`, ms",
            "Debug build, s",
            "Its memory, MB",
            "Release build, s",
            "Its memory, MB",
        ],
        &costs,
    );
    calls.print();
    let mut reads = Table::new("Reading a field, ns");
    for (label, measure) in [
        ("An enum with tuples, named fields and itself", "effect"),
        ("`[f32; 3]`", "array"),
        ("`map<u8, u16>`", "map"),
    ] {
        reads.row(label.to_owned(), parse(&output, measure)?);
    }
    reads.print();
    Ok(())
}
