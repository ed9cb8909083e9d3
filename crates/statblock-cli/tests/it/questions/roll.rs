//! `statblock roll`.

use serde_json::{Value as Json, json};
use snapbox::str;

use crate::support::{Sandbox, printed};

fn roll(args: &[&str]) -> snapbox::cmd::OutputAssert {
    Sandbox::with_samples().run(&[&["roll", "data/crypt"], args].concat())
}

fn roll_json(args: &[&str]) -> Json {
    serde_json::from_str(&printed(roll(&[args, &["--format", "json"]].concat()).success())).unwrap()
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
    let expected = json!({ "seed": 0, "value": outputs.map(|it| (it >> 44) + 1) });
    assert_eq!(roll_json(&[&dice, "--seed", "0"]), expected);
}

#[test]
fn a_new_seed_is_told_and_rolls_the_same_again() {
    let run = roll(&["(d1000000000, chest(1))"]).success();
    let output = run.get_output();
    let note = String::from_utf8_lossy(&output.stderr);
    let seed = note.split([' ', '`']).nth(2).unwrap();
    roll(&["(d1000000000, chest(1))", "--seed", seed]).stdout_eq(&output.stdout[..]).stderr_eq("");
    roll(&["1 + 1"]).success().stdout_eq("2\n").stderr_eq("");
}

#[test]
fn intervals_hold_the_exact_odds() {
    let json = roll_json(&["2d3", "--times", "9000", "--seed", "1"]);
    assert_eq!((&json["estimate"], &json["confidence"]), (&json!(true), &json!(0.95)));
    let holds = |found: &Json, exact: f64, width: f64| {
        let [low, high] = [0, 1].map(|end| found["interval"][end].as_f64().unwrap());
        assert!(low < exact && exact < high && high - low < width, "{found} for {exact}");
    };
    let tally = json["tally"].as_array().unwrap();
    assert_eq!(tally.iter().map(|it| it["count"].as_u64().unwrap()).sum::<u64>(), 9000);
    for (found, ways) in tally.iter().zip([1.0, 2.0, 3.0, 2.0, 1.0]) {
        holds(found, ways / 9.0, 0.02);
    }
    holds(&json["mean"], 4.0, 0.05);
}

#[test]
fn few_rolls_claim_little() {
    // Wilson's interval for n out of n starts at n / (n + 1.96²).
    roll(&["d1", "--times", "10", "--seed", "1"]).success().stdout_eq(str![[r#"
value  rolls  share  95% interval
1         10   100%  72.25% to 100%  ████████████████████

mean: about 1
median: 1
spread: 1 to 1 (10th to 90th percentile), standard deviation 0
An estimate from 10 rolls with seed 1. A value that never came up may have odds of up to 27.75%.

"#]]);
}

#[test]
fn many_values_fit_a_screen_and_lose_no_roll() {
    for (expression, mark) in [("d1000", " to "), ("(d30, d30)", " more)")] {
        let text = printed(roll(&[expression, "--times", "500", "--seed", "1"]).success());
        let lines: Vec<&str> = text.lines().skip(1).take_while(|it| !it.is_empty()).collect();
        let cell = |line: &str, at| {
            line.split("  ").filter(|it| !it.is_empty()).nth(at).unwrap().to_owned()
        };
        let rolls = lines.iter().map(|line| cell(line, 1).trim().parse::<u64>().unwrap());
        assert_eq!(rolls.sum::<u64>(), 500, "{text}");
        assert!(lines.len() <= 41 && cell(lines[lines.len() - 1], 0).contains(mark), "{text}");
    }
}

#[test]
fn integers_too_large_for_a_float_keep_their_spread() {
    let tally = |dice| printed(roll(&[dice, "--times", "500", "--seed", "1"]).success());
    let (small, large) = (tally("d100"), tally("9000000000000000000 + d100"));
    let deviation = |text: &str| text.split_once("standard deviation").unwrap().1.to_owned();
    assert_eq!(deviation(&small), deviation(&large));
    assert_eq!(small.lines().count(), large.lines().count());
}

#[test]
fn wrong_rolls_are_refused() {
    roll(&["d6", "--times", "0"]).code(2).stdout_eq("");
    assert!(printed(roll(&["chets(1)"]).code(1)).contains("did you mean `chest`?"));
}
