//! One value in terms of another: the operands of `add`, `times`, `prepend` and `remove`.

use std::collections::HashSet;

use statblock_core::model::{Model, Type, Value};

use crate::cell::Literal;

/// The decimal places that a new operand or percentage may have.
const PLACES: usize = 4;

/// An edit of the same kind as `old` that probably turns `base` into `wanted`.
pub fn number_edit(
    pack: &Model,
    ty: &Type,
    old: &Literal,
    base: &Value,
    wanted: &Value,
) -> Option<Literal> {
    let [(name, _)] = old.pairs() else { return None };
    let shown = |value| pack.value_text(value, ty).parse::<f64>().ok();
    let (from, to) = (shown(base)?, shown(wanted)?);
    let operand = match (old.get("add"), base, wanted) {
        (Some(_), Value::Int(from), Value::Int(to)) => i64::try_from(to - from).ok()?.to_string(),
        (Some(_), ..) => short(to - from)?,
        // The product is cut toward zero, so the shortest factor that reaches the value will do.
        (None, Value::Int(_), _) => (0..=PLACES as i32).find_map(|places| {
            let scale = 10f64.powi(places);
            let digits = (to * scale / from).abs().ceil().copysign(to / from);
            ((digits * from / scale).trunc() == to).then(|| short(digits / scale))?
        })?,
        (None, ..) => short(to / from)?,
    };
    Some(Literal::Table(vec![(name.clone(), Literal::Number(operand))]))
}

fn short(number: f64) -> Option<String> {
    let text = format!("{:.PLACES$}", number + 0.0);
    (number.abs() < 1e15).then(|| text.trim_end_matches('0').trim_end_matches('.').to_owned())
}

/// A chance or rational as a percentage, if that is exact and short.
pub fn percentage(value: &Value) -> Option<Literal> {
    let number = value.as_rational()?;
    let (millionths, denominator) =
        (i128::from(number.numerator()) * 1_000_000, i128::from(number.denominator()));
    let percent = short((millionths / denominator) as f64 / 10_000.0)? + "%";
    (percent.parse() == Ok(number)).then_some(Literal::Text(percent))
}

/// The keys and operands of an edit that turns one list or set into another.
pub fn sequence_edit(base: &Value, wanted: &Value) -> Option<Vec<(&'static str, Vec<Value>)>> {
    let edit = match (base, wanted) {
        (Value::Set(base), Value::Set(wanted)) => {
            let only_in = |some: &[Value], others: &[Value]| {
                some.iter().filter(|value| others.binary_search(value).is_err()).cloned().collect()
            };
            vec![("add", only_in(wanted, base)), ("remove", only_in(base, wanted))]
        }
        (Value::List(base), Value::List(wanted)) => {
            // The inherited elements that stay must be side by side, from the first that does.
            let inherited: HashSet<&Value> = base.iter().collect();
            let start = wanted.iter().position(|value| inherited.contains(value)).unwrap_or(0);
            let (mut end, mut removed) = (start, Vec::new());
            for value in base.iter() {
                if wanted.get(end) == Some(value) {
                    end += 1;
                } else {
                    removed.push(value.clone());
                }
            }
            vec![
                ("prepend", wanted[..start].to_vec()),
                ("add", wanted[end..].to_vec()),
                ("remove", removed),
            ]
        }
        _ => return None,
    };
    Some(edit.into_iter().filter(|(_, values): &(_, Vec<Value>)| !values.is_empty()).collect())
}
