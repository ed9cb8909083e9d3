//! A save loads after any edit that `diff` calls safe.

use crate::support::{Sandbox, cargo, checkout};

const PACK: &str = r#"
alias.percent = { type = "u8", max = 100 }
enum.size.values = ["small", "big"]
enum.effect.values = [
  "rest",
  "slow: percent",
  "drop: (beast, u32)",
  { name = "bolt", fields = { range = "u8", then = "option<effect>" } },
]
struct.place.fields = { depth = "u8", at = "[i8; 2]" }
rule.herd = { returns = "list<beast>", max_len = 9, all_of = [{ from = "beast", times = 2, then = "it" }] }

[table.beast.fields]
size = { type = "size", default = "small" }
sizes = "set<size>"
home = "option<place>"
fears = "map<beast, percent>"
tricks = "map<u8, effect>"

[beast.cat]
sizes = ["small", "big"]
home = { depth = 3, at = [1, -1] }
fears = { dog = 90, elk = 5 }
tricks = { 1 = "rest", 2.slow = 80, 3.drop = ["elk", 2], 4.bolt = { range = 1, then = "rest" } }

[beast.dog]
size = "big"

[beast.elk]
"#;

/// Each edit replaces all of some texts.
const EDITS: &[&[(&str, &str)]] = &[
    &[("[beast.dog]", "[beast.ant]\n[beast.dog]")],
    &[("elk", "moose"), ("[beast.moose]", "[beast.moose]\nwas = ['elk']")],
    &[
        ("[beast.elk]", ""),
        (", elk = 5", ""),
        ("\"elk\"", "'dog'"),
        ("[beast.dog]", "[beast.dog]\nwas = ['elk']"),
    ],
    &[("[beast.elk]", ""), (", elk = 5", ""), ("\"elk\"", "'dog'")],
    &[("values = [\"small\", \"big\"]", "values = ['huge', \"big\", \"small\"]")],
    &[("  \"rest\",\n", "'blink: dice', { name = 'nap', was = ['rest'] },"), ("\"rest\"", "'nap'")],
    &[("range = \"u8\",", "pierces = { type = 'bool', default = true }, range = \"u8\",")],
    &[("range = \"u8\",", "cost = 'u8', range = \"u8\","), ("range = 1", "cost = 1, range = 1")],
    &[("range = \"u8\"", "reach = { type = 'u8', was = ['range'] }"), ("range = 1", "reach = 1")],
    &[("range = ", "reach = ")],
    &[("(beast, u32)", "(beast, u32, bool)"), ("\", 2]", "\", 2, true]")],
    &[("[i8; 2]", "[i8; 3]"), ("-1]", "-1, 0]")],
    &[("map<u8,", "map<i64,")],
    &[("max = 100", "max = 95")],
    &[("type = \"u8\", max", "type = 'u32', max")],
    &[("map<beast, percent>", "map<beast, u8>")],
    &[("[table.beast.fields]", "[table.beast.fields]\nlevel = { type = 'u8', default = 1 }")],
    &[(
        "[table.beast.fields]",
        "[table.beast.fields]\nrank = { type = 'i64', value = 'sizes.len()' }",
    )],
    &[("[table.beast.fields]", "table.beast.open = true\n[table.beast.fields]")],
    &[("depth = \"u8\",", "lit = 'option<bool>', depth = \"u8\",")],
    &[("max_len = 9", "max_len = 4"), ("times = 2", "times = 1")],
];

/// `load!(module)` saves all of `old` in three formats, and loads it as that module's types.
const PROGRAM: &str = r#"
type Save<Id, Entry, Herd> = (Vec<(Id, Entry)>, statblock::IdMap<Id, u8>, statblock::IdSet<Id>, Herd);

macro_rules! load {
    ($new:ident) => {{
        let entries = old::BeastId::ALL.iter().map(|id| (*id, *id.get())).collect();
        let save: Save<_, _, _> = (entries, statblock::IdMap::from_fn(|_| 7), statblock::IdSet::all(), old::herd());
        let loaded: [Save<$new::BeastId, $new::Beast, $new::HerdList>; 3] = [
            serde_json::from_str(&serde_json::to_string(&save).unwrap()).expect(stringify!($new)),
            postcard::from_bytes(&postcard::to_allocvec(&save).unwrap()).expect(stringify!($new)),
            bitcode::deserialize(&bitcode::serialize(&save).unwrap()).expect(stringify!($new)),
        ];
        assert!(loaded[0] == loaded[1] && loaded[0] == loaded[2], stringify!($new));
    }};
}
"#;

fn edited(edits: &[usize]) -> String {
    let replacements = edits.iter().flat_map(|&edit| EDITS[edit]);
    replacements.fold(PACK.to_owned(), |pack, (old, new)| pack.replace(old, new))
}

/// Whether the pack compiles, and each change breaks nothing or is said to leave saves loading.
fn is_called_safe(new: &str) -> bool {
    let versions = Sandbox::new();
    for (folder, toml) in [("old", PACK), ("new", new)] {
        versions.write(
            &format!("{folder}/pack.toml"),
            format!("pack = {{ name = 'game', format = 1 }}{toml}"),
        );
    }
    if versions.run(&["check", "new"]).get_output().status.code() != Some(0) {
        return false;
    }
    let report = versions.json(&["diff", "old", "new", "--format", "json"]);
    let mut reasons =
        report["changes"].as_array().unwrap().iter().filter_map(|change| change["reason"].as_str());
    reasons.all(|reason| reason.starts_with("saves still load"))
}

#[test]
#[ignore = "slow to compile; .ci/run runs it"]
fn a_save_loads_after_any_edit_that_is_called_safe() {
    let safe: Vec<usize> =
        (0..EDITS.len()).filter(|&edit| is_called_safe(&edited(&[edit]))).collect();
    assert!(safe.len() >= 10 && safe.len() < EDITS.len(), "{safe:?}");

    // Edits together are judged as one, which need not be safe because each of them is.
    let mut rng = fastrand::Rng::with_seed(5);
    let mut mixed = std::collections::BTreeSet::new();
    for _ in 0..200 {
        let mut edits: Vec<usize> = (0..EDITS.len()).collect();
        rng.shuffle(&mut edits);
        edits.retain(|edit| safe.contains(edit) || rng.u8(..6) == 0);
        edits.truncate(rng.usize(2..=6));
        if mixed.len() < 25 && is_called_safe(&edited(&edits)) {
            mixed.insert(edited(&edits));
        }
    }
    assert_eq!(mixed.len(), 25);

    let game = Sandbox::new();
    let (mut modules, mut loads) = (String::new(), String::new());
    let versions = safe.iter().map(|&edit| edited(&[edit])).chain(mixed).enumerate();
    let versions = versions.map(|(number, toml)| (format!("edit_{number}"), toml));
    for (name, toml) in versions.chain([("old".to_owned(), PACK.to_owned())]) {
        game.write(
            &format!("data/{name}/pack.toml"),
            format!("pack = {{ name = '{name}', format = 1 }}{toml}"),
        );
        modules += &format!("mod {name} {{ include!(\"../generated/{name}/mod.rs\"); }}\n");
        loads += &format!("load!({name});\n");
    }
    let manifest = format!(
        "package = {{ name = 'edited_saves', edition = '2024' }}
         [workspace]
         [dependencies]
         bitcode = {{ version = '0.6', default-features = false, features = ['serde', 'std'] }}
         postcard = {{ version = '1', default-features = false, features = ['alloc'] }}
         serde_json = '1'
         statblock = {{ path = {:?}, features = ['serde'] }}",
        checkout().join("crates/statblock")
    );
    game.write("Cargo.toml", manifest);
    game.write("src/main.rs", format!("{modules}{PROGRAM}fn main() {{ {loads} }}"));
    game.run(&["build"]).success();
    cargo(&game.path(""), &["run", "--quiet"]).success();
}
