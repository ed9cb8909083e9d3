//! What an import does to the TOML.

use serde_json::json;
use snapbox::{assert_data_eq, str};

use super::{CONTENT, GAME, refusal};
use crate::support::Sandbox;

const CRYPT: &str = "data/crypt";
const HARD: &str = "data/crypt-hard";

const SCHEMA: &str = r#"
[enum.trait]
values = ["flies", "timid", "lord"]

[struct.attack.fields]
damage = "dice"
reach = { type = "u8", default = 1 }

[table.monster.fields]
level = { type = "u8", default = 0 }
mass = { type = "f32", default = 1 }
luck = { type = "chance", default = 0 }
traits = "set<trait>"
attacks = "list<attack>"
bite = "option<attack>"
resists = "map<str, u8>"
prey = "option<monster>"
"#;

fn pack(entries: &str) -> Sandbox {
    let sandbox = Sandbox::with_pack(entries);
    sandbox.write("data/game/schema.toml", SCHEMA);
    sandbox
}

#[track_caller]
fn check(before: &str, rows: &str, after: &str) {
    let sandbox = pack(before);
    sandbox.import(rows).success();
    assert_eq!(sandbox.read(CONTENT), after);
}

#[test]
fn an_untouched_export_changes_no_byte_of_the_samples() {
    let sandbox = Sandbox::with_samples();
    let before = sandbox.files("data");
    for (pack, table) in [(CRYPT, "monster"), (CRYPT, "item"), (HARD, "monster"), (HARD, "item")] {
        sandbox.write(
            "rows.csv",
            sandbox.stdout(&["export", pack, "--table", table, "--format", "csv"]),
        );
        sandbox.run(&["import", pack, "rows.csv", "--table", table]).success().stderr_eq("");
    }
    assert_eq!(sandbox.files("data"), before);
}

#[test]
fn an_heir_keeps_what_its_row_says_when_its_parent_changes() {
    let sandbox = Sandbox::with_samples();
    let file = "data/crypt/monsters/vermin.toml";
    let before = sandbox.read(file);
    let rows = sandbox.csv(CRYPT).replace("rat,r,1,1d4", "rat,r,2,1d6");
    sandbox
        .import_as(CRYPT, "rows.csv", &rows, &[])
        .success()
        .stdout_eq(str![[r#"
monster: 0 added, 1 changed, 4 unchanged
  rat.level: 1 -> 2
  rat.hp: 1d4 -> 1d6
wrote data/crypt/monsters/vermin.toml

"#]])
        .stderr_eq(str![[r#"
note: these are rewritten to keep the sheet's values, though what they inherit changes; `--follow` lets them follow:
  rat_king.level: { add = 3 } -> { add = 2 }
  rat_king.hp: inherited -> "1d4"

"#]]);
    assert_eq!(sandbox.csv(CRYPT), rows);
    let after = (before.replace("level = 1\n", "level = 2\n").replace("add = 3", "add = 2"))
        .replace("\"Rat king\"\n", "\"Rat king\"\nhp = \"1d6\"\n")
        .replace("\"2.5%\" }]\n", "\"2.5%\" }]\nhp = \"1d4\"\n");
    assert_eq!(sandbox.read(file), after);
}

#[test]
fn an_heir_without_a_row_follows_and_is_named() {
    let sandbox = Sandbox::with_samples();
    sandbox.import_as(CRYPT, "rows.csv", "key,level\nrat,3\n", &[]).success().stderr_eq(str![[r#"
note: this also changes 1 inherited or computed value that the sheet leaves alone; export it afresh before more edits:
  rat_king.level: 4 -> 6

"#]]);
}

#[test]
fn an_heir_whose_row_follows_is_left_alone() {
    let heirs =
        "[monster.b]\nlike = 'a'\nabstract = true\nlevel = { add = 1 }\n[monster.c]\nlike = 'b'\n";
    check(
        &format!("[monster.a]\nlevel = 1\n{heirs}"),
        "key,level\nc,6\na,5\n",
        &format!("[monster.a]\nlevel = 5\n{heirs}"),
    );
}

#[test]
fn an_edit_stays_an_edit() {
    let parent = "[monster.a]\nlevel = 8\nmass = 0.1\ntraits = ['timid']\nattacks = [{ damage = 'd4' }]\n[monster.b]\nlike = 'a'\n";
    for (old, column, cell, new) in [
        ("level = { add = 2 }\n", "level", "5", "level = { add = -3 }\n"),
        ("level = { add = 2 }\n", "level", "8", ""),
        ("level = { times = 2 }\n", "level", "12", "level = { times = 1.5 }\n"),
        ("level = 3\n", "level", "8", "level = 8\n"),
        ("mass.add = 1\n", "mass", "0.3", "mass.add = 0.2\n"),
        (
            "traits = { add = ['Lord'] }\n",
            "traits",
            "lord|flies|timid",
            "traits = { add = ['Lord', \"flies\"] }\n",
        ),
        (
            "traits = { add = ['Lord'] }\n",
            "traits",
            "lord",
            "traits = { add = ['Lord'], remove = [\"timid\"] }\n",
        ),
        (
            "attacks.add = [{ damage = 'd6' }]\n",
            "attacks",
            "d4|d6 2",
            "attacks.add = [{ damage = 'd6', reach = 2 }]\n",
        ),
        ("", "attacks", "d8|d4", "attacks = { prepend = [{ damage = \"1d8\" }] }\n"),
    ] {
        check(
            &format!("{parent}{old}"),
            &format!("key,{column}\nb,{cell}\n"),
            &format!("{parent}{new}"),
        );
    }
}

#[test]
fn what_is_inherited_is_merged_into_or_unset() {
    let parent = "[monster.a]\nprey = 'a'\nbite = { damage = 'd4', reach = 2 }\nresists = { cold = 1, 'a.b' = 2 }\n[monster.b]\nlike = 'a'\n";
    for (old, column, cell, new) in [
        ("", "prey", "", "unset = [\"prey\"]\n"),
        ("unset = ['prey'] # why\n", "prey", "b", "# why\nprey = \"b\"\n"),
        ("unset = ['Prey']\n", "bite", "", "unset = ['Prey', \"bite\"]\n"),
        ("", "bite", "d4", "bite = { reach = 1 }\n"),
        ("", "resists", "cold=1|fire=3", "resists = { fire = 3 }\nunset = [\"resists.a.b\"]\n"),
        ("", "resists", "", "unset = [\"resists\"]\n"),
    ] {
        check(
            &format!("{parent}{old}"),
            &format!("key,{column}\nb,{cell}\n"),
            &format!("{parent}{new}"),
        );
    }
}

#[test]
fn every_layout_is_edited_where_it_stands() {
    let rows = "key,level,mass,prey\ngnome_ruler,2,3,\n";
    check(
        "[Monster.'Gnome ruler'] # king\n  Level   = 1  # low\n  prey = 'gnome ruler'\n\n# end",
        rows,
        "[Monster.'Gnome ruler'] # king\n  Level   = 2  # low\n  mass = 3.0\n\n# end",
    );
    check(
        "monster.gnome-ruler.level = 1\nmonster.rat.level = 1\nmonster.gnome-ruler.luck = 0\nmonster.rat.luck = 0",
        rows,
        "monster.gnome-ruler.level = 2\nmonster.rat.level = 1\nmonster.gnome-ruler.luck = 0\nmonster.gnome-ruler.mass = 3.0\nmonster.rat.luck = 0",
    );
    check(
        "[monster]\ngnome_ruler = { level = 1, prey = 'gnome_ruler' }\n",
        rows,
        "[monster]\ngnome_ruler = { level = 2, mass = 3.0 }\n",
    );
    check(
        "[monster.gnome_ruler.resists]\ncold = 1\n",
        rows,
        "[monster.gnome_ruler]\nlevel = 2\nmass = 3.0\n\n[monster.gnome_ruler.resists]\ncold = 1\n",
    );
    check("monster.rat.prey = 'rat'\n", "key,prey\nrat,\n", "monster.rat = {}\n");
}

#[test]
fn the_elements_that_stay_keep_their_spelling_and_comments() {
    check(
        "[monster.a]\nattacks = [\n  { damage = 'D4' }, # claw\n  { damage = 'D6' },\n  # last\n  { damage = 'D8' }\n]\n",
        "key,attacks\na,1d4|1d8|1d10\n",
        "[monster.a]\nattacks = [\n  { damage = 'D4' }, # claw\n  # last\n  { damage = 'D8' },\n  { damage = \"1d10\" },\n]\n",
    );
    check(
        "[monster.a]\n\n[[monster.a.attacks]]\ndamage = 'D4'\n\n[[monster.a.attacks]]\ndamage = 'D6' # tail\n",
        "key,attacks\na,1d6|1d8\n",
        "[monster.a]\n\n[[monster.a.attacks]]\ndamage = 'D6' # tail\n\n[[monster.a.attacks]]\ndamage = \"1d8\"\n",
    );
    check("[monster.a]\nluck = '5%'\n", "key,luck\na,1 in 8\n", "[monster.a]\nluck = \"12.5%\"\n");
}

#[test]
fn new_entries_follow_the_others_without_their_defaults() {
    check(
        "[monster.rat]\nlevel = 1",
        "key,level,prey,luck\nWolf,0,imp,25%\nimp,2,,\n",
        "[monster.rat]\nlevel = 1\n\n[monster.wolf]\nluck = \"25%\"\nprey = \"imp\"\n\n[monster.imp]\nlevel = 2\n",
    );
    let sandbox = pack("monster = { rat = {} }\n");
    sandbox.import("key\nimp\n").success();
    assert_eq!(sandbox.read("data/game/monster.toml"), "[monster.imp]\n");
}

#[test]
fn a_row_may_have_a_former_key() {
    check(
        "[monster.a]\nwas = ['old']\n",
        "key,level\nOld,1\n",
        "[monster.a]\nwas = ['old']\nlevel = 1\n",
    );
}

#[test]
fn an_overlay_gets_patches_and_its_base_is_not_touched() {
    let sandbox = Sandbox::with_samples();
    let (base, before) = (sandbox.files(CRYPT), sandbox.read("data/crypt-hard/pack.toml"));
    let rows =
        "key,level,traits\nrat,5,animal|timid\nrat_king,8,animal|lord\nash_ghoul,9,undead|elite\n";
    sandbox.import_as(HARD, "rows.csv", rows, &[]).success();
    let patch = "\n[patch.monster.ash_ghoul]\ntraits = { add = [\"elite\"] }\n";
    assert_eq!(
        sandbox.read("data/crypt-hard/pack.toml"),
        before.replace("add = 1 }", "add = 4 }") + patch
    );
    assert_eq!(sandbox.files(CRYPT), base);
}

#[test]
fn pruning_removes_own_entries_and_patches_inherited_ones_away() {
    let sandbox = pack("[monster.a]\n\n[monster.b]\nprey = 'c'\n\n[monster.c]\n");
    sandbox
        .write("mod/pack.toml", "[pack]\nname = 'extra'\nformat = 1\nextends = '../data/game'\n");
    sandbox.import_as("mod", "rows.csv", "key,prey\nb,b\n", &["--prune"]).success().stdout_eq(
        str![[r#"
monster: 0 added, 1 changed, 2 removed, 0 unchanged
  b.prey: c -> b
  a: removed
  c: removed
wrote mod/monster.toml

"#]],
    );
    assert_data_eq!(
        sandbox.read("mod/monster.toml"),
        str![[r#"
[patch.monster.b]
prey = "b"

[patch.monster.a]
remove = true

[patch.monster.c]
remove = true

"#]]
    );
    let errors = refusal(sandbox.import_as(GAME, "rows.csv", "key\nb\n", &["--prune"]));
    assert!(errors.contains("`--prune` removes each entry that has no row"), "{errors}");
    sandbox.import_as(GAME, "rows.csv", "key,prey\nb,b\n", &["--prune"]).success();
    assert_eq!(sandbox.read(CONTENT), "[monster.b]\nprey = \"b\"\n");
}

#[test]
fn a_sheet_mends_a_pack_that_lacks_only_what_it_brings() {
    let sandbox = Sandbox::with_pack(
        r#"
        [table.monster.fields]
        level = { type = "u8", max = 9 }
        bounty = "u16"
        foe = { type = "monster", default = "imp" }
        prey = "option<monster>"
        [monster]
        rat = { level = 99, prey = "imp" }
        lord = { like = "imp", level = { add = 1 } }
        [const.boss]
        type = "monster"
        value = "imp"
        "#,
    );
    sandbox.import("key,level,bounty\nimp,3,30\nrat,1,10\nlord,4,30\n").success();
    let monsters = sandbox.monsters(GAME);
    assert_eq!(monsters["rat"], json!({ "level": 1, "bounty": 10, "foe": "imp", "prey": "imp" }));
    assert!(sandbox.read(CONTENT).contains(r#"lord = { like = "imp", level = { add = 1 } }"#));
}

#[test]
fn a_dry_run_writes_nothing() {
    let sandbox = pack("[monster.a]\n");
    sandbox.import_as(GAME, "rows.csv", "key,level\na,1\n", &["--dry-run"]).success().stdout_eq(
        str![[r#"
monster: 0 added, 1 changed, 0 unchanged
  a.level: 0 -> 1
would write data/game/content.toml

"#]],
    );
    assert_eq!(sandbox.read(CONTENT), "[monster.a]\n");
}

#[test]
fn rules_and_checks_are_held_to_the_result() {
    let sandbox = pack(
        r#"
        rule.boss = { returns = "monster", value = "imp" }
        check.prey_is_weaker = { from = "monster", require = "it.prey.level.or(0) <= it.level" }
        "#,
    );
    let errors = refusal(sandbox.import("key,level,prey\nrat,2,\nimp,1,rat\n"));
    assert!(errors.starts_with("error[E060]: row 3, column `key`: "), "{errors}");
    sandbox.import("key,level,prey\nrat,2,\nimp,3,rat\n").success();
}

#[test]
fn a_struct_whose_fields_were_renamed_is_written_anew() {
    check(
        "[monster.a]\nattacks = [{ part_1 = 'd4', part_2 = 2 }]\nbite = { damage = 'd6', part_2 = 1 }\n",
        "key,attacks,bite\na,d4 2,d6\n",
        "[monster.a]\nattacks = [{ damage = \"1d4\", reach = 2 }]\nbite = { damage = \"1d6\" }\n",
    );
}

const BOARS: &str = "[monster.boar]\ntraits = ['timid']\n[monster.old_boar]\nlike = 'boar'\ntraits = { add = ['lord'] }\n";

#[test]
fn a_parent_may_gain_what_its_heir_adds() {
    for rows in
        ["key,traits\nboar,timid|lord\n", "key,traits\nboar,timid|lord\nold_boar,timid|lord\n"]
    {
        let sandbox = pack(BOARS);
        sandbox.write(
            "mod/pack.toml",
            "pack = { name = 'extra', format = 1, extends = '../data/game' }",
        );
        sandbox.import_as("mod", "rows.csv", rows, &[]).success();
        let patch = "[patch.monster.boar]\ntraits = { add = [\"lord\"] }\n";
        assert_eq!(sandbox.read("mod/monster.toml"), patch);
        let both = BOARS.replace("['timid']", "['timid', \"lord\"]");
        check(BOARS, rows, &both.replace("traits = { add = ['lord'] }\n", ""));
    }
}

#[test]
fn an_entry_with_mixins_is_edited_on_top_of_them_all() {
    let parents = "[monster.a]\nlevel = 2\n[monster.big]\nabstract = true\nlevel = { times = 3 }\n\
                   [monster.b]\nlike = ['a', 'big']\nlevel = { add = 1 }\n";
    check(parents, "key,level\nb,9\n", &parents.replace("add = 1", "add = 3"));
    let held = parents.replace("level = 2", "level = 1").replace("add = 1", "add = 4");
    check(parents, "key,level\na,1\nb,7\n", &held);
}
