//! Workbooks as studios keep them, and cells that could pass for other values.

use serde_json::json;

use crate::support::{Sandbox, assert_has, follow_advice, input};
use crate::{GAME, notes, refusal};

#[test]
fn rows_of_types_and_captions_are_never_entries() {
    for (name, costs) in [
        ("types-above-header.xlsx", json!([5, 9])),
        ("types-below-header.xlsx", json!([9, 2, 5])),
        ("marked-header.xlsx", json!([5, 1])),
    ] {
        for flags in ["", " --key id", " --table item"] {
            let sandbox = Sandbox::new();
            sandbox.write(name, input(name));
            let told =
                notes(follow_advice(&sandbox, &format!("import game {name} --infer{flags}")));
            assert_has(&told, &["skipped "]);
            let items = sandbox.tables("game")["item"].take();
            let last = items
                .as_object()
                .unwrap()
                .values()
                .map(|item| item.as_object().unwrap().values().next_back());
            assert_eq!(json!(last.collect::<Vec<_>>()), costs, "{name}{flags}");
        }
    }
}

#[test]
fn the_advice_about_rows_near_the_header_works() {
    for rows in [
        "key,name,hp\nKey of it,Shown name,Hit points\nrat,Rat,5\n",
        "key,name,hp\n编号,名字,生命\nstring,string,int\nrat,Rat,5\n",
        "Key of it,Shown name,Hit points\nstring,string,int32\nkey,name,hp\nrat,Rat,5\n",
        "key,name,hp\n# ids,\nrat,Rat,5\n",
        "name,hp\nRat,5\n",
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("rows.csv", rows);
        follow_advice(&sandbox, "import game rows.csv --table monster --infer");
        assert_eq!(
            sandbox.monsters("game"),
            json!({ "rat": { "name": "Rat", "hp": 5 } }),
            "{rows}"
        );
    }
}

#[test]
fn an_entry_that_looks_like_types_comes_back() {
    const SCHEMA: &str = "table.monster.fields.name = 'str'\n";
    let full = Sandbox::with_pack(&format!("{SCHEMA}monster.int.name = 'Int'"));
    let bare = Sandbox::with_pack(SCHEMA);
    bare.import(full.csv(GAME)).success();
    bare.import_as(GAME, "rows.csv", "key,name\nint,Int\n", &["--prune"]).success();
    assert_eq!(bare.monsters(GAME), full.monsters(GAME));
}

#[test]
fn a_truth_that_is_stored_as_a_number_is_true() {
    let sandbox = Sandbox::with_pack("table.monster.fields.flies = 'bool'");
    sandbox.import_as(GAME, "book.ods", input("true-stored-as-2.ods"), &[]).success();
    let flies = ["bat", "owl", "ox"].map(|key| sandbox.monsters(GAME)[key]["flies"].take());
    assert_eq!(flies, [true, true, false]);
}

#[test]
fn ids_between_commas_are_no_number() {
    for schema in ["", "table.item.fields.parts = 'list<u32>'"] {
        let sandbox = Sandbox::with_pack(schema);
        sandbox.write("book.xlsx", input("id-list.xlsx"));
        let told = refusal(sandbox.run(&["import", GAME, "book.xlsx", "--infer"]));
        assert_has(&told, &["E081", "`101,102` may be one number or several"]);
    }
}

#[test]
fn the_formats_of_an_xls_file_count() {
    let import = |fields: &str| {
        let sandbox = Sandbox::with_pack(&format!("table.monster.fields = {{ {fields} }}"));
        (sandbox.import_as(GAME, "book.xls", input("formats.xls"), &[]), sandbox)
    };
    assert_has(&refusal(import("hp = 'u8', luck = 'u8', code = 'u8'").0), &["`100%`", "`12.5%`"]);
    let (run, sandbox) = import("hp = 'chance', luck = 'chance', code = 'str'");
    run.success();
    assert_eq!(sandbox.monsters(GAME)["rat"], json!({ "hp": "1/1", "luck": "1/8", "code": "007" }));
}

#[test]
fn a_day_number_or_a_rounded_number_is_no_edit() {
    let sandbox = Sandbox::with_pack(
        "table.monster.fields = { hp = 'dice', seed = 'u64' }\nmonster.rat = { hp = '1d6', seed = 12345678901234567 }",
    );
    assert_has(&refusal(sandbox.import("key,hp\nrat,46028\n")), &["may be a date", "`\"46028\"`"]);
    assert_has(&refusal(sandbox.import("key,seed\nrat,12345678901234500\n")), &["E081"]);
    sandbox.import("key,hp,seed\nrat,\"\"\"46028\"\"\",'12345678901234500\n").success();
}

#[test]
fn a_sign_is_part_of_a_key() {
    let sandbox = Sandbox::with_pack(
        "table.item.fields.name = 'str'\ntable.monster.fields.wields = 'item'\nitem.axe_2.name = 'Axe +2'\n",
    );
    sandbox.write("items.csv", "name\nMace +1\nMace 1\nAK-47\nMr. Pointy\nAxe +2\n");
    sandbox.line("import data/game items.csv --table item --key name").success();
    let items = sandbox.tables(GAME)["item"].take();
    let keys: Vec<_> = items.as_object().unwrap().keys().collect();
    assert_eq!(keys, ["ak_47", "axe_2", "mace_1", "mace_plus_1", "mr_pointy"]);
    for missing in ["Mace -1", "Mace −1", "Mace? 1", "Axe -2"] {
        let told = refusal(sandbox.import(format!("key,wields\norc,{missing}\n")));
        assert_has(&told, &["is not an entry of `item`"]);
    }
    sandbox.import("key,wields\norc,Mace +1\nimp,Mr. Pointy\nelf,Axe +2\n").success();
    let wields = ["orc", "imp", "elf"].map(|key| sandbox.monsters(GAME)[key]["wields"].take());
    assert_eq!(wields, ["mace_plus_1", "mr_pointy", "axe_2"]);
}
