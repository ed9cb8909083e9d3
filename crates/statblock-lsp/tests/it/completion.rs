//! Completion and signature help, mostly on lines that are half typed.

use serde_json::Value;

use crate::editor::{Editor, FILES, FORGE, list, range, snapshot};

const PACK: &str = FILES[0];
const MONSTERS: &str = FILES[2];
const RULES: &str = FILES[3];
const HARD: &str = FILES[4];

/// Asks both before and after the edit is analysed, which must give the same.
fn transcript(
    method: &str,
    cases: &[(&str, &str, &str)],
    show: fn(&str, &Value) -> String,
) -> String {
    let (mut editor, mut text) = (Editor::with_forge(), String::new());
    for (file, old, new) in cases {
        let params = editor.type_over(file, old, new);
        let at_once = show(&editor.text(file), &editor.ask(method, params.clone()));
        editor.settle();
        let settled = show(&editor.text(file), &editor.ask(method, params));
        assert_eq!(at_once, settled, "{new}");
        text += &format!("{}\n  {settled}\n", new.replace('\n', "⏎"));
        editor.revert();
    }
    text
}

fn complete(name: &str, cases: &[(&str, &str, &str)]) {
    let show = |text: &str, answer: &Value| {
        let items = list(&answer["items"]);
        let replaced = items.first().map_or("", |it| &text[range(text, &it["textEdit"]["range"])]);
        let texts: Vec<_> =
            items.iter().take(9).map(|it| it["textEdit"]["newText"].as_str().unwrap()).collect();
        format!("`{replaced}` → {}", texts.join(" | ")).trim_end().to_owned()
    };
    snapshot(name, &transcript("textDocument/completion", cases, show));
}

#[test]
fn keys() {
    complete(
        "complete_keys",
        &[
            (MONSTERS, "frequency = 4", "‸"),
            (MONSTERS, "frequency = 4", "fr‸ = 4"),
            (MONSTERS, "{ damage = \"1d2\" }]", "{ damage = \"1d2\", ‸"),
            (MONSTERS, "frequency = 4", "resists.‸"),
            (MONSTERS, "{ add = 3 }", "{ ‸ }"),
            (MONSTERS, "[monster.rat_king]", "[mo‸\n[monster.rat_king]"),
            (MONSTERS, "in time", "in ‸"),
            (FILES[1], "price = 1", "price = 1, effect = { ‸ }"),
            (PACK, "default = 1 }\ntraits", "default = 1, ‸ }\ntraits"),
            (RULES, "{ id = \"light\", then", "{ ‸, then"),
            (RULES, "weight = \"it.frequency\"", "w‸"),
            (HARD, "[patch.rule.trinket]", "[patch.rule.‸]"),
            (HARD, "[patch.monster.rat_king]", "[patch.monster.‸"),
        ],
    );
}

#[test]
fn values_and_types() {
    complete(
        "complete_values",
        &[
            (MONSTERS, "\"Rat king\"", "\"Rat k‸\""),
            (MONSTERS, "\"Rat king\"  # in time", "\"‸"),
            (MONSTERS, "\"Rat king\"", "‸"),
            (MONSTERS, "like = \"rat\"", "like = \"‸\""),
            (MONSTERS, "add = [\"lord\"]", "add = [\"lord\", \"‸\"]"),
            (MONSTERS, "[\"grows_into\"]", "[\"resists.‸\"]"),
            (MONSTERS, "abstract = true", "abstract = ‸"),
            (MONSTERS, "add = 3", "times = 1.5, round = \"‸\""),
            (
                FILES[1],
                "\"🧪 potion\", price = 5, effect = { heal = \"2d4\" }",
                "\"🧪 potion\", effect = \"i‸\"",
            ),
            (PACK, "\"list<attack>\"", "\"list<t‸\""),
            (PACK, "type = \"u8\", default = 1", "type = \"trait\", default = \"‸\""),
            (RULES, "\"item: item\"", "\"item: it‸\""),
        ],
    );
}

#[test]
fn expressions_and_patterns() {
    complete(
        "complete_code",
        &[
            (RULES, "then = \"potion\" },", "then = \"‸"),
            (RULES, "then = \"potion\"", "then = \"pt‸\""),
            (RULES, "then = \"potion\"", "then = \"if true { re‸\""),
            (RULES, "then = \"potion\"", "then = \"item::‸\""),
            (RULES, "monster.traits.has(lord)\", reroll = 1 },", "monster.‸"),
            (RULES, "monster.traits.has(lord)", "monster.traits.‸"),
            (RULES, "monster.traits.has(lord)", "monster.traits.has(‸"),
            (RULES, "monster.traits.has(lord)", "unknown && monster.grows_into.‸"),
            (RULES, "monster.traits.has(lord)", "monster.attacks.any(|a| a.‸"),
            (RULES, "monster.traits.has(lord)", "sides > 2 && monster == ‸"),
            (RULES, "monster.traits.has(lord)", "'te‸"),
            (RULES, "treasure(min(depth, 10))", "treasure(‸"),
            (RULES, "treasure(10) == relic", "supply(‸"),
            (RULES, "min(monster.level, max_depth)", "cl‸"),
            (RULES, "it.frequency", "it.f‸"),
            (RULES, "from = \"monster\"", "from = \"‸\""),
            (RULES, "roll(amount)", "amount.‸"),
            (RULES, "\"identify | none\"", "\"identify | ‸\""),
            (RULES, "usual = \"monster.level\"", "usual = \"monster.l‸\""),
            (HARD, "then = \"relic\"", "then = \"to‸\""),
            (MONSTERS, "frequency = 4", "frequency = \"= ‸\""),
            (MONSTERS, "frequency = 4", "frequency = \"= grows_into.le‸\""),
        ],
    );
}

#[test]
fn named_fields_tuples_and_aliases() {
    let cases = [
        ("\"slow: percent\"", "\"slow: pe‸\""),
        ("\"list<(item, u32)>\"", "\"list<(item, [co‸\""),
        ("range = 6, damage = \"2d4\"", "range = 6, ‸"),
        ("default = false } } }", "default = ‸ } } }"),
        ("[[\"amber\", 2]]", "[[\"am‸\", 2]]"),
        ("{ slow = 20 }", "{ ‸ }"),
        ("[\"amber\", 1]", "[\"fl‸\", 1]"),
        ("bolt { range = 1, damage = 1d4 }", "bo‸"),
        ("bolt { range = 1, damage = 1d4 }", "bolt { range = 1, ‸"),
        ("bolt { range = 1, damage = 1d4 }", "drop(am‸"),
        ("{ reach = 2, ..old }", "{ ‸"),
        ("{ reach = 2, ..old }", "{ reach = 2, ..ol‸ }"),
        ("bolt { range, .. }", "bolt { range, ‸"),
        ("bolt { range, .. }", "bolt { pierces = ‸"),
        ("bolt { range, .. }", "delayed(drop(am‸"),
        ("then = \"range\"", "then = \"ra‸\""),
        ("held.reach", "held.‸"),
        ("held.reach", "what.cost.map(|pair| pair.‸"),
        ("held.reach", "what.offset.‸"),
        ("what.grip && count > 1", "what.grip && held.‸"),
        ("let some(held) = what", "let some(grip { ‸ }) = what"),
        ("let slow(share) =", "let ‸ ="),
        ("{ share } else { 0 }", "{ sh‸"),
        ("name = \"amber\"", "name = \"amber\"\nenchantable = \"= f'{pri‸\""),
    ];
    complete("complete_types", &cases.map(|(old, new)| (FORGE, old, new)));
}

#[test]
fn mixins_and_families() {
    let cases = [
        ("\"sword\", \"flaming\"]", "\"sword\", \"fl‸\"]"),
        ("when = \"plus > 0\"", "wh‸"),
        ("table = \"item\"", "table = \"‸\""),
        ("item.filter(|i| i.enchantable)", "item.filter(|i| i.en‸"),
        ("plus = 1..=3", "plus = base.up‸"),
        ("plus > 0", "pl‸"),
        ("{base}_plus_{plus}", "{base}_plus_{‸"),
        ("{base.name} +{plus}", "{base.na‸} +{plus}"),
        ("{base.name} +{plus}", "{base.name} and ‸"),
        ("= plus + 1", "= base.pr‸"),
        ("like = \"{base}\"", "like = \"{base}\", ti‸"),
        ("\"sword_plus_2\"", "\"sword_‸\""),
    ];
    complete("complete_families", &cases.map(|(old, new)| (FORGE, old, new)));
}

#[test]
fn rules_of_entries() {
    let cases = [
        ("skill = 9", "skill = 9\nwa‸"),
        ("skill = 9", "skill = 9\nwares.al‸"),
        ("skill = 9", "skill = 9\nwares = [\"am‸\"]"),
        ("days * skill", "days * ‸"),
        ("days * skill", "self.‸"),
        ("luck + skill > 4", "‸"),
        ("luck + skill > 4", "pa‸"),
        ("master.pay(days)", "master.wares(‸)"),
        ("chance = \"1/3\"", "when = \"lu‸\""),
        ("\"flame_tongue\" }", "\"fla‸\" }"),
        ("{ add = [{ chance", "{ re‸, add = [{ chance"),
        ("skill = 9", "skill = 9\nunset = \"p‸\""),
    ];
    complete("complete_bodies", &cases.map(|(old, new)| (FORGE, old, new)));
}

#[test]
fn signatures() {
    let show = |_: &str, answer: &Value| {
        let signature =
            &answer["signatures"][answer["activeSignature"].as_u64().unwrap_or(0) as usize];
        let active = &signature["parameters"]
            [answer["activeParameter"].as_u64().unwrap_or(0) as usize]["label"];
        let Some(mut label) = signature["label"].as_str().map(str::to_owned) else {
            return "none".into();
        };
        label.insert(active[1].as_u64().unwrap() as usize, '»');
        label.insert(active[0].as_u64().unwrap() as usize, '«');
        label
    };
    let cases = [
        "supply(‸",
        "supply(rat, min(1, 2) + ‸",
        "treasure((1 + ‸",
        "treasure(d(2, ‸))",
        "treasure(1)‸",
    ];
    let mut cases = cases.map(|typed| (RULES, "treasure(10) == relic", typed)).to_vec();
    let methods = ["master.pay(‸", "wares(‸", "smith.sum(|other| other.pay(‸"];
    cases.extend(methods.map(|typed| (FORGE, "master.pay(days).or(0) + 1d2", typed)));
    snapshot("signatures", &transcript("textDocument/signatureHelp", &cases, show));
}

#[test]
fn a_long_list_is_cut_short_and_narrows_as_the_word_grows() {
    let mut editor = Editor::new();
    let entries: String = (0..300).map(|it| format!("monster.m{it} = {{ level = 1 }}\n")).collect();
    editor.set("cave/many.toml", &entries);
    editor.settle();
    for (typed, count, is_incomplete) in [("\"m‸\"", 200, true), ("\"m299‸\"", 1, false)] {
        let old = if is_incomplete { "\"Rat king\"" } else { "\"m\"" };
        let params = editor.type_over(MONSTERS, old, typed);
        let answer = editor.ask("textDocument/completion", params);
        assert_eq!(
            (list(&answer["items"]).len(), answer["isIncomplete"] == true),
            (count, is_incomplete)
        );
    }
}
