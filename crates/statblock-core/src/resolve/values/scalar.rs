//! Values with no parts.

use std::sync::Arc;

use statblock::{ParseChanceError, ParseDiceError, ParseRationalError, Rational};

use super::Editor;
use super::formula::filled_in_literal;
use crate::diagnostic::{Code, Report};
use crate::limits::{DICE_COUNT, DICE_ROLL, DICE_TERMS};
use crate::model::{Chance, Dice, Float, FloatType, Type, Value, dice_for_range};
use crate::name::canonical;
use crate::resolve::lookup;
use crate::source::Span;
use crate::syntax::{Kind, Node};

/// Reads a number as a float of type `ty`.
pub fn read_float(node: &Node<'_>, ty: FloatType, report: &mut Report) -> Option<Value> {
    match &node.kind {
        Kind::Int(int) => parse_float(&int.to_string(), ty, node.span, report),
        Kind::Float(digits) => parse_float(digits, ty, node.span, report),
        _ => mismatch(node, "a number", report),
    }
}

/// The float of type `ty` nearest to a decimal that the author wrote. Lost digits draw a warning,
/// if they come before the point.
pub fn parse_float(digits: &str, ty: FloatType, span: Span, report: &mut Report) -> Option<Value> {
    let significant = |number: &str| {
        let mantissa = number.split(['e', 'E']).next().unwrap_or(number);
        mantissa.replace(|c: char| !c.is_ascii_digit(), "").trim_matches('0').to_owned()
    };
    let float = nearest_float(digits, ty, span, report)?;
    let written = significant(digits);
    // Digits after the point are lost all the time, as those of 3.14159265 are.
    let has_whole_part_alone = digits.parse::<f64>().is_ok_and(|number| number.fract() == 0.0);
    if !written.is_empty()
        && has_whole_part_alone
        && significant(&format!("{:.*e}", written.len().min(800) - 1, float.get())) != written
    {
        let (name, held, help) = match ty {
            FloatType::F32 => {
                ("f32", format!("{:?}", float.get() as f32), ", or make the type `f64`")
            }
            FloatType::F64 => ("f64", format!("{:?}", float.get()), ""),
        };
        report
            .add(Code::LostDigits, span, format!("an `{name}` holds this number as {held}"))
            .help(format!("write `{held}`{help}"))
            .replace(span, held);
    }
    Some(Value::Float(float))
}

/// The float of type `ty` nearest to a decimal.
pub fn nearest_float(
    digits: &str,
    ty: FloatType,
    span: Span,
    report: &mut Report,
) -> Option<Float> {
    let (nearest, name) = match ty {
        FloatType::F32 => (digits.parse::<f32>().map(f64::from), "f32"),
        FloatType::F64 => (digits.parse::<f64>(), "f64"),
    };
    let mantissa = digits.split(['e', 'E']).next().unwrap_or(digits);
    match nearest.ok().and_then(Float::new) {
        Some(float) if float.get() == 0.0 && mantissa.contains(|c| ('1'..='9').contains(&c)) => {
            report.add(Code::OutOfBounds, span, format!("this number is too small for `{name}`"))
        }
        Some(float) if float.get().is_finite() || digits.ends_with("inf") => {
            return Some(float);
        }
        Some(_) => {
            report.add(Code::OutOfBounds, span, format!("this number is too large for `{name}`"))
        }
        None => report.add(Code::InvalidValue, span, format!("`{digits}` is not a number")),
    };
    None
}

/// Reads text as dice.
pub fn read_dice(text: &str, span: Span, report: &mut Report) -> Option<Dice> {
    if let Some(dice) = dice_for_range(text) {
        report
            .add(Code::InvalidValue, span, format!("`{text}` is a range, not dice"))
            .help(format!("for even odds over that range, write `{dice}`"));
        return None;
    }
    match text.parse() {
        Ok(dice) => return are_few(&dice, span, report).then_some(dice),
        Err(ParseDiceError::TooLarge) => report.past_limit(DICE_ROLL, span, "this dice value"),
        Err(ParseDiceError::TooManyTerms) => report.past_limit(DICE_TERMS, span, "this dice value"),
        Err(advice) => report
            .add(Code::InvalidValue, span, format!("`{text}` is not dice"))
            .help(advice.to_string()),
    };
    None
}

/// Reports dice that are so many that rolling them would stall a game.
pub fn are_few(dice: &Dice, span: Span, report: &mut Report) -> bool {
    let count: usize = dice.terms().iter().map(|term| term.count() as usize).sum();
    if count > DICE_COUNT.max {
        report.past_limit(DICE_COUNT, span, "this dice value");
    }
    count <= DICE_COUNT.max
}

/// Reads text as a chance.
pub fn read_chance(text: &str, span: Span, report: &mut Report) -> Option<Chance> {
    let refuse = |advice: ParseChanceError| {
        _ = report
            .add(Code::InvalidValue, span, format!("`{text}` is not a chance"))
            .help(advice.to_string())
    };
    text.parse().map_err(refuse).ok()
}

/// Reads text as an exact number.
pub fn read_rational(text: &str, span: Span, report: &mut Report) -> Option<Rational> {
    let refuse = |advice: ParseRationalError| {
        _ = report
            .add(Code::InvalidValue, span, format!("`{text}` is not an exact number"))
            .help(advice.to_string())
    };
    text.parse().map_err(refuse).ok()
}

/// Reads a TOML value as an exact number.
pub fn rational_node(node: &Node<'_>, report: &mut Report) -> Option<Value> {
    match &node.kind {
        Kind::Int(int) => read_rational(&int.to_string(), node.span, report).map(Value::Rational),
        Kind::Str(text, _) | Kind::Float(text) => {
            read_rational(text, node.span, report).map(Value::Rational)
        }
        _ => mismatch(node, "an exact number, like 1.5 or \"3/2\"", report),
    }
}

/// Reports a value of the wrong kind, with a hint where quotes are the likely cause.
fn mismatch(node: &Node<'_>, expected: &str, report: &mut Report) -> Option<Value> {
    let fault = node.mismatch(expected, report)?;
    let wants_text = expected.starts_with("text") || expected.starts_with("one character");
    if wants_text && !matches!(node.kind, Kind::Array(_) | Kind::Table(_)) {
        fault.help("put it in quotes");
    } else if let Kind::Str(text, _) = &node.kind
        && expected.ends_with("number")
        && text.contains(['+', '*', '/', '('])
    {
        fault.help(format!("a formula starts with `=`: write `\"= {}\"`", text.trim()));
    }
    None
}

impl Editor<'_> {
    /// Reads a value of a type that has no parts.
    pub(super) fn scalar(&mut self, node: &Node<'_>, ty: &Type) -> Option<Value> {
        if let Some(result) = self.formula(node, ty) {
            return result;
        }
        if let Some(literal) = filled_in_literal(node, ty) {
            return self.scalar(&literal, ty);
        }
        let (span, report) = (node.span, &mut *self.report);
        let dice = |dice: Option<Dice>| Some(Value::Dice(dice?));
        match (ty, &node.kind) {
            (Type::Int(_), Kind::Int(int)) => Some(Value::Int(*int)),
            (Type::Int(_), _) => mismatch(node, "a whole number", report),
            (_, Kind::Str(text, _)) if ty.is_string() => {
                let text = Arc::<str>::from(&**text);
                report
                    .meanings
                    .texts
                    .extend((*ty == Type::Text).then(|| (text.clone(), node.span)));
                Some(Value::Str(text))
            }
            (Type::Str | Type::Text | Type::Path, _) => mismatch(node, "text", report),
            (Type::Bool, Kind::Bool(truth)) => Some(Value::Bool(*truth)),
            (Type::Bool, _) => mismatch(node, "`true` or `false`", report),
            (Type::Rational, _) => rational_node(node, report),
            (Type::Float(float), _) => read_float(node, *float, report),
            (Type::Char, Kind::Str(text, _)) => {
                let found = text.chars().count();
                let refuse = |_| {
                    _ = report.add(
                        Code::InvalidValue,
                        span,
                        format!("expected one character, found {found}"),
                    )
                };
                text.parse().map(Value::Char).map_err(refuse).ok()
            }
            (Type::Char, _) => mismatch(node, "one character", report),
            (Type::Dice, Kind::Str(text, _)) => dice(read_dice(text, span, report)),
            (Type::Dice, Kind::Int(int)) => dice(read_dice(&int.to_string(), span, report)),
            (Type::Dice, _) => mismatch(node, "dice, like \"2d6\"", report),
            (Type::Chance, Kind::Str(text, _) | Kind::Float(text)) => {
                read_chance(text, span, report).map(Value::Chance)
            }
            (Type::Chance, Kind::Int(int)) => {
                read_chance(&int.to_string(), span, report).map(Value::Chance)
            }
            (Type::Chance, _) => mismatch(node, "a chance, like \"1/3\"", report),
            (_, Kind::Str(name, _)) => self.named(name, span, ty),
            _ => mismatch(node, &format!("a name from `{}`", self.pack.type_text(ty)), report),
        }
    }

    /// The entry or enum value of type `ty` that has this name, without a payload.
    pub(super) fn named(&mut self, name: &str, span: Span, ty: &Type) -> Option<Value> {
        let position = lookup::find(self.pack, ty, name, span, self.report).or_else(|| {
            let position = self.removed.position(ty, &canonical(name))?;
            self.report.meanings.name(span, self.removed.at(position)?.declared);
            Some(position)
        });
        if position.is_none() {
            lookup::report_unknown(self.pack, ty, name, span, self.report);
        }
        Some(lookup::value(ty, position?))
    }
}
