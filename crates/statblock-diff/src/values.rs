//! The differences between two values: structs by field, maps by key, lists and sets by member.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

use statblock_core::model::{Type, Value};
use statblock_core::print::Printer;
use statblock_core::source::Span;

use super::change::{Change, Detail, Edit, Shown, Subject};
use super::pairing::{Pairing, Side, past_field};

/// A value with its type.
pub type Typed<'a> = (&'a Value, &'a Type);

/// Where the old value and the new are written.
type Spans = (Span, Span);

/// The parts of a struct or map that have one name, in the old version and the new.
type Parts<'a> = BTreeMap<String, (Option<Typed<'a>>, Option<Typed<'a>>)>;

/// Adds a change for each field or key under `path` that differs.
pub fn compare(
    pairing: &Pairing,
    subject: Subject,
    path: &str,
    spans: Spans,
    (old, new): (Option<Typed>, Option<Typed>),
    changes: &mut Vec<Change>,
) {
    let mut details = Vec::new();
    if let (Some(old), Some(new)) = (old, new) {
        if pairing.same(old, new) {
            return;
        }
        if let Some(parts) = parts(pairing, old, new) {
            for (name, sides) in parts {
                compare(pairing, subject, &format!("{path}.{name}"), spans, sides, changes);
            }
            return;
        }
        describe(pairing, spans, "", (Some(old), Some(new)), &mut details);
    }
    let shown = |side: &Side, span, (value, ty): Typed| Shown::value(side, span, value, ty);
    let (old, new) = (
        old.map(|it| shown(&pairing.old, spans.0, it)),
        new.map(|it| shown(&pairing.new, spans.1, it)),
    );
    changes.push(Change { details, ..Change::between(subject, path.to_owned(), old, new) });
}

/// The fields or keys of two structs or two maps.
fn parts<'a>(pairing: &Pairing<'a>, old: Typed<'a>, new: Typed<'a>) -> Option<Parts<'a>> {
    let mut parts = Parts::new();
    match ((old.0, old.1.required()), (new.0, new.1.required())) {
        ((Value::Struct(olds), Type::Struct(old_id)), (Value::Struct(news), Type::Struct(id)))
            if pairing.same_type(old.1.required(), new.1.required()) =>
        {
            let old_fields = &pairing.old.pack[*old_id].fields;
            for (field, value) in pairing.new.pack[*id].fields.iter().zip(news.iter()) {
                let was = past_field(old_fields, field).map(|at| (&olds[at], &old_fields[at].ty));
                if was.is_some() || field.default.as_ref() != Some(value) {
                    parts.insert(field.key.clone(), (was, Some((value, &field.ty))));
                }
            }
        }
        (
            (Value::Map(olds), Type::Map(old_key, old_ty)),
            (Value::Map(news), Type::Map(key, ty)),
        ) => {
            for (name, value) in olds.iter() {
                let name = key_text(pairing.old.neutral(name, old_key));
                // Two keys that became one can only be shown whole.
                if parts.insert(name, (Some((value, old_ty)), None)).is_some() {
                    return None;
                }
            }
            for (name, value) in news.iter() {
                parts.entry(key_text(pairing.new.neutral(name, key))).or_default().1 =
                    Some((value, ty));
            }
        }
        _ => return None,
    }
    Some(parts)
}

/// A map's key in a path, quoted if it could be taken for more or less than one key.
fn key_text(key: Value) -> String {
    let Value::Str(key) = key else { unreachable!("a map is keyed by names or text") };
    if !key.is_empty() && key.chars().all(statblock_core::name::is_key_char) {
        key.to_string()
    } else {
        serde_json::Value::from(&*key).to_string()
    }
}

/// Adds a detail for each smallest part that differs.
fn describe(
    pairing: &Pairing,
    spans: Spans,
    part: &str,
    (old, new): (Option<Typed>, Option<Typed>),
    details: &mut Vec<Detail>,
) {
    let old_printer = pairing.old.printer().written_at(spans.0);
    let printer = pairing.new.printer().written_at(spans.1);
    let text = |printer: Printer, (value, ty): Typed| printer.value(value, ty).to_string();
    let edit = match (old, new) {
        (None, None) => return,
        (Some(old), None) => Edit::Removed(text(old_printer, old)),
        (None, Some(new)) => Edit::Added(text(printer, new)),
        (Some(old), Some(new)) if pairing.same(old, new) => return,
        (Some(old), Some(new)) => {
            if let Some(parts) = parts(pairing, old, new) {
                for (name, sides) in parts {
                    describe(pairing, spans, &format!("{part}.{name}"), sides, details);
                }
                return;
            }
            if describe_members(pairing, spans, part, old, new, details).is_some() {
                return;
            }
            match (text(old_printer, old), text(printer, new)) {
                // What differs is a default, which the short spelling leaves out.
                (was, now) if was == now => Edit::Replaced(
                    text(old_printer.with_defaults(), old),
                    text(printer.with_defaults(), new),
                ),
                (was, now) => Edit::Replaced(was, now),
            }
        }
    };
    details.push(Detail { part: part.to_owned(), edit });
}

/// Adds the details of two lists or sets, and fails for anything else.
fn describe_members(
    pairing: &Pairing,
    spans: Spans,
    part: &str,
    old: Typed,
    new: Typed,
    details: &mut Vec<Detail>,
) -> Option<()> {
    let (old_ty, ty) = (old.1.required().element()?, new.1.required().element()?);
    let (olds, news) = (old.0.elements(), new.0.elements());
    let neutral = |side: &Side, values: &[Value], ty| -> Vec<Value> {
        values.iter().map(|value| side.neutral(value, ty)).collect()
    };
    let (was, now) = (neutral(&pairing.old, olds, old_ty), neutral(&pairing.new, news, ty));
    let Alignment { removed, added, is_reordered } = Alignment::of(&was, &now);
    let is_list = matches!((old.0, new.0), (Value::List(_), Value::List(_)));
    let before = details.len();
    let in_place = || (0..was.len()).filter(|&at| was[at] != now[at]);
    if is_list && was.len() == now.len() && in_place().count() == added.len() {
        for at in in_place() {
            let sides = (Some((&olds[at], old_ty)), Some((&news[at], ty)));
            describe(pairing, spans, &format!("{part}[{at}]"), sides, details);
        }
    } else {
        added
            .iter()
            .for_each(|&at| describe(pairing, spans, part, (None, Some((&news[at], ty))), details));
        for at in removed {
            describe(pairing, spans, part, (Some((&olds[at], old_ty)), None), details);
        }
        if is_list && is_reordered {
            details.push(Detail { part: part.to_owned(), edit: Edit::Reordered });
        }
    }
    (details.len() > before).then_some(())
}

/// How two sequences differ, repeats counted.
pub struct Alignment {
    /// The positions of what only the old one has.
    pub removed: Vec<usize>,
    /// The positions of what only the new one has.
    pub added: Vec<usize>,
    /// Whether the rest is in another order.
    pub is_reordered: bool,
}

impl Alignment {
    pub fn of<T: Eq + Hash>(old: &[T], new: &[T]) -> Self {
        // Setting aside the common ends keeps a repeat from being paired with a far one.
        let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
        let end = ends.take_while(|(a, b)| a == b).count();
        let mut unpaired: HashMap<&T, Vec<usize>> = HashMap::new();
        for at in (start..old.len() - end).rev() {
            unpaired.entry(&old[at]).or_default().push(at);
        }
        let (mut kept, mut added) = (Vec::new(), Vec::new());
        for (at, item) in new[..new.len() - end].iter().enumerate().skip(start) {
            match unpaired.get_mut(item).and_then(Vec::pop) {
                Some(old_at) => kept.push(old_at),
                None => added.push(at),
            }
        }
        let mut removed: Vec<usize> = unpaired.into_values().flatten().collect();
        removed.sort();
        Self { removed, added, is_reordered: !kept.is_sorted() }
    }
}
