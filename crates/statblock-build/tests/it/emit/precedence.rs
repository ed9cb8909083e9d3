//! An operand keeps its parentheses when another operator follows it.

use statblock_build::emit::emit;

use crate::scratch::pack_of;

#[test]
fn parentheses_survive_in_the_middle_of_an_expression() {
    for (written, emitted) in [
        ("x - (y - x) + y > 0", "x as i32 - (y as i32 - x as i32) + y as i32 > 0"),
        ("!(x > 3) && b", "!(x > 3) && b"),
        ("b == (x == y) || b", "b == (x == y) || b"),
        ("-x % 7 < y", "-(x as i32) % 7 < y as i32"),
        ("x < y - 1", "(x as i32) < y as i32 - 1"),
    ] {
        let pack = pack_of(
            "test",
            &format!(
                "[rule.f]\ngiven = [\"x: u8\", \"y: u8\", \"b: bool\"]\nreturns = \"bool\"\nvalue = \"{written}\""
            ),
        );
        let text: String = emit(&pack).into_iter().map(|file| file.text).collect();
        assert!(text.contains(emitted), "`{written}` should be `{emitted}`:\n{text}");
    }
}
