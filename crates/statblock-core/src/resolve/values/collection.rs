//! Lists, sets and maps.

use std::collections::HashMap;

use super::draft::Slot;
use super::{Draft, Editor, Place};
use crate::diagnostic::Code;
use crate::model::{Type, Value};
use crate::resolve::form::Form;
use crate::resolve::lookup;
use crate::source::Span;
use crate::syntax::keys::{self, Keys};
use crate::syntax::{Kind, Node};

fn search(slots: &[Slot], key: &Value) -> Result<usize, usize> {
    slots.binary_search_by(|slot| slot.key.cmp(key))
}

fn by_key(a: &Slot, b: &Slot) -> std::cmp::Ordering {
    a.key.cmp(&b.key)
}

impl Editor<'_> {
    fn array<'n, 's>(&mut self, node: &'n Node<'s>) -> Option<&'n [Node<'s>]> {
        if let Kind::Array(elements) = &node.kind {
            return Some(elements);
        }
        node.mismatch("a list", self.report)?.help("put it in `[ ]`");
        None
    }

    pub(super) fn elements(&mut self, node: &Node<'_>, element: Place<'_>) -> Option<Vec<Draft>> {
        if let Some(result) = self.formula(node, &Type::List(Box::new(element.ty.clone()))) {
            return Some(
                result?.elements().iter().map(|element| Draft::part(element, node.span)).collect(),
            );
        }
        self.refuse_lone_tuple(node, element.ty)?;
        let read = |node| {
            let mut draft = Draft::Missing;
            self.apply(&mut draft, node, element);
            draft
        };
        Some(match &node.kind {
            Kind::Array(elements) => elements.iter().map(read).collect::<Vec<_>>(),
            _ => return self.array(node).map(|_| Vec::new()),
        })
    }

    /// The members in an array, in order of value. After a fault in one, there are none.
    pub(super) fn members(&mut self, node: &Node<'_>, ty: &Type) -> Option<Vec<Slot>> {
        if let Some(result) = self.formula(node, &Type::Set(Box::new(ty.clone()))) {
            let slot =
                |key: &Value| Slot { key: key.clone(), span: node.span, value: Draft::Missing };
            return Some(result?.elements().iter().map(slot).collect());
        }
        let nodes = self.array(node)?;
        let mut slots = Vec::with_capacity(nodes.len());
        for node in nodes {
            slots.extend(self.scalar(node, ty).map(|key| Slot {
                key,
                span: node.span,
                value: Draft::Missing,
            }));
        }
        let sound = slots.len() == nodes.len();
        self.sort_and_drop_repeats(&mut slots, ty);
        sound.then_some(slots)
    }

    fn sort_and_drop_repeats(&mut self, slots: &mut Vec<Slot>, ty: &Type) {
        slots.sort_by(by_key);
        slots.dedup_by(|again, first| {
            if again.key == first.key {
                let what = format!("`{}`", self.key_text(&again.key, ty));
                self.report.duplicate(&what, again.span, first.span);
            }
            again.key == first.key
        });
    }

    /// A member or key, which may be one that a patch removed.
    pub(super) fn key_text(&self, key: &Value, ty: &Type) -> String {
        match key {
            Value::Entry(position) | Value::Variant(position, _)
                if let Some(absent) = self.removed.at(*position) =>
            {
                absent.key.clone()
            }
            _ => self.pack.value_text(key, ty),
        }
    }

    /// The keys of an edit, if it has any and all are known.
    pub(super) fn edit_form<'n>(&mut self, kind: &Keys, node: &'n Node<'n>) -> Option<Form<'n>> {
        let (what, keys) = (kind.what, &kind.names(false)[..]);
        if let [first, ..] = node.pairs()
            && node.pairs().iter().all(|pair| {
                !keys.contains(&pair.key())
                    && crate::name::closest(pair.key(), keys.iter().copied()).is_none()
            })
        {
            let help = format!("write the value itself, or an edit with `{}`", keys.join("` or `"));
            self.report
                .add(
                    Code::UnknownKey,
                    first.span,
                    format!("`{}` is not a key of {what}", first.written),
                )
                .help(help);
            return None;
        }
        let form = Form::of(kind, node, self.report);
        if node.pairs().is_empty() {
            form.one_of(keys, self.report)?;
        }
        (!form.is_damaged()).then_some(form)
    }

    fn stale_edit(&mut self, span: Span, message: String, before: (Span, &str)) {
        self.idle_edit(span, message).related(before.0, before.1);
    }

    pub(super) fn edit_list(
        &mut self,
        draft: &mut Draft,
        node: &Node<'_>,
        place: Place<'_>,
        ty: &Type,
    ) -> Option<()> {
        let form = self.edit_form(&keys::LIST_EDIT, node)?;
        let element = place.element(ty);
        let [removed, front, back] = ["remove", "prepend", "add"]
            .map(|key| form.get(key).map_or(Some(Vec::new()), |part| self.elements(part, element)));
        let (list, span) = match draft {
            Draft::List(list, span) => (list, span),
            Draft::Missing => return self.nothing_to_edit(node.span, place),
            _ => return None,
        };
        if let Some(nodes) = form.get("remove") {
            let mut places: HashMap<Value, Vec<usize>> = HashMap::new();
            for (position, draft) in list.iter().enumerate().rev() {
                places.entry(self.snapshot(draft, element)).or_default().push(position);
            }
            let is_sound = list.iter().all(Draft::is_sound);
            // A formula stands for all of them.
            for (unwanted, node) in removed?.iter().zip(nodes.one_or_many().iter().cycle()) {
                if self.removed.is_agreed(node.span) {
                    continue;
                }
                let value = self.snapshot(unwanted, element);
                if let Some(position) = places.get_mut(&value).and_then(Vec::pop) {
                    list[position] = Draft::Missing;
                } else if is_sound && unwanted.is_sound() {
                    self.stale_edit(
                        node.span,
                        format!("`{}` has no such element to remove", place.name),
                        (*span, "its value comes from here"),
                    );
                }
            }
        }
        list.retain(|element| !matches!(element, Draft::Missing));
        list.splice(..0, front?);
        list.extend(back?);
        *span = node.span;
        Some(())
    }

    pub(super) fn edit_set(
        &mut self,
        draft: &mut Draft,
        node: &Node<'_>,
        place: Place<'_>,
        ty: &Type,
    ) -> Option<()> {
        let form = self.edit_form(&keys::SET_EDIT, node)?;
        let [removed, added] = ["remove", "add"]
            .map(|key| form.get(key).map_or(Some(Vec::new()), |part| self.members(part, ty)));
        let (slots, span) = match draft {
            Draft::Keyed(slots, span) => (slots, span),
            Draft::Missing => return self.nothing_to_edit(node.span, place),
            _ => return None,
        };
        let (removed, added) = (removed?, added?);
        for slot in &removed {
            match search(slots, &slot.key) {
                Ok(_) => {}
                Err(_) => {
                    let message = format!(
                        "`{}` has no `{}` to remove",
                        place.name,
                        self.key_text(&slot.key, ty)
                    );
                    self.stale_edit(slot.span, message, (*span, "its value comes from here"));
                }
            }
        }
        slots.retain(|slot| search(&removed, &slot.key).is_err());
        let mut new = Vec::new();
        for slot in added {
            match search(slots, &slot.key) {
                Err(_) => new.push(slot),
                Ok(position) => {
                    let message =
                        format!("`{}` already has `{}`", place.name, self.key_text(&slot.key, ty));
                    self.stale_edit(
                        slot.span,
                        message,
                        (slots[position].span, "it comes from here"),
                    );
                }
            }
        }
        slots.append(&mut new);
        slots.sort_by(by_key);
        *span = node.span;
        Some(())
    }

    /// A key of a map, as written.
    pub(super) fn map_key(&mut self, written: &str, span: Span, ty: &Type) -> Option<Value> {
        match ty {
            Type::Str => Some(Value::Str(written.into())),
            Type::Int(_) => lookup::integer_key(written, span, self.report),
            _ => self.named(written, span, ty),
        }
    }

    pub(super) fn merge_map(
        &mut self,
        draft: &mut Draft,
        node: &Node<'_>,
        key_ty: &Type,
        element: Place<'_>,
    ) -> Option<()> {
        let before = match std::mem::take(draft) {
            Draft::Keyed(slots, _) => slots,
            Draft::Missing => Vec::new(),
            _ => return None,
        };
        let (mut slots, mut is_sound) = (Vec::new(), true);
        for pair in node.pairs() {
            let Some(key) = self.map_key(&pair.written, pair.span, key_ty) else {
                is_sound = false;
                continue;
            };
            let mut value = search(&before, &key)
                .map_or(Draft::Missing, |position| before[position].value.clone());
            self.apply(&mut value, &pair.value, element);
            if !value.is_untouched_by(&pair.value) {
                slots.push(Slot { key, span: pair.span, value });
            }
        }
        self.sort_and_drop_repeats(&mut slots, key_ty);
        slots.extend(before);
        slots.sort_by(by_key);
        slots.dedup_by(|old, new| old.key == new.key);
        *draft = Draft::Keyed(slots, node.span);
        is_sound.then_some(())
    }
}
