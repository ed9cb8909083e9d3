//! Entries, and finding them inside values and types.

use std::collections::HashSet;

use statblock_core::model::{Entry, Model, TableId, Type, Typed, Value};

/// One entry of one table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryId {
    /// The table.
    pub table: TableId,
    /// The position among its entries.
    pub position: usize,
}

impl EntryId {
    /// Every entry of a table.
    pub fn all(model: &Model, table: TableId) -> impl Iterator<Item = Self> + use<> {
        (0..model[table].entries.len()).map(move |position| Self { table, position })
    }

    /// The entry that a value refers to, if it is a reference.
    pub fn of(reference: Typed) -> Option<Self> {
        match (reference.value, reference.ty.required()) {
            (&Value::Entry(position), &Type::Entry(table)) => Some(Self { table, position }),
            _ => None,
        }
    }

    /// The entry.
    pub fn get(self, model: &Model) -> &Entry {
        &model[self.table].entries[self.position]
    }

    /// Its name among all tables, like `monster.rat`.
    pub fn path(self, model: &Model) -> String {
        format!("{}.{}", model[self.table].key, self.get(model).key)
    }
}

/// Visits a value and every part of it, except for absent options.
pub fn walk_value<'m>(value: Typed<'m>, visit: &mut dyn FnMut(Typed<'m>)) {
    if *value.value != Value::None {
        visit(value);
    }
    value.parts().into_iter().for_each(|part| walk_value(part, visit));
}

/// The entries that a value is or holds, at any depth, in order and each once.
pub fn entries_in(model: &Model, value: &Value, ty: &Type) -> Vec<EntryId> {
    let mut entries = Vec::new();
    walk_value(model.typed(value, ty), &mut |part| entries.extend(EntryId::of(part)));
    entries.sort_unstable();
    entries.dedup();
    entries
}

/// Whether a value of `ty` can be or hold an entry.
pub fn can_hold_entries(model: &Model, ty: &Type) -> bool {
    types_in(model, ty).iter().any(|ty| matches!(ty, Type::Entry(_)))
}

/// A type and every type that its values can hold. An entry holds nothing: it is a reference.
pub fn types_in<'a>(pack: &'a Model, ty: &'a Type) -> Vec<&'a Type> {
    let (mut found, mut pending) = (Vec::new(), vec![ty]);
    let mut seen = HashSet::new();
    while let Some(ty) = pending.pop() {
        if !seen.insert(ty) {
            continue;
        }
        found.push(ty);
        match ty {
            Type::Struct(id) => pending.extend(pack[*id].fields.iter().map(|field| &field.ty)),
            Type::Enum(id) => pending.extend(pack[*id].variants.iter().flat_map(|v| &v.payload)),
            _ => pending.extend(ty.arguments()),
        }
    }
    found
}
