//! The types that a text names, and the types of their parts.

use statblock_core::model::{Model, Type};
use statblock_core::name::canonical;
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
        other => other.element().cloned(),
    }
}

pub fn field_type(model: &Model, owner: &Type, key: &str) -> Option<Type> {
    let fields = model.fields(owner)?;
    Some(fields[fields.index.get(key)?].ty.clone())
}

/// The type of a struct's field, a map's value or an enum value's payload.
pub fn part_type(model: &Model, whole: &Type, key: &str) -> Option<Type> {
    match whole.required() {
        Type::Map(_, value) => Some((**value).clone()),
        Type::Enum(id) => model[*id].variants[model[*id].index.get(key)?].payload.clone(),
        other => field_type(model, other, key),
    }
}

/// The type that a text names. The model can't tell of one that was typed since it was made.
pub fn named_type(model: &Model, text: &str) -> Option<Type> {
    fn read(model: &Model, text: &str, depth: usize) -> Option<Type> {
        let inner = |text| Some(Box::new(read(model, text, depth.checked_sub(1)?)?));
        if let Some((name, rest)) = text.split_once('<') {
            let rest = rest.trim_end().strip_suffix('>')?;
            return Some(match &*canonical(name) {
                "option" => Type::Option(inner(rest)?),
                "list" => Type::List(inner(rest)?),
                "set" => Type::Set(inner(rest)?),
                "map" => rest
                    .split_once(',')
                    .and_then(|(key, value)| Some(Type::Map(inner(key)?, inner(value)?)))?,
                _ => return None,
            });
        }
        let key = canonical(text);
        (model.find_table(&key).map(Type::Entry))
            .or_else(|| model.find_enum(&key).map(Type::Enum))
            .or_else(|| model.find_struct(&key).map(Type::Struct))
            .or_else(|| Type::BUILT_IN.into_iter().find(|it| it.0 == key).map(|it| it.1))
    }
    read(model, text, statblock_core::limits::VALUE_NESTING.max)
}
