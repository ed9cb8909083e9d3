//! Faults are shown at the sheet's cells, whichever stage finds them.

use snapbox::str;

use crate::support::Sandbox;

fn import(pack: &str, rows: &str) -> crate::support::Run {
    Sandbox::with_samples().import_as(pack, "rows.csv", rows, &[])
}

#[test]
fn one_run_reports_columns_keys_and_cells() {
    import("data/crypt-hard", "key,lvl,hp\nvermin,1,1\nbat,1,1\nrat,1,2-Jan\n").code(1).stderr_eq(str![[r#"
error[E010]: the column `lvl` is no field of `monster`
 --> rows.csv:1:5
  |
1 | key,lvl,hp
  |     ^^^
  |
  = note: `--ignore lvl` leaves it out
  = help: did you mean `level`?

error[E034]: row 2, column `key`: `vermin` is a template, which has no row
 --> rows.csv:2:1
  |
2 | vermin,1,1
  | ^^^^^^

error[E034]: row 3, column `key`: a patch removes `bat`
 --> rows.csv:3:1
  |
3 | bat,1,1
  | ^^^
  |
  = help: remove the row, or the patch

error[E031]: row 4, column `hp`: `2-Jan` looks like a date, not dice
 --> rows.csv:4:7
  |
4 | rat,1,2-Jan
  |       ^^^^^
  |
  = help: a spreadsheet may have converted it; format the column as text, and write dice like `2d6` or `1d8+2`

error: found 4 errors, and wrote nothing

"#]]);
}

#[test]
fn the_compilers_faults_are_moved_to_their_cells() {
    import("data/crypt", "key,name,level\nghoul,bat,31\nimp,imp,1\nrat,rat,29\n")
        .code(1)
        .stderr_eq(str![[r#"
error[E033]: row 2, column `name`: `name` is unique, but `bat` and `ghoul` both have 'bat'
  --> rows.csv:2:7
   |
 2 | ghoul,bat,31
   |       ^^^ `ghoul` has it
   |
  ::: data/crypt/monsters/vermin.toml:30:8
   |
30 | name = "bat"
   |        -----

error[E032]: row 2, column `level`: `level` is 31, above its `max` of 30
  --> rows.csv:2:11
   |
 2 | ghoul,bat,31
   |           ^^
   |
  ::: data/crypt/schema.toml:41:1
   |
41 | level = { type = "u8", max = 30 }
   | ----- declared here

error[E011]: row 3, column `key`: `imp` lacks `glyph`, `hp`
  --> rows.csv:3:1
   |
 3 | imp,imp,1
   | ^^^
   |
  ::: data/crypt/schema.toml:40:1
   |
40 | glyph = "char"
   | ----- declared here, with no default

error[E032]: row 4, column `level`: `level` is 32, above its `max` of 30
  --> rows.csv:4:9
   |
 4 | rat,rat,29
   |         ^^ the value that it acts on
   |
  ::: data/crypt/monsters/vermin.toml:21:9
   |
21 | level = { add = 3 }
   |         ----------- the result of this edit
   |
  ::: data/crypt/schema.toml:41:1
   |
41 | level = { type = "u8", max = 30 }
   | ----- declared here

error: found 4 errors, and wrote nothing

"#]]);
}

#[test]
fn an_ambiguous_cell_is_shown() {
    import("data/crypt", "key;level\nrat;1.000\n").code(1).stderr_eq(str![[r#"
error[E081]: row 2, column `level`: `1.000` may be 1.000 or 1000
 --> rows.csv:2:5
  |
2 | rat;1.000
  |     ^^^^^
  |
  = help: pass `--decimal point` or `--decimal comma`, or write it without a thousands mark

error: found 1 error, and wrote nothing

"#]]);
}

#[test]
fn a_row_of_the_wrong_shape_is_shown() {
    import("data/crypt", "key,level\nrat,1,5\n").code(1).stderr_eq(str![[r#"
error[E080]: row 2, column 3: `5` is under no heading
 --> rows.csv:2:7
  |
2 | rat,1,5
  |       ^
  |
  = help: name the column or empty it; a cell that holds the separator needs quotes

error: found 1 error, and wrote nothing

"#]]);
}

#[test]
fn a_fault_in_the_schema_is_the_packs_own() {
    let sandbox = Sandbox::with_pack("[table.monster.fields]\nlevel = 'u9'\n");
    sandbox.import("key,level\nrat,1\n").code(1).stderr_eq(str![[r#"
error[E016]: there is no type `u9`
 --> data/game/content.toml:2:10
  |
2 | level = 'u9'
  |          ^^
  |
  = help: did you mean `u8`?

error: found 1 error, and wrote nothing

"#]]);
}

#[test]
fn a_value_that_no_toml_gives_is_refused() {
    let sandbox = Sandbox::with_pack(
        "struct.bag.fields.coins = { type = 'map<str, u8>', default = { gold = 1 } }\n\
         table.monster.fields.bags = 'list<bag>'\n",
    );
    sandbox.import("key,bags\nrat,{ coins = { tin = 2 } }\n").code(1).stderr_eq(str![[r#"
error[E035]: row 2, column `bags`: no TOML gives this value; the nearest is `[{ coins = { 'gold' = 1, 'tin' = 2 } }]`
 --> rows.csv:2:5
  |
2 | rat,{ coins = { tin = 2 } }
  |     ^^^^^^^^^^^^^^^^^^^^^^^
  |
  = help: a default or a formula has a part in it; change that, or the cell

error: found 1 error, and wrote nothing

"#]]);
}

#[test]
fn very_many_faults_are_cut_short() {
    let rows: String = (0..5000).map(|row| format!("m{row},nobody{row}\n")).collect();
    let errors = super::refusal(import("data/crypt", &format!("key,grows_into\n{rows}")));
    assert!(
        errors.contains("the rest of the sheet was not read") && errors.contains("100 errors"),
        "{errors}"
    );
}

#[test]
fn wrong_use_exits_with_2() {
    let sandbox = Sandbox::with_samples();
    sandbox.write("rows.csv", "key\n");
    sandbox.run(&["import", "data/crypt", "rows.csv", "--table", "monstr"]).code(2).stderr_eq(
        str![[r#"
error: the pack `crypt` has no table `monstr`; did you mean `monster`?
`--infer` proposes a schema for a new table

"#]],
    );
    sandbox.run(&["import", "data/crypt", "lost.csv", "--table", "monster"]).code(2);
}
