//! The schema of declarations, narrowed by what the pack declares.

use serde_json::{Value as Json, json};
use statblock_core::model::{Bounds, Const, Family, Fields, Type};
use statblock_syntax::keys::{self, Holds, Keys};

use super::language::Usage;
use super::shapes::{Object, described, reference};
use super::values::Standing;
use super::{Schema, names};
use crate::sections::declared;

impl Schema<'_> {
    /// Any number of declarations that have `keys`, each under its name.
    pub fn declarations(&mut self, keys: &'static Keys) -> Json {
        let (pack, mut known) = (self.pack, Object::default());
        if *keys == keys::STRUCT {
            pack.structs
                .iter()
                .filter(|own| own.inline_in.is_none())
                .for_each(|own| self.add_record(&mut known, keys, &own.key, &own.fields));
        } else if *keys == keys::TABLE {
            pack.tables
                .iter()
                .for_each(|own| self.add_record(&mut known, keys, &own.key, &own.fields));
        } else if *keys == keys::FAMILY {
            pack.families.iter().for_each(|family| known.name(&family.key, self.family(family)));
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

    /// The declaration of a family. Any value of its `entry` may be filled in, so only keys are checked.
    fn family(&mut self, family: &Family) -> Json {
        self.define("family", &family.key, |schema| {
            let mut entry = Object::default();
            for field in schema.pack[family.table].fields.iter().filter(|field| !field.is_computed()) {
                let former: Vec<&str> = field.was.iter().map(String::as_str).collect();
                entry.names(&[&field.key], &former, &described(reference("any"), schema.summary(field)));
            }
            for field in &schema.pack[family.table].rules {
                let former: Vec<&str> = field.was.iter().map(String::as_str).collect();
                entry.names(&[&field.key], &former, &reference("any"));
            }
            for key in keys::ENTRY.allowed(false) {
                entry.keyword(key.name, described(reference("any"), key.doc));
            }
            let mut whole = schema.keyed_as(&keys::FAMILY, Usage::DEFINITION);
            let filled_in = json!({ "type": "object", "not": { "propertyNames": { "pattern": "^[^{]*$" } }, "additionalProperties": true });
            let place = &mut whole["properties"]["entry"];
            *place = json!({ "anyOf": [entry.closed(), filled_in], "description": place["description"] });
            whole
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
        for section in [&keys::ALIAS, &keys::ENUM, &keys::STRUCT, &keys::TABLE] {
            keys.extend(declared(pack, section).into_iter().map(|(key, _)| key.as_str()));
        }
        let word = names::any_of(&[&keys[..], &["option", "list", "set", "map"]].concat());
        let (part, after) =
            (format!(r"((\s*builtin::)?{word}|[0-9]+\s*)"), r"[<>,;)\]][<>,;()\[\]\s]*");
        json!({
            "description": "A type, or `option<T>`, `list<T>`, `set<T>`, `map<K, V>`, `(A, B)` or `[T; N]`.",
            "anyOf": [
                { "type": "string", "enum": keys },
                { "type": "string", "pattern": format!(r"^[(\[\s]*({part}({after}|$))+$") },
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
            let mut with_defaults = Object::default();
            for field in named {
                let value = schema.value(&field.ty, &Bounds::NONE, Standing::Whole);
                let usage = Usage { is_patch: false, value: Some(&value) };
                with_defaults.keyword(&field.key, schema.keyed_as(field_keys, usage));
            }
            let mut record = schema.keyed_as(keys, Usage::DEFINITION);
            let fields = with_defaults.with_others(schema.keyed(field_keys, false));
            record["properties"][row.name] = described(fields, row.doc);
            record
        });
        known.name(key, record);
    }
}

/// Whether a value of `ty` has names in it for an editor to complete.
fn has_names(ty: &Type) -> bool {
    ty.written().iter().any(|part| matches!(part, Type::Enum(_) | Type::Entry(_) | Type::Struct(_)))
}
