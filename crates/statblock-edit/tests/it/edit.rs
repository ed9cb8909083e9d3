//! The TOML editor through its public API.

use statblock_edit::{Document, Editor, Spliced};

fn edited(text: &str, edit: impl FnOnce(&Document, &mut Editor)) -> String {
    let document = Document::parse(text).unwrap();
    let mut editor = Editor::new(&document);
    edit(&document, &mut editor);
    let text = Spliced::new(text, editor.finish()).text;
    assert!(toml::de::DeTable::parse(&text).is_ok(), "{text}");
    text
}

#[test]
fn an_element_joins_an_array_a_single_value_or_nothing() {
    let push = |text| edited(text, |file, editor| editor.push(&file.root, "was", "b".into()));
    assert_eq!(push("was = [\n  'a', # old\n]\n"), "was = [\n  'a', # old\n  \"b\",\n]\n");
    assert_eq!(push("Was = 'a'\n"), "Was = [\"a\", \"b\"]\n");
    assert_eq!(push("x = 1"), "x = 1\nwas = [\"b\"]");
}

#[test]
fn a_new_table_fits_any_layout() {
    let pairs = [("like".to_owned(), "rat".into())];
    let append = |text| edited(text, |_, editor| editor.append(&["monster", "bat"], &pairs));
    assert_eq!(append(""), "[monster.bat]\nlike = \"rat\"\n");
    assert_eq!(append("Monster.rat = {}"), "Monster.rat = {}\n\n[Monster.bat]\nlike = \"rat\"\n");
    assert_eq!(
        append("monster = { rat = {} }"),
        "monster = { rat = {}, bat = { like = \"rat\" } }"
    );
}

#[test]
fn a_span_is_replaced_beside_other_edits() {
    let text = edited("[monster.rat]\nhp = 1\n", |file, editor| {
        editor.replace(9..12, "mouse");
        editor.push(file.find(["monster", "rat"]).unwrap(), "was", "rat".into());
    });
    assert_eq!(text, "[monster.mouse]\nhp = 1\nwas = [\"rat\"]\n");
}
