//! The few shapes that the schema is made of.

use std::collections::BTreeSet;

use serde_json::{Map, Value as Json, json};
use statblock_core::model::{About, Fields};

use super::names;

/// A reference to a definition.
pub fn reference(name: &str) -> Json {
    json!({ "$ref": format!("#/definitions/{name}") })
}

/// Whatever fits one of `forms`.
pub fn any_of(forms: impl IntoIterator<Item = Json>) -> Json {
    json!({ "anyOf": Json::from_iter(forms) })
}

/// An array of `items`.
pub fn array(items: &Json) -> Json {
    json!({ "type": "array", "items": items })
}

/// A table with keys of the author's choosing.
pub fn table_of(values: &Json) -> Json {
    json!({ "type": "object", "additionalProperties": values })
}

/// `schema`, with text for an editor to show.
pub fn described(mut schema: Json, text: impl Into<String>) -> Json {
    schema["description"] = Json::String(text.into());
    schema
}

/// `schema`, with the author's description if there is one.
pub fn documented(schema: Json, about: &About) -> Json {
    match &about.doc {
        Some(doc) => described(schema, doc),
        None => schema,
    }
}

/// A table with known keys.
#[derive(Default)]
pub struct Object {
    properties: Map<String, Json>,
    keywords: BTreeSet<String>,
    former: Vec<String>,
    spellings: Map<String, Json>,
    required: Option<Json>,
}

impl Object {
    /// Allows a key of the language, or says anew what it holds.
    pub fn keyword(&mut self, key: &str, schema: Json) {
        self.properties.insert(key.to_owned(), schema);
        self.keywords.insert(key.to_owned());
    }

    /// Allows a declared name, in any spelling.
    pub fn name(&mut self, key: &str, schema: Json) {
        self.names(&[key], &[], &schema);
    }

    /// Allows declared names, in any spelling, that all take the same values. Editors don't offer
    /// the `former` ones.
    pub fn names(&mut self, keys: &[&str], former: &[&str], schema: &Json) {
        self.properties.extend(keys.iter().map(|&key| (key.to_owned(), schema.clone())));
        self.former.extend(former.iter().map(|&key| key.to_owned()));
        let mut bare = schema.clone();
        if let Some(bare) = bare.as_object_mut() {
            bare.shift_remove("description");
        }
        let patterns = names::patterns(&[keys, former].concat());
        self.spellings.extend(patterns.into_iter().map(|pattern| (pattern, bare.clone())));
    }

    /// Requires the fields with no default, unless the table has one of the keys in `excuses`.
    pub fn require(&mut self, fields: &Fields, excuses: &[&str]) {
        let required = fields.iter().filter(|field| field.is_required());
        // A field may be given under a former name, which `required` can't tell.
        let required = required.filter(|field| field.was.is_empty());
        let required: Vec<&str> = required.map(|field| &*field.key).collect();
        let has_any = |keys: &[&str]| -> Json {
            keys.iter().map(|key| condition(json!({ "required": [key] }))).collect()
        };
        let demand = condition(json!({ "required": required }));
        self.required = match (&required[..], excuses) {
            ([], _) => None,
            (_, []) => Some(demand),
            _ => Some(json!({ "if": { "anyOf": has_any(excuses) }, "else": demand })),
        };
    }

    /// The schema, which allows no other key.
    ///
    /// Editors quote patterns in their messages, and `required` knows one spelling. So a table
    /// whose keys are all plainly spelled is held to lists, and only another to patterns.
    pub fn closed(self) -> Json {
        let mut schema = json!({ "type": "object", "properties": self.properties });
        if self.spellings.is_empty() {
            schema["additionalProperties"] = json!(false);
            return schema;
        }
        let keys: Vec<&String> = self.properties.keys().chain(&self.former).collect();
        let mut plain = condition(self.required.unwrap_or_else(|| json!({})));
        plain["propertyNames"] = json!({ "enum": keys });
        let keywords: Json = self.keywords.iter().map(|key| (key, json!(true))).collect();
        schema["additionalProperties"] = json!(true);
        schema["if"] = condition(json!({ "propertyNames": { "pattern": names::CANONICAL } }));
        schema["then"] = plain;
        schema["else"] = json!({
            "properties": keywords,
            "patternProperties": self.spellings,
            "additionalProperties": false,
        });
        schema
    }

    /// The schema, in which any other key or spelling takes `others`.
    pub fn with_others(self, others: Json) -> Json {
        json!({ "type": "object", "properties": self.properties, "additionalProperties": others })
    }
}

/// A further demand on a table. Tombi takes silence about other keys to forbid them.
pub fn condition(mut schema: Json) -> Json {
    schema["additionalProperties"] = json!(true);
    schema
}
