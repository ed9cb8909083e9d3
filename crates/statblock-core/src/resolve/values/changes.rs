//! What a patch does to typed values, to hold against another pack's patch.

use super::{Draft, Editor, Place};
use crate::diagnostic::Report;
use crate::load::Input;
use crate::model::{Model, Type, Value};
use crate::name::canonical;
use crate::resolve::conflict::{Change, Effect, agreed_removals, below, list_effect};
use crate::resolve::gather::Definition;
use crate::resolve::lookup;
use crate::source::Span;
use crate::syntax::{Kind, Node, Pair};

/// The part of a value that the key `written` names, and the one spelling of that key.
fn part<'p>(pack: &'p Model, place: Place<'p>, written: &str) -> Option<(String, Place<'p>)> {
    let (ty, key) = (place.ty.required(), canonical(written));
    match ty {
        Type::Struct(_) => field(pack, ty, written),
        Type::Enum(id) => {
            let variant = &pack[*id].variants[pack[*id].index.get(&key)?];
            Some((variant.key.clone(), place.payload(variant)?))
        }
        Type::Tuple(_) | Type::Array(..) => {
            let position: usize = written.parse().ok()?;
            Some((position.to_string(), *place.positions().get(position)?))
        }
        Type::Map(key_ty, value_ty) => {
            let name = match **key_ty {
                Type::Str => written.to_owned(),
                Type::Int(_) => {
                    let number =
                        lookup::integer_key(written, place.declared, &mut Report::default());
                    number.as_ref().and_then(Value::as_int)?.to_string()
                }
                _ => lookup::position(pack, key_ty, &key)
                    .and_then(|position| lookup::declaration(pack, key_ty, position))
                    .map_or(&*key, |(present, _)| present)
                    .to_owned(),
            };
            Some((name, place.element(value_ty)))
        }
        _ => None,
    }
}

/// The field of a struct or table that `written` names, with its present key.
fn field<'p>(pack: &'p Model, owner: &Type, written: &str) -> Option<(String, Place<'p>)> {
    let fields = pack.fields(owner)?;
    let field = &fields[fields.index.find(written)?];
    Some((field.key.clone(), Place::of(field)))
}

/// The keys of a dotted path in `unset`, spelled as those of any other change are.
fn unset_path(pack: &Model, table: &Type, written: &str) -> Vec<String> {
    let (mut path, mut place) = (Vec::new(), None);
    for key in written.split('.') {
        let found = match place {
            None if path.is_empty() => field(pack, table, key),
            None => None,
            Some(place) => part(pack, place, key),
        };
        place = found.as_ref().map(|(_, place)| *place);
        path.push(found.map_or_else(|| key.to_owned(), |(name, _)| name));
    }
    path
}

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
            (
                Kind::Table(_),
                Type::Struct(_) | Type::Map(..) | Type::Tuple(_) | Type::Array(..),
            ) => {
                for pair in node.pairs() {
                    if let Some((name, part)) = part(self.pack, place, &pair.written) {
                        self.changes(pair, part, below(&path, &name), changes);
                    }
                }
                return;
            }
            (Kind::Table(_), Type::Enum(_))
                if let [choice] = node.pairs()
                    && matches!(choice.value.kind, Kind::Table(_))
                    && let Some((name, payload)) = part(self.pack, place, &choice.written) =>
            {
                let inside = below(&path, &name);
                changes.push(Change { path, effect: Effect::Choose(name), span });
                return self.changes(choice, payload, inside, changes);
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
        match (pair.key(), field(self.pack, table, pair.key())) {
            (_, Some((key, place))) => self.changes(pair, place, vec![key], changes),
            ("unset", _) => {
                for node in pair.value.one_or_many() {
                    let Kind::Str(path, _) = &node.kind else { continue };
                    changes.push(Change::set(
                        unset_path(self.pack, table, path),
                        String::new(),
                        node.span,
                    ));
                }
            }
            ("was", _) => {}
            _ => crate::resolve::conflict::declaration_changes(pair, changes),
        }
    }
}
