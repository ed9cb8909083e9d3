//! Values as JSON, the same for every command.

use serde_json::{Value as Json, json};
use statblock_core::model::{Model, Table, Type, Value};

/// A value of type `ty`.
pub fn value(model: &Model, item: &Value, ty: &Type) -> Json {
    json!(model.typed(item, ty))
}

/// The entries of a table, by key.
pub fn entries(model: &Model, table: &Table) -> Json {
    let entries = table.entries.iter();
    entries.map(|it| (it.key.clone(), json!(model.record(&table.fields, &it.values)))).collect()
}
