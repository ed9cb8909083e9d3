//! Formats, exit codes and diagnostics.

use crate::support::{Sandbox, checkout, printed};

/// The sample pack in `old`, and in `new` with one edit to its vermin.
fn versions(old: &str, new: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for folder in ["old", "new"] {
        snapbox::dir::copy_template(checkout().join("samples/crypt"), sandbox.path(folder))
            .unwrap();
    }
    sandbox.edit("new/monsters/vermin.toml", old, new);
    sandbox
}

#[test]
fn a_break_fails_only_when_denied() {
    let breaking = versions(r#"name = "bat""#, r#"name = "cave bat""#);
    assert_eq!(breaking.json(&["diff", "old", "new", "--format", "json"])["breaks"], 1);
    breaking
        .run(&["diff", "old", "new", "--deny-breaking"])
        .code(1)
        .stderr_eq("error: found 1 break\n");
    let harmless = versions("1d4", "1d6");
    let report =
        harmless.stdout(&["diff", "old", "new", "--deny-breaking", "--format", "md", "--all"]);
    assert!(report.starts_with("### `crypt`: 3 values changed; no breaks"), "{report}");
}

#[test]
fn a_faulty_version_is_named_and_old_warnings_are_not_shown() {
    let faulty = versions("level = 2", "level = 200");
    let complaint = |args: &[&str]| printed(faulty.run(args).code(1));
    assert!(complaint(&["diff", "old", "new"]).ends_with("error: found 1 error\n"));
    assert!(
        complaint(&["diff", "new", "old"]).ends_with("error: found 1 error in the old version\n")
    );

    let doubtful = versions(r#""Rat king""#, r#""rat_lord""#);
    assert!(printed(doubtful.run(&["diff", "old", "new"]).success()).contains("warning"));
    doubtful.run(&["diff", "new", "old"]).success().stderr_eq("");
    doubtful.run(&["diff", "old"]).code(2);
    doubtful.run(&["diff", "old", "absent"]).code(2);
}

#[test]
fn showing_what_is_not_there_is_a_mistake_of_usage() {
    let refusal = "error: the pack `crypt` has no rule `suply`; did you mean `rule.supply`?\n";
    Sandbox::with_samples().run(&["show", "data/crypt", "rule.suply"]).code(2).stderr_eq(refusal);
}

#[test]
fn rename_tells_when_an_entry_changes_places() {
    let pack = "table.item = {}\nitem = { coin = {}, gem = {} }
        rule.any = { returns = 'item', one_of = [{ from = 'item', then = 'it' }] }";
    let rename = |new| {
        printed(Sandbox::with_pack(pack).run(&["rename", "data/game", "item.coin", new]).success())
    };
    let moved = rename("zloty");
    assert!(moved.contains("another place in `item`") && moved.contains("`rule.any`"), "{moved}");
    assert!(!rename("cent").contains("note"));
}
