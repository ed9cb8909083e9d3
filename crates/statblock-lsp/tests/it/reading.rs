//! Hovers, hints, colours and navigation.

use serde_json::{Value, json};

use crate::editor::{Editor, FILES, FORGE, list, offset, snapshot};

const MONSTERS: &str = FILES[2];
const RULES: &str = FILES[3];
const HARD: &str = FILES[4];

#[test]
fn hovers() {
    let (mut editor, mut text) = (Editor::with_forge(), String::new());
    for (file, marked) in [
        (MONSTERS, "\"Rat ‸king\""),
        (HARD, "monster.rat_‸king"),
        (MONSTERS, "like = \"ver‸min"),
        (MONSTERS, "le‸vel = 1"),
        (MONSTERS, "{ ad‸d = 3 }"),
        (MONSTERS, "un‸set"),
        (MONSTERS, "in ‸time"),
        (FILES[1], "{ he‸al ="),
        (FILES[0], "set<tr‸ait>"),
        (FILES[0], "option<mon‸ster>"),
        (FILES[0], "x‸p ="),
        (RULES, "max_‸depth"),
        (RULES, "d(si‸des)"),
        (RULES, "4 ‸+ min"),
        (RULES, "4 + m‸in"),
        (RULES, "\"dep‸th / 5"),
        (RULES, "rule.sup‸ply"),
        (RULES, "\"trea‸sure(10)"),
        (FORGE, "slow: per‸cent"),
        (FORGE, "ti‸nt ="),
        (FORGE, "[enum.eff‸ect]"),
        (FORGE, "{ ra‸nge = 6"),
        (FORGE, "{ sh‸are }"),
        (FORGE, "item.flame_‸tongue"),
        (FORGE, "family.ench‸anted"),
        (FORGE, "\"sword_pl‸us_2"),
        (FORGE, "+{pl‸us}"),
        (FORGE, "smith.ad‸ept"),
        (FORGE, "pa‸y = \"master"),
        (FORGE, "master.pa‸y(days)"),
        (FORGE, "luck + sk‸ill"),
    ] {
        let params = editor.at(file, marked);
        let hover = editor.ask("textDocument/hover", params);
        text += &format!(
            "== {marked}\n{}\n\n",
            hover["contents"]["value"].as_str().unwrap_or("nothing")
        );
    }
    snapshot("hovers", &text);
}

/// The lines of a file that have hints, with those in them.
fn hinted(editor: &mut Editor, file: &str) -> String {
    let mut params = editor.document(file);
    params["range"] =
        json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 999, "character": 0 } });
    let (hints, mut text) = (editor.ask("textDocument/inlayHint", params), editor.text(file));
    for hint in list(&hints).iter().rev() {
        text.insert_str(
            offset(&text, &hint["position"]),
            &format!(" «{}»", hint["label"].as_str().unwrap()),
        );
    }
    text.lines().filter(|line| line.contains('«')).map(|line| format!("{line}\n")).collect()
}

#[test]
fn hints() {
    let mut editor = Editor::new();
    snapshot(
        "hints",
        &[RULES, FILES[0], MONSTERS, HARD].map(|file| hinted(&mut editor, file)).join("\n"),
    );
}

#[test]
fn a_new_weight_moves_every_row_despite_errors_elsewhere() {
    let mut editor = Editor::new();
    editor.type_over(MONSTERS, "frequency = 4", "frequency = ");
    editor.type_over(RULES, "roll(amount)", "roll(amo");
    editor.type_over(RULES, "weight = 3", "weight = 7");
    let hints = hinted(&mut editor, RULES);
    assert!(hints.starts_with("  { weight = 7, then = \"potion\" } «87.5%»,\n  { id = \"light\", then = \"torch\" } «12.5%»,\n"), "{hints}");
    assert!(!hints.contains("spawn") && !hints.contains("heal"), "{hints}");
}

#[test]
fn navigation() {
    let (mut editor, mut text) = (Editor::new(), String::new());
    for (file, marked) in [
        (MONSTERS, "Rat ‸king"),
        (RULES, "monster.le‸vel"),
        (RULES, "roll(am‸ount"),
        (HARD, "\"li‸ght"),
        (RULES, "\"he‸al("),
    ] {
        let mut params = editor.at(file, marked);
        let definition = editor.ask("textDocument/definition", params.clone());
        let highlights = list(&editor.ask("textDocument/documentHighlight", params.clone())).len();
        text += &format!(
            "{marked} is {}, and stands {highlights} times in its file\n",
            editor.location(&definition)
        );
        params["context"] = json!({ "includeDeclaration": false });
        let uses = editor.ask("textDocument/references", params);
        text.extend(list(&uses).iter().map(|it| format!("  {}\n", editor.location(it))));
    }
    snapshot("navigation", &text);
}

#[test]
fn an_entry_of_a_family_leads_to_it_and_has_uses_of_its_own() {
    let mut editor = Editor::with_forge();
    let mut params = editor.at(FORGE, "\"sword_pl‸us_2");
    let found = editor.ask("textDocument/definition", params.clone());
    assert!(editor.location(&found).ends_with("`enchanted`"));
    params["context"] = json!({ "includeDeclaration": false });
    let uses = editor.ask("textDocument/references", params);
    let [only] = list(&uses) else { panic!("{uses}") };
    assert!(editor.location(only).ends_with("`sword_plus_2`"));
}

#[test]
fn a_definition_is_found_where_it_is_now() {
    let mut editor = Editor::new();
    editor.at(MONSTERS, "‸[monster.vermin]");
    for lines in 1..20 {
        editor.type_over(MONSTERS, "[monster.vermin]", "\n[monster.vermin]");
        let params = editor.type_over(MONSTERS, "Rat king", "Rat‸ king");
        let found = editor.ask("textDocument/definition", params);
        assert_eq!(editor.location(&found), format!("{MONSTERS}:{} `rat_king`", 12 + lines));
    }
}

#[test]
fn symbols() {
    fn line(symbol: &Value, indent: &str) -> String {
        let [start, end] =
            ["start", "end"].map(|end| symbol["range"][end]["line"].as_u64().unwrap() + 1);
        let children: String = list(&symbol["children"]).iter().map(|it| line(it, "  ")).collect();
        format!("{indent}{} {start}-{end} {}\n{children}", symbol["name"], symbol["detail"])
    }
    let (mut editor, mut text) = (Editor::new(), String::new());
    for file in [FILES[0], MONSTERS, RULES] {
        text.extend(
            list(&editor.ask("textDocument/documentSymbol", editor.document(file)))
                .iter()
                .map(|it| line(it, "")),
        );
    }
    for query in ["Rat", "monster.fields.re"] {
        let found = editor.ask("workspace/symbol", json!({ "query": query }));
        text += &format!("\n{query}\n");
        text.extend(list(&found).iter().map(|it| {
            format!("  {} in {}\n", editor.location(&it["location"]), it["containerName"])
        }));
    }
    snapshot("symbols", &text);
}

#[test]
fn colours() {
    const KINDS: [&str; 11] =
        ["key", "", "num", "str", "type", "field", "value", "var", "param", "fn", "method"];
    let mut editor = Editor::new();
    editor.type_over(RULES, "roll(amount)", "if '🐀' == item.name { 1d6 } else { roll(amount) }");
    let (tokens, source) = (
        editor.ask("textDocument/semanticTokens/full", editor.document(RULES)),
        editor.text(RULES),
    );
    let numbers: Vec<u64> = list(&tokens["data"]).iter().map(|it| it.as_u64().unwrap()).collect();
    let (mut text, mut line, mut column) = (String::new(), 0, 0);
    for token in numbers.chunks(5) {
        (line, column) = (line + token[0], token[1] + if token[0] == 0 { column } else { 0 });
        let [start, end] = [column, column + token[2]]
            .map(|it| offset(&source, &json!({ "line": line, "character": it })));
        text += if token[0] > 0 { "\n" } else { " " };
        text +=
            format!("{}:{}", &source[start..end], KINDS[token[3] as usize]).trim_end_matches(':');
    }
    snapshot("colours", &(text + "\n"));
}

#[test]
fn a_field_of_an_argument_has_the_range_of_its_bounds() {
    let mut editor = Editor::new();
    let rule = "struct.bow.fields.span = { type = 'i8', min = -3, max = 20 }
        rule.shoot = { given = ['bow: bow'], returns = 'i8', value = 'bow.span' }\n";
    editor.set("cave/pack.toml", &(rule.to_owned() + &editor.text("cave/pack.toml")));
    let params = editor.at("cave/pack.toml", "'bow.sp‸an'");
    let hover = editor.ask("textDocument/hover", params).to_string();
    assert!(hover.contains("Proved range: `-3..=20`"), "{hover}");
}

#[test]
fn odds_that_are_too_much_work_to_be_exact_are_shown_as_near() {
    let mut editor = Editor::new();
    let rule = "[rule.siege]
        returns = 'bool'
        let = ['wall: i32 = 12', 'army: i32 = 12']
        repeat = { at_most = 150, until = 'wall <= 0 || army <= 0', step = [
          'wall = wall - (if chance(1001/99991) { 1d4 } else { 0 })',
          'army = army - (if chance(1003/99989) { 1d4 } else { 0 })',
        ] }
        first = [{ when = 'wall <= 0', then = true }, { then = false }]";
    editor.set("cave/siege.toml", rule);
    let hints = hinted(&mut editor, "cave/siege.toml");
    assert!(hints.contains("true } «≈ ") && hints.contains("false } «≈ "), "{hints}");
    let params = editor.at("cave/siege.toml", "sie‸ge");
    let hover = editor.ask("textDocument/hover", params).to_string();
    assert!(hover.contains("≈ "), "{hover}");
}

#[test]
fn a_row_of_an_entry_has_one_hint_whoever_inherits_it() {
    let hints = hinted(&mut Editor::with_forge(), FORGE);
    for hinted in [
        "\"amber\" } «25%»,",
        "\"sword\" } «25%»,",
        "\"flame_tongue\" } «33.33%»]",
        "then = 5 } «66.67%»,",
    ] {
        assert!(hints.contains(hinted), "{hinted} in {hints}");
    }
}
