//! Changes to the fields of a struct or table.

use statblock_core::compare::{Pairing, Side, past_field};
use statblock_core::model::{Field, Fields, FormulaRole, Model, Type, Value};
use statblock_inspect::provenance::{default_span, one_line};
use statblock_inspect::types_in;

use super::change::{Break, Change, Shown, Subject};
use super::formulas::{declared, is_declared_alike};
use super::values;

/// The struct or table that has the fields.
pub struct Owner<'a> {
    pub path: &'a str,
    /// Whether a rule takes it, so that code has to write out every field.
    pub is_built_by_code: bool,
    /// Whether the generated impls of serde save and load it.
    pub is_saved: bool,
}

pub fn compare(
    pairing: &Pairing,
    owner: &Owner,
    old: &Fields,
    new: &Fields,
    changes: &mut Vec<Change>,
) {
    let had_floats = holds_floats(pairing.old.pack, old.iter().map(|field| &field.ty));
    let show = |side: &Side, field: &Field| {
        let ty = side.pack.type_text(&field.ty);
        let text = match field.default.as_ref().filter(|_| field.default_span.is_some()) {
            _ if let Some(formula) = &field.formula => {
                format!("{ty} = {}", one_line(&formula.text))
            }
            Some(default) => format!(
                "{ty} = {}",
                Shown::value(side, default_span(field), default, &field.ty).text
            ),
            None => ty.clone(),
        };
        Shown { json: ty.into(), text }
    };
    let path = |field: &Field| format!("{}.fields.{}", owner.path, field.key);
    let mut is_kept = vec![false; old.len()];
    for field in new.iter() {
        if let Some(past) = past_field(old, field) {
            is_kept[past] = true;
            compare_names(&path(field), &old[past], field, changes);
            compare_field(pairing, &path(field), &old[past], field, changes);
            continue;
        }
        let breaks = [
            (owner.is_built_by_code, Break::Literal),
            (!had_floats && holds_floats(pairing.new.pack, [&field.ty]), Break::Floats),
            (owner.is_saved && field.default.is_none(), Break::NoDefault),
        ];
        let breaks = breaks.into_iter().find_map(|(applies, kind)| applies.then_some(kind));
        let added = Change::added(Subject::Schema, path(field), show(&pairing.new, field));
        changes.push(added.breaking(breaks));
    }
    for (field, _) in old.iter().zip(is_kept).filter(|(_, is_kept)| !is_kept) {
        let removed = Change::removed(Subject::Schema, path(field), show(&pairing.old, field));
        changes.push(removed.breaking(Some(Break::FieldGone)));
    }
}

/// Adds a field's new name, and the former names that came or went besides.
fn compare_names(path: &str, old: &Field, new: &Field, changes: &mut Vec<Change>) {
    if old.key != new.key {
        let renamed = Change::renamed(Subject::Schema, path.to_owned(), &old.key, &new.key);
        changes.push(renamed.breaking(Some(Break::FieldName)));
    }
    let lone = |one: &Field, other: &Field| -> Vec<Shown> {
        one.was
            .iter()
            .filter(|name| **name != other.key && !other.was.contains(name))
            .map(Shown::word)
            .collect()
    };
    for former in lone(old, new) {
        changes.push(
            Change::removed(Subject::Schema, format!("{path}.was"), former)
                .breaking(Some(Break::FormerKeyGone)),
        );
    }
    changes.extend(
        lone(new, old)
            .into_iter()
            .map(|former| Change::added(Subject::Schema, format!("{path}.was"), former)),
    );
}

fn compare_field(
    pairing: &Pairing,
    path: &str,
    old: &Field,
    new: &Field,
    changes: &mut Vec<Change>,
) {
    changes.extend(Change::of_about(path, &old.about, &new.about));
    let retyped = retyped(pairing, Subject::Schema, path, &old.ty, &new.ty);
    // The empty default that comes and goes with a type is no change of its own.
    let is_implied = retyped.is_some() && old.default_span.is_none() && new.default_span.is_none();
    changes.extend(retyped);

    let is_reformulated = !is_declared_alike(old, new);
    for (key, role) in [("default", FormulaRole::Default), ("value", FormulaRole::Value)] {
        let shown = |side: &Side, field: &Field| match (declared(field, role), &field.default) {
            (Some(text), _) => Some(Shown::word(format!("= {}", one_line(text)))),
            (None, Some(value)) if role == FormulaRole::Default && field.formula.is_none() => {
                field.default_span.map(|span| Shown::value(side, span, value, &field.ty))
            }
            _ => None,
        };
        let (was, now) = (shown(&pairing.old, old), shown(&pairing.new, new));
        if is_reformulated && (was.is_some() || now.is_some()) {
            changes.push(Change::between(Subject::Schema, format!("{path}.{key}"), was, now));
        }
    }

    let length = |length: Option<usize>| length.map(|length| Value::Int(length as i128));
    let settings = |field: &Field| {
        let assets = field.bounds.assets.as_deref();
        let number = match field.ty.innermost() {
            Type::Dice => Type::INT,
            other => other.clone(),
        };
        [
            (
                "default",
                field.default.clone().filter(|_| !is_implied && !is_reformulated),
                field.ty.clone(),
            ),
            ("min", field.bounds.min.clone(), number.clone()),
            ("max", field.bounds.max.clone(), number),
            ("min_len", length(field.bounds.min_len), Type::INT),
            ("max_len", length(field.bounds.max_len), Type::INT),
            ("under", assets.map(|assets| Value::Str(assets.under.as_str().into())), Type::Str),
            (
                "extensions",
                assets.map(|assets| Value::Str(assets.extensions.join(", ").into())),
                Type::Str,
            ),
        ]
    };
    for ((key, was, old_ty), (_, now, ty)) in settings(old).iter().zip(&settings(new)) {
        if was.is_some() || now.is_some() {
            let sides = (was.as_ref().zip(Some(old_ty)), now.as_ref().zip(Some(ty)));
            let spans = (default_span(old), default_span(new));
            values::compare(
                pairing,
                Subject::Schema,
                &format!("{path}.{key}"),
                spans,
                sides,
                changes,
            );
        }
    }
    if old.unique != new.unique {
        let (was, now) = (Shown::json(old.unique.into()), Shown::json(new.unique.into()));
        let change = Change::changed(Subject::Schema, format!("{path}.unique"), was, now);
        changes.push(change.breaking(old.unique.then_some(Break::Lookup)));
    }
}

pub fn holds_floats<'a>(pack: &Model, types: impl IntoIterator<Item = &'a Type>) -> bool {
    types.into_iter().any(|ty| types_in(pack, ty).iter().any(|ty| matches!(ty, Type::Float(_))))
}

/// The change from one type to another, unless they are the same.
pub fn retyped(
    pairing: &Pairing,
    subject: Subject,
    path: &str,
    old: &Type,
    new: &Type,
) -> Option<Change> {
    (!pairing.same_type(old, new)).then(|| {
        let (was, now) = (pairing.old.pack.type_text(old), pairing.new.pack.type_text(new));
        Change::changed(subject, format!("{path}.type"), Shown::word(was), Shown::word(now))
            .breaking(Some(Break::Type))
    })
}
