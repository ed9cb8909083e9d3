//! Sweeps, and counting tries.

use serde_json::{Value as Json, json};
use snapbox::{assert_data_eq, str};
use statblock_core::model::Method;

use super::crypt;

#[test]
fn each_case_has_the_json_of_its_own_question() {
    let each = (4..=10).map(|depth| {
        json!({ "for": { "depth": depth }, "odds": crypt(&format!("treasure({depth})")).shown().json })
    });
    assert_eq!(crypt("treasure(depth)").each("depth=4..=10").shown().json, each.collect::<Json>());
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
        let json = crypt("1").each(&format!("x={collection}")).shown().json;
        let values = json.as_array().unwrap().iter().map(|case| case["for"]["x"].clone());
        assert_eq!(values.collect::<Json>(), expected, "{collection}");
    }
}

#[test]
fn a_later_name_may_read_an_earlier_one() {
    assert_data_eq!(
        crypt("roll(a.damage)")
            .each("m=monster")
            .each("a=m.attacks.filter(|a| a.element == cold)")
            .shown()
            .text,
        str![[r#"
m          a                                 mean  p10  median  p90  deviation  0                              6
ash_ghoul  { damage = 1d4, element = cold }   2.5    1       2    4       1.12       ├───────●───────┤
ghoul      { damage = 1d4, element = cold }   2.5    1       2    4       1.12       ├───────●───────┤
rat_king   { damage = 1d6, element = cold }   3.5    1       3    6       1.71       ├────────────●────────────┤

● is the mean, and ├─┤ the 10th to the 90th percentile.

"#]]
    );
}

#[test]
fn many_outcomes_give_way_to_the_likeliest() {
    assert_data_eq!(
        crypt("(d(n), 2d2)").each("n=[1, 3]").shown().text,
        str![[r#"
n  outcomes  likeliest
1         3  (1, 3) 50%, (1, 2) 25%, (1, 4) 25%
3         9  (1, 3) 16.67%, (2, 3) 16.67%, (3, 3) 16.67%, (1, 2) 8.33%, (1, 4) 8.33%

`--format csv` has a column for each outcome.

"#]]
    );
}

#[test]
fn what_is_not_random_is_shown_as_it_is() {
    assert_data_eq!(
        crypt("n * n - 2").each("n=0..=2").shown().text,
        str![[r#"
n  value  -2                             2
0     -2  ●
1     -1          ●
2      2                                 ●

"#]]
    );
    assert_data_eq!(
        crypt("name").each("it=item.filter(|i| i.price > 100)").shown().text,
        str![[r#"
it         value
ember_rod  ember rod
relic      relic

"#]]
    );
}

#[test]
fn exact_numbers_are_swept_and_summed_up() {
    assert_data_eq!(
        crypt("d4 * x / 3").each("x=[1.125, 1.5]").shown().text,
        str![[r#"
x       mean    p10  median  p90  deviation  0                              2
1.125  0.938  0.375    0.75  1.5      0.419        ├────────●───────┤
1.5     1.25    0.5       1    2      0.559          ├──────────●───────────┤

● is the mean, and ├─┤ the 10th to the 90th percentile.

"#]]
    );
    assert_data_eq!(
        crypt("d2 * 1.5").shown().text,
        str![[r#"
1.5  1/2  50%  1 in 2  ████████████████████
3    1/2  50%  1 in 2  ████████████████████

mean: 9/4 (2.25)
median: 1.5
spread: 1.5 to 3 (10th to 90th percentile), standard deviation 0.75

"#]]
    );
}

#[test]
fn csv_has_a_row_for_each_case() {
    assert_eq!(
        crypt("d(n) - 3").each("n=[2]").shown().csv,
        "n,mean,p10,median,p90,deviation\n2,-1.5,-2,-2,-1,0.5\n"
    );
    assert_eq!(
        crypt("d(a) > b").each("a=[2, 4]").each("b=[1]").shown().csv,
        "a,b,odds\n2,1,0.5\n4,1,0.75\n"
    );
    assert_eq!(
        crypt("d(n) == 2").each("n=1..=2").until("75%").shown().csv,
        "n,tries,odds\n1,,0\n2,2,0.5\n"
    );
    assert_eq!(crypt("1").each("s=['=A1']").shown().csv, "s,value\n'=A1,1\n");
    assert_eq!(crypt("-d2").shown().csv, "value,odds\n-2,0.5\n-1,0.5\n");
}

#[test]
fn tries_are_counted() {
    let swept = crypt("d(n) == 1").each("n=[2]").until("87.5%").shown().json;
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
    let svg = crypt("d10 <= depth").each("depth=[10, 0, 5]").shown().svg.unwrap();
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
    let svg = crypt("d2 * a > b").each("a=0..=1").each("b=0..=1").shown().svg.unwrap();
    let shades = attributes(&svg, "rect", "fill-opacity");
    assert!(shades[..2] == [0.0, 0.0] && shades[2] > shades[3] && shades[3] > 0.0, "{svg}");
}

#[test]
fn text_stays_text_in_a_chart() {
    let svg = crypt("d6").each("s=['<script>&']").shown().svg.unwrap();
    assert!(svg.contains(">&lt;script&gt;&amp;</text>") && !svg.contains("<script"), "{svg}");
}

#[test]
fn the_first_case_that_is_too_much_work_is_named() {
    let sweep = crypt("d(n)").each("n=[1, 900000000, 2, 1000000000]");
    assert_data_eq!(
        sweep.by(Method::Exact).refusal(),
        str![[r#"
error[E005]: with n = 900000000, this expression is past the `odds work` limit of 60000000
 --> <expression>:1:1
  |
1 | d(n)
  | ^^^^
  |
  = note: without `--method exact`, a less exact method would answer
  = help: the work went into the odds of each total of many or large dice; `mean(…)` of them costs far less
"#]]
    );
}

#[test]
fn wrong_sweeps_are_refused() {
    for (question, message) in [
        (crypt("n").each("n=5"), "`--for` needs a collection"),
        (crypt("n").each("n=chest(1)"), "`--for` can't be random"),
        (crypt("n").each("n=item.filter(|i| i.price > 999)"), "has no values"),
        (crypt("n").each("n=[1]").each("N=[2]"), "gives `n` twice"),
        (crypt("treasure(n)").each("n=1..=300"), "E056"),
        (crypt("a").each("a=1..=1000").each("b=1..=1000"), "`sweep cases` limit"),
        (crypt("a").each("a=1..=1000000000"), "E005"),
        (crypt("name").each("it=item"), "a chart needs a number"),
        (crypt("d6").each("n=[1]").until("90%"), "`--until` needs a condition"),
        (crypt("spawn(20)").each("max_depth=1..=2"), "`--set 'const.max_depth = n'"),
    ] {
        let refusal = question.refusal();
        assert!(refusal.contains(message), "{message}: {refusal}");
    }
}

#[test]
fn values_may_be_typed_as_a_list() {
    for (expression, axis, last) in [
        ("m.level", "m=rat,bat", "bat,2"),
        ("n", "n=1,5", "5,5"),
        ("chance(p)", "p=10%,50%", "0.5,0.5"),
        ("d2 == 1 && b", "b=bool", "true,0.5"),
    ] {
        let csv = crypt(expression).each(axis).shown().csv;
        assert!(csv.lines().last().unwrap().to_lowercase().starts_with(last), "{csv}");
    }
}
