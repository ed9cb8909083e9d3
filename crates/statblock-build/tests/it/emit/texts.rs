use statblock_core::load::{MemoryFiles, load};

use crate::scratch::Scratch;
use crate::support::repository;

const MORE: &str = r#"
    struct.sign.fields = { words = "list<text>", image = { type = "option<path>", under = "../assets" } }
    const.sign = { type = "sign", value = { words = ["rat", "rat"], image = "monsters/rat.png" } }
    [rule.label]
    given = ["m: monster", "other: text"]
    returns = "text"
    value = "if m.name == other && m.sprite.ends_with('.png') && m.name != 'bat' { m.cry } else { other }"
    [rule.file]
    given = ["m: monster"]
    returns = "str"
    value = "if m.sprite == monster::rat.sprite { m.sprite } else { m.name }"
"#;

const PO: &str = r#"
msgctxt "const.sign.words.1"
msgid "rat"
msgstr "Verräter"

msgctxt "const.sign.words.0"
msgid "rat"
msgstr "Ratte"
"#;

#[test]
fn texts_and_paths_pass_through_rules_and_saves() {
    let page = std::fs::read_to_string(repository("docs/assets-and-languages.md")).unwrap();
    let block =
        |tag: &str| page.split_once(&format!("```{tag}\n")).unwrap().1.split_once("```").unwrap().0;
    let files = MemoryFiles::from_iter([
        ("game/pack.toml", block("toml,game")),
        ("game/more.toml", MORE),
        ("game/locales/de.po", &(block("po").to_owned() + PO)),
        ("assets/monsters/rat.png", ""),
    ]);
    let pack =
        statblock_core::Analysis::new(load(&files, "game".as_ref()).unwrap()).into_pack().unwrap();
    let main = format!(
        r#"mod game {{ include!("game/mod.rs"); }}
        use game::*;
        fn main() {{
            {}
            const LABEL: statblock::Text = label(MonsterId::Rat, SIGN.words[1]);
            let saved: Sign = serde_json::from_str(&serde_json::to_string(&SIGN).unwrap()).unwrap();
            assert_eq!(saved, SIGN);
            let words = [0, 1].map(|at| saved.words[at].get(Locale::De));
            print!("{{}} {{}} {{words:?}}", LABEL.key(), file(MonsterId::Rat));
        }}"#,
        block("rust")
    );
    let printed = Scratch::new("texts").pack(&pack).run(&main);
    assert_eq!(printed, r#"table.monster.fields.cry monsters/rat.png ["Ratte", "Verräter"]"#);
}
