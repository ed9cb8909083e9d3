//! Constants.

use super::conflict::declaration_changes;
use super::formulas::Subject;
use super::gather::Definition;
use super::names::Scope;
use super::values::{Editor, Place, Reading};
use super::{Resolver, types};
use crate::model::{Const, ConstId, Value};
use crate::name::ident;
use crate::syntax::keys;

impl<'a> Resolver<'a> {
    /// Adds the constants. One with a fault is left out and excused.
    pub(super) fn consts(&mut self, definitions: Vec<Definition<'a>>) {
        let mut idents = Scope::default();
        for def in self.without_removed(super::Namespace::Consts, definitions) {
            idents.claim(&ident::screaming(def.key), def.span, self.report);
            match self.constant(&def) {
                Some(constant) => self.pack.consts.push(constant),
                None => self.report.excuse(def.key),
            }
        }
    }

    fn constant(&mut self, def: &Definition<'a>) -> Option<Const> {
        let form = def.settings(&keys::CONST, self.report);
        let about = form.about(self.report);
        let written = types::read(form.require("type", self.report)?, &self.pack, self.report)?;
        let bounds = types::bounds(&form, &written, &self.pack, &mut self.formulas, self.report)?;
        let ty = written.ty;
        let bounds = super::assets::bound(bounds, &form, &ty, self.input, self.report)?;
        if !ty.is_option() {
            form.require("value", self.report)?;
        }
        let versions = form.all("value");
        let mut constant = Const {
            key: def.key.to_owned(),
            span: def.span,
            about,
            ty,
            bounds,
            value: Value::None,
            value_span: versions.last().map_or(def.span, |last| last.span),
        };
        let place = Place { declared: form.get("type")?.span, ..Place::of_const(&constant) };
        let mut editor = Editor::new(&self.pack, &self.removed, &self.budget, self.report);
        let done = editor.settle(def, self.input, &|editor, pair, changes| match pair.key() {
            "value" => editor.changes(pair, place, vec!["value".to_owned()], changes),
            _ => declaration_changes(pair, changes),
        });
        self.removed.add_agreed(done);
        let mut editor = Editor::new(&self.pack, &self.removed, &self.budget, self.report);
        let reading = editor.value(&versions, place, def.span, None);
        self.formulas.note(editor.noted, Subject::Nothing);
        match reading {
            _ if form.is_damaged() => return None,
            Reading::Plain(value) | Reading::Computed(value) => constant.value = value?,
            Reading::Deferred => self.formulas.consts.push(ConstId(self.pack.consts.len())),
        }
        self.const_versions.push(versions);
        Some(constant)
    }
}
