//! `unset`.

use super::{Draft, Editor, Place};
use crate::model::{Field, Type, Value};
use crate::resolve::lookup;
use crate::source::Span;
use crate::syntax::Node;

fn split(path: &str) -> (&str, Option<&str>) {
    path.split_once('.').map_or((path, None), |(head, rest)| (head, Some(rest)))
}

impl Editor<'_> {
    /// Puts what a dotted path names, among the fields of a struct or entry, back to its default.
    /// Gives the position of the field that the path, a slice of `node`, starts with.
    pub fn unset(
        &mut self,
        drafts: &mut [Draft],
        owner: &Type,
        path: &str,
        node: &Node<'_>,
    ) -> Option<usize> {
        let (name, _) = split(path);
        let fields = self.pack.fields(owner)?;
        let span = node.span_of(name);
        if lookup::rule_field(self.pack, owner, name, span, self.report).is_some() {
            if name != path {
                self.report
                    .add(
                        crate::diagnostic::Code::InvalidEdit,
                        node.span,
                        "only the whole body of a rule can be unset",
                    )
                    .help("to take out a row, give it an `id`, and list that under `remove`");
            }
            return None;
        }
        let Some(position) = lookup::field(self.pack, owner, name, span, self.report) else {
            if !self.removed.had_field(
                self.pack,
                owner,
                &crate::name::canonical(name),
                span,
                self.report,
            ) {
                lookup::report_unknown_field(self.pack, owner, (name, span), &[], self.report);
            }
            return None;
        };
        self.is_settable(&fields[position], span).then_some(())?;
        let (draft, faults) = (&mut drafts[position], self.report.diagnostics().len());
        let is_outermost = matches!(owner, Type::Entry(_));
        if is_outermost {
            self.outer_field = position;
        }
        let done = self.unset_field(draft, Place::of(&fields[position]), path, node);
        if is_outermost {
            self.defer_if_waiting(draft, faults);
        }
        done.and(Some(position))
    }

    /// Unsets a field, or the part of it that the rest of `path` names.
    pub(super) fn unset_field(
        &mut self,
        draft: &mut Draft,
        place: Place<'_>,
        path: &str,
        node: &Node<'_>,
    ) -> Option<()> {
        if let (_, Some(rest)) = split(path) {
            self.start_from_default(draft, place);
            return self.unset_inside(draft, place, rest, node);
        }
        let is_absent = matches!(draft, Draft::Missing) && place.ty.empty().is_none();
        if is_absent && place.field.is_some_and(Field::is_required) {
            return self.nothing_to_unset(path, node.span);
        }
        *draft = Draft::Missing;
        Some(())
    }

    fn unset_inside(
        &mut self,
        draft: &mut Draft,
        place: Place<'_>,
        path: &str,
        node: &Node<'_>,
    ) -> Option<()> {
        let ty = place.ty.required();
        draft.open();
        match (draft, ty) {
            (Draft::Broken, _) => None,
            (Draft::Deferred, _) => Some(()),
            (Draft::Record(drafts, _), Type::Struct(_)) => {
                self.unset(drafts, ty, path, node).map(drop)
            }
            (Draft::Record(drafts, _), Type::Tuple(_) | Type::Array(..)) => {
                let (name, rest) = split(path);
                let part = name.parse().ok().and_then(|position: usize| {
                    Some((drafts.get_mut(position)?, *place.positions().get(position)?))
                });
                match (part, rest) {
                    (Some((draft, place)), Some(rest)) => {
                        self.unset_inside(draft, place, rest, node)
                    }
                    (Some((draft, place)), None) if place.ty.empty().is_some() => {
                        *draft = Draft::Missing;
                        Some(())
                    }
                    _ => self.nothing_to_unset(path, node.span),
                }
            }
            (Draft::Keyed(slots, _), Type::Map(key_ty, value_ty)) => {
                // A key of text may itself have dots.
                let is_whole =
                    slots.iter().any(|slot| matches!(&slot.key, Value::Str(key) if **key == *path));
                let (name, rest) = if is_whole { (path, None) } else { split(path) };
                let key = self.map_key(name, node.span_of(name), key_ty)?;
                match (slots.iter().position(|slot| slot.key == key), rest) {
                    (None, _) => self.nothing_to_unset(path, node.span),
                    (Some(position), None) => {
                        slots.remove(position);
                        Some(())
                    }
                    (Some(position), Some(rest)) => self.unset_inside(
                        &mut slots[position].value,
                        place.element(value_ty),
                        rest,
                        node,
                    ),
                }
            }
            (Draft::Variant(position, payload, _), Type::Enum(id)) => {
                let (name, rest) = split(path);
                match (place.payload(&self.pack[*id].variants[*position]), rest) {
                    (Some(inside), Some(rest))
                        if lookup::find(
                            self.pack,
                            place.ty.required(),
                            name,
                            node.span_of(name),
                            self.report,
                        ) == Some(*position) =>
                    {
                        self.unset_inside(payload, inside, rest, node)
                    }
                    _ => self.nothing_to_unset(path, node.span),
                }
            }
            _ => self.nothing_to_unset(path, node.span),
        }
    }

    fn nothing_to_unset<T>(&mut self, path: &str, span: Span) -> Option<T> {
        self.idle_edit(span, format!("there is no inherited or default `{path}` to unset"));
        None
    }
}
