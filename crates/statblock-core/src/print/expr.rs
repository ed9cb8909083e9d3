//! Expressions.

use super::{Definition, Printer, TokenKind, Tokens};
use crate::builtin::Notation;
use crate::model::{Arithmetic, Comparison, Expr, ExprKind, LocalId, Logic, Rational, Type, Value};

/// How tightly a form holds together, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binds {
    If,
    Range,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Prefix,
    Atom,
}

impl Binds {
    fn tighter(self) -> Self {
        match self {
            Self::If => Self::Range,
            Self::Range => Self::Or,
            Self::Or => Self::And,
            Self::And => Self::Comparison,
            Self::Comparison => Self::Sum,
            Self::Sum => Self::Product,
            Self::Product => Self::Prefix,
            Self::Prefix | Self::Atom => Self::Atom,
        }
    }
}

/// Whether the place of an expression has a type, which tells what a bare key means.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Typed,
    Untyped,
}

/// The printing of one whole expression.
struct Writer<'m, 'e> {
    printer: Printer<'m>,
    /// The options whose contents have names that the author didn't write.
    unnamed: Vec<(LocalId, &'e Expr)>,
}

impl<'m> Printer<'m> {
    /// An expression in a place that has a type, such as a `then`.
    pub fn expr(self, expr: &Expr) -> Tokens<'m> {
        Writer { printer: self, unnamed: Vec::new() }.typed(expr)
    }

    /// An expression that has to tell its own type, such as a query or the subject of a `match`.
    pub fn untyped_expr(self, expr: &Expr) -> Tokens<'m> {
        Writer { printer: self, unnamed: Vec::new() }.at(expr, Binds::If, Place::Untyped)
    }
}

/// An expression without what the checker and prover put around it.
fn written(expr: &Expr) -> &Expr {
    match &expr.kind {
        ExprKind::Some(inner)
        | ExprKind::Convert(inner)
        | ExprKind::Truncate(inner, _)
        | ExprKind::Hold(inner, _)
        | ExprKind::Pairs(inner) => written(inner),
        ExprKind::Clamp(inner, ..) | ExprKind::Fold { over: inner, .. }
            if inner.span == expr.span =>
        {
            written(inner)
        }
        ExprKind::Let { value: inner, .. } | ExprKind::Or(inner, _) if inner.span == expr.span => {
            written(inner)
        }
        ExprKind::List(only)
            if let [inner] = &only[..]
                && inner.span == expr.span =>
        {
            written(inner)
        }
        _ => expr,
    }
}

fn literal(expr: &Expr) -> Option<&Value> {
    match &written(expr).kind {
        ExprKind::Literal(value) => Some(value),
        _ => None,
    }
}

/// A number as a fraction, with the point that makes its `/`, or one beside it, exact.
fn exact<'m>(number: Rational) -> (Tokens<'m>, Binds) {
    match (number.numerator(), number.denominator()) {
        (whole, 1) => (Tokens::number(format_args!("{whole}.0")), Binds::Prefix),
        (top, bottom) => (Tokens::number(format_args!("{top}.0 / {bottom}")), Binds::Product),
    }
}

impl<'m> Printer<'m> {
    /// `tokens`, which start with a key, behind any prefix that it needs, like `monster::`.
    fn qualified(self, tokens: Tokens<'m>, ty: &Type, place: Place) -> Tokens<'m> {
        let key: &str = &tokens[0].text;
        let is_taken = self.model.find_const(key).is_some()
            || self.locals.iter().any(|local| local.key == key)
            || matches!(key, "none" | "true" | "false" | "if" | "else")
            || key.starts_with(|c: char| c.is_ascii_digit());
        if is_taken || place == Place::Untyped {
            self.ty(ty.required()) + "::" + tokens
        } else {
            tokens
        }
    }

    fn literal(self, value: &Value, ty: &Type, place: Place) -> (Tokens<'m>, Binds) {
        if let (Value::List(values) | Value::Set(values), Some(ty)) =
            (value, ty.required().element())
        {
            let elements = values.iter().map(|value| self.literal(value, ty, place).0);
            return (Tokens::listed("[", elements, "]"), Binds::Atom);
        }
        if let (Value::Struct(values), Type::Tuple(types)) = (value, ty.required()) {
            let parts =
                values.iter().zip(types).map(|(value, ty)| self.literal(value, ty, place).0);
            return (Tokens::listed("(", parts, ")"), Binds::Atom);
        }
        let tokens = self.value(value, ty);
        let text = &tokens[0].text;
        match value {
            Value::Entry(_) | Value::Variant(..) => {
                (self.qualified(tokens, ty, place), Binds::Atom)
            }
            Value::Rational(number) if !text.contains('.') => exact(*number),
            Value::Chance(_) if text.contains(['/', ' ']) => (tokens, Binds::Product),
            Value::Dice(_) if text[1..].contains(['+', '-']) => (tokens, Binds::Sum),
            _ if text.starts_with('-') => (tokens, Binds::Prefix),
            _ => (tokens, Binds::Atom),
        }
    }
}

impl<'m, 'e> Writer<'m, 'e> {
    fn typed(&mut self, expr: &'e Expr) -> Tokens<'m> {
        self.at(expr, Binds::If, Place::Typed)
    }

    /// `expr`, in parentheses if it binds more loosely than `least`.
    fn at(&mut self, expr: &'e Expr, least: Binds, place: Place) -> Tokens<'m> {
        let (tokens, binds) = self.converted(expr, place);
        if binds < least { tokens.between("(", ")") } else { tokens }
    }

    /// The form of `expr` as it is written. Among numbers, a chance spelled `1/2` would read as 0.
    fn converted(&mut self, expr: &'e Expr, place: Place) -> (Tokens<'m>, Binds) {
        match (literal(expr), expr.ty.required()) {
            (Some(Value::Chance(chance)), Type::Rational | Type::Float(_)) => {
                let number = Rational::from_chance(*chance);
                match crate::text::number(number * Rational::whole(100)) {
                    percent if percent.contains('/') => exact(number),
                    percent => (Tokens::number(format_args!("{percent}%")), Binds::Prefix),
                }
            }
            _ => self.form(written(expr), place),
        }
    }

    fn list(&mut self, exprs: Vec<&'e Expr>, place: Place) -> Tokens<'m> {
        Tokens::joined(exprs.into_iter().map(|expr| self.at(expr, Binds::If, place)), ", ")
    }

    fn call(&mut self, name: Tokens<'m>, args: Vec<&'e Expr>) -> Tokens<'m> {
        name + self.list(args, Place::Typed).between("(", ")")
    }

    fn function(&mut self, name: &'static str, args: Vec<&'e Expr>) -> Tokens<'m> {
        self.call(Tokens::built_in(name), args)
    }

    /// What stands before the name of a field or method, with its dot.
    fn receiver(&mut self, expr: &'e Expr) -> Tokens<'m> {
        self.at(expr, Binds::Atom, Place::Untyped) + "."
    }

    /// A method whose receiver is the first of `operands`.
    fn method(&mut self, name: &'static str, mut operands: Vec<&'e Expr>) -> Tokens<'m> {
        self.receiver(operands.remove(0)) + self.function(name, operands)
    }

    fn infix(
        &mut self,
        a: &'e Expr,
        sign: &'static str,
        b: &'e Expr,
        own: Binds,
    ) -> (Tokens<'m>, Binds) {
        let left = if own == Binds::Comparison { own.tighter() } else { own };
        let place = if literal(b).is_some() { Place::Untyped } else { Place::Typed };
        (self.at(a, left, place) + sign + self.at(b, own.tighter(), Place::Typed), own)
    }

    /// `{ a = 1, ..base }`, without the fields that have their defaults.
    fn record(&mut self, expr: &'e Expr, values: &'e [Expr]) -> Tokens<'m> {
        let (printer, mut base, mut given) = (self.printer, None, Vec::new());
        let taken_from = |value: &'e Expr| match &written(value).kind {
            ExprKind::Field(base, _) if value.span == expr.span => Some(&**base),
            ExprKind::AndThen { option, .. }
                if value.span == expr.span
                    && let ExprKind::Field(base, _) = &option.kind =>
            {
                Some(&**base)
            }
            _ => None,
        };
        values.iter().for_each(|value| base = base.or(taken_from(value)));
        for (at, (field, value)) in
            printer.model.field_list(&expr.ty).iter().zip(values).enumerate()
        {
            let is_default = base.is_none()
                && field.default.is_some()
                && literal(value) == field.default.as_ref();
            if taken_from(value).is_none() && !is_default {
                given.push((printer.field(&expr.ty, at), self.typed(value)));
            }
        }
        let Some(base) = base else { return Tokens::braced(given) };
        let given = given.into_iter().map(|(name, value)| name + " = " + value);
        Tokens::listed("{ ", given.chain([Tokens::punctuation("..") + self.typed(base)]), " }")
    }

    fn form(&mut self, expr: &'e Expr, place: Place) -> (Tokens<'m>, Binds) {
        let (printer, operands) = (self.printer, expr.operands());
        let atom = match &expr.kind {
            ExprKind::Literal(value) => {
                return printer.written_at(expr.span).literal(value, &expr.ty, place);
            }
            ExprKind::Const(id) => printer.name(Definition::Const(*id)),
            ExprKind::Local(local) => match self.unnamed.iter().find(|(id, _)| id == local) {
                Some(&(_, option)) => return self.form(written(option), place),
                None => printer.local(*local),
            },
            ExprKind::AndThen { option, local, then }
            | ExprKind::Let { value: option, local, then } => {
                self.unnamed.push((*local, option));
                return self.form(written(then), place);
            }
            ExprKind::Field(owner, at) if owner.ty.positions().is_some() => {
                let sources = &printer.model.sources;
                let text = sources.layer(expr.span).map_or("", |_| sources.text(expr.span));
                let name = ["key", "value"]
                    .into_iter()
                    .find(|name| text.trim_end_matches(')').ends_with(name));
                self.receiver(owner) + name.map_or_else(|| Tokens::number(at), Tokens::built_in)
            }
            ExprKind::Field(owner, at) => self.receiver(owner) + printer.field(&owner.ty, *at),
            ExprKind::Is(subject, pattern) => {
                let head =
                    Tokens::keyword("let") + " " + printer.pattern(pattern, &subject.ty) + " = ";
                return (
                    head + self.at(subject, Binds::Comparison, Place::Untyped),
                    Binds::Comparison,
                );
            }
            ExprKind::Format(parts) => {
                let pieces = parts.iter().map(|part| match literal(part) {
                    Some(Value::Str(text)) => Tokens::one(
                        TokenKind::Text,
                        super::value::escaped(&text.replace('{', "{{").replace('}', "}}")),
                    ),
                    _ => self.at(part, Binds::If, Place::Untyped).between("{", "}"),
                });
                Tokens::joined(pieces, "").between("f'", "'")
            }
            ExprKind::Odds(_) => self.function("odds", operands),
            ExprKind::Mean(_) => self.function("mean", operands),
            ExprKind::Call(rule, _) => match printer.model.rule_field(*rule) {
                Some(field) if printer.model[*rule].is_dispatcher() => {
                    let name =
                        Tokens::one(TokenKind::Name(Definition::Rule(field.rule)), &field.key);
                    self.receiver(operands[0]) + self.call(name, operands[1..].to_vec())
                }
                _ => self
                    .call(printer.name(Definition::Rule(printer.model.original(*rule))), operands),
            },
            ExprKind::List(_) => self.list(operands, place).between("[", "]"),
            ExprKind::Struct(values) => match expr.ty {
                Type::Tuple(_) => self.list(operands, Place::Untyped).between("(", ")"),
                Type::Array(..) => self.list(operands, place).between("[", "]"),
                _ => self.record(expr, values),
            },
            ExprKind::Variant(at, _) => {
                let name = printer.key(&Value::Variant(*at, None), &expr.ty);
                let tokens = match &operands[0].ty {
                    ty if printer.model.is_inline(ty) => name + " " + self.typed(operands[0]),
                    Type::Tuple(_) if let ExprKind::Struct(parts) = &operands[0].kind => {
                        self.call(name, parts.iter().collect())
                    }
                    _ => self.call(name, operands),
                };
                printer.qualified(tokens, &expr.ty, place)
            }
            ExprKind::If(condition, yes, no) => {
                let head = Tokens::keyword("if") + " " + self.typed(condition);
                let yes = self.at(yes, Binds::If, place).between(" { ", " } ");
                let no = match self.converted(no, place) {
                    (chain, Binds::If) => chain,
                    (last, _) => last.between("{ ", " }"),
                };
                return (head + yes + Tokens::keyword("else") + " " + no, Binds::If);
            }
            ExprKind::Not(a) | ExprKind::Negate(a) => {
                let sign = if matches!(expr.kind, ExprKind::Not(_)) { "!" } else { "-" };
                let operand = self.at(a, Binds::Prefix, place);
                return (Tokens::punctuation(sign) + operand, Binds::Prefix);
            }
            ExprKind::Logic(Logic::Or, a, b) => return self.infix(a, " || ", b, Binds::Or),
            ExprKind::Logic(Logic::And, a, b) => return self.infix(a, " && ", b, Binds::And),
            ExprKind::Compare(comparison, a, b) => {
                let sign = match comparison {
                    Comparison::Equal => " == ",
                    Comparison::NotEqual => " != ",
                    Comparison::Less => " < ",
                    Comparison::LessOrEqual => " <= ",
                    Comparison::Greater => " > ",
                    Comparison::GreaterOrEqual => " >= ",
                };
                return self.infix(a, sign, b, Binds::Comparison);
            }
            ExprKind::Arithmetic(operation, a, b) => match operation {
                Arithmetic::Add => return self.infix(a, " + ", b, Binds::Sum),
                Arithmetic::Subtract => return self.infix(a, " - ", b, Binds::Sum),
                Arithmetic::Multiply => return self.infix(a, " * ", b, Binds::Product),
                Arithmetic::Divide => return self.infix(a, " / ", b, Binds::Product),
                Arithmetic::Remainder => return self.infix(a, " % ", b, Binds::Product),
                Arithmetic::Min => self.function("min", operands),
                Arithmetic::Max => self.function("max", operands),
            },
            ExprKind::Fold { fold, over, local, body } => {
                let method = self.receiver(over) + Tokens::built_in(fold.name());
                if body.span == expr.span {
                    return (method + "()", Binds::Atom);
                }
                method + printer.local(*local).between("(|", "| ") + self.typed(body) + ")"
            }
            ExprKind::Dice(count, sides) => match (literal(count), literal(sides)) {
                (Some(Value::Int(count @ 0..)), Some(Value::Int(sides @ 0..))) => {
                    Tokens::number(format_args!("{count}d{sides}"))
                }
                (Some(Value::Int(1)), _) => self.function("d", vec![sides]),
                _ => self.function("d", operands),
            },
            ExprKind::Chance(chance) => match &written(chance).kind {
                ExprKind::Apply(builtin, args) if builtin.name == "ratio" => {
                    self.function("chance", args.iter().collect())
                }
                _ => self.function("chance", operands),
            },
            ExprKind::Abs(_) => self.function("abs", operands),
            ExprKind::Clamp(..) => self.function("clamp", operands),
            ExprKind::Apply(builtin, args) => match builtin.form {
                Notation::Function if printer.model.find_rule(builtin.name).is_some() => {
                    Tokens::keyword("builtin") + "::" + self.function(builtin.name, operands)
                }
                Notation::Function => self.function(builtin.name, operands),
                Notation::Method => self.method(builtin.name, operands),
                Notation::Operator => {
                    return self.infix(
                        &args[0],
                        if builtin.name == "+" { " + " } else { " - " },
                        &args[1],
                        Binds::Sum,
                    );
                }
            },
            ExprKind::All => printer.ty(expr.ty.element().expect("it is a list")),
            ExprKind::Range(low, high) => return self.infix(low, "..=", high, Binds::Range),
            ExprKind::Roll(dice) if dice.span == expr.span => self.typed(dice),
            ExprKind::Roll(_) => self.function("roll", operands),
            ExprKind::Or(..) => self.method("or", operands),
            ExprKind::Has(..) => self.method("has", operands),
            ExprKind::Len(_) => self.method("len", operands),
            ExprKind::Get(..) => self.method("get", operands),

            ExprKind::Some(_)
            | ExprKind::Convert(_)
            | ExprKind::Truncate(..)
            | ExprKind::Hold(..)
            | ExprKind::Pairs(_) => {
                unreachable!("inserted nodes have been stripped")
            }
        };
        (atom, Binds::Atom)
    }
}
