//! The types of a value's parts.

use statblock_core::model::{Model, RuleField, Type};
use statblock_syntax::keys::{self, Keys};

/// The keys of an edit of a value of type `ty`, if it can be edited.
pub fn edit_keys(ty: &Type) -> Option<&'static Keys> {
    match ty.required() {
        Type::Dice => Some(&keys::DICE_EDIT),
        Type::Chance => Some(&keys::CHANCE_EDIT),
        Type::Set(_) => Some(&keys::SET_EDIT),
        Type::List(_) => Some(&keys::LIST_EDIT),
        other => other.is_number().then_some(&keys::NUMBER_EDIT),
    }
}

/// The type of what stands at `position` of an array that is a value of type `whole`.
pub fn element_type(whole: &Type, position: usize) -> Option<Type> {
    match whole.required() {
        Type::Tuple(parts) => parts.get(position).cloned(),
        Type::Array(element, _) => Some((**element).clone()),
        other => other.element().cloned(),
    }
}

pub fn field_type(model: &Model, owner: &Type, key: &str) -> Option<Type> {
    let fields = model.fields(owner)?;
    Some(fields[fields.index.get(key)?].ty.clone())
}

/// The fields of `owner` that hold rules.
pub fn rule_fields<'m>(model: &'m Model, owner: &Type) -> &'m [RuleField] {
    if let Type::Entry(table) = *owner { &model[table].rules } else { &[] }
}

/// The type of a struct's field, a map's value, an enum value's payload, or a part of a tuple or array.
pub fn part_type(model: &Model, whole: &Type, key: &str) -> Option<Type> {
    match whole.required() {
        Type::Map(_, value) => Some((**value).clone()),
        Type::Enum(id) => model[*id].variants[model[*id].index.get(key)?].payload.clone(),
        Type::Tuple(_) | Type::Array(..) => element_type(whole, key.parse().ok()?),
        other => field_type(model, other, key),
    }
}

/// The type of what a `from` or an `each` binds, where it goes through a value of type `source`.
pub fn visited_type(source: &Type) -> Type {
    match source.required() {
        Type::Map(key, value) => Type::Tuple(vec![(**key).clone(), (**value).clone()]),
        Type::Array(element, _) => (**element).clone(),
        other => other.element().unwrap_or(other).clone(),
    }
}

/// The struct whose fields follow `name {`, where a value of type `wanted` belongs.
pub fn record_type(model: &Model, wanted: &Type, name: &str) -> Option<Type> {
    let record = match wanted.required() {
        Type::Enum(_) => part_type(model, wanted, name)?,
        other => other.clone(),
    };
    matches!(record, Type::Struct(_)).then_some(record)
}

/// Whether an enum's value with this payload may be written as its name alone.
pub fn stands_alone(model: &Model, payload: Option<&Type>) -> bool {
    let needs_no_field = |ty| model.field_list(ty).iter().all(|field| !field.is_required());
    payload.is_none_or(|ty| ty.is_option() || model.is_inline(ty) && needs_no_field(ty))
}
