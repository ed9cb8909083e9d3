//! The conversions between a pack's Rust types and the compiler's values.

use crate::emit::names::{Collection, Names};
use crate::emit::syntax::string;
use crate::emit::{uses, value};
use statblock_core::model::{Pack, Type, Visibility};

/// A macro call for each type that the module declares, its sets and maps among them.
pub(super) fn conversions(names: &Names<'_>) -> Vec<String> {
    let (pack, imported) = (names.pack, uses::imported_collections(names.pack));
    let mut calls = Vec::new();
    for (ty, span) in uses::types(pack) {
        let declared = names.declared(&ty);
        let (name, record) = (&declared.name, &declared.record);
        let mut call = |kind: &str, args: String| {
            calls.push(format!("::statblock_live::convert!({kind} {args});"));
        };
        match ty {
            _ if pack.used_pack(span).is_some() => {}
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
        let set = declared.set.iter().filter(|_| !imported.contains(&Collection::Set(ty.clone())));
        let map = declared.map.iter().filter(|_| !imported.contains(&Collection::Map(ty.clone())));
        set.for_each(|set| call("set", set.to_string()));
        map.for_each(|map| call("map", map.to_string()));
    }
    calls
}

/// For each field of the user's type that the module declares, its keys and its `from` function.
pub(super) fn own_functions(pack: &Pack) -> impl Iterator<Item = String> {
    let own = uses::types(pack).filter(|(_, span)| pack.used_pack(*span).is_none());
    own.flat_map(|(ty, _)| {
        let owner = string(&pack.type_text(&ty));
        pack.field_list(&ty).iter().filter_map(move |field| {
            Some(format!("({owner}, {}, {})", string(&field.key), value::conversion(field)?))
        })
    })
}

/// Why a pack can't be live, if it can't.
pub(super) fn obstacle(pack: &Pack) -> Option<String> {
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
