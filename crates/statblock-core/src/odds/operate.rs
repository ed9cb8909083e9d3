//! The operations that make one value of one or two others.

use std::sync::Arc;

use crate::model::{
    Arithmetic, Chance, Expr, ExprKind, Float, FloatType, Interval, Model, Type, Value,
};
use crate::odds::budget::{Budget, Work};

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

fn rolls(dice: &Value) -> Interval {
    let Value::Dice(dice) = dice else { unreachable!("the checker found dice here") };
    Interval::of_dice(dice)
}

fn convert(value: &Value, to: &Type) -> Value {
    let float = match (value, to.required()) {
        (Value::Int(int), Type::Float(FloatType::F32)) => f64::from(*int as f32),
        (Value::Int(int), Type::Float(FloatType::F64)) => *int as f64,
        _ => return value.clone(),
    };
    Value::Float(Float::new(float).expect("an integer is a number"))
}

/// The value of `expr`, whose only operand has the type `ty` and the value `a`.
pub fn unary(pack: &Model, expr: &Expr, ty: &Type, a: &Value, budget: &mut Budget) -> Work<Value> {
    Ok(match &expr.kind {
        ExprKind::Field(_, field) => match (a, ty) {
            (Value::Entry(entry), Type::Entry(table)) => {
                pack[*table].entries[*entry].values[*field].clone()
            }
            (Value::Struct(fields), _) => fields[*field].clone(),
            _ => unreachable!("the checker found a struct or an entry here"),
        },
        ExprKind::Variant(position, _) => Value::Variant(*position, Some(Arc::new(a.clone()))),
        ExprKind::Convert(_) => convert(a, &expr.ty),
        ExprKind::Not(_) => Value::Bool(*a == Value::Bool(false)),
        ExprKind::Negate(_) => Value::Int(-int(a)),
        ExprKind::Abs(_) => Value::Int(int(a).abs()),
        ExprKind::Truncate(_, most) => match a {
            Value::List(elements) if elements.len() > *most => {
                budget.charge(2 * most)?;
                Value::List(elements[..*most].into())
            }
            _ => a.clone(),
        },
        ExprKind::Len(_) => match a {
            Value::Map(pairs) => Value::Int(pairs.len() as i128),
            _ => Value::Int(a.elements().len() as i128),
        },
        ExprKind::DiceMin(_) => Value::Int(rolls(a).min),
        ExprKind::DiceMax(_) => Value::Int(rolls(a).max),
        _ => unreachable!("not an operation on one value"),
    })
}

fn look_up<'a>(pairs: &'a [(Value, Value)], key: &Value) -> Option<&'a Value> {
    pairs.binary_search_by(|pair| pair.0.cmp(key)).ok().map(|at| &pairs[at].1)
}

pub fn contains(elements: &[Value], wanted: &Value, budget: &mut Budget) -> Work<bool> {
    for element in elements {
        budget.weigh(element)?;
        if element == wanted {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The value of `expr`, whose operands have the values `a` and `b`.
pub fn binary(expr: &Expr, a: &Value, b: &Value, budget: &mut Budget) -> Work<Value> {
    Ok(match &expr.kind {
        ExprKind::Arithmetic(Arithmetic::Multiply, ..) => Value::Int(int(a) * int(b)),
        ExprKind::Arithmetic(Arithmetic::Divide, ..) => Value::Int(int(a) / int(b)),
        ExprKind::Arithmetic(Arithmetic::Remainder, ..) => Value::Int(int(a) % int(b)),
        ExprKind::Ratio(..) => {
            budget.charge(8)?;
            Value::Chance(Chance::ratio(int(a), int(b)))
        }
        ExprKind::Has(..) => {
            budget.weigh(b)?;
            Value::Bool(match a {
                Value::Map(pairs) => look_up(pairs, b).is_some(),
                set => set.elements().binary_search(b).is_ok(),
            })
        }
        ExprKind::Get(..) => {
            budget.weigh(b)?;
            let found = match a {
                Value::Map(pairs) => look_up(pairs, b),
                _ => usize::try_from(int(b)).ok().and_then(|at| a.elements().get(at)),
            };
            found.cloned().unwrap_or(Value::None)
        }
        _ => unreachable!("not an operation on two values"),
    })
}
