//! One error for a required field that many entries lack.

use std::collections::HashMap;

use crate::diagnostic::{Code, Diagnostic, Fix, Report};
use crate::model::{Field, Model, Type};
use crate::repeats::NAMED;
use crate::sort::CompactSort;
use crate::source::Span;

/// Replaces the errors of many entries that lack one field with a single error at that field. The
/// field is then most likely new, and one default mends them all.
pub fn merge(pack: &Model, report: &mut Report) {
    fn missing(fault: &Diagnostic) -> &[Span] {
        match fault.fixes.first() {
            Some(Fix::AddFields(fields)) => fields,
            _ => &[],
        }
    }
    let mut lacking: HashMap<Span, Vec<Span>> = HashMap::new();
    for fault in report.diagnostics() {
        missing(fault).iter().for_each(|field| lacking.entry(*field).or_default().push(fault.span));
    }
    for places in lacking.values_mut() {
        places.compact_sort();
        places.dedup();
    }
    lacking.retain(|_, places| places.len() > NAMED);
    report.diagnostics_mut().retain(|fault| {
        missing(fault).is_empty() || missing(fault).iter().any(|field| !lacking.contains_key(field))
    });
    let structs = pack.structs.iter().map(|record| ("values", &record.key, &record.fields));
    for (noun, owner, fields) in
        structs.chain(pack.tables.iter().map(|table| ("entries", &table.key, &table.fields)))
    {
        for field in fields.iter() {
            let Some(places) = lacking.get(&field.span) else { continue };
            let message = format!("{} {noun} of `{owner}` lack `{}`", places.len(), field.key);
            let fault = report.add(Code::MissingKey, field.span, message);
            fault.label("declared here, with no default").help(propose_default(pack, field));
            places.iter().take(NAMED).for_each(|place| _ = fault.related(*place, "this lacks it"));
        }
    }
}

fn propose_default(pack: &Model, field: &Field) -> String {
    let (key, ty) = (&field.key, pack.type_text(&field.ty));
    let default = match (&field.ty, &field.bounds.min) {
        (Type::Int(_) | Type::Float(_), Some(min)) => Some(pack.value_text(min, &field.ty)),
        (Type::Int(_) | Type::Float(_) | Type::Rational | Type::Chance | Type::Dice, None) => {
            Some("0".to_owned())
        }
        (Type::Bool, _) => Some("false".to_owned()),
        (Type::Str | Type::Text, _) => Some("\"\"".to_owned()),
        (Type::Enum(id), _) => {
            let plain = pack[*id].variants.iter().find(|variant| variant.payload.is_none());
            plain.map(|variant| format!("\"{}\"", variant.key))
        }
        _ => None,
    };
    match default.filter(|_| !field.unique) {
        Some(default) => {
            format!("give it a default, like `{key} = {{ type = \"{ty}\", default = {default} }}`")
        }
        None if field.unique => format!("make its type `option<{ty}>`, or give each its own"),
        None => format!("give it a `default`, or make its type `option<{ty}>`"),
    }
}
