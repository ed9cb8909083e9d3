//! Entries that families, mixins and other packs have a part in.

use serde_json::json;

use crate::books::Book;
use crate::support::{Sandbox, assert_has};
use crate::{CONTENT, GAME};

const PACK: &str = r#"
enum.tag.values = ["big", "old", "wet"]
table.monster.fields = { hp = "u16", speed = "u8", tags = "set<tag>" }
monster.rat = { hp = 2, speed = 5, tags = ["wet"] }

[family.grown]
table = "monster"
each = ["base = monster", "age = 1..=2"]
key = "{base}_{age}"
entry = { like = "{base}", hp = { times = "= age + 1" }, tags = { add = ["big"] } }
"#;

#[test]
fn an_untouched_export_changes_nothing() {
    let sandbox = Sandbox::with_pack(PACK);
    let before = sandbox.files(GAME);
    sandbox.import(sandbox.csv(GAME)).success();
    Book::export(&sandbox, &[]).import(&sandbox, &["--prune"]).success();
    assert_eq!(sandbox.files(GAME), before);
}

#[test]
fn a_changed_cell_becomes_a_patch_that_later_imports_edit() {
    let sandbox = Sandbox::with_pack(PACK);
    let edit = |column, text, flags: &[&str]| {
        Book::export(&sandbox, &[])
            .set("monster", "rat_1", column, text)
            .import(&sandbox, flags)
            .success();
    };
    edit("speed", "9", &[]);
    assert_eq!(sandbox.read("data/game/monster.toml"), "[patch.monster.rat_1]\nspeed = 9\n");
    edit("tags", "big|old|wet", &[]);
    edit("tags", "old|wet", &[]);
    edit("hp", "50", &["--overwrite"]);
    assert_eq!(
        sandbox.monsters(GAME)["rat_1"],
        json!({ "hp": 50, "speed": 9, "tags": ["old", "wet"] })
    );
    assert_eq!(
        sandbox.monsters(GAME)["rat_2"],
        json!({ "hp": 6, "speed": 5, "tags": ["big", "wet"] })
    );
    assert_eq!(sandbox.read(CONTENT), PACK);
}

#[test]
fn the_entries_follow_their_base_and_a_deleted_row_is_removed() {
    let sandbox = Sandbox::with_pack(PACK);
    let rows = sandbox.csv(GAME).replace("rat,2,5", "rat,10,7").replace("rat_2,6,5,big|wet\n", "");
    sandbox.import_as(GAME, "rows.csv", rows, &["--prune"]).success();
    assert_eq!(sandbox.read("data/game/monster.toml"), "[patch.monster.rat_2]\nremove = true\n");
    assert_eq!(
        sandbox.monsters(GAME)["rat_1"],
        json!({ "hp": 20, "speed": 7, "tags": ["big", "wet"] })
    );
}

#[test]
fn an_heir_of_mixins_is_edited_on_top_of_them_all() {
    let mixins = "monster.aged = { abstract = true, tags = { add = ['old'] }, hp = { add = 3 } }\n\
                  monster.elder = { like = ['rat', 'aged'], hp = { add = 1 } }\n";
    let sandbox = Sandbox::with_pack(&PACK.replace("\n[family", &format!("{mixins}\n[family")));
    sandbox.import("key,hp,tags\nelder,9,old|wet\n").success();
    assert_has(&sandbox.read(CONTENT), &["{ like = ['rat', 'aged'], hp = { add = 4 } }"]);
}

#[test]
fn an_overlay_may_give_a_parent_what_its_heir_adds() {
    let base = PACK.split("[family").next().unwrap();
    let sandbox = Sandbox::with_pack(&format!(
        "{base}monster.elder = {{ like = 'rat', tags = {{ add = ['old'] }} }}"
    ));
    sandbox
        .write("data/hard/pack.toml", "[pack]\nname = 'hard'\nformat = 1\nextends = '../game'\n");
    sandbox
        .import_as("data/hard", "rows.csv", "key,tags\nrat,old|wet\nelder,old|wet\n", &[])
        .success();
    let monsters = sandbox.monsters("data/hard");
    assert_eq!([&monsters["rat"]["tags"], &monsters["elder"]["tags"]], [&json!(["old", "wet"]); 2]);
}
