//! Values and diagnostics as JSON, the same for every command.

use serde_json::{Value as Json, json};
use statblock_core::diagnostic::{Diagnostic, Level};
use statblock_core::model::{Model, Table, Type, Value};
use statblock_core::source::{Sources, Span};

/// A value of type `ty`.
pub fn value(model: &Model, item: &Value, ty: &Type) -> Json {
    json!(model.typed(item, ty))
}

/// The entries of a table, by key.
pub fn entries(model: &Model, table: &Table) -> Json {
    let entries = table.entries.iter();
    entries
        .map(|entry| (entry.key.clone(), json!(model.record(&table.fields, &entry.values))))
        .collect()
}

/// A diagnostic, with its places as lines and columns.
pub fn diagnostic(diagnostic: &Diagnostic, sources: &Sources) -> Json {
    let level = match diagnostic.level() {
        Level::Error => "error",
        Level::Warning => "warning",
    };
    let mut json =
        json!({ "level": level, "code": diagnostic.code.id(), "message": diagnostic.message });
    add_place(&mut json, diagnostic.span, sources);
    for (key, text) in [("label", &diagnostic.label), ("help", &diagnostic.help)] {
        if let Some(text) = text {
            json[key] = json!(text);
        }
    }
    if !diagnostic.notes.is_empty() {
        json["notes"] = json!(diagnostic.notes);
    }
    if !diagnostic.related.is_empty() {
        let related = diagnostic.related.iter().map(|(span, message)| {
            let mut json = json!({ "message": message });
            add_place(&mut json, *span, sources);
            json
        });
        json["related"] = related.collect();
    }
    json
}

fn add_place(json: &mut Json, span: Span, sources: &Sources) {
    let (start, end) = (sources.position(span), sources.position(Span { start: span.end, ..span }));
    json["file"] = json!(sources[span.file].path.to_string_lossy());
    json["line"] = json!(start.line);
    json["column"] = json!(start.column);
    json["end_line"] = json!(end.line);
    json["end_column"] = json!(end.column);
}
