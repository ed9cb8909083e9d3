//! Changes to the values of an enum.

use std::collections::{HashMap, HashSet};

use statblock_compare::{Pairing, Side};
use statblock_core::model::{About, Enum, Model, Type, Variant};

use super::change::{Break, Change, Detail, Edit, Shown, Subject};
use super::declarations::{Declared, referred};
use super::definition::Definition;
use super::entries::Keys;
use super::fields::{self, Owner, holds_floats};

impl Definition for Enum {
    const KEYWORD: &str = "enum";
    const SUBJECT: Subject = Subject::Schema;

    fn key(&self) -> &str {
        &self.key
    }

    fn about(&self) -> &About {
        &self.about
    }

    fn show(&self, side: &Side) -> Shown {
        let values: Vec<_> =
            self.variants.iter().map(|value| variant_text(side.pack, value)).collect();
        Shown { text: values.join(", "), json: values.into() }
    }
}

/// A value like `identify`, `slow: percent` or `bolt { range: u8 }`.
fn variant_text(pack: &Model, variant: &Variant) -> String {
    match &variant.payload {
        Some(ty) if pack.is_inline(ty) => {
            let fields = pack.field_list(ty).iter();
            let fields =
                fields.map(|field| format!("{}: {}", field.key, Declared::field(field).text(pack)));
            format!("{} {{ {} }}", variant.key, fields.collect::<Vec<_>>().join(", "))
        }
        Some(ty) => {
            let declared = Declared { ty, bounds: &variant.bounds, span: variant.span };
            format!("{}: {}", variant.key, declared.text(pack))
        }
        None => variant.key.clone(),
    }
}

/// Compares two versions of an enum. `given` has the keys of the structs that code has to build.
pub fn compare(
    pairing: &Pairing,
    path: &str,
    old: &Enum,
    new: &Enum,
    given: &HashSet<&str>,
    changes: &mut Vec<Change>,
) {
    let (old_pack, pack) = (pairing.old.pack, pairing.new.pack);
    let ty = Type::Enum(pack.find_enum(&new.key).expect("an enum is in its pack"));
    let show_old = |at: usize| Shown::word(variant_text(old_pack, &old.variants[at]));
    let show_new = |at: usize| Shown::word(variant_text(pack, &new.variants[at]));
    let first = changes.len();
    Keys { pairing, ty: &ty, subject: Subject::Schema, path }
        .compare(&show_old, &show_new, changes);

    let had_floats = holds_floats(old_pack, old.variants.iter().flat_map(|value| &value.payload));
    let was_plain = old.is_plain();
    let by_path: HashMap<String, usize> =
        (first..changes.len()).map(|at| (changes[at].path.clone(), at)).collect();
    let pasts = &pairing.new.links(&ty).others;
    for (variant, past) in new.variants.iter().zip(pasts) {
        let path = format!("{path}.{}", variant.key);
        if let Some(past) = *past {
            changes.extend(Change::of_about(&path, &old.variants[past].about, &variant.about));
        } else if let Some(payload) = &variant.payload
            && let Some(added) = by_path.get(&path).map(|&at| &mut changes[at])
        {
            let gains_floats = !had_floats && holds_floats(pack, [payload]);
            added.breaks = (was_plain.then_some(Break::NoLongerPlain))
                .or(gains_floats.then_some(Break::Floats));
        }
    }

    // Several old values may have become one, and a save may hold any of them.
    let successors = pairing.new.others.ty(&ty).map(|old_ty| &pairing.old.links(&old_ty).others);
    for (past, &successor) in successors.into_iter().flatten().enumerate() {
        let Some(at) = successor else { continue };
        let (before, after) = (&old.variants[past], &new.variants[at]);
        let path = format!("{path}.{}", after.key);
        let changed =
            || Change::changed(Subject::Schema, path.clone(), show_old(past), show_new(at));
        match (&before.payload, &after.payload) {
            (None, None) => {}
            (Some(was @ Type::Struct(old_id)), Some(now @ Type::Struct(id)))
                if pack.is_inline(now) && pairing.same_type(was, now) =>
            {
                let (was, now) = (&old_pack[*old_id], &pack[*id]);
                let owner = Owner {
                    path: &path,
                    is_built_by_code: given.contains(was.key.as_str()),
                    is_saved: !new.rust.has_own_serde,
                    cycles: [old.cycle, new.cycle],
                };
                fields::compare(pairing, &owner, &was.fields, &now.fields, changes);
            }
            (Some(was), Some(now)) if pairing.same_type(was, now) => {
                changes
                    .extend((!pairing.same_aliases(&before.bounds, &after.bounds)).then(changed));
                changes.extend(referred(pairing, &path, [was, now], [old.cycle, new.cycle]));
            }
            _ => {
                // That break would say that saves still load.
                changes
                    .retain(|change| change.path != path || change.breaks != Some(Break::Variant));
                changes.push(changed().breaking(Some(Break::Type)));
            }
        }
    }
    changes.extend(reordered(path, old, new, pasts));
}

/// The change to the order of a plain enum, given the old position of each value.
fn reordered(path: &str, old: &Enum, new: &Enum, pasts: &[Option<usize>]) -> Option<Change> {
    if !new.is_plain() || pasts.iter().flatten().is_sorted() {
        return None;
    }
    let order = |declared: &Enum| {
        let keys: Vec<&str> = declared.variants.iter().map(|value| value.key.as_str()).collect();
        Shown { text: keys.join(" < "), json: keys.into() }
    };
    let moved = out_of_order(pasts)
        .into_iter()
        .map(|at| Detail { part: String::new(), edit: Edit::Moved(new.variants[at].key.clone()) });
    let change = Change::changed(Subject::Schema, path.to_owned(), order(old), order(new));
    Some(Change { details: moved.collect(), ..change })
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
