//! Checking a draft once its last edit is in.

use std::sync::Arc;

use super::draft::Slot;
use super::{Draft, Editor, Place};
use crate::diagnostic::{Code, Diagnostic, Fix};
use crate::model::{Field, Type, Value};
use crate::source::Span;

/// Whether required fields must be there.
#[derive(Clone, Copy, PartialEq)]
pub enum Completeness {
    Whole,
    /// A template, whose heirs may add the rest.
    Partial,
}

impl Editor<'_> {
    /// The value of the draft of a whole field or constant, which belongs to the thing at `span`.
    pub fn finish_whole(
        &mut self,
        draft: &mut Draft,
        place: Place<'_>,
        span: Span,
    ) -> Option<Value> {
        self.finish(draft, place, span, Completeness::Whole)
            .filter(|value| self.fits_nesting(value, span))
    }

    /// The value of a draft that belongs to the thing at `span`. A part with a fault is left
    /// broken, so that no heir reports it again. A partial draft may have no value and no fault.
    pub fn finish(
        &mut self,
        draft: &mut Draft,
        place: Place<'_>,
        span: Span,
        completeness: Completeness,
    ) -> Option<Value> {
        let value = match (&mut *draft, place.ty.required()) {
            (Draft::Deferred, _) => {
                self.is_waiting = true;
                None
            }
            (Draft::Missing, _) => match place.field {
                Some(field @ Field { default_span: Some(written), .. }) if field.varies() => self
                    .within_default(*written, |this| {
                        let mut draft = this.computed_default(field);
                        this.finish(&mut draft, Place { field: None, ..place }, span, completeness)
                    }),
                Some(field) => field.default.clone().filter(|default| self.spend_on(default, span)),
                None => place.ty.empty(),
            },
            (Draft::Plain(value, span), _) => self.plain(value, *span, None, place),
            (Draft::Sealed(value, span), _) => {
                self.finish_sealed(value, *span, place, completeness)
            }
            // As a mixin, a template may come to edit another value.
            (Draft::Edited(value, ..), _) if completeness == Completeness::Partial => {
                Some(value.clone())
            }
            (Draft::Edited(value, span, before), _) => {
                self.plain(value, *span, Some(*before), place)
            }
            (Draft::Variant(position, payload, span), Type::Enum(id)) => {
                let inside = place.payload(&self.pack[*id].variants[*position])?;
                Some(Value::Variant(
                    *position,
                    Some(Arc::new(self.finish(payload, inside, *span, completeness)?)),
                ))
            }
            (Draft::Record(drafts, span), ty @ Type::Struct(id)) => {
                let key = &self.pack[*id].key;
                let what = || format!("this `{key}`");
                Some(Value::Struct(
                    self.finish_fields(drafts, ty, (&what, *span), completeness)?.into(),
                ))
            }
            (Draft::Record(drafts, span), _) => {
                let mut values = Vec::with_capacity(drafts.len());
                for (draft, place) in drafts.iter_mut().zip(place.positions()) {
                    values.extend(self.finish(draft, place, *span, completeness));
                }
                (values.len() == drafts.len()).then(|| Value::Struct(values.into()))
            }
            (Draft::List(drafts, span), Type::List(ty)) => {
                let mut values = Vec::with_capacity(drafts.len());
                for draft in drafts.iter_mut() {
                    values.extend(self.finish(
                        draft,
                        place.element(ty),
                        *span,
                        Completeness::Whole,
                    ));
                }
                let fits = self.fits_length(drafts.len(), *span, place, completeness);
                (fits && values.len() == drafts.len()).then(|| Value::List(values.into()))
            }
            (Draft::Keyed(slots, span), Type::Set(_)) => {
                let members: Vec<Value> = slots
                    .iter()
                    .filter(|slot| self.is_present(&slot.key, slot.span))
                    .map(|slot| slot.key.clone())
                    .collect();
                let fits = self.fits_length(slots.len(), *span, place, completeness)
                    && self.spend(slots.len(), *span);
                (fits && members.len() == slots.len()).then(|| Value::Set(members.into()))
            }
            (Draft::Keyed(slots, span), Type::Map(key_ty, ty)) => {
                let key_place = place.part(key_ty, place.bounds.of_part(0));
                let mut pairs = Vec::with_capacity(slots.len());
                for slot in slots.iter_mut() {
                    let value =
                        self.finish(&mut slot.value, place.element(ty), slot.span, completeness);
                    pairs.extend(
                        value.and_then(|value| Some((self.finish_key(slot, key_place)?, value))),
                    );
                }
                let fits = self.fits_length(slots.len(), *span, place, completeness);
                (fits && pairs.len() == slots.len()).then(|| Value::Map(pairs.into()))
            }
            _ => None,
        };
        if value.is_none() {
            // What has no value is still copied to each heir.
            self.spend(1, span);
            if matches!(draft, Draft::Plain(..) | Draft::Edited(..) | Draft::List(..)) {
                *draft = Draft::Broken;
            }
        }
        value
    }

    /// The values of the fields of a struct or entry. `owner` names it and gives its place.
    /// An entry's deferred fields are [`Value::None`].
    pub fn finish_fields(
        &mut self,
        drafts: &mut [Draft],
        ty: &Type,
        owner: (&dyn Fn() -> String, Span),
        completeness: Completeness,
    ) -> Option<Vec<Value>> {
        let fields = self.pack.fields(ty)?;
        let (mut values, mut is_sound) = (vec![Value::None; drafts.len()], true);
        let (mut missing, mut late): (Vec<&Field>, Vec<usize>) = Default::default();
        for (position, (draft, field)) in drafts.iter_mut().zip(fields.iter()).enumerate() {
            let is_missing = matches!(draft, Draft::Missing);
            if field.is_required() && is_missing && completeness == Completeness::Whole {
                missing.push(field);
                *draft = Draft::Broken;
            }
            if matches!(ty, Type::Struct(_))
                && (field.is_computed() || is_missing && field.varies())
            {
                late.push(position);
                continue;
            }
            let faults = self.report.diagnostics().len();
            let mut value = self.finish(draft, Place::of(field), owner.1, completeness);
            if let Type::Entry(_) = ty {
                value = value.filter(|value| self.fits_nesting(value, owner.1));
                self.defer_if_waiting(draft, faults);
            }
            match value {
                Some(value) => values[position] = value,
                None => is_sound &= matches!((&*draft, ty), (Draft::Deferred, Type::Entry(_))),
            }
        }
        // A struct's own formulas come last, since they read its other fields.
        for position in late {
            if is_sound {
                let outer = self.record.replace(Value::Struct(values[..].into()));
                let place = Place::of(&fields[position]);
                let value = self.finish(&mut Draft::Missing, place, owner.1, completeness);
                (self.record, is_sound) = (outer, value.is_some());
                values[position] = value.unwrap_or(Value::None);
            }
        }
        if let [first, ..] = missing[..] {
            let names: Vec<&str> = missing.iter().map(|field| field.key.as_str()).collect();
            let message = format!("{} lacks `{}`", owner.0(), names.join("`, `"));
            self.report
                .add(Code::MissingKey, owner.1, message)
                .related(first.span, "declared here, with no default")
                .fix(Fix::AddFields(missing.iter().map(|field| field.span).collect()));
        }
        (self.spend(1, owner.1) && is_sound).then_some(values)
    }

    /// The value of a part of a formula's result or of a default. A struct or enum value is the
    /// same wherever it stands, and so is checked once.
    fn finish_sealed(
        &mut self,
        value: &Value,
        span: Span,
        place: Place<'_>,
        completeness: Completeness,
    ) -> Option<Value> {
        let address = match (value, place.ty.required()) {
            _ if self.budget.is_spent() => return None,
            (Value::Struct(parts), Type::Struct(_)) => Some(parts.as_ptr().addr()),
            (Value::Variant(_, Some(payload)), _) => Some(Arc::as_ptr(payload).addr()),
            _ => None,
        };
        if let Some((_, finished)) = address.and_then(|address| self.finished.get(&address)) {
            return finished.clone();
        }
        let finished = self.finish(&mut Draft::of(value, span), place, span, completeness);
        self.finished.extend(address.map(|address| (address, (value.clone(), finished.clone()))));
        finished
    }

    /// The key of a map, whose faults must not read as those of the map itself.
    fn finish_key(&mut self, slot: &Slot, place: Place<'_>) -> Option<Value> {
        let faults = self.report.diagnostics().len();
        let key = self.plain(&slot.key, slot.span, None, place);
        for fault in self.report.diagnostics_mut().iter_mut().skip(faults) {
            if fault.code == Code::OutOfBounds {
                fault.message.insert_str(0, "a key of ");
            }
        }
        key
    }

    /// Reports a reference to a template, or to what a patch removed.
    fn is_present(&mut self, value: &Value, span: Span) -> bool {
        let (Value::Entry(position) | Value::Variant(position, _)) = value else { return true };
        let Some(absent) = self.removed.at(*position) else { return true };
        absent.report(span, self.report);
        false
    }

    fn plain(
        &mut self,
        value: &Value,
        span: Span,
        before: Option<Span>,
        place: Place<'_>,
    ) -> Option<Value> {
        if let Some(fault) = self.out_of_bounds(value, span, place) {
            if let Some(before) = before {
                fault.label("the result of this edit").related(before, "the value that it acts on");
            }
            return None;
        }
        let fits = match value {
            Value::Str(path)
                if *place.ty.required() == Type::Path
                    && !crate::resolve::assets::is_present(
                        path,
                        (span, self.pack.sources.layer(span)),
                        place.bounds.assets.as_deref(),
                        self.report,
                    ) =>
            {
                false
            }
            Value::Str(text) => {
                self.fits_length(text.chars().count(), span, place, Completeness::Whole)
                    && self.fits_pattern(text, span, place)
            }
            Value::Dice(dice) => super::scalar::are_few(dice, span, self.report),
            _ => true,
        };
        (fits && self.is_present(value, span) && self.spend_on(value, span))
            .then(|| crate::resolve::assets::as_on_disk(value, place.bounds))
    }

    fn out_of_bounds(
        &mut self,
        value: &Value,
        span: Span,
        place: Place<'_>,
    ) -> Option<&mut Diagnostic> {
        let (ty, bounds) = (place.ty.required(), place.bounds);
        let (least, most) = match (value, ty) {
            (Value::Int(int), Type::Int(width)) if !width.range().contains(*int) => {
                let (name, ty) = (place.name, self.pack.type_text(ty));
                let message = format!("`{name}` is {int}, and `{ty}` holds only {}", width.range());
                return Some(
                    self.report
                        .add(Code::OutOfBounds, span, message)
                        .related(place.declared, "declared here"),
                );
            }
            (Value::Dice(dice), _) => {
                (&Value::Int((*dice).min().into()), &Value::Int((*dice).max().into()))
            }
            _ => (value, value),
        };
        let (found, side, bound) = match (&bounds.min, &bounds.max) {
            (Some(min), _) if least < min => (least, "below its `min`", min),
            (_, Some(max)) if most > max => (most, "above its `max`", max),
            _ => return None,
        };
        let verb = if *ty == Type::Dice { "can roll" } else { "is" };
        let [found, bound] = [found, bound].map(|number| self.pack.value_text(number, ty));
        let message = format!("`{}` {verb} {found}, {side} of {bound}", place.name);
        Some(
            self.report
                .add(Code::OutOfBounds, span, message)
                .related(place.declared, "declared here"),
        )
    }

    fn fits_pattern(&mut self, text: &str, span: Span, place: Place<'_>) -> bool {
        let Some(pattern) = place.bounds.pattern.as_ref().filter(|pattern| !pattern.fits(text))
        else {
            return true;
        };
        let message = format!("`{}` doesn't match its pattern, `{}`", place.name, pattern.as_str());
        self.report.add(Code::OutOfBounds, span, message).related(place.declared, "declared here");
        false
    }

    fn fits_length(
        &mut self,
        len: usize,
        span: Span,
        place: Place<'_>,
        completeness: Completeness,
    ) -> bool {
        let limit = match (place.bounds.min_len, place.bounds.max_len) {
            _ if !place.outermost => return true,
            (Some(min), _) if len < min && completeness == Completeness::Whole => {
                format!("at least {min}")
            }
            (_, Some(max)) if len > max => format!("at most {max}"),
            _ => return true,
        };
        let message = format!("`{}` has a length of {len}, and must have {limit}", place.name);
        self.report.add(Code::OutOfBounds, span, message).related(place.declared, "declared here");
        false
    }
}
