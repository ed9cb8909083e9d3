//! Changes to enums, structs, tables and constants.

use std::collections::{HashMap, HashSet};

use statblock_core::model::{
    Const, Enum, Field, Fields, FormulaRole, Pack, Struct, Table, Type, Value, Variant, Visibility,
};
use statblock_core::text::counted;

use super::change::{Break, Change, Detail, Edit, Shown, Subject};
use super::entries::Keys;
use super::formulas::{Computed, declared, is_declared_alike, moved_inputs};
use super::pairing::{Pair, Pairing, Side, by_key, past_field};
use super::values;
use statblock_inspect::provenance::{default_span, one_line};
use statblock_inspect::types_in;

pub fn compare(pairing: &Pairing, changes: &mut Vec<Change>) {
    let (old, new) = (pairing.old.pack, pairing.new.pack);
    for (key, pair) in by_key(&old.enums, &new.enums, |it| &it.key) {
        let path = format!("enum.{key}");
        let show = |Side { pack, .. }: &Side, it: &Enum| {
            let values: Vec<_> = it.variants.iter().map(|it| variant_text(pack, it)).collect();
            Shown { text: values.join(", "), json: values.into() }
        };
        if let Some((was, now)) = both(pairing, Subject::Schema, &path, pair, &show, changes) {
            changes.extend(Change::of_about(&path, &was.about, &now.about));
            compare_enum(pairing, &path, was, now, changes);
        }
    }
    let given = given_structs(old);
    for (key, pair) in by_key(&old.structs, &new.structs, |it| &it.key) {
        let path = format!("struct.{key}");
        let show = |Side { pack, .. }: &Side, it: &Struct| show_fields(pack, &it.fields);
        if let Some((was, now)) = both(pairing, Subject::Schema, &path, pair, &show, changes) {
            changes.extend(Change::of_about(&path, &was.about, &now.about));
            let addition = given.contains(key).then_some(Break::Literal);
            compare_fields(pairing, &path, (&was.fields, &now.fields), addition, changes);
        }
    }
    for (key, pair) in by_key(&old.tables, &new.tables, |it| &it.key) {
        let path = format!("table.{key}");
        let show = |Side { pack, .. }: &Side, it: &Table| {
            let Shown { json, text } = show_fields(pack, &it.fields);
            Shown { json, text: format!("{text} ({})", counted(it.entries.len(), "entry")) }
        };
        if let Some((was, now)) = both(pairing, Subject::Schema, &path, pair, &show, changes) {
            changes.extend(Change::of_about(&path, &was.about, &now.about));
            if was.is_open != now.is_open {
                let [was, now] = [was, now].map(|it| Shown::json(it.is_open.into()));
                let change = Change::changed(Subject::Schema, format!("{path}.open"), was, now);
                changes.push(change.breaking(Some(Break::Type)));
            }
            compare_fields(pairing, &path, (&was.fields, &now.fields), None, changes);
        }
    }
    for (key, pair) in by_key(&old.consts, &new.consts, |it| &it.key) {
        let path = format!("const.{key}");
        let show = |side: &Side, it: &Const| Shown::value(side, it.span, &it.value, &it.ty);
        if let Some((was, now)) = both(pairing, Subject::Const, &path, pair, &show, changes) {
            changes.extend(Change::of_about(&path, &was.about, &now.about));
            changes.extend(retyped(pairing, Subject::Const, &path, &was.ty, &now.ty));
            let sides = (Some((&was.value, &was.ty)), Some((&now.value, &now.ty)));
            let first = changes.len();
            values::compare(pairing, Subject::Const, &path, (was.span, now.span), sides, changes);
            let moved =
                moved_inputs(pairing, Computed::constant(old, was), Computed::constant(new, now));
            for change in &mut changes[first..] {
                change.inputs = moved.iter().map(|(input, _)| input.clone()).collect();
            }
        }
    }
}

/// Both versions of a definition; or else adds that it came, or that it went and so breaks code.
pub fn both<'a, T>(
    pairing: &Pairing,
    subject: Subject,
    path: &str,
    pair: Pair<&'a T>,
    show: &dyn Fn(&Side, &T) -> Shown,
    changes: &mut Vec<Change>,
) -> Option<(&'a T, &'a T)> {
    changes.push(match pair {
        Pair::Both(old, new) => return Some((old, new)),
        Pair::New(new) => Change::added(subject, path.to_owned(), show(&pairing.new, new)),
        Pair::Old(old) => Change::removed(subject, path.to_owned(), show(&pairing.old, old))
            .breaking((subject != Subject::Check).then_some(Break::Gone)),
    });
    None
}

fn variant_text(pack: &Pack, variant: &Variant) -> String {
    match &variant.payload {
        Some(ty) => format!("{}: {}", variant.key, pack.type_text(ty)),
        None => variant.key.clone(),
    }
}

fn show_fields(pack: &Pack, fields: &Fields) -> Shown {
    let types = || fields.iter().map(|field| (field.key.clone(), pack.type_text(&field.ty)));
    let texts: Vec<_> = types().map(|(key, ty)| format!("{key}: {ty}")).collect();
    Shown { json: types().collect(), text: texts.join(", ") }
}

/// The keys of the structs that code has to build to call a rule.
fn given_structs(pack: &Pack) -> HashSet<&str> {
    let params = pack
        .rules
        .iter()
        .filter(|rule| rule.visibility != Visibility::Private)
        .flat_map(|rule| &rule.locals[..rule.params.len()]);
    (params.flat_map(|param| types_in(pack, &param.ty)))
        .filter_map(
            |ty| if let Type::Struct(id) = ty { Some(pack[*id].key.as_str()) } else { None },
        )
        .collect()
}

fn holds_floats<'a>(pack: &Pack, types: impl IntoIterator<Item = &'a Type>) -> bool {
    types.into_iter().any(|ty| types_in(pack, ty).iter().any(|ty| matches!(ty, Type::Float(_))))
}

fn retyped(
    pairing: &Pairing,
    subject: Subject,
    path: &str,
    old: &Type,
    new: &Type,
) -> Option<Change> {
    let (was, now) = (pairing.old.pack.type_text(old), pairing.new.pack.type_text(new));
    (was != now).then(|| {
        Change::changed(subject, format!("{path}.type"), Shown::word(was), Shown::word(now))
            .breaking(Some(Break::Type))
    })
}

fn compare_enum(pairing: &Pairing, path: &str, old: &Enum, new: &Enum, changes: &mut Vec<Change>) {
    let (old_pack, pack) = (pairing.old.pack, pairing.new.pack);
    let ty = Type::Enum(pack.find_enum(&new.key).expect("an enum is in its pack"));
    let show_old = |at: usize| Shown::word(variant_text(old_pack, &old.variants[at]));
    let show_new = |at: usize| Shown::word(variant_text(pack, &new.variants[at]));
    let first = changes.len();
    Keys { pairing, ty: &ty, subject: Subject::Schema, path }
        .compare(&show_old, &show_new, changes);

    let had_floats = holds_floats(old_pack, old.variants.iter().flat_map(|it| &it.payload));
    let was_plain = old.is_plain();
    let by_path: HashMap<String, usize> =
        (first..changes.len()).map(|at| (changes[at].path.clone(), at)).collect();
    let pasts = &pairing.new.links(&ty).others;
    for (at, (variant, past)) in new.variants.iter().zip(pasts).enumerate() {
        let path = format!("{path}.{}", variant.key);
        if let Some(past) = *past {
            let was = &old.variants[past];
            changes.extend(Change::of_about(&path, &was.about, &variant.about));
            let payload =
                |pack: &Pack, it: &Variant| it.payload.as_ref().map(|ty| pack.type_text(ty));
            if payload(old_pack, was) != payload(pack, variant) {
                let change = Change::changed(Subject::Schema, path, show_old(past), show_new(at));
                changes.push(change.breaking(Some(Break::Type)));
            }
        } else if let Some(payload) = &variant.payload
            && let Some(added) = by_path.get(&path).map(|&at| &mut changes[at])
        {
            let gains_floats = !had_floats && holds_floats(pack, [payload]);
            added.breaks = (was_plain.then_some(Break::NoLongerPlain))
                .or(gains_floats.then_some(Break::Floats));
        }
    }
    if new.is_plain() && !pasts.iter().flatten().is_sorted() {
        let order = |it: &Enum| {
            let keys: Vec<&str> = it.variants.iter().map(|it| it.key.as_str()).collect();
            Shown { text: keys.join(" < "), json: keys.into() }
        };
        let moved = out_of_order(pasts).into_iter().map(|at| Detail {
            part: String::new(),
            edit: Edit::Moved(new.variants[at].key.clone()),
        });
        let change = Change::changed(Subject::Schema, path.to_owned(), order(old), order(new));
        changes.push(Change { details: moved.collect(), ..change });
    }
}

/// The fewest positions without which the old positions that they have are in order.
fn out_of_order(pasts: &[Option<usize>]) -> Vec<usize> {
    let paired = || (0..pasts.len()).filter(|&at| pasts[at].is_some());
    // For each length, the end of the best ordered run so far; and what comes before each end.
    let (mut ends, mut before) = (Vec::<usize>::new(), vec![None; pasts.len()]);
    for at in paired() {
        let length = ends.partition_point(|&end| pasts[end] < pasts[at]);
        before[at] = length.checked_sub(1).map(|shorter| ends[shorter]);
        match ends.get_mut(length) {
            Some(end) => *end = at,
            None => ends.push(at),
        }
    }
    let kept: HashSet<usize> = std::iter::successors(ends.pop(), |&at| before[at]).collect();
    paired().filter(|at| !kept.contains(at)).collect()
}

/// Compares the fields of a struct or table. `addition` is what a new field breaks.
fn compare_fields(
    pairing: &Pairing,
    owner: &str,
    (old, new): (&Fields, &Fields),
    addition: Option<Break>,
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
    for (key, pair) in by_key(old, new, |field| &field.key) {
        let path = format!("{owner}.fields.{key}");
        let pair = match pair {
            Pair::New(now) => past_field(old, now).map_or(pair, |at| Pair::Both(&old[at], now)),
            Pair::Old(was)
                if new.index.get(key).is_some_and(|at| {
                    past_field(old, &new[at]).is_some_and(|at| old[at].key == was.key)
                }) =>
            {
                continue;
            }
            _ => pair,
        };
        if let Pair::New(field) = pair {
            let gains_floats = !had_floats && holds_floats(pairing.new.pack, [&field.ty]);
            let added = Change::added(Subject::Schema, path, show(&pairing.new, field));
            changes.push(added.breaking(addition.or(gains_floats.then_some(Break::Floats))));
        } else if let Some((was, now)) = both(pairing, Subject::Schema, &path, pair, &show, changes)
        {
            compare_names(&path, was, now, changes);
            compare_field(pairing, &path, was, now, changes);
        }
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
            .filter(|it| **it != other.key && !other.was.contains(it))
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
            ("under", assets.map(|it| Value::Str(it.under.as_str().into())), Type::Str),
            ("extensions", assets.map(|it| Value::Str(it.extensions.join(", ").into())), Type::Str),
        ]
    };
    for ((key, was, old_ty), (_, now, ty)) in settings(old).iter().zip(&settings(new)) {
        if was.is_some() || now.is_some() {
            let sides = (was.as_ref().map(|it| (it, old_ty)), now.as_ref().map(|it| (it, ty)));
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
