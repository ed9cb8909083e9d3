//! `statblock odds --for` and `--until`. Everyday output is held by the tests of their pages.

use serde_json::{Value as Json, json};
use snapbox::str;

use crate::support::{Sandbox, printed};

fn odds(args: &[&str]) -> snapbox::cmd::OutputAssert {
    Sandbox::with_samples().run(&[&["odds", "data/crypt"], args].concat())
}

fn formatted(args: &[&str], format: &str) -> String {
    printed(odds(&[args, &["--format", format]].concat()).success())
}

fn odds_json(args: &[&str]) -> Json {
    serde_json::from_str(&formatted(args, "json")).unwrap()
}

#[test]
fn each_case_has_the_json_of_its_own_question() {
    let each = (4..=10).map(|depth| {
        json!({ "for": { "depth": depth }, "odds": odds_json(&[&format!("treasure({depth})")]) })
    });
    assert_eq!(odds_json(&["treasure(depth)", "--for", "depth=4..=10"]), each.collect::<Json>());
}

#[test]
fn any_collection_is_swept() {
    for (collection, expected) in [
        ("-1..=1", json!([-1, 0, 1])),
        ("[5, 1, max_depth]", json!([5, 1, 20])),
        ("element", json!(["physical", "fire", "cold"])),
        ("monster.filter(|m| m.level > 5)", json!(["ash_ghoul", "ghoul"])),
        ("monster::rat_king.traits", json!(["animal", "lord"])),
        ("monster::ash_ghoul.resists", json!([["fire", 100], ["cold", 50]])),
    ] {
        let json = odds_json(&["1", "--for", &format!("x={collection}")]);
        let values = json.as_array().unwrap().iter().map(|case| case["for"]["x"].clone());
        assert_eq!(values.collect::<Json>(), expected, "{collection}");
    }
}

#[test]
fn a_later_name_may_read_an_earlier_one() {
    let args = [
        "roll(a.damage)",
        "--for",
        "m=monster",
        "--for",
        "a=m.attacks.filter(|a| a.element == cold)",
    ];
    odds(&args).success().stdout_eq(str![[r#"
m          a                                 mean  p10  median  p90  deviation  0                              6
ash_ghoul  { damage = 1d4, element = cold }   2.5    1       2    4       1.12       ├───────●───────┤
ghoul      { damage = 1d4, element = cold }   2.5    1       2    4       1.12       ├───────●───────┤
rat_king   { damage = 1d6, element = cold }   3.5    1       3    6       1.71       ├────────────●────────────┤

● is the mean, and ├─┤ the 10th to the 90th percentile.

"#]]);
}

#[test]
fn many_outcomes_give_way_to_the_likeliest() {
    odds(&["(d(n), 2d2)", "--for", "n=[1, 3]"]).success().stdout_eq(str![[r#"
n  outcomes  likeliest
1         3  (1, 3) 50%, (1, 2) 25%, (1, 4) 25%
3         9  (1, 3) 16.67%, (2, 3) 16.67%, (3, 3) 16.67%, (1, 2) 8.33%, (1, 4) 8.33%

`--format csv` has a column for each outcome.

"#]]);
}

#[test]
fn what_is_not_random_is_shown_as_it_is() {
    odds(&["n * n - 2", "--for", "n=0..=2"]).success().stdout_eq(str![[r#"
n  value  -2                             2
0     -2  ●
1     -1          ●
2      2                                 ●

"#]]);
    odds(&["name", "--for", "it=item.filter(|i| i.price > 100)"]).success().stdout_eq(str![[r#"
it         value
ember_rod  ember rod
relic      relic

"#]]);
}

#[test]
fn exact_numbers_are_swept_and_summed_up() {
    odds(&["d4 * x / 3", "--for", "x=[1.125, 1.5]"]).success().stdout_eq(str![[r#"
x       mean    p10  median  p90  deviation  0                              2
1.125  0.938  0.375    0.75  1.5      0.419        ├────────●───────┤
1.5     1.25    0.5       1    2      0.559          ├──────────●───────────┤

● is the mean, and ├─┤ the 10th to the 90th percentile.

"#]]);
    odds(&["d2 * 1.5"]).success().stdout_eq(str![[r#"
1.5  1/2  50%  1 in 2  ████████████████████
3    1/2  50%  1 in 2  ████████████████████

mean: 9/4 (2.25)
median: 1.5
spread: 1.5 to 3 (10th to 90th percentile), standard deviation 0.75

"#]]);
}

#[test]
fn csv_has_a_row_for_each_case() {
    let csv = |args: &[&str]| formatted(args, "csv");
    assert_eq!(
        csv(&["d(n) - 3", "--for", "n=[2]"]),
        "n,mean,p10,median,p90,deviation\n2,-1.5,-2,-2,-1,0.5\n"
    );
    assert_eq!(
        csv(&["d(a) > b", "--for", "a=[2, 4]", "--for", "b=[1]"]),
        "a,b,odds\n2,1,0.5\n4,1,0.75\n"
    );
    assert_eq!(
        csv(&["d(n) == 2", "--for", "n=1..=2", "--until", "75%"]),
        "n,tries,odds\n1,,0\n2,2,0.5\n"
    );
    assert_eq!(csv(&["1", "--for", "s=['=A1']"]), "s,value\n'=A1,1\n");
    assert_eq!(csv(&["-d2"]), "value,odds\n-2,0.5\n-1,0.5\n");
}

#[test]
fn tries_are_counted() {
    assert_eq!(odds_json(&["d200 <= 3", "--until", "90%"]), json!({ "tries": 153 }));
    assert_eq!(odds_json(&["d6 == 7", "--until", "1/2"]), json!({ "tries": null }));
    let swept = odds_json(&["d(n) == 1", "--for", "n=[2]", "--until", "87.5%"]);
    assert_eq!(swept, json!([{ "for": { "n": 2 }, "tries": 3 }]));
}

/// The values of `attribute` in each `element` of a chart.
fn attributes(svg: &str, element: &str, attribute: &str) -> Vec<f64> {
    let (element, attribute) = (format!("<{element} "), format!("{attribute}=\""));
    let values = svg.split(&element).skip(1).filter_map(|rest| {
        let tag = rest.split_once('>')?.0;
        tag.split_once(&attribute)?.1.split_once('"')?.0.parse().ok()
    });
    values.collect()
}

#[test]
fn a_curve_is_drawn_to_the_scale_of_its_axes() {
    let svg = formatted(&["d10 <= depth", "--for", "depth=[10, 0, 5]"], "svg");
    assert_eq!(attributes(&svg, "circle", "cx"), [72.0, 332.0, 592.0]);
    assert_eq!(attributes(&svg, "circle", "cy"), [348.0, 198.0, 48.0]);
    for text in [
        r#"y="48" dy="4" text-anchor="end">100%<"#,
        r#"x="592" y="367" text-anchor="middle">10<"#,
        ">depth</text>",
        ">odds</text>",
        "<title>d10 &lt;= depth</title>",
    ] {
        assert!(svg.contains(text), "{text} in {svg}");
    }
}

#[test]
fn a_grid_is_a_heat_map() {
    let svg = formatted(&["d2 * a > b", "--for", "a=0..=1", "--for", "b=0..=1"], "svg");
    let shades = attributes(&svg, "rect", "fill-opacity");
    assert!(shades[..2] == [0.0, 0.0] && shades[2] > shades[3] && shades[3] > 0.0, "{svg}");
}

#[test]
fn text_stays_text_in_a_chart() {
    let svg = formatted(&["d6", "--for", "s=['<script>&']"], "svg");
    assert!(svg.contains(">&lt;script&gt;&amp;</text>") && !svg.contains("<script"), "{svg}");
}

#[test]
fn the_first_case_that_is_too_much_work_is_named() {
    odds(&["d(n)", "--for", "n=[1, 900000000, 2, 1000000000]"])
        .code(1)
        .stdout_eq("")
        .stderr_eq(str![[r#"
error[E005]: with n = 900000000, this expression is past the `odds work` limit of 60000000
 --> <expression>:1:1
  |
1 | d(n)
  | ^^^^
  |
  = note: `statblock roll PACK EXPR --times 10000` estimates the odds by rolling
  = help: ask about less at once: `.any`, `.count`, `.sum`, `.has` or `.len` of a rule's list costs far less than the whole list, and small dice less than large ones

"#]]);
}

#[test]
fn wrong_sweeps_are_refused() {
    for (args, code, message) in [
        (&["n", "--for", "1..=3"][..], 2, "write a name, `=` and its values"),
        (&["n", "--for", "n=5"], 1, "`--for` needs a collection"),
        (&["n", "--for", "n=chest(1)"], 1, "`--for` can't be random"),
        (&["n", "--for", "n=item.filter(|i| i.price > 999)"], 2, "has no values"),
        (&["n", "--for", "n=[1]", "--for", "N=[2]"], 2, "gives `n` twice"),
        (&["treasure(n)", "--for", "n=1..=300"], 1, "E056"),
        (&["a", "--for", "a=1..=1000", "--for", "b=1..=1000"], 1, "`sweep cases` limit"),
        (&["a", "--for", "a=1..=1000000000"], 1, "E005"),
        (&["name", "--for", "it=item", "--format", "svg"], 2, "a chart needs a number"),
        (&["d6", "--for", "n=[1]", "--explain"], 2, "cannot be used with"),
        (&["d6", "--until", "90%"], 1, "`--until` needs a condition"),
        (&["d6 == 1", "--until", "90"], 2, "invalid value '90'"),
    ] {
        let output = printed(odds(args).code(code).stdout_eq(""));
        assert!(output.contains(message), "{args:?}: {output}");
    }
}

#[test]
fn values_may_be_typed_as_a_list_and_a_constant_is_not_swept() {
    let sandbox = Sandbox::with_samples();
    for (expression, axis, last) in [
        ("m.level", "m=rat,bat", "bat,2"),
        ("n", "n=1,5", "5,5"),
        ("chance(p)", "p=10%,50%", "0.5,0.5"),
        ("d2 == 1 && b", "b=bool", "true,0.5"),
    ] {
        let csv =
            sandbox.stdout(&["odds", "data/crypt", expression, "--for", axis, "--format", "csv"]);
        assert!(csv.lines().last().unwrap().to_lowercase().starts_with(last), "{csv}");
    }
    let constant = sandbox.run(&["odds", "data/crypt", "spawn(20)", "--for", "max_depth=1..=2"]);
    assert!(crate::support::printed(constant.code(2)).contains("can't change the constant"));
}
