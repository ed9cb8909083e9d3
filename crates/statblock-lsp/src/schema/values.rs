//! The schema of a value of each type.

use serde_json::{Value as Json, json};
use statblock_core::model::{Bounds, Enum, Field, Fields, Pack, Table, Type, Value};
use statblock_inspect::provenance::{as_written, default_span};
use statblock_syntax::keys::Keys;

use super::language::Usage;
use super::shapes::{Object, any_of, array, described, documented, reference, table_of};
use super::{Schema, names};
use crate::syntax::types::{edit_keys, stands_alone};

/// Whether a value may lean on one that is already there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// It stands alone, as an element of a list does.
    Whole,
    /// It may be an edit, or a part of a struct.
    Editable,
}

impl Schema<'_> {
    /// A value of type `ty`.
    pub fn value(&mut self, ty: &Type, bounds: &Bounds, standing: Standing) -> Json {
        let whole = match ty {
            Type::Option(inner) => return self.value(inner, bounds, standing),
            Type::Bool => json!({ "type": "boolean" }),
            Type::Int(_) | Type::Float(_) => self.number(ty, bounds),
            Type::Char => json!({ "type": "string", "minLength": 1, "maxLength": 1 }),
            Type::Str | Type::Text | Type::Path => text(bounds),
            Type::Dice => reference("dice"),
            Type::Chance => reference("chance"),
            Type::Rational => reference("rational"),
            Type::Tuple(_) | Type::Array(..) => self.positions(ty, bounds, standing),
            Type::Entry(id) => self.entry_key(&self.pack[*id]),
            Type::Enum(id) => self.enum_value(&self.pack[*id], standing),
            Type::Struct(id) => {
                let declared = &self.pack[*id];
                let kind = if standing == Standing::Whole { "struct" } else { "struct_edit" };
                self.define(kind, &declared.key, |schema| {
                    let mut object = schema.fields(&declared.fields);
                    if standing == Standing::Whole {
                        object.require(&declared.fields, &[]);
                    }
                    documented(object.closed(), &declared.about)
                })
            }
            Type::List(element) | Type::Set(element) => self.sequence(ty, element, bounds),
            Type::Map(key, value) => {
                let value = self.value(value, &bounds.of_elements(), standing);
                if **key == Type::Str {
                    table_of(&value)
                } else if let Type::Int(int) = **key {
                    let sign = if int.range().min < 0 { "-?" } else { "" };
                    numbered(&format!("^{sign}[0-9][0-9_]*$"), &value)
                } else {
                    let (present, former) = keys_of(self.pack, key);
                    let mut object = Object::default();
                    object.names(&present, &former, &value);
                    object.closed()
                }
            }
        };
        if matches!(ty, Type::Char | Type::Str | Type::Text | Type::Path) {
            return whole;
        }
        let keys = edit_keys(ty).filter(|_| standing == Standing::Editable);
        let edit = keys.map(|keys| self.edit(keys, ty, bounds));
        let forms: Json = [whole].into_iter().chain(edit).chain([reference("formula")]).collect();
        json!({ "anyOf": forms })
    }

    /// The keys for `fields`, each of which may edit its default or inherited value.
    pub fn fields(&mut self, fields: &Fields) -> Object {
        let mut object = Object::default();
        for field in fields.iter().filter(|field| !field.is_computed()) {
            let value = self.value(&field.ty, &field.bounds, Standing::Editable);
            let former: Vec<&str> = field.was.iter().map(String::as_str).collect();
            object.names(&[&field.key], &former, &described(value, self.summary(field)));
        }
        object
    }

    /// The key of an entry of `table`.
    fn entry_key(&mut self, table: &Table) -> Json {
        self.define("key", &table.key, |_| {
            let offered: Vec<_> =
                table.entries.iter().map(|entry| (&*entry.key, &entry.about)).collect();
            let former = table.entries.iter().flat_map(|entry| &entry.was).map(String::as_str);
            names::choice(&offered, &former.collect::<Vec<_>>())
        })
    }

    /// A field's description, type and default, for an editor to show.
    pub fn summary(&self, field: &Field) -> String {
        let mut text = field.about.doc.as_ref().map_or(String::new(), |doc| format!("{doc}\n\n"));
        text += &format!("Type: `{}`.", self.pack.type_text(&field.ty));
        if let Some(pattern) = &field.bounds.pattern {
            text += &format!(" Pattern: `{}`.", pattern.as_str());
        }
        if let Some(formula) = &field.formula {
            text += &format!(" Default: `= {}`.", formula.text.trim());
        } else if let (Some(default), Some(_)) = (&field.default, field.default_span) {
            text += &format!(
                " Default: `{}`.",
                as_written(self.pack, &self.chances, (default, &field.ty), default_span(field))
            );
        }
        text
    }

    fn number(&self, ty: &Type, bounds: &Bounds) -> Json {
        let (name, min, max) = match ty {
            Type::Int(int) => {
                let range = bounds.narrow(int.range());
                // Editors hold integers in 64 signed bits.
                let end = |end| i64::try_from(end).is_ok().then_some(Value::Int(end));
                ("integer", end(range.min), end(range.max))
            }
            _ => ("number", bounds.min.clone(), bounds.max.clone()),
        };
        let mut schema = json!({ "type": name });
        for (keyword, bound) in [("minimum", min), ("maximum", max)] {
            let bound = bound.map(|bound| statblock_inspect::json::value(self.pack, &bound, ty));
            if let Some(bound) = bound.filter(Json::is_number) {
                schema[keyword] = bound;
            }
        }
        schema
    }

    fn enum_value(&mut self, declared: &Enum, standing: Standing) -> Json {
        let kind =
            if standing == Standing::Whole || declared.is_plain() { "enum" } else { "enum_edit" };
        self.define(kind, &declared.key, |schema| {
            let (mut offered, mut former, mut payloads) = (vec![], vec![], Object::default());
            for variant in &declared.variants {
                let was: Vec<&str> = variant.was.iter().map(String::as_str).collect();
                if let Some(ty) = &variant.payload {
                    let payload =
                        documented(schema.value(ty, &variant.bounds, standing), &variant.about);
                    payloads.names(&[&variant.key], &was, &payload);
                }
                if stands_alone(schema.pack, variant.payload.as_ref()) {
                    offered.push((&*variant.key, &variant.about));
                    former.extend(was);
                }
            }
            let mut value = names::choice(&offered, &former);
            if !declared.is_plain() {
                let mut payload = payloads.closed();
                (payload["minProperties"], payload["maxProperties"]) = (json!(1), json!(1));
                value = json!({ "anyOf": [value, payload] });
            }
            documented(value, &declared.about)
        })
    }

    /// A tuple or an array. An edit of one changes some parts, by their positions.
    fn positions(&mut self, ty: &Type, bounds: &Bounds, standing: Standing) -> Json {
        let mut parts = |standing| match ty {
            Type::Array(element, _) => self.value(element, &bounds.of_elements(), standing),
            _ => {
                let types = ty.arguments().into_iter().enumerate();
                types.map(|(at, part)| self.value(part, bounds.of_part(at), standing)).collect()
            }
        };
        let len = ty.positions().map_or(0, |positions| positions.len());
        let whole = json!({ "type": "array", "items": parts(Standing::Whole), "minItems": len, "maxItems": len });
        if standing == Standing::Whole {
            return whole;
        }
        let edit = match parts(Standing::Editable) {
            Json::Array(each) => {
                let mut edit = Object::default();
                each.into_iter()
                    .enumerate()
                    .for_each(|(at, part)| edit.keyword(&at.to_string(), part));
                edit.closed()
            }
            element => numbered("^[0-9]+$", &element),
        };
        any_of([whole, edit])
    }

    fn sequence(&mut self, ty: &Type, element: &Type, bounds: &Bounds) -> Json {
        let mut schema = array(&self.value(element, &bounds.of_elements(), Standing::Whole));
        if let Some(most) = bounds.max_len {
            schema["maxItems"] = json!(most);
        }
        if matches!(ty, Type::Set(_)) {
            schema["uniqueItems"] = json!(true);
        }
        schema
    }

    /// An edit with `keys` of a value of type `ty`.
    fn edit(&mut self, keys: &'static Keys, ty: &Type, bounds: &Bounds) -> Json {
        let with = |schema: &mut Self, operand: &Json| {
            let mut edit = schema.keyed_as(keys, Usage { is_patch: false, value: Some(operand) });
            edit["minProperties"] = json!(1);
            edit
        };
        let Some(element) = ty.element() else {
            let name = statblock_core::name::propose(keys.what);
            return self.define("keys", name.trim_start_matches("an_"), |schema| {
                let dice = schema.value(&Type::Dice, &Bounds::NONE, Standing::Whole);
                with(schema, &dice)
            });
        };
        let element_value = self.value(element, &bounds.of_elements(), Standing::Whole);
        let mut edit = with(self, &array(&element_value));
        // An overlay may take out a name that it has also removed from the pack.
        let removed = self.removed_keys(element);
        if !removed.is_empty() {
            edit["properties"]["remove"]["items"] =
                any_of([element_value, names::choice(&[], &removed)]);
        }
        edit
    }

    /// The entries or enum values of `ty` that only the bases have.
    fn removed_keys(&self, ty: &Type) -> Vec<&str> {
        let name = self.pack.type_text(ty);
        let mut kept = keys_of(self.pack, ty).0;
        kept.sort_unstable();
        let inherited = self.bases.iter().filter_map(|base| {
            let ty = base.find_table(&name).map(Type::Entry);
            Some(keys_of(base, &ty.or(base.find_enum(&name).map(Type::Enum))?).0)
        });
        inherited.flatten().filter(|key| kept.binary_search(key).is_err()).collect()
    }
}

fn text(bounds: &Bounds) -> Json {
    let mut schema = json!({ "type": "string" });
    for (keyword, bound) in [("minLength", bounds.min_len), ("maxLength", bounds.max_len)] {
        if let Some(bound) = bound {
            schema[keyword] = json!(bound);
        }
    }
    if let Some(pattern) = bounds.pattern.as_ref().filter(|pattern| is_portable(pattern.as_str())) {
        schema["pattern"] = json!(format!("^(?:{})$", pattern.as_str()));
    }
    schema
}

/// Whether a `pattern` means the same in JSON Schema, whose regular expressions are JavaScript's.
/// Any other is left to the compiler, since one that an editor can't read spoils the whole schema.
fn is_portable(pattern: &str) -> bool {
    let pattern = pattern.replace(r"\\", "").replace("(?:", "(");
    let is_shared = |escape: &str| escape.starts_with(|c| "dws.+*?()[]{}|^$nt".contains(c));
    let has_own_syntax =
        ["(?", "[:", "[]", "[^]", "{ ", ", "].iter().any(|own| pattern.contains(own));
    pattern.is_ascii() && !has_own_syntax && pattern.split('\\').skip(1).all(is_shared)
}

/// A table of `values` under keys that fit a `pattern` for numbers.
fn numbered(pattern: &str, values: &Json) -> Json {
    json!({ "type": "object", "patternProperties": { pattern: values }, "additionalProperties": false })
}

/// The present and the former keys of an enum or a table.
fn keys_of<'a>(pack: &'a Pack, ty: &Type) -> (Vec<&'a str>, Vec<&'a str>) {
    let keys: Vec<(&String, &Vec<String>)> = match ty {
        Type::Enum(id) => {
            pack[*id].variants.iter().map(|variant| (&variant.key, &variant.was)).collect()
        }
        Type::Entry(id) => pack[*id].entries.iter().map(|entry| (&entry.key, &entry.was)).collect(),
        _ => Vec::new(),
    };
    let former = keys.iter().flat_map(|(_, was)| *was).map(String::as_str).collect();
    (keys.iter().map(|(key, _)| key.as_str()).collect(), former)
}
