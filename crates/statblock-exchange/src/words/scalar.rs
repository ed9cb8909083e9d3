//! The narrowest built-in type that holds some texts.

use statblock_core::model::{Chance, Rational, Type};

use crate::cell::text::{is_date, is_error_value};
use crate::cell::{Mark, Numeral, dice, significant_digits, truth};

/// The digits that an `f32` always keeps.
const F32_DIGITS: usize = 6;

/// Whether `text` is what a spreadsheet leaves of a value that it failed to compute or converted.
pub fn is_damage(text: &str) -> bool {
    is_error_value(text) || is_date(text)
}

/// The type of `texts`, if they are all truth values, numbers, dice, chances or percentages.
pub fn quantity(texts: &[&str], mark: Option<Mark>) -> Option<&'static str> {
    let all = |test: fn(&str) -> bool| texts.iter().all(|text| test(text));
    if texts.is_empty() || are_hexadecimal(texts) {
        None
    } else if all(|text| truth(text).is_some()) {
        Some("bool")
    } else if let Some(numbers) =
        texts.iter().map(|text| number(text, mark)).collect::<Option<Vec<_>>>()
    {
        Some(numeric(&numbers))
    } else if all(|text| dice(text).is_ok() && !has_leading_zero(text)) {
        Some("dice")
    } else if all(|text| text.replace(',', ".").parse::<Chance>().is_ok()) {
        Some("chance")
    } else if texts.iter().any(|text| text.ends_with('%'))
        && all(|text| text.replace(',', ".").parse::<Rational>().is_ok())
    {
        Some("rational")
    } else {
        None
    }
}

/// Whether `texts` are codes such as the colours `1e1010` and `112233`, whose `e` is no exponent.
fn are_hexadecimal(texts: &[&str]) -> bool {
    let is_code = |text: &&str| {
        text.len() == texts[0].len() && text.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    texts[0].len() >= 6
        && texts.iter().all(is_code)
        && texts.iter().any(|text| text.contains(['e', 'E']))
}

/// As a code such as `007` has, which a number would lose.
fn has_leading_zero(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..])
}

/// A number that could still be read two ways is taken for the fraction, whose type holds both.
fn number(text: &str, mark: Option<Mark>) -> Option<String> {
    match Numeral::new(text) {
        _ if has_leading_zero(text) => None,
        Numeral::No => matches!(text, "inf" | "-inf").then(|| text.to_owned()),
        Numeral::Neutral(number) | Numeral::Only(_, number) => Some(number),
        Numeral::Either { mark: own, thousands, .. } if mark.is_some_and(|mark| mark != own) => {
            Some(thousands)
        }
        Numeral::Either { fraction, .. } => Some(fraction),
    }
}

/// The narrowest type that holds `numbers`, which is `str` if no number type does.
pub fn numeric(numbers: &[String]) -> &'static str {
    if let Ok(ints) = numbers.iter().map(|number| number.parse()).collect::<Result<Vec<i128>, _>>()
    {
        let holds = |ty: &Type| match ty {
            Type::Int(ty) => ints.iter().all(|int| ty.range().contains(*int)),
            _ => false,
        };
        // Unsigned types are listed first, and narrow ones before wide.
        return Type::BUILT_IN.iter().find(|(_, ty)| holds(ty)).map_or("str", |(name, _)| name);
    }
    let is_lost = |number: &String| {
        significant_digits(number) > 0
            && !number.ends_with("inf")
            && !number.parse::<f64>().is_ok_and(|float| float.is_finite() && float != 0.0)
    };
    // An integer's digits are all meant, while those of a fraction may be a float's noise.
    let is_rounded = |number: &String| {
        let digits = number.trim_start_matches('-');
        digits.bytes().all(|byte| byte.is_ascii_digit())
            && digits.parse::<f64>().is_ok_and(|float| float.to_string() != digits)
    };
    if numbers.iter().any(|number| is_lost(number) || is_rounded(number) || number.ends_with("nan"))
    {
        return "str";
    }
    let fits_f32 = |number: &String| {
        let is_in_range = number.parse::<f32>().is_ok_and(f32::is_normal);
        let digits = significant_digits(number);
        digits == 0 || (digits <= F32_DIGITS && is_in_range)
    };
    if numbers.iter().all(fits_f32) { "f32" } else { "f64" }
}
