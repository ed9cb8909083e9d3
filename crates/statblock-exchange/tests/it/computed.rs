//! Importing over formulas.

use crate::support::Sandbox;

const PACK: &str = r#"[table.monster.fields]
hd = "u8"
hp = { type = "u8", default = "= hd * 5" }
xp = { type = "u16", value = "hp * 2" }

[monster.ogre]
hd = "= 2 + 2"
"#;

fn overwrite(sandbox: &Sandbox, rows: &str) -> crate::support::Run {
    assert!(super::refusal(sandbox.import(rows)).contains("`--overwrite`"));
    sandbox.import_as(super::GAME, "rows.csv", rows, &["--overwrite"])
}

/// The entries' TOML after a sheet with these rows, or the error.
fn imported(rows: &str) -> Result<String, String> {
    let sandbox = Sandbox::new();
    let manifest = "[pack]\nname = 'game'\nformat = 1\n";
    sandbox.write("game/pack.toml", format!("{manifest}{PACK}"));
    sandbox.write("monster.csv", format!("key,hd,hp,xp\n{rows}\n"));
    let run = sandbox.run(&["import", "game", "monster.csv", "--table", "monster", "--overwrite"]);
    let toml = sandbox.read("game/pack.toml");
    match run.code == 0 {
        true => Ok(toml.split_once("[monster.ogre]\n").unwrap().1.to_owned()),
        false => Err(run.stderr),
    }
}

#[test]
fn a_cell_replaces_a_formula_only_if_it_holds_neither_its_old_result_nor_its_new() {
    for (rows, toml) in [
        ("ogre,4,20,40", "hd = \"= 2 + 2\"\n"),
        ("ogre,6,20,40", "hd = 6\n"),
        ("ogre,6,30,60", "hd = 6\n"),
        ("ogre,6,,", "hd = 6\n"),
        ("ogre,4,21,42", "hd = \"= 2 + 2\"\nhp = 21\n"),
        ("ogre,90,200,40", "hd = 90\nhp = 200\n"),
        ("ogre,4,20,40\nrat,1,5,10", "hd = \"= 2 + 2\"\n\n[monster.rat]\nhd = 1\n"),
    ] {
        assert_eq!(imported(rows).as_deref(), Ok(toml), "{rows}");
    }
    let error = imported("ogre,4,20,99").unwrap_err();
    assert!(
        error.contains("`xp` is always computed, and comes to 40")
            && error.contains("monster.csv:2"),
        "{error}"
    );
}

#[test]
fn a_workbook_that_is_imported_again_leaves_formulas_alone() {
    let armour = "ac = { type = 'u8', default = '= 2 * 3' }\nhp =";
    let sandbox = Sandbox::with_pack(&PACK.replace("hp =", armour));
    sandbox.run(&["export", super::GAME, "--out", "book.xlsx"]).success();
    sandbox.edit(super::CONTENT, "hd * 5", "hd * 6");
    sandbox.edit(super::CONTENT, "2 * 3", "2 * 4");
    sandbox.edit(super::CONTENT, "[monster.ogre]", "[monster.brute]\nwas = ['ogre']");
    let before = sandbox.read(super::CONTENT);
    sandbox.run(&["import", super::GAME, "book.xlsx"]).success();
    assert_eq!(sandbox.read(super::CONTENT), before);

    let notes = super::notes(overwrite(&sandbox, "key,hp\nogre,20\n"));
    assert!(notes.contains("now fixed at what their cells say:\n  brute.hp"), "{notes}");
}

#[test]
fn a_change_to_one_part_leaves_the_formulas_of_the_others() {
    let pack = r#"[struct.blow.fields]
power = "u8"
harm = { type = "u8", default = "= power * 2" }
half = { type = "u8", value = "power / 2" }
[table.monster.fields]
hd = "u8"
main = "blow"
more = "list<blow>"
resists = "map<str, u8>"
[monster.orc]
hd = 4
main = { power = 3 }
more = [{ power = "= hd" }, { power = 2 }]
resists = { cold = "= hd * 10", acid = 1 }
"#;
    for (sheet, old, new) in [
        ("main.power,main.harm,main.half\norc,5,6,1", "power = 3", "power = 5"),
        ("main.power,main.harm,main.half\norc,5,,", "power = 3", "power = 5"),
        ("main\norc,5", "power = 3", "power = 5"),
        ("main.harm\norc,7", "power = 3", "power = 3, harm = 7"),
        ("resists.cold,resists.acid\norc,40,2", "acid = 1", "acid = 2"),
        ("resists.cold,resists.acid\norc,40,", ", acid = 1", ""),
        ("more\norc,4 8 2|6 4 1", "power = 2", "power = 6"),
        ("hd,main.power\nbat,1,4", "1 }\n", "1 }\n\n[monster.bat]\nhd = 1\nmain = { power = 4 }\n"),
    ] {
        let sandbox = Sandbox::with_pack(pack);
        let before = sandbox.read(super::CONTENT);
        sandbox.write("monster.csv", format!("key,{sheet}\n"));
        let line = "import data/game monster.csv --table monster";
        match sheet.starts_with("main.harm") {
            true => overwrite(&sandbox, &format!("key,{sheet}\n")).success(),
            false => sandbox.line(line).success(),
        };
        assert_eq!(sandbox.read(super::CONTENT), before.replace(old, new), "{sheet}");
    }
    let sandbox = Sandbox::with_pack(pack);
    sandbox.write("monster.csv", "key,main.half\norc,9\n");
    sandbox.run(&["import", super::GAME, "monster.csv", "--table", "monster"]).failure();
}

#[test]
fn an_heir_keeps_its_cell_when_its_parent_loses_the_formula() {
    let pack = format!("{PACK}\n[monster.chief]\nlike = 'ogre'\nhd = 6\n");
    let (sandbox, rows) = (Sandbox::with_pack(&pack), "key,hd,hp\nogre,4,21\nchief,6,30\n");
    let notes = super::notes(overwrite(&sandbox, rows));
    assert!(notes.contains("chief.hp: inherited -> 30"), "{notes}");
    let once = sandbox.read(super::CONTENT);
    sandbox.import(rows).success();
    assert_eq!(sandbox.read(super::CONTENT), once);

    let sandbox = Sandbox::with_pack(&pack);
    let notes = super::notes(sandbox.import_as(
        super::GAME,
        "rows.csv",
        rows,
        &["--follow", "--overwrite"],
    ));
    assert!(notes.ends_with("what their cells say:\n  ogre.hp\n"), "{notes}");
    assert_eq!(sandbox.monsters(super::GAME)["chief"]["hp"], 21);
}

#[test]
fn an_heir_with_a_formula_of_its_own_keeps_its_cell_too() {
    let pack = "struct.pair.fields = { a = 'u8', b = 'u8' }
        table.monster.fields = { hd = 'u8', hp = 'u8', s = 'pair' }
        [monster.ogre]\nhd = 2\nhp = '= hd * 5'\ns = { a = '= hd', b = '= hd * 2' }
        [monster.lord]\nlike = 'ogre'\nhp = { add = '= hd' }\n";
    let (sandbox, rows) = (Sandbox::with_pack(pack), "key,hp,s.a\nogre,50,7\nlord,12,2\n");
    overwrite(&sandbox, rows).success();
    let lord = serde_json::json!({ "hd": 2, "hp": 12, "s": { "a": 2, "b": 4 } });
    assert_eq!(sandbox.monsters(super::GAME)["lord"], lord);
    assert_eq!(sandbox.monsters(super::GAME)["ogre"]["s"]["a"], 7);
}

#[test]
fn a_copied_row_that_replaces_a_formula_is_noted() {
    let notes = super::notes(Sandbox::with_pack(PACK).import("key,hd,hp\nogre,4,20\ngiant,9,20\n"));
    assert!(notes.contains("what their cells say:\n  giant.hp"), "{notes}");
}

#[test]
fn a_misspelt_ignore_lets_no_column_through() {
    let (sandbox, rows) = (Sandbox::with_pack(PACK), "key,hd,remarks\nogre,5,big\n");
    let import = |other| {
        sandbox.import_as(
            super::GAME,
            "rows.csv",
            rows,
            &["--overwrite", "--ignore", "remarks", "--ignore", other],
        )
    };
    import("hdd")
        .failure()
        .stderr_eq("error: there is no column `hdd` for `--ignore`; did you mean `hd`?\n");
    assert!(super::notes(import("author")).contains("no column `author`"));
}
