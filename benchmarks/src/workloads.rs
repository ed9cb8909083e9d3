//! Inputs to the command that are large in one way each.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::process::{remove_folder, scratch};
use crate::roster::{File, Roster};

/// A command, and its input at any size.
pub struct Workload {
    pub name: &'static str,
    /// The smaller of the two sizes that are measured.
    pub size: usize,
    /// The arguments of `statblock`.
    pub words: &'static str,
    pub files: fn(usize) -> Vec<File>,
    pub outcome: Outcome,
}

/// How a command must end.
pub enum Outcome {
    Success,
    /// With as many errors as the size, in JSON.
    ErrorForEach,
}

const fn passing(
    name: &'static str,
    size: usize,
    words: &'static str,
    files: fn(usize) -> Vec<File>,
) -> Workload {
    Workload { name, size, words, files, outcome: Outcome::Success }
}

const IMPORT: &str = "import pack rows.csv --table thing";

pub const ALL: [Workload; 9] = [
    passing("`build` of the roster", 2_000, "build pack", |size| Roster::new(size).files()),
    passing("`diff` of three `like` chains, by depth", 99, "diff old new", like_chains),
    passing("A patch that removes and adds enum values", 6_000, "check over", patched_values),
    passing("A patch that removes and adds rows by `id`", 6_000, "check over", patched_rows),
    Workload {
        name: "Errors on one line, as JSON",
        size: 6_000,
        words: "check pack --format json",
        files: errors_on_one_line,
        outcome: Outcome::ErrorForEach,
    },
    passing("`build` of files whose names share 80 characters", 600, "build pack", long_names),
    passing("`import` of 30 changed rows, by fields", 100, IMPORT, wide_rows),
    passing("`doc` of a set's flags", 6_000, "doc pack --out site", flags),
    passing("`import` of a set's flags", 6_000, IMPORT, flags),
];

/// Writes an input in place of the last one, and gives its folder.
pub fn write(files: Vec<File>) -> Result<PathBuf> {
    let folder = scratch().join("workload");
    remove_folder(&folder)?;
    for (name, text) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path, text)?;
    }
    Ok(folder)
}

pub fn joined(
    numbers: impl Iterator<Item = usize>,
    gap: &str,
    text: impl Fn(usize) -> String,
) -> String {
    numbers.map(text).collect::<Vec<_>>().join(gap)
}

/// The quoted names of these numbers, as the elements of an array.
fn names(numbers: impl Iterator<Item = usize>) -> String {
    joined(numbers, ",\n", |number| format!("\"v{number}\""))
}

/// A pack of one file, in `folder`.
pub fn pack(folder: &str, body: &str) -> File {
    (format!("{folder}/pack.toml"), format!("pack = {{ name = \"game\", format = 1 }}\n{body}\n"))
}

/// An overlay in `over` of the pack in `pack`.
fn overlay(body: &str) -> File {
    let manifest = "pack = { name = \"over\", format = 1, extends = \"../pack\" }";
    ("over/pack.toml".to_owned(), format!("{manifest}\n{body}\n"))
}

fn like_chains(depth: usize) -> Vec<File> {
    let chains = |start: usize| {
        joined(0..3, "\n", |chain| {
            let heirs = joined(1..depth, "\n", |at| {
                format!("c{chain}_{at} = {{ like = \"c{chain}_{}\", hp = {{ add = 1 }} }}", at - 1)
            });
            format!("c{chain}_0.hp = {start}\n{heirs}")
        })
    };
    let side = |folder, start| {
        pack(folder, &format!("table.thing.fields.hp = \"u32\"\n[thing]\n{}", chains(start)))
    };
    vec![side("old", 1), side("new", 2)]
}

fn patched_values(size: usize) -> Vec<File> {
    let (removed, added) = (names(1..size), names(size..size * 2));
    vec![
        pack("pack", &format!("enum.kind.values = [{}]", names(0..size))),
        overlay(&format!("[patch.enum.kind.values]\nremove = [{removed}]\nadd = [{added}]")),
    ]
}

fn patched_rows(size: usize) -> Vec<File> {
    let row = |number| format!("{{ id = \"v{number}\", then = 1 }}");
    let (rows, added) = (joined(0..size, ",\n", row), joined(size..size * 2, ",\n", row));
    let removed = names(1..size);
    vec![
        pack("pack", &format!("[rule.pick]\nreturns = \"u8\"\none_of = [{rows}]")),
        overlay(&format!("[patch.rule.pick.one_of]\nremove = [{removed}]\nadd = [{added}]")),
    ]
}

fn errors_on_one_line(size: usize) -> Vec<File> {
    let values = joined(0..size, ", ", |_| "-1".to_owned());
    vec![pack("pack", &format!("const.all = {{ type = \"list<u8>\", value = [{values}] }}"))]
}

fn long_names(size: usize) -> Vec<File> {
    let file = |at| (format!("pack/{}{at}.toml", "x".repeat(80)), format!("thing.v{at}.hp = 1\n"));
    (0..size).map(file).chain([pack("pack", "table.thing.fields.hp = \"u8\"")]).collect()
}

fn wide_rows(fields: usize) -> Vec<File> {
    const ROWS: usize = 30;
    let each = |gap, text: &dyn Fn(usize) -> String| joined(0..fields, gap, text);
    let schema = each("\n", &|at| format!("f{at} = \"u8\""));
    let values = each("\n", &|at| format!("f{at} = 1"));
    let entries = joined(0..ROWS, "\n", |row| format!("[thing.v{row}]\n{values}"));
    let rows = joined(0..ROWS, "\n", |row| format!("v{row}{}", ",2".repeat(fields)));
    vec![
        pack("pack", &format!("[table.thing.fields]\n{schema}\n{entries}")),
        ("rows.csv".to_owned(), format!("key,{}\n{rows}\n", each(",", &|at| format!("f{at}")))),
    ]
}

/// An entry that has every flag, and a sheet that takes one of them away.
fn flags(size: usize) -> Vec<File> {
    let all = names(0..size);
    let schema = format!("enum.flag.values = [{all}]\ntable.thing.fields.flags = \"set<flag>\"");
    let cell = joined(1..size, "|", |number| format!("v{number}"));
    vec![
        pack("pack", &format!("{schema}\n[thing.one]\nflags = [{all}]")),
        ("rows.csv".to_owned(), format!("key,flags\none,{cell}\n")),
    ]
}
