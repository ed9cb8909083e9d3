//! The pure operations, which exact odds and the interpreter share.

use std::cmp::Ordering;
use std::sync::Arc;

use num_rational::BigRational;

use crate::model::{
    Arithmetic, Comparison, Expr, ExprKind, Float, FloatType, LocalId, Model, Param, Pattern,
    Rational, Rule, Type, Value,
};

pub fn int(value: &Value) -> i128 {
    value.as_int().expect("the checker found an integer here")
}

pub fn rational(value: &Value) -> Rational {
    value.as_rational().expect("the checker found an exact number here")
}

pub fn float(value: &Value) -> f64 {
    let Value::Float(float) = value else { unreachable!("the checker found a float here") };
    float.get()
}

/// What a `from` goes through: the elements of a list or set, or the content of an option.
pub fn elements_of(value: &Value) -> &[Value] {
    match value {
        Value::None | Value::List(_) | Value::Set(_) => value.elements(),
        _ => std::slice::from_ref(value),
    }
}

/// What a `then` of `all_of`, whose type is `ty`, adds to a list of `element`s.
pub fn added<'v>(value: &'v Value, ty: &Type, element: &Type) -> &'v [Value] {
    match value {
        Value::None => &[],
        one if ty.required() == element => std::slice::from_ref(one),
        several => several.elements(),
    }
}

/// An argument as its rule sees it.
pub fn clamped(rule: &Rule, param: &Param, arg: Value) -> Value {
    if !rule.locals[param.local.0].ty.is_number() {
        return arg;
    }
    let raised = param.bounds.min.iter().fold(arg, |arg, min| most(&arg, min).clone());
    param.bounds.max.iter().fold(raised, |arg, max| least(&arg, max).clone())
}

/// Whether two values in this order meet a comparison.
pub fn holds(comparison: Comparison, order: Ordering) -> bool {
    match comparison {
        Comparison::Equal => order.is_eq(),
        Comparison::NotEqual => order.is_ne(),
        Comparison::Less => order.is_lt(),
        Comparison::LessOrEqual => order.is_le(),
        Comparison::Greater => order.is_gt(),
        Comparison::GreaterOrEqual => order.is_ge(),
    }
}

/// Whether a pattern fits. `visit` is told of each part that is tried, and of what it binds.
pub fn fits(
    pattern: &Pattern,
    value: &Value,
    visit: &mut dyn FnMut(Option<LocalId>, &Value),
) -> bool {
    visit(if let Pattern::Bind(local) = pattern { Some(*local) } else { None }, value);
    match (pattern, value) {
        (Pattern::Any | Pattern::Bind(_), _) | (Pattern::None, Value::None) => true,
        (Pattern::Or(sides), _) => sides.iter().any(|side| fits(side, value, visit)),
        (_, Value::None) => false,
        (Pattern::Some(inner), _) => fits(inner, value, visit),
        (Pattern::Value(wanted), _) => wanted == value,
        (Pattern::Range(low, high), Value::Int(int)) => {
            low.is_none_or(|low| low <= *int) && high.is_none_or(|high| *int <= high)
        }
        (Pattern::Variant(wanted, inner), Value::Variant(position, payload)) => {
            wanted == position
                && inner.iter().zip(payload).all(|(inner, payload)| fits(inner, payload, visit))
        }
        (Pattern::Tuple(patterns), Value::Struct(parts)) => {
            patterns.iter().zip(parts.iter()).all(|(pattern, part)| fits(pattern, part, visit))
        }
        _ => false,
    }
}

/// Of two that are equal, such as 0.0 and -0.0, these give the second, as generated code does.
fn least<'v>(a: &'v Value, b: &'v Value) -> &'v Value {
    if a < b { a } else { b }
}

fn most<'v>(a: &'v Value, b: &'v Value) -> &'v Value {
    if a > b { a } else { b }
}

/// The result of float arithmetic in the type `ty`.
fn real(number: f64, ty: &Type) -> Value {
    let number = if *ty == Type::Float(FloatType::F32) { f64::from(number as f32) } else { number };
    Value::Float(Float::new(statblock::math::real_f64(number)).expect("NaN has become 0"))
}

/// A number as the type `to`, or elements as a set or map.
pub fn convert(value: &Value, to: &Type) -> Value {
    let (to, single) = (to.required(), Type::Float(FloatType::F32));
    match (value, to) {
        (Value::Int(int), _) if *to == single => real((*int as f32).into(), to),
        (Value::Int(int), Type::Float(_)) => real(*int as f64, to),
        (Value::Rational(_) | Value::Chance(_), _) if *to == single => {
            real(rational(value).to_f32().into(), to)
        }
        (Value::Rational(_) | Value::Chance(_), Type::Float(_)) => {
            real(rational(value).to_f64(), to)
        }
        (Value::Int(_) | Value::Chance(_), Type::Rational) => Value::Rational(rational(value)),
        (Value::Rational(number), Type::Chance) => Value::Chance(number.to_chance()),
        (Value::Float(number), Type::Chance) => {
            Value::Chance(statblock::math::chance(number.get()))
        }
        (Value::Float(number), _) if *to == single => real(number.get(), to),
        (Value::Struct(elements), Type::List(_)) => Value::List(elements.clone()),
        (Value::List(elements), Type::Set(_) | Type::Map(..)) => {
            let mut sorted = elements.to_vec();
            sorted.sort();
            sorted.dedup();
            let pair = |pair: &Value| match pair {
                Value::Struct(parts) => (parts[0].clone(), parts[1].clone()),
                _ => unreachable!("a map is spelled as pairs"),
            };
            if let Type::Set(_) = to {
                Value::Set(sorted.into())
            } else {
                Value::Map(sorted.iter().map(pair).collect())
            }
        }
        _ => value.clone(),
    }
}

/// An operation on two numbers of the type `ty`. An integer divisor must not be 0.
pub fn arithmetic(operation: Arithmetic, a: &Value, b: &Value, ty: &Type) -> Value {
    use Arithmetic::{Add, Divide, Max, Min, Multiply, Remainder, Subtract};
    match (operation, a, b) {
        (Min, ..) => least(a, b).clone(),
        (Max, ..) => most(a, b).clone(),
        (_, &Value::Int(a), &Value::Int(b)) => Value::Int(match operation {
            Add => a + b,
            Subtract => a - b,
            Multiply => a.saturating_mul(b),
            Remainder => a % b,
            _ => a / b,
        }),
        (_, &Value::Rational(a), &Value::Rational(b)) => Value::Rational(match operation {
            Add => a + b,
            Subtract => a - b,
            Multiply => a * b,
            _ => a / b,
        }),
        // Rounding twice, to `f64` and then to `f32`, gives the `f32` result for these four.
        (Add, ..) => real(float(a) + float(b), ty),
        (Subtract, ..) => real(float(a) - float(b), ty),
        (Multiply, ..) => real(float(a) * float(b), ty),
        (Divide | Remainder, ..) => real(float(a) / float(b), ty),
    }
}

/// Whether the exact result of an operation is within the range of `i64`.
pub fn stays_within(operation: Arithmetic, a: &Value, b: &Value) -> bool {
    let (Value::Rational(a), Value::Rational(b)) = (a, b) else { return true };
    let big = |exact: Rational| {
        BigRational::new_raw(exact.numerator().into(), exact.denominator().into())
    };
    let result = match operation {
        Arithmetic::Add => big(*a) + big(*b),
        Arithmetic::Subtract => big(*a) - big(*b),
        Arithmetic::Multiply => big(*a) * big(*b),
        Arithmetic::Divide => big(*a) / big(*b),
        _ => return true,
    };
    (big(Rational::MIN)..=big(Rational::MAX)).contains(&result)
}

/// The `Min` or `Max` of two options, of which an absent one doesn't count.
pub fn extreme(which: Arithmetic, a: &Value, b: &Value) -> Value {
    match (a, b) {
        (Value::None, only) | (only, Value::None) => only.clone(),
        _ => if which == Arithmetic::Min { least(a, b) } else { most(a, b) }.clone(),
    }
}

/// The zero of a type of numbers.
pub fn zero(ty: &Type) -> Value {
    convert(&Value::Int(0), ty)
}

fn negated(number: &Value, ty: &Type) -> Value {
    arithmetic(Arithmetic::Subtract, &zero(ty), number, ty)
}

/// The list that [`ExprKind::All`] is, for elements of type `ty`.
pub fn all(model: &Model, ty: &Type) -> Value {
    Value::List(match ty {
        Type::Entry(id) => (0..model[*id].entries.len()).map(Value::Entry).collect(),
        Type::Enum(id) if model[*id].is_plain() => {
            (0..model[*id].variants.len()).map(|at| Value::Variant(at, None)).collect()
        }
        _ => model.values_of(ty).into_iter().map(|(value, _)| value.clone()).collect(),
    })
}

/// The text of `f'…'`, whose `parts` have these values.
pub fn format(model: &Model, parts: &[Expr], values: &[Value]) -> Value {
    let text = |(part, value): (&Expr, &Value)| match value {
        Value::Str(text) => text.to_string(),
        Value::Char(c) => c.to_string(),
        _ => model.value_text(value, &part.ty),
    };
    Value::Str(parts.iter().zip(values).map(text).collect::<String>().into())
}

/// The elements of `(key, element)` pairs by rising key. Equal ones keep their order.
pub fn sorted(pairs: &[Value]) -> Value {
    let part = |pair: &Value, at: usize| match pair {
        Value::Struct(parts) => parts[at].clone(),
        _ => unreachable!("it is a pair"),
    };
    let mut pairs = pairs.to_vec();
    pairs.sort_by_key(|pair| part(pair, 0));
    Value::List(pairs.iter().map(|pair| part(pair, 1)).collect())
}

/// Every entry that one or more steps lead to from `starts`, in order. `next` takes one step, to a
/// list or set.
pub fn reach<E>(
    starts: &[Value],
    next: &mut dyn FnMut(&Value) -> Result<Value, E>,
) -> Result<Value, E> {
    let (mut pending, mut seen, mut reached) =
        (starts.to_vec(), std::collections::HashSet::new(), Vec::new());
    while let Some(entry) = pending.pop() {
        let step = next(&entry)?;
        for found in step.elements().iter().filter(|found| seen.insert((*found).clone())) {
            pending.push(found.clone());
            reached.push(found.clone());
        }
    }
    reached.sort();
    Ok(Value::List(reached.into()))
}

fn look_up<'a>(pairs: &'a [(Value, Value)], key: &Value) -> Option<&'a Value> {
    pairs.binary_search_by(|pair| pair.0.cmp(key)).ok().map(|at| &pairs[at].1)
}

/// The value of an expression that evaluates all its operands, which have these values, and that
/// neither draws nor reads an entry.
pub fn apply(expr: &Expr, operands: &[&Value]) -> Value {
    match (&expr.kind, operands) {
        (ExprKind::Field(_, field), [Value::Struct(fields)]) => fields[*field].clone(),
        (ExprKind::Variant(position, _), [a]) => {
            Value::Variant(*position, Some(Arc::new((*a).clone())))
        }
        (ExprKind::Convert(_), [a]) => convert(a, &expr.ty),
        (ExprKind::Not(_), [a]) => Value::Bool(**a == Value::Bool(false)),
        (ExprKind::Negate(_), [a]) => negated(a, &expr.ty),
        (ExprKind::Abs(_), [a]) => most(a, &negated(a, &expr.ty)).clone(),
        (ExprKind::Arithmetic(operation, ..), [a, b]) => arithmetic(*operation, a, b, &expr.ty),
        (ExprKind::Clamp(..), [a, low, high]) => least(most(a, low), high).clone(),
        (ExprKind::Compare(comparison, ..), [a, b]) => Value::Bool(holds(*comparison, a.cmp(b))),
        (ExprKind::Truncate(_, most), [Value::List(all)]) if all.len() > *most => {
            Value::List(all[..*most].into())
        }
        (ExprKind::Hold(_, hold), [a]) => hold.apply(a),
        (ExprKind::Truncate(..) | ExprKind::Some(_), [a]) => (*a).clone(),
        (ExprKind::Len(_), [Value::Map(pairs)]) => Value::Int(pairs.len() as i128),
        (ExprKind::Len(_), [a]) => Value::Int(a.elements().len() as i128),
        (ExprKind::Has(..), [Value::Map(pairs), key]) => Value::Bool(look_up(pairs, key).is_some()),
        (ExprKind::Has(..), [Value::Set(members), key]) => {
            Value::Bool(members.binary_search(key).is_ok())
        }
        (ExprKind::Has(..), [list, element]) => Value::Bool(list.elements().contains(element)),
        (ExprKind::Get(..), [Value::Map(pairs), key]) => {
            look_up(pairs, key).cloned().unwrap_or(Value::None)
        }
        (ExprKind::Get(..), [list, at]) => usize::try_from(int(at))
            .ok()
            .and_then(|at| list.elements().get(at))
            .cloned()
            .unwrap_or(Value::None),
        (ExprKind::Apply(builtin, _), _) => (builtin.value)(operands),
        (ExprKind::Range(..), [low, high]) => {
            Value::List((int(low)..=int(high)).map(Value::Int).collect())
        }
        (ExprKind::Pairs(_), [Value::Map(pairs)]) => Value::List(
            pairs
                .iter()
                .map(|(key, value)| Value::Struct([key.clone(), value.clone()].into()))
                .collect(),
        ),
        _ => unreachable!("the checker lets no {expr:?} have the operands {operands:?}"),
    }
}

/// The value of an expression that needs no argument, entry or draw, unless it divides by zero or
/// reads a constant that has none. [`Value::None`] is given for such a constant by itself.
pub fn constant(model: &Model, expr: &Expr) -> Option<Value> {
    use ExprKind::{
        Abs, Apply, Arithmetic, Clamp, Const, Convert, Field, Literal, Negate, Struct, Variant,
    };
    let operands = || {
        expr.operands()
            .into_iter()
            .map(|operand| constant(model, operand))
            .collect::<Option<Vec<Value>>>()
    };
    match &expr.kind {
        Literal(value) => Some(value.clone()),
        Const(id) => Some(model[*id].value.clone()),
        ExprKind::Some(inner) => constant(model, inner),
        Struct(_) => Some(Value::Struct(operands()?.into())),
        Field(owner, _) if matches!(owner.ty, Type::Entry(_)) => None,
        Field(..) | Variant(..) | Convert(_) | Arithmetic(..) | Negate(_) | Abs(_) | Clamp(..)
        | Apply(..) => {
            let operands = operands()?;
            let is_undefined = operands.contains(&Value::None) && !matches!(expr.kind, Variant(..))
                || (divides(expr) && operands[1] == zero(&expr.ty));
            let value = (!is_undefined).then(|| apply(expr, &operands.iter().collect::<Vec<_>>()));
            // Not every caller has had the expression proved.
            value.filter(|value| {
                value.as_int().is_none_or(|int| int.unsigned_abs() <= u64::MAX.into())
            })
        }
        _ => None,
    }
}

/// Whether an expression has a divisor that must not be zero.
pub fn divides(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Arithmetic(Arithmetic::Divide | Arithmetic::Remainder, ..))
        && !matches!(expr.ty, Type::Float(_))
}

/// About how many steps the mean of a value takes, if it is dice of which only some count.
pub fn steps_on_dice(value: &Value) -> usize {
    let Value::Dice(dice) = value else { return 0 };
    let kept = dice.terms().iter().filter(|term| term.keep() != crate::model::Keep::All);
    kept.map(|term| (term.sides() * term.kept()) as usize).sum()
}

/// The steps that an exact power counts for. Each bit of its exponent is two products, and one that
/// has to be rounded is slow.
pub fn steps_on_power(exponent: i128) -> usize {
    exponent.unsigned_abs().checked_ilog2().unwrap_or(0) as usize * 2 * ROUNDING_STEPS
}

/// The steps in rounding a rational that doesn't fit.
pub const ROUNDING_STEPS: usize = 64;
