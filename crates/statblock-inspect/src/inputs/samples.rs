//! Arguments for a type whose values can't be listed, taken from the pack.

use std::collections::BTreeSet;
use std::sync::Arc;

use statblock_core::model::{Bounds, Chance, Dice, EnumId, Float, Model, RuleId, Type, Value};

use super::boundaries::integers_near;
use crate::dependencies::walk_named;
use crate::{Dependencies, types_in, walk_value};

/// The values of `ty` that the pack's entries and constants hold or that `rule` names, and the
/// simplest ones, in order. There are none if the type has no value, like an entry of an empty table.
pub fn samples(pack: &Model, rule: RuleId, ty: &Type, boundaries: &BTreeSet<i128>) -> Vec<Value> {
    let mut found = simplest(pack, ty);
    if let Some(plain) = plain(pack, ty, &Bounds::NONE) {
        found.extend(variations(pack, &plain, ty, &Bounds::NONE, boundaries));
    }
    let mut add = |value: &Value, of: &Type| {
        walk_value(pack.typed(value, of), &mut |part| {
            if part.ty.required() == ty {
                found.push(part.value.clone());
            }
        });
    };
    for table in &pack.tables {
        for (at, field) in table.fields.iter().enumerate() {
            if types_in(pack, &field.ty).contains(&ty) {
                // In the editor, an entry with a fault has no values.
                let values = table.entries.iter().filter_map(|entry| entry.values.get(at));
                values.for_each(|value| add(value, &field.ty));
            }
        }
    }
    pack.consts.iter().for_each(|constant| add(&constant.value, &constant.ty));
    for id in Dependencies::of(pack, rule).rules {
        walk_named(pack, &pack[id], &mut add);
    }
    found.sort();
    found.dedup();
    found
}

/// The values that differ from `value` in one field, at any depth of structs, tuples and arrays.
fn variations(
    pack: &Model,
    value: &Value,
    ty: &Type,
    bounds: &Bounds,
    boundaries: &BTreeSet<i128>,
) -> Vec<Value> {
    const MOST: usize = 1_000;
    match (value, ty.required()) {
        (Value::Struct(values), ty) => {
            let varied =
                parts(pack, ty, bounds).into_iter().enumerate().flat_map(|(at, (ty, bounds))| {
                    let others = variations(pack, &values[at], ty, &bounds, boundaries);
                    others.into_iter().map(move |other| {
                        let mut values = values.to_vec();
                        values[at] = other;
                        Value::Struct(values.into())
                    })
                });
            varied.take(MOST).collect()
        }
        (_, Type::Bool) => vec![Value::Bool(false), Value::Bool(true)],
        (_, Type::Int(int)) => integers_near(bounds.narrow(int.range()), boundaries)
            .into_iter()
            .map(Value::Int)
            .collect(),
        (_, Type::Entry(table)) => (0..pack[*table].entries.len()).map(Value::Entry).collect(),
        (_, ty @ (Type::Enum(_) | Type::Set(_))) => simplest(pack, ty),
        (_, ty) => plain(pack, ty, bounds).into_iter().collect(),
    }
}

/// Each value of an enum, each lone member of a collection, and otherwise one plain value.
fn simplest(pack: &Model, ty: &Type) -> Vec<Value> {
    let members = |ty: &Type| match ty {
        Type::Entry(table) => (0..pack[*table].entries.len()).map(Value::Entry).collect(),
        _ => simplest(pack, ty),
    };
    let mut values: Vec<Value> = match ty {
        Type::Enum(id) => {
            (0..pack[*id].variants.len()).filter_map(|at| variant(pack, *id, at, &[])).collect()
        }
        Type::List(ty) => members(ty).into_iter().map(|one| Value::List([one].into())).collect(),
        Type::Set(ty) => members(ty).into_iter().map(|one| Value::Set([one].into())).collect(),
        _ => Vec::new(),
    };
    values.extend(plain(pack, ty, &Bounds::NONE));
    values
}

/// The type and limits of each field of a struct, part of a tuple or element of an array.
fn parts<'a>(pack: &'a Model, ty: &'a Type, bounds: &Bounds) -> Vec<(&'a Type, Bounds)> {
    let part = |(at, part): (usize, _)| match ty {
        Type::Struct(id) => (part, pack[*id].fields[at].bounds.clone()),
        Type::Array(..) => (part, bounds.of_elements()),
        _ => (part, bounds.of_part(at).clone()),
    };
    pack.part_types(ty).into_iter().enumerate().map(part).collect()
}

fn variant(pack: &Model, id: EnumId, position: usize, outer: &[&Type]) -> Option<Value> {
    let variant = &pack[id].variants[position];
    let payload = match &variant.payload {
        Some(ty) => Some(Arc::new(plain_within(pack, ty, &variant.bounds, outer)?)),
        None => None,
    };
    Some(Value::Variant(position, payload))
}

fn plain(pack: &Model, ty: &Type, bounds: &Bounds) -> Option<Value> {
    plain_within(pack, ty, bounds, &[])
}

/// A simple value that stands inside values of the `outer` types. It has none of those types in it,
/// so that a type that contains itself comes to an end.
fn plain_within(pack: &Model, ty: &Type, bounds: &Bounds, outer: &[&Type]) -> Option<Value> {
    if outer.contains(&ty) {
        return None;
    }
    let outer = &[outer, &[ty]].concat();
    let nearest = |zero: Value| {
        let raised = bounds.min.iter().cloned().fold(zero, Value::max);
        bounds.max.iter().cloned().fold(raised, Value::min)
    };
    Some(match ty {
        Type::Bool => Value::Bool(false),
        Type::Int(_) => nearest(Value::Int(0)),
        Type::Float(_) => nearest(Value::Float(Float::new(0.0)?)),
        Type::Char => Value::Char(' '),
        Type::Str | Type::Text | Type::Path => Value::Str("".into()),
        Type::Dice => {
            let bonus = nearest(Value::Int(0)).as_int()?.try_into().ok()?;
            Value::Dice(Dice::fixed(bonus))
        }
        Type::Rational => {
            bounds.min.clone().or(bounds.max.clone()).unwrap_or(Value::Rational(1.into()))
        }
        Type::Chance => Value::Chance(Chance::ratio(1, 2)),
        Type::Enum(id) => {
            (0..pack[*id].variants.len()).find_map(|at| variant(pack, *id, at, outer))?
        }
        Type::Entry(table) => pack[*table].entries.first().map(|_| Value::Entry(0))?,
        Type::Struct(id) => {
            let values = pack[*id].fields.iter().map(|field| {
                field
                    .default
                    .clone()
                    .or_else(|| plain_within(pack, &field.ty, &field.bounds, outer))
            });
            Value::Struct(values.collect::<Option<_>>()?)
        }
        Type::Tuple(_) | Type::Array(..) => {
            let parts = parts(pack, ty, bounds).into_iter();
            let values = parts.map(|(ty, bounds)| plain_within(pack, ty, &bounds, outer));
            Value::Struct(values.collect::<Option<_>>()?)
        }
        Type::Option(_) | Type::List(_) | Type::Set(_) | Type::Map(..) => ty.empty()?,
    })
}
