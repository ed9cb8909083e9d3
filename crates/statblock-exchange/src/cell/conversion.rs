//! Values that are probably a spreadsheet's work, and nobody's edit.

use statblock_core::diagnostic::Code;
use statblock_core::model::{Dice, Value};

use super::text::{is_conversion, is_rounded};
use super::{Content, Fault, quote};

/// The years 1982 to 2064, in the days that spreadsheets count.
pub const DAY_NUMBERS: std::ops::Range<i64> = 30_000..60_000;
/// The significant digits that a spreadsheet keeps.
pub const KEPT_DIGITS: usize = 15;

/// Whether `dice` is a bare number that a date would be saved as.
pub fn is_day_number(dice: &Dice) -> bool {
    dice.terms().is_empty() && DAY_NUMBERS.contains(&dice.bonus().into())
}

fn only_text(value: &Value) -> Option<&str> {
    match (value, value.elements()) {
        (Value::Str(text), _) | (_, [Value::Str(text)]) => Some(text),
        _ => None,
    }
}

/// The fault of a cell without a guard that changes `old` to `new` as a spreadsheet would.
pub fn conversion(content: &Content, old: &Value, new: &Value) -> Option<Fault> {
    if old == new || matches!(content, Content::Tree(_)) {
        return None;
    }
    let shown = content.text();
    let is_bare = !shown.starts_with(['\'', '"']);
    match new {
        Value::Dice(dice) if is_bare && is_day_number(dice) => {
            let message =
                format!("{} may be a date that a spreadsheet made of dice", quote(&shown));
            let help =
                format!("type the dice again, or write `\"{dice}\"` if that number is right");
            Some(Fault::new(Code::AmbiguousCell, message).help(help))
        }
        Value::Int(int) if is_bare => {
            let digits = int.unsigned_abs().to_string();
            let is_cut =
                digits.len() > KEPT_DIGITS && digits.trim_end_matches('0').len() <= KEPT_DIGITS;
            is_cut.then(|| Fault::converted(&shown))
        }
        _ => {
            let text = only_text(new).filter(|text| *text == shown)?;
            let is_converted =
                is_rounded(text) || only_text(old).is_some_and(|old| is_conversion(old, text));
            is_converted.then(|| Fault::converted(text))
        }
    }
}
