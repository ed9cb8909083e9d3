//! Which rules are accepted, and what is proved of them.

use statblock_core::Analysis;

use crate::support::{clean, codes, compile_text};

const CONTEXT: &str = r#"
[enum.die]
values = ["d4", "d6", "if", "2h", "none"]

[enum.effect]
values = ["heal: dice", "harm: dice", "level: u8"]

[struct.stack.fields]
count = { type = "u8", min = 1, max = 9, default = 1 }
parts = "list<u8>"

[table.unit.fields]
level = { type = "u8", max = 30 }
bite = { type = "dice", min = 1, max = 12, default = 1 }
mass = { type = "f32", default = 0.1 }
moves = "list<u8>"
slots = { type = "list<u8>", max_len = 9 }
next = "option<unit>"

[unit."giant rat"]
level = 1
moves = [1, 2, 3]

[const.depth]
type = "u8"
value = 20

[rule.sides]
given = [{ name = "x", type = "u8", max = 5 }]
returns = "u32"
value = "x + 4"

[rule.subject]
given = [
  "u: unit", "n: u8", "i: i8", "big: u64", "b: bool", "die: die", "e: effect", "s: stack",
  "maybe: option<unit>", "text: str", "any: list<u8>",
]
"#;

fn rule(returns: &str, body: &str) -> Analysis {
    compile_text(&format!("{CONTEXT}returns = '{returns}'\n{body}"))
}

fn value(returns: &str, expression: &str) -> Analysis {
    rule(returns, &format!("value = {expression:?}"))
}

fn rows(subject: &str, patterns: &[&str]) -> Vec<&'static str> {
    let rows: String = patterns.iter().map(|on| format!("{{ on = {on:?}, then = 1 }},")).collect();
    codes(&rule("u8", &format!("match = {subject:?}\nrows = [{rows}]")))
}

#[test]
fn ranges_follow_from_types_bounds_constants_and_bodies() {
    for (expression, range) in [
        ("u.level * 2 - depth", "-20..=40"),
        ("i * i", "-16256..=16384"),
        ("abs(i)", "0..=128"),
        ("i / 2 + i % 3", "-66..=65"),
        ("100 / s.count", "11..=100"),
        ("clamp(big, 3, 7)", "3..=7"),
        ("clamp(n, 9, 2)", "2"),
        ("d(sides(3))", "1..=9"),
        ("d(i, 6)", "0..=762"),
        ("2d6 + roll(u.bite)", "3..=24"),
        ("u.moves.len()", "0..=3"),
        ("u.slots.sum(|x| x)", "0..=2295"),
        ("maybe.next.level.or(-1)", "-1..=30"),
        ("if n > 3 { 3 } else { n }", "0..=3"),
        ("(2d6 + 1).max()", "13"),
        ("-9223372036854775808", "-9223372036854775808"),
    ] {
        let pack = clean(value("i64", expression));
        assert_eq!(pack.rules[1].result.range().unwrap().to_string(), range, "{expression}");
    }
}

#[test]
fn what_is_expected_settles_a_word() {
    for (returns, expression) in [
        ("die", "d6"),
        ("die", "if"),
        ("die", "2h"),
        ("die", "none"),
        ("option<die>", "if b { die::none } else { option::none }"),
        ("bool", "d4 < die && [d4, d6].has(die) && giant_rat == maybe"),
        ("bool", "u.mass == 0.1 && 1e-3 < u.mass && u.mass < n"),
        ("bool", "u.bite != 2d6 + 1 && e == heal(d4) && u.moves == [n, 300 - 100]"),
        ("chance", "if b { 1 in 3 } else if n % 2 == 0 { 12.5% } else { 0.25 }"),
        ("char", r"'\''"),
        ("map<str, u8>", r"{ 'it\'s' = depth }"),
        ("stack", "{ parts = [depth, 1 + 2] }"),
        ("option<bool>", "maybe.moves.has(3)"),
        ("u64", "big"),
    ] {
        let analysis = value(returns, expression);
        assert_eq!(codes(&analysis), [""; 0], "{expression}");
    }
}

#[test]
fn what_could_panic_is_refused() {
    for (returns, expression, code) in [
        ("i64", "big + 0", "E056"),
        ("i64", "big", "E056"),
        ("i64", "-9223372036854775808 / -1", "E056"),
        ("u32", "sides(n)", "E056"),
        ("i64", "n % i", "E057"),
        ("stack", "{ count = 10 }", "E056"),
        ("list<u8>", "any", "E005"),
        ("set<die>", "[die]", "E043"),
    ] {
        assert_eq!(codes(&value(returns, expression)), [code], "{expression}");
    }
}

#[test]
fn matches_are_covered_exactly() {
    let cases: &[(&str, &[&str], &[&str])] = &[
        ("i", &["..=-1", "0", "1-127"], &[]),
        ("i", &["..=-2", "0.."], &["E050"]),
        ("n", &["..=depth", "21.."], &[]),
        ("big", &["0", "1..=18446744073709551615"], &[]),
        ("d(6)", &["1..=4", "3..=6"], &["E052"]),
        ("d(6)", &["1..=6", "3"], &["E051"]),
        ("d(6)", &["1..=6", "_"], &["E051"]),
        ("d(6)", &["_", "7"], &["W001"]),
        ("d(6)", &["0..=9"], &[]),
        ("maybe", &["Giant Rat", "none"], &[]),
        ("maybe", &["some(x)"], &["E050"]),
        ("e", &["heal(x) | harm(x)", "level(0)", "level(1..)"], &[]),
        ("e", &["heal(x) | level(_)", "_"], &["E040"]),
        ("text", &["'a' | 'b'", "'c'"], &["E050"]),
        ("text", &["'a'", "'b' | 'a'", "_"], &["E052"]),
        ("(b, die)", &["(true, _)", "(_, d4 | d6)", "(false, if | 2h | none)"], &[]),
        ("(b, die)", &["(true, _)", "(false, _)", "(_, d4)"], &["E051"]),
    ];
    for (subject, patterns, expected) in cases {
        assert_eq!(rows(subject, patterns), *expected, "{patterns:?}");
    }
}

#[test]
fn a_long_tuple_is_proved_without_trying_every_combination() {
    let width = 40;
    let row = |set: usize| {
        format!(
            "({})",
            (0..width)
                .map(|at| if at == set { "true" } else { "_" })
                .collect::<Vec<_>>()
                .join(", ")
        )
    };
    let patterns: Vec<String> = (0..width).map(row).collect();
    let patterns: Vec<&str> = patterns.iter().map(String::as_str).collect();
    assert_eq!(rows(&format!("({})", vec!["b"; width].join(", ")), &patterns), ["E050"]);
}

#[test]
fn a_list_has_the_capacity_that_its_rows_can_fill() {
    let body = r#"all_of = [
        { times = "d(3)", then = [1, 2] },
        { from = "maybe.moves", then = "it" },
        { from = "unit", chance = "1/2", then = "it.slots" },
        { then = "maybe.level" },
    ]"#;
    assert_eq!(clean(rule("list<u8>", body)).rules[1].result.length().to_string(), "2..=19");
}
