//! The entries that families have made, as [`declare`](super::declare) takes them.
//!
//! Each is a copy of its family's `entry` with the `{…}` filled in, and is then read as if it had
//! been written.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Fix, Report};
use crate::model::{Family, FamilyId, Model, TableId, Type, Value};
use crate::source::Span;
use crate::syntax::{Node, Pair};

/// Which entries a pack is declared with.
#[derive(Clone, Copy)]
pub enum Cast<'a> {
    /// Those that are written, for families to choose from. One that is like a family's entry is
    /// left out, since it has no values until that family is made.
    Written,
    /// Those that are written, as they are before any patch but those of types.
    Unpatched,
    All(&'a Families<'a>),
}

/// What the families of a pack have made.
#[derive(Default)]
pub struct Families<'a> {
    /// The families that have no fault, in order of key.
    pub list: Vec<Made<'a>>,
    /// The family of each string in an `entry`, by its place.
    pub strings: HashMap<Span, FamilyId>,
    /// The places of the strings and keys that are filled in, and so are not what they seem.
    pub filled: HashSet<Span>,
    /// For each table, the keys of the entries that the members' values count among.
    pub written_keys: Vec<Vec<String>>,
    /// The entries that a family would make but for a patch, each with its table and its family's place.
    pub withdrawn: Vec<(TableId, String, Span)>,
    /// What to say of a family that made nothing, if no other error turns up to explain it.
    pub unexplained: Option<Diagnostic>,
}

/// One family with its entries.
pub struct Made<'a> {
    pub family: Family,
    /// In order of key.
    pub members: Vec<Member<'a>>,
}

/// One entry of a family.
pub struct Member<'a> {
    /// Its key, at the place of its family's name, and what it says.
    pub definition: Pair<'a>,
    /// What the patches of its family's `entry` say.
    pub patches: Vec<Pair<'a>>,
    /// The value of each name of `each`.
    pub values: Vec<Value>,
}

impl Member<'_> {
    /// Whether its family says `node`, which may instead be a patch of this one entry.
    pub fn has(&self, node: &Node<'_>) -> bool {
        self.patches.iter().chain([&self.definition]).any(|pair| pair.value.span == node.span)
    }
}

impl<'a> Made<'a> {
    /// The entry with this key.
    pub fn member(&self, key: &str) -> Option<&Member<'a>> {
        let position = self.members.binary_search_by(|member| member.definition.key().cmp(key));
        Some(&self.members[position.ok()?])
    }
}

impl Families<'_> {
    /// A member's value of type `ty`, with its entries counted among all that `pack` has.
    pub fn renumber(&self, value: &Value, ty: &Type, pack: &Model) -> Option<Value> {
        let each =
            |parts: &[Value], types: &mut dyn Iterator<Item = &Type>| -> Option<Arc<[Value]>> {
                parts.iter().zip(types).map(|(part, ty)| self.renumber(part, ty, pack)).collect()
            };
        Some(match (value, ty.required()) {
            (Value::Entry(written), Type::Entry(id)) => {
                Value::Entry(pack[*id].index.get(self.written_keys[id.0].get(*written)?)?)
            }
            (Value::Variant(position, Some(payload)), Type::Enum(id)) => {
                let ty = pack[*id].variants[*position].payload.as_ref()?;
                Value::Variant(*position, Some(self.renumber(payload, ty, pack)?.into()))
            }
            (Value::Struct(parts), Type::Struct(id)) => {
                Value::Struct(each(parts, &mut pack[*id].fields.iter().map(|field| &field.ty))?)
            }
            (Value::Struct(parts), ty) => {
                Value::Struct(each(parts, &mut ty.positions()?.into_iter())?)
            }
            (Value::List(parts), Type::List(ty)) => {
                Value::List(each(parts, &mut std::iter::repeat(&**ty))?)
            }
            (Value::Set(parts), Type::Set(ty)) => {
                Value::Set(each(parts, &mut std::iter::repeat(&**ty))?)
            }
            (Value::Map(pairs), Type::Map(key_ty, ty)) => {
                let pair = |(key, part): &(Value, Value)| {
                    Some((self.renumber(key, key_ty, pack)?, self.renumber(part, ty, pack)?))
                };
                Value::Map(pairs.iter().map(pair).collect::<Option<_>>()?)
            }
            _ => value.clone(),
        })
    }

    /// Keeps tools from rewriting a filled-in string as if it spelled what it came to, and lets each
    /// entry's texts be its own.
    pub fn hide_copies(&self, report: &mut Report) {
        if self.list.is_empty() {
            return;
        }
        report.meanings.forget(|span| self.filled.contains(&span));
        report.meanings.texts.retain(|(_, span)| !self.strings.contains_key(span));
        let families: HashSet<Span> = self.list.iter().map(|made| made.family.span).collect();
        for fault in report.diagnostics_mut() {
            let is_of_family = families.contains(&fault.span);
            fault.fixes.retain(|fix| match fix {
                Fix::Replace { span, .. } => !self.filled.contains(span),
                Fix::AddEntry { .. } => !self.filled.contains(&fault.span),
                _ => !is_of_family,
            });
        }
    }
}
