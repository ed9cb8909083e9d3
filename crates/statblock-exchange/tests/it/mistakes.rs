//! Sheets that could be misread in silence.

use serde_json::json;
use snapbox::{assert_data_eq, str};

use super::{CONTENT, GAME, notes, refusal};
use crate::support::Sandbox;

fn inferred(rows: &str) -> (Sandbox, String) {
    let sandbox = Sandbox::with_pack("");
    sandbox.import_as(GAME, "rows.csv", rows, &["--infer"]).success();
    let schema = sandbox.read("data/game/monster_schema.toml");
    (sandbox, schema)
}

#[test]
fn inference_keeps_the_order_of_every_cell() {
    for (rows, ty) in [
        ("a,stone|air\nb,air|stone\n", "list<type>"),
        ("a,stone|air\nb,air|fire\nc,fire|stone\n", "list<type>"),
        ("a,air\nb,fire|air\nc,stone|fire\n", "set<type>"),
        ("ant,bat|ant\nbat,bat\n", "list<monster>"),
        ("ant,ant|bat\nbat,bat\n", "set<monster>"),
    ] {
        let rows = format!("key,types\n{rows}");
        let (sandbox, schema) = inferred(&rows);
        assert!(schema.contains(&format!("types = \"{ty}\"")), "{schema}");
        assert_eq!(sandbox.csv(GAME), rows);
    }
}

#[test]
fn codes_that_look_like_exponents_are_text() {
    for [a, b] in [["1e1010", "112233"], ["123e45", "000000"], ["12e345", "5"], ["1e-999", "5"]] {
        let (sandbox, _) = inferred(&format!("key,colour\na,{a}\nb,{b}\n"));
        assert_eq!(sandbox.monsters(GAME), json!({ "a": { "colour": a }, "b": { "colour": b } }));
    }
}

#[test]
fn entries_that_look_like_a_header_or_totals_read_back() {
    const SCHEMA: &str = "table.monster.fields = { name = 'str', note = 'option<str>' }\n";
    let entries = "monster = { key = { name = 'name', note = 'note' }, total = { name = 'x' } }\n";
    let (full, bare) =
        (Sandbox::with_pack(&format!("{SCHEMA}{entries}")), Sandbox::with_pack(SCHEMA));
    bare.import(full.csv(GAME)).success();
    assert_eq!(bare.monsters(GAME), full.monsters(GAME));
    let unguarded = "key,name,note\nkey,name,note\ntotal,x,\n";
    full.import_as(GAME, "rows.csv", unguarded, &["--prune"])
        .success()
        .stdout_eq("monster: 0 added, 0 changed, 0 removed, 2 unchanged\n");
}

const OGRES: &str = "\
enum.element.values = ['fire', 'cold']
table.monster.fields = { hp = 'u16', resists = 'map<element, u8>' }
monster.ogre = { hp = 60, resists = { fire = 1, cold = 1 } }
monster.chief = { like = 'ogre', hp = { times = 1.25 } }
";

#[test]
fn a_rewritten_edit_is_shown_and_follow_avoids_it() {
    let rows = "key,hp\nchief,75\nogre,100\n";
    let told = notes(Sandbox::with_pack(OGRES).import(rows));
    assert!(
        told.contains("chief.hp: { times = 1.25 } -> { times = 0.75 }")
            && told.contains("`--follow`")
    );

    let sandbox = Sandbox::with_pack(OGRES);
    assert!(
        notes(sandbox.import_as(GAME, "rows.csv", rows, &["--follow"]))
            .contains("chief.hp: 75 -> 125")
    );
    assert_eq!(sandbox.read(CONTENT), OGRES.replace("60", "100"));
}

#[test]
fn follow_goes_cell_by_cell() {
    let sandbox = Sandbox::with_pack(OGRES);
    let rows = "key,hp,resists.fire,resists.cold\nchief,90,1,7\nogre,100,5,1\n";
    sandbox.import_as(GAME, "rows.csv", rows, &["--follow"]).success();
    assert_eq!(
        sandbox.monsters(GAME)["chief"],
        json!({ "hp": 90, "resists": { "fire": 5, "cold": 7 } })
    );
}

#[test]
fn what_a_spreadsheet_converts_is_guarded_and_its_result_refused() {
    for (text, converted) in [
        ("MARCH1", "1-Mar"),
        ("OCT 31", "31-Oct"),
        ("Oct 31, 2024", "31-Oct-24"),
        ("(5)", "-5"),
        ("10 am", "10:00 AM"),
        ("007", "7"),
        ("123456789012", "1.23457E+11"),
    ] {
        let sandbox = Sandbox::with_pack(&format!(
            "table.monster.fields.name = 'str'\nmonster.mar1.name = '{text}'\n"
        ));
        assert_eq!(sandbox.csv(GAME).replace('"', ""), format!("key,name\n'mar1,'{text}\n"));
        for row in [format!("mar1,{converted}"), "1-Mar,x".to_owned()] {
            assert!(
                refusal(sandbox.import(format!("key,name\n{row}\n"))).contains("error[E081]"),
                "{row}"
            );
        }
        sandbox.import(format!("key,name\nmar1,'{converted}\n").replace("'7", "seven")).success();
    }
}

const PIKES: &str = "table.monster.fields = { name = 'str', hp = 'u8' }\n";

#[test]
fn a_comment_is_refused_or_skipped() {
    let sandbox = Sandbox::with_pack(PIKES);
    assert_data_eq!(
        refusal(sandbox.import("name,key,hp\n# Old pike,pike,4\nAxe,axe,1\n")),
        str![[r#"
error[E080]: row 2 starts with `#`, like a comment
 --> rows.csv:2:1
  |
2 | # Old pike,pike,4
  | ^^^^^^^^^^^^^^^^^
  |
  = help: pass `--comment '#'` to skip such rows, or `--comment ''` if they are entries

error: found 1 error, and wrote nothing

"#]]
    );
    for comment in ["# Polearms,,", "#pike,pike,4", "// x", "# a, b, c, d, \"e"] {
        let rows = format!("{}\nkey,name,hp\n{comment}\naxe,Axe,1\n", &comment[..2]);
        let told = refusal(sandbox.import(&rows));
        assert!(told.contains("--comment") || comment.contains('"'), "{told}");
        sandbox.import_as(GAME, "rows.csv", rows, &["--comment", &comment[..1]]).success();
        assert_eq!(sandbox.monsters(GAME), json!({ "axe": { "name": "Axe", "hp": 1 } }));
    }
    sandbox.import("name,key,hp\n#ff0000,red,1\n#,wall,1\n#1 fan,fan,1\nAxe,axe,1\n").success();
    sandbox
        .import_as(GAME, "rows.csv", "name,key,hp\n# of legs,legs,4\n", &["--comment", ""])
        .success();
    assert_eq!(sandbox.monsters(GAME)["legs"]["name"], "# of legs");
}

#[test]
fn a_row_may_leave_out_its_last_empty_cells() {
    let sandbox = Sandbox::with_pack(
        "table.monster.fields = { hp = 'u8', tags = 'list<str>', note = 'option<str>' }\n",
    );
    assert_data_eq!(
        notes(sandbox.import("key,hp,tags,note\nrat,1\nbat,2,x\n")),
        str![[r#"
note: read as empty the last cells that are missing in row 2, and in 1 more

"#]]
    );
    assert_eq!(sandbox.monsters(GAME)["rat"], json!({ "hp": 1, "tags": [], "note": null }));
    assert!(refusal(sandbox.import("key,note\nrat,x\nSaved on Monday\n")).contains("ends before"));
}

#[test]
fn chances_are_exported_as_they_were_written() {
    let sandbox = Sandbox::with_pack(
        "table.monster.fields = { odds = { type = 'chance', default = '1.5%' }, all = 'list<chance>' }
         monster.a = { odds = '55%', all = ['2 in 6', '10%'] }
         monster.b = { like = 'a' }
         monster.c = { odds = '11/20' }
         monster.d = {}
         monster.e = { odds = '0.125%' }\n",
    );
    assert_eq!(
        sandbox.csv(GAME),
        "key,odds,all\na,55%,2/6|10%\nb,55%,2/6|10%\nc,11 in 20,\nd,1.5%,\ne,'0.125%,\n"
    );
}

#[test]
fn rationals_go_out_and_come_in_exactly() {
    let sandbox = Sandbox::with_pack(
        "table.monster.fields.speed = 'rational'\n[monster]\na.speed = '150%'\nb.speed = '1/3'\nc.speed = -2\n",
    );
    assert_eq!(sandbox.csv(GAME), "key,speed\na,1.5\nb,'1/3\nc,-2\n");
    sandbox.import("key;speed\na;1,15\nb;2/3\nc;-0,125\n").success();
    assert!(
        sandbox
            .read(CONTENT)
            .ends_with("a.speed = \"115%\"\nb.speed = \"2/3\"\nc.speed = -0.125\n")
    );
}

#[test]
fn a_pruned_entry_takes_its_comments_along() {
    let sandbox = Sandbox::with_pack("");
    sandbox.write(
        "data/game/schema.toml",
        "table.monster.fields = { hp = 'u8', tags = 'list<str>' }\n",
    );
    sandbox.write(
        CONTENT,
        "#:schema s.json\n# On ants.\n[monster.ant]\nhp = 1\n\n# Vermin\n\n# On rats.\n[monster.rat] # here\n\
         # weak\nhp = 1 # very\n# hp = 2\n\n# On bats.\n[monster.bat]\nhp = 2\n# On cats.\n[monster.cat]\nhp = 3\n\
         # The rest.\n[monster]\n# On eels.\neel = { hp = 1 } # slimy\n# On elks.\nelk.hp = 1\n",
    );
    sandbox.import_as(GAME, "rows.csv", "key\nbat\nelk\n", &["--prune"]).success();
    assert_eq!(
        sandbox.read(CONTENT),
        "#:schema s.json\n\n# Vermin\n\n# On bats.\n[monster.bat]\nhp = 2\n# The rest.\n[monster]\n# On elks.\nelk.hp = 1\n"
    );
}

#[test]
fn no_new_file_or_pack_is_named_after_a_device() {
    let sandbox = Sandbox::new();
    sandbox.write("rows.csv", "key,hp\nrat,1\n");
    sandbox.run(&["import", "lpt1", "rows.csv", "--table", "con", "--infer"]).success();
    let names: Vec<_> = sandbox
        .files("lpt1")
        .into_keys()
        .map(|path| path.file_name().unwrap().to_owned())
        .collect();
    assert_eq!(names, ["con_entries.toml", "con_schema.toml", "pack.toml"]);
    assert!(sandbox.read("lpt1/pack.toml").contains("name = \"game\""));
}

#[test]
fn what_databases_and_designers_add_to_a_sheet_is_understood_or_named() {
    let sandbox = Sandbox::with_pack(
        "table.monster.fields = { hp = 'option<u8>', drop = { type = 'chance', default = '1.5%' } }
         monster.rat.hp = 1",
    );
    assert!(
        super::refusal(sandbox.import("key,hp\nrat,1\nbat,2\nTotal,3\n"))
            .contains("a row of totals")
    );
    let dry = sandbox.import_as(
        super::GAME,
        "rows.csv",
        "key,hp,drop\nrat,NULL,2.5%\nbat,2,\n",
        &["--dry-run"],
    );
    let report = crate::support::printed(dry.success());
    assert!(
        report.contains("  bat: added\n  rat.hp: 1 -> none\n  rat.drop: 1.5% -> 2.5%"),
        "{report}"
    );
    let inferred = sandbox.import_as(
        "new",
        "rows.csv",
        "key,hp\nrat,1\nbat,NULL\n",
        &["--infer", "--dry-run"],
    );
    assert!(crate::support::printed(inferred.success()).contains("hp = \"option<u8>\""));
}
