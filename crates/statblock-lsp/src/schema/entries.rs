//! The schema of a table's entries.

use serde_json::{Value as Json, json};
use statblock_core::model::{About, Rule, Table, Type};
use statblock_core::print::Printer;
use statblock_syntax::keys::{self, Holds};

use super::language::Usage;
use super::shapes::{Object, any_of, array, described, documented, reference, table_of};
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
        for field in &table.rules {
            let former: Vec<&str> = field.was.iter().map(String::as_str).collect();
            object.names(&[&field.key], &former, &self.body(&self.pack[field.rule]));
        }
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

    /// What an entry gives for a field that holds `rule`. A table is the keys of a body, unless the
    /// result itself is written as one.
    pub fn body(&mut self, rule: &Rule) -> Json {
        let body = match rule.returns.required() {
            Type::Struct(_) | Type::Enum(_) | Type::Map(..) => {
                any_of([self.spelt_out(), reference("any")])
            }
            _ => any_of([self.spelt_out(), reference("expression"), array(&reference("any"))]),
        };
        let doc = rule.about.doc.as_ref().map_or(String::new(), |doc| format!("{doc}\n\n"));
        described(body, format!("{doc}Rule: `{}`.", Printer::new(self.pack).signature(rule)))
    }

    /// The keys of a body, which may edit the rows that it inherits.
    fn spelt_out(&mut self) -> Json {
        self.define("keys", "own_body", |schema| {
            let mut object = Object::default();
            schema.add_keys(&mut object, &keys::BODY, Usage::PATCH);
            object.closed()
        })
    }
}

fn field_path(table: &Table) -> Json {
    let keys: Vec<&str> = table
        .fields
        .iter()
        .flat_map(|field| [&field.key].into_iter().chain(&field.was))
        .chain(table.rules.iter().flat_map(|field| [&field.key].into_iter().chain(&field.was)))
        .map(String::as_str)
        .collect();
    if keys.is_empty() {
        return names::choice(&[], &[]);
    }
    let pattern = format!(r#"^"?{}"?(\..*)?$"#, names::any_of(&keys));
    json!({ "anyOf": [{ "type": "string", "enum": keys }, { "type": "string", "pattern": pattern }] })
}
