//! Changes to the fields of a struct or table.

use statblock_compare::{Pairing, Side, past_field};
use statblock_core::model::{Field, Fields, FormulaRole, Model, Type};
use statblock_inspect::provenance::{default_span, one_line};
use statblock_inspect::types_in;

use super::change::{Break, Change, Shown, Subject};
use super::declarations::{self, Declared};
use super::formulas::{declared, is_declared_alike};
use super::values;

/// The struct or table that has the fields.
pub struct Owner<'a> {
    pub path: &'a str,
    /// Whether a rule takes it, so that code has to write out every field.
    pub is_built_by_code: bool,
    /// Whether the generated impls of serde save and load it.
    pub is_saved: bool,
    /// The circle of types that it is in, in the old version and the new.
    pub cycles: [Option<usize>; 2],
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
        let ty = Declared::field(field).text(side.pack);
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
            let types = [&old[past].ty, &field.ty];
            changes.extend(declarations::referred(pairing, &path(field), types, owner.cycles));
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
    let declarations = [old, new].map(Declared::field);
    let retyped = declarations::retyped(pairing, Subject::Schema, path, declarations);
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

    if !is_implied && !is_reformulated && (old.default.is_some() || new.default.is_some()) {
        let sides =
            (old.default.as_ref().zip(Some(&old.ty)), new.default.as_ref().zip(Some(&new.ty)));
        let spans = (default_span(old), default_span(new));
        values::compare(
            pairing,
            Subject::Schema,
            &format!("{path}.default"),
            spans,
            sides,
            changes,
        );
    }
    declarations::compare_limits(pairing, path, declarations, changes);
    if old.unique != new.unique {
        let (was, now) = (Shown::json(old.unique.into()), Shown::json(new.unique.into()));
        let change = Change::changed(Subject::Schema, format!("{path}.unique"), was, now);
        changes.push(change.breaking(old.unique.then_some(Break::Lookup)));
    }
}

pub fn holds_floats<'a>(pack: &Model, types: impl IntoIterator<Item = &'a Type>) -> bool {
    types.into_iter().any(|ty| types_in(pack, ty).iter().any(|ty| matches!(ty, Type::Float(_))))
}
