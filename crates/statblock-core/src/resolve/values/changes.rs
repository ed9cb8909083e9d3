//! What a patch does to typed values, to hold against another pack's patch.

use super::{Draft, Editor, Place};
use crate::diagnostic::Report;
use crate::load::Input;
use crate::model::Type;
use crate::name::canonical;
use crate::resolve::conflict::{Change, Effect, agreed_removals, below, list_effect};
use crate::resolve::gather::Definition;
use crate::resolve::lookup;
use crate::source::Span;
use crate::syntax::{Kind, Node, Pair};

impl Editor<'_> {
    /// Reports the patches of a definition with values that disagree. Gives the elements of a
    /// `remove` whose work an unrelated pack has done.
    pub fn settle(
        &mut self,
        def: &Definition<'_>,
        input: &Input,
        changes: &dyn Fn(&mut Self, &Pair<'_>, &mut Vec<Change>),
    ) -> Vec<Span> {
        if def.patches.len() < 2 {
            return Vec::new();
        }
        let (mut conflicts, mut seen) = (Report::default(), Vec::new());
        let mut list = |pair: &Pair<'_>, all: &mut Vec<Change>| {
            let before = all.len();
            changes(self, pair, all);
            seen.extend_from_slice(&all[before..]);
        };
        def.settle(input, &mut list, &mut conflicts);
        self.report.absorb(conflicts);
        agreed_removals(&seen, input)
    }

    /// Lists what `pair` does to the value at `path`.
    pub fn changes(
        &mut self,
        pair: &Pair<'_>,
        place: Place<'_>,
        path: Vec<String>,
        changes: &mut Vec<Change>,
    ) {
        let (node, span) = (&pair.value, pair.whole_span());
        let effect = match (&node.kind, place.ty.required()) {
            (Kind::Table(_), Type::Struct(id)) => {
                let fields = &self.pack[*id].fields;
                for pair in node.pairs() {
                    if let Some(position) = fields.index.get(pair.key()) {
                        self.changes(
                            pair,
                            Place::of(&fields[position]),
                            below(&path, &fields[position].key),
                            changes,
                        );
                    }
                }
                return;
            }
            (Kind::Table(_), Type::Map(key, value)) => {
                for pair in node.pairs() {
                    let present = lookup::position(self.pack, key, pair.key())
                        .and_then(|position| lookup::declaration(self.pack, key, position));
                    let name = match present {
                        Some((present, _)) => present,
                        None if **key == Type::Str => &pair.written,
                        None => pair.key(),
                    };
                    self.changes(pair, place.element(value), below(&path, name), changes);
                }
                return;
            }
            (Kind::Table(_), Type::List(ty) | Type::Set(ty)) => {
                list_effect(node, &mut |element| match self.outright(element, place.element(ty)) {
                    Effect::Set(value) => value,
                    _ => element.content(),
                })
            }
            (Kind::Table(_), ty) if ty.takes_sums() => Effect::Edit,
            _ => self.outright(node, place),
        };
        changes.push(Change { path, effect, span });
    }

    /// The effect of a value that may stand alone; one that needs what it inherits is an edit.
    fn outright(&mut self, node: &Node<'_>, place: Place<'_>) -> Effect {
        // Its faults are reported when it is applied.
        let report = std::mem::take(self.report);
        let mut draft = Draft::Missing;
        self.apply(&mut draft, node, Place { field: None, ..place });
        *self.report = report;
        if std::mem::take(&mut self.is_waiting) {
            Effect::Set(node.content())
        } else if draft.is_sound() {
            Effect::Set(format!("{:?}", self.snapshot(&draft, place)))
        } else {
            Effect::Edit
        }
    }

    /// Lists what one key of an entry's patch does.
    pub fn entry_changes(&mut self, pair: &Pair<'_>, table: &Type, changes: &mut Vec<Change>) {
        let field =
            self.pack.fields(table).and_then(|fields| Some(&fields[fields.index.get(pair.key())?]));
        match (pair.key(), field) {
            (_, Some(field)) => {
                self.changes(pair, Place::of(field), vec![field.key.clone()], changes)
            }
            ("unset", _) => {
                for node in pair.value.one_or_many() {
                    let Kind::Str(path, _) = &node.kind else { continue };
                    let path =
                        path.split('.').map(|key| canonical(key).into_owned()).collect::<Vec<_>>();
                    changes.push(Change::set(path, String::new(), node.span));
                }
            }
            ("was", _) => {}
            _ => crate::resolve::conflict::declaration_changes(pair, changes),
        }
    }
}
