//! Applying a TOML value to a draft, as its type directs.

use super::{Draft, Editor, Place};
use crate::diagnostic::Code;
use crate::index::PhraseKind;
use crate::model::{Action, EnumId, Type, Value};
use crate::resolve::lookup;
use crate::source::Span;
use crate::syntax::{Kind, Node, Pair, keys};

impl Editor<'_> {
    /// Replaces, merges into or edits `draft`.
    pub fn apply(&mut self, draft: &mut Draft, node: &Node<'_>, place: Place<'_>) -> Action {
        let ty = place.ty.required();
        self.report.meanings.phrase(node.span, PhraseKind::Value, place.ty);
        if let Some(result) = self.formula(node, place.ty) {
            *draft = result.map_or(Draft::Broken, |value| Draft::of(&value, node.span));
            return Action::Set;
        }
        if let Type::Enum(id) = ty
            && self.refuse_foreign_variant(node, *id).is_none()
        {
            *draft = Draft::Broken;
            return Action::Set;
        }
        let Kind::Table(table) = &node.kind else {
            *draft = self.whole(node, ty, place).unwrap_or(Draft::Broken);
            return Action::Set;
        };
        self.start_from_default(draft, place);
        let had_value = match draft {
            Draft::Missing => false,
            Draft::Deferred => return Action::Edit,
            Draft::Keyed(slots, _) => !slots.is_empty() || !matches!(ty, Type::Map(..)),
            _ => true,
        };
        let applied = match ty {
            // An enum may be plain only because a fault has lost it the value that is named here.
            Type::Enum(id)
                if !self.pack[*id].is_plain()
                    || table.pairs.iter().any(|pair| self.report.is_excused(pair.key())) =>
            {
                return self.variant(draft, node, *id, place);
            }
            Type::Struct(id) => {
                if let Draft::Missing = draft {
                    *draft = self.blank_record(self.pack[*id].fields.len(), node.span);
                }
                if let Draft::Record(drafts, span) = draft {
                    *span = node.span;
                    self.merge(drafts, ty, &table.pairs, &mut |_, _, _| {});
                }
                Some(())
            }
            Type::Tuple(_) | Type::Array(..) => self.edit_tuple(draft, node, place),
            Type::Map(key, value) => self.merge_map(draft, node, key, place.element(value)),
            _ if ty.takes_sums() => self.edit_number(draft, node, place),
            Type::List(element) => self.edit_list(draft, node, place, element),
            Type::Set(member) => self.edit_set(draft, node, place, member),
            _ => self.scalar(node, ty).map(drop),
        };
        if applied.is_none() {
            *draft = Draft::Broken;
        }
        if had_value { Action::Edit } else { Action::Set }
    }

    /// A value that is not written as a table, and so replaces what was there.
    fn whole(&mut self, node: &Node<'_>, ty: &Type, place: Place<'_>) -> Option<Draft> {
        match ty {
            Type::List(element) => {
                Some(Draft::List(self.elements(node, place.element(element))?, node.span))
            }
            Type::Set(member) => Some(Draft::Keyed(self.members(node, member)?, node.span)),
            Type::Tuple(_) | Type::Array(..) => self.tuple(node, place),
            Type::Struct(_) | Type::Map(..) => {
                node.mismatch(&format!("a table for `{}`", self.pack.type_text(ty)), self.report);
                None
            }
            _ => {
                let value = self.scalar(node, ty)?;
                if let (Type::Enum(id), Value::Variant(position, _)) = (ty, &value)
                    && let Some(variant) = self.pack[*id].variants.get(*position)
                    && let Some(payload) = &variant.payload
                {
                    if payload.is_option() {
                        return Some(Draft::Variant(*position, Box::default(), node.span));
                    }
                    if let (true, Some(fields)) =
                        (self.pack.is_inline(payload), self.pack.fields(payload))
                    {
                        let fields = Box::new(self.blank_record(fields.len(), node.span));
                        return Some(Draft::Variant(*position, fields, node.span));
                    }
                    let message =
                        format!("`{}` needs its `{}`", variant.key, self.pack.type_text(payload));
                    self.report
                        .add(Code::WrongType, node.span, message)
                        .help(format!("write `{{ {} = … }}`", variant.key));
                    return None;
                }
                Some(Draft::Plain(value, node.span))
            }
        }
    }

    /// `{ name = payload }`, which merges into the payload of the same value and replaces any other.
    fn variant(
        &mut self,
        draft: &mut Draft,
        node: &Node<'_>,
        id: EnumId,
        place: Place<'_>,
    ) -> Action {
        let mut before = std::mem::replace(draft, Draft::Broken);
        let [pair] = node.pairs() else {
            let message = format!(
                "expected one value of `{}`, found a table of {} keys",
                self.pack[id].key,
                node.pairs().len()
            );
            self.report.add(Code::WrongType, node.span, message);
            return Action::Set;
        };
        let Some(Value::Variant(position, _)) =
            self.named(&pair.written, pair.span, &Type::Enum(id))
        else {
            return Action::Set;
        };
        let Some(variant) = self.pack[id].variants.get(position) else {
            *draft = Draft::Plain(Value::Variant(position, None), pair.span);
            return Action::Set;
        };
        let Some(inside) = place.payload(variant) else {
            let message = format!("`{}` carries nothing", variant.key);
            self.report
                .add(Code::WrongType, pair.value.span, message)
                .help(format!("write just \"{}\"", variant.key));
            return Action::Set;
        };
        let mut payload = match &mut before {
            Draft::Variant(same, payload, _) if *same == position => std::mem::take(payload),
            Draft::Broken => Box::new(Draft::Broken),
            _ => Box::default(),
        };
        let action = self.apply(&mut payload, &pair.value, inside);
        *draft = if payload.is_untouched_by(&pair.value) {
            before
        } else {
            Draft::Variant(position, payload, node.span)
        };
        action
    }

    /// Applies `pairs` to the fields of a struct or entry, and tells `applied` of each. An entry's
    /// own keys, such as `like`, are passed over.
    pub fn merge<'n>(
        &mut self,
        drafts: &mut [Draft],
        owner: &Type,
        pairs: &'n [Pair<'n>],
        applied: &mut dyn FnMut(usize, &'n Pair<'n>, Action),
    ) {
        let pack = self.pack;
        let Some(fields) = pack.fields(owner) else { return };
        let (mut given, mut unknown) = (vec![None; fields.len()], Vec::new());
        for pair in pairs {
            let key = pair.key();
            let Some(position) = lookup::field(pack, owner, key, pair.span, self.report) else {
                let is_own_key = matches!(owner, Type::Entry(_)) && keys::ENTRY.get(key).is_some();
                if !is_own_key
                    && lookup::rule_field(pack, owner, key, pair.span, self.report).is_none()
                    && !self.removed.had_field(pack, owner, key, pair.span, self.report)
                {
                    unknown.push(pair);
                }
                continue;
            };
            if let Some(first) = given[position].replace(pair.span) {
                self.report.duplicate(&format!("`{key}`"), pair.span, first);
                continue;
            }
            if !self.is_settable(&fields[position], pair.span) {
                continue;
            }
            let (draft, faults) = (&mut drafts[position], self.report.diagnostics().len());
            if let Type::Entry(_) = owner {
                self.outer_field = position;
            }
            let action = self.apply(draft, &pair.value, Place::of(&fields[position]));
            if let Type::Entry(_) = owner {
                self.defer_if_waiting(draft, faults);
            }
            applied(position, pair, action);
        }
        for pair in unknown {
            self.unknown_field(drafts, owner, pair);
        }
    }

    /// Reports a key that is no field. The fields that it leaves without a value are not missing too.
    fn unknown_field(&mut self, drafts: &mut [Draft], owner: &Type, pair: &Pair<'_>) {
        let is_excused = self.report.is_excused(&pair.written);
        let own_keys =
            if let Type::Entry(_) = owner { keys::ENTRY.names(false) } else { Vec::new() };
        let meant = lookup::report_unknown_field(
            self.pack,
            owner,
            (&pair.written, pair.span),
            &own_keys,
            self.report,
        );
        let mut lacking = Vec::new();
        for (draft, field) in drafts.iter_mut().zip(self.pack.field_list(owner)) {
            let is_lost = meant.map_or(field.is_required() && !is_excused, |meant| {
                [&field.key, "like", "abstract"].contains(&meant)
            });
            if is_lost && matches!(draft, Draft::Missing) {
                *draft = Draft::Broken;
                lacking.push(field.key.as_str());
            }
        }
        match (self.report.last().filter(|_| meant.is_none()), &lacking[..]) {
            (Some(fault), [only]) => {
                _ = fault.note(format!("`{only}` has no value yet")).suggest(pair.span, only)
            }
            (Some(fault), [_, ..]) => {
                _ = fault.note(format!("`{}` have no value yet", lacking.join("`, `")))
            }
            _ => {}
        }
    }

    /// Records an edit at `span` that has no value to act on.
    pub(super) fn nothing_to_edit(&mut self, span: Span, place: Place<'_>) -> Option<()> {
        let message =
            format!("`{}` has no inherited or default value for this edit to act on", place.name);
        self.idle_edit(span, message).help("write the value itself");
        self.doubts.is_some().then_some(())
    }
}
