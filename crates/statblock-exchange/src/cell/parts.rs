//! Cells that each hold one field of a struct or one key of a map, under headings like `resists.fire`.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use statblock_core::diagnostic::Code;
use statblock_core::limits::VALUE_NESTING;
use statblock_core::model::{Field, Fields, Type, Value};

use super::{Content, Fault, Literal, Reader, find_field, quote};

/// One name of a dotted heading.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    /// The field at this position.
    Field(usize),
    /// The value under this key of a map.
    Key(Value),
}

/// A cell, the way from some value to the part that it holds, and what names it in a fault.
#[derive(Clone, Copy)]
pub struct Part<'a, P> {
    pub path: &'a [Step],
    pub content: &'a Content,
    pub place: P,
}

/// What a cell under one key of `map` is read as. An empty one stands for no such key.
pub fn map_value(map: &Field, ty: &Type) -> Field {
    Field { ty: ty.optional(), default: Some(Value::None), ..map.clone() }
}

fn has_parts(ty: &Type) -> bool {
    matches!(ty.required(), Type::Struct(_) | Type::Map(..))
}

/// The way to what a heading names among the `fields` of `owner`.
pub fn find_part(
    reader: Reader,
    owner: &str,
    fields: &Fields,
    heading: &str,
) -> Result<Vec<Step>, Fault> {
    // A type that contains itself would let a heading go on without end.
    let is_shallow = heading.matches('.').count() < VALUE_NESTING.max;
    let dotted = heading.split_once('.').filter(|_| is_shallow).and_then(|(name, rest)| {
        let field =
            find_field(&fields.index, name).filter(|field| has_parts(&fields[*field].ty))?;
        Some(below(reader, Step::Field(field), &fields[field].ty, rest))
    });
    match (dotted, find_field(&fields.index, heading)) {
        (Some(Ok(path)), _) => Ok(path),
        (_, Some(field)) => Ok(vec![Step::Field(field)]),
        (Some(Err(fault)), None) => Err(fault),
        (None, None) => {
            let message = format!("{} is no field of `{owner}`", quote(heading));
            let keys = fields.iter().map(|field| field.key.as_str());
            Err(Fault::new(Code::UnknownKey, message).suggest(heading, keys))
        }
    }
}

/// `first`, which leads to a `ty` that has parts, and then the way to what `rest` names in that.
fn below(reader: Reader, first: Step, ty: &Type, rest: &str) -> Result<Vec<Step>, Fault> {
    let mut path = match ty.required() {
        Type::Struct(id) => {
            find_part(reader, &reader.pack[*id].key, &reader.pack[*id].fields, rest)?
        }
        Type::Map(key_ty, ty) => {
            let key =
                |name: &str| reader.literal(&Literal::from(name.trim()), key_ty).map(Step::Key);
            match rest.split_once('.').filter(|_| has_parts(ty)) {
                Some((name, rest)) => below(reader, key(name)?, ty, rest)?,
                None => vec![key(rest)?],
            }
        }
        _ => Vec::new(),
    };
    path.insert(0, first);
    Ok(path)
}

impl Reader<'_> {
    /// The value of `field` that is `old` but for `parts`. There is at least one, and none lies
    /// inside another.
    pub(crate) fn parts<P: Copy>(
        self,
        field: &Field,
        old: Option<&Value>,
        parts: &[Part<P>],
    ) -> Result<Value, (P, Fault)> {
        if let [Part { path: [], content, place }] = parts {
            return self.content(content, field).map_err(|fault| (*place, fault));
        }
        let mut groups: IndexMap<&Step, Vec<Part<P>>> = IndexMap::new();
        for part in parts {
            groups.entry(&part.path[0]).or_default().push(Part { path: &part.path[1..], ..*part });
        }
        let old = old.or(field.default.as_ref()).filter(|old| **old != Value::None);
        let fields = self.pack.field_list(field.ty.required());
        let is_blank = || parts.iter().all(|part| part.content.is_blank());
        if field.ty.is_option() && (old.is_none() || groups.len() == fields.len()) && is_blank() {
            return Ok(Value::None);
        }
        if let Type::Map(_, ty) = field.ty.required() {
            let old = if let Some(Value::Map(pairs)) = old { &pairs[..] } else { &[] };
            let (mut pairs, inner) =
                (BTreeMap::from_iter(old.iter().cloned()), map_value(field, ty));
            for (step, parts) in groups {
                let Step::Key(key) = step else { continue };
                match self.parts(&inner, pairs.get(key), &parts)? {
                    Value::None => pairs.remove(key),
                    value => pairs.insert(key.clone(), value),
                };
            }
            return Ok(Value::Map(pairs.into_iter().collect()));
        }
        let values = fields.iter().enumerate().map(|(position, inner)| {
            let old = match old {
                Some(Value::Struct(values)) => Some(&values[position]),
                _ => inner.default.as_ref(),
            };
            // A faulty entry has `None` for what it lacks.
            let old = old.filter(|old| **old != Value::None || inner.ty.is_option());
            let is_said = |parts: &&Vec<Part<P>>| {
                !inner.varies() || parts.iter().any(|part| !part.content.is_blank())
            };
            match (groups.get(&Step::Field(position)).filter(is_said), old) {
                (Some(parts), _) => self.parts(inner, old, parts),
                (None, Some(old)) => Ok(old.clone()),
                (None, None) if inner.varies() => Ok(Value::None),
                (None, None) => {
                    let message = format!("`{}` has no `{}`", field.key, inner.key);
                    let help = "add a column for it, or give that field a default";
                    Err((parts[0].place, Fault::new(Code::MissingKey, message).help(help)))
                }
            }
        });
        values.collect::<Result<_, _>>().map(Value::Struct)
    }
}
