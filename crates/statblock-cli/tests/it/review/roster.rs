//! Two releases of a real game, from the folder that `STATBLOCK_ROSTERS` names.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::support::Sandbox;

const RULES: &str = r#"
[rule.spawn]
given = [{ name = "depth", type = "u8", max = 50 }]
returns = "option<monster>"
one_of = [{ from = "monster", when = "it.difficulty <= depth", weight = "it.frequency", then = "it" }]

[rule.resists_magic]
given = ["monster: monster"]
returns = "bool"
value = "d(100) <= monster.mr"
"#;

#[test]
#[ignore = "needs the rosters"]
fn the_rosters_of_two_releases_differ_readably() {
    let folder = PathBuf::from(
        std::env::var_os("STATBLOCK_ROSTERS").expect("STATBLOCK_ROSTERS names the folder"),
    );
    let sandbox = Sandbox::new();
    let [old, new] = [("old", "nethack-3.6-monsters.csv"), ("new", "nethack-monsters.csv")].map(
        |(pack, file)| {
            let (pack, file) =
                (format!("{pack}/nethack"), std::path::absolute(folder.join(file)).unwrap());
            sandbox.stdout(&[
                "import",
                &pack,
                file.to_str().unwrap(),
                "--table",
                "monster",
                "--infer",
            ]);
            sandbox.write(&format!("{pack}/rules.toml"), RULES);
            sandbox.json(&["export", &pack])["monster"].take()
        },
    );
    let report = sandbox.json(&["diff", "old", "new", "--format", "json"]);
    let listed = |is_wanted: &dyn Fn(&serde_json::Value) -> bool| -> Vec<String> {
        let changes =
            report["changes"].as_array().unwrap().iter().filter(|change| is_wanted(change));
        changes
            .map(|change| format!("{} {}", change["kind"], change["path"]).replace('"', ""))
            .collect()
    };
    let entries =
        |kind: &str| listed(&|change| change["subject"] == "entry" && change["kind"] == kind);
    let named = |kind: &str, keys: &[&str]| -> Vec<_> {
        keys.iter().map(|key| format!("{kind} monster.{key}")).collect()
    };
    assert_eq!(entries("removed"), named("removed", &["cavewoman", "priestess", "succubus"]));
    assert_eq!(
        entries("added"),
        named("added", &["baby_gold_dragon", "displacer_beast", "genetic_engineer", "gold_dragon"])
    );

    // Sets are in the order of their enums, which each import guesses anew.
    let members = |value: &serde_json::Value| -> Option<BTreeSet<String>> {
        value.as_array()?.iter().map(|it| it.as_str().map(str::to_owned)).collect()
    };
    let mut expected = BTreeSet::new();
    for (key, was) in old.as_object().unwrap() {
        for (field, now) in new[key].as_object().into_iter().flatten() {
            if was[field] != *now
                && (members(now).is_none() || members(now) != members(&was[field]))
            {
                expected.insert(format!("changed monster.{key}.{field}"));
                expected.extend((field == "mr").then(|| format!("odds resists_magic({key})")));
            }
        }
    }
    let found = listed(&|change| {
        change["subject"] == "value"
            || change["path"].as_str().unwrap().starts_with("resists_magic(")
    });
    assert_eq!(BTreeSet::from_iter(found), expected);

    let text = sandbox.stdout(&["diff", "old", "new"]);
    assert!(text.lines().count() < 250 && !text.contains("Not tried"), "{text}");
    assert!(
        text.contains("  monster.*.sound: grunt → orcish\n    in 18 entries: gnome,"),
        "{text}"
    );
}
