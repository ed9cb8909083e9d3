//! The schema of each kind of table that the language has, from the compiler's table of keys.

use serde_json::{Value as Json, json};
use statblock_syntax::keys::{self, Holds, Keys, Presence, Wanted};

use super::Schema;
use super::shapes::{Object, any_of, array, condition, described, reference, table_of};

/// The forms that are the same for every pack, and are no table of keys.
pub fn plain_forms() -> Json {
    const TERM: &str = "([0-9]*[dD](%|[0-9]+([kK][hHlL][0-9]+)?)|[0-9]+)";
    let fraction = |sign: &str| {
        let number = format!("{sign}[0-9.]+([eE][+-]?[0-9]+)?");
        format!(r"^\s*{number}\s*(%|(/|[iI][nN])\s*{number})?\s*$")
    };
    let text = |pattern: String, examples: &[&str]| json!({ "type": "string", "pattern": pattern, "examples": examples });
    let of_type = |name: &str| json!({ "type": name });
    let scalars = ["string", "number", "integer", "boolean"].map(of_type);
    let nested = [array(&reference("any")), table_of(&reference("any"))];
    json!({
        "any": any_of(scalars.iter().cloned().chain(nested)),
        "expression": any_of(scalars),
        "dice": any_of([
            text(format!(r"^\s*[+-]?\s*{TERM}(\s*[+-]\s*{TERM})*\s*$"), &["1d6", "2d4 + 1", "4d6kh3", "d%"]),
            of_type("integer"),
        ]),
        "chance": any_of([
            text(fraction(r"\+?"), &["1/3", "1 in 3", "12.5%"]),
            json!({ "type": "number", "minimum": 0, "maximum": 1 }),
        ]),
        "rational": any_of([
            of_type("number"),
            of_type("integer"),
            text(fraction("[+-]?"), &["3/2", "150%"]),
        ]),
        "formula": described(
            json!({ "type": "string", "pattern": "^=" }),
            "A formula, which is worked out when the pack is built.",
        ),
    })
}

/// How a table of the language is used.
#[derive(Clone, Copy, Default)]
pub struct Usage<'j> {
    /// Whether it changes one that is there, so that it needs no key and may edit lists.
    pub is_patch: bool,
    /// The schema of a value of the declared type, where that is known.
    pub value: Option<&'j Json>,
}

impl Usage<'_> {
    pub const DEFINITION: Self = Self { is_patch: false, value: None };
    pub const PATCH: Self = Self { is_patch: true, value: None };
}

impl Schema<'_> {
    /// A reference to the schema of a table with `keys`, or of its shorthand.
    pub fn keyed(&mut self, keys: &'static Keys, is_patch: bool) -> Json {
        let name = statblock_core::name::propose(keys.what);
        let name = name.trim_start_matches("an_").trim_start_matches("a_");
        let kind = if is_patch { "patch" } else { "keys" };
        self.define(kind, name, |schema| schema.keyed_as(keys, Usage { is_patch, value: None }))
    }

    /// The schema itself of a table with `keys`, or of its shorthand.
    pub fn keyed_as(&mut self, keys: &'static Keys, usage: Usage<'_>) -> Json {
        let mut object = Object::default();
        self.add_keys(&mut object, keys, usage);
        let mut table = object.closed();
        let with = |presence| -> Vec<&str> {
            let wanted = keys.all().filter(|key| key.presence == presence && !usage.is_patch);
            wanted.map(|key| key.name).collect()
        };
        if let required @ [_, ..] = &with(Presence::Required)[..] {
            table["required"] = json!(required);
        }
        if let alternatives @ [first, ..] = &with(Presence::Alternative)[..] {
            // As a condition, this draws one message from an editor, and not one for each key.
            let each = alternatives.iter().map(|key| condition(json!({ "required": [key] })));
            table["if"] = any_of(each);
            table["else"] = condition(json!({ "required": [first] }));
        }
        match keys.shorthand.and_then(|name| keys.get(name)) {
            Some(key) => any_of([self.holding(key.holds, usage), table]),
            None => table,
        }
    }

    /// Allows each of `keys` in `object`.
    pub fn add_keys(&mut self, object: &mut Object, keys: &'static Keys, usage: Usage<'_>) {
        for key in keys.allowed(usage.is_patch) {
            object.keyword(key.name, described(self.holding(key.holds, usage), key.doc));
        }
    }

    /// The schema of what a key holds.
    pub fn holding(&mut self, holds: Holds, usage: Usage<'_>) -> Json {
        let text = json!({ "type": "string" });
        match holds {
            Holds::Text
            | Holds::Declaration
            | Holds::Binding
            | Holds::Assignment
            | Holds::Each
            | Holds::Template
            | Holds::Parent
            | Holds::FieldPath => text,
            Holds::Bool => json!({ "type": "boolean" }),
            Holds::Integer(i64::MIN, _) => json!({ "type": "integer" }),
            Holds::Integer(least, i64::MAX) => json!({ "type": "integer", "minimum": least }),
            Holds::Integer(least, most) => {
                json!({ "type": "integer", "minimum": least, "maximum": most })
            }
            Holds::Choice(words) => json!({ "type": "string", "enum": words }),
            Holds::Type => self.define("name", "type", |schema| schema.type_name()),
            Holds::TableName => self.define("name", "table", |schema| schema.table_name()),
            Holds::Pattern | Holds::Expression(Wanted::Bool | Wanted::Integer | Wanted::Chance) => {
                reference("expression")
            }
            Holds::Value => usage.value.cloned().unwrap_or_else(|| reference("any")),
            Holds::Source | Holds::Formula | Holds::Expression(_) => reference("any"),
            Holds::Entry | Holds::Patches => table_of(&reference("any")),
            Holds::Number => any_of([reference("rational"), reference("formula")]),
            Holds::Length => {
                any_of([json!({ "type": "integer", "minimum": 0 }), reference("formula")])
            }
            Holds::FormerNames => {
                let mut edit = Object::default();
                edit.keyword("add", array(&text));
                any_of([array(&text), text, edit.closed()])
            }
            Holds::Table(keys) => self.keyed(keys, usage.is_patch),
            Holds::Named(each) => table_of(&self.holding(*each, usage)),
            Holds::List(each) => array(&self.holding(*each, Usage::DEFINITION)),
            Holds::OneOrMany(each) => {
                let each = self.holding(*each, Usage::DEFINITION);
                any_of([array(&each), each])
            }
            Holds::EditableList(each) => {
                let list = self.holding(Holds::List(each), usage);
                if !usage.is_patch {
                    return list;
                }
                let edit = Usage { is_patch: false, value: Some(&list) };
                let edit = self.keyed_as(&keys::NAMED_LIST_EDIT, edit);
                any_of([list, edit])
            }
        }
    }
}
