//! The conversions between a pack's Rust types and the compiler's values.

use crate::emit::names::Names;
use crate::emit::syntax::string;
use crate::emit::{uses, value};
use statblock_core::model::{Collection, Pack, StructId, TableId, Type, Visibility};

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
                    let payload = match &variant.payload {
                        None => " -".to_owned(),
                        Some(record) if pack.is_inline(record) => {
                            format!(" {{ {} }}", fields(names, record).join(", "))
                        }
                        Some(_) => names.slot_names(id, position),
                    };
                    format!(", {position} {member}{payload}")
                });
                call("enum", format!("{name}{}", variants.collect::<String>()));
            }
            _ => call("struct", [vec![record.to_string()], fields(names, &ty)].concat().join(", ")),
        }
        let set = declared.set.iter().filter(|_| !imported.contains(&Collection::Set(ty.clone())));
        let map = declared.map.iter().filter(|_| !imported.contains(&Collection::Map(ty.clone())));
        set.for_each(|set| call("set", set.to_string()));
        map.for_each(|map| call("map", map.to_string()));
    }
    calls
}

/// Each field of a record with its position, and with its `from` function if it has one.
fn fields(names: &Names<'_>, record: &Type) -> Vec<String> {
    let fields = names.declared(record).fields.iter().zip(names.pack.field_list(record));
    let fields =
        fields.enumerate().map(|(position, (name, field))| match value::conversion(field) {
            Some(from) => format!("{position} {name} = {from}"),
            None => format!("{position} {name}"),
        });
    fields.collect()
}

/// For each field of the user's type that the module declares, its keys and its `from` function.
pub(super) fn own_functions(pack: &Pack) -> impl Iterator<Item = String> {
    let structs = (0..pack.structs.len()).map(|id| Type::Struct(StructId(id)));
    let records = structs.chain((0..pack.tables.len()).map(|id| Type::Entry(TableId(id))));
    records.flat_map(|ty| {
        let owner = string(&pack.type_text(&ty));
        let own = pack.field_list(&ty).iter().filter(|field| pack.used_pack(field.span).is_none());
        own.filter_map(move |field| {
            Some(format!("({owner}, {}, {})", string(&field.key), value::conversion(field)?))
        })
    })
}

/// Why a pack can't be live, if it can't.
pub(super) fn obstacle(pack: &Pack) -> Option<String> {
    // Once its mod is gone, an entry's id would have no body to run.
    let mut dispatchers = pack.callable_rules().filter(|(_, rule)| rule.is_dispatcher());
    if let Some((_, rule)) = dispatchers.find(|(id, _)| pack.bodies_of(*id).next().is_none()) {
        return Some(format!(
            "in live mode, `{}` needs a `default` while its table has no entries",
            rule.key
        ));
    }
    // The user's type can't be turned back into its plain value.
    let is_one_way = |ty: &&Type| {
        matches!(ty, Type::Struct(_))
            && pack.field_list(ty).iter().any(|field| field.rust.is_some())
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
