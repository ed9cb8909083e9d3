//! Tuples, arrays, named fields, recursive types, integer keys, aliases and rules in fields.

use serde_json::json;

use crate::books::Book;
use crate::support::{Sandbox, assert_has};
use crate::{CONTENT, GAME, refusal};

const SCHEMA: &str = r#"
alias.percent = { type = "u8", max = 100 }
enum.effect.values = [
  "identify",
  "slow: percent",
  "drop: (monster, u32)",
  { name = "bolt", fields = { range = "u8", pierces = { type = "bool", default = false } } },
  "delayed: effect",
]
struct.chain.fields = { next = "option<chain>", link = "u8" }

[table.monster.fields]
effect = "effect"
offset = "[f32; 3]"
cost = "list<(monster, u32)>"
upgrades = "map<u8, effect>"
chain = "option<chain>"
bite = { returns = "u8", default = "1" }
"#;

const IMP: &str = r#"
[monster.imp]
effect = { delayed = { bolt = { range = 6, pierces = true } } }
offset = [0, 1.5, -2]
cost = [["imp", 2], ["imp", 3]]
upgrades = { 3 = { slow = 20 }, 10 = { drop = ["imp", 1] } }
chain = { link = 1, next = { link = 2 } }
bite = "d(4)"
"#;

#[test]
fn each_has_a_plain_cell_and_a_rule_has_none() {
    let csv = Sandbox::with_pack(&format!("{SCHEMA}{IMP}")).csv(GAME);
    assert_eq!(
        csv,
        "key,effect,offset,cost,upgrades,chain\n\
         imp,delayed bolt 6 true,'0.0 1.5 -2.0,imp 2|imp 3,3=slow 20|10=drop imp 1,\"{ next = { link = 2 }, link = 1 }\"\n"
    );
}

#[test]
fn each_comes_back_from_every_format() {
    let full = Sandbox::with_pack(&format!("{SCHEMA}{IMP}"));
    for flags in ["rows.json", "rows.csv", "rows.csv --wide", "rows.xlsx", "rows.xlsx --wide"] {
        let (name, bare) = (flags.split(' ').next().unwrap(), Sandbox::with_pack(SCHEMA));
        full.line(&format!("export {GAME} --out {flags}")).success();
        let bytes = std::fs::read(full.path(name)).unwrap();
        bare.import_as(GAME, name, &bytes, &[]).success();
        assert_eq!(bare.monsters(GAME), full.monsters(GAME), "{flags}");
        full.import_as(GAME, name, &bytes, &[]).success();
        assert_eq!(full.read(CONTENT), format!("{SCHEMA}{IMP}"), "{flags}");
    }
}

#[test]
fn an_edit_leaves_the_entrys_own_rule_alone() {
    let sandbox = Sandbox::with_pack(&format!("{SCHEMA}{IMP}"));
    sandbox.import("key,offset,upgrades.3\nimp,1|2|3,identify\n").success();
    assert_has(&sandbox.read(CONTENT), &["bite = \"d(4)\"", "3 = \"identify\""]);
    assert_eq!(sandbox.monsters(GAME)["imp"]["offset"], json!([1.0, 2.0, 3.0]));
}

#[test]
fn a_wrong_cell_is_refused() {
    let sandbox = Sandbox::with_pack(&format!("{SCHEMA}{IMP}"));
    let endless = "delayed ".repeat(100_000) + "identify";
    for (column, cell, told) in [
        ("offset", "1 2", "write its 3 parts"),
        ("effect", "slow 101", "100"),
        ("effect", &endless, "contains itself"),
        ("chain", "1 2", "contains itself"),
        ("upgrades", "300=identify", "doesn't fit `u8`"),
    ] {
        assert_has(&refusal(sandbox.import(format!("key,{column}\nimp,{cell}\n"))), &[told]);
    }
}

#[test]
fn a_long_list_of_tuples_has_a_sheet_and_its_change_a_line() {
    let long = IMP.replace("[\"imp\", 3]", &["[\"imp\", 3]"; 100].join(", "));
    let sandbox = Sandbox::with_pack(&format!("{SCHEMA}{long}"));
    let mut book = Book::export(&sandbox, &[]);
    assert_eq!(book.rows("monster.cost").len(), 102);
    let report =
        book.set("monster.cost", "imp", "value", "imp 9").import(&sandbox, &[]).success().stdout;
    assert!(report.contains("imp.cost.1: (imp, 2) -> (imp, 9)") && report.len() < 200, "{report}");
}
