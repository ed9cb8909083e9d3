//! For any tree, `--infer` accepts its own schema and loses no value.

use fastrand::Rng;
use serde_json::{Map, Value as Json, json};

use crate::GAME;
use crate::support::Sandbox;

#[rustfmt::skip]
const NAMES: &[&str] = &[
    "a", "b", "hitPoints", "hit_points", "type", "kind", "name", "id", "doc", "like", "add", "none", "number",
    "text", "object", "1", "20", "-3", "a.b", "", "?", "é", "e", "bonus +1", "rat", "Self", "list",
];
#[rustfmt::skip]
const TEXTS: &[&str] = &[
    "", " ", "a", "b", "fire", "Fire", "cold", "none", "number", "text", "object", "type", "rat", "Rat", "bat", "2d6",
    "12", "007", "true", "a|b", "=1", "#N/A", "2-Jan", "two words", "number 5", "Mace -1", "[1]", "火", "a\nb",
];
#[rustfmt::skip]
const NUMBERS: &[&str] = &["0", "1", "7", "300", "-2", "0.5", "0.1234567891", "1e30", "9007199254740993", "18446744073709551615"];

/// A value whose shape is that of every other from the same `plan`, but for the slips of `noise`.
fn value(mut plan: Rng, noise: &mut Rng, depth: usize) -> Json {
    if noise.u8(..12) == 0 {
        plan = noise.fork();
    }
    let mut some = |all: &[&'static str], plan: &mut Rng| {
        let few: Vec<&str> = (0..3).map(|_| all[plan.usize(..all.len())]).collect();
        few[noise.usize(..few.len())]
    };
    match plan.u8(..if depth == 0 { 6 } else { 13 }) {
        0 => Json::Null,
        1 => noise.bool().into(),
        2 | 3 => serde_json::from_str(some(NUMBERS, &mut plan)).unwrap(),
        4 | 5 => some(TEXTS, &mut plan).into(),
        6 => (0..noise.u8(..4)).map(|_| value(plan.clone(), noise, depth - 1)).collect(),
        7 => (0..2).map(|_| value(plan.fork(), noise, depth - 1)).collect(),
        8 => {
            let name = some(NAMES, &mut plan);
            json!({ name: value(Rng::with_seed(plan.u64(..) ^ name.len() as u64), noise, depth - 1) })
        }
        9 => {
            let tag = some(TEXTS, &mut plan);
            let mut members =
                object(Rng::with_seed(plan.u64(..) ^ tag.len() as u64), noise, depth - 1);
            members.insert("type".into(), tag.into());
            members.into()
        }
        _ => object(plan, noise, depth - 1).into(),
    }
}

fn object(mut plan: Rng, noise: &mut Rng, depth: usize) -> Map<String, Json> {
    let members = (0..plan.u8(..5)).filter_map(|_| {
        let (name, plan) = (NAMES[plan.usize(..NAMES.len())], plan.fork());
        (noise.u8(..6) > 0).then(|| (name.to_owned(), value(plan, noise, depth)))
    });
    members.collect()
}

/// What is left of a name in every spelling.
fn letters(name: &str) -> String {
    let name = name.replace('+', "plus").replace(" -", "minus");
    name.trim_start_matches("minus_").to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

fn is_empty(value: &Json) -> bool {
    value.is_null() || *value == json!([]) || *value == json!({})
}

/// Whether the exported `got` holds all of `given`, perhaps inside the value of an enum.
fn holds(given: &Json, got: &Json) -> bool {
    let only = got
        .as_object()
        .filter(|members| members.len() == 1)
        .and_then(|members| members.iter().next());
    let names = |text: &str| {
        got.as_str()
            .or(only.filter(|(_, payload)| payload.is_null()).map(|(name, _)| name.as_str()))
            .is_some_and(|own| letters(own) == letters(text) && !letters(text).is_empty())
    };
    let is_held = match (given, got) {
        (Json::Null, _) => {
            is_empty(got) || got.as_str().is_some_and(|name| name.starts_with("none"))
        }
        (Json::String(text), _) => {
            given == got || names(text) || (text.is_empty() && is_empty(got))
        }
        (Json::Number(given), Json::Number(got)) if given.is_f64() => {
            given.as_f64() == got.as_f64()
        }
        (Json::Number(given), Json::Number(got)) => {
            format!("{given}") == format!("{got}").trim_end_matches(".0")
        }
        (Json::Number(given), Json::String(got)) => given.to_string() == *got,
        (Json::Array(given), Json::Array(got)) => {
            given.len() == got.len() && given.iter().zip(got).all(|(one, other)| holds(one, other))
        }
        (Json::Object(members), _) => {
            let tagged = ["type", "kind"].into_iter().any(|tag| {
                let (mut rest, empty) = (members.clone(), json!({}));
                let Some(Json::String(name)) = rest.remove(tag) else { return false };
                let (own, payload) = only
                    .map_or((got.as_str().unwrap_or_default(), &empty), |(own, payload)| {
                        (own, payload)
                    });
                letters(own) == letters(&name) && has_members(&rest, payload)
            });
            tagged || has_members(members, got)
        }
        _ => given == got,
    };
    is_held || only.is_some_and(|(_, payload)| holds(given, payload))
}

/// Whether `got` has each of `members` under a name of its own, which may have grown a suffix.
fn has_members(members: &Map<String, Json>, got: &Json) -> bool {
    let Some(got) = got.as_object() else { return false };
    let is_held = |(name, given): (&String, &Json)| {
        got.iter().any(|(own, value)| letters(own).contains(&letters(name)) && holds(given, value))
    };
    got.len() >= members.len() && members.iter().all(is_held)
}

#[track_caller]
fn assert_is_kept(rows: &Json) {
    let sandbox = Sandbox::new();
    let run = sandbox.import_as(GAME, "rows.json", rows.to_string(), &["--infer"]);
    assert_eq!(run.code, 0, "{rows}\n{}", run.stderr);
    let (monsters, schema) =
        (sandbox.monsters(GAME), sandbox.read("data/game/monster_schema.toml"));
    for (key, row) in rows.as_object().unwrap() {
        assert!(holds(row, &monsters[key]), "{row}\nbecame\n{}\n{schema}", monsters[key]);
    }
}

#[test]
fn inference_accepts_any_tree_and_loses_no_value() {
    let cases = std::env::var("PROPTEST_CASES").map_or(200, |cases| cases.parse().unwrap());
    for seed in 0..cases {
        let (plan, mut noise) = (Rng::with_seed(seed), Rng::with_seed(!seed));
        let rows =
            ["rat", "bat", "imp", "elk"].map(|key| (key, object(plan.clone(), &mut noise, 3)));
        assert_is_kept(&rows.into_iter().collect());
    }
}

#[test]
fn a_tree_that_is_deeper_than_a_type_may_be_is_kept() {
    let nest = |inner, depth: u32| {
        if depth.is_multiple_of(2) {
            json!([inner])
        } else {
            json!({ format!("n{depth}"): inner, "x": depth })
        }
    };
    assert_is_kept(&json!({ "rat": { "deep": (0..36).fold(json!("end"), nest) } }));
}

#[test]
fn the_comparison_sees_a_loss() {
    let given = json!({ "a": [1, "fire"], "b": { "c": 0.5 } });
    assert!(holds(
        &given,
        &json!({ "a": [{ "number": 1 }, { "text": "fire" }], "b": { "c": 0.5 } })
    ));
    for got in [
        json!({ "a": [1], "b": { "c": 0.5 } }),
        json!({ "a": [1, "cold"], "b": { "c": 0.5 } }),
        json!({ "a": [1, "fire"], "b": { "c": null } }),
    ] {
        assert!(!holds(&given, &got), "{got}");
    }
}
