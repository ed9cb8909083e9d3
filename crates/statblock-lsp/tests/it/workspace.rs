//! Diagnostics, files that come and go, and the protocol itself.

use std::fs;

use lsp_server::ErrorCode;
use serde_json::{Value, json};

use crate::editor::{Editor, FILES, original, snapshot};

const MONSTERS: &str = FILES[2];
const RULES: &str = FILES[3];

#[test]
fn faults_show_in_every_file_that_an_edit_affects_and_clear() {
    let (mut editor, mut text) = (Editor::new(), String::new());
    for (file, old, new) in [
        (RULES, "\"potion\"", "\"potoin\""),
        (FILES[1], "price = 5", "price = 0"),
        (FILES[1], "relic = {", "idol = {"),
        (MONSTERS, "level = 1", "level = 9"),
        (RULES, "weight = 6", "weight = 1"),
        (MONSTERS, "Rat king", "rat_lord"),
        (MONSTERS, "like = \"vermin\"", "like = \"ver"),
    ] {
        editor.type_over(file, old, new);
        text += &format!("== {new}\n{}\n", editor.problems());
        editor.revert();
        assert_eq!(editor.problems(), "");
    }
    snapshot("diagnostics", &text);
}

#[test]
fn a_closed_buffer_gives_way_to_the_disk() {
    let mut editor = Editor::new();
    editor.type_over(RULES, "\"potion\"", "\"potoin\"");
    assert_ne!(editor.problems(), "");
    editor.close(RULES);
    assert_eq!(editor.problems(), "");
}

#[test]
fn a_byte_order_mark_and_other_line_ends_move_no_position() {
    let mut editor = Editor::new();
    editor.set(
        "cave/new.toml",
        "\u{feff}monster.imp = { doc = '😈', level = 99 }\r\nmonster.elf.level = 1\r\n",
    );
    editor.type_over("cave/new.toml", "level = 1", "level = 31");
    let problems = editor.problems();
    assert!(
        problems.starts_with("cave/new.toml:1 `99` E032")
            && problems.contains("cave/new.toml:2 `31` E032"),
        "{problems}"
    );
}

#[test]
fn files_and_packs_come_and_go_outside_the_editor() {
    let mut editor = Editor::new();
    let changed = |editor: &mut Editor| {
        editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
        editor.problems()
    };
    editor.write("other/pack.toml", "pack = { name = 'other', format = 1 }\nnonsense = 1");
    assert!(changed(&mut editor).starts_with("other/pack.toml:2 `nonsense`"));
    fs::remove_dir_all(editor.path("other")).unwrap();
    assert_eq!(changed(&mut editor), "");

    // Nothing tells the server of these.
    fs::remove_file(editor.path(FILES[1])).unwrap();
    editor.receive();
    assert!(editor.problems().contains("there is no item `potion`"));
    editor.write(FILES[1], &original(FILES[1]));
    editor.receive();
    assert_eq!(editor.problems(), "");
}

#[test]
fn the_disk_is_looked_at_however_often_the_editor_asks() {
    let mut editor = Editor::new();
    fs::remove_file(editor.path(FILES[1])).unwrap();
    let is_noticed = (0..600).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        editor.problems().contains("there is no item `potion`")
    });
    assert!(is_noticed);
}

#[test]
fn assets_and_translations_are_followed_on_the_disk() {
    let mut editor = Editor::new();
    editor.write("other/art/bat.png", "");
    editor.write("other/locales/de.po", "msgctxt \"const.hi\"\nmsgid \"hi\"\nmsgstr \"{wer}\"\n");
    editor.write(
        "other/pack.toml",
        "pack = { name = 'other', format = 1, locales = ['en', 'de'] }
        const.hi = { type = 'text', value = 'hi' }
        const.icon = { type = 'path', under = 'art', value = 'rat.png' }",
    );
    editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    let problems = editor.problems();
    assert!(problems.contains("de.po:1") && problems.contains("no file `rat.png`"), "{problems}");
    editor.write("other/art/rat.png", "");
    editor.receive();
    assert!(!editor.problems().contains("rat.png"));
}

#[test]
fn a_mod_finds_its_base_by_name() {
    let mut editor = Editor::new();
    editor
        .write("base/pack.toml", "pack = { name = 'other', format = 1 }\ntable.t.fields.n = 'u8'");
    editor.write(
        "mod/pack.toml",
        "pack = { name = 'more', format = 1, extends = { pack = 'other' } }\nt.a.n = 300",
    );
    editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    assert!(editor.problems().starts_with("mod/pack.toml:2 `300`"), "{}", editor.problems());
}

#[test]
fn a_pack_is_found_from_its_file_without_a_workspace_folder() {
    let mut editor = Editor::new();
    let event = json!({ "added": [], "removed": [{ "uri": editor.uri(""), "name": "" }] });
    editor.notify("workspace/didChangeWorkspaceFolders", json!({ "event": event }));
    assert_eq!(editor.ask("workspace/symbol", json!({ "query": "rat" })), json!([]));
    editor.type_over(FILES[4], "\"relic\"", "\"relik\"");
    assert!(editor.problems().starts_with("hard/pack.toml:13 `relik`"));
}

#[test]
fn other_toml_files_get_silence() {
    let mut editor = Editor::new();
    editor.set("Cargo.toml", "[package\nname = ");
    let params = editor.at("Cargo.toml", "name = ‸");
    for method in [
        "completion",
        "hover",
        "definition",
        "documentSymbol",
        "semanticTokens/full",
        "prepareRename",
    ] {
        assert_eq!(editor.ask(&format!("textDocument/{method}"), params.clone()), Value::Null);
    }
    assert_eq!((editor.problems(), &editor.warnings), (String::new(), &Vec::new()));
}

#[test]
fn a_cancelled_or_outdated_request_gets_one_answer() {
    let mut editor = Editor::new();
    let mut codes = Vec::new();
    for round in 0..40 {
        editor.type_over(RULES, "\n", "\n\n");
        let id = editor.send("textDocument/documentSymbol", editor.document(RULES));
        match round % 2 {
            0 => editor.notify("$/cancelRequest", json!({ "id": id })),
            _ => _ = editor.type_over(RULES, "\n\n", "\n"),
        }
        let (answered, result) =
            std::iter::repeat_with(|| editor.receive()).flatten().next().unwrap();
        assert_eq!(answered, id.into());
        codes.extend(result.err().map(|error| error.code));
    }
    codes.sort_unstable();
    codes.dedup();
    assert_eq!(codes, [ErrorCode::ContentModified as i32, ErrorCode::RequestCanceled as i32]);
}

#[test]
fn wrong_requests_are_refused_and_the_server_goes_on() {
    let mut editor = Editor::new();
    let mut code = |method| editor.try_ask(method, json!({})).unwrap_err().code;
    assert_eq!(code("textDocument/formatting"), ErrorCode::MethodNotFound as i32);
    assert_eq!(code("textDocument/hover"), ErrorCode::InvalidParams as i32);
    editor.notify("textDocument/didChange", json!({ "textDocument": 1 }));
    editor.ask("shutdown", Value::Null);
    assert_eq!(
        editor.try_ask("workspace/symbol", json!({})).unwrap_err().code,
        ErrorCode::InvalidRequest as i32
    );
    editor.exit().unwrap();
    Editor::new().exit().unwrap_err();
}

#[test]
fn newer_constructs_are_completed_and_mended_whole() {
    let mut editor = Editor::new();
    editor.write("art/Big rat.png", "");
    let pack = "pack = { name = 'more', format = 1 }
enum.mood.values = ['calm', 'mad', 'sad']
const.base = { type = 'u8', value = 2 }
table.m.fields = { hd = { type = 'u8', default = 1 }, icon = { type = 'path', under = '../art' } }
[m.rat]
icon = 'Big rat.png'
hd = { times = '= base' }
[rule.r]
given = ['mood: mood']
returns = 'u8'
let = ['rounds: u8 = 0']
repeat = { at_most = 2, step = ['rounds = 1'] }
match = 'mood'
rows = [{ on = 'calm', then = 1 }]
";
    let file = "more/pack.toml";
    editor.write(file, pack);
    editor.set(file, pack);
    editor.settle();
    for (old, new, wanted) in [
        ("'Big rat.png'", "'Big‸'", "Big rat.png"),
        ("'= base'", "'= ba‸'", "base"),
        ("'rounds = 1'", "'ro‸'", "rounds"),
    ] {
        editor.set(file, pack);
        let params = editor.type_over(file, old, new);
        assert_eq!(editor.ask("textDocument/completion", params)["items"][0]["label"], wanted);
    }
    editor.set(file, pack);
    editor.settle();
    let at = json!({ "line": 12, "character": 0 });
    let params = json!({
        "textDocument": editor.document(file)["textDocument"],
        "range": { "start": at, "end": at },
        "context": { "diagnostics": [] },
    });
    assert_eq!(
        editor.ask("textDocument/codeAction", params)[0]["title"],
        "Add a row for `mad | sad`"
    );
}
