//! Tables from a database: ids, composite keys and long tables. And dotted columns.

use crate::support::Run;
use serde_json::json;
use snapbox::{assert_data_eq, str};

use super::{GAME, notes, refusal};
use crate::support::{Sandbox, printed};

/// Imports `rows` with the flags in `line`.
fn import(sandbox: &Sandbox, rows: &str, line: &str) -> Run {
    sandbox.write("rows.csv", rows);
    sandbox
        .run(&["import", GAME, "rows.csv"].into_iter().chain(line.split(' ')).collect::<Vec<_>>())
}

/// A pack that is inferred from two tables, one of which refers to the other and to itself.
fn database() -> Sandbox {
    let sandbox = Sandbox::with_pack("");
    import(&sandbox, "id,name\n1,hp\n2,speed\n", "--table stat --key name --infer").success();
    let rows = "id,name,best_stat_id,parent_id\n10,rat,2,20\n20,bat,01,NULL\n";
    let flags =
        "--table monster --key name --infer --ref best_stat_id=stat.id --ref parent_id=monster.id";
    import(&sandbox, rows, flags).success();
    sandbox
}

const STATS: &str = "monster_id,stat_id,value\n10,2,7\n20,1,4\n10,1,3\n";
const IDS: &str = "--ref monster_id=monster.id --ref stat_id=stat.id";

#[test]
fn ids_become_references() {
    let sandbox = database();
    assert_eq!(
        sandbox.monsters(GAME)["rat"],
        json!({ "id": 10, "name": "rat", "best_stat": "speed", "parent": "bat" })
    );
    // Keys may be ids too.
    import(
        &sandbox,
        "id,best_stat_id\n10,1\n",
        "--table monster --key id --ref id=monster.id --ref best_stat_id=stat.id",
    )
    .success();
    assert_eq!(sandbox.monsters(GAME)["rat"]["best_stat"], "hp");
}

#[test]
fn a_long_table_fills_a_map_a_list_or_a_set() {
    let sandbox = database();
    let into = |field| format!("--table monster --into {field} --parent monster_id {IDS} --infer");
    import(&sandbox, STATS, &into("stats")).success();
    import(&sandbox, "monster_id,stat_id,level,bonus\n10,2,5,1d4\n10,2,1,2d6\n", &into("boosts"))
        .success();
    import(&sandbox, "monster_id,stat_id\n20,1\n20,2\n", &into("trained")).success();
    let monsters = sandbox.monsters(GAME);
    assert_eq!(monsters["rat"]["stats"], json!({ "hp": 3, "speed": 7 }));
    assert_eq!(
        monsters["rat"]["boosts"],
        json!([{ "stat": "speed", "level": 5, "bonus": "1d4" }, { "stat": "speed", "level": 1, "bonus": "2d6" }])
    );
    assert_eq!(monsters["bat"]["trained"], json!(["hp", "speed"]));
    assert_data_eq!(
        sandbox.read("data/game/monster_schema.toml"),
        str![[r#"
[table.monster.fields]
id = { type = "u8", unique = true }
name = { type = "str", unique = true }
best_stat = "stat"
parent = "option<monster>"
stats = "map<stat, u8>"
boosts = "list<boost>"
trained = "set<stat>"

"#]]
    );

    let before = sandbox.files(GAME);
    import(&sandbox, STATS, &into("stats")).success();
    assert_eq!(sandbox.files(GAME), before);
    import(&sandbox, "monster_id,stat_id,value\n10,1,9\n", &into("stats")).success();
    assert_eq!(sandbox.monsters(GAME)["rat"]["stats"], json!({ "hp": 9 }));
    assert_eq!(sandbox.monsters(GAME)["bat"]["stats"], json!({ "hp": 4 }));
    import(&sandbox, "monster_id,stat_id,value\n10,1,9\n", &(into("stats") + " --prune")).success();
    assert_eq!(sandbox.monsters(GAME)["bat"]["stats"], json!({}));
}

#[test]
fn an_overlay_gets_a_patch_for_a_new_field() {
    let sandbox = database();
    sandbox
        .write("mod/pack.toml", "pack = { name = 'more', format = 1, extends = '../data/game' }\n");
    let (base, rows) = (sandbox.files(GAME), "attacker,defender,factor\nrat,bat,0.5\nrat,rat,2\n");
    sandbox
        .import_as(
            "mod",
            "rows.csv",
            rows,
            &["--into", "against", "--parent", "attacker", "--infer"],
        )
        .success();
    assert_eq!(sandbox.monsters("mod")["rat"]["against"], json!({ "bat": 0.5, "rat": 2.0 }));
    assert_eq!(sandbox.files(GAME), base);
}

#[test]
fn a_key_may_have_several_columns() {
    let sandbox = database();
    import(&sandbox, STATS, &format!("--table base --key monster_id,stat_id {IDS} --infer"))
        .success();
    import(
        &sandbox,
        "species,form,hp\nRat,,1\nRat,Giant,5\n",
        "--table form --key species,form --infer",
    )
    .success();
    let pack = sandbox.tables(GAME);
    assert_eq!(pack["base"]["rat_speed"], json!({ "monster": "rat", "stat": "speed", "value": 7 }));
    assert_eq!([&pack["form"]["rat"]["hp"], &pack["form"]["rat_giant"]["hp"]], [1, 5]);
}

#[test]
fn inference_proposes_the_flags() {
    let sandbox = database();
    assert_data_eq!(
        refusal(import(&sandbox, STATS, "--table monster_stats --infer")),
        str![[r#"
error[E080]: there is no column `key`
 --> rows.csv:1:1
  |
1 | monster_id,stat_id,value
  | ^^^^^^^^^^^^^^^^^^^^^^^^
  |
  = note: the rows seem to be parts of the entries of `monster`; try `--table monster --into stats --parent monster_id --ref monster_id=monster.id --ref stat_id=stat.id`
  = note: for an entry of each row, try `--key monster_id,stat_id --ref monster_id=monster.id --ref stat_id=stat.id`
  = help: name the column that tells the entries apart, as in `--key name`

error: found 1 error, and wrote nothing

"#]]
    );
    let told = notes(import(&sandbox, "key,stat_id\npotion,1\n", "--table item --infer --dry-run"));
    assert!(told.contains("`--ref stat_id=stat.id`"), "{told}");
}

#[test]
fn faults_name_their_cause() {
    let sandbox = database();
    let into = format!("--table monster --into stats --parent monster_id {IDS}");
    import(&sandbox, STATS, &format!("{into} --infer")).success();
    let before = sandbox.files(GAME);
    let told = [
        ("monster_id,stat_id,value\n11,1,1\n10,3,1\n10,1,\n20,1,1\n20,1,2\n", &*into),
        ("monster_id,stat_id,value,note\n10,1,1,x\n", &into),
        ("m,x\nelk,1\n", "--table monster --into id --parent m"),
        ("key,id\nrat,1\n", "--table monster --ref id=stat.id"),
        ("key,parent\nrat,1\n", "--table monster --ref parent=monster.number"),
        ("key,id,parent\nrat,20,20\n", "--table monster --ref parent=monster.id"),
        ("key,id\nrat,1\n", "--table monster --ref stat=stat.id"),
        ("key,stats,stats.hp,stats.luck\nrat,,1,1\n", "--table monster"),
    ]
    .map(|(rows, line)| printed(import(&sandbox, rows, line).failure()));
    let is_telling = |line: &&str| line.starts_with("error") && !line.starts_with("error: found");
    let told: String =
        told.concat().lines().filter(is_telling).map(|line| format!("{line}\n")).collect();
    assert_data_eq!(
        told,
        str![[r#"
error[E016]: row 2, column `monster_id`: no entry of `monster` has the `id` `11`
error[E016]: row 3, column `stat_id`: no entry of `stat` has the `id` `3`
error[E011]: row 4, column `value`: there is no value, and the field has no default
error[E014]: row 6, column `stat_id`: the entry has `hp` already
error: `stats` is a `map<stat, u8>`, so it takes a column of keys and one of values besides the parent's; the sheet has `stat_id`, `value`, `note`
error: `--into` needs a list, set or map, but `id` is a `u8`
error[E030]: the column `id` has a `--ref`, but its field is no `stat`
error: `monster` has no field `number` for `--ref` to go through
error: `--ref` needs a unique field, but several entries of `monster` have the `id` `20`
error: there is no column `stat` for `--ref`
error[E014]: the column `stats.hp` overlaps another
error[E016]: in the column `stats.luck`, `luck` is not an entry of `stat`

"#]]
    );
    assert_eq!(sandbox.files(GAME), before);
}

#[test]
fn a_dotted_column_changes_one_part() {
    let sandbox = Sandbox::with_pack(
        "enum.element.values = ['fire', 'cold', 'acid']
         struct.attack.fields = { damage = 'dice', reach = { type = 'u8', default = 1 } }
         table.monster.fields = { attack = 'option<attack>', resists = 'map<element, u8>' }
         monster.rat = { attack = { damage = '1d2', reach = 3 }, resists = { fire = 1, cold = 2 } }\n",
    );
    sandbox
        .import("key,Attack.Damage,resists.fire,resists.acid\nrat,2d4,,9\nbat,1d3,5,\neel,,,\n")
        .success();
    assert_eq!(
        sandbox.stdout(&["export", GAME, "--format", "csv", "--wide"]),
        "key,attack.damage,attack.reach,resists.fire,resists.cold,resists.acid\nbat,1d3,1,5,,\neel,,,,,\nrat,2d4,3,,2,9\n"
    );
    assert!(
        refusal(sandbox.import("key,attack.reach\neel,2\n")).contains("`attack` has no `damage`")
    );
}

#[test]
fn dotted_columns_are_inferred_as_structs_and_maps() {
    let sandbox = Sandbox::with_pack("");
    let rows =
        "key,attack.damage,attack.reach,resists.fire,resists.cold\nbat,1d3,1,5,\nrat,2d4,3,,2\n";
    sandbox.import_as(GAME, "rows.csv", rows, &["--infer"]).success();
    assert_eq!(
        sandbox.monsters(GAME)["rat"],
        json!({ "attack": { "damage": "2d4", "reach": 3 }, "resists": { "cold": 2 } })
    );
}
