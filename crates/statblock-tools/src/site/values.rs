//! Values and types in a reader's words, with links.

use statblock_core::model::{Field, Type, Value};

use super::phrase::Phrase;
use super::wiki::{Wiki, words};

/// In a struct with more fields than this, every value has its field's name.
const MOST_UNLABELLED: usize = 3;

impl Wiki<'_> {
    /// A value on one line, like `heal (2d4+1)`.
    pub fn phrase(&self, value: &Value, ty: &Type) -> Phrase {
        match (value, ty.required()) {
            (Value::Bool(truth), _) => Phrase::plain(if *truth { "yes" } else { "no" }),
            (Value::Char(c), _) if c.is_whitespace() || c.is_control() => {
                Phrase::plain(self.pack.value_text(value, ty))
            }
            (Value::Char(c), _) => Phrase::plain(c.to_string()),
            (Value::Str(text), _) => Phrase::plain(text),
            (Value::Entry(entry), Type::Entry(table)) => self.entry_link(*table, *entry),
            (Value::Variant(position, payload), Type::Enum(id)) => {
                let variant = &self.pack[*id].variants[*position];
                let name =
                    Phrase::link(words(&variant.key), self.enum_page(*id).part(&variant.key));
                match payload.as_ref().zip(variant.payload.as_ref()) {
                    Some((payload, ty)) => name.and(self.phrase(payload, ty).between(" (", ")")),
                    None => name,
                }
            }
            (Value::Struct(values), Type::Struct(id)) => {
                self.record(&self.pack[*id].fields, values)
            }
            (Value::List(values) | Value::Set(values), Type::List(ty) | Type::Set(ty)) => {
                if values.is_empty() {
                    return Phrase::plain("nothing");
                }
                let part = |value| match **ty {
                    Type::Struct(_) => self.phrase(value, ty),
                    _ => self.enclosed(value, ty),
                };
                Phrase::joined(values.iter().map(part), ", ")
            }
            (Value::Map(pairs), Type::Map(key_ty, ty)) if !pairs.is_empty() => {
                let pair = |(key, value): &(Value, Value)| {
                    self.phrase(key, key_ty).then(" ").and(self.enclosed(value, ty))
                };
                Phrase::joined(pairs.iter().map(pair), ", ")
            }
            _ => Phrase::plain(self.pack.value_text(value, ty)),
        }
    }

    /// A struct like `bite 1d4 (range 6 · silent)`, without the fields that say nothing.
    fn record(&self, fields: &[Field], values: &[Value]) -> Phrase {
        let is_told_by_value = |field: &Field| {
            fields.len() <= MOST_UNLABELLED
                && fields.iter().filter(|it| it.ty.required() == field.ty.required()).count() == 1
        };
        let (mut bare, mut labelled) = (Vec::new(), Vec::new());
        for (field, value) in fields.iter().zip(values) {
            let label = Phrase::plain(words(&field.key));
            match value {
                _ if field.default.as_ref() == Some(value) => {}
                Value::Bool(false) if field.default.is_none() => {}
                Value::Bool(true) => labelled.push(label),
                Value::Entry(_) | Value::Variant(..) | Value::Dice(_)
                    if labelled.is_empty() && is_told_by_value(field) =>
                {
                    bare.push(self.phrase(value, &field.ty));
                }
                _ => labelled.push(label.then(" ").and(self.enclosed(value, &field.ty))),
            }
        }
        match (Phrase::joined(bare, " "), Phrase::joined(labelled, " · ")) {
            (bare, labelled) if bare.is_empty() && labelled.is_empty() => {
                Phrase::plain("nothing set")
            }
            (bare, labelled) if bare.is_empty() || labelled.is_empty() => bare.and(labelled),
            (bare, labelled) => bare.and(labelled.between(" (", ")")),
        }
    }

    /// A value that stands inside another, in brackets if it has parts of its own.
    fn enclosed(&self, value: &Value, ty: &Type) -> Phrase {
        match value {
            Value::Struct(_) | Value::List(_) | Value::Set(_) | Value::Map(_) => {
                self.phrase(value, ty).between("(", ")")
            }
            _ => self.phrase(value, ty),
        }
    }

    /// A type as a schema spells it.
    pub fn type_phrase(&self, ty: &Type) -> Phrase {
        let name = || self.pack.type_text(ty);
        match ty {
            Type::Enum(id) => Phrase::link(name(), self.enum_page(*id)),
            Type::Struct(id) => Phrase::link(name(), self.struct_page(*id)),
            Type::Entry(id) => Phrase::link(name(), self.table_folder(*id).index()),
            Type::Option(inner) => self.type_phrase(inner).between("option<", ">"),
            Type::List(inner) => self.type_phrase(inner).between("list<", ">"),
            Type::Set(inner) => self.type_phrase(inner).between("set<", ">"),
            Type::Map(key, value) => {
                self.type_phrase(key).then(", ").and(self.type_phrase(value)).between("map<", ">")
            }
            _ => Phrase::plain(name()),
        }
    }
}

/// Whether a value is absent or has nothing in it.
pub fn is_blank(value: &Value) -> bool {
    match value {
        Value::None => true,
        Value::Str(text) => text.is_empty(),
        Value::List(values) | Value::Set(values) => values.is_empty(),
        Value::Map(pairs) => pairs.is_empty(),
        _ => false,
    }
}

/// Whether values of this type are read as quantities.
pub fn is_figure(ty: &Type) -> bool {
    matches!(ty.required(), Type::Int(_) | Type::Float(_) | Type::Dice | Type::Chance)
}
