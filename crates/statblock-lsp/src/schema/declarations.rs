//! The schema of declarations, narrowed by what the pack declares.

use serde_json::{Value as Json, json};
use statblock_core::model::{Bounds, Const, Fields, Type};
use statblock_syntax::keys::{self, Holds, Keys};

use super::language::Usage;
use super::shapes::{Object, described};
use super::values::Standing;
use super::{Schema, names};

impl Schema<'_> {
    /// Any number of declarations that have `keys`, each under its name.
    pub fn declarations(&mut self, keys: &'static Keys) -> Json {
        let (pack, mut known) = (self.pack, Object::default());
        if *keys == keys::STRUCT {
            pack.structs
                .iter()
                .for_each(|own| self.add_record(&mut known, keys, &own.key, &own.fields));
        } else if *keys == keys::TABLE {
            pack.tables
                .iter()
                .for_each(|own| self.add_record(&mut known, keys, &own.key, &own.fields));
        } else if *keys == keys::CONST {
            for constant in pack.consts.iter().filter(|constant| has_names(&constant.ty)) {
                known.name(&constant.key, self.constant(constant, false));
            }
        }
        known.with_others(self.keyed(keys, false))
    }

    /// The declaration of a constant or a patch of it, with a value of its type.
    pub fn constant(&mut self, constant: &Const, is_patch: bool) -> Json {
        let (kind, standing) =
            if is_patch { ("const_patch", Standing::Editable) } else { ("const", Standing::Whole) };
        self.define(kind, &constant.key, |schema| {
            let value = schema.value(&constant.ty, &Bounds::NONE, standing);
            schema.keyed_as(&keys::CONST, Usage { is_patch, value: Some(&value) })
        })
    }

    /// The name of a table.
    pub fn table_name(&self) -> Json {
        let tables = self.pack.tables.iter().map(|table| (&*table.key, &table.about));
        names::choice(&tables.collect::<Vec<_>>(), &[])
    }

    /// The text of a type.
    pub fn type_name(&self) -> Json {
        let pack = self.pack;
        let mut keys: Vec<&str> = Type::BUILT_IN.iter().map(|(name, _)| *name).collect();
        keys.extend(pack.enums.iter().map(|it| &*it.key));
        keys.extend(pack.structs.iter().map(|it| &*it.key));
        keys.extend(pack.tables.iter().map(|it| &*it.key));
        let word = names::any_of(&[&keys[..], &["option", "list", "set", "map"]].concat());
        json!({
            "description": "A type, or `option<T>`, `list<T>`, `set<T>` or `map<K, V>`.",
            "anyOf": [
                { "type": "string", "enum": keys },
                { "type": "string", "pattern": format!(r"^((\s*builtin::)?{word}([<>,][<>,\s]*|$))+$") },
            ],
        })
    }

    /// Adds the declaration of a struct or table, if it has a default with names in it to check.
    fn add_record(&mut self, known: &mut Object, keys: &'static Keys, key: &str, fields: &Fields) {
        let Some(row) = keys.get("fields") else { return };
        let Holds::Named(Holds::Table(field_keys)) = row.holds else { return };
        let named =
            fields.iter().filter(|field| field.default_span.is_some() && has_names(&field.ty));
        if named.clone().next().is_none() {
            return;
        }
        let record = self.define("record", key, |schema| {
            let mut declared = Object::default();
            for field in named {
                let value = schema.value(&field.ty, &Bounds::NONE, Standing::Whole);
                let usage = Usage { is_patch: false, value: Some(&value) };
                declared.keyword(&field.key, schema.keyed_as(field_keys, usage));
            }
            let mut record = schema.keyed_as(keys, Usage::DEFINITION);
            let fields = declared.with_others(schema.keyed(field_keys, false));
            record["properties"][row.name] = described(fields, row.doc);
            record
        });
        known.name(key, record);
    }
}

/// Whether a value of `ty` has names in it for an editor to complete.
fn has_names(ty: &Type) -> bool {
    match ty {
        Type::Enum(_) | Type::Entry(_) | Type::Struct(_) => true,
        Type::Option(inner) | Type::List(inner) | Type::Set(inner) => has_names(inner),
        Type::Map(key, value) => has_names(key) || has_names(value),
        _ => false,
    }
}
