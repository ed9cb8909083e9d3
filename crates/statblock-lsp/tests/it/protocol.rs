//! Editors that differ in what they can do, and in what they send.

use std::io::{self, Read};

use lsp_server::Message;
use serde_json::{Value, json};

use crate::editor::{Editor, FILES, list};

const MONSTERS: &str = FILES[2];
const RULES: &str = FILES[3];

#[test]
fn an_editor_that_claims_nothing_gets_plain_answers() {
    let mut editor = Editor::with(&json!({}));
    let params = editor.at(MONSTERS, "\"Rat ‸king\"");
    let hover = &editor.ask("textDocument/hover", params)["contents"];
    let text = hover["value"].as_str().unwrap();
    assert!(hover["kind"] == "plaintext" && text.starts_with("[monster.rat_king]"), "{hover}");
    assert!(!text.contains(['`', '\\']), "{hover}");

    let symbols = editor.ask("textDocument/documentSymbol", editor.document(FILES[0]));
    let level = list(&symbols).iter().find(|symbol| symbol["name"] == "level").unwrap();
    assert_eq!(level["containerName"], "monster");
    assert!(list(&symbols).iter().all(|symbol| symbol["location"].is_object()), "{symbols}");

    let params = editor.type_over(RULES, "treasure(10) == relic", "min(‸");
    let help = editor.ask("textDocument/signatureHelp", params);
    assert!(help["signatures"][0]["parameters"][0]["label"].is_string(), "{help}");

    editor.revert();
    editor.type_over(MONSTERS, "level = 1", "level = 1\nlevel = 2");
    assert!(editor.problems().contains("monsters.toml:8: "), "{}", editor.problems());
}

#[test]
fn an_edit_names_the_versions_that_it_is_for() {
    let mut editor =
        Editor::with(&json!({ "workspace": { "workspaceEdit": { "documentChanges": true } } }));
    let mut params = editor.at(MONSTERS, "monster.r‸at]");
    params["newName"] = "rats".into();
    let edit = editor.ask("textDocument/rename", params);
    for change in list(&edit["documentChanges"]) {
        let document = &change["textDocument"];
        let is_open = editor.name(document["uri"].as_str().unwrap()) == MONSTERS;
        assert_eq!(document["version"].is_number(), is_open, "{edit}");
    }
    assert!(list(&edit["documentChanges"]).len() > 1 && edit["changes"].is_null(), "{edit}");
}

#[test]
fn an_edit_of_one_file_fails_no_request_about_another() {
    let mut editor = Editor::new();
    for _ in 0..10 {
        editor.type_over(RULES, "\n", "\n\n");
        let id = editor.send("textDocument/documentSymbol", editor.document(MONSTERS));
        editor.type_over(RULES, "\n\n", "\n");
        let (answered, result) =
            std::iter::repeat_with(|| editor.receive()).flatten().next().unwrap();
        assert_eq!((answered, list(&result.unwrap()).len()), (id.into(), 3));
    }
}

/// Sends `frames` as they are, and gives how the server ended and all that it said.
fn exchange(frames: &[String], raw_end: &str) -> (io::Result<()>, Vec<Value>) {
    let framed =
        frames.iter().map(|frame| format!("Content-Length: {}\r\n\r\n{frame}", frame.len()));
    let input = io::Cursor::new(framed.collect::<String>() + raw_end);
    let (mut said, output) = io::pipe().unwrap();
    let listener = std::thread::spawn(move || {
        let mut bytes = Vec::new();
        said.read_to_end(&mut bytes).map(|_| bytes).unwrap()
    });
    let ended = statblock_lsp::serve_streams(input, output);
    let mut bytes = io::Cursor::new(listener.join().unwrap());
    let messages = std::iter::from_fn(|| Message::read(&mut bytes).unwrap());
    (ended, messages.map(|message| json!(message)).collect())
}

fn opening() -> Vec<String> {
    let initialize = json!({ "id": 1, "method": "initialize", "params": { "capabilities": {} } });
    vec![initialize.to_string(), json!({ "method": "initialized", "params": {} }).to_string()]
}

#[test]
fn half_a_surrogate_pair_or_a_garbled_message_stops_nothing() {
    let mut frames = opening();
    frames.extend(
        [
            r#"{ "id": 2, "method": "a\ud83d \ud83d\udc00\udc00\\ud83d" }"#,
            r#"{ "id": 3, "method": "#,
            r#"{ "id": 4, "method": "shutdown" }"#,
            r#"{ "method": "exit" }"#,
        ]
        .map(str::to_owned),
    );
    let (ended, said) = exchange(&frames, "");
    ended.unwrap();
    let refusal = said.iter().find(|message| message["id"] == 2).unwrap();
    assert_eq!(refusal["error"]["message"], "there is no method `a\u{fffd} 🐀\u{fffd}\\ud83d`");
    assert!(json!(said).to_string().contains("a message from the editor was unreadable"));
}

#[test]
fn a_broken_frame_ends_the_server_with_its_reason() {
    let (ended, _) = exchange(&opening(), "Content-Type: text\r\n\r\n{}");
    assert_eq!(ended.unwrap_err().to_string(), "a message has no `Content-Length`");
}
