//! `statblock check`.

use snapbox::str;

use crate::support::{Sandbox, printed};

const TABLE: &str = "[table.item.fields]\nprice = \"u8\"\nupgrade = \"option<item>\"\n";

#[test]
fn the_samples_pass() {
    let run = Sandbox::with_samples().run(&["check", "--deny-warnings"]);
    run.success().stderr_eq("").stdout_eq(str![[r#"
checked crypt: 12 entries, 11 rules, 2 checks
checked crypt_hard: 12 entries, 11 rules, 2 checks

"#]]);
}

#[test]
fn faults_are_text_or_json() {
    let sandbox = Sandbox::with_pack(TABLE);
    sandbox.write("data/game/items.toml", "item.\"épée\" = { price = 1, upgrade = \"epée\" }\n");
    sandbox.run(&["check"]).code(1).stdout_eq("").stderr_eq(str![[r#"
error[E016]: there is no item `epée`
 --> data/game/items.toml:1:38
  |
1 | item."épée" = { price = 1, upgrade = "epée" }
  |                                      ^^^^^^
  |
  = help: did you mean `épée`?

error: found 1 error

"#]]);
    sandbox.run(&["check", "--format", "json"]).code(1).stderr_eq("").stdout_eq(str![[r#"
{"level":"error","code":"E016","message":"there is no item `epée`","file":"data/game/items.toml","line":1,"column":38,"end_line":1,"end_column":44,"help":"did you mean `épée`?"}

"#]]);
}

#[test]
fn a_warning_fails_only_when_denied() {
    let entry = "[item.rod]\nwas = [\"stick\"]\nprice = 1\nupgrade = \"stick\"\n";
    let sandbox = Sandbox::with_pack(&format!("{TABLE}{entry}"));
    assert!(printed(sandbox.run(&["check"]).success()).contains("warning[W002]"));
    assert_eq!(sandbox.json(&["check", "--format", "json"])["level"], "warning");
    sandbox.run(&["check", "--deny-warnings"]).code(1);
    sandbox.run(&["check", "--deny-warnings", "--format", "json"]).code(1);
}

#[test]
fn a_fault_in_a_shared_base_is_reported_once() {
    let sandbox = Sandbox::with_samples();
    sandbox.edit("data/crypt/items.toml", "price = 20", "price = -20");
    let lines = printed(sandbox.run(&["check", "--format", "json"]).code(1));
    assert_eq!(lines.lines().count(), 1, "{lines}");
}

#[test]
fn two_packs_may_not_share_a_name() {
    let sandbox = Sandbox::with_pack("");
    sandbox.write("data/other/pack.toml", "[pack]\nname = \"Game\"\nformat = 1\n");
    sandbox.run(&["check"]).code(1).stderr_eq(str![[r#"
error[E014]: two packs are named `game`
 --> data/other/pack.toml:2:8
  |
2 | name = "Game"
  |        ^^^^^^
  |
  = note: the other is at data/game/pack.toml:2:8
  = help: rename one: a pack's name is that of its generated module

error: found 1 error

"#]]);
}

#[test]
fn a_shared_name_is_reported_beside_other_faults() {
    let sandbox = Sandbox::with_pack("unknown = 1");
    sandbox.write("data/other/pack.toml", sandbox.read("data/game/pack.toml"));
    assert!(printed(sandbox.run(&["check"]).code(1)).ends_with("found 2 errors\n"));
}

#[test]
fn of_many_faults_the_errors_are_shown_and_the_rest_counted() {
    let mut toml = format!("{TABLE}[item.rod]\nwas = [\"stick\"]\nprice = 1\n");
    for n in 0..150 {
        toml += &format!("[item.a{n}]\nprice = 1\nupgrade = \"stick\"\n");
    }
    let sandbox = Sandbox::with_pack(&(toml + "[item.z]\nprice = 256\n"));
    let text = printed(sandbox.run(&["check"]).code(1));
    assert_eq!((text.matches("warning[").count(), text.matches("error[").count()), (99, 1));
    assert!(text.contains("... and 51 more"), "{text}");
    assert!(text.ends_with("error: found 1 error and 150 warnings\n"), "{text}");
    assert_eq!(printed(sandbox.run(&["check", "--format", "json"])).lines().count(), 151);
}

#[test]
fn each_faulty_formula_of_an_entry_is_reported() {
    let fields = "a = { type = 'u8', value = '1 / n' }, b = { type = 'u8', value = '2 / n' }";
    let sandbox =
        Sandbox::with_pack(&format!("table.m.fields = {{ n = 'u8', {fields} }}\nm.x.n = 0"));
    assert!(crate::support::printed(sandbox.run(&["check"]).code(1)).contains("found 2 errors"));
}
