//! What the results of the built-ins may be.

use statblock::math;

use super::Unproved;
use crate::model::{
    Exact, Expr, Extent, Float, FloatType, IntType, Interval, Rational, Rounding, Trust, Type,
};

type Proof = Result<Extent, Unproved>;

/// The range of a proved integer, or the rolls of dice.
pub fn whole(expr: &Expr) -> Interval {
    expr.extent.range().unwrap_or(match expr.ty.required() {
        Type::Int(int) => int.range(),
        Type::Dice => Interval::ANY_ROLL,
        _ => IntType::I64.range(),
    })
}

/// The range of a proved integer, chance or rational.
pub fn exact(expr: &Expr) -> Exact {
    match (&expr.extent, expr.ty.required()) {
        (Extent::Exact(range, _), _) => *range,
        (_, Type::Int(_)) => whole(expr).into(),
        (_, Type::Chance) => Exact::UNIT,
        _ => Exact::ANY,
    }
}

/// The ends of a proved float, unless it may be anything, and so NaN.
pub fn real(expr: &Expr) -> Option<(f64, f64)> {
    let Extent::Real(min, max, _) = expr.extent else { return None };
    Some((min.get(), max.get()))
}

/// The extent of a float that lies among `ends`.
pub fn among(ends: &[f64]) -> Extent {
    let ends: Option<Vec<Float>> = ends.iter().copied().map(Float::new).collect();
    let hull = ends.and_then(|ends| {
        Some(Extent::Real(*ends.iter().min()?, *ends.iter().max()?, Trust::Proved))
    });
    hull.unwrap_or(Extent::Any(Trust::Proved))
}

fn number(range: Interval) -> Extent {
    Extent::Number(range, Trust::Proved)
}

fn trust(dice: &Expr) -> Trust {
    if let Extent::Number(_, trust) = dice.extent { trust } else { Trust::Proved }
}

pub(super) fn any(_: &[Expr]) -> Proof {
    Ok(Extent::Any(Trust::Proved))
}

pub(super) fn length(_: &[Expr]) -> Proof {
    Ok(number(IntType::U32.range()))
}

pub(super) fn rounded(x: &Expr, way: Rounding) -> Extent {
    let (min, max) = match x.ty {
        Type::Float(_) => {
            real(x).map_or((i64::MIN, i64::MAX), |(min, max)| (way.float(min), way.float(max)))
        }
        _ => (exact(x).min.rounded(way), exact(x).max.rounded(way)),
    };
    number(Interval::new(min.into(), max.into()))
}

/// `ends`, and a little past them, since `libm` may be out in its last place. It keeps the sign.
fn loosely(ends: impl IntoIterator<Item = f64>) -> Extent {
    among(&Vec::from_iter(
        ends.into_iter().flat_map(|end| [end * (1.0 - 1e-6), end * (1.0 + 1e-6)]),
    ))
}

/// For a function that rises from 0 up, and below that rises too or is 0.
pub(super) fn rising(x: &Expr, function: fn(f64) -> f64) -> Extent {
    let (min, max) = real(x).unwrap_or((f64::NEG_INFINITY, f64::INFINITY));
    loosely(
        [min, max, 0f64.clamp(min, max)]
            .map(function)
            .into_iter()
            .chain(real(x).is_none().then_some(0.0)),
    )
}

pub(super) fn real_power(args: &[Expr], ty: FloatType) -> Extent {
    let (Some(x @ (0.0.., _)), Some(n)) = (real(&args[0]), real(&args[1])) else {
        return among(&[]);
    };
    // -0 to a negative power is -inf.
    if x.0 == 0.0 && n.0 < 0.0 {
        return among(&[]);
    }
    loosely([(x.0, n.0), (x.0, n.1), (x.1, n.0), (x.1, n.1)].map(|(x, n)| match ty {
        FloatType::F32 => math::pow_f32(x as f32, n as f32).into(),
        FloatType::F64 => math::pow_f64(x, n),
    }))
}

/// The exponents at which a power may be at its least or greatest, whatever the base's sign.
fn exponents(n: Interval) -> impl Iterator<Item = i128> {
    [n.min, n.min + 1, -1, 0, 1, n.max - 1, n.max]
        .into_iter()
        .filter(move |&power| n.contains(power))
}

pub(super) fn whole_power(args: &[Expr]) -> Proof {
    let (x, n) = (whole(&args[0]), whole(&args[1]));
    if n.min < 0 {
        return Err(Unproved::NegativeExponent);
    }
    let bases = [x.min, x.max, 0.clamp(x.min, x.max)];
    let powers =
        exponents(n).flat_map(|n| bases.map(|x| x.saturating_pow(n.min(64 + n % 2) as u32)));
    let range = powers.map(Interval::point).reduce(Interval::hull);
    range.filter(|range| IntType::I64.range().covers(*range)).map(number).ok_or(Unproved::Overflow)
}

pub(super) fn exact_power(args: &[Expr]) -> Proof {
    let (x, n) = (exact(&args[0]), whole(&args[1]));
    if n.min < 0 && x.contains(Rational::ZERO) {
        return Err(Unproved::Zero(0));
    }
    let bases = [x.min, x.max, Rational::ZERO.clamp(x.min, x.max)];
    let powers = exponents(n).flat_map(|n| bases.map(|x| x.pow(n))).flat_map(|power| {
        // A power with long parts may have been rounded, and one inside the range rounded further.
        let is_long = power.denominator().max(power.numerator().saturating_abs()) > 1 << 40
            && power.denominator() > 1;
        let slack = if is_long { power.abs() * Rational::new(1, 1 << 20) } else { Rational::ZERO };
        [power - slack, power + slack]
    });
    let range = powers.map(Exact::point).reduce(Exact::hull);
    let fits = |range: &Exact| Rational::MIN < range.min && range.max < Rational::MAX;
    range.filter(fits).map(|range| Extent::Exact(range, Trust::Proved)).ok_or(Unproved::Overflow)
}

/// The sums of `count` dice.
pub fn rolls(count: Interval, sides: Interval) -> Interval {
    let least = if count.min >= 1 && sides.min >= 1 { count.min } else { 0 };
    Interval::new(least, count.max.max(0).saturating_mul(sides.max.max(0)))
}

pub(super) fn made_dice(args: &[Expr]) -> Proof {
    let range = rolls(whole(&args[0]), whole(&args[1]));
    if Interval::ANY_ROLL.covers(range) { Ok(number(range)) } else { Err(Unproved::Overflow) }
}

/// Dice that would pass the limit are moved only part of the way.
pub(super) fn shifted(dice: &Expr, by: Interval) -> Extent {
    let (before, limit) = (whole(dice), Interval::ANY_ROLL);
    let moved = before + by;
    let range = if limit.covers(moved) { moved } else { moved.hull(before) };
    Extent::Number(Interval::new(range.min.max(limit.min), range.max.min(limit.max)), trust(dice))
}

pub(super) fn some_roll(args: &[Expr]) -> Proof {
    Ok(Extent::Number(whole(&args[0]), trust(&args[0])))
}

pub(super) fn mean_roll(args: &[Expr]) -> Proof {
    Ok(Extent::Exact(whole(&args[0]).into(), trust(&args[0])))
}
