//! The schema of an overlay's `patch`.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};
use statblock_core::model::Pack;

use super::Schema;
use super::shapes::{Object, array, described, reference, table_of};
use super::values::Form;

impl<'a> Schema<'a> {
    /// What stands under `patch`.
    pub fn patches(&mut self) -> Json {
        let summary = "Changes to what the packs in `extends` define.";
        if self.pack.layers.len() < 2 {
            return described(Object::default().closed(), summary);
        }
        let record = self.define("patch", "struct", |schema| schema.record_patch());
        let rule = self.define("patch", "rule", |schema| schema.rule_patch());
        let check = self.define("patch", "check", |it| loosened(it.definitions["check"].clone()));

        let mut patch = Object::default();
        let enums = self.inherited(|base| base.enums.iter().map(|it| &it.key).collect());
        patch.keyword("enum", self.targets(&enums, &reference("enum_patch")));
        let structs = self.inherited(|base| base.structs.iter().map(|it| &it.key).collect());
        patch.keyword("struct", self.targets(&structs, &record));
        let tables = self.inherited(|base| base.tables.iter().map(|it| &it.key).collect());
        patch.keyword("table", self.targets(&tables, &record));
        patch.keyword("const", self.const_patches());
        let rules = self.inherited(|base| base.rules.iter().map(|it| &it.key).collect());
        patch.keyword("rule", self.targets(&rules, &rule));
        let checks = self.inherited(|base| base.checks.iter().map(|it| &it.key).collect());
        patch.keyword("check", self.targets(&checks, &check));

        for table in &self.pack.tables {
            let keys = self.inherited(|base| {
                let inherited = base.find_table(&table.key).map(|id| &base[id]).into_iter();
                let keys = inherited.flat_map(|table| {
                    let entries = table.entries.iter();
                    entries.flat_map(|it| it.was.iter().chain([&it.key])).chain(&table.templates)
                });
                keys.collect()
            });
            let entry = self.define("entry_patch", &table.key, |schema| {
                let mut entry = schema.entry(table);
                entry.keyword("remove", reference("remove"));
                entry.closed()
            });
            patch.name(
                &table.key,
                self.define("patches", &table.key, |it| it.targets(&keys, &entry)),
            );
        }
        described(patch.closed(), summary)
    }

    /// The keys that `of` finds in any base.
    fn inherited(&self, of: impl Fn(&'a Pack) -> Vec<&'a String>) -> Vec<&'a str> {
        let keys: BTreeSet<&str> = self.bases.iter().flat_map(of).map(String::as_str).collect();
        keys.into_iter().collect()
    }

    /// Patches for `keys`, or for any key if a base couldn't be asked for its own.
    fn targets(&self, keys: &[&str], patch: &Json) -> Json {
        let mut object = Object::default();
        object.names(keys, &[], patch);
        if self.knows_bases() { object.closed() } else { object.with_others(patch.clone()) }
    }

    fn knows_bases(&self) -> bool {
        let mut layers = self.pack.layers.iter().rev().skip(1);
        layers.all(|layer| self.bases.iter().any(|base| base.layers.contains(layer)))
    }

    fn const_patches(&mut self) -> Json {
        let any = self.define("patch", "const", |it| loosened(it.definitions["const"].clone()));
        let mut object = Object::default();
        for key in self.inherited(|base| base.consts.iter().map(|it| &it.key).collect()) {
            let constant = self.pack.find_const(key).map(|id| &self.pack[id]);
            let patch = constant.map(|constant| {
                self.define("const_patch", key, |it| {
                    loosened(it.constant(constant, Form::Editable))
                })
            });
            object.name(key, patch.unwrap_or_else(|| any.clone()));
        }
        if self.knows_bases() { object.closed() } else { object.with_others(any) }
    }

    fn record_patch(&self) -> Json {
        let mut field = self.definitions["field"].clone();
        field["anyOf"][1] = loosened(field["anyOf"][1].take());
        let mut record = self.definitions["record"].clone();
        record["properties"]["fields"] = table_of(&field);
        record
    }

    fn rule_patch(&self) -> Json {
        let mut rule = loosened(self.definitions["rule"].clone());
        let mut repeat = self.definitions["repeat"].clone();
        repeat.as_object_mut().map(|keywords| keywords.shift_remove("required"));
        rule["properties"]["repeat"] = repeat;
        for key in ["rows", "first", "one_of", "all_of"] {
            let rows = rule["properties"][key].take();
            let mut edit = Object::default();
            let add = "Rows to put last, or in place of those with the same `id`.";
            edit.keyword("add", described(array(&rows["items"]), add));
            edit.keyword("prepend", described(array(&rows["items"]), "Rows to put first."));
            let ids = array(&json!({ "type": "string" }));
            edit.keyword("remove", described(ids, "The ids of rows to take out."));
            rule["properties"][key] = json!({ "anyOf": [rows, edit.closed()] });
        }
        rule
    }
}

/// The patch of a declaration: any of its keys, or `remove`.
fn loosened(mut declaration: Json) -> Json {
    if let Some(keywords) = declaration.as_object_mut() {
        keywords.shift_remove("required");
    }
    declaration["properties"]["remove"] = reference("remove");
    declaration
}
