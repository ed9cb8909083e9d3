//! `import --rust`.

use serde_json::json;
use snapbox::{assert_data_eq, str};

use crate::support::{Run, Sandbox, assert_has, follow_advice, printed};
use crate::{notes, refusal};

const IMPORT: &str = "import game --rust src --type";

fn import(rust: &str, (name, data): (&str, &str), rest: &str) -> (Sandbox, Run) {
    let sandbox = Sandbox::new();
    sandbox.write("src/lib.rs", rust);
    sandbox.write(name, data);
    let run = sandbox.line(&format!("{IMPORT} {rest} {name}"));
    (sandbox, run)
}

#[test]
fn the_schema_is_the_one_that_the_types_mean() {
    let rust = r#"
        const SLOTS: usize = 2;
        fn ten() -> u16 { 10 }
        /// A thing that bites.
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Monster {
            id: Id,
            /// At birth.
            #[serde(default = "ten", alias = "hp")]
            hit_points: u16,
            #[serde(rename(deserialize = "type"))]
            kind: kinds::Kind,
            #[serde(flatten)]
            stats: Stats,
            #[serde(skip)]
            handle: Handle<Image>,
            slots: [Option<Box<Effect>>; SLOTS],
            level: Range<usize>,
            likes: BTreeSet<kinds::Kind>,
            glyphs: HashMap<char, (u8, Meters)>,
            doc: Option<Span<f32>>,
            #[serde(flatten)]
            extra: HashMap<String, bool>,
        }
        #[derive(Deserialize)] struct Id(String);
        #[derive(Deserialize)] #[serde(transparent)] struct Meters { value: f32 }
        #[derive(Deserialize)] struct Span<T> { from: T, to: T }
        #[derive(Deserialize)] #[serde(default)] struct Stats { luck: i8, pace: Option<u8>, cry: String }
        impl Default for Stats {
            fn default() -> Self { Self { luck: -1, pace: Some(3), cry: "Eek".into() } }
        }
        struct Kind;
        mod kinds {
            #[derive(Deserialize)]
            #[serde(rename_all = "SCREAMING-KEBAB-CASE")]
            pub enum Kind { HPEater, #[serde(other)] Unknown }
        }
        #[cfg_attr(feature = "serde", derive(Deserialize), serde(tag = "op"))]
        enum Effect { Flee, Bolt { range: u8 }, Twice { then: Box<Effect> } }
    "#;
    let data = r#"[{ "id": "rat", "hp": 3, "type": "H-P-EATER", "pace": null, "handle": 1, "shy": true,
        "slots": [null, { "op": "Twice", "then": { "op": "Bolt", "range": 2, "rnage": 3 } }],
        "level": { "start": 1, "end": 2 }, "likes": ["?"], "glyphs": { "r": [1, 0.5] } }]"#;
    let (sandbox, run) = import(rust, ("all.json", data), "Monster");
    assert_data_eq!(
        printed(run.success()),
        str![[r#"
monster: 1 added, 0 changed, 0 unchanged
wrote game/monster.toml
wrote game/monster_schema.toml
wrote game/pack.toml
note: the game's types don't read these members, so they are left out:
  all.json:2:78: `rnage` is no field of `bolt` (1 time)

"#]]
    );
    assert_data_eq!(
        sandbox.read("game/monster_schema.toml"),
        str![[r#"
[table.monster]
doc = "A thing that bites."

[table.monster.fields]
id = { type = "str", unique = true }
hit_points = { type = "u16", default = 10, doc = "At birth." }
kind = "kind"
luck = { type = "i8", default = -1 }
pace = "option<u8>"
cry = { type = "str", default = "Eek" }
slots = "[maybe_effect; 2]"
level = "range"
likes = "set<kind>"
glyphs = "list<(char, (u8, f32))>"
doc_value = "option<span>"
extra = "map<str, bool>"

[struct.range.fields]
start = "u64"
end = "u64"

[struct.span.fields]
from = "f32"
to = "f32"

[enum.kind]
values = ["hp_eater", "unknown"]

[enum.effect]
values = [
  "flee",
  { name = "bolt", fields = { range = "u8" } },
  { name = "twice", fields = { then = "effect" } },
]

[enum.maybe_effect]
values = ["none", "some: effect"]

"#]]
    );
    assert_data_eq!(
        sandbox.read("game/monster.toml"),
        str![[r#"
[monster.rat]
id = "rat"
hit_points = 3
kind = "hp_eater"
slots = ["none", { some = { twice = { then = { bolt = { range = 2 } } } } }]
level = { start = 1, end = 2 }
likes = ["unknown"]
glyphs = [["r", [1, 0.5]]]
extra = { shy = true }

"#]]
    );
}

#[test]
fn every_tagging_is_read_in_every_format() {
    let rust = r#"
        struct Row { outer: Outer, beside: Beside, bare: Vec<Bare>, code: Code, wrapped: Wrapper }
        enum Outer { None, Pair(u8, String) }
        struct Wrapper(Outer);
        #[serde(tag = "k", content = "v")] enum Beside { Some(u8) }
        #[serde(untagged)] enum Bare { Small(u8), Big(i64), Word(String), Point { x: u8 }, Nothing }
        #[derive(Deserialize_repr)] enum Code { One = 1, Two }
    "#;
    for file in [
        (
            "a.json",
            r#"{ "outer": { "Pair": [1, "no"] }, "beside": { "k": "Some", "v": 2 }, "bare": [1, 256, "no", { "x": 1 }, null], "code": 2, "wrapped": "None" }"#,
        ),
        (
            "a.yaml",
            "outer: !Pair [1, no]\nbeside: { k: Some, v: 2 }\nbare: [1, 256, no, { x: 1 }, ~]\ncode: 2\nwrapped: None\n",
        ),
        (
            "a.ron",
            r#"Row(outer: Pair(1, "no"), beside: (k: "Some", v: 2), bare: [1, 256, "no", (x: 1), ()], code: 2, wrapped: Wrapper(None))"#,
        ),
    ] {
        let (sandbox, run) = import(rust, file, "Row");
        run.success();
        let bare = json!([{ "small": 1 }, { "big": 256 }, { "word": "no" }, { "point": { "x": 1 } }, "nothing"]);
        let row = json!({ "outer": { "pair": [1, "no"] }, "beside": { "some": 2 }, "bare": bare, "code": "two", "wrapped": "none" });
        assert_eq!(sandbox.tables("game")["row"]["a"], row, "{}", file.0);
    }
}

#[test]
fn an_array_of_one_list_is_read_from_ron() {
    let (sandbox, run) = import("struct Row { a: [Vec<u8>; 1] }", ("x.ron", "(a: ([7]))"), "Row");
    run.success();
    assert_eq!(sandbox.tables("game")["row"]["x"]["a"], json!([[7]]));
}

const RAWS: &str = "
    struct Raws { items: Vec<Item>, mobs: HashMap<String, Mob>, spawns: Vec<Spawn>, version: u8 }
    struct Item { name: String, damage: Option<String>, slot: String }
    struct Mob { drops: Vec<String>, #[serde(default)] wields: String }
    struct Spawn { name: String, weight: u8 }
";
const DATA: &str = r#"{ "version": 1,
  "items": [{ "name": "Dagger", "damage": "1d4", "slot": "hand" }, { "name": "Mace +1", "damage": "1d6+1", "slot": "hand" },
    { "name": "Torch", "slot": "hand" }],
  "mobs": { "Rat": { "drops": ["Dagger", "Torch"] }, "Orc": { "drops": ["Mace +1", "Mace -1"], "wields": "Dagger" } },
  "spawns": [{ "name": "Rat", "weight": 1 }, { "name": "Rat", "weight": 2 }]
}"#;

#[test]
fn a_struct_of_collections_is_tables_and_constants_and_the_hints_work() {
    let (sandbox, run) = import(RAWS, ("raws.json", DATA), "Raws");
    let told = notes(run);
    assert_data_eq!(
        &told,
        str![[r#"
note: `spawns` is a constant and no table, since `Rat` has several rows
note: `items.damage` always holds dice; `--as 'items.damage=option<dice>'` gives it that type
note: `items.slot` has only 1 value; `--as items.slot=enum` makes it an enum
note: `mobs.drops` is a likely reference to `items`, which `--as 'mobs.drops=list<items>'` makes it once this is mended: 1 value names nothing
  raws.json:4:84: `Mace -1`
note: `mobs.wields` always names an entry of `items`; `--as 'mobs.wields=option<items>'` makes it a reference
note: `spawns.name` always names an entry of `mobs`; `--as spawns.name=mobs` makes it a reference
note: these are constants: `spawns`, `version`

"#]]
    );
    assert_data_eq!(
        sandbox.read("game/constants.toml"),
        str![[r#"
[const.spawns]
type = "list<spawn>"
value = [{ name = "Rat", weight = 1 }, { name = "Rat", weight = 2 }]

[const.version]
type = "u8"
value = 1

"#]]
    );

    let flags: Vec<&str> = told.split('`').filter(|quoted| quoted.starts_with("--as")).collect();
    let (flags, mended) = (flags.join(" ").replace('\'', ""), DATA.replace("Mace -1", "Torch"));
    sandbox.write("raws.json", &mended);
    sandbox.line(&format!("{IMPORT} Raws {flags} raws.json")).success();
    let retyped = sandbox.tables("game");
    let (sandbox, run) = import(RAWS, ("raws.json", &mended), &format!("Raws {flags}"));
    assert!(!notes(run).contains("--as"));
    let tables = sandbox.tables("game");
    assert_eq!(tables, retyped);
    assert_eq!(
        tables["mobs"]["orc"],
        json!({ "drops": ["mace_plus_1", "torch"], "wields": "dagger" })
    );
    assert_eq!(tables["mobs"]["rat"]["wields"], json!(null));

    let before = sandbox.files("game");
    sandbox.line(&format!("{IMPORT} Raws {flags} raws.json")).success();
    assert_eq!(sandbox.files("game"), before);
    sandbox.edit("raws.json", "\"version\": 1", "\"version\": 2");
    sandbox.line(&format!("{IMPORT} Raws {flags} raws.json")).success();
    assert_has(&sandbox.read("game/constants.toml"), &["value = 2"]);
}

#[test]
fn what_has_no_counterpart_is_named_and_the_advice_settles_it() {
    let rust = r#"
struct Monster {
    tint: bevy::Color,
    #[serde(deserialize_with = "parse")]
    bite: Option<Roll>,
    sizes: Vec<Odd>,
    #[serde(default = "now")]
    born: u64,
    shape: Mesh,
}
struct Odd { x: u8 }
impl<'de> Deserialize<'de> for Odd {}
fn now() -> u64 { clock().read() }
"#;
    let data = ("rat.yaml", "tint: [1, 0.5]\nbite: 1d4\nsizes: [3]\nshape: { a: 1 }\n");
    let (sandbox, run) = import(rust, data, "Monster");
    assert_data_eq!(
        refusal(run),
        str![[r#"
error[E020]: `tint` has no type in a pack: `Color` is declared in none of the Rust files
 --> src/lib.rs:3:5
  |
3 |     tint: bevy::Color,
  |     ^^^^
  |
  = help: give it the type of its data, as in `--as 'tint=list<f64>'`

error[E020]: `bite` has no type in a pack: it is read by `parse`
 --> src/lib.rs:5:5
  |
5 |     bite: Option<Roll>,
  |     ^^^^
  |
  = help: give it the type of its data, as in `--as 'bite=option<str>'`

error[E020]: `sizes` has no type in a pack: `Odd` has a `Deserialize` that is written by hand
 --> src/lib.rs:6:5
  |
6 |     sizes: Vec<Odd>,
  |     ^^^^^
  |
  = help: give it the type of its data, as in `--as 'sizes=list<i64>'`

error[E020]: `shape` has no type in a pack: `Mesh` is declared in none of the Rust files
 --> src/lib.rs:9:5
  |
9 |     shape: Mesh,
  |     ^^^^^
  |
  = help: leave it out with `--ignore shape`, or give it a type of the pack with `--as`

error: found 4 errors, and wrote nothing

"#]]
    );
    let line = format!("{IMPORT} Monster rat.yaml --as tint=[f32;2] --ignore shape");
    follow_advice(&sandbox, &line);
    let rat = json!({ "tint": [1.0, 0.5], "bite": "1d4", "sizes": [3], "born": null });
    assert_eq!(sandbox.tables("game")["monster"]["rat"], rat);
}

#[test]
fn mistakes_in_the_data_and_the_flags_are_named() {
    let rust = "struct Monster { hp: u8, size: Size }\nenum Size { Tiny }\nstruct Loop(Vec<Loop>);";
    for (data, name, told) in [
        ("(hp: 1, size: Tiny)", "Monstr", "did you mean `Monster`?"),
        ("(hp: 1, size: Tiny)", "Loop", "contains itself"),
        ("(hp: 1, size: Tinny)", "Monster", "`Tinny` is not a value of `size`"),
        ("(hp: 1, sise: Tiny)", "Monster", "this has no `size`"),
        ("(hp: 300, size: Tiny)", "Monster", "rat.ron:1:6"),
    ] {
        assert_has(&import(rust, ("rat.ron", data), name).1.failure().stderr, &[told]);
    }
}

#[test]
fn a_second_import_shares_the_types_of_the_first() {
    let rust = "enum Size { Tiny }\nstruct Item { size: Size }\nstruct Monster { id: u8, #[serde(rename = \"big\")] size: Size }";
    let (sandbox, run) = import(rust, ("pin.ron", "(size: Tiny)"), "Item");
    run.success();
    sandbox.write("rows.csv", "id,big\n7,Tiny\n");
    sandbox.line(&format!("{IMPORT} Monster rows.csv --key id")).success();
    assert_has(&sandbox.read("game/monster_schema.toml"), &["size = \"size\""]);
    assert_eq!(sandbox.monsters("game"), json!({ "7": { "id": 7, "size": "tiny" } }));
}
