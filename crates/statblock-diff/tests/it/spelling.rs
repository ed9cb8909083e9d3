//! People read what they wrote.

use crate::Versions;
use crate::support::CHANCES;

#[test]
fn a_diff_has_chances_as_they_are_written_but_for_its_json() {
    let edits =
        [("1.5%", "2.5%"), ("55%", "3 in 5"), ("30%", "35%"), ("90%", "95%"), ("in 8", "in 9")];
    let versions = Versions::replacing(CHANCES, &edits);
    let text = versions.text();
    for line in [
        "trap.pit.hit: 1.5% → 2.5%",
        "const.luck: 55% → 3 in 5",
        "spot.default: 1 in 8 → 1 in 9",
        "value chance(30%) → value chance(35%)",
        "+ at_most 95%",
    ] {
        assert!(text.contains(line), "no `{line}` in:\n{text}");
    }
    let json = versions.json();
    assert!(json.contains(r#""old":"3/200","new":"1/40""#) && !json.contains('%'), "{json}");
}

#[test]
fn another_spelling_of_a_chance_is_no_change() {
    let edits = [("1.5%", "3/200"), ("55%", "11 in 20"), ("30%", "3/10"), ("90%", "9/10")];
    assert_eq!(Versions::replacing(CHANCES, &edits).text(), "game: no changes\n");
}
