//! The schema of a table's entries.

use serde_json::{Value as Json, json};
use statblock_core::model::{About, Table};

use super::shapes::{Object, array, described, documented, reference, table_of};
use super::{Schema, names};

impl Schema<'_> {
    /// What stands under the name of `table`.
    pub fn entries(&mut self, table: &Table) -> Json {
        let mut object = self.entry(table);
        let template = "Makes this a template for `like`: it may be incomplete, and isn't emitted.";
        object.keyword("abstract", described(json!({ "type": "boolean" }), template));
        object.require(&table.fields, &["like", "abstract"]);
        documented(table_of(&object.closed()), &table.about)
    }

    /// The keys that an entry and a patch of one share.
    pub fn entry(&mut self, table: &Table) -> Object {
        let mut object = self.fields(&table.fields);
        let parent = self.define("parent", &table.key, |_| {
            let no_doc = About::default();
            let entries = table.entries.iter().map(|entry| (&*entry.key, &entry.about));
            let templates = table.templates.iter().map(|key| (&**key, &no_doc));
            let former = table.entries.iter().flat_map(|entry| &entry.was).map(String::as_str);
            names::choice(&entries.chain(templates).collect::<Vec<_>>(), &Vec::from_iter(former))
        });
        object.keyword("like", described(parent, "The entry that this one starts from."));
        let unset = "Fields, or dotted paths into them, that go back to their defaults.";
        let path = field_path(table);
        object.keyword("unset", described(json!({ "anyOf": [array(&path), path] }), unset));
        for keyword in ["was", "doc", "cite"] {
            object.keyword(keyword, reference(keyword));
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
