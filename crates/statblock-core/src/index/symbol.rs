//! The things that a pack declares.

use crate::model::{
    AliasId, ConstId, EnumId, FamilyId, Field, Local, LocalId, Model, RuleId, StructId, TableId,
    Type,
};
use crate::source::Span;

/// Something in the [`Model`] that has a name. Its parts are given by position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    /// An alias.
    Alias(AliasId),
    /// An enum.
    Enum(EnumId),
    /// A value of an enum.
    Variant(EnumId, usize),
    /// A struct.
    Struct(StructId),
    /// A field of a struct, or a named field of an enum's value.
    StructField(StructId, usize),
    /// A table.
    Table(TableId),
    /// A field of a table.
    TableField(TableId, usize),
    /// An entry of a table. One that a family makes has no declaration, and its uses lead to the family.
    Entry(TableId, usize),
    /// A template of a table.
    Template(TableId, usize),
    /// A family.
    Family(FamilyId),
    /// A name that a family's `each` binds.
    FamilyLocal(FamilyId, usize),
    /// A constant.
    Const(ConstId),
    /// A rule.
    Rule(RuleId),
    /// A parameter or binding of a rule.
    RuleLocal(RuleId, LocalId),
    /// A check.
    Check(usize),
    /// A binding of a check.
    CheckLocal(usize, LocalId),
}

impl Symbol {
    /// Its canonical name.
    pub fn key(self, model: &Model) -> &str {
        match self {
            Self::Alias(id) => &model[id].key,
            Self::Enum(id) => &model[id].key,
            Self::Variant(id, at) => &model[id].variants[at].key,
            Self::Struct(id) => &model[id].key,
            Self::StructField(id, at) => &model[id].fields[at].key,
            Self::Table(id) => &model[id].key,
            Self::TableField(id, at) => &model[id].fields[at].key,
            Self::Entry(id, at) => &model[id].entries[at].key,
            Self::Template(id, at) => &model[id].templates[at],
            Self::Family(id) => &model[id].key,
            Self::FamilyLocal(id, at) => &model[id].names[at].key,
            Self::Const(id) => &model[id].key,
            Self::Rule(id) => model.rule_field(id).map_or(&model[id].key, |field| &field.key),
            Self::RuleLocal(id, local) => &model[id].locals[local.0].key,
            Self::Check(at) => &model.checks[at].key,
            Self::CheckLocal(at, local) => &model.checks[at].locals[local.0].key,
        }
    }

    /// The symbol that it is a part of.
    pub fn owner(self, model: &Model) -> Option<Self> {
        match self {
            Self::Variant(id, _) => Some(Self::Enum(id)),
            Self::StructField(id, _) => {
                let Some(carrier) = model[id].inline_in else { return Some(Self::Struct(id)) };
                let mut values = model[carrier].variants.iter();
                Some(Self::Variant(
                    carrier,
                    values.position(|value| value.payload == Some(Type::Struct(id)))?,
                ))
            }
            Self::TableField(id, _) | Self::Entry(id, _) | Self::Template(id, _) => {
                Some(Self::Table(id))
            }
            Self::FamilyLocal(id, _) => Some(Self::Family(id)),
            Self::Rule(id) => model[id].owner.as_ref().map(|owner| Self::Table(owner.table)),
            Self::RuleLocal(id, _) => Some(Self::Rule(id)),
            Self::CheckLocal(at, _) => Some(Self::Check(at)),
            Self::Alias(_)
            | Self::Enum(_)
            | Self::Struct(_)
            | Self::Table(_)
            | Self::Family(_)
            | Self::Const(_)
            | Self::Check(_) => None,
        }
    }

    /// Its name in the whole pack, like `monster.rat`, `table.monster.fields.hp` or `enum.trait.lord`.
    pub fn path(self, model: &Model) -> String {
        let owner = || self.owner(model).map(|owner| owner.path(model)).unwrap_or_default();
        let before = match self {
            Self::Alias(_) => "alias".to_owned(),
            Self::Enum(_) => "enum".to_owned(),
            Self::Struct(_) => "struct".to_owned(),
            Self::Table(_) => "table".to_owned(),
            Self::Family(_) => "family".to_owned(),
            Self::Const(_) => "const".to_owned(),
            Self::Rule(id) => match &model[id].owner {
                Some(owner) => Self::Table(owner.table).path(model) + ".fields",
                None => "rule".to_owned(),
            },
            Self::Check(_) => "check".to_owned(),
            Self::Entry(id, _) | Self::Template(id, _) => model[id].key.clone(),
            Self::StructField(..) | Self::TableField(..) => owner() + ".fields",
            Self::Variant(..)
            | Self::FamilyLocal(..)
            | Self::RuleLocal(..)
            | Self::CheckLocal(..) => owner(),
        };
        format!("{before}.{}", self.key(model))
    }
}

/// Each symbol of a model, with the place of its name.
pub fn all(model: &Model) -> Vec<(Span, Symbol)> {
    fn fields(fields: &[Field]) -> impl Iterator<Item = (Span, usize)> {
        fields.iter().map(|field| field.span).zip(0..)
    }
    // The compiler binds some names of its own, such as `it`, which no text declares.
    let written = |locals: &[Local]| -> Vec<(Span, LocalId)> {
        let is_written =
            |local: &Local| crate::name::canonical(model.sources.text(local.span)) == local.key;
        let numbered = locals.iter().zip((0..).map(LocalId));
        numbered
            .filter(|(local, _)| is_written(local))
            .map(|(local, id)| (local.span, id))
            .collect()
    };
    let mut all = Vec::new();
    all.extend(
        (0..).map(AliasId).zip(&model.aliases).map(|(id, alias)| (alias.span, Symbol::Alias(id))),
    );
    for (id, def) in (0..).map(EnumId).zip(&model.enums) {
        all.push((def.span, Symbol::Enum(id)));
        all.extend(
            def.variants.iter().zip(0..).map(|(value, at)| (value.span, Symbol::Variant(id, at))),
        );
    }
    for (id, def) in (0..).map(StructId).zip(&model.structs) {
        all.extend(def.inline_in.is_none().then_some((def.span, Symbol::Struct(id))));
        all.extend(fields(&def.fields).map(|(span, at)| (span, Symbol::StructField(id, at))));
    }
    for (id, def) in (0..).map(TableId).zip(&model.tables) {
        all.push((def.span, Symbol::Table(id)));
        all.extend(fields(&def.fields).map(|(span, at)| (span, Symbol::TableField(id, at))));
        let written = def.entries.iter().zip(0..).filter(|(entry, _)| entry.family.is_none());
        all.extend(written.map(|(entry, at)| (entry.span, Symbol::Entry(id, at))));
        all.extend(
            def.template_spans.iter().zip(0..).map(|(span, at)| (*span, Symbol::Template(id, at))),
        );
    }
    // A family comes after the templates, since those that it makes have its place.
    for (id, family) in (0..).map(FamilyId).zip(&model.families) {
        all.push((family.span, Symbol::Family(id)));
        all.extend(
            family.names.iter().zip(0..).map(|(name, at)| (name.span, Symbol::FamilyLocal(id, at))),
        );
    }
    all.extend(
        (0..).map(ConstId).zip(&model.consts).map(|(id, def)| (def.span, Symbol::Const(id))),
    );
    // Bodies have the parameters of their dispatcher, and heirs the names that they inherit.
    let mut bound = std::collections::HashSet::new();
    let bodies = (0..).map(RuleId).zip(model.written_rules()).filter(|(_, rule)| rule.is_body());
    for (id, rule) in model.callable_rules().chain(bodies) {
        all.extend((!rule.is_body()).then_some((rule.span, Symbol::Rule(id))));
        let own =
            written(&rule.locals).into_iter().filter(|(_, at)| rule.owner.is_none() || at.0 > 0);
        all.extend(
            own.filter(|(span, _)| bound.insert(*span))
                .map(|(span, at)| (span, Symbol::RuleLocal(id, at))),
        );
    }
    for (id, def) in model.checks.iter().enumerate() {
        all.push((def.span, Symbol::Check(id)));
        all.extend(
            written(&def.locals).into_iter().map(|(span, at)| (span, Symbol::CheckLocal(id, at))),
        );
    }
    all
}
