//! `times`, `add` and `round`, in exact arithmetic.

use num_bigint::{BigInt, Sign};
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use statblock::__private::Decimal;

use super::formula::filled_in_literal;
use super::scalar::{nearest_float, parse_float, read_dice, read_rational};
use super::{Draft, Editor, Place};
use crate::diagnostic::{Code, Level, Report};
use crate::index::PhraseKind;
use crate::model::{Chance, FloatType, Rational, Type, Value};
use crate::resolve::form::Form;
use crate::source::Span;
use crate::syntax::{Kind, Node, keys};

/// Longer or more extreme decimals than these are beyond any float.
const LONGEST_DECIMAL: usize = 400;

type Round = fn(&BigRational) -> BigRational;

const ROUNDINGS: [(&str, Round); 3] =
    [("nearest", BigRational::round), ("down", BigRational::floor), ("up", BigRational::ceil)];

fn decimal(text: &str) -> Option<BigRational> {
    let number = Decimal::read(text)?;
    if text.len().max(number.shift().unsigned_abs() as usize) > LONGEST_DECIMAL {
        return None;
    }
    let sign = if number.is_negative { Sign::Minus } else { Sign::Plus };
    let digits = BigInt::from_radix_be(sign, &number.digits().collect::<Vec<_>>(), 10)?;
    Some(BigRational::from(BigInt::from(10)).pow(number.shift() as i32) * digits)
}

/// The digits of a TOML number. They come from the node, since a preview's text is in no source.
fn bare_number(node: &Node<'_>) -> Option<String> {
    match &node.kind {
        Kind::Int(int) => Some(int.to_string()),
        Kind::Float(digits) => Some(digits.to_string()),
        _ => None,
    }
}

fn fraction(top: impl Into<BigInt>, bottom: impl Into<BigInt>) -> BigRational {
    BigRational::new(top.into(), bottom.into())
}

impl Editor<'_> {
    pub(super) fn edit_number(
        &mut self,
        draft: &mut Draft,
        node: &Node<'_>,
        place: Place<'_>,
    ) -> Option<()> {
        let ty = place.ty.required();
        let kind = match ty {
            Type::Dice => &keys::DICE_EDIT,
            Type::Chance => &keys::CHANCE_EDIT,
            _ => &keys::NUMBER_EDIT,
        };
        let form = self.edit_form(kind, node)?;
        let before = match draft {
            Draft::Plain(value, span) | Draft::Edited(value, span, _) => Some((&*value, *span)),
            _ => None,
        };
        let mut faults = Report::default();
        let value = match ty {
            Type::Dice => {
                self.more_dice(before.map(|before| before.0), form.get("add")?, &mut faults)
            }
            _ => self.sum(before.map(|before| before.0), &form, ty, node.span, &mut faults),
        };
        for fault in std::mem::take(faults.diagnostics_mut()) {
            // An overlay may have made the edit fail, and replaced it.
            match fault.level() {
                Level::Error => self.doubt(fault, false),
                Level::Warning => self.report.push(fault),
            };
        }
        let Some((_, before)) = before else {
            return matches!(draft, Draft::Missing)
                .then(|| self.nothing_to_edit(node.span, place))?;
        };
        self.report.meanings.phrase(node.span, PhraseKind::Result(value.clone()?), ty);
        *draft = Draft::Edited(value?, node.span, before);
        Some(())
    }

    fn more_dice(
        &mut self,
        before: Option<&Value>,
        operand: &Node<'_>,
        faults: &mut Report,
    ) -> Option<Value> {
        let more = self.scalar(operand, &Type::Dice)?;
        let [before, more] = [before?, &more].map(|dice| self.pack.value_text(dice, &Type::Dice));
        let sign = if more.starts_with('-') { "" } else { "+" };
        read_dice(&format!("{before}{sign}{more}"), operand.span, faults).map(Value::Dice)
    }

    fn sum(
        &mut self,
        before: Option<&Value>,
        form: &Form<'_>,
        ty: &Type,
        span: Span,
        faults: &mut Report,
    ) -> Option<Value> {
        let wide =
            if let Type::Float(_) = ty { Type::Float(FloatType::F64) } else { Type::Rational };
        let times =
            form.get("times").map_or(Some(BigRational::one()), |times| self.operand(times, &wide));
        let is_whole = matches!(ty, Type::Int(_)) && form.get("round").is_none();
        let addend = if is_whole { Type::INT } else { wide };
        let add =
            form.get("add").map_or(Some(BigRational::zero()), |add| self.operand(add, &addend));
        let round =
            form.get("round").map_or(Some(Clone::clone as Round), |name| self.rounding(name))?;
        let (times, add) = (times?, add?);
        if *ty == Type::Chance
            && add.abs() > BigRational::one()
            && let Some(node) = form.get("add")
            && let Some(written) = bare_number(node)
        {
            self.report
                .add(Code::InvalidValue, node.span, "this is more than any chance")
                .help(format!("a percentage needs its sign: `\"{written}%\"`"))
                .replace(node.span, format!("\"{written}%\""));
            return None;
        }
        let before = self.exact(before?, ty).or_else(|| not_finite(span, faults))?;
        as_value(&round(&(before * times + add)), ty, span, faults)
    }

    fn operand(&mut self, node: &Node<'_>, ty: &Type) -> Option<BigRational> {
        if let Some(literal) = filled_in_literal(node, ty) {
            return self.operand(&literal, ty);
        }
        let number = match (self.formula(node, ty), &node.kind, ty) {
            (Some(result), ..) => self.exact(&result?, ty),
            (_, Kind::Int(_), _) | (_, _, Type::Int(_)) => {
                Some(fraction(node.expect_int(self.report)?, 1))
            }
            (_, Kind::Float(digits), _) => decimal(digits),
            (_, Kind::Str(text, _), _) => {
                let number = read_rational(text, node.span, self.report)?;
                self.exact(&Value::Rational(number), ty)
            }
            _ => return node.mismatch("a number", self.report).and(None),
        };
        number.or_else(|| not_finite(node.span, self.report))
    }

    /// A number as it would be written, so that a float of 0.1 is a tenth.
    fn exact(&self, number: &Value, ty: &Type) -> Option<BigRational> {
        match number {
            Value::Int(int) => Some(fraction(*int, 1)),
            Value::Rational(exact) => Some(fraction(exact.numerator(), exact.denominator())),
            Value::Chance(odds) => Some(fraction(odds.numerator(), odds.denominator())),
            _ => decimal(&self.pack.value_text(number, ty)),
        }
    }

    fn rounding(&mut self, node: &Node<'_>) -> Option<Round> {
        let name = node.expect_str("\"nearest\", \"down\" or \"up\"", self.report)?;
        let found = ROUNDINGS.iter().find(|(key, _)| *key == crate::name::canonical(name));
        if found.is_none() {
            let (message, keys) =
                (format!("`{name}` is no way to round"), ROUNDINGS.map(|(key, _)| key));
            self.report.unknown(Code::InvalidValue, (name, node.span), message, keys.into_iter());
        }
        Some(found?.1)
    }
}

fn not_finite<T>(span: Span, report: &mut Report) -> Option<T> {
    report.add(Code::InvalidValue, span, "an edit needs finite numbers");
    None
}

fn as_value(number: &BigRational, ty: &Type, span: Span, report: &mut Report) -> Option<Value> {
    let nearest = |number: &BigRational| {
        number.to_integer().to_i64()?;
        Some(Rational::nearest(number.numer().to_i128()?, number.denom().to_i128()?))
    };
    let (value, holder) = match ty {
        Type::Float(float) if number.is_integer() => {
            return parse_float(&number.to_string(), *float, span, report);
        }
        Type::Float(float) => {
            // Enough places to spell any decimal in full, so that it is rounded only once.
            let places = number.denom().bits() as u32 + 40;
            let digits = (number * BigInt::from(10).pow(places)).to_integer();
            return nearest_float(&format!("{digits}e-{places}"), *float, span, report)
                .map(Value::Float);
        }
        Type::Rational => (nearest(number).map(Value::Rational), "no rational"),
        Type::Chance => {
            let held = number.clone().clamp(BigRational::zero(), BigRational::one());
            let exact = held.numer().to_u64().zip(held.denom().to_u64());
            let chance = exact.map(|(top, bottom)| Chance::new(top, bottom));
            (
                chance.or_else(|| nearest(&held).map(Rational::to_chance)).map(Value::Chance),
                "no chance",
            )
        }
        _ => (number.to_integer().to_i128().map(Value::Int), "no integer type"),
    };
    if value.is_none() {
        report.add(Code::OutOfBounds, span, format!("{holder} holds the result of this edit"));
    }
    value
}
