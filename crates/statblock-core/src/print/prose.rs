//! Values in a reader's words.

use super::{Printer, TokenKind, Tokens};
use crate::model::{Field, Record, Type, Typed, Value, View};

/// In a struct with more fields than this, every value has its field's name.
const MOST_UNLABELLED: usize = 3;

impl<'m> Printer<'m> {
    /// A value for someone who doesn't know the language, like `heal (2d4+1)` or `fire, cold`.
    /// It can't be read back.
    pub fn prose(self, value: &Value, ty: &Type) -> Tokens<'m> {
        let part = |part: Typed| self.prose(part.value, part.ty);
        match self.model.typed(value, ty).view() {
            View::Bool(truth) => Tokens::keyword(if truth { "yes" } else { "no" }),
            View::Char(c) if !c.is_whitespace() && !c.is_control() => {
                Tokens::one(TokenKind::Text, c.to_string())
            }
            View::Str(text) => Tokens::one(TokenKind::Text, text.to_owned()),
            View::Entry(..) | View::Variant(_, _, None) => as_words(self.key(value, ty)),
            View::Variant(_, _, Some(payload)) => {
                as_words(self.key(value, ty)) + part(payload).between(" (", ")")
            }
            View::Struct(record) => self.described(ty, record),
            View::Tuple(parts) if is_stack(ty) => part(parts[0]) + " × " + part(parts[1]),
            View::Tuple(parts) if !parts.is_empty() => {
                Tokens::joined(parts.into_iter().map(|part| self.enclosed(part)), ", ")
            }
            View::List(items) | View::Set(items) => match items.ty {
                _ if items.values.is_empty() => Tokens::keyword("nothing"),
                Type::Struct(_) => Tokens::joined(items.iter().map(part), ", "),
                _ => Tokens::joined(items.iter().map(|item| self.enclosed(item)), ", "),
            },
            View::Map(pairs) if !pairs.is_empty() => {
                let pairs =
                    pairs.into_iter().map(|(key, held)| part(key) + " " + self.enclosed(held));
                Tokens::joined(pairs, ", ")
            }
            _ => self.value(value, ty),
        }
    }

    /// A struct like `bite 1d4 (range 6 · silent)`, without the fields that say nothing.
    fn described(self, ty: &Type, record: Record) -> Tokens<'m> {
        let is_told_by_value = |field: &Field| {
            let alike =
                record.iter().filter(|(other, _)| other.ty.required() == field.ty.required());
            record.iter().len() <= MOST_UNLABELLED && alike.count() == 1
        };
        let (mut bare, mut labelled) = (Vec::new(), Vec::new());
        for (at, (field, it)) in record.iter().enumerate() {
            let label = as_words(self.field(ty, at));
            match it.value {
                _ if field.default.as_ref() == Some(it.value) => {}
                Value::Bool(false) if field.default.is_none() => {}
                Value::Bool(true) => labelled.push(label),
                Value::Entry(_) | Value::Variant(..) | Value::Dice(_)
                    if labelled.is_empty() && is_told_by_value(field) =>
                {
                    bare.push(self.prose(it.value, it.ty));
                }
                _ => labelled.push(label + " " + self.enclosed(it)),
            }
        }
        let (bare, labelled) = (Tokens::joined(bare, " "), Tokens::joined(labelled, " · "));
        match (bare.is_empty(), labelled.is_empty()) {
            (true, true) => Tokens::keyword("nothing set"),
            (false, false) => bare + labelled.between(" (", ")"),
            _ => bare + labelled,
        }
    }

    /// A value that stands inside another, in brackets if it has parts of its own.
    fn enclosed(self, it: Typed) -> Tokens<'m> {
        let words = self.prose(it.value, it.ty);
        match it.value {
            _ if is_stack(it.ty) => words,
            Value::Struct(_) | Value::List(_) | Value::Set(_) | Value::Map(_) => {
                words.between("(", ")")
            }
            _ => words,
        }
    }
}

/// Whether a type is a pair like `(item, u32)`, which is read as so many of an entry.
fn is_stack(ty: &Type) -> bool {
    matches!(ty.required(), Type::Tuple(parts) if matches!(parts[..], [Type::Entry(_), Type::Int(_)]))
}

fn as_words(mut name: Tokens) -> Tokens {
    name.0.iter_mut().for_each(|token| token.text = token.text.replace('_', " ").into());
    name
}
