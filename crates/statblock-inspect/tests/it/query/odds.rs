//! The odds of one expression.

use serde_json::json;
use snapbox::{assert_data_eq, str};

use super::{ask, crypt, game};

#[test]
fn long_fractions_give_way_for_people_and_are_whole_for_programs() {
    assert_data_eq!(
        crypt("clamp(1000d6, 1000, 1002)").shown().text,
        str![[r#"
1000  7.06e-777%  1 in 1.42e778
1001  7.06e-774%  1 in 1.42e775
1002  >99.99%     1 in 1.00      ████████████████████

mean: about 1002
median: 1002
spread: 1002 to 1002 (10th to 90th percentile), standard deviation 0
The fractions are long; `--format json` has every digit.

"#]]
    );
    let json = crypt("100d10").shown().json;
    assert_eq!(json[0], json!({ "value": 100, "odds": format!("1/1{}", "0".repeat(100)) }));
}

#[test]
fn a_percentile_that_is_met_exactly_is_not_passed() {
    // In floats, nine tenths sum to a little less than 0.9.
    for (dice, figures) in [
        ("d10", "median: 5\nspread: 1 to 9 "),
        ("d6", "median: 3\nspread: 1 to 6 "),
        ("3d6", "median: 10\nspread: 7 to 14 "),
    ] {
        let text = crypt(dice).shown().text;
        assert!(text.contains(figures), "{text}");
    }
}

#[test]
fn long_values_go_last() {
    assert_data_eq!(
        crypt("trinket().effect").shown().text,
        str![[r#"
2/3  66.67%  1 in 1.5  ████████████████████  identify
1/3  33.33%  1 in 3    ██████████            bolt({ range = 6, damage = 3d6 })

"#]]
    );
}

#[test]
fn negative_numbers_and_floats_have_means() {
    assert_data_eq!(
        crypt("-d2").shown().text,
        str![[r#"
-2  1/2  50%  1 in 2  ████████████████████
-1  1/2  50%  1 in 2  ████████████████████

mean: -3/2 (-1.5)
median: -2
spread: -2 to -1 (10th to 90th percentile), standard deviation 0.5

"#]]
    );
    assert_data_eq!(
        crypt("trinket().mass").shown().text,
        str![[r#"
0.5  2/3  66.67%  1 in 1.5  ████████████████████
1.0  1/3  33.33%  1 in 3    ██████████

mean: about 0.666667
median: 0.5
spread: 0.5 to 1.0 (10th to 90th percentile), standard deviation 0.236

"#]]
    );
}

#[test]
fn a_question_about_a_list_is_explained_by_the_rows_that_answer_it() {
    assert_data_eq!(
        crypt("remains(rat_king).any(|thing| thing.price > 100)").explained().shown().text,
        str![[r#"
false  39/40  97.5%  1 in 1.03  ████████████████████
    39/40  100% of these  no row
true   1/40   2.5%   1 in 40    ▌
    1/40  100% of these  remains row 1 (it = { item = relic, chance = 1/40 })

remains row 1  [..]/rules/loot.toml:54  { from = "monster.drops", chance = "it.chance", then = "it.item" }

"#]]
    );
}

#[test]
fn routes_are_in_the_json() {
    let pack = game(
        "[rule.coin]\nreturns = \"u8\"\none_of = [\n{ id = \"any\", from = \"[1, 2]\", then = \"it\" },\n{ weight = 2, then = 1 }]",
    );
    let json = ask(&pack, "coin()").explained().shown().json;
    let file = "content.toml";
    let fixed = json!({ "rule": "coin", "row": 2, "file": file, "line": 5 });
    let any = json!({ "rule": "coin", "row": 1, "file": file, "line": 4, "id": "any", "it": 1 });
    let routes = json!([
        { "rows": [fixed], "odds": "1/2", "share": "2/3" },
        { "rows": [any], "odds": "1/4", "share": "1/3" },
    ]);
    assert_eq!(json[0], json!({ "value": 1, "odds": "3/4", "routes": routes }));
}

#[test]
fn only_the_likeliest_routes_are_printed() {
    let text = crypt("chest(5) == chest(9)").explained().shown().text;
    assert_eq!(text.matches(" of these ").count(), 24);
    assert_eq!(text.matches("rarer routes, which `--format json` lists").count(), 2);
}

#[test]
fn a_faulty_expression_is_pointed_at() {
    assert_data_eq!(
        crypt("treasure(5) == salev").refusal(),
        str![[r#"
error[E016]: there is no item `salev`
 --> <expression>:1:16
  |
1 | treasure(5) == salev
  |                ^^^^^
  |
  = help: did you mean `salve`?
"#]],
    );
}

#[test]
fn routes_tell_what_they_leave_out() {
    let pack = game(
        "rule.step = { returns = 'u8', one_of = [{ then = 1 }, { then = 2 }] }
         rule.walk = { given = ['steps: u8'], returns = 'u8', let = ['n: u8 = 0'], repeat = { at_most = 'steps', step = ['n = max(n, step())'] }, value = 'n' }",
    );
    let routes = |walk| ask(&pack, walk).explained().shown().text;
    let short = routes("walk(2)");
    assert!(short.contains("1/4  100% of these  step row 1 ×2\n"), "{short}");
    assert!(short.contains("step row 1 → step row 2\n") && !short.contains("`repeat`"), "{short}");
    assert!(routes("walk(200)").contains("inside a `repeat` are too many to list"));
}
