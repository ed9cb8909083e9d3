//! Tests against the games' whole rosters, which are not part of this repository.
//!
//! `STATBLOCK_ROSTERS` names a folder with `nethack-monsters.csv`, `nethack-items.csv`,
//! `omega-monsters.csv` and `omega-items.csv`. A scratch crate builds this crate's schema, rules and
//! behaviour over those entries in place of the shipped ones, and runs `survey.rs`.

mod listing;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[test]
#[ignore = "needs STATBLOCK_ROSTERS"]
fn shipped_figures_equal_the_rosters() {
    let whole = survey("entries");
    let shipped = listing::entries();
    assert!(whole.lines().count() > shipped.len());
    for entry in shipped {
        let key = entry.split_inclusive(": ").next().unwrap();
        assert_eq!(whole.lines().find(|line| line.starts_with(key)), Some(entry.as_str()));
    }
}

#[test]
#[ignore = "needs STATBLOCK_ROSTERS"]
fn omega_odds_are_exact_over_the_whole_roster() {
    assert_eq!(survey("odds"), "4 distributions\n");
}

#[test]
#[ignore = "needs STATBLOCK_ROSTERS"]
fn omega_pools_have_their_sizes_over_the_whole_roster() {
    assert_eq!(survey("pools"), "[8, 30, 44, 58, 76, 90, 103, 117, 129, 137, 137, 137]\n");
}

#[test]
#[ignore = "needs STATBLOCK_ROSTERS"]
fn a_roster_species_of_speed_0_takes_neither_stairs_nor_traps() {
    assert_eq!(survey("escapes"), "oracle: [false, false]\ngnome: [true, true]\n");
}

fn survey(subject: &str) -> String {
    static MANIFEST: LazyLock<PathBuf> = LazyLock::new(write_crate);
    let output = Command::new(env!("CARGO"))
        .args(["run", "--quiet", "--offline", "--manifest-path"])
        .arg(&*MANIFEST)
        .args(["--", subject])
        .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("nested"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn write_crate() -> PathBuf {
    let rosters = PathBuf::from(env::var_os("STATBLOCK_ROSTERS").expect("STATBLOCK_ROSTERS"));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("whole-roster");
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    copy_all_but_entries(&Path::new(ROOT).join("data"), &folder.join("data"));
    for game in ["nethack", "omega"] {
        for table in ["monster", "item"] {
            let toml = to_toml(table, &rosters.join(format!("{game}-{table}s.csv")));
            fs::write(folder.join(format!("data/{game}/{table}s.toml")), toml).unwrap();
        }
    }
    let manifest = format!(
        r#"
        package = {{ name = "whole-roster", edition = "2024" }}
        lib = {{ name = "statblock_bestiary", path = '{ROOT}/src/lib.rs' }}
        bin = [{{ name = "survey", path = '{ROOT}/tests/it/roster/survey.rs' }}]
        features = {{ default = ["compile"], compile = [] }}
        dependencies.statblock = {{ path = '{ROOT}/crates/statblock', features = ["odds"] }}
        build-dependencies.statblock-build.path = '{ROOT}/crates/statblock-build'
        [workspace]
        "#
    );
    fs::write(folder.join("build.rs"), r#"fn main() { statblock_build::build("data"); }"#).unwrap();
    fs::copy(Path::new(ROOT).join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    folder.join("Cargo.toml")
}

fn copy_all_but_entries(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (path, name) = (entry.path(), entry.file_name());
        if path.is_file() {
            fs::copy(path, to.join(name)).unwrap();
        } else if name != "monsters" && name != "items" {
            copy_all_but_entries(&path, &to.join(name));
        }
    }
}

fn to_toml(table: &str, roster: &Path) -> String {
    let mut reader = csv::Reader::from_path(roster).unwrap();
    let columns = reader.headers().unwrap().clone();
    let mut toml = String::new();
    for row in reader.records().map(Result::unwrap) {
        let mut cells: BTreeMap<&str, &str> = columns.iter().zip(&row).collect();
        let key = cells.remove("key").unwrap();
        writeln!(toml, "[{table}.{key}]").unwrap();
        for (column, cell) in cells.into_iter().filter(|(_, cell)| !cell.is_empty()) {
            writeln!(toml, "{column} = {}", to_value(column, cell)).unwrap();
        }
        // The one figure that comes from a wiki page and not from a roster.
        if key == "gnome_leader" {
            writeln!(toml, "experience = 33").unwrap();
        }
    }
    toml
}

fn to_value(column: &str, cell: &str) -> String {
    let attack = |text: &str| {
        let [method, dice, effect] = text.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{text}")
        };
        format!("{{ method = {method:?}, dice = {dice:?}, effect = {effect:?} }}")
    };
    match column {
        "attacks" => format!("[{}]", cell.split('|').map(attack).collect::<Vec<_>>().join(", ")),
        "generation" | "resists" | "conveys" | "traits" | "immunities" | "attack_sequence" => {
            format!("{:?}", cell.split('|').collect::<Vec<_>>())
        }
        _ if cell.parse::<i64>().is_ok() || cell.parse::<bool>().is_ok() => cell.to_owned(),
        _ => format!("{cell:?}"),
    }
}
