//! The differences between two values: structs by field, maps by key, lists and sets by member.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

use statblock_core::model::{Type, Value, View};
use statblock_core::print::Printer;
use statblock_core::sort::CompactSort;
use statblock_core::source::Span;

use crate::pairing::{Pairing, Side, past_field};

/// A value with its type.
type Valued<'a> = (&'a Value, &'a Type);

/// The old value and the new, each with its type, of something that one version may lack.
pub type Versions<'a> = (Option<Valued<'a>>, Option<Valued<'a>>);

/// Where the old value and the new are written, which tells how their chances are spelled.
pub type Spans = (Span, Span);

/// A difference in one part of a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The way to the part, like `[1].damage`. It is empty for the whole.
    pub part: String,
    /// What happened to the part.
    pub edit: ValueEdit,
}

/// What happened to a part of a value, with its values as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ValueEdit {
    /// Only the new version has this key or member.
    Added(String),
    /// Only the old version has this key or member.
    Removed(String),
    /// It was the first value, and is the second.
    Replaced(String, String),
    /// The members that both lists have are in another order.
    Reordered,
}

/// The smallest parts in which an old value and a new one differ.
pub fn differences(pairing: &Pairing, spans: Spans, old: Valued, new: Valued) -> Vec<Difference> {
    let mut found = Vec::new();
    describe(pairing, spans, "", (Some(old), Some(new)), &mut found);
    found
}

/// The fields or keys of two structs or two maps, by name. Other values have none.
pub fn parts<'a>(
    pairing: &Pairing<'a>,
    old: Valued<'a>,
    new: Valued<'a>,
) -> Option<BTreeMap<String, Versions<'a>>> {
    let mut parts = BTreeMap::<String, Versions>::new();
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
    let key = match key {
        Value::Str(key) => key,
        Value::Int(int) => return int.to_string(),
        _ => unreachable!("a map is keyed by names, text or integers"),
    };
    if !key.is_empty() && key.chars().all(statblock_core::name::is_key_char) {
        key.to_string()
    } else {
        format!("{key:?}")
    }
}

/// Adds a detail for each smallest part that differs.
fn describe(
    pairing: &Pairing,
    spans: Spans,
    part: &str,
    (old, new): Versions,
    details: &mut Vec<Difference>,
) {
    let old_printer = pairing.old.printer().written_at(spans.0);
    let printer = pairing.new.printer().written_at(spans.1);
    let text = |printer: Printer, (value, ty): Valued| printer.value(value, ty).to_string();
    let edit = match (old, new) {
        (None, None) => return,
        (Some(old), None) => ValueEdit::Removed(text(old_printer, old)),
        (None, Some(new)) => ValueEdit::Added(text(printer, new)),
        (Some(old), Some(new)) if pairing.same(old, new) => return,
        (Some(old), Some(new)) => {
            if let Some(inner) = inner_values(pairing, old, new) {
                for (step, was, now) in inner {
                    describe(
                        pairing,
                        spans,
                        &format!("{part}{step}"),
                        (Some(was), Some(now)),
                        details,
                    );
                }
                return;
            }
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
                (was, now) if was == now => ValueEdit::Replaced(
                    text(old_printer.with_defaults(), old),
                    text(printer.with_defaults(), new),
                ),
                (was, now) => ValueEdit::Replaced(was, now),
            }
        }
    };
    details.push(Difference { part: part.to_owned(), edit });
}

/// The elements of two arrays, the parts of two tuples or the payloads of one enum value, each after
/// the step that leads to it. A tuple or payload of plain values reads better whole, and has none.
fn inner_values<'a>(
    pairing: &Pairing<'a>,
    old: Valued<'a>,
    new: Valued<'a>,
) -> Option<Vec<(String, Valued<'a>, Valued<'a>)>> {
    if !pairing.same_type(old.1.required(), new.1.required()) {
        return None;
    }
    let (was, now) = (pairing.old.pack.typed(old.0, old.1), pairing.new.pack.typed(new.0, new.1));
    let steps: Vec<String> = match (old.0, new.0, now.view()) {
        (Value::Struct(_), _, View::Tuple(parts))
            if matches!(new.1.required(), Type::Array(..)) =>
        {
            (0..parts.len()).map(|at| format!("[{at}]")).collect()
        }
        (Value::Struct(_), _, View::Tuple(parts))
            if parts.iter().any(|part| !part.parts().is_empty()) =>
        {
            (0..parts.len()).map(|at| format!(".{at}")).collect()
        }
        (
            Value::Variant(past, Some(_)),
            Value::Variant(at, _),
            View::Variant(_, variant, Some(payload)),
        ) if pairing.old.links(old.1.required()).others[*past] == Some(*at)
            && !matches!(payload.ty, Type::Tuple(_))
            && !payload.parts().is_empty() =>
        {
            vec![format!(".{}", variant.key)]
        }
        _ => return None,
    };
    let sides = was.parts().into_iter().zip(now.parts());
    let inner = steps.into_iter().zip(sides);
    Some(inner.map(|(step, (was, now))| (step, (was.value, was.ty), (now.value, now.ty))).collect())
}

/// Adds the details of two lists or sets, and fails for anything else.
fn describe_members(
    pairing: &Pairing,
    spans: Spans,
    part: &str,
    old: Valued,
    new: Valued,
    details: &mut Vec<Difference>,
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
            details.push(Difference { part: part.to_owned(), edit: ValueEdit::Reordered });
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
    /// Compares two sequences.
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
        removed.compact_sort();
        Self { removed, added, is_reordered: !kept.is_sorted() }
    }
}
