//! Requests at random positions of mutated packs. `STATBLOCK_FUZZ_ROUNDS` asks for a longer run.

use fastrand::Rng;
use lsp_server::ErrorCode;
use serde_json::json;

use crate::editor::{Editor, FILES, FORGE, original, position};

const METHODS: [&str; 12] = [
    "completion",
    "signatureHelp",
    "hover",
    "definition",
    "documentHighlight",
    "references",
    "prepareRename",
    "rename",
    "codeAction",
    "inlayHint",
    "documentSymbol",
    "semanticTokens/full",
];
const PIECES: [&str; 25] = [
    "\"", "'", "\"\"\"", "[", "]", "[[", "{", "}", "(", ")", ",", ".", "=", "::", "\n", "#", "\\",
    "🐀", "é", "if ", "|x| ", "0", "let ", "f'{", "..",
];

fn somewhere(text: &str, rng: &mut Rng) -> usize {
    text.floor_char_boundary(rng.usize(..=text.len()))
}

/// Changes a text, and gives where.
fn mutate(text: &mut String, rng: &mut Rng) -> usize {
    let start = somewhere(text, rng);
    let other = original(FILES[rng.usize(..FILES.len())]);
    let line_end = text[start..].find('\n').map_or(text.len(), |end| start + end);
    match rng.u8(..5) {
        0 => text.insert_str(start, PIECES[rng.usize(..PIECES.len())]),
        1 => text.replace_range(start..line_end, ""),
        2 => text.replace_range(start..text.floor_char_boundary(start + rng.usize(..12)), ""),
        3 => text.insert_str(
            line_end,
            &format!("\n{}", rng.choice(other.lines().collect::<Vec<_>>()).unwrap()),
        ),
        _ => {
            let words: Vec<_> =
                other.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
            let end =
                text[start..].find(|c: char| !c.is_alphanumeric()).map_or(start, |end| start + end);
            text.replace_range(start..end, rng.choice(words).unwrap());
        }
    }
    start
}

#[test]
fn no_request_fails() {
    let rounds = std::env::var("STATBLOCK_FUZZ_ROUNDS").map_or(100, |it| it.parse().unwrap());
    let (mut editor, mut answered) = (Editor::with_forge(), [0; METHODS.len()]);
    for seed in 0..rounds {
        let mut rng = Rng::with_seed(seed);
        let file = if seed % 3 == 0 { FORGE } else { FILES[rng.usize(..FILES.len())] };
        let mut text = original(file);
        let changed = (0..rng.u8(1..4)).fold(0, |_, _| mutate(&mut text, &mut rng));
        editor.set(file, &text);
        for (method, answered) in METHODS.iter().zip(&mut answered) {
            for file in [file, file, FILES[rng.usize(..FILES.len())]] {
                let text = editor.text(file);
                let at = if rng.bool() {
                    text.floor_char_boundary(changed)
                } else {
                    somewhere(&text, &mut rng)
                };
                let mut params = editor.document(file);
                params["position"] = match rng.u8(..10) {
                    0 => {
                        json!({ "line": rng.u32(..60), "character": rng.choice([rng.clone().u32(..99), u32::MAX]) })
                    }
                    _ => position(&text, at),
                };
                params["range"] =
                    json!({ "start": params["position"], "end": position(&text, text.len()) });
                params["context"] = json!({ "includeDeclaration": true, "diagnostics": [], "triggerKind": 1, "isRetrigger": false });
                params["newName"] = rng.choice(["fresh", "rat", "none", "é", ""]).into();
                match editor.try_ask(&format!("textDocument/{method}"), params.clone()) {
                    Ok(answer) => *answered += usize::from(!answer.is_null()),
                    Err(error)
                        if *method == "rename" && error.code == ErrorCode::RequestFailed as i32 => {
                    }
                    Err(error) => panic!("seed {seed}: {error:?} for {params} in\n{text}"),
                }
            }
        }
        assert!(editor.warnings.is_empty(), "seed {seed}: {:?} for\n{text}", editor.warnings);
        editor.set(file, &original(file));
    }
    assert!(!answered.contains(&0), "some feature was never reached: {answered:?}");
    assert_eq!(editor.problems(), "");
}
