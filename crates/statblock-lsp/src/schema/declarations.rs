//! The schema of enums, structs, tables, constants, rules and checks: the shapes of
//! `language.json`, narrowed by what the pack declares.

use serde_json::{Value as Json, json};
use statblock_core::model::{Bounds, Const, Fields, Type};

use super::shapes::{Object, described, reference, table_of};
use super::values::Form;
use super::{Schema, names};

impl Schema<'_> {
    /// Adds the top-level keys under which things are declared.
    pub fn add_declarations(&mut self, root: &mut Object) {
        let pack = self.pack;
        let ty = self.type_name();
        self.definitions.insert("type".to_owned(), ty);

        let mut table = self.definitions["record"].clone();
        table["properties"]["open"] =
            described(json!({ "type": "boolean" }), "Lets live content add entries.");
        self.definitions.insert("table".to_owned(), table);

        let structs =
            self.records("record", pack.structs.iter().map(|it| (&*it.key, &it.fields)).collect());
        let tables =
            self.records("table", pack.tables.iter().map(|it| (&*it.key, &it.fields)).collect());
        let mut consts = Object::default();
        for constant in pack.consts.iter().filter(|constant| has_names(&constant.ty)) {
            let schema = self.constant(constant, Form::Whole);
            consts.name(&constant.key, self.define("const", &constant.key, |_| schema));
        }
        for (key, schema, summary) in [
            ("enum", table_of(&reference("enum")), "Types with a fixed list of values."),
            ("struct", structs, "Types that group fields."),
            ("table", tables, "Tables, whose entries stand under the table's name."),
            ("const", consts.with_others(reference("const")), "Named values."),
            ("rule", table_of(&reference("rule")), "Rules, which become Rust functions."),
            ("check", table_of(&reference("check")), "Assertions that the build tests."),
        ] {
            root.keyword(key, described(schema, summary));
        }
    }

    /// The declaration of a constant, with a value of its type.
    pub fn constant(&mut self, constant: &Const, form: Form) -> Json {
        let mut schema = self.definitions["const"].clone();
        schema["properties"]["value"] = self.value(&constant.ty, &Bounds::NONE, form);
        schema
    }

    fn type_name(&self) -> Json {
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

    /// Declarations of structs or tables, as `shape` has them, in which a default that names something is checked.
    fn records(&mut self, shape: &str, records: Vec<(&str, &Fields)>) -> Json {
        let mut known = Object::default();
        for (key, fields) in records {
            let named =
                || fields.iter().filter(|it| it.default_span.is_some() && has_names(&it.ty));
            if named().next().is_none() {
                continue;
            }
            let mut declared = Object::default();
            for field in named() {
                let mut schema = self.definitions["field"].clone();
                schema["anyOf"][1]["properties"]["default"] =
                    self.value(&field.ty, &Bounds::NONE, Form::Whole);
                declared.keyword(&field.key, schema);
            }
            let mut record = self.definitions[shape].clone();
            record["properties"]["fields"] = declared.with_others(reference("field"));
            known.name(key, self.define("record", key, |_| record));
        }
        known.with_others(reference(shape))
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
