//! Quick fixes and rename.

use serde_json::json;

use crate::editor::{Editor, FILES, FORGE, list, original, snapshot};

const PACK: &str = FILES[0];
const MONSTERS: &str = FILES[2];
const RULES: &str = FILES[3];

#[test]
fn each_quick_fix_leaves_no_fault() {
    let (mut editor, mut text) = (Editor::with_forge(), String::new());
    for (file, old, new) in [
        (FORGE, "\"d(3)\"", "\"d(4)‸\""),
        (RULES, "\"potion\"", "\"potoin‸\""),
        (MONSTERS, "frequency = 4", "frequncy‸ = 4"),
        (MONSTERS, "Rat king", "rat_lord‸"),
        (MONSTERS, "Rat king", "Dire wolf‸"),
        (MONSTERS, "{ damage = \"1d2\" }", "{ reach = 2‸ }"),
        (FILES[1], "[item]", "[item]\nold_lamp‸ = {}"),
        (FILES[1], "[item]", "[item.lamp‸]\nprice = 2\n\n[item]"),
        (
            RULES,
            "match = \"item.effect\"\nrows = [\n  { on = \"heal(amount)\", then = \"roll(amount)\" },",
            "match = \"item.effect‸\"\nrows = [",
        ),
    ] {
        for choice in 0.. {
            editor.revert();
            let mut params = editor.type_over(file, old, new);
            params["range"] = json!({ "start": params["position"], "end": params["position"] });
            params["context"] = json!({ "diagnostics": [] });
            let actions = editor.ask("textDocument/codeAction", params);
            let Some(action) = list(&actions).get(choice) else {
                assert!(choice > 0, "nothing mends {new}");
                break;
            };
            text += &format!(
                "{}\n{}",
                action["title"].as_str().unwrap(),
                editor.apply(&action["edit"])
            );
            assert_eq!(editor.problems(), "", "after {}", action["title"]);
        }
    }
    snapshot("quick_fixes", &text);
}

#[test]
fn renames() {
    let (mut editor, mut text) = (Editor::with_forge(), String::new());
    for (file, marked, name) in [
        (MONSTERS, "Rat ‸king", "Sewer queen"),
        (MONSTERS, "Rat ‸king", "rat_lord"),
        (MONSTERS, "monster.r‸at]", "крыса"),
        (RULES, "\"he‸al(", "cure"),
        (RULES, "d(si‸des)", "faces"),
        (RULES, "\"li‸ght", "lamp"),
        (MONSTERS, "le‸vel = 1", "rank"),
        (MONSTERS, "dam‸age", "harm"),
        (PACK, "ma‸x_depth", "bottom"),
        (MONSTERS, "monster.r‸at]", "Rat-king"),
        (MONSTERS, "monster.r‸at]", "rat (+1)"),
        (RULES, "d(si‸des)", "depth"),
        (MONSTERS, "in ‸time", "late"),
        (FORGE, "slow: per‸cent", "share"),
        (FORGE, "dam‸age = \"2d4", "harm"),
        (FORGE, "\"bo‸lt {", "beam"),
        (FORGE, "some(he‸ld)", "taken"),
        (FORGE, "\"flam‸ing\"]", "burning"),
        (FORGE, "+{pl‸us}", "bonus"),
        (FORGE, "master.pa‸y(", "wage"),
        (FORGE, "2 * da‸ys", "time"),
        (FORGE, "lu‸ck + skill", "fortune"),
        (FORGE, "luck + sk‸ill", "craft"),
        (FORGE, "{base.na‸me}", "title"),
        (FORGE, "family.ench‸anted", "magic"),
        (FORGE, "\"sword_pl‸us_2", "sabre"),
    ] {
        let mut params = editor.at(file, marked);
        let offered = editor.ask("textDocument/prepareRename", params.clone());
        params["newName"] = name.into();
        text += &format!("{} to {name}\n", offered["placeholder"]);
        text += &match editor.try_ask("textDocument/rename", params) {
            Ok(edit) => editor.apply(&edit),
            Err(error) => format!(
                "  {}\n",
                error.message.replace(&*editor.path("").to_string_lossy(), "").replace('\\', "/")
            ),
        };
        assert_eq!(editor.problems(), "");
        editor.revert();
    }
    snapshot("renames", &text);
}

#[test]
fn rename_works_beside_a_half_typed_line() {
    let mut editor = Editor::new();
    editor.type_over(MONSTERS, "attacks = [{ damage = \"1d2\" }]", "attacks = [{ dama");
    let mut params = editor.at(MONSTERS, "Rat ‸king");
    params["newName"] = "boss".into();
    let edit = editor.ask("textDocument/rename", params);
    editor.apply(&edit);
    assert!(editor.text(MONSTERS).contains("[monster.boss]\ndoc = \"Wears a crown.\"\nlike = \"rat\"\nwas = [\"rat_lord\", \"rat_king\"]"));
}

#[test]
fn edits_keep_a_files_line_ends() {
    for is_open in [true, false] {
        let mut editor = Editor::new();
        let text = original(MONSTERS).replace('\n', "\r\n");
        if is_open {
            editor.set(MONSTERS, &text)
        } else {
            editor.write(MONSTERS, &text)
        }
        let mut params = editor.at(FILES[4], "monster.r‸at]");
        params["newName"] = "mouse".into();
        let edit = editor.ask("textDocument/rename", params);
        editor.apply(&edit);
        let renamed = text.replace(".rat]", ".mouse]").replace("\"rat\"", "\"mouse\"");
        assert_eq!(
            editor.text(MONSTERS),
            renamed.replace("time\r\n", "time\r\nwas = [\"rat\"]\r\n")
        );
    }
}

#[test]
fn a_rename_that_moves_an_entry_warns_of_what_goes_through_its_table() {
    let mut editor = Editor::new();
    let mut params = editor.at(MONSTERS, "Rat ‸king");
    params["newName"] = "a_boss".into();
    editor.ask("textDocument/rename", params);
    assert!(
        editor.warnings.concat().contains("`a_boss` has another place"),
        "{:?}",
        editor.warnings
    );
}

#[test]
fn a_rename_reads_a_closed_file_that_has_just_changed() {
    let mut editor = Editor::new();
    let mut params = editor.at(FILES[4], "monster.r‸at]");
    params["newName"] = "rats".into();
    let moved = format!("# A new first line.\n{}", original(MONSTERS));
    editor.write(MONSTERS, &moved);
    let edit = editor.ask("textDocument/rename", params);
    editor.apply(&edit);
    let renamed = moved.replace(".rat]", ".rats]").replace("\"rat\"", "\"rats\"");
    assert_eq!(editor.text(MONSTERS), renamed.replace("time\n", "time\nwas = [\"rat\"]\n"));
}

#[test]
fn a_quick_fix_is_not_offered_for_a_closed_file_that_has_changed() {
    let mut editor = Editor::new();
    let mut params = editor.type_over(RULES, "\"potion\"", "\"elixir‸\"");
    params["range"] = json!({ "start": params["position"], "end": params["position"] });
    params["context"] = json!({ "diagnostics": [] });
    editor.settle();
    editor.write(FILES[1], &format!("# Moved.\n{}", original(FILES[1])));
    // The server may have noticed the change by now, and then its fix must be for the new text.
    let actions = editor.ask("textDocument/codeAction", params);
    if let Some(action) = list(&actions).first() {
        editor.apply(&action["edit"]);
        assert_eq!(editor.problems(), "");
    }
}

#[test]
fn a_rename_is_refused_where_an_error_hides_a_use() {
    let mut editor = Editor::new();
    editor.type_over(RULES, "min(monster.level, max_depth)", "min(monster.level, max_depth");
    let mut params = editor.at(PACK, "ma‸x_depth");
    params["newName"] = "bottom".into();
    let refusal = editor.try_ask("textDocument/rename", params).unwrap_err().message;
    assert!(refusal.starts_with("an error may hide a use of `max_depth` at "), "{refusal}");
}
