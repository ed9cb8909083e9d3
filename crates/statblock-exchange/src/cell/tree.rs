//! Reading a value of JSON, YAML, RON or TOML, led by its type.

use statblock_core::diagnostic::Code;
use statblock_core::model::{Field, Struct, Type, Value};

use super::assemble::{Read, record, twice};
use super::read::is_inline;
use super::{Fault, Mark, Reader, find_field, quote, scalar};
use crate::tree::{Kind, Member, Node};

impl Reader<'_> {
    /// The value of `field` that a member of an object holds.
    pub(super) fn member(self, node: &Node, field: &Field) -> Read {
        let blank = || self.blank(field).map_err(|fault| fault.at(node.span));
        match node.bare().as_text() {
            // RON's `None` may be a value of the game's own enum.
            _ if node.is_null() => {
                blank().or_else(|fault| self.node(node, &field.ty).map_err(|_| fault))
            }
            Some("") if !field.ty.required().is_string() => blank(),
            _ => self.node(node, &field.ty),
        }
    }

    /// The value that `node` spells in full. A fault names the innermost part that has it.
    pub(crate) fn node(self, node: &Node, ty: &Type) -> Read {
        let read = match ty.required() {
            _ if node.is_null() && ty.is_option() => Ok(Value::None),
            Type::Enum(id) => self.choice(node.bare(), ty, &self.pack[*id]),
            _ => self.unnamed(node.unnamed(), ty),
        };
        read.map_err(|fault| fault.at(node.span))
    }

    /// A value that is no enum's, so that the names of RON's types around it say nothing.
    fn unnamed(self, node: &Node, ty: &Type) -> Read {
        match (&node.kind, ty.required()) {
            (Kind::Null, _) if ty.is_option() => Ok(Value::None),
            (Kind::Null, _) => Err(self.mismatch(node, ty)),
            (_, ty @ (Type::Str | Type::Text | Type::Path | Type::Char))
                if let Some(word) = node.as_word() =>
            {
                self.plain(word, ty, false)
            }
            (_, Type::Entry(_)) if let Some(word) = &node.spelling => self.plain(word, ty, false),
            (Kind::Bool(truth), Type::Bool) => Ok(Value::Bool(*truth)),
            (Kind::Number(number), Type::Int(ty)) => scalar::int(number, *ty, false),
            (Kind::Number(number), Type::Float(ty)) => scalar::float(number, *ty),
            (Kind::Number(number), Type::Rational) => {
                scalar::rational(number, Some(Mark::Point), false).map(Value::Rational)
            }
            (
                Kind::Number(number),
                Type::Bool | Type::Str | Type::Dice | Type::Chance | Type::Entry(_),
            ) => self.plain(number, ty, false),
            (Kind::Text(text), Type::List(_) | Type::Set(_) | Type::Map(..))
                if !is_inline(text.trim(), ty) =>
            {
                self.whole(text.trim(), ty)
            }
            (Kind::Text(text), _) => self.plain(text.trim(), ty, true),
            (Kind::List(elements), Type::List(element) | Type::Set(element)) => {
                let values = elements.iter().map(|item| self.node(item, element));
                self.collection(values.collect::<Read<_>>()?, ty)
            }
            (Kind::List(parts), whole)
                if let Some(types) = whole.positions().filter(|all| all.len() == parts.len()) =>
            {
                let values = parts.iter().zip(types).map(|(part, ty)| self.node(part, ty));
                values.collect::<Read<_>>().map(Value::Struct)
            }
            (Kind::List(pairs), Type::Map(key_ty, value_ty)) => {
                let pairs = pairs.iter().map(|pair| match pair.elements() {
                    [key, value] => Ok((self.node(key, key_ty)?, self.node(value, value_ty)?)),
                    _ => Err(self.mismatch(node, ty)),
                });
                self.map(pairs.collect::<Read<_>>()?, key_ty)
            }
            (Kind::Object(members), Type::Map(key_ty, value_ty)) => {
                let pairs = members.iter().map(|Member { name, span, value }| {
                    let key = self.plain(name, key_ty, false).map_err(|fault| fault.at(*span))?;
                    Ok((key, self.node(value, value_ty)?))
                });
                self.map(pairs.collect::<Read<_>>()?, key_ty)
            }
            (Kind::Object(members), Type::Struct(id)) => self.fields(members, &self.pack[*id]),
            _ => Err(self.mismatch(node, ty)),
        }
    }

    /// The struct that has `members`.
    pub(super) fn fields<'n>(
        self,
        members: impl IntoIterator<Item = &'n Member>,
        declared: &Struct,
    ) -> Read {
        let mut values = vec![None; declared.fields.len()];
        for Member { name, span, value } in members {
            let position = find_field(&declared.fields.index, name).ok_or_else(|| {
                let message = format!("`{}` has no field {}", declared.key, quote(name));
                let fields = declared.fields.iter().map(|field| field.key.as_str());
                Fault::new(Code::UnknownKey, message).suggest(name, fields).at(*span)
            })?;
            if values[position].replace(self.member(value, &declared.fields[position])?).is_some() {
                return Err(twice(name).at(*span));
            }
        }
        record(declared, values)
    }

    pub(super) fn mismatch(self, node: &Node, ty: &Type) -> Fault {
        let (ty, found) = (self.pack.type_text(ty), quote(&node.to_string()));
        Fault::new(Code::WrongType, format!("expected `{ty}`, found {found}"))
    }
}
