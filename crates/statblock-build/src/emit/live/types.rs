//! The conversions between a pack's Rust types and the compiler's values.

use crate::emit::names::Names;
use crate::emit::value;
use statblock_core::model::{EnumId, Pack, StructId, TableId, Type, Visibility};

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
                let fields = declared.fields.iter().zip(pack.field_list(&ty)).enumerate();
                let fields =
                    fields.map(|(position, (name, field))| match value::conversion(field) {
                        Some(from) => format!(", {position} {name} = {from}"),
                        None => format!(", {position} {name}"),
                    });
                call("struct", format!("{record}{}", fields.collect::<String>()));
            }
        }
        declared.set.iter().for_each(|set| call("set", set.to_string()));
        declared.map.iter().for_each(|map| call("map", map.to_string()));
    }
    calls
}

/// Why a pack can't be live, if it can't.
pub(super) fn obstacle(pack: &Pack) -> Option<String> {
    if !pack.uses.is_empty() {
        return Some(format!("`{}` has `uses`, and so can't be live; use `extends`", pack.name));
    }
    // The user's type can't be turned back into its plain value.
    let is_one_way = |ty: &&Type| {
        matches!(ty, Type::Struct(_)) && pack.field_list(ty).iter().any(|it| it.rust.is_some())
    };
    pack.rules.iter().filter(|rule| rule.visibility != Visibility::Private).find_map(|rule| {
        let params = rule.params.iter().map(|param| &rule.locals[param.local.0].ty);
        let returned = pack.held_types([&rule.returns], |_| true);
        let mut taken = pack.held_types(params, |_| true).into_iter().filter(is_one_way);
        let name = pack.type_text(taken.find(|ty| returned.contains(ty))?);
        Some(format!(
            "in live mode, `{}` can't both take and return `{name}`, which has a `rust` field",
            rule.key
        ))
    })
}
