//! Values as JSON, the same for every command.

use serde_json::Value as Json;
use statblock_build::model::{Fields, FloatType, Pack, Table, Type, Value};

/// A value of type `ty`.
pub fn value(pack: &Pack, item: &Value, ty: &Type) -> Json {
    match (item, ty.required()) {
        (Value::None, _) => Json::Null,
        (Value::Bool(truth), _) => Json::Bool(*truth),
        (Value::Int(int), _) => {
            serde_json::Number::from_i128(*int).map_or_else(|| int.to_string().into(), Json::Number)
        }
        (Value::Float(number), ty) => float(number.get(), ty),
        (Value::Variant(position, Some(payload)), Type::Enum(id)) => {
            let variant = &pack[*id].variants[*position];
            let payload = variant.payload.as_ref().map(|ty| value(pack, payload, ty));
            Json::from_iter([(variant.key.clone(), payload)])
        }
        (Value::Struct(values), Type::Struct(id)) => record(pack, &pack[*id].fields, values),
        (Value::Struct(values), Type::Tuple(parts)) => {
            values.iter().zip(parts).map(|(part, ty)| value(pack, part, ty)).collect()
        }
        (Value::List(values) | Value::Set(values), Type::List(ty) | Type::Set(ty)) => {
            values.iter().map(|element| value(pack, element, ty)).collect()
        }
        (Value::Map(pairs), Type::Map(key_ty, ty)) => pairs
            .iter()
            .map(|(key, item)| (text(pack, key, key_ty), value(pack, item, ty)))
            .collect(),
        _ => Json::String(text(pack, item, ty)),
    }
}

/// The values of an entry or a struct, as an object with every field.
pub fn record(pack: &Pack, fields: &Fields, values: &[Value]) -> Json {
    let pairs = fields.iter().zip(values);
    pairs.map(|(field, item)| (field.key.clone(), value(pack, item, &field.ty))).collect()
}

/// The entries of a table, by key.
pub fn entries(pack: &Pack, table: &Table) -> Json {
    let entries = table.entries.iter();
    entries.map(|entry| (entry.key.clone(), record(pack, &table.fields, &entry.values))).collect()
}

fn text(pack: &Pack, item: &Value, ty: &Type) -> String {
    match item {
        Value::Char(c) => c.to_string(),
        Value::Str(text) => text.to_string(),
        _ => pack.value_text(item, ty),
    }
}

/// JSON has no infinity, so that is the string `"inf"` or `"-inf"`.
fn float(number: f64, ty: &Type) -> Json {
    // Widened as it is, the `f32` 0.1 would print as 0.10000000149011612.
    let shortest = match ty {
        Type::Float(FloatType::F32) => (number as f32).to_string().parse().unwrap_or(number),
        _ => number,
    };
    serde_json::Number::from_f64(shortest).map_or_else(|| number.to_string().into(), Json::Number)
}
