//! The values that have no parts.

use std::str::FromStr;

use statblock::__private::Decimal;
use statblock::{ParseChanceError, ParseDiceError, Rational};
use statblock_core::diagnostic::Code;
use statblock_core::limits::{DICE_COUNT, DICE_ROLL, DICE_TERMS, Limit};
use statblock_core::model::{Chance, Dice, Float, FloatType, IntType, Value};

use super::conversion::DAY_NUMBERS;
use super::number::{Mark, Numeral, significant_digits};
use super::text::is_date;
use super::{Fault, quote};

/// The truth value that `text` is, in the languages that spreadsheets commonly save in.
pub fn truth(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "wahr" | "vrai" | "verdadero" | "verdadeiro" | "vero" | "waar"
        | "истина" => Some(true),
        "false" | "no" | "falsch" | "faux" | "falso" | "onwaar" | "ложь" => Some(false),
        _ => None,
    }
}

fn date(text: &str, what: &str, advice: &str) -> Fault {
    Fault::new(Code::InvalidValue, format!("{} looks like a date, not {what}", quote(text)))
        .help(format!("a spreadsheet may have converted it; {advice}"))
}

/// The number that `text` is, in the form that Rust parses. Only a number that `is_alone` in its
/// cell was ever formatted by a spreadsheet, so only there does `mark` vouch for thousands.
pub fn number(text: &str, mark: Option<Mark>, is_alone: bool) -> Result<String, Fault> {
    match Numeral::new(text) {
        Numeral::Only(Mark::Comma, _) if mark == Some(Mark::Point) => {
            let message = format!("{} is no number where decimals have a point", quote(text));
            Err(Fault::new(Code::AmbiguousCell, message)
                .help("write a point, or pass `--decimal comma`; a list is separated by `|`"))
        }
        Numeral::Neutral(number) | Numeral::Only(_, number)
            if !is_alone
                && text.trim_end_matches([',', '.']).contains([',', '.', ' '])
                && !number.contains('.') =>
        {
            let list = text.replace([',', '.', ' '], "|");
            let message = format!("{} may be one number or several", quote(text));
            Err(Fault::new(Code::AmbiguousCell, message)
                .help(format!("write `{number}` or `{list}`")))
        }
        Numeral::Neutral(number) | Numeral::Only(_, number) => Ok(number),
        Numeral::Either { mark: own, fraction, .. } if mark == Some(own) => Ok(fraction),
        Numeral::Either { thousands, .. } if mark.is_some() && is_alone => Ok(thousands),
        Numeral::Either { thousands, .. } if mark.is_some() => {
            let message = format!("{} may be one number or several", quote(text));
            let help = format!("write `{thousands}` or `{}`", text.replace([',', '.'], "|"));
            Err(Fault::new(Code::AmbiguousCell, message).help(help))
        }
        Numeral::Either { fraction, thousands, .. } => {
            let message = format!("{} may be {fraction} or {thousands}", quote(text));
            Err(Fault::new(Code::AmbiguousCell, message).help(
                "pass `--decimal point` or `--decimal comma`, or write it without a thousands mark",
            ))
        }
        Numeral::No if is_date(text) => Err(date(text, "a number", "type the number again")),
        Numeral::No => Err(Fault::not_a(text, "a number")),
    }
}

/// The integer that `number` is. A spreadsheet rounds what it shows with an exponent, so in a cell
/// that must not stand for any digits.
pub fn int(number: &str, ty: IntType, may_be_rounded: bool) -> Result<Value, Fault> {
    let range = ty.range();
    let decimal = Decimal::read(number).filter(|decimal| decimal.is_whole());
    let decimal = decimal.ok_or_else(|| Fault::not_a(number, "a whole number"))?;
    match decimal.integer() {
        Some(int) if may_be_rounded && int != 0 && decimal.shift() > 0 => {
            let message = format!("{} may have lost digits to scientific notation", quote(number));
            Err(Fault::new(Code::AmbiguousCell, message)
                .help("format the column as text, and write the number in full"))
        }
        Some(int) if range.contains(int) => Ok(Value::Int(int)),
        _ => {
            let (number, name) = (quote(number), format!("{ty:?}").to_lowercase());
            let message = format!(
                "{number} doesn't fit `{name}`, which holds {} to {}",
                range.min, range.max
            );
            Err(Fault::new(Code::OutOfBounds, message))
        }
    }
}

/// The float that is nearest to `number`.
pub fn float(number: &str, ty: FloatType) -> Result<Value, Fault> {
    let parsed = match ty {
        FloatType::F32 => number.parse::<f32>().map(f64::from),
        FloatType::F64 => number.parse::<f64>(),
    };
    let float = parsed.ok().and_then(Float::new).ok_or_else(|| Fault::not_a(number, "a number"))?;
    if float.get().is_infinite() && !number.ends_with("inf") {
        let message = format!("{} is too large for its type", quote(number));
        return Err(Fault::new(Code::OutOfBounds, message));
    }
    if float.get() == 0.0 && significant_digits(number) > 0 {
        let message = format!("{} is too small for its type", quote(number));
        return Err(Fault::new(Code::OutOfBounds, message));
    }
    Ok(Value::Float(float))
}

fn past_limit(text: &str, Limit { name, max }: Limit) -> Fault {
    Fault::new(Code::Limit, format!("{} is past the `{name}` limit of {max}", quote(text)))
}

fn count(dice: &Dice) -> usize {
    dice.terms().iter().map(|term| term.count() as usize).sum()
}

/// The dice that `text` is.
pub fn dice(text: &str) -> Result<Dice, Fault> {
    const FORMS: &str = "write dice like `2d6` or `1d8+2`";
    if is_date(text) {
        return Err(date(text, "dice", &format!("format the column as text, and {FORMS}")));
    }
    let text = &text.replace('\u{2212}', "-");
    // `1-6` parses as a sum, which is never what a sheet means.
    let is_sum = !text.contains(['d', 'D']) && text.chars().skip(1).any(|c| c == '-' || c == '+');
    match text.parse() {
        Ok(dice) if count(&dice) > DICE_COUNT.max => Err(past_limit(text, DICE_COUNT)),
        Ok(dice) if !is_sum => Ok(dice),
        Err(past @ (ParseDiceError::TooLarge | ParseDiceError::TooManyTerms)) if !is_sum => Err(
            past_limit(text, if past == ParseDiceError::TooLarge { DICE_ROLL } else { DICE_TERMS }),
        ),
        _ if Numeral::new(text) != Numeral::No => Err(Fault::not_a(text, "dice").help(format!(
            "a spreadsheet may have made a number of it; format the column as text, and {FORMS}"
        ))),
        _ => Err(Fault::not_a(text, "dice").help(FORMS)),
    }
}

/// The chance that `text` is.
pub fn chance(text: &str, mark: Option<Mark>) -> Result<Chance, Fault> {
    const SAFE_FORM: &str = "`1 in 3` is safe from that, where `1/3` is not";
    if is_date(text) || text.parse().is_ok_and(|days| DAY_NUMBERS.contains(&days)) {
        return Err(date(text, "a chance", SAFE_FORM));
    }
    let is_decimal = !text.contains(['/', 'i', 'I']) && mark != Some(Mark::Point);
    let pointed = if is_decimal { text.replace(',', ".") } else { text.to_owned() };
    pointed
        .parse()
        .map_err(|advice: ParseChanceError| Fault::not_a(text, "a chance").help(advice.to_string()))
}

/// The exact number that `text` is.
pub fn rational(text: &str, mark: Option<Mark>, is_alone: bool) -> Result<Rational, Fault> {
    if is_date(text) {
        return Err(date(
            text,
            "a rational",
            "`1.5` and `150%` are safe from that, where `3/2` is not",
        ));
    }
    let spelled = match text.strip_suffix('%') {
        _ if text.contains('/') => text.to_owned(),
        Some(digits) => format!("{}%", number(digits.trim_end(), mark, is_alone)?),
        None => number(text, mark, is_alone)?,
    };
    Rational::from_str(&spelled)
        .map_err(|advice| Fault::not_a(text, "a rational").help(advice.to_string()))
}
