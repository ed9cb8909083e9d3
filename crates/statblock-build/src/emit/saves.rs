//! The macro calls that give structs, and enums with payloads, serde's traits.

use super::names::{Lifetime, Names};
use super::syntax::{INDENT, one_a_line, string, type_text};
use super::{options, value};
use statblock_core::model::{EnumId, Type, Value};

/// A call for the type `ty`, with a line for each member.
fn call(names: &Names<'_>, name: &str, ty: &Type, members: impl Iterator<Item = String>) -> String {
    let declared = names.declared(ty);
    let home = if declared.is_deep { " as Unshared" } else { "" };
    if names.pack.rust_options(ty).is_some_and(|it| it.has_own_serde) {
        return format!("statblock::saved_by_user!({}{home});", declared.record);
    }
    let needs = match options::needs(names, ty).join(", ") {
        none if none.is_empty() => none,
        needs => format!(" where [{needs}]"),
    };
    let head = [format!("{}{home}{needs}", declared.record), string(&names.pack.type_text(ty))];
    format!("statblock::{name}!({});", one_a_line(0, head.into_iter().chain(members)))
}

/// Whether a field of a save takes this value anyway when it is left out.
fn is_empty(value: &Value) -> bool {
    match value {
        Value::None => true,
        Value::List(values) | Value::Set(values) => values.is_empty(),
        Value::Map(pairs) => pairs.is_empty(),
        _ => false,
    }
}

/// For a struct, or a table's entries.
pub(super) fn record(names: &Names<'_>, ty: &Type) -> String {
    let (owner, cycle) = (ty, names.pack.cycle(ty));
    let fields = names.pack.field_list(ty).iter().zip(&names.declared(ty).fields);
    let fields = fields.map(|(field, name)| {
        let mut line = name.to_string();
        if line != field.key {
            line += &format!(" as {}", string(&field.key));
        }
        line.extend(field.was.iter().map(|key| format!(" | {}", string(key))));
        if let Some(from) = super::value::conversion(field) {
            line += " in Own";
            if let Some(default) = &field.default {
                let (own, ty) = (
                    "statblock::__private::Own",
                    type_text(options::field_type(names, owner, field)),
                );
                line += &format!(
                    ": {own}<{ty}> = {own}({from}({}))",
                    value::text(names, default, &field.ty)
                );
            }
        } else if let Some(default) = field.default.as_ref().filter(|it| !is_empty(it)) {
            let ty = type_text(names.spelled(&field.ty, &field.bounds, Lifetime::Elided, cycle));
            line += &format!(": {ty} = {}", value::member_text(names, default, &field.ty, cycle));
        }
        line.replace('\n', &format!("\n{INDENT}"))
    });
    call(names, "saved_struct", ty, fields)
}

/// For an enum with payloads.
pub(super) fn enumeration(names: &Names<'_>, id: EnumId) -> String {
    let ty = Type::Enum(id);
    let variants = names.pack[id].variants.iter().zip(&names.declared(&ty).members);
    let variants = variants.map(|(variant, name)| {
        let payload = if variant.payload.is_some() { "(payload)" } else { "" };
        let keys: Vec<String> =
            [&variant.key].into_iter().chain(&variant.was).map(|key| string(key)).collect();
        format!("{name}{payload} as {}", keys.join(" | "))
    });
    call(names, "saved_enum", &ty, variants)
}
