//! Tables, enums, ranges, maps and text, and the checks that go through them.

use super::{assert_values, pack};
use crate::support::{codes, compile_text};

const BESTIARY: &str = "
    enum.element.values = ['fire', 'cold']
    struct.attack.fields = { reach = 'u8' }
    table.monster.fields = { name = 'str', hd = 'u8', resists = 'map<element, u8>', attacks = 'list<attack>' }
    monster.rat = { name = 'rat géant', hd = 1, attacks = [{ reach = 1 }] }
    monster.imp = { name = 'imp', hd = 3, resists = { fire = 50, cold = 10 }, attacks = [{ reach = 4 }] }
    [rule.resisted]
    given = ['m: monster']
    returns = 'list<element>'
    all_of = [{ from = 'm.resists', when = 'it.value > 20', then = 'it.key' }]
";

#[test]
fn tables_enums_ranges_and_maps_are_collections() {
    assert_values(
        &pack(BESTIARY),
        &[
            ("monster.filter(|m| m.hd > 1)", "[imp]"),
            ("monster.map(|m| m.hd * 2)", "[6, 2]"),
            ("monster.max(|m| m.hd)", "3"),
            ("monster.filter(|m| m.hd > 9).min(|m| m.hd)", "none"),
            ("monster.len() + element.len()", "4"),
            ("element.max()", "cold"),
            ("(1..=4).sum(|n| n * n)", "30"),
            ("(1..=3).sum(|n| 1.0 / n)", "11/6"),
            ("(3..=2).len()", "0"),
            ("monster::imp.resists.sum(|r| r.value)", "60"),
            ("resisted(imp)", "[fire]"),
        ],
    );
}

#[test]
fn text_is_measured_in_characters() {
    assert_values(
        &pack(BESTIARY),
        &[
            ("monster::rat.name.len()", "9"),
            ("monster.filter(|m| m.name.contains('é'))", "[rat]"),
            ("monster.count(|m| m.name.starts_with(''))", "2"),
            ("monster.filter(|m| m.name.ends_with('mp'))", "[imp]"),
        ],
    );
}

#[test]
fn a_check_goes_through_every_value_of_a_struct() {
    let verdict = |rest: &str| {
        let analysis = compile_text(&format!("{BESTIARY}[check.short]\nfrom = 'attack'\n{rest}"));
        (codes(&analysis).len(), analysis.into_pack().is_ok())
    };
    assert_eq!(verdict("require = 'it.reach <= 4'"), (0, true));
    assert_eq!(verdict("require = 'it.reach < 4'"), (1, false));
    assert_eq!(verdict("require = 'it.reach < 4'\nlevel = 'warning'"), (1, true));
}

#[test]
fn a_long_match_on_entries_takes_the_first_row_that_applies() {
    let pack = pack(
        "table.m = {}
         m = { a = {}, b = {}, c = {}, e = {}, f = {}, g = {}, h = {}, i = {} }
         const.all = { type = 'list<u8>', value = '= m.map(|one| row(one, false))' }
         [rule.row]
         given = ['one: m', 'early: bool']
         returns = 'u8'
         match = 'one'
         rows = [
           { on = 'g | a', then = 1 },
           { on = 'b | c', when = 'early', then = 2 },
           { on = 'e | c | f', then = 3 },
           { on = '_', when = 'early', then = 4 },
           { on = 'h', then = 5 },
           { on = '_', then = 6 },
         ]",
    );
    assert_values(
        &pack,
        &[
            ("m.map(|one| row(one, true))", "[1, 2, 2, 3, 3, 1, 4, 4]"),
            ("m.map(|one| row(one, false))", "[1, 6, 3, 3, 3, 1, 5, 6]"),
            ("all", "[1, 6, 3, 3, 3, 1, 5, 6]"),
        ],
    );
}
