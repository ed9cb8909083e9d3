//! Numbers, dice and chances, whose reading depends on what is expected.

use super::checker::{Checker, Want, literal};
use crate::diagnostic::Code;
use crate::model::{Chance, Expr, ExprKind, FloatType, IntType, Keep, Type, Value};
use crate::resolve::values::{parse_float, read_chance, read_dice, read_rational};
use crate::source::Span;
use crate::syntax::{Ast, AstKind, integer, is_dice, is_kept_or_percentile};

/// The text of a number.
fn number_text(ast: &Ast<'_>) -> Option<String> {
    match &ast.kind {
        AstKind::Int(int) => Some(int.to_string()),
        AstKind::Decimal(digits) => Some((*digits).to_owned()),
        AstKind::Word(None, word) => integer(word.text).map(|int| int.to_string()),
        AstKind::Negate(operand) => number_text(operand).map(|text| format!("-{text}")),
        _ => None,
    }
}

/// Whether a word is a number like `1e6`, which could also be a key.
pub fn has_exponent(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit()) && word.parse::<f64>().is_ok()
}

fn float_text(ast: &Ast<'_>) -> Option<String> {
    match &ast.kind {
        AstKind::Word(None, word) if has_exponent(word.text) => Some(word.text.to_owned()),
        AstKind::Negate(operand) => float_text(operand).map(|text| format!("-{text}")),
        _ => number_text(ast),
    }
    .filter(|text| !text.starts_with("--"))
}

/// The text of a sum of dice and integers.
fn dice_text(ast: &Ast<'_>) -> Option<String> {
    let term = |ast: &Ast<'_>| dice_text(ast).filter(|text| !text.contains(['+', '-']));
    match &ast.kind {
        AstKind::Word(None, word) if is_dice(word.text) || is_kept_or_percentile(word.text) => {
            Some(word.text.to_owned())
        }
        AstKind::Negate(operand) => Some(format!("-{}", term(operand)?)),
        AstKind::Binary(sign @ ("+" | "-"), left, right) => {
            Some(format!("{}{sign}{}", dice_text(left)?, term(right)?))
        }
        _ => number_text(ast),
    }
}

fn chance_text(ast: &Ast<'_>) -> Option<String> {
    match &ast.kind {
        AstKind::Binary("/" | "in", top, bottom) => {
            Some(format!("{}/{}", number_text(top)?, number_text(bottom)?))
        }
        _ => number_text(ast),
    }
}

impl Checker<'_> {
    /// The literal that `ast` is because dice, a chance or a float is expected, if it is one.
    pub fn wanted_literal(&mut self, ast: &Ast<'_>, want: Want<'_>) -> Option<Option<Expr>> {
        let span = ast.span;
        if ast.word().is_some_and(|word| {
            self.find_local(word).is_some() || self.known_const(word, span).is_some()
        }) {
            return None;
        }
        if matches!(ast.kind, AstKind::Binary("in", ..))
            && let Some(text) = chance_text(ast)
        {
            return Some(self.chance_literal(&text, span));
        }
        match want.required()? {
            Type::Dice => {
                let dice = read_dice(&dice_text(ast)?, span, self.report);
                Some(dice.map(|dice| literal(Value::Dice(dice), Type::Dice, span)))
            }
            Type::Chance => {
                // Beside a chance, a number need not be one.
                let text = chance_text(ast).filter(|text| {
                    matches!(want, Want::Exactly(_)) || text.parse::<Chance>().is_ok()
                })?;
                Some(self.chance_literal(&text, span))
            }
            Type::Float(_) => Some(self.float_literal(&float_text(ast)?, span, want)),
            _ => None,
        }
    }

    pub fn int_literal(&mut self, int: i128, span: Span) -> Option<Expr> {
        let Some(ty) = [IntType::I64, IntType::U64].into_iter().find(|ty| ty.range().contains(int))
        else {
            self.report.add(Code::InvalidValue, span, "no integer type holds this number");
            return None;
        };
        Some(literal(Value::Int(int), Type::Int(ty), span))
    }

    pub fn float_literal(&mut self, digits: &str, span: Span, want: Want<'_>) -> Option<Expr> {
        let ty = if let Some(Type::Float(ty)) = want.required() { *ty } else { FloatType::F64 };
        Some(literal(parse_float(digits, ty, span, self.report)?, Type::Float(ty), span))
    }

    /// A decimal where no float is expected: exact, unless it is too long for that.
    pub fn decimal_literal(&mut self, digits: &str, span: Span) -> Option<Expr> {
        match digits.parse() {
            Ok(number) => Some(literal(Value::Rational(number), Type::Rational, span)),
            _ => self.float_literal(digits, span, Want::Free),
        }
    }

    /// A percentage: a chance, if it is one or must be.
    pub fn percent_literal(&mut self, digits: &str, span: Span, want: Want<'_>) -> Option<Expr> {
        let text = format!("{digits}%");
        if text.parse::<Chance>().is_ok()
            || matches!(want, Want::Exactly(ty) if *ty.required() == Type::Chance)
        {
            return self.chance_literal(&text, span);
        }
        Some(literal(
            Value::Rational(read_rational(&text, span, self.report)?),
            Type::Rational,
            span,
        ))
    }

    pub fn chance_literal(&mut self, text: &str, span: Span) -> Option<Expr> {
        Some(literal(Value::Chance(read_chance(text, span, self.report)?), Type::Chance, span))
    }

    /// `2d6` where no dice are expected: a roll.
    pub fn rolled_dice(&mut self, word: &str, span: Span) -> Option<Expr> {
        if (self.find_local("d").is_some() || self.known_const("d", span).is_some()) && word == "d%"
        {
            return self.refuse(
                Code::AmbiguousName,
                span,
                "`d%` could be a die or a remainder of `d`",
                "write `d100`, or put a space before the `%`",
            );
        }
        let dice = read_dice(word, span, self.report)?;
        let term = *dice.terms().first()?;
        if term.keep() != Keep::All {
            return Some(Expr::new(
                ExprKind::Roll(Box::new(literal(Value::Dice(dice), Type::Dice, span))),
                Type::INT,
                span,
            ));
        }
        let [count, sides] = [term.count(), term.sides()]
            .map(|int| Box::new(literal(Value::Int(int.into()), Type::INT, span)));
        Some(Expr::new(ExprKind::Dice(count, sides), Type::INT, span))
    }
}
