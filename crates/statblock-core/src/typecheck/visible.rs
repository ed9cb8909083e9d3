//! A name means what it meant in the pack that wrote it.
//!
//! So what an overlay declares gives way to every meaning that a base's text already had, and what
//! an overlay removes is still what the base names, and an error.

use super::checker::Checker;
use crate::model::{ConstId, LocalId, RuleId, Type};
use crate::name::canonical;
use crate::resolve::removed::Namespace;
use crate::resolve::{lookup, types};
use crate::source::Span;

impl Checker<'_> {
    /// The constant of this key, if the pack that wrote `span` knows it.
    pub fn known_const(&self, key: &str, span: Span) -> Option<ConstId> {
        self.pack.find_const(key).filter(|&id| self.pack.knows(span, self.pack[id].span))
    }

    /// The rule of this key, if the pack that wrote `span` knows it.
    pub fn known_rule(&self, key: &str, span: Span) -> Option<RuleId> {
        self.pack.find_rule(key).filter(|&id| self.pack.knows(span, self.pack[id].span))
    }

    /// The field that a bare name reads, if the pack that wrote `span` knows it.
    pub fn known_field(&self, key: &str, span: Span) -> Option<(LocalId, usize)> {
        self.bare_field(key).filter(|&(local, at)| {
            self.pack.knows(span, self.pack.field_list(&self.locals[local.0].ty)[at].span)
        })
    }

    /// Whether `ty` had this key or former key for the pack that wrote `span`.
    pub fn knows_key(&self, ty: &Type, key: &str, span: Span) -> bool {
        let present = lookup::position(self.pack, ty, key)
            .and_then(|at| lookup::declaration(self.pack, ty, at));
        let declared = present.map(|(present, declared)| match present == key {
            true => declared,
            false => self.removed.former(ty, key).unwrap_or(declared),
        });
        declared.is_some_and(|declared| self.pack.knows(span, declared))
            || self.was_removed(Namespace::Keys(ty.clone()), key, span)
    }

    /// Whether the pack that wrote `span` knows the table, enum or struct of this key.
    pub fn knows_type(&self, key: &str, span: Span) -> bool {
        let declared =
            types::declared(self.pack, key).and_then(|ty| types::declaration(self.pack, &ty));
        declared.is_some_and(|declared| self.pack.knows(span, declared))
    }

    /// Among what the bare name at `span` was a field or constant, if another pack has removed that.
    pub fn removed_value(&self, key: &str, span: Span) -> Option<Namespace> {
        let fields =
            self.subject_entry.map(|local| Namespace::Fields(self.locals[local.0].ty.clone()));
        let mut all = fields.into_iter().chain([Namespace::Consts]);
        all.find(|among| self.was_removed(among.clone(), key, span))
    }

    /// Whether the name at `span` meant something that another pack has removed.
    pub fn was_removed(&self, among: Namespace, key: &str, span: Span) -> bool {
        self.removed.meant(self.pack, among, key, span).is_some()
    }

    /// Reports the name at `span` if another pack has removed what it meant, and tells whether so.
    pub fn report_removed(&mut self, among: Namespace, name: &str, span: Span) -> bool {
        let absent = self.removed.meant(self.pack, among, &canonical(name), span);
        absent.inspect(|absent| absent.report(span, self.report)).is_some()
    }

    /// Notes a use of a constant at `span`.
    pub fn use_const(&mut self, id: ConstId, span: Span) {
        self.report.meanings.name(span, self.pack[id].span);
    }
}
