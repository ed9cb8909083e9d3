//! `statblock list`. Its everyday output is held by the test of the page on balancing.

use serde_json::json;
use snapbox::str;

use crate::support::{Sandbox, printed};

const THINGS: &str = r#"
[table.thing.fields]
key = "str"
hp = "dice"
bonus = "option<i8>"
luck = { type = "chance", default = "1/4" }

[thing.a]
key = "=1+1"
hp = "1d100"
bonus = -2

[thing.b]
key = "two,\nlines"
hp = "2d4"

[thing.c]
key = "a key so long that no table has room for it"
hp = "2d4"
bonus = 3

[table.nothing.fields]
level = "u8"
"#;

fn list(args: &[&str]) -> snapbox::cmd::OutputAssert {
    Sandbox::with_pack(THINGS).run(&[&["list", "data/game"], args].concat())
}

fn keys(args: &[&str]) -> String {
    let json = printed(list(&[&["thing", "--format", "json"], args].concat()).success());
    let rows: Vec<serde_json::Value> = serde_json::from_str(&json).unwrap();
    rows.iter().map(|row| row["key"].as_str().unwrap()).collect()
}

#[test]
fn json_has_the_key_and_each_column_under_its_text() {
    let json = Sandbox::with_samples().json(&[
        "list",
        "data/crypt",
        "Monster",
        "--where",
        "traits.has(undead)",
        "--column",
        "key",
        "--column",
        "level * 2",
        "--column",
        "it.size",
        "--format",
        "json",
    ]);
    let expected = json!([
        { "key": "ash_ghoul", "level * 2": 18, "it.size": "medium" },
        { "key": "ghoul", "level * 2": 12, "it.size": "medium" },
    ]);
    assert_eq!(json, expected);
}

#[test]
fn dice_sort_by_their_means_and_ties_by_key() {
    assert_eq!(keys(&["--sort", "hp"]), "bca");
    assert_eq!(keys(&["--sort", "hp", "--reverse"]), "abc");
    assert_eq!(keys(&["--sort", "(hp, -bonus.or(0))"]), "cba");
    assert_eq!(keys(&["--sort", "bonus"]), "bac");
    assert_eq!(keys(&["--sort", "-bonus.or(0)"]), "cba");
    assert_eq!(keys(&["--reverse"]), "cba");
}

#[test]
fn text_keeps_each_entry_to_a_line() {
    // The snapshot has `/` for each backslash.
    list(&["thing"]).success().stdout_eq(str![[r#"
key  it.key                            hp     bonus  luck
a    =1+1                              1d100     -2   25%
b    two,/nlines                       2d4     none   25%
c    a key so long that no table has…  2d4        3   25%

3 of 3 entries
Long values are cut; `--column` shows a field whole.

"#]]);
}

#[test]
fn csv_has_numbers_as_numbers_and_text_as_text() {
    list(&["thing", "--format", "csv"]).success().stdout_eq(str![[r#"
key,it.key,hp,bonus,luck
a,'=1+1,1d100,-2,0.25
b,"two,
lines",2d4,,0.25
c,a key so long that no table has room for it,2d4,3,0.25

"#]]);
}

#[test]
fn no_entries_are_an_answer() {
    assert_eq!(keys(&["--where", "bonus == 9"]), "");
    list(&["nothing", "--where", "level > 1", "--column", "level + 1"]).success().stdout_eq(str![
        [r#"
key  level + 1

0 of 0 entries

"#]
    ]);
}

#[test]
fn faulty_questions_are_pointed_at() {
    list(&["thing", "--where", "bonus"]).code(1).stdout_eq("").stderr_eq(str![[r#"
error[E030]: `--where` needs a condition, and this is `option<i8>`
 --> <expression>:1:1
  |
1 | bonus
  | ^^^^^
  |
  = help: compare it with something, as with `==` or `>=`

"#]]);
    list(&["thing", "--column", "roll(hp)"]).code(1).stdout_eq("").stderr_eq(str![[r#"
error[E043]: `--column` can't be random
 --> <expression>:1:1
  |
1 | roll(hp)
  | ^^^^^^^^
  |
  = help: `statblock odds PACK EXPR --for it=thing` gives each entry's odds

"#]]);
    assert!(printed(list(&["thing", "--sort", "bonsu"]).code(1)).contains("did you mean `bonus`?"));
    assert!(printed(list(&["thign"]).code(2)).contains("did you mean `thing`?"));
}

#[test]
fn columns_run_on_the_real_values() {
    let sandbox = Sandbox::with_pack(
        "table.item.fields = { price = 'u8', mass = 'u8' }
         item = { gem = { price = 90, mass = 2 }, gas = { price = 1, mass = 0 } }",
    );
    let ratio = ["list", "data/game", "item", "--column", "price / mass", "--format", "json"];
    let heavy = sandbox.json(&[&ratio[..], &["--where", "mass > 0"]].concat());
    assert_eq!(heavy, json!([{ "key": "gem", "price / mass": 45 }]));
    let refusal = printed(sandbox.run(&ratio).code(1));
    assert!(refusal.contains("divisor is zero") && refusal.contains("`gas`"), "{refusal}");
}
