//! Constants.

use super::conflict::declaration_changes;
use super::formulas::{DeferredConst, Subject};
use super::gather::Definition;
use super::names::Scope;
use super::values::{Editor, Place, Reading};
use super::{Resolver, types};
use crate::model::{Const, ConstId, Value};
use crate::name::ident;

const KEYS: [&str; 10] =
    ["type", "value", "under", "extensions", "min", "max", "min_len", "max_len", "doc", "cite"];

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
        let form = def.form("a constant", &KEYS, &["remove"], self.report);
        let about = form.about(self.report);
        let ty = types::read(form.require("type", self.report)?, &self.pack, self.report)?;
        let bounds = types::bounds(&form, &ty, &self.pack, &mut self.formulas, self.report)?;
        let bounds = super::assets::bound(bounds, &form, &ty, self.input, self.report)?;
        if !ty.is_option() {
            form.require("value", self.report)?;
        }
        let place = Place {
            name: def.key,
            declared: form.get("type")?.span,
            ty: &ty,
            bounds: &bounds,
            field: None,
            outermost: true,
        };
        let mut editor = Editor::new(&self.pack, &self.removed, &mut self.budget, self.report);
        editor.settle(def, self.input, &|editor, pair, changes| match pair.key() {
            "value" => editor.changes(pair, place, vec!["value".to_owned()], changes),
            _ => declaration_changes(pair, changes),
        });
        editor.contested.extend(super::entries::overruled(def));
        let versions = form.all("value");
        let value_span = versions.last().map_or(def.span, |last| last.span);
        let reading = editor.value(&versions, place, def.span, self.formulas.known_at(def.span));
        self.formulas.note(editor.noted, Subject::Nothing);
        let value = match reading {
            _ if form.is_damaged() => return None,
            Reading::Plain(value) | Reading::Computed(value) => value?,
            Reading::Deferred => {
                // Until it is known, what needs its value fails in silence.
                self.report.excuse(def.key);
                self.formulas
                    .consts
                    .insert(ConstId(self.pack.consts.len()), DeferredConst { versions, bounds });
                Value::None
            }
        };
        Some(Const { key: def.key.to_owned(), span: def.span, about, ty, value, value_span })
    }
}
