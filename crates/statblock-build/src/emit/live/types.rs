//! The conversions between a pack's Rust types and the compiler's values.

use crate::emit::names::Names;
use statblock_core::model::{EnumId, StructId, TableId, Type};

/// A macro call for each declared type, and for each of their sets and maps.
pub(super) fn conversions(names: &Names<'_>) -> Vec<String> {
    let pack = names.pack;
    let enums = (0..pack.enums.len()).map(|id| Type::Enum(EnumId(id)));
    let structs = (0..pack.structs.len()).map(|id| Type::Struct(StructId(id)));
    let tables = (0..pack.tables.len()).map(|id| Type::Entry(TableId(id)));
    let mut calls = Vec::new();
    for ty in enums.chain(structs).chain(tables) {
        let declared = names.declared(&ty);
        let (name, record) = (&declared.name, &declared.record);
        let mut call = |kind: &str, args: String| {
            calls.push(format!("::statblock_live::convert!({kind} {args});"));
        };
        match ty {
            Type::Enum(id) if pack[id].is_plain() => call("plain", name.to_string()),
            Type::Enum(id) => {
                let variants = pack[id].variants.iter().zip(&declared.members).enumerate();
                let variants = variants.map(|(position, (variant, member))| {
                    let payload = if variant.payload.is_some() { "(payload)" } else { "" };
                    format!(", {position} {member}{payload}")
                });
                call("enum", format!("{name}{}", variants.collect::<String>()));
            }
            _ => {
                let fields = declared.fields.iter().enumerate();
                let fields = fields.map(|(position, field)| format!(", {position} {field}"));
                call("struct", format!("{record}{}", fields.collect::<String>()));
            }
        }
        declared.set.iter().for_each(|set| call("set", set.to_string()));
        declared.map.iter().for_each(|map| call("map", map.to_string()));
    }
    calls
}
