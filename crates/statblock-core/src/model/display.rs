//! Types and values in the author's words.

use super::{FloatType, Model, Type, Value};

fn joined(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join(", ")
}

fn braced(pairs: impl Iterator<Item = (String, String)>) -> String {
    let inside = joined(pairs.map(|(key, value)| format!("{key} = {value}")));
    if inside.is_empty() { "{}".to_owned() } else { format!("{{ {inside} }}") }
}

fn quoted(text: &str) -> String {
    let mut quoted = String::from('\'');
    for c in text.chars() {
        if c == '\'' || c == '\\' || c.is_control() {
            quoted.extend(c.escape_default());
        } else {
            quoted.push(c);
        }
    }
    quoted + "'"
}

impl Model {
    /// A type as a schema spells it.
    pub fn type_text(&self, ty: &Type) -> String {
        match ty {
            Type::Enum(id) => self[*id].key.clone(),
            Type::Struct(id) => self[*id].key.clone(),
            Type::Entry(id) => self[*id].key.clone(),
            Type::Option(inner) => format!("option<{}>", self.type_text(inner)),
            Type::List(inner) => format!("list<{}>", self.type_text(inner)),
            Type::Set(inner) => format!("set<{}>", self.type_text(inner)),
            Type::Map(key, value) => {
                format!("map<{}, {}>", self.type_text(key), self.type_text(value))
            }
            Type::Tuple(parts) => {
                format!("({})", joined(parts.iter().map(|part| self.type_text(part))))
            }
            _ => Type::BUILT_IN
                .iter()
                .filter(|(_, known)| known == ty)
                .map(|(name, _)| *name)
                .collect(),
        }
    }

    /// A value of type `ty` on one line, as an expression spells it.
    pub fn value_text(&self, value: &Value, ty: &Type) -> String {
        match (value, ty.required()) {
            (Value::None, _) => "none".to_owned(),
            (Value::Bool(truth), _) => truth.to_string(),
            (Value::Int(int), _) => int.to_string(),
            (Value::Float(float), Type::Float(FloatType::F32)) => {
                format!("{:?}", float.get() as f32)
            }
            (Value::Float(float), _) => format!("{:?}", float.get()),
            (Value::Char(c), _) => quoted(&c.to_string()),
            (Value::Str(text), _) => quoted(text),
            (Value::Dice(dice), _) => dice.to_string(),
            (Value::Chance(chance), _) => chance.to_string(),
            (Value::Entry(entry), Type::Entry(table)) => self[*table].entries[*entry].key.clone(),
            (Value::Variant(position, payload), Type::Enum(id)) => {
                let variant = &self[*id].variants[*position];
                match (payload, &variant.payload) {
                    (Some(payload), Some(ty)) => {
                        format!("{}({})", variant.key, self.value_text(payload, ty))
                    }
                    _ => variant.key.clone(),
                }
            }
            (Value::Struct(values), Type::Struct(id)) => {
                let fields = self[*id].fields.iter().zip(values.iter());
                braced(
                    fields.map(|(field, value)| {
                        (field.key.clone(), self.value_text(value, &field.ty))
                    }),
                )
            }
            (Value::Struct(values), Type::Tuple(parts)) => {
                format!(
                    "({})",
                    joined(values.iter().zip(parts).map(|(value, ty)| self.value_text(value, ty)))
                )
            }
            (Value::List(values) | Value::Set(values), Type::List(ty) | Type::Set(ty)) => {
                format!("[{}]", joined(values.iter().map(|value| self.value_text(value, ty))))
            }
            (Value::Map(pairs), Type::Map(key_ty, ty)) => braced(
                pairs
                    .iter()
                    .map(|(key, value)| (self.value_text(key, key_ty), self.value_text(value, ty))),
            ),
            _ => unreachable!("a value is shown with its own type"),
        }
    }
}
