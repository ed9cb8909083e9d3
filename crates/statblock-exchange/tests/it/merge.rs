//! A workbook that comes back after the pack has moved on.

use serde_json::json;
use snapbox::str;

use crate::books::{Book, typed};
use crate::support::{Sandbox, assert_has, input, printed};
use crate::{CONTENT, GAME, notes, refusal};

const PACK: &str = r#"[table.monster.fields]
hp = "u8"
xp = { type = "u16", default = "= hp * 10" }
prey = "option<monster>"
resists = "map<str, u8>"

[monster.bat]
hp = 2

[monster.imp]
hp = 4
prey = "bat"
resists = { cold = 1, fire = 2 }

[monster.imp_lord]
like = "imp"
hp = { add = 3 }
"#;

fn exported(flags: &[&str]) -> (Sandbox, Book) {
    let sandbox = Sandbox::with_pack(PACK);
    let book = Book::export(&sandbox, flags);
    (sandbox, book)
}

#[test]
fn an_untouched_workbook_undoes_nothing() {
    let edits: &[&[(&str, &str)]] = &[
        &[("hp = 4", "hp = 5")],
        &[("[monster.bat]\nhp = 2\n", ""), ("prey = \"bat\"\n", "")],
        &[("[monster.bat]", "[monster.owl]\nwas = ['bat']"), ("\"bat\"", "\"owl\"")],
        &[("[monster.imp_lord]", "[monster.imp_lord]\nabstract = true")],
        &[("[monster.bat]", "[monster.elk]\nhp = 9\n[monster.bat]")],
        &[("prey = \"option<monster>\"\n", ""), ("prey = \"bat\"\n", "")],
        &[("cold = 1, ", "acid = 3, ")],
        &[("hp * 10", "hp * 11")],
        &[("hp = 2", "hp = \"= 1 + 2\"")],
    ];
    for (edits, shape) in edits.iter().flat_map(|edits| [(edits, &[][..]), (edits, &["--wide"])]) {
        let (sandbox, book) = exported(shape);
        edits.iter().for_each(|(old, new)| sandbox.edit(CONTENT, old, new));
        let before = sandbox.files(GAME);
        for flags in [&[][..], &["--prune", "--overwrite"], &["--follow"]] {
            book.import(&sandbox, flags).success();
            assert!(sandbox.files(GAME) == before, "{edits:?} {flags:?}");
        }
    }
}

#[test]
fn both_sides_keep_their_changes() {
    let (sandbox, mut book) = exported(&["--wide"]);
    sandbox.edit(CONTENT, "cold = 1", "cold = 7");
    sandbox.edit(CONTENT, "hp = 2", "hp = 3");
    book.set("monster", "imp", "resists.fire", "9").set("monster", "bat", "resists.acid", "1");
    book.import(&sandbox, &["--follow"]).success();
    let monsters = sandbox.monsters(GAME);
    assert_eq!(monsters["imp_lord"]["resists"], json!({ "cold": 7, "fire": 9 }));
    assert_eq!(
        monsters["bat"],
        json!({ "hp": 3, "xp": 30, "prey": null, "resists": { "acid": 1 } })
    );
    let once = sandbox.files(GAME);
    for flags in [&[][..], &["--follow"]] {
        book.import(&sandbox, flags).success();
        assert!(sandbox.files(GAME) == once);
    }
}

#[test]
fn a_value_that_both_have_changed_is_shown() {
    let (sandbox, mut book) = exported(&[]);
    sandbox.edit(CONTENT, "hp = 2", "hp = 3");
    book.set("monster", "bat", "hp", "6").import(&sandbox, &[]).code(1).stderr_eq(str![[r#"
error[E072]: sheet `monster`, cell B2 (`hp`): the sheet and the pack have both changed `bat.hp` since the export
 --> book.xlsx[monster]:2:7
  |
2 | bat ¦ 6 ¦ 20
  |       ^
  |
 ::: data/game/content.toml:8:1
  |
8 | hp = 3
  | ------ the pack's value
  |
  = note: the sheet has bat.hp: 2 -> 6
  = note: the pack has bat.hp: 2 -> 3
  = help: make the two agree, or pass `--overwrite` to let the sheet win

error: found 1 error, and wrote nothing

"#]]);
    book.import(&sandbox, &["--overwrite"]).success();
    assert_eq!(sandbox.monsters(GAME)["bat"]["hp"], 6);
}

#[test]
fn a_row_that_one_side_removes_and_the_other_changes_is_refused() {
    let (sandbox, mut book) = exported(&[]);
    sandbox.edit(CONTENT, "[monster.imp_lord]\nlike = \"imp\"\nhp = { add = 3 }\n", "");
    let told = refusal(book.set("monster", "imp_lord", "prey", "").import(&sandbox, &[]));
    assert_has(&told, &["has changed `imp_lord`, but the pack has removed it", "`--overwrite`"]);
    book.import(&sandbox, &["--overwrite"]).success();
    assert_eq!(sandbox.monsters(GAME)["imp_lord"]["hp"], 7);

    let (sandbox, mut book) = exported(&[]);
    sandbox.edit(CONTENT, "add = 3", "add = 4");
    let told = refusal(book.delete("monster", "imp_lord").import(&sandbox, &["--prune"]));
    assert_has(&told, &["has removed `imp_lord`, but the pack has changed its `hp`"]);
    book.import(&sandbox, &["--prune", "--overwrite"]).success();
    assert!(sandbox.monsters(GAME).get("imp_lord").is_none());
}

#[test]
fn an_entry_that_both_have_added_must_agree() {
    let (sandbox, mut book) = exported(&[]);
    sandbox.edit(CONTENT, "[monster.bat]", "[monster.elk]\nhp = 9\n[monster.bat]");
    let told = refusal(book.set("monster", "elk", "hp", "8").import(&sandbox, &[]));
    assert_has(&told, &["have both added `elk.hp`", "9 -> 8"]);
    book.set("monster", "elk", "hp", "9").import(&sandbox, &[]).success();
}

#[test]
fn an_edited_cell_takes_the_place_of_a_default_but_not_of_a_written_formula() {
    let sandbox = Sandbox::with_pack(&PACK.replace("hp = 2", "hp = \"= 1 + 1\""));
    let mut book = Book::export(&sandbox, &[]);
    assert_has(&notes(book.set("monster", "bat", "xp", "1").import(&sandbox, &[])), &["bat.xp"]);
    let told = refusal(book.set("monster", "bat", "hp", "5").import(&sandbox, &[]));
    assert_has(&told, &["would replace the formula of `bat.hp`, `1 + 1`"]);
}

#[test]
fn a_file_without_a_record_needs_overwrite_to_undo_its_first_import() {
    let sandbox = Sandbox::with_pack(PACK);
    let rows = "key,hp,xp\nbat,3,20\n";
    sandbox.import(rows).success();
    sandbox.import(rows).code(1).stderr_eq(str![[r#"
error[E037]: row 2, column `xp`: this would replace the formula of `bat.xp`, `hp * 10`
 --> rows.csv:2:7
  |
2 | bat,3,20
  |       ^^
  |
 ::: data/game/content.toml:3:32
  |
3 | xp = { type = "u16", default = "= hp * 10" }
  |                                ----------- the pack's value
  |
  = help: if the cell is out of date, export the sheet again; `--overwrite` lets the cell win

error: found 1 error, and wrote nothing

"#]]);
    sandbox.import_as(GAME, "rows.csv", rows, &["--overwrite"]).success();
    assert_eq!(sandbox.monsters(GAME)["bat"]["xp"], 20);

    let follow =
        |flags: &[&str]| sandbox.import_as(GAME, "rows.csv", "key,hp\nimp,5\nimp_lord,7\n", flags);
    follow(&["--follow"]).success();
    assert_has(&refusal(follow(&["--follow"])), &["`imp_lord.hp` follows `imp`", "`--overwrite`"]);
    assert_eq!(sandbox.monsters(GAME)["imp_lord"]["hp"], 8);
    follow(&["--follow", "--overwrite"]).success();
    assert_eq!(sandbox.monsters(GAME)["imp_lord"]["hp"], 7);
}

#[test]
fn a_workbook_that_records_only_computed_values_still_imports() {
    let sandbox = Sandbox::with_pack(
        "table.monster.fields = { hd = 'u8', hp = { type = 'u8', default = '= hd * 6' } }\nmonster.ogre.hd = 3",
    );
    sandbox.import_as(GAME, "book.xlsx", input("released.xlsx"), &[]).success();
    assert_eq!(sandbox.monsters(GAME)["ogre"], json!({ "hd": 4, "hp": 24 }));
}

#[test]
fn a_damaged_record_is_named() {
    let (sandbox, mut book) = exported(&[]);
    book.rows("(exported)")[1][0] = typed("|[|");
    assert_has(&refusal(book.import(&sandbox, &[])), &["`(exported)` is damaged"]);
}

fn dungeon() -> Sandbox {
    let spawns: Vec<String> =
        (1..=60).map(|n| format!("{{ what = 'bat', weight = {n} }}")).collect();
    let prices: Vec<String> = (1..=60).map(|n| format!("ware_{n} = {n}")).collect();
    Sandbox::with_pack(&format!(
        "struct.spawn.fields = {{ what = 'monster', weight = 'u8' }}
         table.monster.fields = {{}}
         table.branch.fields = {{ depth = 'u8', spawns = 'list<spawn>', prices = 'map<str, u8>' }}
         monster = {{ bat = {{}}, elk = {{}} }}
         branch.cave = {{ depth = 1, spawns = [{}], prices = {{ {} }} }}
         branch.pit = {{ depth = 2 }}\n",
        spawns.join(", "),
        prices.join(", "),
    ))
}

#[test]
fn a_long_list_has_a_sheet_and_its_changed_element_is_named() {
    let sandbox = dungeon();
    let mut book = Book::export(&sandbox, &[]);
    assert_eq!(book.rows("branch")[0], ["key", "depth"].map(typed));
    assert_eq!(book.rows("branch.spawns")[3], ["cave", "bat", "3"].map(typed));
    book.rows("branch.spawns")[3][2] = typed("99");
    book.set("branch.prices", "pit", "map key", "rope").set("branch.prices", "pit", "value", "4");
    book.set("branch", "vault", "depth", "3");
    book.rows("branch.spawns").push(["vault", "elk", "1"].map(typed).into());
    sandbox.edit(CONTENT, "ware_7 = 7", "ware_7 = 8");
    book.import(&sandbox, &[]).success().stdout_eq(str![[r#"
branch: 1 added, 2 changed, 0 unchanged
  cave.spawns.3: { what = bat, weight = 3 } -> { what = bat, weight = 99 }
  pit.prices: {} -> { 'rope' = 4 }
monster: 0 added, 0 changed, 2 unchanged
wrote data/game/content.toml

"#]]);
    let branches = sandbox.tables(GAME)["branch"].take();
    assert_eq!(branches["cave"]["prices"]["ware_7"], 8);
    assert_eq!(branches["vault"]["spawns"], json!([{ "what": "elk", "weight": 1 }]));

    book.rows("branch.spawns")[5][1] = typed("bta");
    assert_has(&refusal(book.import(&sandbox, &[])), &["sheet `branch.spawns`, cell B6", "`bat`?"]);
    let told = printed(book.import(&sandbox, &["--sheet", "branch.spawns"]).code(2));
    assert_has(&told, &["only be imported with the sheet `branch`"]);
}

#[test]
fn a_clash_in_a_long_list_shows_only_its_elements() {
    let sandbox = dungeon();
    let mut book = Book::export(&sandbox, &[]);
    book.rows("branch.spawns").remove(9);
    sandbox.edit(CONTENT, "weight = 30 ", "weight = 0 ");
    let told = refusal(book.import(&sandbox, &[]));
    let notes: Vec<&str> = told.lines().filter(|line| line.contains("= note")).collect();
    snapbox::assert_data_eq!(
        notes.join("\n"),
        str![[r#"
  = note: the sheet has cave.spawns.9: removed { what = bat, weight = 9 }
  = note: the pack has cave.spawns.30: { what = bat, weight = 30 } -> { what = bat, weight = 0 }
"#]]
    );
}
