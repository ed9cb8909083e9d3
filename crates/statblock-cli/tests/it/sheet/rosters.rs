//! Whole rosters of real games, from the folder that `STATBLOCK_ROSTERS` names. Their licences keep
//! them out of the repository.

use std::path::PathBuf;

use crate::support::{Sandbox, cargo, checkout};

/// Each pack, with its tables and their files. A table comes before those that refer to it.
const PACKS: [(&str, &[(&str, &str)]); 3] = [
    ("nethack", &[("item", "nethack-items.csv"), ("monster", "nethack-monsters.csv")]),
    ("older", &[("monster", "nethack-3.6-monsters.csv")]),
    ("omega", &[("item", "omega-items.csv"), ("monster", "omega-monsters.csv")]),
];

const MAIN: &str = r#"
pub mod nethack { include!("../generated/nethack/mod.rs"); }
pub mod older { include!("../generated/older/mod.rs"); }
pub mod omega { include!("../generated/omega/mod.rs"); }

fn main() {
    println!("{} {} {}", nethack::MonsterId::ALL.len(), nethack::ItemId::ALL.len(), older::MonsterId::ALL.len());
    println!("{} {}", omega::MonsterId::ALL.len(), omega::ItemId::ALL.len());
    let sting = &nethack::MonsterId::SoldierAnt.get().attacks[1];
    println!("{} {} {}", sting.part_1.key(), sting.part_2, sting.part_3.key());
    println!("{:?}", nethack::ItemId::from_name("elven arrow").unwrap().get().damage_small.map(|dice| dice.to_string()));
    println!("{:?} {:?}", nethack::MonsterId::Ghost.get().glyph, older::MonsterId::GnomeLeader.get().name);
    let products = omega::MonsterId::ALL.iter().filter_map(|monster| monster.get().alchemy_product);
    println!("{}", products.filter(|item| !item.get().name.is_empty()).count());
}
"#;

fn roster(file: &str) -> String {
    let folder = std::env::var_os("STATBLOCK_ROSTERS").expect("STATBLOCK_ROSTERS names the folder");
    std::path::absolute(PathBuf::from(folder).join(file)).unwrap().to_str().unwrap().to_owned()
}

fn import(sandbox: &Sandbox, pack: &str, table: &str, file: &str, flags: &[&str]) -> String {
    sandbox.stdout(&[&["import", pack, &roster(file), "--table", table], flags].concat())
}

/// Holds an export to the file's own cells, as the `csv` crate reads them.
fn assert_holds_file(sandbox: &Sandbox, pack: &str, table: &str, file: &str) {
    let entries = sandbox.json(&["export", pack])[table].take();
    let mut reader = csv::Reader::from_path(roster(file)).unwrap();
    let header = reader.headers().unwrap().clone();
    let records: Vec<_> = reader.records().map(Result::unwrap).collect();
    assert_eq!(entries.as_object().unwrap().len(), records.len());
    for record in records {
        let cells = || header.iter().zip(&record);
        let key = cells().find(|(column, _)| *column == "key").unwrap().1;
        for (column, cell) in cells().filter(|(column, _)| *column != "key") {
            let (value, mut cell) = (&entries[key][column], cell.to_owned());
            let mut found = spelled(value);
            let is_set = value.is_array() && !column.starts_with("attack");
            for text in [&mut found, &mut cell].into_iter().filter(|_| is_set) {
                let mut members: Vec<&str> = text.split('|').collect();
                members.sort();
                *text = members.join("|");
            }
            assert_eq!(found, cell, "{file}: {key}.{column}");
        }
    }
}

fn spelled(value: &serde_json::Value) -> String {
    use serde_json::Value::{Array, Null, Object, String};
    match value {
        Null => "".into(),
        String(text) => text.clone(),
        Array(elements) => elements.iter().map(spelled).collect::<Vec<_>>().join("|"),
        Object(fields) => fields.values().map(spelled).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}

#[test]
#[ignore = "needs STATBLOCK_ROSTERS"]
fn every_roster_imports_compiles_and_runs() {
    let sandbox = Sandbox::new();
    for (pack, tables) in PACKS {
        let pack = format!("data/{pack}");
        for (table, file) in tables {
            import(&sandbox, &pack, table, file, &["--infer"]);
            assert_holds_file(&sandbox, &pack, table, file);
            let before = sandbox.files(&pack);
            import(&sandbox, &pack, table, file, &[]);
            sandbox.write(
                "rows.csv",
                sandbox.stdout(&["export", &pack, "--table", table, "--format", "csv"]),
            );
            sandbox.run(&["import", &pack, "rows.csv", "--table", table]).success();
            assert!(sandbox.files(&pack) == before, "{file} changed what it made");
        }
    }
    sandbox.run(&["check", "--deny-warnings"]).success();
    sandbox.run(&["build"]).success();
    let runtime = checkout().join("crates/statblock");
    let package = "[package]\nname = 'rosters'\nedition = '2024'\n[workspace]\n";
    sandbox.write("Cargo.toml", format!("{package}[dependencies]\nstatblock.path = {runtime:?}\n"));
    sandbox.write("src/main.rs", MAIN);
    let printed = "383 436 382\n150 217\nsting 3d4 poison\nSome(\"1d7\")\n' ' \"gnome lord\"\n36\n";
    cargo(&sandbox.path(""), &["run", "--quiet"]).success().stdout_eq(printed).stderr_eq("");
}

#[test]
#[ignore = "needs STATBLOCK_ROSTERS"]
fn the_older_roster_as_an_overlay_equals_importing_it_directly() {
    const OLDER: &str = "nethack-3.6-monsters.csv";
    let sandbox = Sandbox::new();
    import(&sandbox, "newer", "monster", "nethack-monsters.csv", &["--infer"]);
    let base = sandbox.files("newer");

    sandbox
        .write("overlay/pack.toml", "[pack]\nname = 'older'\nformat = 1\nextends = '../newer'\n");
    import(&sandbox, "overlay", "monster", OLDER, &["--prune"]);
    sandbox.write("direct/pack.toml", "[pack]\nname = 'older'\nformat = 1\n");
    sandbox.write("direct/schema.toml", sandbox.read("newer/monster_schema.toml"));
    import(&sandbox, "direct", "monster", OLDER, &[]);

    assert!(sandbox.monsters("overlay") == sandbox.monsters("direct"));
    assert_holds_file(&sandbox, "overlay", "monster", OLDER);
    assert!(sandbox.files("newer") == base);
    let overlay = sandbox.read("overlay/monster.toml");
    let count = |text| overlay.matches(text).count();
    assert_eq!((count("\n[monster."), count("remove = true")), (3, 4));
    assert!(
        overlay.len() * 4 < sandbox.read("direct/monster.toml").len(),
        "it has more than the differences"
    );
}
