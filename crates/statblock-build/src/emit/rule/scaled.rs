//! Exact expressions whose denominators are constant, as integer arithmetic.

use statblock_core::builtin::{Builtin, Rust};
use statblock_core::model::{
    Arithmetic, Expr, ExprKind, Extent, IntType, Interval, Rational, Rounding, Trust, Type, Value,
};

use super::integer::range;
use super::scope::Scope;

/// An exact number as an integer expression over a constant.
pub(super) struct Scaled {
    pub numerator: Expr,
    pub denominator: i128,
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
        (_, Arithmetic::Multiply, ExprKind::Literal(Value::Int(-1))) => {
            node(ExprKind::Negate(a.into()), result, &like)
        }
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
        let ratio = Rational::nearest(self.denominator, other.denominator);
        let (own, others) = (i128::from(ratio.denominator()), i128::from(ratio.numerator()));
        let denominator =
            Some(self.denominator * own).filter(|product| *product <= i64::MAX.into())?;
        Some((times(self.numerator, own)?, times(other.numerator, others)?, denominator))
    }

    /// The sum, the difference, the lesser or the greater.
    fn beside(self, operation: Arithmetic, other: Self) -> Option<Self> {
        let (a, b, denominator) = self.aligned(other)?;
        Some(Self { numerator: joined(operation, a, b)?, denominator })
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
            (ExprKind::Abs(a), _) => {
                let Scaled { numerator, denominator } = self.scaled(a)?;
                let sizes = Interval::new(0, range(&numerator).hull(-range(&numerator)).max);
                (node(ExprKind::Abs(numerator.into()), sizes, expr)?, denominator)
            }
            (ExprKind::Clamp(x, low, high), _) => self
                .scaled(x)?
                .beside(Arithmetic::Max, self.scaled(low)?)?
                .beside(Arithmetic::Min, self.scaled(high)?)
                .map(|scaled| (scaled.numerator, scaled.denominator))?,
            (ExprKind::If(condition, yes, no), _) => {
                let (yes, no, denominator) = self.scaled(yes)?.aligned(self.scaled(no)?)?;
                let either = range(&yes).hull(range(&no));
                let choice = ExprKind::If(condition.clone(), yes.into(), no.into());
                (node(choice, either, expr)?, denominator)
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
                    _ => return a.beside(*operation, b),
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
            self.scaled(args.first().filter(|arg| arg.ty == Type::Rational)?)?;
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
}
