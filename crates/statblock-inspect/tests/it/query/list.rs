//! Lists of entries.

use serde_json::{Value as Json, json};
use snapbox::{assert_data_eq, str};
use statblock_core::load::Input;
use statblock_inspect::query::{Approach, List, Selection};

use super::{QUIETLY, game, sample, scenario, told};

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

/// The text, JSON and CSV of a list, or what is told of its refusal.
fn list_by(
    approach: Approach,
    input: &Input,
    selection: Selection,
    columns: &[&str],
) -> Result<(String, Json, String), String> {
    let (scenario, mut csv) = (scenario(input), Vec::new());
    let columns: Vec<String> = columns.iter().map(|column| (*column).to_owned()).collect();
    let list =
        List::of(scenario.pack(), Selection { columns: &columns, ..selection }, approach, QUIETLY)
            .map_err(told)?;
    list.write_csv(&mut csv).unwrap();
    Ok((list.text(), list.json(), String::from_utf8(csv).unwrap()))
}

fn list(
    input: &Input,
    selection: Selection,
    columns: &[&str],
) -> Result<(String, Json, String), String> {
    list_by(Approach::default(), input, selection, columns)
}

fn all(table: &str) -> Selection<'_> {
    Selection { table, ..Selection::default() }
}

fn filtered<'a>(table: &'a str, filter: &'a str) -> Selection<'a> {
    Selection { filter: Some(filter), ..all(table) }
}

fn sorted(sort: &str) -> Selection<'_> {
    Selection { sort: Some(sort), ..all("thing") }
}

fn keys(selection: Selection) -> String {
    let rows = list(&game(THINGS), selection, &[]).unwrap().1;
    rows.as_array().unwrap().iter().map(|row| row["key"].as_str().unwrap()).collect()
}

#[test]
fn json_has_the_key_and_each_column_under_its_text() {
    let undead = filtered("Monster", "traits.has(undead)");
    let json = list(&sample("crypt"), undead, &["key", "level * 2", "it.size"]).unwrap().1;
    let expected = json!([
        { "key": "ash_ghoul", "level * 2": 18, "it.size": "medium" },
        { "key": "ghoul", "level * 2": 12, "it.size": "medium" },
    ]);
    assert_eq!(json, expected);
}

#[test]
fn dice_sort_by_their_means_and_ties_by_key() {
    assert_eq!(keys(sorted("hp")), "bca");
    assert_eq!(keys(Selection { reverse: true, ..sorted("hp") }), "abc");
    assert_eq!(keys(sorted("(hp, -bonus.or(0))")), "cba");
    assert_eq!(keys(sorted("bonus")), "bac");
    assert_eq!(keys(sorted("-bonus.or(0)")), "cba");
    assert_eq!(keys(Selection { reverse: true, ..all("thing") }), "cba");
}

#[test]
fn text_keeps_each_entry_to_a_line() {
    // The snapshot has `/` for each backslash.
    assert_data_eq!(
        list(&game(THINGS), all("thing"), &[]).unwrap().0,
        str![[r#"
key  it.key                            hp     bonus  luck
a    =1+1                              1d100     -2   25%
b    two,/nlines                       2d4     none   25%
c    a key so long that no table has…  2d4        3   25%

3 of 3 entries
Long values are cut; `--column` shows a field whole.

"#]]
    );
}

#[test]
fn csv_has_numbers_as_numbers_and_text_as_text() {
    assert_data_eq!(
        list(&game(THINGS), all("thing"), &[]).unwrap().2,
        str![[r#"
key,it.key,hp,bonus,luck
a,'=1+1,1d100,-2,0.25
b,"two,
lines",2d4,,0.25
c,a key so long that no table has room for it,2d4,3,0.25

"#]]
    );
}

#[test]
fn no_entries_are_an_answer() {
    assert_eq!(keys(filtered("thing", "bonus == 9")), "");
    let text = list(&game(THINGS), filtered("nothing", "level > 1"), &["level + 1"]).unwrap().0;
    assert_eq!(text, "key  level + 1\n\n0 of 0 entries\n");
}

#[test]
fn faulty_questions_are_pointed_at() {
    let refusal = |selection, columns| list(&game(THINGS), selection, columns).unwrap_err();
    assert_data_eq!(
        refusal(filtered("thing", "bonus"), &[]),
        str![[r#"
error[E030]: `--where` needs a condition, and this is `option<i8>`
 --> <expression>:1:1
  |
1 | bonus
  | ^^^^^
  |
  = help: compare it with something, as with `==` or `>=`
"#]]
    );
    assert_data_eq!(
        refusal(all("thing"), &["roll(hp)"]),
        str![[r#"
error[E043]: `--column` can't be random
 --> <expression>:1:1
  |
1 | roll(hp)
  | ^^^^^^^^
  |
  = help: ask for the `odds(…)` of a condition, or the `mean(…)` of a number
"#]]
    );
    assert!(refusal(sorted("bonsu"), &[]).contains("did you mean `bonus`?"));
    assert!(refusal(all("thign"), &[]).contains("did you mean `thing`?"));
}

#[test]
fn columns_run_on_the_real_values() {
    let pack = game(
        "table.item.fields = { price = 'u8', mass = 'u8' }
         item = { gem = { price = 90, mass = 2 }, gas = { price = 1, mass = 0 } }",
    );
    let heavy = list(&pack, filtered("item", "mass > 0"), &["price / mass"]).unwrap().1;
    assert_eq!(heavy, json!([{ "key": "gem", "price / mass": 45 }]));
    let refusal = list(&pack, all("item"), &["price / mass"]).unwrap_err();
    assert!(refusal.contains("divisor is zero") && refusal.contains("`gas`"), "{refusal}");
}
