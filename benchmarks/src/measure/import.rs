//! Importing nested entries from one file and from a file each, beside the same rows as CSV.

use std::path::Path;

use anyhow::{Result, ensure};

use super::Options;
use crate::process::{self, Run};
use crate::report::{grouped, median, print_table, rounded};
use crate::roster::File;
use crate::subject::statblock_command;
use crate::workloads;

const SCHEMA: &str = r#"
[pack]
name = "pack"
format = 1

[enum.tag]
values = ["animal", "undead", "lord"]

[struct.stats.fields]
might = "u8"
wits = "u8"

[struct.attack.fields]
damage = "dice"
reach = "u8"

[table.monster.fields]
name = "str"
level = "u16"
stats = "stats"
tags = "set<tag>"
attacks = "list<attack>"
kin = "monster"
"#;

const TYPES: &str = r#"
#[derive(Deserialize)] struct Stats { might: u8, wits: u8 }
#[derive(Deserialize)] struct Attack { damage: String, reach: u8 }
#[derive(Deserialize)] #[serde(rename_all = "lowercase")] enum Tag { Animal, Undead, Lord }
#[derive(Deserialize)]
struct Monster { name: String, level: u16, stats: Stats, tags: HashSet<Tag>, attacks: Vec<Attack>, kin: String }
"#;

/// One way to keep the entries and to import them.
struct Contender {
    name: &'static str,
    /// The arguments after the pack.
    words: &'static str,
    files: fn(usize) -> Vec<File>,
}

#[rustfmt::skip]
const CONTENDERS: [Contender; 6] = [
    Contender { name: "CSV", words: "pack rows.csv", files: csv },
    Contender { name: "One JSON file", words: "pack rows.json", files: json },
    Contender { name: "A YAML file each", words: "pack rows", files: yaml },
    Contender { name: "CSV, `--infer`", words: "new rows.csv --infer", files: csv },
    Contender { name: "A YAML file each, `--infer`", words: "new rows --infer", files: yaml },
    Contender { name: "One JSON file, `--rust`", words: "new rows.json --rust types.rs --type Monster", files: json },
];

/// The level, two small numbers and the kin of the entry with this number.
fn values(number: usize) -> [usize; 4] {
    [number % 1_000, number % 7 + 1, number % 11 + 2, number / 2]
}

fn csv(size: usize) -> Vec<File> {
    let rows = (0..size).map(|number| {
        let [level, few, more, kin] = values(number);
        format!("m{number},Monster {number},{level},{few} {more},animal|lord,{few}d{more} 1|1d4 {few},m{kin}\n")
    });
    vec![(
        "rows.csv".to_owned(),
        format!("key,name,level,stats,tags,attacks,kin\n{}", rows.collect::<String>()),
    )]
}

fn json(size: usize) -> Vec<File> {
    let rows = (0..size).map(|number| {
        let [level, few, more, kin] = values(number);
        format!(
            r#""m{number}": {{ "name": "Monster {number}", "level": {level}, "stats": {{ "might": {few}, "wits": {more} }},
  "tags": ["animal", "lord"], "kin": "m{kin}",
  "attacks": [{{ "damage": "{few}d{more}", "reach": 1 }}, {{ "damage": "1d4", "reach": {few} }}] }}"#
        )
    });
    vec![("rows.json".to_owned(), format!("{{\n{}\n}}\n", rows.collect::<Vec<_>>().join(",\n")))]
}

fn yaml(size: usize) -> Vec<File> {
    let files = (0..size).map(|number| {
        let [level, few, more, kin] = values(number);
        let text = format!(
            "name: Monster {number}\nlevel: {level}\nstats:\n  might: {few}\n  wits: {more}\n\
             tags: [animal, lord]\nkin: m{kin}\n\
             attacks:\n- damage: {few}d{more}\n  reach: 1\n- damage: 1d4\n  reach: {few}\n"
        );
        (format!("rows/m{number}.yaml"), text)
    });
    files.collect()
}

fn run(statblock: &Path, contender: &Contender, size: usize) -> Result<Run> {
    let mut files = (contender.files)(size);
    files.extend(
        [("pack/pack.toml", SCHEMA), ("types.rs", TYPES)]
            .map(|(path, text)| (path.to_owned(), text.to_owned())),
    );
    let mut command = process::command(statblock)?;
    command.current_dir(workloads::write(files)?).arg("import").args(contender.words.split(' '));
    let run = process::run(command.args(["--table", "monster"]))?;
    ensure!(run.stdout.contains(&format!("{size} added")), "{command:?} gave {}", run.stdout);
    Ok(run)
}

/// Measures 4,000 entries and ten times as many, or the one size that was asked for.
pub fn all(options: &Options) -> Result<()> {
    let statblock = statblock_command()?;
    let size = if let [only] = options.sizes[..] { only } else { 4_000 };
    let mut runs = CONTENDERS.each_ref().map(|_| [Vec::new(), Vec::new()]);
    for _ in 0..options.runs {
        for (contender, [small, large]) in CONTENDERS.iter().zip(&mut runs) {
            small.push(run(&statblock, contender, size)?);
            large.push(run(&statblock, contender, size * 10)?);
        }
    }
    let medians = |at: usize, figure: fn(&Run) -> f64| {
        runs[at].each_ref().map(|runs| median(runs.iter().map(figure).collect()))
    };
    let rows = CONTENDERS.iter().enumerate().map(|(at, contender)| {
        let millis = |at| medians(at, |run| run.seconds * 1e3);
        let (times, peaks) = (millis(at), medians(at, |run| run.megabytes));
        let ratios = [times[0] / millis(0)[0], times[1] / times[0], peaks[1] / peaks[0]];
        let figures = [times[0], peaks[0]]
            .map(rounded)
            .into_iter()
            .chain(ratios.map(|ratio| format!("{ratio:.1}")));
        [contender.name.to_owned()].into_iter().chain(figures).collect()
    });
    let title = format!("`import` of {} entries", grouped(size));
    let head =
        [&title, "Time, ms", "Memory, MB", "Times CSV's", "Ten times as many: time", "and memory"];
    print_table(&head, &rows.collect::<Vec<_>>());
    Ok(())
}
