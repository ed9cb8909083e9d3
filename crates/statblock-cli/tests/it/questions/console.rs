//! The flags of the questions, their exit codes, and what goes to which stream.

use crate::support::{Sandbox, printed};

#[test]
fn wrong_flags_and_faulty_questions_have_their_exit_codes() {
    let sandbox = Sandbox::with_samples();
    for (command, args, code, message) in [
        ("odds", &["n", "--for", "1..=3"][..], 2, "write a name, `=` and its values"),
        ("odds", &["n", "--for", "n=[1]", "--for", "N=[2]"], 2, "gives `n` twice"),
        ("odds", &["n", "--for", "n=5"], 1, "`--for` needs a collection"),
        ("odds", &["name", "--for", "it=item", "--format", "svg"], 2, "a chart needs a number"),
        ("odds", &["d6", "--for", "n=[1]", "--explain"], 2, "cannot be used with"),
        ("odds", &["d6", "--until", "90%"], 1, "`--until` needs a condition"),
        ("odds", &["d6 == 1", "--until", "90"], 2, "invalid value '90'"),
        ("odds", &["d6", "--method", "guess"], 2, "exact, numeric, estimate"),
        ("odds", &["1000000d6", "--method", "exact"], 1, "`odds work` limit"),
        ("odds", &["d6", "--target", "3"], 2, "--for"),
        ("odds", &["d6", "--for", "n=[1]", "--target", "lots"], 2, "write odds or a mean"),
        ("odds", &["d6", "--set", "level"], 2, "write a path, `=` and a value"),
        ("list", &["item", "--set", "item.salve.prise = 1"], 2, "did you mean `price`?"),
        ("list", &["itme"], 2, "did you mean `item`?"),
        ("roll", &["d6", "--times", "0"], 2, "invalid value '0'"),
        ("roll", &["chets(1)"], 1, "did you mean `chest`?"),
    ] {
        let run = sandbox.run(&[&[command, "data/crypt"], args].concat());
        let output = printed(run.code(code).stdout_eq(""));
        assert!(output.contains(message), "{args:?}: {output}");
    }
}

#[test]
fn a_failed_check_is_shown_with_the_odds_that_explain_it() {
    let sandbox = Sandbox::with_samples();
    sandbox.edit("data/crypt/rules/loot.toml", "at_most = \"15%\"", "at_most = \"1%\"");
    let run = sandbox.run(&["odds", "data/crypt", "trinket()"]).code(1);
    assert!(printed(run.stdout_eq("lens [..]\nember_rod [..]\n")).contains("E060"));
}

#[test]
fn a_check_that_warns_gets_one_line() {
    let sandbox = Sandbox::with_pack(
        "check.lucky = { odds = 'd6 == 6', at_least = '50%', level = 'warning' }",
    );
    let run = sandbox
        .run(&["odds", "data/game", "d2 == 1"])
        .success()
        .stdout_eq("false [..]\ntrue [..]\n");
    run.stderr_eq("note: the pack has 1 warning, which `statblock check` shows\n");
}

#[test]
fn a_new_seed_is_told_and_rolls_the_same_again() {
    let sandbox = Sandbox::with_samples();
    let roll = |args: &[&str]| sandbox.run(&[&["roll", "data/crypt"], args].concat());
    let run = roll(&["(d1000000000, chest(1))"]).success();
    let output = run.get_output();
    let note = String::from_utf8_lossy(&output.stderr);
    let seed = note.split([' ', '`']).nth(2).unwrap();
    roll(&["(d1000000000, chest(1))", "--seed", seed]).stdout_eq(&output.stdout[..]).stderr_eq("");
    roll(&["max_depth", "--set", "const.max_depth = 25"]).success().stdout_eq("25\n").stderr_eq("");
}

#[test]
fn an_estimate_follows_the_seed_and_not_the_cores() {
    let sandbox = Sandbox::with_samples();
    let estimate = |cores: &str, seed: &str| {
        let args = [
            "odds",
            "data/crypt",
            "3d6",
            "--method",
            "estimate",
            "--times",
            "2345",
            "--seed",
            seed,
        ];
        let output = sandbox.command(&args).env("RAYON_NUM_THREADS", cores).output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        text.split_once("An estimate from 2345 rolls").unwrap().0.to_owned()
    };
    assert_eq!(estimate("1", "7"), estimate("5", "7"));
    assert_ne!(estimate("1", "7"), estimate("1", "8"));
}
