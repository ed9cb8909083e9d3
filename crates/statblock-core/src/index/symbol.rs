//! The things that a pack declares.

use crate::model::{ConstId, EnumId, Field, Local, LocalId, Model, RuleId, StructId, TableId};
use crate::source::Span;

/// Something in the [`Model`] that has a name. Its parts are given by position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    /// An enum.
    Enum(EnumId),
    /// A value of an enum.
    Variant(EnumId, usize),
    /// A struct.
    Struct(StructId),
    /// A field of a struct.
    StructField(StructId, usize),
    /// A table.
    Table(TableId),
    /// A field of a table.
    TableField(TableId, usize),
    /// An entry of a table.
    Entry(TableId, usize),
    /// A template of a table.
    Template(TableId, usize),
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
    for (id, it) in (0..).map(EnumId).zip(&model.enums) {
        all.push((it.span, Symbol::Enum(id)));
        all.extend(
            it.variants.iter().zip(0..).map(|(value, at)| (value.span, Symbol::Variant(id, at))),
        );
    }
    for (id, it) in (0..).map(StructId).zip(&model.structs) {
        all.push((it.span, Symbol::Struct(id)));
        all.extend(fields(&it.fields).map(|(span, at)| (span, Symbol::StructField(id, at))));
    }
    for (id, it) in (0..).map(TableId).zip(&model.tables) {
        all.push((it.span, Symbol::Table(id)));
        all.extend(fields(&it.fields).map(|(span, at)| (span, Symbol::TableField(id, at))));
        all.extend(
            it.entries.iter().zip(0..).map(|(entry, at)| (entry.span, Symbol::Entry(id, at))),
        );
        all.extend(
            it.template_spans.iter().zip(0..).map(|(span, at)| (*span, Symbol::Template(id, at))),
        );
    }
    all.extend((0..).map(ConstId).zip(&model.consts).map(|(id, it)| (it.span, Symbol::Const(id))));
    for (id, it) in (0..).map(RuleId).zip(&model.rules) {
        all.push((it.span, Symbol::Rule(id)));
        all.extend(
            written(&it.locals).into_iter().map(|(span, at)| (span, Symbol::RuleLocal(id, at))),
        );
    }
    for (id, it) in model.checks.iter().enumerate() {
        all.push((it.span, Symbol::Check(id)));
        all.extend(
            written(&it.locals).into_iter().map(|(span, at)| (span, Symbol::CheckLocal(id, at))),
        );
    }
    all
}
