//! A message that names a flag gives advice that works when it is followed.

use serde_json::json;

use crate::GAME;
use crate::support::{Sandbox, follow_advice};

const SCHEMA: &str = "table.monster.fields = { name = 'option<str>', hp = 'f32' }\n";

#[test]
fn the_advice_of_a_refusal_leads_to_the_right_entries() {
    let cases: [(&str, &[u8], &str); 13] = [
        ("rows.csv", b"name,hp\nRat,5\n", "--key"),
        ("rows.csv", b"key,hp,colour\nrat,5,red\n", "--ignore"),
        ("rows.csv", b"key,hp\n# vermin\nrat,5\n", "--comment"),
        ("rows.csv", b"a,b,c\nkey,name,hp\nrat,Rat,5\n", "--header"),
        ("rows.csv", b"key,name,hp\nstr,str,int\nID,Shown,Life\nrat,Rat,5\n", "--skip"),
        ("rows.tsv", b"key\thp\nrat\t5.000\n", "--decimal"),
        ("rows.csv", b"k\0e\0y\0,\0h\0p\0\n\0r\0a\0t\0,\x005\0", "--encoding"),
("rows.json", br#"[{ "key": "rat", "hp": 5 }, { "hp": 1 }]"#, "--skip"),
("rows.yml", b"[{ id: rat, hp: 5 }, { id: a, hp: 5 }, { id: b, hp: 5 }, { id: c, hp: 5 }, { name: d, hp: 5 }]", "--key"),
        ("rows.json", br#"[{ "name": "Rat", "hp": 5 }]"#, "--key"),
        ("rows.json", br#"[{ "key": "rat", "hp": 5, "colour": "red" }]"#, "--ignore"),
        ("rows.cdb", br#"{ "sheets": [{ "lines": [{ "key": "rat", "hp": 5 }, { "key": "bat", "hp": 1 }] }], "types": [] }"#, "--rows"),
        ("rows.yml", b"data:\n  all:\n    - { key: rat, hp: 5 }\n    - { key: bat, hp: 1 }\nversion: 1\n", "--rows"),
    ];
    for (name, bytes, flag) in cases {
        let (sandbox, shown) = (Sandbox::with_pack(SCHEMA), String::from_utf8_lossy(bytes));
        sandbox.write(name, bytes);
        let line = format!("import {GAME} {name} --table monster");
        let told = sandbox.line(&line).failure().stderr;
        assert!(told.contains(&format!("`{flag} ")), "{shown}\n{told}");
        follow_advice(&sandbox, &line);
        assert_eq!(sandbox.monsters(GAME)["rat"]["hp"], json!(5.0), "{shown}");
    }
}

#[test]
fn the_advice_about_a_long_table_works() {
    let sandbox = Sandbox::with_pack(&format!("{SCHEMA}monster.rat.hp = 1"));
    sandbox.write("drops.csv", "monster,gold\nrat,1\nrat,2\n");
    let told = sandbox.line("import data/game drops.csv --table drops --infer").failure().stderr;
    let flags = told.split('`').find(|quoted| quoted.contains("--into")).expect(&told);
    sandbox.line(&format!("import data/game drops.csv --infer {flags}")).success();
    assert_eq!(sandbox.monsters(GAME)["rat"]["drops"], json!([1, 2]));
}
