//! `statblock odds`. Its everyday output is held by the test of its page.

use serde_json::json;
use snapbox::str;

use crate::support::Sandbox;

fn odds(sandbox: &Sandbox, args: &[&str]) -> snapbox::cmd::OutputAssert {
    sandbox.run(&[&["odds", "data/crypt"], args].concat())
}

#[test]
fn long_fractions_give_way_for_people_and_are_whole_for_programs() {
    let sandbox = Sandbox::with_samples();
    odds(&sandbox, &["clamp(1000d6, 1000, 1002)"]).success().stdout_eq(str![[r#"
1000  7.06e-777%  1 in 1.42e778
1001  7.06e-774%  1 in 1.42e775
1002  >99.99%     1 in 1.00      ████████████████████

mean: about 1002
median: 1002
spread: 1002 to 1002 (10th to 90th percentile), standard deviation 0
The fractions are long; `--format json` has every digit.

"#]]);
    let json = sandbox.json(&["odds", "data/crypt", "100d10", "--format", "json"]);
    assert_eq!(json[0], json!({ "value": 100, "odds": format!("1/1{}", "0".repeat(100)) }));
}

#[test]
fn a_percentile_that_is_met_exactly_is_not_passed() {
    // In floats, nine tenths sum to a little less than 0.9.
    let sandbox = Sandbox::with_samples();
    for (dice, figures) in [
        ("d10", "median: 5\nspread: 1 to 9 "),
        ("d6", "median: 3\nspread: 1 to 6 "),
        ("3d6", "median: 10\nspread: 7 to 14 "),
    ] {
        let text = sandbox.stdout(&["odds", "data/crypt", dice]);
        assert!(text.contains(figures), "{text}");
    }
}

#[test]
fn long_values_go_last() {
    odds(&Sandbox::with_samples(), &["trinket().effect"]).success().stdout_eq(str![[r#"
2/3  66.67%  1 in 1.5  ████████████████████  identify
1/3  33.33%  1 in 3    ██████████            bolt({ range = 6, damage = 3d6 })

"#]]);
}

#[test]
fn negative_numbers_and_floats_have_means() {
    let sandbox = Sandbox::with_samples();
    odds(&sandbox, &["-d2"]).success().stdout_eq(str![[r#"
-2  1/2  50%  1 in 2  ████████████████████
-1  1/2  50%  1 in 2  ████████████████████

mean: -3/2 (-1.5)
median: -2
spread: -2 to -1 (10th to 90th percentile), standard deviation 0.5

"#]]);
    odds(&sandbox, &["trinket().mass"]).success().stdout_eq(str![[r#"
0.5  2/3  66.67%  1 in 1.5  ████████████████████
1.0  1/3  33.33%  1 in 3    ██████████

mean: about 0.666667
median: 0.5
spread: 0.5 to 1.0 (10th to 90th percentile), standard deviation 0.236

"#]]);
}

#[test]
fn a_question_about_a_list_is_explained_by_the_rows_that_answer_it() {
    let args = ["remains(rat_king).any(|thing| thing.price > 100)", "--explain"];
    odds(&Sandbox::with_samples(), &args).success().stdout_eq(str![[r#"
false  39/40  97.5%  1 in 1.03  ████████████████████
    39/40  100% of these  no row
true   1/40   2.5%   1 in 40    ▌
    1/40  100% of these  remains row 1 (it = { item = relic, chance = 1/40 })

remains row 1  data/crypt/rules/loot.toml:54  { from = "monster.drops", chance = "it.chance", then = "it.item" }

"#]]);
}

#[test]
fn routes_are_in_the_json() {
    let sandbox = Sandbox::with_pack(
        "[rule.coin]\nreturns = \"u8\"\none_of = [\n{ id = \"any\", from = \"[1, 2]\", then = \"it\" },\n{ weight = 2, then = 1 }]",
    );
    let json = sandbox.json(&["odds", "data/game", "coin()", "--explain", "--format", "json"]);
    let file = std::path::Path::new("data/game").join("content.toml");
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
    let sandbox = Sandbox::with_samples();
    let text = sandbox.stdout(&["odds", "data/crypt", "chest(5) == chest(9)", "--explain"]);
    assert_eq!(text.matches(" of these ").count(), 24);
    assert_eq!(text.matches("rarer routes, which `--format json` lists").count(), 2);
}

#[test]
fn a_faulty_expression_is_pointed_at() {
    odds(&Sandbox::with_samples(), &["treasure(5) == salev"]).code(1).stdout_eq("").stderr_eq(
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
fn too_much_work_is_refused() {
    odds(&Sandbox::with_samples(), &["1000000d6"]).code(1).stdout_eq("").stderr_eq(str![[r#"
error[E005]: this expression is past the `odds work` limit of 60000000
 --> <expression>:1:1
  |
1 | 1000000d6
  | ^^^^^^^^^
  |
  = note: `statblock roll PACK EXPR --times 10000` estimates the odds by rolling
  = help: ask about less at once: `.any`, `.count`, `.sum`, `.has` or `.len` of a rule's list costs far less than the whole list, and small dice less than large ones

"#]]);
}

#[test]
fn a_failed_check_is_shown_with_the_odds_that_explain_it() {
    let sandbox = Sandbox::with_samples();
    sandbox.edit("data/crypt/rules/loot.toml", "at_most = \"15%\"", "at_most = \"1%\"");
    let run = odds(&sandbox, &["trinket()"]).code(1).stdout_eq("lens [..]\nember_rod [..]\n");
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("E060"));
}

#[test]
fn a_question_has_its_warnings_and_routes_tell_what_they_leave_out() {
    let sandbox = Sandbox::with_pack(
        "rule.step = { returns = 'u8', one_of = [{ then = 1 }, { then = 2 }] }
         rule.walk = { given = ['steps: u8'], returns = 'u8', let = ['n: u8 = 0'], repeat = { at_most = 'steps', step = ['n = max(n, step())'] }, value = 'n' }",
    );
    for command in ["odds", "roll"] {
        let run = sandbox.run(&[command, "data/game", "d6 > 7/2"]).success();
        assert!(crate::support::printed(run).contains("warning[W005]"));
    }
    let routes = |walk| sandbox.stdout(&["odds", "data/game", walk, "--explain"]);
    let short = routes("walk(2)");
    assert!(short.contains("1/4  100% of these  step row 1 ×2\n"), "{short}");
    assert!(short.contains("step row 1 → step row 2\n") && !short.contains("`repeat`"), "{short}");
    assert!(routes("walk(200)").contains("inside a `repeat` are too many to list"));
}
