//! Changes to enums, structs, tables, families and constants.

use std::collections::{HashMap, HashSet};

use statblock_core::compare::{Pair, Pairing, Positions, Side, keys};
use statblock_core::model::{
    About, Const, Enum, Family, Fields, Model, Struct, Table, Type, Variant, Visibility,
};
use statblock_core::text::counted;
use statblock_inspect::types_in;

use super::change::{Break, Change, Detail, Edit, Shown, Subject};
use super::entries::Keys;
use super::fields::{self, Owner, holds_floats, retyped};
use super::formulas::{Computed, moved_inputs};
use super::values;

pub fn compare(pairing: &Pairing, changes: &mut Vec<Change>) {
    let (old, new, pasts) = (pairing.old.pack, pairing.new.pack, &pairing.new.others);
    for pair in pasts.enums.pairs(&old.enums, &new.enums) {
        if let Some((path, was, now)) = both(pairing, pair, changes) {
            compare_enum(pairing, &path, was, now, changes);
        }
    }
    let given = given_structs(old);
    for pair in pasts.structs.pairs(&old.structs, &new.structs) {
        if let Some((path, was, now)) = both(pairing, pair, changes) {
            let owner = Owner {
                path: &path,
                is_built_by_code: given.contains(was.key.as_str()),
                is_saved: !now.rust.has_own_serde,
            };
            fields::compare(pairing, &owner, &was.fields, &now.fields, changes);
        }
    }
    for pair in pasts.tables.pairs(&old.tables, &new.tables) {
        if let Some((path, was, now)) = both(pairing, pair, changes) {
            if was.is_open != now.is_open {
                let [was, now] = [was, now].map(|table| Shown::json(table.is_open.into()));
                let change = Change::changed(Subject::Schema, format!("{path}.open"), was, now);
                changes.push(change.breaking(Some(Break::Type)));
            }
            let owner =
                Owner { path: &path, is_built_by_code: false, is_saved: !now.rust.has_own_serde };
            fields::compare(pairing, &owner, &was.fields, &now.fields, changes);
        }
    }
    // What else changes in a family shows in the entries that it makes.
    let [old_keys, new_keys] = [old, new].map(|pack| keys(&pack.families, |family| &family.key));
    for pair in Positions::by_key(&new_keys, &old_keys).pairs(&old.families, &new.families) {
        both(pairing, pair, changes);
    }
    for pair in pasts.consts.pairs(&old.consts, &new.consts) {
        if let Some((path, was, now)) = both(pairing, pair, changes) {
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

/// Something that a pack declares under a name of its own.
pub trait Definition {
    /// Its word in the language, which its path starts with.
    const KEYWORD: &str;
    const SUBJECT: Subject;

    fn key(&self) -> &str;

    fn about(&self) -> &About;

    /// The whole of it, for when it comes or goes.
    fn show(&self, side: &Side) -> Shown;

    /// Whether code can name it.
    fn is_in_rust(&self) -> bool {
        true
    }
}

/// The path and both versions of a definition, after adding any change to its name or description;
/// or else adds that it came or went.
pub fn both<'a, T: Definition>(
    pairing: &Pairing,
    pair: Pair<&'a T>,
    changes: &mut Vec<Change>,
) -> Option<(String, &'a T, &'a T)> {
    let (Pair::Both(_, latest) | Pair::Old(latest) | Pair::New(latest)) = pair;
    let path = format!("{}.{}", T::KEYWORD, latest.key());
    let gone = |old: &T| old.is_in_rust().then_some(Break::Gone);
    changes.push(match pair {
        Pair::New(new) => Change::added(T::SUBJECT, path, new.show(&pairing.new)),
        Pair::Old(old) => {
            Change::removed(T::SUBJECT, path, old.show(&pairing.old)).breaking(gone(old))
        }
        Pair::Both(old, new) => {
            if old.key() != new.key() {
                let renamed = Change::renamed(T::SUBJECT, path.clone(), old.key(), new.key());
                changes.push(renamed.breaking(gone(old)));
            }
            changes.extend(Change::of_about(&path, old.about(), new.about()));
            return Some((path, old, new));
        }
    });
    None
}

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

impl Definition for Struct {
    const KEYWORD: &str = "struct";
    const SUBJECT: Subject = Subject::Schema;

    fn key(&self) -> &str {
        &self.key
    }

    fn about(&self) -> &About {
        &self.about
    }

    fn show(&self, side: &Side) -> Shown {
        show_fields(side.pack, &self.fields)
    }
}

impl Definition for Table {
    const KEYWORD: &str = "table";
    const SUBJECT: Subject = Subject::Schema;

    fn key(&self) -> &str {
        &self.key
    }

    fn about(&self) -> &About {
        &self.about
    }

    fn show(&self, side: &Side) -> Shown {
        let Shown { json, text } = show_fields(side.pack, &self.fields);
        Shown { json, text: format!("{text} ({})", counted(self.entries.len(), "entry")) }
    }
}

impl Definition for Family {
    const KEYWORD: &str = "family";
    const SUBJECT: Subject = Subject::Schema;

    fn key(&self) -> &str {
        &self.key
    }

    fn about(&self) -> &About {
        &self.about
    }

    fn show(&self, side: &Side) -> Shown {
        let names = keys(&self.names, |name| &name.key).join(" and ");
        Shown::word(format!("one {} for each {names}", side.pack[self.table].key))
    }

    fn is_in_rust(&self) -> bool {
        false
    }
}

impl Definition for Const {
    const KEYWORD: &str = "const";
    const SUBJECT: Subject = Subject::Const;

    fn key(&self) -> &str {
        &self.key
    }

    fn about(&self) -> &About {
        &self.about
    }

    fn show(&self, side: &Side) -> Shown {
        Shown::value(side, self.span, &self.value, &self.ty)
    }
}

fn variant_text(pack: &Model, variant: &Variant) -> String {
    match &variant.payload {
        Some(ty) => format!("{}: {}", variant.key, pack.type_text(ty)),
        None => variant.key.clone(),
    }
}

fn show_fields(pack: &Model, fields: &Fields) -> Shown {
    let types = || fields.iter().map(|field| (field.key.clone(), pack.type_text(&field.ty)));
    let texts: Vec<_> = types().map(|(key, ty)| format!("{key}: {ty}")).collect();
    Shown { json: types().collect(), text: texts.join(", ") }
}

/// The keys of the structs that code has to build to call a rule.
fn given_structs(pack: &Model) -> HashSet<&str> {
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

fn compare_enum(pairing: &Pairing, path: &str, old: &Enum, new: &Enum, changes: &mut Vec<Change>) {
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
        let is_same = match (&old.variants[past].payload, &new.variants[at].payload) {
            (Some(was), Some(now)) => pairing.same_type(was, now),
            (was, now) => was.is_none() && now.is_none(),
        };
        if !is_same {
            let path = format!("{path}.{}", new.variants[at].key);
            // That break would say that saves still load.
            changes.retain(|change| change.path != path || change.breaks != Some(Break::Variant));
            let change = Change::changed(Subject::Schema, path, show_old(past), show_new(at));
            changes.push(change.breaking(Some(Break::Type)));
        }
    }
    if new.is_plain() && !pasts.iter().flatten().is_sorted() {
        let order = |declared: &Enum| {
            let keys: Vec<&str> =
                declared.variants.iter().map(|value| value.key.as_str()).collect();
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
