//! What cells mean, by type.

use serde_json::{Value as Json, json};
use snapbox::{assert_data_eq, str};

use super::{GAME, refusal};
use crate::support::Sandbox;

/// A pack whose one field, `it`, has this declaration, and the outcome of importing one cell.
fn import(field: &str, cell: &str) -> (Sandbox, crate::support::Run) {
    let field = if field.starts_with('{') { field.to_owned() } else { format!("'{field}'") };
    let sandbox = Sandbox::with_pack(&format!(
        r#"
        enum.element.values = ["physical", "fire", "black ice"]
        enum.effect.values = ["identify", "heal: dice", "hit: attack"]
        struct.attack.fields = {{ name = "str", damage = "dice", element = {{ type = "element", default = "physical" }} }}
        table.monster.fields.it = {field}
        "#
    ));
    let outcome = sandbox.import(format!("key,it\nrat,\"{}\"\n", cell.replace('"', "\"\"")));
    (sandbox, outcome)
}

#[test]
fn cells_are_read_by_the_type_of_their_field() {
    let attack =
        |name, damage, element| json!({ "name": name, "damage": damage, "element": element });
    let cases: &[(&str, &str, Json)] = &[
        ("bool", "TRUE", json!(true)),
        ("bool", "Falsch", json!(false)),
        ("i8", "−3", json!(-3)),
        ("u8", "12.0", json!(12)),
        ("u16", "1.200E+03", json!(1200)),
        ("u64", "'18446744073709551615", json!(u64::MAX)),
        ("f32", "1.234", json!(1.234)),
        ("f64", "1,234.5", json!(1234.5)),
        ("char", "|", json!("|")),
        ("char", " ", json!(" ")),
        ("char", "'", json!("'")),
        ("char", "'=", json!("=")),
        ("char", "-", json!("-")),
        ("str", "", json!("")),
        ("str", "'Tis", json!("'Tis")),
        ("str", "'=1+1", json!("=1+1")),
        ("str", r#""Beware""#, json!(r#""Beware""#)),
        ("str", r#"" a\t""#, json!(" a\t")),
        ("option<str>", "", json!(null)),
        ("option<str>", r#""""#, json!("")),
        ("option<str>", "none", json!("none")),
        ("{ type = 'u8', default = 7 }", "", json!(7)),
        ("{ type = 'list<u8>', default = [7] }", "", json!([])),
        ("dice", "'-1d4 + 2", json!("-1d4+2")),
        ("chance", "1 in 3", json!("1/3")),
        ("chance", "12,5 %", json!("1/8")),
        ("chance", "1.00E-03", json!("1/1000")),
        ("element", "BlackIce", json!("black_ice")),
        ("effect", "heal 2d4 + 1", json!({ "heal": "2d4+1" })),
        ("effect", "hit claw d4", json!({ "hit": attack("claw", "1d4", "physical") })),
        ("attack", r#""big claw" 1d8 Black ice"#, attack("big claw", "1d8", "black_ice")),
        (
            "list<attack>",
            "{ name = 'a', damage = 1 } | b 2",
            json!([attack("a", "1", "physical"), attack("b", "2", "physical")]),
        ),
        ("list<str>", r#"["a|b", ""]"#, json!(["a|b", ""])),
        ("list<str>", "[rare] sword|x", json!(["[rare] sword", "x"])),
        ("set<element>", "Fire | physical", json!(["physical", "fire"])),
        ("map<element, u8>", "fire=1|physical: 2", json!({ "physical": 2, "fire": 1 })),
        ("{ type = 'map<str, u8>', default = { a = 1 } }", "b=2", json!({ "b": 2 })),
    ];
    for (field, cell, value) in cases {
        let (sandbox, outcome) = import(field, cell);
        outcome.success();
        assert_eq!(&sandbox.monsters(GAME)["rat"]["it"], value, "{field} from {cell}");
    }
}

#[test]
fn a_cell_that_is_wrong_or_ambiguous_says_why() {
    let cases = [
        ("u8", ""),
        ("u8", "256"),
        ("u8", "1.5"),
        ("u16", "1,234"),
        ("u64", "1.84467E+19"),
        ("f32", "1e39"),
        ("f32", "NaN"),
        ("f32", "03. Jan"),
        ("bool", "x"),
        ("char", "ab"),
        ("str", "#REF!"),
        ("dice", "2-Jan"),
        ("dice", "2026-01-06"),
        ("dice", "1-6"),
        ("dice", "1.00E+06"),
        ("chance", "03-Jan"),
        ("chance", "1/3/2026"),
        ("chance", "01/03"),
        ("chance", "46025"),
        ("chance", "25"),
        ("chance", "1 in 1,000"),
        ("element", "fir"),
        ("effect", "heal"),
        ("attack", "claw"),
        ("attack", "{ name = 'a', damage = 1, elment = 'fire' }"),
        ("list<u8>", "1||2"),
        ("list<u8>", "[1, 2"),
        ("list<f32>", "1,5"),
        ("set<element>", "fire|Fire"),
        ("set<element>", "fire, physical"),
        ("list<attack>", "[1]"),
    ];
    let told = cases.map(|(field, cell)| {
        let errors = refusal(import(field, cell).1);
        let lines =
            errors.lines().filter(|line| line.starts_with("error[") || line.contains("= help"));
        lines.map(|line| format!("{line}\n")).collect::<String>()
    });
    assert_data_eq!(
        told.concat(),
        str![[r#"
error[E011]: row 2, column `it`: there is no value, and the field has no default
  = help: fill it in, or give the field a default or the type `option<u8>`
error[E032]: row 2, column `it`: `256` doesn't fit `u8`, which holds 0 to 255
error[E031]: row 2, column `it`: `1.5` is not a whole number
error[E081]: row 2, column `it`: `1,234` may be 1.234 or 1234
  = help: pass `--decimal point` or `--decimal comma`, or write it without a thousands mark
error[E081]: row 2, column `it`: `1.84467e19` may have lost digits to scientific notation
  = help: format the column as text, and write the number in full
error[E032]: row 2, column `it`: `1e39` is too large for its type
error[E031]: row 2, column `it`: `NaN` is not a number
error[E031]: row 2, column `it`: `03. Jan` looks like a date, not a number
  = help: a spreadsheet may have converted it; type the number again
error[E031]: row 2, column `it`: `x` is not `true` or `false`
error[E031]: row 2, column `it`: `ab` is not one character
error[E031]: row 2, column `it`: `#REF!` is a spreadsheet's error, not a value
  = help: mend the formula, or put `'` before it if it is text
error[E031]: row 2, column `it`: `2-Jan` looks like a date, not dice
  = help: a spreadsheet may have converted it; format the column as text, and write dice like `2d6` or `1d8+2`
error[E031]: row 2, column `it`: `2026-01-06` looks like a date, not dice
  = help: a spreadsheet may have converted it; format the column as text, and write dice like `2d6` or `1d8+2`
error[E031]: row 2, column `it`: `1-6` is not dice
  = help: write dice like `2d6` or `1d8+2`
error[E031]: row 2, column `it`: `1.00E+06` is not dice
  = help: a spreadsheet may have made a number of it; format the column as text, and write dice like `2d6` or `1d8+2`
error[E031]: row 2, column `it`: `03-Jan` looks like a date, not a chance
  = help: a spreadsheet may have converted it; `1 in 3` is safe from that, where `1/3` is not
error[E031]: row 2, column `it`: `1/3/2026` looks like a date, not a chance
  = help: a spreadsheet may have converted it; `1 in 3` is safe from that, where `1/3` is not
error[E031]: row 2, column `it`: `01/03` looks like a date, not a chance
  = help: a spreadsheet may have converted it; `1 in 3` is safe from that, where `1/3` is not
error[E031]: row 2, column `it`: `46025` looks like a date, not a chance
  = help: a spreadsheet may have converted it; `1 in 3` is safe from that, where `1/3` is not
error[E031]: row 2, column `it`: `25` is not a chance
  = help: a chance is at most 1; a percentage needs its sign, like "25%"
error[E031]: row 2, column `it`: `1 in 1,000` is not a chance
  = help: write a chance like "1/3", "1 in 3", "12.5%" or 0.25
error[E016]: row 2, column `it`: `fir` is not a value of `element`
  = help: did you mean `fire`?
error[E030]: row 2, column `it`: `heal` carries a value
  = help: write it after `heal` and a space
error[E011]: row 2, column `it`: the `attack` has no `damage`
  = help: write `name damage element`, with spaces between
error[E010]: row 2, column `it`: `attack` has no field `elment`
  = help: did you mean `element`?
error[E031]: row 2, column `it`: the list has an empty element
  = help: remove the spare `|`; an element that holds one needs an array, like ["a|b", "c"]
error[E001]: row 2, column `it`: `[1, 2` is not a TOML value: unclosed array, expected `]`
error[E081]: row 2, column `it`: `1,5` is no number where decimals have a point
  = help: write a point, or pass `--decimal comma`; a list is separated by `|`
error[E014]: row 2, column `it`: `fire` appears twice
error[E016]: row 2, column `it`: `fire, physical` is not a value of `element`
  = help: the elements of a list or set are separated by `|`
error[E030]: row 2, column `it`: expected `attack`, found `1`

"#]]
    );
}

#[test]
fn export_guards_formulas_and_what_a_spreadsheet_would_convert() {
    let sandbox = Sandbox::with_pack(
        r#"
        table.monster.fields = { text = "str", n = "i64", dice = "dice", odds = "chance", glyph = "char" }
        monster.a = { text = "=1+1", n = -5, dice = "-1d4", odds = "1/3", glyph = "@" }
        monster.b = { text = "007", n = 9007199254740993, dice = -5, odds = 1, glyph = " " }
        monster.c = { text = " é ", n = 0, dice = "2d6", odds = "25%", glyph = "|" }
        "#,
    );
    assert_data_eq!(
        sandbox.csv(GAME),
        str![[r#"
key,text,n,dice,odds,glyph
a,'=1+1,-5,'-1d4,1 in 3,'@
b,'007,'9007199254740993,-5,1, 
c,""" é """,0,2d6,25%,|

"#]]
    );
}
