//! What arithmetic gives.

use statblock_core::print::Printer;

use super::{assert_values, pack};

#[test]
fn a_percent_sign_that_touches_its_number_is_no_remainder() {
    assert_values(
        &pack(""),
        &[
            ("900 * 50% - 3 == 447", "true"),
            ("25% - 5", "-4.75"),
            ("50%7", "1"),
            ("50 % -3", "2"),
            ("50%(7)", "1"),
            ("floor(200 * 150%)", "300"),
        ],
    );
}

#[test]
fn decimals_are_exact() {
    assert_values(
        &pack(""),
        &[
            ("floor(100 * 1.15)", "115"),
            ("0.1 + 0.2 == 0.3", "true"),
            ("clamp(-0.5, 25%, 2)", "0.25"),
            ("abs(1 - 2.5)", "1.5"),
            ("round(1e3 * 0.5)", "500"),
            ("[0.5, 0.25].sum()", "0.75"),
            ("round([3, 7 / 2, 5 / 2].sum())", "9"),
        ],
    );
}

#[test]
fn division_is_whole_only_among_integers() {
    let pack = pack(
        "rule.half = { given = ['n: u8'], returns = 'rational', value = 'n / 2' }
         rule.one_in = { given = ['n: u8'], returns = 'chance', value = '1 / max(n, 1)' }
         rule.third = { given = ['n: u8'], returns = 'f32', value = 'n / 4' }",
    );
    assert_values(
        &pack,
        &[
            ("7 / 2", "3"),
            ("-7 / 2", "-3"),
            ("7 / 2 + 0.0", "3.5"),
            ("7 / 2 > 3.25", "true"),
            ("ceil(7 / 2)", "4"),
            ("half(7)", "3.5"),
            ("one_in(3) == 1/3", "true"),
            ("third(1)", "0.25"),
        ],
    );
}

#[test]
fn each_way_of_rounding_takes_halves_its_own_way() {
    let pack = pack("const.one = { type = 'f64', value = 1.0 }");
    for (way, results) in [
        ("round", ["3", "-3", "2"]),
        ("floor", ["2", "-3", "2"]),
        ("ceil", ["3", "-2", "3"]),
        ("trunc", ["2", "-2", "2"]),
    ] {
        for (number, result) in ["2.5", "-2.5", "2.4"].into_iter().zip(results) {
            let [exact, float] = [format!("{way}({number})"), format!("{way}({number} * one)")];
            assert_values(&pack, &[(&exact, result), (&float, result)]);
        }
    }
}

#[test]
fn a_computed_chance_is_held_between_never_and_always() {
    let pack = pack(
        "rule.hit = { given = ['base: chance', 'plus: i8'], returns = 'chance', value = 'base + plus * 5%' }",
    );
    let cases = ["hit(50%, 2) == 60%", "hit(50%, 11) == 100%", "hit(50%, -11) == 0%"];
    assert_values(&pack, &cases.map(|case| (case, "true")));
}

#[test]
fn powers_are_exact_where_they_can_be() {
    assert_values(
        &pack(""),
        &[
            ("pow(2, 10)", "1024"),
            ("pow(2, -2)", "0.25"),
            ("pow(-1.5, 3)", "-3.375"),
            ("pow(0, 0)", "1"),
            ("pow(4, 0.5)", "2.0"),
            ("round(100 * pow(1.1, 10))", "259"),
        ],
    );
}

#[test]
fn floats_are_never_nan() {
    assert_values(
        &pack(
            "const.tenth = { type = 'f32', value = 0.1 }\nconst.vast = { type = 'f32', value = -1e30 }",
        ),
        &[
            ("sqrt(2)", "1.4142135623730951"),
            ("sqrt(-1)", "0.0"),
            ("ln(-1)", "0.0"),
            ("exp(0)", "1.0"),
            ("sqrt(0) / 0", "0.0"),
            ("tenth * 3", "0.3"),
            ("tenth + sqrt(0)", "0.10000000149011612"),
            ("vast == -1e30", "true"),
            ("floor(exp(1000))", "9223372036854775807"),
        ],
    );
}

#[test]
fn dice_can_be_computed() {
    assert_values(
        &pack("const.bite = { type = 'dice', value = '2d6+1' }"),
        &[
            ("dice(1 + 2, 8) - 1", "3d8-1"),
            ("bite + 2", "2d6+3"),
            ("bite.mean() == 8", "true"),
            ("d%.mean()", "50.5"),
            ("4d6kh3.max()", "18"),
            ("4d6kh3.mean()", "15869/1296"),
        ],
    );
}

#[test]
fn only_a_rule_that_needs_libm_stops_being_const() {
    let pack = pack(
        "rule.scaled = { given = ['x: f32'], returns = 'i64', value = 'round(x * 1.5)' }
         rule.root = { given = ['x: f32'], returns = 'f32', value = 'sqrt(x)' }
         rule.caller = { returns = 'f32', value = 'root(2)' }",
    );
    let is_const = |key| pack[pack.find_rule(key).unwrap()].is_const;
    assert_eq!(["scaled", "root", "caller"].map(is_const), [true, false, false]);
}

#[test]
fn what_is_printed_reads_back_as_the_same_value() {
    let pack = pack(
        "const.n = { type = 'u8', value = 7 }\nconst.hit = { type = 'chance', value = '1/3' }",
    );
    for text in [
        "n / 2.0 * 150%",
        "floor(n / 2) + 50 % -3",
        "n * 50% - 3",
        "1 - hit / (1.0 / 3)",
        "pow(-0.5, n)",
        "(1..=n).filter(|x| x % 2 == 1).map(|x| x * 0.5).max().or(0)",
        "(dice(n, 6) + 1).mean() + 2d20kl1.mean()",
        "sqrt(n / 2) * 2",
    ] {
        let value = |text: &str| {
            let query = pack.query(text).unwrap_or_else(|faults| panic!("{faults}"));
            let odds = statblock_core::odds::Evaluator::new(&pack).query(&query).unwrap();
            (
                odds,
                Printer::new(&pack)
                    .with_locals(&query.locals)
                    .untyped_expr(&query.expr)
                    .to_string(),
            )
        };
        let (odds, printed) = value(text);
        assert_eq!(value(&printed), (odds, printed.clone()), "{text}");
    }
}
