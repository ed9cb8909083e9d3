//! The pure operations, which exact odds and the interpreter share.

use std::cmp::Ordering;
use std::sync::Arc;

use crate::model::{
    Arithmetic, Chance, Comparison, Expr, ExprKind, Float, FloatType, LocalId, Param, Pattern,
    Rule, Type, Value,
};

pub fn int(value: &Value) -> i128 {
    value.as_int().expect("the checker found an integer here")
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
    if !matches!(rule.locals[param.local.0].ty, Type::Int(_) | Type::Float(_)) {
        return arg;
    }
    let raised = param.bounds.min.iter().fold(arg, |arg, min| arg.max(min.clone()));
    param.bounds.max.iter().fold(raised, |arg, max| max.clone().min(arg))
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

/// A number as the type `to`.
pub fn convert(value: &Value, to: &Type) -> Value {
    let float = match (value, to.required()) {
        (Value::Int(int), Type::Float(FloatType::F32)) => f64::from(*int as f32),
        (Value::Int(int), Type::Float(FloatType::F64)) => *int as f64,
        _ => return value.clone(),
    };
    Value::Float(Float::new(float).expect("an integer is a number"))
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
        (ExprKind::Negate(_), [a]) => Value::Int(-int(a)),
        (ExprKind::Abs(_), [a]) => Value::Int(int(a).abs()),
        (ExprKind::Arithmetic(operation, ..), [a, b]) => {
            Value::Int(match (operation, int(a), int(b)) {
                (Arithmetic::Add, a, b) => a + b,
                (Arithmetic::Subtract, a, b) => a - b,
                (Arithmetic::Multiply, a, b) => a * b,
                (Arithmetic::Divide, a, b) => a / b,
                (Arithmetic::Remainder, a, b) => a % b,
                (Arithmetic::Min, a, b) => a.min(b),
                (Arithmetic::Max, a, b) => a.max(b),
            })
        }
        (ExprKind::Clamp(..), [a, low, high]) => (*a.max(low).min(high)).clone(),
        (ExprKind::Compare(comparison, ..), [a, b]) => Value::Bool(holds(*comparison, a.cmp(b))),
        (ExprKind::Truncate(_, most), [Value::List(all)]) if all.len() > *most => {
            Value::List(all[..*most].into())
        }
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
        (ExprKind::DiceMin(_), [Value::Dice(dice)]) => Value::Int((*dice).min().into()),
        (ExprKind::DiceMax(_), [Value::Dice(dice)]) => Value::Int((*dice).max().into()),
        (ExprKind::Ratio(..), [a, b]) => Value::Chance(Chance::ratio(int(a), int(b))),
        _ => unreachable!("the checker lets no {expr:?} have the operands {operands:?}"),
    }
}
