//! Answers that are not exact say so, in every format.

use serde_json::json;
use snapbox::{assert_data_eq, str};
use statblock_core::model::Method::{Estimate, Exact, Numeric};
use statblock_inspect::query::{Approach, Tries};

use super::{QUIETLY, ask, crypt, game, sample, scenario};

#[test]
fn numeric_odds_are_never_fractions() {
    let shown = crypt("d3 == 1").by(Numeric).shown();
    assert_data_eq!(
        shown.text,
        str![[r#"
false  ≈ 66.67%  ≈ 1 in 1.5  ████████████████████
true   ≈ 33.33%  ≈ 1 in 3    ██████████

≈ is numeric: worked out in floating point, and right to nine digits.

"#]]
    );
    assert_eq!(
        shown.json[1],
        json!({ "value": true, "odds": "0.333333333333", "method": "numeric" })
    );
    assert_eq!(
        shown.csv,
        "value,odds,method\nfalse,0.666666666667,numeric\ntrue,0.333333333333,numeric\n"
    );
    assert!(shown.svg.unwrap().contains("<title>d3 == 1 (≈ numeric)</title>"));
    assert_data_eq!(
        crypt("trinket()").by(Numeric).explained().shown().json[0]["routes"][0]["odds"].to_string(),
        r#""0.666666666667""#
    );
}

#[test]
fn an_estimate_has_its_interval() {
    let shown = crypt("d2").by(Estimate).times(1000).shown();
    assert_data_eq!(
        shown.text,
        str![[r#"
1  51% ± 4  ≈ 1 in 1.95  ████████████████████
2  49% ± 4  ≈ 1 in 2.05  ███████████████████▏

mean: 1.49 ± 0.04
median: ≈ 1
spread: ≈ 1 to 2 (10th to 90th percentile), standard deviation ≈ 0.5
An estimate from 1000 rolls with seed 0; ± is its 95% interval.

"#]]
    );
    let one = &shown.json[0];
    let share: f64 = one["odds"].as_str().unwrap().parse().unwrap();
    let [low, high] = ["low", "high"].map(|end| one[end].as_f64().unwrap());
    assert!(
        one["method"] == "estimate" && low < share && share < high && high - low < 0.07,
        "{one}"
    );
    assert!(shown.csv.starts_with("value,odds,method,low,high\n1,0."), "{}", shown.csv);
    assert!(shown.svg.unwrap().contains("<title>d2 (estimate)</title>"));
    assert!(crypt("d2").by(Estimate).times(10).explained().refusal().contains("has no routes"));
}

#[test]
fn each_case_of_a_sweep_gets_the_best_method_for_it() {
    let pack = game(
        "[rule.lasts]
         given = ['rounds: u16', 'sides: u32']
         returns = 'bool'
         let = ['hp: i32 = 3']
         repeat = { at_most = 'min(rounds, 10000)', until = 'hp <= 0', step = ['hp = max(hp - (if d(1000003) < 300 { 1 } else { 0 }), 0)'] }
         value = 'hp > 0 && d(sides) % 2 == 0'",
    );
    let shown = ask(&pack, "lasts(c.0, c.1)")
        .each("c=[(1, 2), (10000, 2), (1, 1000000000)]")
        .times(100)
        .shown();
    let methods: Vec<_> =
        (0..3).map(|case| shown.json[case]["odds"][0]["method"].clone()).collect();
    assert_eq!(methods, [json!(null), json!("numeric"), json!("estimate")]);
    assert_data_eq!(
        shown.text,
        str![[r#"
c                    odds
(1, 2)                50%  ███████████████████▋
(10000, 2)       ≈ 21.27%  ████████▍
(1, 1000000000)  51% ± 10  ████████████████████

≈ is numeric: worked out in floating point, and right to nine digits.
An estimate from 100 rolls with seed 0; ± is its 95% interval.

"#]]
    );
    assert!(
        shown.csv.starts_with("c,odds,method,low,high\n\"'(1, 2)\",0.5,exact,,\n"),
        "{}",
        shown.csv
    );
}

#[test]
fn one_method_alone_may_be_refused() {
    assert_data_eq!(
        ask(&sample("arena"), "wins(novice, wolf)").by(Exact).refusal(),
        str![[r#"
error[E005]: this expression is past the `odds work` limit of 60000000
 --> <expression>:1:1
  |
1 | wins(novice, wolf)
  | ^^^^^^^^^^^^^^^^^^
  |
  = note: without `--method exact`, a less exact method would answer
  = help: the work went into the `repeat` of `wins`; it grows with `at_most`, and with the values that the assigned names can have together
"#]]
    );
}

#[test]
fn many_numbers_are_grouped_and_a_mean_is_as_exact_as_it_can_be() {
    assert_data_eq!(
        crypt("100d6").by(Numeric).shown().text,
        str![[r#"
100 to 269  ≈ 9.47e-5%   ≈ 1 in 1056321
270 to 278  ≈ 0.00112%   ≈ 1 in 88993.9
279 to 287  ≈ 0.0104%    ≈ 1 in 9610.66
288 to 296  ≈ 0.0715%    ≈ 1 in 1398        ▏
297 to 305  ≈ 0.368%     ≈ 1 in 271.88      ▍
306 to 314  ≈ 1.42%      ≈ 1 in 70.26       █▍
315 to 323  ≈ 4.17%      ≈ 1 in 24          ████▏
324 to 332  ≈ 9.26%      ≈ 1 in 10.8        █████████▏
333 to 341  ≈ 15.66%     ≈ 1 in 6.39        ███████████████▌
342 to 350  ≈ 20.21%     ≈ 1 in 4.95        ████████████████████
351 to 359  ≈ 19.91%     ≈ 1 in 5.02        ███████████████████▊
360 to 368  ≈ 14.97%     ≈ 1 in 6.68        ██████████████▉
369 to 377  ≈ 8.59%      ≈ 1 in 11.65       ████████▌
378 to 386  ≈ 3.75%      ≈ 1 in 26.68       ███▊
387 to 395  ≈ 1.24%      ≈ 1 in 80.53       █▎
396 to 404  ≈ 0.311%     ≈ 1 in 321.55      ▎
405 to 413  ≈ 0.0586%    ≈ 1 in 1707.08
414 to 422  ≈ 0.00825%   ≈ 1 in 12125.51
423 to 431  ≈ 0.000861%  ≈ 1 in 116120.54
432 to 600  ≈ 6.99e-5%   ≈ 1 in 1430000.41

mean: ≈ 350
median: ≈ 350
spread: ≈ 328 to 372 (10th to 90th percentile), standard deviation ≈ 17.08
≈ is numeric: worked out in floating point, and right to nine digits.

"#]]
    );
    let rolled = crypt("d(1000000000) + 1").times(500).shown().text;
    assert!(rolled.contains("mean: 1000000003/2 (") && rolled.contains("median: ≈ "), "{rolled}");
}

#[test]
fn tries_say_how_sure_they_are() {
    let crypt = scenario(&sample("crypt"));
    let tries = |condition, method| {
        let approach = Approach { method: Some(method), times: Some(1000), seed: 0 };
        Tries::until(crypt.pack(), condition, "90%".parse().unwrap(), approach, QUIETLY).unwrap()
    };
    assert_eq!(tries("d200 <= 3", Exact).json(), json!({ "tries": 153 }));
    assert_eq!(tries("d6 == 7", Exact).json(), json!({ "tries": null }));
    assert_eq!(tries("d200 <= 3", Numeric).json(), json!({ "tries": 153, "method": "numeric" }));
    let rolled = tries("d200 <= 3", Estimate).json();
    assert!(rolled["low"].as_u64() < Some(153) && Some(153) < rolled["high"].as_u64(), "{rolled}");
    assert_data_eq!(
        tries("d1000000 == 1", Estimate).text(),
        str![[r#"
601 or more tries give a chance of 90% that it holds at least once
each try: 0.0% ± 0.4 (in no roll)
An estimate from 1000 rolls with seed 0; ± is its 95% interval.

"#]]
    );
}
