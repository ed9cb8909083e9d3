//! Sheets as people save them, and the pack's files as they are saved again.

use std::fs;

use serde_json::json;
use snapbox::{assert_data_eq, str};

use super::{CONTENT, GAME, refusal};
use crate::support::Sandbox;

const SCHEMA: &str = "table.monster.fields = { name = 'str', hit_points = 'u16', mass = 'f32' }\n";
const CLEAN: &str = "key,name,hit_points,mass\nrat,\"Épée, rat\",1200,0.5\nbat,bat,3,1.125\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_way_to_save_a_sheet_gives_the_same_entries() {
    let tabs = "key\tname\thit_points\tmass\nrat\tÉpée, rat\t1200\t0.5\nbat\tbat\t3\t1.125\n";
    let german = "Key;Name;Hit points;Mass\r\nrat;Épée, rat;1.200;0,5\r\nbat;bat;3;1,125\r\n";
    let rat = r#""name": "Épée, rat", "hitPoints": 1.2e3, "mass": 0.5"#;
    let bat = r#""mass": "1.125", "name": "bat", "hitPoints": 3.0"#;
    let array = format!(r#"[{{"key": "rat", {rat}}}, {{"key": "bat", {bat}}}]"#);
    let keyed = format!(r#"{{"rat": {{{rat}}}, "bat": {{{bat}}}}}"#);
    let files: &[(&str, Vec<u8>)] = &[
        ("clean.csv", CLEAN.into()),
        ("bom.csv", format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into()),
        ("mac.CSV", CLEAN.replace('\n', "\r").trim_end().into()),
        ("unicode.txt", utf16(&format!("\u{feff}{tabs}"), u16::to_le_bytes)),
        ("german.csv", encoding_rs::WINDOWS_1252.encode(german).0.into()),
        ("hinted.csv", format!("sep=|\n{}", tabs.replace('\t', "|")).into()),
        ("titled.csv", format!("Bestiary,,,\nKey,see below\n,,,\n{CLEAN} \n,,,\n").into()),
        ("joined.csv", CLEAN.replace("bat,bat", "\nkey,name,hit_points,mass\nbat,bat").into()),
        ("spaced.csv", "MASS, Key , name, hit-points,\n0.5, rat, \"Épée, rat\", \"1,200\",\n1.125, bat,  bat , 3,\n".into()),
        ("array.json", array.clone().into()),
        ("wrapped.json", format!(r#"{{"version": 1, "monsters": {array}}}"#).into()),
        ("keyed.json", keyed.clone().into()),
        ("exported.json", format!(r#"{{"item": {{}}, "monster": {keyed}}}"#).into()),
        ("lines.jsonl", array[1..array.len() - 1].replace("}, {", "}\n{").into()),
    ];
    for (name, bytes) in files {
        let sandbox = Sandbox::with_pack(SCHEMA);
        sandbox.import_as(GAME, name, bytes, &[]).success();
        let expected = json!({
            "bat": { "name": "bat", "hit_points": 3, "mass": 1.125 },
            "rat": { "name": "Épée, rat", "hit_points": 1200, "mass": 0.5 },
        });
        assert_eq!(sandbox.monsters(GAME), expected, "{name}");
    }
}

#[test]
fn what_the_file_leaves_open_is_asked_for() {
    let sandbox = Sandbox::with_pack(SCHEMA);
    let rows = "key;name;hit_points;mass\nrat;rat;1;1.234\n";
    assert!(refusal(sandbox.import(rows)).contains("`1.234` may be 1.234 or 1234"));
    for (mark, mass) in [("point", 1.234), ("comma", 1234.0)] {
        sandbox.import_as(GAME, "rows.csv", rows, &["--decimal", mark]).success();
        assert_eq!(sandbox.monsters(GAME)["rat"]["mass"], mass);
    }
    let russian = encoding_rs::WINDOWS_1251.encode("key,name\nrat,крыса\n").0;
    let guessed = sandbox.import(&russian).success();
    assert!(guessed.stderr.contains("as windows-1251"));
    sandbox.import_as(GAME, "rows.csv", russian, &["--encoding", "windows-1251"]).success();
    assert_eq!(sandbox.monsters(GAME)["rat"]["name"], "крыса");
}

#[test]
fn another_column_may_hold_the_keys_and_others_be_ignored() {
    let sandbox = Sandbox::with_pack(SCHEMA);
    let rows = "Name,Notes,hit_points,mass\nMr. Bones,nerf?,1,2\n";
    sandbox.import_as(GAME, "rows.csv", rows, &["--key", "name", "--ignore", "notes"]).success();
    let expected = json!({ "mr_bones": { "name": "Mr. Bones", "hit_points": 1, "mass": 2.0 } });
    assert_eq!(sandbox.monsters(GAME), expected);
}

#[test]
fn a_file_that_is_no_table_says_why() {
    let nested = format!(r#"[{{"key": "a", "name": {}{}}}]"#, "[".repeat(9999), "]".repeat(9999));
    let long = format!("key\n{}", "a\n".repeat(65_001));
    let files: &[(&str, &[u8])] = &[
        ("empty.csv", b" \n"),
        ("book.xlsx", b"PK\x03\x04"),
        ("mixed.csv", b"key,name\na,\xc3\xa9\nb,\xe9\n"),
        ("unmarked.csv", b"k\0e\0y\0"),
        ("fenced.csv", b"```csv\nkey\na\n```\n"),
        ("keyless.csv", b"name,mass\nrat,1\n"),
        ("open.csv", b"key,name\nrat,\"rat\nbat,bat\n"),
        ("long.csv", b"key,name\nrat,rat, big\n"),
        ("short.csv", b"key,name,mass\nrat,rat\n"),
        ("sorted.csv", b"bat,bat,1\nkey,name,mass\nrat,rat,2\n"),
        ("twice.csv", b"key,name,Name\n"),
        ("total.csv", b"key,name,mass\nTotal,,3\n"),
        ("units.csv", b"key,name,mass\n,,kg\n"),
        ("keys.csv", b"key\nRat\n\nrat\nsword (+1)\n"),
        ("many.csv", long.as_bytes()),
        ("comma.json", br#"[{"key": "a"} {"key": "b"}]"#),
        ("repeat.json", br#"[{"key": "a", "mass": 1, "mass": 2}]"#),
        ("keyless.json", br#"[{"key": "a"}, {"mass": 1}]"#),
        ("numbers.json", b"[1]"),
        ("nested.json", nested.as_bytes()),
    ];
    let sandbox = Sandbox::with_pack(SCHEMA);
    let mut told = String::new();
    for (name, bytes) in files {
        let errors = refusal(sandbox.import_as(GAME, name, bytes, &[]));
        let is_telling = |line: &&str| {
            ["error[", "error: can't", "-->", "= help"].iter().any(|mark| line.contains(mark))
        };
        told.extend(errors.lines().filter(is_telling).map(|line| format!("{line}\n")));
    }
    assert_data_eq!(
        told,
        str![[r#"
error[E080]: the file is empty
 --> empty.csv:1:1
error: can't import `book.xlsx`: it is damaged, or no workbook: invalid Zip archive: Could not find EOCD
error: can't import `mixed.csv`: line 3 is not UTF-8 text; save it as UTF-8, or name its encoding, as in `--encoding windows-1251`
error: can't import `unmarked.csv`: it seems to be UTF-16 without a byte order mark; save it as UTF-8, or pass `--encoding utf-16le` or `--encoding utf-16be`
error[E080]: the file starts with a code fence
 --> fenced.csv:1:1
  = help: remove the first and last lines
error[E080]: there is no column `key`
 --> keyless.csv:1:1
  = help: name the column that tells the entries apart, as in `--key name`
error[E080]: row 2: the quote doesn't end with its cell
 --> open.csv:2:5
  = help: close it; inside quotes, write a quote twice
error[E080]: row 2, column 3: ` big` is under no heading
 --> long.csv:2:9
  = help: name the column or empty it; a cell that holds the separator needs quotes
error[E080]: row 2, column `mass`: the row ends before this column, which can't be empty
 --> short.csv:2:8
  = help: fill it in, or remove the row if it is no entry
error[E080]: row 1 looks like data, but is above the header
 --> sorted.csv:1:1
  = help: move it below the header, or pass `--header 2` to skip all that is above
error[E014]: the column `Name` appears twice
 --> twice.csv:1:10
error[E080]: row 2, column `key`: the last row looks like a row of totals
 --> total.csv:2:1
  = help: remove it, or move it up if it is an entry
error[E011]: row 2, column `key`: the row has no key
 --> units.csv:2:1
  = help: give it one, or remove the row if it is no entry
error[E014]: row 4, column `key`: `rat` has a row already
 --> keys.csv:4:1
error[E013]: row 5, column `key`: the key `sword (+1)` has punctuation
 --> keys.csv:5:1
  = help: write `sword_plus_1`
error[E005]: the sheet is past the `entries` limit of 65000
     --> many.csv:65002:1
error[E080]: this is not JSON: expected comma
 --> comma.json:1:14
error[E080]: `mass` appears twice in one object
 --> repeat.json:1:26
error[E080]: row 2 has no `key`
 --> keyless.json:1:25
  = help: give it one, or leave out such rows, as in `--skip 2`
error[E080]: row 1 is no object
 --> numbers.json:1:2
error[E005]: the data is past the `value nesting` limit of 64
--> nested.json:1:86

"#]]
    );
}

#[test]
fn an_edited_file_keeps_its_encoding_and_line_ends() {
    let before = "# é\r\n[monster.rat]\nname = 'rat'\r\nhit_points = 1\r\n";
    let after = "# é\r\n[monster.rat]\nname = 'rat'\r\nhit_points = 2\r\nmass = 3.0\r\n";
    let savers: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace("\r\n", "\r").replace('\n', "\r").into(),
        |text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
    ];
    for save in savers {
        let sandbox = Sandbox::with_pack("");
        sandbox.write("data/game/schema.toml", SCHEMA);
        sandbox.write(CONTENT, save(before));
        sandbox.import("key,hit_points,mass\nrat,2,3\n").success();
        assert_eq!(fs::read(sandbox.path(CONTENT)).unwrap(), save(after));
    }
}

#[test]
fn one_file_that_cant_be_written_stops_them_all() {
    let sandbox = Sandbox::with_samples();
    let path = sandbox.path("data/crypt/monsters/vermin.toml");
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
    sandbox
        .import_as("data/crypt", "rows.csv", "key,level\nghoul,7\nbat,3\n", &[])
        .code(2)
        .stderr_eq(str![[r#"
error: can't write `data/crypt/monsters/vermin.toml`: it is read-only

"#]]);
}

#[cfg(unix)]
#[test]
fn an_edited_file_keeps_its_permissions_and_its_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::with_pack(SCHEMA);
    let (real, link) = (sandbox.path("shared/rat.toml"), sandbox.path("data/game/rat.toml"));
    sandbox.write("shared/rat.toml", "monster.rat = { name = 'rat', hit_points = 1, mass = 1 }\n");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    sandbox.import("key,hit_points\nrat,2\n").success();
    assert!(link.is_symlink() && sandbox.read("shared/rat.toml").contains("hit_points = 2"));
    assert_eq!(fs::metadata(real).unwrap().permissions().mode() & 0o777, 0o640);
}
