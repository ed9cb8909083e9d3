//! JSON, YAML, RON and TOML, in files and folders.

use serde_json::json;
use snapbox::{assert_data_eq, str};

use crate::support::{Sandbox, assert_has};
use crate::{CONTENT, GAME, notes, refusal};

const SCHEMA: &str = r#"
enum.effect.values = ["none", "heal: dice", { name = "bolt", fields.range = "u8" }]
table.monster.fields = { name = "str", hit_points = "u8", effects = "list<effect>" }
"#;

#[test]
fn every_format_gives_the_same_entry() {
    for (name, text) in [
        (
            "rat.json",
            r#"{ /* no */ "name": "no", "hitPoints": 16, "//": "x", "effects": ["None", { "Heal": "1d4" }, { "Bolt": { "range": 2 } },], } // end"#,
        ),
        (
            "tags.json",
            r#"[{ "key": "rat", "name": "no", "hit-points": 16, "effects": [{ "type": "none" }, { "t": "heal", "c": "1d4" }, { "type": "bolt", "range": 2 }] }]"#,
        ),
        (
            "rat.yaml",
            "<<: { name: no, hit_points: 1 }\nhit_points: 0x10\neffects: [None, !Heal 1d4, !Bolt { range: 2 }]\n",
        ),
        (
            "stream.yml",
            "---\nkey: rat\nname: no\nhit_points: 16\neffects:\n- none\n- heal: 1d4\n- bolt: { range: 2 }\n...\n---\n",
        ),
        (
            "rat.ron",
            r#"#![enable(implicit_some)] Monster(name: Some("no"), hit_points: (16), effects: [None, Heal("1d4"), Bolt(range: 2)])"#,
        ),
        (
            "all.ron",
            r#"{ "Rat": (name: "no", hit_points: 16, effects: [None, Heal("1d4"), Bolt(range: 2)]) }"#,
        ),
        (
            "all.toml",
            "[[monsters]]\nkey = 'rat'\nname = 'no'\nhit_points = 1_6\neffects = ['none', { heal = '1d4' }, { bolt.range = 2 }]\n",
        ),
    ] {
        let sandbox = Sandbox::with_pack(SCHEMA);
        sandbox.import_as(GAME, name, text, &[]).success();
        let effects = json!(["none", { "heal": "1d4" }, { "bolt": { "range": 2 } }]);
        assert_eq!(
            sandbox.monsters(GAME),
            json!({ "rat": { "name": "no", "hit_points": 16, "effects": effects } }),
            "{name}"
        );
    }
}

#[test]
fn a_fault_names_the_file_and_the_line() {
    let laughs = (1..30).map(|at| format!("a{at}: &a{at} [*a{0}, *a{0}]\n", at - 1));
    let laughs = format!("a0: &a0 [x, x]\n{}", laughs.collect::<String>());
    let deep = |open: &str| open.repeat(100_000);
    for (name, text, told) in [
        (
            "a.yaml",
            "name: a\nhit_points: 1\neffects:\n  - bolt:\n      range: far\n".into(),
            ["a.yaml:5:14", "`far` is not a number"],
        ),
        ("a.yaml", "name: [a\n".into(), ["a.yaml:", "this is not YAML"]),
        ("a.yaml", laughs, ["a.yaml:", "`sheet cells` limit"]),
        ("a.yaml", deep("["), ["a.yaml:1:", "limit"]),
        (
            "a.ron",
            "(name: \"a\",\n hit_points: 1,\n effects: [Hael(1)])".into(),
            ["a.ron:3:12", "did you mean `heal`?"],
        ),
        ("a.ron", "(name: \"a\"\n hit_points: 1)".into(), ["a.ron:2:", "this is not RON"]),
        ("a.ron", deep("["), ["a.ron:1:", "limit"]),
        ("a.toml", "name = 'a'\nhit_points = 256".into(), ["a.toml:2:14", "doesn't fit `u8`"]),
        ("a.xml", "<monsters/>".into(), ["`a.xml`", "`.xml` is an unknown kind of file"]),
    ] {
        assert_has(&refusal(Sandbox::with_pack(SCHEMA).import_as(GAME, name, text, &[])), &told);
    }
}

#[test]
fn folders_fill_the_tables_that_they_are_named_after() {
    let sandbox = Sandbox::new();
    sandbox.write("monsters/cave/Rat King.yaml", "hp: 9\nwields: Mace +1\nstats: { str: 1 }\n");
    sandbox.write(
        "monsters/bat.json",
        r#"{ "$schema": "x", "//": "Weak.", "hp": 1, "wields": "club", "stats": { "str": 2 } }"#,
    );
    sandbox.write("monsters/other.toml", "key = 'imp'\nhp = 2\nwields = 'club'\nstats.str = 3\n");
    sandbox.write("monsters/bat.png", "");
    sandbox.write("monsters/.hidden.json", "{");
    sandbox.write("items.yml", "Mace +1: { price: 5 }\nclub: { price: 1 }\n");
    let line = "import game monsters items.yml --infer";
    assert_has(&notes(sandbox.line(line)), &["skipped 1 file of an unknown kind"]);
    assert_data_eq!(
        sandbox.read("game/monsters.toml"),
        str![[r##"
# Weak.
[monsters.bat]
hp = 1
wields = "club"
stats = { str = 2 }

[monsters.rat_king]
hp = 9
wields = "mace_plus_1"
stats = { str = 1 }

[monsters.imp]
hp = 2
wields = "club"
stats = { str = 3 }

"##]]
    );
    assert_has(&sandbox.read("game/monsters_schema.toml"), &["wields = \"items\""]);
    let before = sandbox.files("game");
    sandbox.line("import game monsters items.yml").success();
    assert_eq!(sandbox.files("game"), before);
}

#[test]
fn several_sheets_fill_one_table_and_an_export_fills_all() {
    let schema = "table.monster.fields = { hp = 'u8', kin = 'option<monster>' }\ntable.item.fields.of = 'monster'\n";
    let sandbox = Sandbox::with_pack(schema);
    sandbox.write("in/monsters/a.csv", "key,hp,kin\nrat,1,bat\n");
    sandbox.write("in/monsters/b.csv", "HP;key\n2;bat\n");
    sandbox.write("in/items.csv", "key,of\nfang,bat\n");
    sandbox.line("import data/game in").success();
    let other = Sandbox::with_pack(schema);
    other.write("all.json", sandbox.tables(GAME).to_string());
    other.line("import data/game all.json").success();
    assert_eq!(
        other.tables(GAME),
        json!({ "item": { "fang": { "of": "bat" } }, "monster": { "bat": { "hp": 2, "kin": null }, "rat": { "hp": 1, "kin": "bat" } } })
    );
}

#[test]
fn shapes_become_shared_structs_maps_tuples_and_enums() {
    let sandbox = Sandbox::new();
    let rows = r#"{
      "rat": { "abstract": true, "melee": { "hit": 1, "reach": 1 }, "ranged": { "reach": 300, "hit": -1 },
        "levels": { "1": 5, "10": 7 }, "cost": [["Gold coin", 2]], "flags": "a b c d",
        "use": { "type": "heal", "amount": 3 }, "tree": { "size": 1, "kids": [{ "size": 2, "kids": [] }] } },
      "bat": { "abstract": false, "melee": { "hit": 2, "reach": 1 }, "ranged": null,
        "levels": {}, "cost": [], "flags": [1, null], "use": { "type": "flee" }, "tree": { "size": 1, "kids": [] } }
    }"#;
    sandbox.import_as(GAME, "rows.json", rows, &["--infer"]).success();
    assert_data_eq!(
        sandbox.read("data/game/monster_schema.toml"),
        str![[r#"
[table.monster.fields]
abstract_value = "bool"
melee = "melee"
ranged = "option<melee>"
levels = "map<u8, u8>"
cost = "list<(str, u8)>"
flags = "flags"
use = "use"
tree = "kid"

[struct.melee.fields]
hit = "i16"
reach = "u16"

[struct.kid.fields]
size = "u8"
kids = "list<kid>"

# An enum's values compare in the order that they are listed in.

[enum.flags_list]
values = ["none", "number: u8"]

[enum.flags]
values = ["text: str", "list: list<flags_list>"]

[enum.use]
values = [{ name = "heal", fields = { amount = "u8" } }, "flee"]

"#]]
    );
}

#[test]
fn a_likely_reference_is_reported_with_what_names_nothing() {
    let sandbox = Sandbox::with_pack("table.item.fields = {}\nitem = { dagger = {}, torch = {} }");
    let rows = "rat: { drops: [dagger, torch] }\nbat: { drops: [torch, dager] }\n";
    assert_data_eq!(
        notes(sandbox.import_as(GAME, "rows.yml", rows, &["--infer", "--dry-run"])),
        str![[r#"
note: `drops` is a likely reference to `item`, which `--as 'drops=list<item>'` makes it once this is mended: 1 value names nothing
  rows.yml:2:23: `dager`; did you mean `dagger`?

"#]]
    );
    let flags = ["--infer", "--as", "drops=list<item>"];
    assert_has(&refusal(sandbox.import_as(GAME, "rows.yml", rows, &flags)), &["rows.yml:2:23"]);
    sandbox.import_as(GAME, "rows.yml", rows.replace("dager", "dagger"), &flags).success();
}

#[test]
fn as_overrules_a_guess() {
    let rows = r#"[{ "key": "rat", "hp": 1, "name": "Big one", "bite": { "kinds": { "x y z w": "5" } } }]"#;
    let import = |flags: &[&str]| {
        let flags = flags.iter().flat_map(|flag| ["--as", flag]).chain(["--infer", "--dry-run"]);
        Sandbox::new().import_as(GAME, "rows.json", rows, &flags.collect::<Vec<_>>())
    };
    let schema =
        import(&["monster.hp=u32", "name=enum", "bite.kinds=map<str, dice>"]).success().stdout;
    assert_has(&schema, &["hp = \"u32\"", "values = [\"big_one\"]", "kinds = \"map<str, dice>\""]);
    for (flag, told) in [
        ("kinds=u8", "did you mean `bite.kinds`?"),
        ("hp=dcie", "did you mean `dice`?"),
        ("hp=list<", "is no type for `--as`"),
        ("name=u8", "`Big one` is not a number"),
    ] {
        assert_has(&import(&[flag]).failure().stderr, &[told]);
    }
}

#[test]
fn a_new_entry_goes_beside_its_parent_or_neighbour_or_is_split_off() {
    let sandbox =
        Sandbox::with_pack("table.monster.fields = { from = 'option<monster>', biome = 'str' }");
    sandbox.write("data/game/cave.toml", "[monster.bat]\nbiome = 'cave'\n");
    sandbox.write("data/game/sea.toml", "[monster.eel]\nbiome = 'sea'\n");
    sandbox
        .import("key,from,biome\nant,,a\nbat,,cave\neel,,sea\ncod,,b\nvampire,bat,c\n")
        .success();
    assert_has(&sandbox.read("data/game/cave.toml"), &["monster.ant", "monster.vampire"]);
    assert_has(&sandbox.read("data/game/sea.toml"), &["monster.cod"]);
    let rows = "key,biome\nelk,Deep woods\nowl,Deep woods\nimp,../hell\n";
    sandbox.import_as(GAME, "rows.csv", rows, &["--split", "biome"]).success();
    assert_has(&sandbox.read("data/game/monster_deep_woods.toml"), &["monster.elk", "monster.owl"]);
    assert_has(&sandbox.read("data/game/monster_hell.toml"), &["monster.imp"]);
    assert!(!sandbox.read(CONTENT).contains("[monster"));
    assert_has(
        &sandbox.import_as(GAME, "rows.csv", rows, &["--split", "biom"]).code(2).stderr,
        &["`biome`?"],
    );
}

#[test]
fn as_changes_a_schema_that_is_there() {
    let sandbox = Sandbox::with_pack(&SCHEMA.replace("heal: dice", "heal: str"));
    let rows = "name: Big\nhit_points: 1\neffects: [heal: 1d4, bolt: { range: 300 }]";
    let flags = ["name=enum", "effects.heal=dice", "effects.bolt.range=u16"]
        .map(|flag| ["--as", flag])
        .concat();
    sandbox.import_as(GAME, "rat.yml", rows.replace("300", "3"), &[]).success();
    for _ in 0..2 {
        sandbox.import_as(GAME, "rat.yml", rows, &[&flags[..], &["--infer"]].concat()).success();
    }
    assert_has(
        &sandbox.read(CONTENT),
        &["\"heal: dice\"", "fields.range = \"u16\"", "name = \"name\""],
    );
    assert_has(&sandbox.read("data/game/enums.toml"), &["[enum.name]\nvalues = [\"big\"]"]);
    assert_has(
        &sandbox.import_as(GAME, "rat.yml", rows, &["--infer", "--as", "nme=u8"]).code(2).stderr,
        &["`name`?"],
    );
}
