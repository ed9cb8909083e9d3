//! Values from their names and parts, however those were spelled.

use std::sync::Arc;

use statblock_core::diagnostic::Code;
use statblock_core::model::{Enum, Model, Struct, Table, Type, Value};

use super::{Fault, find_name, quote};

pub(super) type Read<T = Value> = Result<T, Fault>;

pub(super) fn twice(name: &str) -> Fault {
    Fault::new(Code::Duplicate, format!("{} appears twice", quote(name)))
}

fn unknown<'a>(name: &str, what: String, choices: impl Iterator<Item = &'a str>) -> Fault {
    let fault = Fault::new(Code::UnknownName, format!("{} is not {what}", quote(name)));
    if name.contains([',', ';']) {
        fault.help("the elements of a list or set are separated by `|`")
    } else {
        fault.suggest(name, choices)
    }
}

pub(super) fn entry(table: &Table, name: &str) -> Read {
    find_name(&table.index, name).map(Value::Entry).ok_or_else(|| {
        let keys = table.entries.iter().map(|entry| entry.key.as_str());
        unknown(name, format!("an entry of `{}`", table.key), keys)
    })
}

/// A struct of the `given` values, with defaults for the others.
pub(super) fn record(declared: &Struct, given: Vec<Option<Value>>) -> Read {
    let given = given.into_iter().chain(std::iter::repeat(None));
    let values = declared.fields.iter().zip(given).map(|(field, value)| {
        let computed = field.varies().then_some(Value::None);
        value.or_else(|| field.default.clone()).or(computed).ok_or_else(|| {
            Fault::new(Code::MissingKey, format!("the `{}` has no `{}`", declared.key, field.key))
        })
    });
    values.collect::<Read<_>>().map(Value::Struct)
}

/// The value of an enum that is called `name`. `payload` reads what was given with it, if anything was.
pub(super) fn variant(
    pack: &Model,
    declared: &Enum,
    name: &str,
    payload: Option<&dyn Fn(&Type) -> Read>,
) -> Read {
    let position = find_name(&declared.index, name).ok_or_else(|| {
        let keys = declared.variants.iter().map(|variant| variant.key.as_str());
        unknown(name, format!("a value of `{}`", declared.key), keys)
    })?;
    let key = &declared.variants[position].key;
    let payload = match (&declared.variants[position].payload, payload) {
        (None, None) => None,
        (Some(ty), Some(read)) => Some(read(ty)?),
        (Some(Type::Option(_)), None) => Some(Value::None),
        (Some(ty @ Type::Struct(id)), None) if pack.is_inline(ty) => {
            Some(record(&pack[*id], Vec::new())?)
        }
        (Some(_), None) => {
            return Err(Fault::new(Code::WrongType, format!("`{key}` carries a value"))
                .help(format!("write it after `{key}` and a space")));
        }
        (None, Some(_)) => {
            return Err(Fault::new(Code::WrongType, format!("`{key}` carries no value")));
        }
    };
    Ok(Value::Variant(position, payload.map(Arc::new)))
}
