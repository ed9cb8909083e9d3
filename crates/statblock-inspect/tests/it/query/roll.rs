//! Real draws, and their tallies.

use serde_json::{Value as Json, json};
use snapbox::{assert_data_eq, str};
use statblock_inspect::query::Rolls;

use super::{QUIETLY, game, scenario};

/// The text and the JSON of a tally with the seed 1.
fn tally(expression: &str, times: u64) -> (String, Json) {
    let empty = scenario(&game(""));
    let tally = Rolls::new(empty.pack(), expression, 1).unwrap().tally(times, QUIETLY).unwrap();
    (tally.text(), tally.json())
}

#[test]
fn a_seed_gives_the_draws_of_xoshiro() {
    // The outputs for the seed 0 in the tests of `rand`. A die of 2²⁰ sides takes their top 20 bits.
    let outputs: [u64; 6] = [
        5987356902031041503,
        7051070477665621255,
        6633766593972829180,
        211316841551650330,
        9136120204379184874,
        379361710973160858,
    ];
    let dice = format!("[{}]", ["d1048576"; 6].join(", "));
    let expected = json!({ "seed": 0, "value": outputs.map(|bits| (bits >> 44) + 1) });
    assert_eq!(Rolls::new(scenario(&game("")).pack(), &dice, 0).unwrap().json(), expected);
}

#[test]
fn intervals_hold_the_exact_odds() {
    let json = tally("2d3", 9000).1;
    assert_eq!((&json["estimate"], &json["confidence"]), (&json!(true), &json!(0.95)));
    let holds = |found: &Json, exact: f64, width: f64| {
        let [low, high] = [0, 1].map(|end| found["interval"][end].as_f64().unwrap());
        assert!(low < exact && exact < high && high - low < width, "{found} for {exact}");
    };
    let tally = json["tally"].as_array().unwrap();
    assert_eq!(tally.iter().map(|row| row["count"].as_u64().unwrap()).sum::<u64>(), 9000);
    for (found, ways) in tally.iter().zip([1.0, 2.0, 3.0, 2.0, 1.0]) {
        holds(found, ways / 9.0, 0.02);
    }
    holds(&json["mean"], 4.0, 0.05);
}

#[test]
fn few_rolls_claim_little() {
    // Wilson's interval for n out of n starts at n / (n + 1.96²).
    assert_data_eq!(
        tally("d1", 10).0,
        str![[r#"
value  rolls  share  95% interval
1         10   100%  72.25% to 100%  ████████████████████

mean: about 1
median: 1
spread: 1 to 1 (10th to 90th percentile), standard deviation 0
An estimate from 10 rolls with seed 1. A value that never came up may have odds of up to 27.75%.

"#]]
    );
}

#[test]
fn many_values_fit_a_screen_and_lose_no_roll() {
    for (expression, mark) in [("d1000", " to "), ("(d30, d30)", " more)")] {
        let text = tally(expression, 500).0;
        let lines: Vec<&str> = text.lines().skip(1).take_while(|row| !row.is_empty()).collect();
        let cell = |line: &str, at| {
            line.split("  ").filter(|cell| !cell.is_empty()).nth(at).unwrap().to_owned()
        };
        let rolls = lines.iter().map(|line| cell(line, 1).trim().parse::<u64>().unwrap());
        assert_eq!(rolls.sum::<u64>(), 500, "{text}");
        assert!(lines.len() <= 41 && cell(lines[lines.len() - 1], 0).contains(mark), "{text}");
    }
}

#[test]
fn integers_too_large_for_a_float_keep_their_spread() {
    let (small, large) = (tally("d100", 500).0, tally("9000000000000000000 + d100", 500).0);
    let deviation = |text: &str| text.split_once("standard deviation").unwrap().1.to_owned();
    assert_eq!(deviation(&small), deviation(&large));
    assert_eq!(small.lines().count(), large.lines().count());
}
