//! Whether values are what the prover said they would be.

use statblock_core::interpret::Interpreter;
use statblock_core::model::{Extent, Interval, Pack, RuleId, Trust, Value};

use super::seeded::Seeded;

/// Whether an extent has a value. Of a bound that an argument may break, it promises nothing.
pub fn allows(extent: &Extent, value: &Value) -> bool {
    match (extent, value) {
        (_, Value::None)
        | (
            Extent::Any(_)
            | Extent::Number(_, Trust::Foreign)
            | Extent::Exact(_, Trust::Foreign)
            | Extent::Real(.., Trust::Foreign),
            _,
        ) => true,
        (Extent::Number(range, _), Value::Int(int)) => range.contains(*int),
        (Extent::Number(range, _), Value::Dice(dice)) => range.covers(Interval::of_dice(dice)),
        (Extent::Exact(range, _), _) => value.as_rational().is_some_and(|it| range.contains(it)),
        (Extent::Real(min, max, _), Value::Float(float)) => min <= float && float <= max,
        (Extent::Tuple(extents), Value::Struct(parts)) => {
            extents.iter().zip(parts.iter()).all(|(extent, part)| allows(extent, part))
        }
        (Extent::Collection { len, trust, element, .. }, _) => {
            let elements: Vec<&Value> = match value {
                Value::Map(pairs) => pairs.iter().map(|(_, value)| value).collect(),
                Value::Struct(array) => array.iter().collect(),
                _ => value.elements().iter().collect(),
            };
            (*trust == Trust::Foreign || len.contains(elements.len() as i128))
                && elements.iter().all(|value| allows(element, value))
        }
        _ => false,
    }
}

/// Rolls a rule, and panics if any expression on the way leaves its extent.
pub fn audit(pack: &Pack, rule: RuleId, args: &[Value], seeded: &mut Seeded) {
    let mut rng = statblock::from_fn(|n| seeded.below(n as usize) as u64);
    Interpreter::new(pack).call_watched(rule, args, &mut rng, &|expr, value| {
        assert!(
            allows(&expr.extent, value),
            "in {}, {}{args:?}: `{}` is {value:?}, outside {:?}",
            pack.name,
            pack[rule].key,
            pack.sources.text(expr.span),
            expr.extent
        );
    });
}
