//! The schema of a table's entries.

use serde_json::{Value as Json, json};
use statblock_core::model::{About, Table};
use statblock_syntax::keys::{self, Holds};

use super::language::Usage;
use super::shapes::{Object, any_of, array, described, documented, table_of};
use super::{Schema, names};

impl Schema<'_> {
    /// What stands under the name of `table`.
    pub fn entries(&mut self, table: &Table) -> Json {
        let mut object = self.entry(table, Usage::DEFINITION);
        object.require(&table.fields, &["like", "abstract"]);
        documented(table_of(&object.closed()), &table.about)
    }

    /// The keys of an entry, or of a patch of one.
    pub fn entry(&mut self, table: &Table, usage: Usage<'_>) -> Object {
        let mut object = self.fields(&table.fields);
        let parent = self.define("parent", &table.key, |_| {
            let no_doc = About::default();
            let entries = table.entries.iter().map(|entry| (&*entry.key, &entry.about));
            let templates = table.templates.iter().map(|key| (&**key, &no_doc));
            let former = table.entries.iter().flat_map(|entry| &entry.was).map(String::as_str);
            names::choice(&entries.chain(templates).collect::<Vec<_>>(), &Vec::from_iter(former))
        });
        let path = self.define("path", &table.key, |_| field_path(table));
        for key in keys::ENTRY.allowed(usage.is_patch) {
            let holds = match key.holds {
                Holds::OneOrMany(Holds::Parent) => any_of([parent.clone(), array(&parent)]),
                Holds::OneOrMany(Holds::FieldPath) => any_of([array(&path), path.clone()]),
                other => self.holding(other, usage),
            };
            object.keyword(key.name, described(holds, key.doc));
        }
        object
    }
}

fn field_path(table: &Table) -> Json {
    let keys: Vec<&str> = table
        .fields
        .iter()
        .flat_map(|field| [&field.key].into_iter().chain(&field.was))
        .map(String::as_str)
        .collect();
    if keys.is_empty() {
        return names::choice(&[], &[]);
    }
    let pattern = format!(r#"^"?{}"?(\..*)?$"#, names::any_of(&keys));
    json!({ "anyOf": [{ "type": "string", "enum": keys }, { "type": "string", "pattern": pattern }] })
}
