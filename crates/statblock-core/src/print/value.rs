//! Types and values.

use super::{Definition, Printer, TokenKind, Tokens};
use crate::model::{Bounds, Chance, Type, Typed, Value, View};

impl<'m> Printer<'m> {
    /// A type as a schema spells it, without aliases.
    pub fn ty(self, ty: &Type) -> Tokens<'m> {
        self.declared(ty, &Bounds::NONE)
    }

    /// A type as a schema spells it, with the aliases that its `bounds` tell of.
    pub fn declared(self, ty: &Type, bounds: &Bounds) -> Tokens<'m> {
        let alias = bounds.alias.as_deref().and_then(|key| self.model.find_alias(key));
        if let Some(alias) = alias.map(|id| &self.model[id]).filter(|alias| alias.ty == *ty) {
            return Tokens::one(TokenKind::Alias, &*alias.key);
        }
        let arguments = || {
            let arguments = ty.arguments().into_iter().enumerate();
            arguments.map(|(at, argument)| self.declared(argument, bounds.of_part(at)))
        };
        let generic = |name| Tokens::built_in(name) + Tokens::listed("<", arguments(), ">");
        match ty {
            Type::Enum(id) => self.name(Definition::Enum(*id)),
            Type::Struct(id) => self.name(Definition::Struct(*id)),
            Type::Entry(id) => self.name(Definition::Table(*id)),
            Type::Option(content) => {
                Tokens::built_in("option") + self.declared(content, bounds).between("<", ">")
            }
            Type::List(_) => generic("list"),
            Type::Set(_) => generic("set"),
            Type::Map(..) => generic("map"),
            Type::Tuple(_) => Tokens::listed("(", arguments(), ")"),
            Type::Array(_, len) => {
                (Tokens::joined(arguments(), "") + "; " + Tokens::number(len)).between("[", "]")
            }
            _ => {
                let known = Type::BUILT_IN.into_iter().find(|(_, known)| known == ty);
                Tokens::built_in(known.expect("every other type is built in").0)
            }
        }
    }

    /// A value of type `ty` on one line, as an expression spells it.
    pub fn value(self, value: &Value, ty: &Type) -> Tokens<'m> {
        let part = |part: Typed| self.value(part.value, part.ty);
        match self.model.typed(value, ty).view() {
            View::None => Tokens::keyword("none"),
            View::Bool(truth) => Tokens::keyword(if truth { "true" } else { "false" }),
            View::Int(int) => Tokens::number(int),
            View::Rational(number) => Tokens::number(crate::text::number(number)),
            View::F32(float) => Tokens::number(format_args!("{float:?}")),
            View::F64(float) => Tokens::number(format_args!("{float:?}")),
            View::Char(c) => quoted(&c.to_string()),
            View::Str(text) => quoted(text),
            View::Dice(dice) => Tokens::number(dice),
            View::Chance(chance) => self.chance(chance),
            View::Entry(..) | View::Variant(_, _, None) => self.key(value, ty),
            View::Variant(_, _, Some(payload)) => {
                self.key(value, ty) + self.as_payload(part(payload), payload.ty)
            }
            View::Struct(record) => {
                let given = record.iter().enumerate().filter(|(_, (field, held))| {
                    self.shows_defaults || field.default.as_ref() != Some(held.value)
                });
                Tokens::braced(given.map(|(at, (_, held))| (self.field(ty, at), part(held))))
            }
            View::Tuple(parts) if let Type::Array(..) = ty.required() => {
                Tokens::listed("[", parts.into_iter().map(part), "]")
            }
            View::Tuple(parts) => Tokens::listed("(", parts.into_iter().map(part), ")"),
            View::List(items) | View::Set(items) => {
                Tokens::listed("[", items.iter().map(part), "]")
            }
            View::Map(pairs) => {
                Tokens::braced(pairs.into_iter().map(|(key, value)| (part(key), part(value))))
            }
        }
    }

    /// A payload of type `ty`, or a pattern for one, as it follows the name of an enum's value.
    pub(super) fn as_payload(self, payload: Tokens<'m>, ty: &Type) -> Tokens<'m> {
        match (ty, payload[0].text.trim()) {
            (Type::Tuple(_), "(") => payload,
            (_, "{" | "{}") if self.model.is_inline(ty) => Tokens::punctuation(" ") + payload,
            _ => payload.between("(", ")"),
        }
    }

    /// The key of an entry or of an enum's value.
    pub(super) fn key(self, value: &Value, ty: &Type) -> Tokens<'m> {
        self.name(match (value, ty.required()) {
            (&Value::Entry(at), &Type::Entry(id)) => Definition::Entry(id, at),
            (&Value::Variant(at, _), &Type::Enum(id)) => Definition::Variant(id, at),
            _ => unreachable!("only entries and enum values have keys"),
        })
    }

    pub(super) fn chance(self, chance: Chance) -> Tokens<'m> {
        match self.chances.and_then(|chances| chances.find(chance, self.origin)) {
            Some(written) => Tokens::one(TokenKind::Number, written),
            None => Tokens::number(chance),
        }
    }
}

fn quoted(text: &str) -> Tokens<'static> {
    Tokens::one(TokenKind::Text, format!("'{}'", escaped(text)))
}

/// Text as it stands between single quotes.
pub(super) fn escaped(text: &str) -> String {
    let mut quoted = String::new();
    for c in text.chars() {
        if c == '\'' || c == '\\' || c.is_control() {
            quoted.extend(c.escape_default());
        } else {
            quoted.push(c);
        }
    }
    quoted
}
