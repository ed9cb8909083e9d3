//! The macro calls that give structs, and enums with payloads, serde's traits.

use super::names::{Lifetime, Names};
use super::syntax::{INDENT, one_a_line, string, type_text};
use super::{options, value};
use statblock_core::model::{EnumId, Type, Value};
use statblock_core::name::ident::pascal;

/// A call for the type `ty`, with a line for each member.
fn call(names: &Names<'_>, name: &str, ty: &Type, members: impl Iterator<Item = String>) -> String {
    let declared = names.declared(ty);
    let home = if declared.is_deep { " as Unshared" } else { "" };
    if names.pack.rust_options(ty).is_some_and(|options| options.has_own_serde) {
        return format!("statblock::saved_by_user!({}{home});", declared.record);
    }
    let needs = match options::needs(names, ty).join(", ") {
        none if none.is_empty() => none,
        needs => format!(" where [{needs}]"),
    };
    let is_inline = names.pack.is_inline(ty);
    let record = if is_inline { fields_name(names, ty) } else { declared.record.to_string() };
    let head = [format!("{record}{home}{needs}"), string(&names.pack.type_text(ty))];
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
        } else if let Some(default) = field.default.as_ref().filter(|value| !is_empty(value)) {
            let ty = type_text(names.spelled(&field.ty, &field.bounds, Lifetime::Elided, cycle));
            line += &format!(": {ty} = {}", value::member_text(names, default, &field.ty, cycle));
        }
        line.replace('\n', &format!("\n{INDENT}"))
    });
    call(names, "saved_struct", ty, fields)
}

/// The name of the struct that the named fields of an enum's value are saved as. No key gives such a name.
fn fields_name(names: &Names<'_>, record: &Type) -> String {
    let key = names.pack.type_text(record);
    key.split('.').map(|part| format!("__{}", pascal(part).trim_start_matches("r#"))).collect()
}

/// For the named fields of an enum's value.
fn named_fields(names: &Names<'_>, ty: &Type) -> String {
    let fields =
        names.pack.field_list(ty).iter().zip(&names.declared(ty).fields).map(|(field, name)| {
            format!("{name}: {}", type_text(options::field_type(names, ty, field)))
        });
    let struct_parts = one_a_line(0, [fields_name(names, ty)].into_iter().chain(fields));
    format!("statblock::saved_fields!({struct_parts});\n\n{}", record(names, ty))
}

/// For an enum with payloads.
pub(super) fn enumeration(names: &Names<'_>, id: EnumId) -> String {
    let (pack, ty) = (names.pack, Type::Enum(id));
    let variants = pack[id].variants.iter().zip(&names.declared(&ty).members).enumerate();
    let variants = variants.map(|(position, (variant, name))| {
        let payload = match &variant.payload {
            None => String::new(),
            Some(record) if pack.is_inline(record) => {
                let fields =
                    Vec::from_iter(names.declared(record).fields.iter().map(ToString::to_string));
                format!(" {{ {} }} in {}", fields.join(", "), fields_name(names, record))
            }
            Some(_) => names.slot_names(id, position),
        };
        let keys: Vec<String> =
            [&variant.key].into_iter().chain(&variant.was).map(|key| string(key)).collect();
        format!("{name}{payload} as {}", keys.join(" | "))
    });
    let mut calls = vec![call(names, "saved_enum", &ty, variants)];
    if !pack[id].rust.has_own_serde {
        let payloads = pack[id].variants.iter().flat_map(|variant| &variant.payload);
        calls.extend(payloads.filter(|ty| pack.is_inline(ty)).map(|ty| named_fields(names, ty)));
    }
    calls.join("\n\n")
}
