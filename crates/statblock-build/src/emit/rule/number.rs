//! Exact numbers, floats and the built-in functions.
//!
//! An exact expression whose denominators are constant is written as integer arithmetic.

use proc_macro2::TokenStream;
use quote::quote;
use statblock_core::builtin::{Builtin, RATIO, Rust};
use statblock_core::model::{
    Arithmetic, Expr, ExprKind, Extent, FloatType, IntType, Interval, Rounding, Trust, Type, Value,
};

use super::integer::{Machine, range};
use super::macro_calls::Form;
use super::scope::Context::{Open, Typed};
use super::scope::{Code, Scope};
use crate::emit::names::Lifetime;
use crate::emit::syntax::{ident, lex};

/// An exact number as an integer expression over a constant.
pub(super) struct Scaled {
    numerator: Expr,
    denominator: i128,
}

fn node(kind: ExprKind, range: Interval, like: &Expr) -> Option<Expr> {
    let extent = Extent::Number(range, Trust::Proved);
    IntType::I64.range().covers(range).then_some(Expr {
        kind,
        ty: Type::INT,
        extent,
        span: like.span,
    })
}

fn literal(int: i128, like: &Expr) -> Option<Expr> {
    node(ExprKind::Literal(Value::Int(int)), Interval::point(int), like)
}

/// `a` and `b` under an operation, unless that may leave the range of `i64`.
fn joined(operation: Arithmetic, a: Expr, b: Expr) -> Option<Expr> {
    let (x, y) = (range(&a), range(&b));
    let result = match operation {
        Arithmetic::Add => x + y,
        Arithmetic::Subtract => x + -y,
        Arithmetic::Multiply => x * y,
        Arithmetic::Min => x.corners(y, i128::min),
        Arithmetic::Max => x.corners(y, i128::max),
        Arithmetic::Divide | Arithmetic::Remainder => x.corners(y, i128::saturating_div),
    };
    let like = Expr::new(ExprKind::All, Type::INT, a.span);
    match (&a.kind, operation, &b.kind) {
        (ExprKind::Literal(_), _, ExprKind::Literal(_)) => literal(result.min, &like),
        (_, Arithmetic::Multiply | Arithmetic::Divide, ExprKind::Literal(Value::Int(1))) => Some(a),
        (ExprKind::Literal(Value::Int(1)), Arithmetic::Multiply, _) => Some(b),
        _ => node(ExprKind::Arithmetic(operation, a.into(), b.into()), result, &like),
    }
}

/// An integer expression times a constant.
pub(super) fn times(expr: Expr, factor: i128) -> Option<Expr> {
    let factor = literal(factor, &expr)?;
    joined(Arithmetic::Multiply, expr, factor)
}

impl Scaled {
    /// The numerators of two numbers over one denominator, and that denominator.
    fn aligned(self, other: Self) -> Option<(Expr, Expr, i128)> {
        let ratio = statblock_core::model::Rational::nearest(self.denominator, other.denominator);
        let (own, others) = (i128::from(ratio.denominator()), i128::from(ratio.numerator()));
        Some((times(self.numerator, own)?, times(other.numerator, others)?, self.denominator * own))
    }
}

impl Scope<'_> {
    /// An exact expression in integers, if no step of it can need rounding.
    pub(super) fn scaled(&self, expr: &Expr) -> Option<Scaled> {
        let constant = |value: &Value| {
            let number = value.as_rational()?;
            Some((literal(number.numerator().into(), expr)?, i128::from(number.denominator())))
        };
        let (numerator, denominator) = match (&expr.kind, &expr.ty) {
            (_, Type::Int(_)) => (expr.clone(), 1),
            (ExprKind::Literal(value), _) => constant(value)?,
            (ExprKind::Const(id), _) => constant(&self.names.pack[*id].value)?,
            (ExprKind::Convert(inner), Type::Rational) => return self.scaled(inner),
            (ExprKind::Negate(a), _) => {
                let a = self.scaled(a)?;
                (times(a.numerator, -1)?, a.denominator)
            }
            (ExprKind::Arithmetic(operation, a, b), _) => {
                let (a, b) = (self.scaled(a)?, self.scaled(b)?);
                match (operation, &b.numerator.kind) {
                    (Arithmetic::Multiply, _) => (
                        joined(*operation, a.numerator, b.numerator)?,
                        a.denominator * b.denominator,
                    ),
                    (Arithmetic::Divide, &ExprKind::Literal(Value::Int(divisor)))
                        if divisor != 0 =>
                    {
                        (
                            times(a.numerator, b.denominator * divisor.signum())?,
                            a.denominator * divisor.abs(),
                        )
                    }
                    (Arithmetic::Divide, _) => return None,
                    _ => {
                        let (a, b, denominator) = a.aligned(b)?;
                        (joined(*operation, a, b)?, denominator)
                    }
                }
            }
            _ => return None,
        };
        (denominator <= i64::MAX.into()).then_some(Scaled { numerator, denominator })
    }

    /// Two integers that compare as two exact numbers do.
    pub(super) fn comparable(&self, a: &Expr, b: &Expr) -> Option<(Expr, Expr)> {
        self.scaled(a)?.aligned(self.scaled(b)?).map(|(a, b, _)| (a, b))
    }

    /// A rounded exact number as plain integer arithmetic, if it is that.
    pub(super) fn lowered(&self, expr: &Expr) -> Option<Expr> {
        let ExprKind::Apply(Builtin { rust: Rust::Round(way), .. }, args) = &expr.kind else {
            return None;
        };
        let Scaled { numerator, denominator } =
            self.scaled(args.first().filter(|it| it.ty == Type::Rational)?)?;
        let lift = match way {
            _ if denominator == 1 => return Some(numerator),
            Rounding::TowardZero => 0,
            _ if range(&numerator).min < 0 => return None,
            Rounding::Down => 0,
            Rounding::Nearest => denominator / 2,
            Rounding::Up => denominator - 1,
        };
        let lifted = if lift == 0 {
            numerator
        } else {
            joined(Arithmetic::Add, numerator, literal(lift, expr)?)?
        };
        joined(Arithmetic::Divide, lifted, literal(denominator, expr)?)
    }

    /// An operation whose result is a rational or a float.
    pub(super) fn fractional(&self, expr: &Expr) -> TokenStream {
        if expr.ty == Type::Rational
            && let Some(Scaled { numerator, denominator }) = self.scaled(expr)
        {
            let (numerator, denominator) = (
                self.integer(&numerator, Machine::I64, Typed),
                Machine::I64.literal(denominator, Typed),
            );
            return match denominator.tokens.to_string().as_str() {
                "1" => quote!(statblock::Rational::whole(#numerator)),
                _ => quote!(statblock::Rational::new(#numerator, #denominator)),
            };
        }
        let args: Vec<Code> = expr.operands().into_iter().map(|it| self.expr(it, Open)).collect();
        let (method, sign) = match &expr.kind {
            ExprKind::Arithmetic(Arithmetic::Add, ..) => ("plus", quote!(+)),
            ExprKind::Arithmetic(Arithmetic::Subtract, ..) => ("minus", quote!(-)),
            ExprKind::Arithmetic(Arithmetic::Multiply, ..) => ("times", quote!(*)),
            ExprKind::Arithmetic(Arithmetic::Min, ..) => ("at_most", quote!()),
            ExprKind::Arithmetic(Arithmetic::Max, ..) => ("at_least", quote!()),
            ExprKind::Arithmetic(..) => ("over", quote!(/)),
            ExprKind::Negate(_) => ("negated", quote!()),
            _ => ("abs", quote!()),
        };
        let (method, float) = (ident(method), self.names.ty(&expr.ty, Lifetime::Elided));
        match (&expr.ty, &expr.kind, &args[..]) {
            (Type::Rational, _, [a, low, high]) => quote!(#a.at_least(#low).at_most(#high)),
            (Type::Rational, _, [a, rest @ ..]) => quote!(#a.#method(#(#rest)*)),
            (_, ExprKind::Clamp(..), _) => self.form(expr, Form::Clamp, &args),
            (_, ExprKind::Arithmetic(Arithmetic::Min, ..), _) => self.form(expr, Form::Min, &args),
            (_, ExprKind::Arithmetic(Arithmetic::Max, ..), _) => self.form(expr, Form::Max, &args),
            (_, ExprKind::Negate(_), [a]) => self.real(&expr.ty, quote!(-#a)),
            (_, _, [a]) => self.real(&expr.ty, quote!(#float::abs(#a))),
            (_, _, [a, b]) => self.real(&expr.ty, quote!(#a #sign #b)),
            _ => unreachable!("every operation on numbers is listed"),
        }
    }

    /// The result of float arithmetic, which is never NaN.
    pub(super) fn real(&self, ty: &Type, number: TokenStream) -> TokenStream {
        let function = ident(&format!("real_{}", self.names.pack.type_text(ty)));
        quote!(statblock::math::#function(#number))
    }

    /// A number as another type that is no integer.
    pub(super) fn converted(&self, expr: &Expr, number: &Expr) -> TokenStream {
        let code = match number.ty {
            Type::Int(_) if expr.ty == Type::Rational => return self.fractional(expr),
            Type::Int(_) => self.integer(number, self.machine(number), Open),
            _ => self.expr(number, Open),
        };
        let exact = match number.ty {
            Type::Chance => quote!(statblock::Rational::from_chance(#code)),
            _ => quote!(#code),
        };
        let ty = self.names.ty(&expr.ty, Lifetime::Elided);
        match (&number.ty, &expr.ty) {
            (Type::Float(_), Type::Chance) => quote!(statblock::math::chance(#code as f64)),
            (Type::Int(_) | Type::Float(_), _) => quote!(#code as #ty),
            (_, Type::Chance) => quote!(#exact.to_chance()),
            (_, Type::Float(FloatType::F32)) => quote!(#exact.to_f32()),
            (_, Type::Float(FloatType::F64)) => quote!(#exact.to_f64()),
            _ => exact,
        }
    }

    /// A call of a built-in.
    pub(super) fn built_in(&self, builtin: &Builtin, args: &[Expr]) -> TokenStream {
        if *builtin == RATIO && args.iter().all(|operand| range(operand).min >= 0) {
            let (chance, args) = (
                self.names.import("Chance"),
                self.operands(&[&args[0], &args[1]], Machine::U64, Typed),
            );
            return quote!(#chance::new(#(#args),*));
        }
        let codes = args.iter().map(|arg| match arg.ty {
            Type::Int(_) => self.integer(arg, Machine::Wide, Typed),
            _ => self.expr(arg, Open),
        });
        match builtin.rust {
            Rust::Const(path) | Rust::Libm(path) => {
                let path = lex(path);
                quote!(statblock::#path(#(#codes),*))
            }
            Rust::Method(name) => {
                let (name, mut codes) = (ident(name), codes);
                let receiver = codes.next();
                quote!(#receiver.#name(#(#codes),*))
            }
            Rust::Round(way) => {
                let (way, float) = (
                    lex(&format!("statblock::Rounding::{way:?}")),
                    matches!(args[0].ty, Type::Float(_)),
                );
                match self.scaled(&args[0]).filter(|_| !float) {
                    Some(Scaled { numerator, denominator }) => {
                        let (top, bottom) = (
                            self.integer(&numerator, Machine::I64, Typed),
                            Machine::I64.literal(denominator, Typed),
                        );
                        quote!(#way.divide(#top, #bottom))
                    }
                    None if float => quote!(#way.float(#(#codes)*)),
                    None => quote!(#(#codes)*.rounded(#way)),
                }
            }
        }
    }
}
