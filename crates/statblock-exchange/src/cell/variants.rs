//! The ways in which a tree tells which value of an enum it is.

use statblock_core::model::{Enum, Type, Variant};

use super::assemble::{Read, variant};
use super::{Reader, find_field, find_name};
use crate::tree::{Kind, Member, Node};

/// The members that may name an enum's value inside an object, the likeliest first.
pub const TAGS: [&str; 7] = ["type", "$type", "_type", "Type", "kind", "tag", "t"];

/// The shape of a value. An enum whose values are all named after shapes takes any value by its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    None,
    Flag,
    Number,
    Text,
    List,
    Object,
    Named,
}

impl Sort {
    const ALL: [Self; 7] =
        [Self::None, Self::Flag, Self::Number, Self::Text, Self::List, Self::Object, Self::Named];

    pub fn of(node: &Node) -> Self {
        match node.bare().kind {
            Kind::Null => Self::None,
            Kind::Bool(_) => Self::Flag,
            Kind::Number(_) => Self::Number,
            Kind::Text(_) => Self::Text,
            Kind::List(_) => Self::List,
            Kind::Object(_) => Self::Object,
            Kind::Named(..) => Self::Named,
        }
    }

    /// The key of the enum's value that holds this shape.
    pub fn key(self) -> &'static str {
        ["none", "flag", "number", "text", "list", "object", "named"][self as usize]
    }

    /// The shape that a key such as `number` or `number_2` is named after.
    pub fn of_key(key: &str) -> Option<Self> {
        let stem = key.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
        Self::ALL.into_iter().find(|sort| sort.key() == stem)
    }
}

/// The value that takes `node` for its shape, if the enum's values are named after shapes.
fn by_sort<'e>(declared: &'e Enum, node: &Node) -> Option<&'e Variant> {
    let sort = |variant: &Variant| Sort::of_key(&variant.key);
    let is_sorted = declared.variants.iter().all(|variant| sort(variant).is_some());
    let mut variants = declared.variants.iter().filter(|_| is_sorted && !declared.is_plain());
    variants.find(|variant| sort(variant) == Some(Sort::of(node)))
}

impl Reader<'_> {
    /// The value of the enum `declared`, or of an option `ty` of it.
    pub(super) fn choice(self, node: &Node, ty: &Type, declared: &Enum) -> Read {
        let find = |name: &str| find_name(&declared.index, name).map(|at| &declared.variants[at]);
        let with = |name: &str, payload: &Node| {
            variant(self.pack, declared, name, Some(&|ty| self.node(payload, ty)))
        };
        let stands_alone = |found: &Variant| found.payload.as_ref().is_none_or(Type::is_option);
        if let Some((name, payload)) = node.as_variant().filter(|(name, _)| find(name).is_some()) {
            return with(name, payload);
        } else if let Some(found) =
            node.as_text().and_then(find).filter(|found| stands_alone(found))
        {
            return variant(self.pack, declared, &found.key, None);
        }
        let tag = TAGS.iter().find_map(|tag| Some((*tag, node.get(tag)?.as_text()?)));
        match (&node.kind, by_sort(declared, node)) {
            (Kind::Null, Some(found)) => variant(self.pack, declared, &found.key, None),
            (Kind::Named(name, inner), Some(found)) => {
                let pair = vec![Node::text(name, node.span), (**inner).clone()];
                with(&found.key, &Node::new(Kind::List(pair), node.span))
            }
            (_, Some(found)) => with(&found.key, node),
            (Kind::Null, None) if find("none").is_some() => self.plain("none", ty, false),
            (Kind::Object(members), None) if let Some((tag, name)) = tag => {
                let rest: Vec<&Member> =
                    members.iter().filter(|member| member.name != tag).collect();
                let read = |ty: &Type| self.beside_tag(node, &rest, ty);
                variant(self.pack, declared, name, (!rest.is_empty()).then_some(&read))
            }
            _ if let Some((name, payload)) = node.as_variant() => with(name, payload),
            (Kind::Bool(_), None) if node.spelling.is_none() => Err(self.mismatch(node, ty)),
            _ if let Some(word) = node.scalar() => self.plain(word.trim(), ty, true),
            _ => Err(self.mismatch(node, ty)),
        }
    }

    /// The payload in the `rest` of an object that has a tag: its fields, or one member that is all of it.
    fn beside_tag(self, object: &Node, rest: &[&Member], ty: &Type) -> Read {
        match (rest, ty.required()) {
            ([only], Type::Struct(id))
                if only.value.is_object()
                    && find_field(&self.pack[*id].fields.index, &only.name).is_none() =>
            {
                self.node(&only.value, ty)
            }
            (_, Type::Struct(id)) => self.fields(rest.iter().copied(), &self.pack[*id]),
            ([only], _) => self.node(&only.value, ty),
            _ => Err(self.mismatch(object, ty)),
        }
    }
}
