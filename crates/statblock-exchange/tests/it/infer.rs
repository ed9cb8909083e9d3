//! `import --infer`.

use snapbox::{assert_data_eq, str};

use super::{GAME, refusal};
use crate::support::Sandbox;

const SCHEMA: &str = "data/game/monster_schema.toml";

#[test]
fn a_sheet_starts_a_pack() {
    let sandbox = Sandbox::new();
    let rows = "\
key,Name,Glyph,Level,Gold,AC,Weight (kg),HP,Luck,Flies,Code,Size,Traits,Attacks,Resists,Grows into,Lore
rat,rat,|,1,\"1,200\",-1,0.5,1d4,1/3,FALSE,007,tiny,animal|timid,bite 1d4 physical,cold=5,Rat king,
rat_king,rat king, ,4,0,5,12,3,25%,FALSE,12,tiny,animal,weapon 1d8 physical|bite 2d4 fire,,,Fat | old
bat,bat,b,2,7,0,0.25,2d4+1,1,TRUE,13,huge,,,fire=1|cold=2,,
";
    sandbox
        .import_as(GAME, "rows.csv", rows, &["--infer"])
        .success()
        .stdout_eq(str![[r#"
monster: 3 added, 0 changed, 0 unchanged
wrote data/game/monster.toml
wrote data/game/monster_schema.toml
wrote data/game/pack.toml

"#]])
        .stderr_eq(str![[r#"
note: `code` is proposed as text only because of values like `007`
note: the schema is a guess from these rows; read it, and edit it to fit the game

"#]]);
    assert_data_eq!(
        sandbox.read(SCHEMA),
        str![[r#"
[table.monster.fields]
name = { type = "str", unique = true }
glyph = "char"
level = "u8"
gold = "u16"
ac = "i8"
weight_kg = "f32"
hp = "dice"
luck = "chance"
flies = "bool"
code = "str"
size = "size"
traits = "set<trait>"
attacks = "list<attack>"
resists = "map<resist, u8>"
grows_into = "option<monster>"
lore = "set<lore>"

[struct.attack.fields]
part_1 = "attack_part_1"
part_2 = "dice"
part_3 = "attack_part_3"

# An enum's values compare in the order that they are listed in.

[enum.size]
values = ["tiny", "huge"]

[enum.trait]
values = ["animal", "timid"]

[enum.attack_part_1]
values = ["bite", "weapon"]

[enum.attack_part_3]
values = ["physical", "fire"]

[enum.resist]
values = ["cold", "fire"]

[enum.lore]
values = ["fat", "old"]

"#]]
    );
    assert_eq!(sandbox.monsters(GAME)["rat"]["gold"], 1200);
    let before = sandbox.files(GAME);
    sandbox.import_as(GAME, "rows.csv", rows, &["--infer"]).success();
    assert_eq!(sandbox.files(GAME), before);
}

#[test]
fn json_as_serde_writes_it_gets_structs_and_enums() {
    let sandbox = Sandbox::new();
    let rows = r#"[
        {"id": "rat", "hitPoints": 70000, "speed": 1.0, "pi": 3.14159265, "zip": "12", "stats": {"str": 1, "dex": 2},
         "effect": "Identify", "resists": {"fire": 1}, "drops": [{"item": "rat", "odds": "1/2"}], "grid": [[1], []]},
        {"id": "bat", "hitPoints": 2, "speed": 2, "pi": null, "zip": "13", "stats": {"str": 3},
         "effect": {"FireBolt": {"range": 6}}, "resists": {"cold": 2}, "drops": [], "grid": []}
    ]"#;
    sandbox.import_as(GAME, "rows.json", rows, &["--infer", "--key", "id"]).success().stderr_eq(
        str![[r#"
note: `zip` would be `u8` if its values weren't in quotes
note: the schema is a guess from these rows; read it, and edit it to fit the game

"#]],
    );
    assert_data_eq!(
        sandbox.read(SCHEMA),
        str![[r#"
[table.monster.fields]
id = "str"
hit_points = "u32"
speed = "f32"
pi = "option<f64>"
zip = "str"
stats = "stats"
effect = "effect"
resists = "map<resist, u8>"
drops = "list<drop>"
grid = "list<list<u8>>"

[struct.stats.fields]
str = "u8"
dex = "option<u8>"

[struct.drop.fields]
item = "monster"
odds = "chance"

# An enum's values compare in the order that they are listed in.

[enum.effect]
values = ["identify", { name = "fire_bolt", fields = { range = "u8" } }]

[enum.resist]
values = ["fire", "cold"]

"#]]
    );
}

#[test]
fn a_new_table_fits_into_its_pack() {
    let sandbox = Sandbox::with_pack(
        r#"
        enum.size.values = ["tiny", "small", "huge"]
        enum.class.values = ["potion"]
        table.item.fields.maker = "option<monster>"
        item.salve.maker = "rat"
        "#,
    );
    let rows = "key,size,class,drops,list\nrat,tiny,big_beast,salve,a|b\n";
    sandbox.import_as(GAME, "rows.csv", rows, &["--infer"]).success();
    assert_data_eq!(
        sandbox.read(SCHEMA),
        str![[r#"
[table.monster.fields]
size = "size"
class = "monster_class"
drops = "item"
list = "list<char>"

# An enum's values compare in the order that they are listed in.

[enum.monster_class]
values = ["big_beast"]

"#]]
    );
}

#[test]
fn a_spoiled_cell_does_not_pass_for_text() {
    let sandbox = Sandbox::new();
    let import = |rows| sandbox.import_as(GAME, "rows.csv", rows, &["--infer"]);
    assert!(refusal(import("key,hp\na,1d4\nb,2-Jan\n")).contains("row 3, column `hp`"));
    assert!(refusal(import("key,like\na,b\n")).contains("`like` can't be the name of a field"));
    assert!(!sandbox.path("data").exists());
    import("key,hp\na,1\nb,2\nc,n/a\n").success().stderr_eq(str![[r#"
note: `hp` is proposed as text only because of values like `n/a`
note: the schema is a guess from these rows; read it, and edit it to fit the game

"#]]);
}
