//! How exact arithmetic is written. The random packs test what it gives.

use statblock_build::emit::emit;

use crate::scratch::pack_of;

#[test]
fn constant_denominators_make_plain_integer_arithmetic() {
    for (value, expected) in [
        ("floor(x * 1.15)", "x as i64 * 23 / 20"),
        ("ceil(x / 3)", "(x as i64 + 2) / 3"),
        ("round(clamp(x * 50%, 0.5, 10))", "/ 2"),
        ("floor(abs(0.5 - x) + if x > 2.5 { 0.25 } else { 1 })", "/ 4"),
        ("floor(-x * 0.1)", "Rounding::Down.divide("),
    ] {
        let rule = format!("rule.r = {{ given = ['x: u32'], returns = 'i64', value = '{value}' }}");
        let files = emit(&pack_of("exact", &rule));
        let code = &files.iter().find(|file| file.text.contains("const fn r(")).unwrap().text;
        assert!(code.contains(expected) && !code.contains("Rational"), "{value}:\n{code}");
    }
}
