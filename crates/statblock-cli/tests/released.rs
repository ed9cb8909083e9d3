//! The command's output for programs, held to what the releases printed and wrote for the frozen packs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Deserializer, Value};

/// Keys of diagnostics and changes whose text is for people, and may improve.
const WORDING: &[&str] = &["message", "reason"];
/// Such keys that are there only where there is more to say.
const ADVICE: &[&str] = &["label", "help", "notes"];

fn compat() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/compat")
}

/// Runs the command, and holds its exit code and output to those of the release.
fn assert_released(file: &str, code: i32, args: &[&str]) {
    let compat = compat();
    let mut command = Command::new(env!("CARGO_BIN_EXE_statblock"));
    let output = command.args(args).current_dir(&compat).output().unwrap();
    assert_eq!(output.status.code(), Some(code), "{}", String::from_utf8_lossy(&output.stderr));
    let now = String::from_utf8(output.stdout).unwrap();
    let released = fs::read_to_string(compat.join("released/command").join(file)).unwrap();
    if file.ends_with(".csv") {
        assert_eq!(now, released, "{file}");
    } else if let Err(fault) = compare(&documents(&released), &documents(&now), file) {
        panic!("{fault}");
    }
}

fn assert_odds(file: &str, pack: &str, args: &[&str]) {
    let pack = format!("packs/{pack}");
    assert_released(file, 0, &[&["odds", &pack, "--format", "json"], args].concat());
}

fn documents(text: &str) -> Value {
    Deserializer::from_str(text).into_iter::<Value>().map(Result::unwrap).collect()
}

/// Objects may have gained keys, and wording may differ. Nothing else may.
fn compare(released: &Value, now: &Value, place: &str) -> Result<(), String> {
    match (released, now) {
        (Value::Object(released), Value::Object(now)) => {
            let is_kept =
                |key: &&String| released.contains_key(*key) && !ADVICE.contains(&&key[..]);
            let keys: Vec<&String> = released.keys().filter(is_kept).collect();
            if !now.keys().filter(is_kept).eq(keys.iter().copied()) {
                return Err(format!("{place} no longer has {keys:?}, in that order"));
            }
            keys.into_iter()
                .filter(|key| !(WORDING.contains(&&key[..]) && now[*key].is_string()))
                .try_for_each(|key| compare(&released[key], &now[key], &format!("{place}.{key}")))
        }
        (Value::Array(released), Value::Array(now)) if released.len() == now.len() => {
            let mut pairs = released.iter().zip(now).enumerate();
            pairs.try_for_each(|(i, (old, new))| compare(old, new, &format!("{place}[{i}]")))
        }
        _ if released == now => Ok(()),
        _ => Err(format!("{place} was {released}, and is {now}")),
    }
}

#[test]
fn only_added_keys_and_wording_are_let_through() {
    let released = documents(r#"{"a": [1], "b": 2, "message": "x", "help": "x"}"#);
    let passes = |now: &str| compare(&released, &documents(now), "").is_ok();
    assert!(passes(r#"{"a": [1], "new": 0, "b": 2, "message": "y"}"#));
    assert!(!passes(r#"{"a": [1], "b": 3, "message": "x"}"#));
    assert!(!passes(r#"{"a": [1, 1], "b": 2, "message": "x"}"#));
    assert!(!passes(r#"{"b": 2, "a": [1], "message": "x"}"#));
    assert!(!passes(r#"{"a": [1], "b": 2}"#));
}

#[test]
fn export_json() {
    assert_released("export-computed.json", 0, &["export", "packs/computed"]);
    assert_released("export-expansion.json", 0, &["export", "packs/expansion"]);
    assert_released("export-crypt.json", 0, &["export", "packs/crypt"]);
    assert_released("export-layered.json", 0, &["export", "packs/layered"]);
    assert_released("export-kinds.json", 0, &["export", "packs/kinds"]);
    assert_released("export-gauntlet.json", 0, &["export", "packs/gauntlet"]);
    assert_released("export-names.json", 0, &["export", "packs/names"]);
    assert_released("export-named-tables.json", 0, &["export", "packs/named-tables"]);
    assert_released("export-encodings.json", 0, &["export", "packs/encodings"]);
    assert_released(
        "export-table.json",
        0,
        &["export", "packs/crypt-hard", "--table", "monster", "--format", "json"],
    );
}

#[test]
fn export_csv() {
    let computed = ["export", "packs/computed", "--table", "monster", "--format", "csv"];
    assert_released("computed.csv", 0, &computed);
    assert_released(
        "monster.csv",
        0,
        &["export", "packs/crypt", "--table", "monster", "--format", "csv"],
    );
    assert_released("row.csv", 0, &["export", "packs/kinds", "--table", "row", "--format", "csv"]);
    assert_released(
        "item.csv",
        0,
        &["export", "packs/gauntlet", "--table", "item", "--format", "csv", "--bom"],
    );
}

#[test]
fn odds() {
    assert_odds("odds-pick.json", "computed", &["band(2)"]);
    let of_a_mod = ["odds", "mods/trolls", "spawn(9)", "--base", "live", "--format", "json"];
    assert_released("odds-mod.json", 0, &of_a_mod);
    assert_odds("odds-chest.json", "crypt", &["chest(5)"]);
    assert_odds("odds-dice.json", "crypt", &["20d10 > 20"]);
    assert_odds("odds-spawn.json", "layered", &["spawn(30)"]);
    assert_odds("odds-stubborn.json", "gauntlet", &["stubborn()"]);
    assert_odds("odds-effect.json", "gauntlet", &["constants(true)"]);
    assert_odds("odds-shares.json", "kinds", &["shares(épée)"]);
    assert_odds("odds-calls.json", "names", &["calls(7)"]);
    assert_odds("odds-constants.json", "named-constants", &["total() + floor"]);
}

#[test]
fn odds_explained() {
    assert_odds("explain-supply.json", "layered", &["supply(ghoul, true)", "--explain"]);
    assert_odds("explain-spawn.json", "crypt", &["spawn(4)", "--explain"]);
}

#[test]
fn check() {
    assert_released("check-faulty.jsonl", 1, &["check", "faulty", "--format", "json"]);
    assert_released("check-packs.jsonl", 0, &["check", "packs", "--format", "json"]);
}

#[test]
fn diff() {
    let diff = ["diff", "edited/old", "edited/new", "--format", "json", "--deny-breaking"];
    assert_released("diff.json", 0, &diff[..5]);
    assert_released("diff.json", 1, &diff);
    assert_released(
        "diff-same.json",
        0,
        &["diff", "packs/kinds", "packs/kinds", "--deny-breaking", "--format", "json"],
    );
}

/// The files of `packs/computed`.
const COMPUTED: [&str; 5] =
    ["pack.toml", "rules.toml", "art/blank.txt", "locales/de.po", "locales/pt-BR.po"];

fn frozen(file: &str) -> String {
    fs::read_to_string(compat().join("packs/computed").join(file)).unwrap()
}

/// Runs a command on a copy of `packs/computed`, and gives each file that then differs.
fn rewritten_by(command: &str, args: &[&str]) -> Vec<(&'static str, String)> {
    let copy = tempfile::tempdir().unwrap();
    for file in COMPUTED {
        fs::create_dir_all(copy.path().join(file).parent().unwrap()).unwrap();
        fs::write(copy.path().join(file), frozen(file)).unwrap();
    }
    let mut statblock = Command::new(env!("CARGO_BIN_EXE_statblock"));
    statblock.arg(command).arg(copy.path()).args(args).current_dir(compat());
    let output = statblock.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let texts = COMPUTED.map(|file| (file, fs::read_to_string(copy.path().join(file)).unwrap()));
    texts.into_iter().filter(|(file, text)| *text != frozen(file)).collect()
}

#[test]
fn workbooks() {
    assert_eq!(rewritten_by("import", &["released/workbooks/untouched.xlsx"]), []);
    let edited = fs::read_to_string(compat().join("released/workbooks/edited.toml")).unwrap();
    let imported = rewritten_by("import", &["released/workbooks/edited.xlsx"]);
    assert_eq!(imported, [("pack.toml", edited)]);
}

#[test]
fn translations() {
    assert_eq!(rewritten_by("translate", &[]), []);
}
