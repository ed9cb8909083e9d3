//! One struct for all the objects of one shape, with fields that are wide enough for each.

use statblock_core::model::Type;

use crate::schema::{Definition, Part, Schema, Ty};

/// `new`, or an earlier struct with the same fields, widened to hold its values too.
pub fn share(schema: &mut Schema, new: Definition) -> Ty {
    let twin = |part: &Part| new.parts.iter().find(|other| other.key == part.key)?.ty.as_ref();
    let fits = |(at, old): &(usize, &Definition)| {
        let is_struct =
            !old.is_enum && !old.is_inline && schema.roots.iter().all(|(_, root)| root != at);
        let fits = |part: &Part| {
            part.ty
                .as_ref()
                .zip(twin(part))
                .is_some_and(|(old, new)| join(schema, old, new, &mut Vec::new()).is_some())
        };
        is_struct && old.parts.len() == new.parts.len() && old.parts.iter().all(fits)
    };
    let Some((at, _)) = schema.definitions.iter().enumerate().find(fits) else {
        return schema.define(new);
    };
    let (mut parts, mut merges) = (schema.definitions[at].parts.clone(), Vec::new());
    for part in &mut parts {
        let joined = part.ty.as_ref().zip(twin(part));
        part.ty = joined.and_then(|(old, new)| join(schema, old, new, &mut merges));
    }
    schema.definitions[at].parts = parts;
    for Merge { into, from, name } in merges {
        let mut texts = std::mem::take(&mut schema.leaves[from].texts);
        schema.leaves[into].texts.append(&mut texts);
        schema.leaves[into].name = name;
    }
    Ty::Declared(at)
}

/// Two leaves that are to become one, and its type.
struct Merge {
    into: usize,
    from: usize,
    name: String,
}

/// Whether `ty` only stands in, since the data has no value there.
fn is_vacant(schema: &Schema, ty: &Ty) -> bool {
    matches!(ty, Ty::Leaf(leaf) if schema.leaves[*leaf].name == "str" && schema.leaves[*leaf].texts.is_empty())
}

/// The type that holds the values of both, once `merges` are made.
fn join(schema: &Schema, old: &Ty, new: &Ty, merges: &mut Vec<Merge>) -> Option<Ty> {
    let is_empty = |ty: &Ty| ty.arguments().into_iter().all(|inner| is_vacant(schema, inner));
    Some(match (old, new) {
        (Ty::Option(_), _) | (_, Ty::Option(_)) => {
            join(schema, old.required(), new.required(), merges)?.omissible()
        }
        (vacant, other) | (other, vacant) if is_vacant(schema, vacant) => other.clone(),
        (empty @ Ty::List(_), other @ Ty::Set(_)) | (other @ Ty::Set(_), empty @ Ty::List(_))
            if is_empty(empty) =>
        {
            other.clone()
        }
        (Ty::Leaf(into), Ty::Leaf(from)) => {
            let name = wider(&schema.leaves[*into].name, &schema.leaves[*from].name)?;
            merges.push(Merge { into: *into, from: *from, name: name.to_owned() });
            old.clone()
        }
        (Ty::List(one), Ty::List(other)) => Ty::List(join(schema, one, other, merges)?.into()),
        (Ty::Set(one), Ty::Set(other)) => Ty::Set(join(schema, one, other, merges)?.into()),
        (Ty::Map(key, value), Ty::Map(other_key, other_value)) => Ty::Map(
            join(schema, key, other_key, merges)?.into(),
            join(schema, value, other_value, merges)?.into(),
        ),
        (Ty::Tuple(ones), Ty::Tuple(others)) if ones.len() == others.len() => {
            let parts =
                ones.iter().zip(others).map(|(one, other)| join(schema, one, other, merges));
            Ty::Tuple(parts.collect::<Option<_>>()?)
        }
        _ => return (old == new).then(|| old.clone()),
    })
}

/// The narrowest type that holds all the values of two others exactly.
fn wider<'a>(one: &'a str, other: &'a str) -> Option<&'a str> {
    let range = |name: &str| {
        Type::BUILT_IN.into_iter().find_map(|(own, ty)| match ty {
            Type::Int(int) if own == name => Some(int.range()),
            _ => None,
        })
    };
    let holds = |wide: &str, narrow: &str| match (wide, range(wide), range(narrow)) {
        (_, Some(wide), Some(narrow)) => wide.contains(narrow.min) && wide.contains(narrow.max),
        ("f32", _, Some(narrow)) => narrow.max < 1 << f32::MANTISSA_DIGITS,
        ("f64", _, Some(narrow)) => narrow.max < 1 << f64::MANTISSA_DIGITS,
        _ => wide == narrow || (wide, narrow) == ("f64", "f32"),
    };
    let mut names = [one].into_iter().chain(Type::BUILT_IN.map(|(name, _)| name));
    names.find(|name| holds(name, one) && holds(name, other))
}
