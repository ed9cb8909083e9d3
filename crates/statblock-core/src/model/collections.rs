//! The sets and maps that have a generated type of their own.

use std::collections::HashSet;

use super::{Model, Type};
use crate::name::ident::pascal;
use crate::source::Span;

/// A generated collection type, by the plain enum or table that is its key.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Collection {
    /// The sets of that type.
    Set(Type),
    /// The maps that have it as their key, whatever their values.
    Map(Type),
}

impl Collection {
    /// The generated type that `ty` has, if it is such a set or map.
    pub fn of(ty: &Type) -> Option<Self> {
        match ty {
            Type::Set(member) => Some(Self::Set((**member).clone())),
            Type::Map(key, _) if matches!(**key, Type::Enum(_) | Type::Entry(_)) => {
                Some(Self::Map((**key).clone()))
            }
            _ => None,
        }
    }

    /// The type of its members or keys.
    pub fn key(&self) -> &Type {
        let (Self::Set(key) | Self::Map(key)) = self;
        key
    }

    /// The name that it has in Rust, unless that is taken.
    pub fn name(&self, pack: &Model) -> String {
        let kind = if let Self::Set(_) = self { "set" } else { "map" };
        pascal(&format!("{}_{kind}", pack.type_text(self.key())))
    }
}

impl Model {
    /// The collections that some definitions need: those whose places `keep` holds for.
    pub fn collections(&self, keep: &dyn Fn(Span) -> bool) -> Vec<Collection> {
        let mut used: Vec<&Type> = Vec::new();
        for declared in self.enums.iter().filter(|declared| keep(declared.span)) {
            used.extend(declared.variants.iter().filter_map(|variant| variant.payload.as_ref()));
        }
        used.extend(self.all_fields().filter(|field| keep(field.span)).map(|field| &field.ty));
        used.extend(self.aliases.iter().filter(|alias| keep(alias.span)).map(|alias| &alias.ty));
        used.extend(self.consts.iter().filter(|value| keep(value.span)).map(|value| &value.ty));
        for rule in self.rules.iter().filter(|rule| keep(rule.span)) {
            used.extend(rule.locals.iter().map(|local| &local.ty));
            used.push(&rule.returns);
            rule.walk(&mut |expr| used.push(&expr.ty));
        }
        let (mut found, mut seen) = (Vec::new(), HashSet::new());
        while let Some(ty) = used.pop() {
            found.extend(Collection::of(ty).filter(|collection| seen.insert(collection.clone())));
            used.extend(ty.arguments());
        }
        found
    }
}
