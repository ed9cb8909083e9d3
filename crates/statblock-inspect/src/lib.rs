//! Questions about a whole pack that `diff`, `show` and `doc` share: what refers to an entry, which
//! inputs to try for a rule, and which rules yield an entry.

mod boundaries;
mod call_patterns;
mod dependencies;
mod entry_odds;
mod held;
mod inputs;
mod question;
mod references;
mod samples;
mod usual;
mod yields;

pub mod json;
pub mod lookup;
pub mod provenance;
pub mod query;
pub mod show;
pub mod spreadsheet_text;
pub mod text;

use statblock_core::model::{Entry, Model, Pack, TableId, Type, Value};

pub use boundaries::boundaries;
pub use call_patterns::{Calls, call_text};
pub use dependencies::Dependencies;
pub use entry_odds::{EntryOdds, can_hold_entries, is_list};
pub use held::{Held, count_field, total};
pub use inputs::{Coverage, Domain, Effort, Inputs};
pub use references::{References, Referrer};
pub use usual::{is_helper, is_listable, usual_argument, usual_text, with_usual};
pub use yields::{Source, Yields};

/// One entry of one table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryId {
    /// The table.
    pub table: TableId,
    /// The position among its entries.
    pub position: usize,
}

impl EntryId {
    /// The entry.
    pub fn get(self, pack: &Pack) -> &Entry {
        &pack[self.table].entries[self.position]
    }

    /// Its name among all tables, like `monster.rat`.
    pub fn path(self, pack: &Pack) -> String {
        format!("{}.{}", pack[self.table].key, self.get(pack).key)
    }
}

/// Visits a value and every part of it, but no absent option, each with its type less the option.
pub fn walk_value<'a>(
    pack: &'a Pack,
    value: &'a Value,
    ty: &'a Type,
    visit: &mut dyn FnMut(&'a Value, &'a Type),
) {
    let ty = ty.required();
    if *value != Value::None {
        visit(value, ty);
    }
    let mut part = |value, ty| walk_value(pack, value, ty, visit);
    match (value, ty) {
        (Value::Variant(position, Some(payload)), Type::Enum(id)) => {
            pack[*id].variants[*position].payload.iter().for_each(|ty| part(payload, ty));
        }
        (Value::Struct(values), Type::Struct(id)) => {
            values.iter().zip(&*pack[*id].fields).for_each(|(value, field)| part(value, &field.ty));
        }
        (Value::Struct(values), Type::Tuple(types)) => {
            values.iter().zip(types).for_each(|(value, ty)| part(value, ty));
        }
        (Value::List(values) | Value::Set(values), Type::List(ty) | Type::Set(ty)) => {
            values.iter().for_each(|value| part(value, ty));
        }
        (Value::Map(pairs), Type::Map(key_ty, ty)) => {
            for (key, value) in pairs.iter() {
                part(key, key_ty);
                part(value, ty);
            }
        }
        _ => {}
    }
}

/// The entries that a value is or holds, at any depth, in order and each once.
pub fn entries_in(pack: &Pack, value: &Value, ty: &Type) -> Vec<EntryId> {
    let mut entries = Vec::new();
    walk_value(pack, value, ty, &mut |value, ty| {
        if let (&Value::Entry(position), &Type::Entry(table)) = (value, ty) {
            entries.push(EntryId { table, position });
        }
    });
    entries.sort();
    entries.dedup();
    entries
}

/// A type and every type that its values can hold. An entry holds nothing: it is a reference.
pub fn types_in<'a>(pack: &'a Model, ty: &'a Type) -> Vec<&'a Type> {
    let (mut found, mut pending) = (Vec::new(), vec![ty]);
    let mut seen = std::collections::HashSet::new();
    while let Some(ty) = pending.pop() {
        if !seen.insert(ty) {
            continue;
        }
        found.push(ty);
        match ty {
            Type::Option(inner) | Type::List(inner) | Type::Set(inner) => pending.push(inner),
            Type::Map(key, value) => pending.extend([&**key, value]),
            Type::Tuple(parts) => pending.extend(parts),
            Type::Struct(id) => pending.extend(pack[*id].fields.iter().map(|field| &field.ty)),
            Type::Enum(id) => pending.extend(pack[*id].variants.iter().flat_map(|v| &v.payload)),
            _ => {}
        }
    }
    found
}
