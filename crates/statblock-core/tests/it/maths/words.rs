//! A pack's own names hide the built-in ones that came after format 1 began.

use super::{assert_values, pack};

#[test]
fn a_rule_hides_a_function_which_its_prefix_still_reaches() {
    for name in ["round", "floor", "ceil", "trunc", "sqrt", "ln", "exp"] {
        let pack =
            pack(&format!("rule.{name} = {{ given = ['n: u8'], returns = 'u8', value = 77 }}"));
        let [own, ours] = [format!("{name}(1) + 1"), format!("builtin::{name}(1) < 3")];
        assert_values(&pack, &[(&own, "78"), (&ours, "true")]);
    }
    let pack = pack(
        "rule.pow = { given = ['a: u8', 'b: u8'], returns = 'u16', value = 'a + b' }
         rule.dice = { given = ['a: u8', 'b: u8'], returns = 'u16', value = 'a * b' }",
    );
    assert_values(
        &pack,
        &[
            ("pow(2, 5) / 2", "3"),
            ("builtin::pow(2, 5)", "32"),
            ("dice(2, 6)", "12"),
            ("builtin::dice(2, 6)", "2d6"),
        ],
    );
}

#[test]
fn an_enum_value_hides_a_function_where_its_type_is_expected() {
    let pack = pack(
        "enum.place.values = ['floor: u8', 'round']
         enum.builtin.values = ['pow: u8']
         rule.up = { returns = 'place', value = 'floor(floor(2.5))' }
         rule.ring = { returns = 'place', value = 'round' }",
    );
    assert_values(
        &pack,
        &[("up()", "floor(2)"), ("ring()", "round"), ("builtin::pow(3)", "pow(3)")],
    );
}

#[test]
fn a_type_hides_rational() {
    let pack = pack(
        "enum.rational.values = ['sane', 'mad']
         const.mind = { type = 'rational', value = 'mad' }
         const.rate = { type = 'builtin::rational', value = '150%' }",
    );
    assert_values(&pack, &[("mind", "mad"), ("rate * 3", "4.5")]);
}

#[test]
fn a_value_hides_a_table_dice_or_a_number() {
    let pack = pack(
        "table.item.fields = { key = 'u8', min = 'u8' }
         item.4d6kh3 = { key = 1, min = 2 }
         item.1e3 = { key = 3, min = 4 }
         enum.size.values = ['small']
         const.size = { type = 'list<u8>', value = [4, 5] }
         const.d = { type = 'u8', value = 9 }
         rule.least = { given = ['item: item'], returns = 'u16', value = 'item.min + item.key' }
         rule.sizes = { returns = 'list<u8>', all_of = [{ from = 'size', then = 'it' }] }
         rule.apply = { given = ['floor: u8', 'pick: u8'], returns = 'u8', value = 'floor(floor / 2) + pick / 2' }",
    );
    assert_values(
        &pack,
        &[
            ("least(4d6kh3)", "3"),
            ("least(1e3)", "7"),
            ("size.len()", "2"),
            ("sizes()", "[4, 5]"),
            ("d%4", "1"),
            ("apply(5, 3)", "3"),
        ],
    );
}
