//! What the text of entries and ids depends on, for the [`Memo`](crate::memo::Memo).
//!
//! Whatever [`value::entry`](super::value::entry) or [`ids::file`](super::ids::file) reads must
//! be here. No position in a table is, so adding an entry leaves the others as they are.

use std::hash::{Hash, Hasher};

use super::names::{Declared, IMPORTS, Names};
use super::plan::{IdFile, Plan, Static};
use crate::memo::Fingerprint;
use crate::model::{EnumId, Pack, StructId, TableId, Type, Value};

/// The fingerprints of the pieces of one pack.
pub(super) struct Inputs<'a> {
    names: &'a Names<'a>,
    schema: Fingerprint,
}

impl<'a> Inputs<'a> {
    pub(super) fn new(names: &'a Names<'a>) -> Self {
        Self { names, schema: schema(names) }
    }

    /// The static of an entry.
    pub(super) fn entry(&self, it: &Static, is_in_module: bool) -> Fingerprint {
        let (pack, schema) = (self.names.pack, self.schema);
        let table = &pack[it.table];
        let mut print = schema.with(("entry", it.table, &it.name, is_in_module));
        for (it, field) in table.entries[it.position].values.iter().zip(table.fields.iter()) {
            value(pack, it, &field.ty, &mut print);
        }
        print
    }

    /// The file of a table's ids.
    pub(super) fn ids(&self, plan: &Plan, file: &IdFile) -> Fingerprint {
        let Self { names, schema } = self;
        let IdFile { table, path: _, entries, places } = file;
        let mut print = schema.with(("ids", table, entries, names.types.has("Option")));
        for field in &names.declared(&Type::Entry(*table)).fields {
            names.values.has(&field.to_string()).hash(&mut print);
        }
        for (entry, &(unit, position)) in names.pack[*table].entries.iter().zip(places) {
            let unit = &plan.units[unit];
            let place = (&unit.module, &unit.entries[position].name);
            print = print.with((&entry.key, &entry.was, &entry.about, place));
        }
        print
    }
}

/// The declared types with their Rust names, but for the entries of tables.
fn schema(names: &Names<'_>) -> Fingerprint {
    let pack = names.pack;
    let mut print = Fingerprint::default().with(IMPORTS.map(|name| names.types.has(name)));
    let mut add = |ty: Type| {
        let Declared { name, record, members, fields, set, map, holds_floats } =
            names.declared(&ty);
        print =
            print.with((&ty, pack.type_text(&ty), name, record, fields, set, map, holds_floats));
        if let Type::Enum(id) = ty {
            members.hash(&mut print);
            pack[id].variants.iter().for_each(|variant| variant.payload.hash(&mut print));
        }
        for field in pack.field_list(&ty) {
            print = print.with((&field.key, &field.ty, field.unique));
        }
    };
    (0..pack.enums.len()).for_each(|id| add(Type::Enum(EnumId(id))));
    (0..pack.structs.len()).for_each(|id| add(Type::Struct(StructId(id))));
    (0..pack.tables.len()).for_each(|id| add(Type::Entry(TableId(id))));
    print
}

/// Adds a value, with keys in place of the positions of entries.
fn value(pack: &Pack, it: &Value, ty: &Type, print: &mut Fingerprint) {
    print.write_usize(matches!(it, Value::None) as usize);
    match (it, ty.required()) {
        (Value::Int(int), _) => print.write_i128(*int),
        (Value::Entry(position), Type::Entry(table)) => {
            pack[*table].entries[*position].key.hash(print)
        }
        (Value::Variant(position, payload), Type::Enum(id)) => {
            print.write_usize(*position);
            if let (Some(payload), Some(ty)) = (payload, &pack[*id].variants[*position].payload) {
                value(pack, payload, ty, print);
            }
        }
        (Value::Struct(values), Type::Struct(id)) => {
            for (it, field) in values.iter().zip(pack[*id].fields.iter()) {
                value(pack, it, &field.ty, print);
            }
        }
        (Value::List(elements), Type::List(ty)) | (Value::Set(elements), Type::Set(ty)) => {
            print.write_usize(elements.len());
            elements.iter().for_each(|element| value(pack, element, ty, print));
        }
        (Value::Map(pairs), Type::Map(key_ty, ty)) => {
            print.write_usize(pairs.len());
            for (key, it) in pairs.iter() {
                value(pack, key, key_ty, print);
                value(pack, it, ty, print);
            }
        }
        _ => it.hash(print),
    }
}
