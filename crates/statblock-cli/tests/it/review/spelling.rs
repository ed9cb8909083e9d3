//! People read what they wrote.

use super::Versions;

const CHANCES: &str = r#"
table.trap.fields = { hit = "chance", spot = { type = "chance", default = "1 in 8" } }
trap.dart = { hit = "3 in 200" }
trap.pit = { hit = "1.5%" }
const.luck = { type = "chance", value = "55%" }
rule.falls = { returns = "bool", value = "chance(30%)" }
check.rare = { odds = "falls()", at_most = "90%" }
"#;

#[test]
fn a_diff_has_chances_as_they_are_written_but_for_its_json() {
    let edits =
        [("1.5%", "2.5%"), ("55%", "3 in 5"), ("30%", "35%"), ("90%", "95%"), ("in 8", "in 9")];
    let versions = Versions::replacing(CHANCES, &edits);
    let text = versions.print(&[]);
    for line in [
        "trap.pit.hit: 1.5% → 2.5%",
        "const.luck: 55% → 3 in 5",
        "spot.default: 1 in 8 → 1 in 9",
        "value chance(30%) → value chance(35%)",
        "+ at_most 95%",
    ] {
        assert!(text.contains(line), "no `{line}` in:\n{text}");
    }
    let json = versions.print(&["--format", "json"]);
    assert!(json.contains(r#""old":"3/200","new":"1/40""#) && !json.contains('%'), "{json}");
}

#[test]
fn another_spelling_of_a_chance_is_no_change() {
    let edits = [("1.5%", "3/200"), ("55%", "11 in 20"), ("30%", "3/10"), ("90%", "9/10")];
    assert_eq!(Versions::replacing(CHANCES, &edits).print(&[]), "game: no changes\n");
}

#[test]
fn show_has_each_chance_as_its_own_line_does() {
    let Versions(sandbox) = Versions::of(CHANCES, "");
    for (name, line) in [
        ("pit", "hit = 1.5% "),
        ("dart", "hit = 3 in 200 "),
        ("dart", "spot = 1 in 8 "),
        ("luck", "= 55%"),
        ("falls", "chance(30%)"),
        ("rare", "at_most 90%"),
    ] {
        let text = sandbox.stdout(&["show", "old", name]);
        assert!(text.contains(line), "no `{line}` in:\n{text}");
    }
}

#[test]
fn a_step_is_one_line_however_it_is_laid_out() {
    let Versions(sandbox) = Versions::of(
        r#"
        table.m.fields.says = "map<str, str>"
        m.rat = { says.a = '# = "', says.b = """x'""" }
        m.king.like = "rat"
        [m.king.says] # all of it
        c = "]"
        "#,
        "",
    );
    let text = sandbox.stdout(&["show", "old", "king"]);
    for line in [r#"says = { a = '# = "', b = """x'""" }"#, r#"says = { c = "]" }"#] {
        assert!(text.contains(line), "no `{line}` in:\n{text}");
    }
}
