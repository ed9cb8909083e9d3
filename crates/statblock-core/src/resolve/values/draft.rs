//! A value while it is being edited.

use std::sync::Arc;

use super::{Editor, Place};
use crate::model::{Type, Value};
use crate::source::Span;
use crate::syntax::{Kind, Node};

/// A value that remembers where each part was written, and may lack parts.
#[derive(Clone, Debug, Default)]
pub enum Draft {
    /// Not given, so the default applies.
    #[default]
    Missing,
    /// Lost to a reported fault.
    Broken,
    /// Waiting for a formula, whatever edits follow.
    Deferred,
    /// A value with no parts.
    Plain(Value, Span),
    /// A finished value with parts, which are drafted only once they are edited or checked.
    Sealed(Value, Span),
    /// A number, the edit that made it, and where the number before that edit was written.
    Edited(Value, Span, Span),
    Variant(usize, Box<Draft>, Span),
    Record(Vec<Draft>, Span),
    List(Vec<Draft>, Span),
    /// A map, or a set with missing values, in order of key.
    Keyed(Vec<Slot>, Span),
}

/// A member of a set, or a key of a map with its value.
#[derive(Clone, Debug)]
pub struct Slot {
    pub key: Value,
    pub span: Span,
    pub value: Draft,
}

impl Draft {
    /// A finished value inside another, as if written at `span`.
    pub(super) fn part(value: &Value, span: Span) -> Self {
        match value {
            Value::Variant(_, Some(_))
            | Value::Struct(_)
            | Value::List(_)
            | Value::Set(_)
            | Value::Map(_) => Self::Sealed(value.clone(), span),
            _ => Self::of(value, span),
        }
    }

    /// Drafts the parts of a sealed value.
    pub(super) fn open(&mut self) {
        if let Self::Sealed(value, span) = self {
            *self = Self::of(value, *span);
        }
    }

    /// A finished value as if written at `span`.
    pub fn of(value: &Value, span: Span) -> Self {
        let all = |values: &[Value]| {
            values.iter().map(|value| Self::part(value, span)).collect::<Vec<_>>()
        };
        let slot = |key: &Value, value| Slot { key: key.clone(), span, value };
        match value {
            Value::None => Self::Missing,
            Value::Variant(position, Some(payload)) => {
                Self::Variant(*position, Box::new(Self::part(payload, span)), span)
            }
            Value::Struct(fields) => Self::Record(all(fields), span),
            Value::List(elements) => Self::List(all(elements), span),
            Value::Set(members) => Self::Keyed(
                members.iter().map(|key| slot(key, Self::Missing)).collect::<Vec<_>>(),
                span,
            ),
            Value::Map(pairs) => Self::Keyed(
                pairs
                    .iter()
                    .map(|(key, value)| slot(key, Self::part(value, span)))
                    .collect::<Vec<_>>(),
                span,
            ),
            plain => Self::Plain(plain.clone(), span),
        }
    }

    /// Whether `node`, which has just been applied, is an edit that found no value to act on.
    pub(super) fn is_untouched_by(&self, node: &Node<'_>) -> bool {
        matches!((self, &node.kind), (Self::Missing, Kind::Table(_)))
    }

    /// Whether no part is lost to a fault.
    pub fn is_sound(&self) -> bool {
        match self {
            Self::Broken | Self::Deferred => false,
            Self::Variant(_, payload, _) => payload.is_sound(),
            Self::Record(parts, _) | Self::List(parts, _) => parts.iter().all(Self::is_sound),
            Self::Keyed(slots, _) => slots.iter().all(|slot| slot.value.is_sound()),
            Self::Missing | Self::Plain(..) | Self::Sealed(..) | Self::Edited(..) => true,
        }
    }
}

impl Editor<'_> {
    /// Puts the default in place of a missing value, so that an edit has something to act on.
    pub(super) fn start_from_default(&mut self, draft: &mut Draft, place: Place<'_>) {
        draft.open();
        let (Draft::Missing, Some(field)) = (&*draft, place.field) else { return };
        *draft = match (field.default.clone().or(field.ty.empty()), field.default_span) {
            (_, Some(span)) if field.varies() => self
                .within_default(span, |this| Some(this.computed_default(field)))
                .unwrap_or(Draft::Broken),
            (_, Some(_)) if field.default.is_none() => Draft::Broken,
            (Some(default), span) => Draft::of(&default, span.unwrap_or(field.span)),
            (None, _) => Draft::Missing,
        };
    }

    /// A draft's value as it stands, unchecked, to compare it with another.
    pub fn snapshot(&self, draft: &Draft, place: Place<'_>) -> Value {
        match (draft, place.ty.required()) {
            (Draft::Plain(value, _) | Draft::Sealed(value, _) | Draft::Edited(value, ..), _) => {
                value.clone()
            }
            (Draft::Variant(position, payload, _), Type::Enum(id)) => {
                let inside = place.payload(&self.pack[*id].variants[*position]);
                Value::Variant(
                    *position,
                    inside.map(|inside| Arc::new(self.snapshot(payload, inside))),
                )
            }
            (Draft::Record(drafts, _), Type::Struct(id)) => {
                let fields = drafts.iter().zip(self.pack[*id].fields.iter());
                Value::Struct(
                    fields
                        .map(|(draft, field)| self.snapshot(draft, Place::of(field)))
                        .collect::<Vec<_>>()
                        .into(),
                )
            }
            (Draft::Record(drafts, _), _) => {
                let parts = drafts.iter().zip(place.positions());
                Value::Struct(parts.map(|(draft, place)| self.snapshot(draft, place)).collect())
            }
            (Draft::List(drafts, _), Type::List(ty)) => Value::List(
                drafts
                    .iter()
                    .map(|draft| self.snapshot(draft, place.element(ty)))
                    .collect::<Vec<_>>()
                    .into(),
            ),
            (Draft::Keyed(slots, _), Type::Map(_, ty)) => Value::Map(
                slots
                    .iter()
                    .map(|slot| (slot.key.clone(), self.snapshot(&slot.value, place.element(ty))))
                    .collect::<Vec<_>>()
                    .into(),
            ),
            (Draft::Keyed(slots, _), _) => {
                Value::Set(slots.iter().map(|slot| slot.key.clone()).collect::<Vec<_>>().into())
            }
            _ => place.field.and_then(|field| field.default.clone()).unwrap_or(Value::None),
        }
    }
}
