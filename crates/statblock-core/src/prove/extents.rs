//! The extents of values and of declared places, and how extents combine.

use crate::model::{
    Bounds, Exact, Extent, Float, IntType, Interval, Model, Rational, Storage, Trust, Type, Value,
};

/// The length taken for a list from Rust that has no `max_len`.
pub const UNBOUNDED: Interval = Interval::new(0, u32::MAX as i128);

/// A collection whose length is known to hold.
pub fn collection(len: Interval, storage: Storage, element: Extent) -> Extent {
    Extent::Collection { len, trust: Trust::Proved, storage, element: Box::new(element) }
}

/// The extent of one value of type `ty`.
pub fn of_value(value: &Value, ty: &Type) -> Extent {
    let sized =
        |len: usize, element| collection(Interval::point(len as i128), Storage::Static, element);
    match (value, ty.required()) {
        (Value::None, _) => Extent::Never,
        (Value::Int(_) | Value::Rational(_) | Value::Chance(_) | Value::Float(_), _) => {
            of_number(value)
        }
        (Value::Dice(dice), _) => Extent::Number(Interval::of_dice(dice), Trust::Proved),
        (Value::List(values) | Value::Set(values), Type::List(ty) | Type::Set(ty))
        | (Value::Struct(values), Type::Array(ty, _)) => sized(
            values.len(),
            values.iter().fold(Extent::Never, |all, value| join(&all, &of_value(value, ty))),
        ),
        (Value::Map(pairs), Type::Map(_, ty)) => sized(
            pairs.len(),
            pairs.iter().fold(Extent::Never, |all, (_, value)| join(&all, &of_value(value, ty))),
        ),
        (Value::Struct(values), Type::Tuple(types)) => {
            Extent::Tuple(values.iter().zip(types).map(|(value, ty)| of_value(value, ty)).collect())
        }
        _ => Extent::Any(Trust::Proved),
    }
}

/// The extent of one number.
pub fn of_number(number: &Value) -> Extent {
    match number {
        Value::Int(int) => Extent::Number(Interval::point(*int), Trust::Proved),
        Value::Float(float) => Extent::Real(*float, *float, Trust::Proved),
        _ => Extent::Exact(Exact::point(crate::operate::rational(number)), Trust::Proved),
    }
}

/// The extent of a float that has these bounds.
pub fn of_float(bounds: &Bounds, trust: Trust) -> Extent {
    let end = |bound: &Option<Value>, open: f64| {
        Float::new(bound.as_ref().map_or(open, crate::operate::float)).expect("no bound is NaN")
    };
    match (&bounds.min, &bounds.max) {
        (None, None) => Extent::Any(Trust::Proved),
        (min, max) => Extent::Real(end(min, f64::NEG_INFINITY), end(max, f64::INFINITY), trust),
    }
}

/// Whether a float of this extent is sure to keep `bounds`.
pub fn float_fits(extent: &Extent, bounds: &Bounds) -> bool {
    match (extent, of_float(bounds, Trust::Proved)) {
        (Extent::Real(min, max, _), Extent::Real(least, most, _)) => least <= *min && *max <= most,
        (extent, allowed) => *extent == Extent::Never || matches!(allowed, Extent::Any(_)),
    }
}

/// The exact numbers that `bounds` allow.
pub fn allowed(bounds: &Bounds) -> Exact {
    let end = |bound: &Option<Value>| bound.as_ref().and_then(Value::as_rational);
    Exact {
        min: end(&bounds.min).unwrap_or(Rational::MIN),
        max: end(&bounds.max).unwrap_or(Rational::MAX),
    }
}

/// The whole range of an integer type, or of dice.
pub fn full_range(ty: &Type) -> Interval {
    match ty.required() {
        Type::Int(int) => int.range(),
        Type::Dice => Interval::ANY_ROLL,
        _ => IntType::I64.range(),
    }
}

/// The extent of a field, payload or parameter. `longest` has its greatest length at each depth.
pub fn of_place(
    pack: &Model,
    ty: &Type,
    bounds: &Bounds,
    longest: &[usize],
    trust: Trust,
) -> Extent {
    let ty = ty.required();
    let (Type::List(element) | Type::Set(element) | Type::Map(_, element)) = ty else {
        return match ty {
            Type::Int(_) | Type::Dice => {
                let range = bounds.narrow(full_range(ty));
                Extent::Number(range, if range == full_range(ty) { Trust::Proved } else { trust })
            }
            Type::Rational => {
                let range = allowed(bounds);
                Extent::Exact(range, if range == Exact::ANY { Trust::Proved } else { trust })
            }
            Type::Float(_) => of_float(bounds, trust),
            Type::Tuple(parts) => Extent::Tuple(
                parts
                    .iter()
                    .enumerate()
                    .map(|(at, part)| of_place(pack, part, bounds.of_part(at), longest, trust))
                    .collect(),
            ),
            Type::Array(element, len) => collection(
                Interval::point(*len as i128),
                Storage::Static,
                of_place(pack, element, &bounds.of_elements(), longest, trust),
            ),
            Type::Struct(_) | Type::Enum(_) => Extent::Any(trust),
            _ => Extent::Any(Trust::Proved),
        };
    };
    let keys = match ty {
        Type::Set(key) | Type::Map(key, _) => Some(&**key),
        _ => None,
    };
    let most = match (keys, trust) {
        (Some(Type::Enum(id)), _) => pack[*id].variants.len() as i128,
        (_, Trust::Proved) => longest.first().map_or(0, |&len| len as i128),
        (Some(Type::Entry(id)), _) => pack[*id].entries.len() as i128,
        _ => UNBOUNDED.max,
    };
    let (min_len, max_len) =
        (bounds.min_len.unwrap_or(0) as i128, bounds.max_len.map(|len| len as i128));
    // Of what Rust passes, a list can be cut short, but nothing can be made longer.
    let (len, len_trust) = match (trust, max_len) {
        (Trust::Proved, _) => {
            (Interval::new(min_len, max_len.unwrap_or(most).max(min_len)), Trust::Proved)
        }
        (Trust::Foreign, Some(max_len)) if keys.is_none() => {
            (Interval::new(0, max_len), Trust::Foreign)
        }
        (Trust::Foreign, _) => (Interval::new(0, most), Trust::Proved),
    };
    let element =
        of_place(pack, element, &bounds.of_elements(), longest.get(1..).unwrap_or_default(), trust);
    Extent::Collection {
        len,
        trust: len_trust,
        storage: Storage::Static,
        element: Box::new(element),
    }
}

/// The extent of either of two values of one type.
pub fn join(a: &Extent, b: &Extent) -> Extent {
    match (a, b) {
        (Extent::Never, other) | (other, Extent::Never) => other.clone(),
        (Extent::Number(a, trust_a), Extent::Number(b, trust_b)) => {
            Extent::Number(a.hull(*b), *trust_a.max(trust_b))
        }
        (Extent::Exact(a, trust_a), Extent::Exact(b, trust_b)) => {
            Extent::Exact(a.hull(*b), *trust_a.max(trust_b))
        }
        (Extent::Real(a_min, a_max, trust_a), Extent::Real(b_min, b_max, trust_b)) => {
            Extent::Real(*a_min.min(b_min), *a_max.max(b_max), *trust_a.max(trust_b))
        }
        (Extent::Tuple(a), Extent::Tuple(b)) => {
            Extent::Tuple(a.iter().zip(b).map(|(a, b)| join(a, b)).collect())
        }
        (Extent::Collection { trust: trust_a, .. }, Extent::Collection { trust: trust_b, .. }) => {
            Extent::Collection {
                len: a.length().hull(b.length()),
                trust: *trust_a.max(trust_b),
                storage: a.storage().max(b.storage()),
                element: Box::new(join(a.element(), b.element())),
            }
        }
        _ => Extent::Any(trust(a).max(trust(b))),
    }
}

/// The least trusted part of an extent.
pub fn trust(extent: &Extent) -> Trust {
    match extent {
        Extent::Never => Trust::Proved,
        Extent::Any(own)
        | Extent::Number(_, own)
        | Extent::Exact(_, own)
        | Extent::Real(.., own) => *own,
        Extent::Collection { trust: own, element, .. } => trust(element).max(*own),
        Extent::Tuple(parts) => parts.iter().map(trust).max().unwrap_or(Trust::Proved),
    }
}

/// Whether no collection in `value` is longer than `place` takes it to be.
pub fn lengths_hold(value: &Extent, place: &Extent) -> bool {
    match (value, place) {
        (Extent::Tuple(values), Extent::Tuple(places)) => {
            values.iter().zip(places).all(|(value, place)| lengths_hold(value, place))
        }
        (Extent::Collection { .. }, _) => {
            value.length().max <= place.length().max
                && lengths_hold(value.element(), place.element())
        }
        _ => true,
    }
}
