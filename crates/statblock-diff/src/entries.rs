//! Entries that came, went, were renamed or have other values.

use statblock_compare::{Pairing, find_member, members, past_field};
use statblock_core::model::{Entry, FormulaRole, Model, Table, TableId, Type, Value};
use statblock_core::name::ident;
use statblock_inspect::provenance::{one_line, value_span};

use super::cause::Causes;
use super::change::{Break, Change, Shown, Subject};
use super::formulas::{Computed, declared, is_declared_alike, is_same_text, moved_inputs};
use super::slot::Slot;
use super::values;

pub fn compare(pairing: &Pairing, changes: &mut Vec<Change>) {
    let (old, new) = (pairing.old.pack, pairing.new.pack);
    let mut causes = Causes::new(pairing);
    for (table, id) in new.tables.iter().zip((0..).map(TableId)) {
        let ty = Type::Entry(id);
        let shown = |pack: &Model, table: &Table, at: usize| Shown {
            json: serde_json::json!(pack.record(&table.fields, &table.entries[at].values)),
            text: String::new(),
        };
        let Some(old_id) = pairing.new.others.table(id) else {
            changes.extend(table.entries.iter().enumerate().map(|(at, entry)| {
                let path = format!("{}.{}", table.key, entry.key);
                Change::added(Subject::Entry, path, shown(new, table, at))
            }));
            continue;
        };
        let old_table = &old[old_id];
        let keys = Keys { pairing, ty: &ty, subject: Subject::Entry, path: &table.key };
        keys.compare(&|at| shown(old, old_table, at), &|at| shown(new, table, at), changes);
        for (entry, was) in table.entries.iter().zip(&pairing.new.links(&ty).others) {
            if let Some(was) = was {
                compare_entry(
                    pairing,
                    &mut causes,
                    (old_table, &old_table.entries[*was]),
                    (table, entry),
                    changes,
                );
            }
        }
    }
}

fn compare_entry<'p>(
    pairing: &Pairing<'p>,
    causes: &mut Causes<'_, 'p>,
    (old_table, old): (&'p Table, &'p Entry),
    (table, new): (&'p Table, &'p Entry),
    changes: &mut Vec<Change>,
) {
    let path = format!("{}.{}", table.key, new.key);
    changes.extend(Change::of_about(&path, &old.about, &new.about));
    for (at, (field, value)) in table.fields.iter().zip(&new.values).enumerate() {
        let old_at = past_field(&old_table.fields, field);
        let was = old_at.map(|at| (&old.values[at], &old_table.fields[at].ty));
        let is_same = match was {
            Some(was) => pairing.same(was, (value, &field.ty)),
            None => {
                field.default.as_ref() == Some(value)
                    || (field.varies() && new.origins[at].is_none())
            }
        };
        let slots = old_at.map(|old_at| {
            let was = Slot { pack: pairing.old.pack, table: old_table, entry: old, field: old_at };
            (was, Slot { pack: pairing.new.pack, table, entry: new, field: at })
        });
        let path = || format!("{path}.{}", field.key);
        changes.extend(slots.and_then(|(was, now)| reformulated(was, now, is_same, &path)));
        if is_same {
            continue;
        }
        let (first, path) = (changes.len(), path());
        let old_span = old_at
            .map_or(old.span, |at| value_span(pairing.old.pack, old, &old_table.fields[at], at));
        let spans = (old_span, value_span(pairing.new.pack, new, field, at));
        values::compare(
            pairing,
            Subject::Value,
            &path,
            spans,
            (was, Some((value, &field.ty))),
            changes,
        );
        let Some((was, now)) = slots else { continue };
        let origins = causes.of(was, now);
        let moved = moved_inputs(pairing, Computed::value(was), Computed::value(now));
        let inputs: Vec<_> = moved.into_iter().map(|(input, _)| input).collect();
        let was_looked_up =
            old_table.fields[was.field].unique && old.values[was.field] != Value::None;
        for change in &mut changes[first..] {
            change.origins.clone_from(&origins);
            change.inputs.clone_from(&inputs);
            change.breaks = was_looked_up.then_some(Break::UniqueValue);
        }
    }
}

/// The change to the formulas that an entry, or one that it is like, writes for a value.
fn reformulated(old: Slot, new: Slot, is_same: bool, path: &dyn Fn() -> String) -> Option<Change> {
    // Where the value stays, nothing else tells that it has left or joined its field's formula.
    let is_quiet = is_same && is_declared_alike(old.declared(), new.declared());
    let formulas = |slot: Slot| {
        let default = declared(slot.declared(), FormulaRole::Default).map(one_line);
        slot.own_formulas().or(default.filter(|_| is_quiet && slot.starts_from_default()))
    };
    match (formulas(old), formulas(new)) {
        (None, None) => None,
        (Some(was), Some(now)) if is_same_text(&was, &now) => None,
        (was, now) => {
            let (path, shown) = (path() + ".formula", |text| Shown::word(format!("\"= {text}\"")));
            Some(Change::between(Subject::Value, path, was.map(shown), now.map(shown)))
        }
    }
}

/// The keys of a table or enum that both versions have.
pub struct Keys<'a> {
    pub pairing: &'a Pairing<'a>,
    /// Its type in the new version.
    pub ty: &'a Type,
    pub subject: Subject,
    /// What the paths of its members start with.
    pub path: &'a str,
}

impl Keys<'_> {
    /// Adds the keys and former keys that came, went or moved. The closures show a member of each
    /// version, by position.
    pub fn compare(
        &self,
        show_old: &dyn Fn(usize) -> Shown,
        show_new: &dyn Fn(usize) -> Shown,
        changes: &mut Vec<Change>,
    ) {
        let Self { pairing, ty, subject, .. } = *self;
        let (old, new) = (pairing.old.pack, pairing.new.pack);
        let Some(old_ty) = pairing.new.others.ty(ty) else { return };
        let (olds, news) = (members(old, &old_ty), members(new, ty));
        let path = |key: &str| format!("{}.{key}", self.path);
        let successors = &pairing.old.links(&old_ty).others;
        for (at, (member, &successor)) in olds.iter().zip(successors).enumerate() {
            match successor.map(|at| news[at].key) {
                None => {
                    let removed = Change::removed(subject, path(member.key), show_old(at));
                    changes.push(removed.breaking(Some(Break::KeyGone)));
                }
                Some(key) if key != member.key => {
                    let moves = ident::pascal(key) != ident::pascal(member.key);
                    let renamed = Change::renamed(subject, path(key), member.key, key);
                    changes.push(renamed.breaking(moves.then_some(Break::Variant)));
                }
                Some(_) => {}
            }
            for former in member.was {
                let breaks = match (find_member(new, ty, former), successor) {
                    (None, Some(_)) => Break::FormerKeyGone,
                    (Some(heir), Some(successor)) if heir != successor => Break::KeyReused,
                    _ => continue,
                };
                let path = path(successor.map_or(member.key, |at| news[at].key)) + ".was";
                let removed = Change::removed(subject, path, Shown::word(former));
                changes.push(removed.breaking(Some(breaks)));
            }
        }
        for (at, (member, past)) in news.iter().zip(&pairing.new.links(ty).others).enumerate() {
            if past.is_none() {
                changes.push(Change::added(subject, path(member.key), show_new(at)));
                continue;
            }
            for former in member.was {
                let led_to = find_member(old, &old_ty, former).and_then(|at| successors[at]);
                if led_to != Some(at) {
                    let path = path(member.key) + ".was";
                    changes.push(Change::added(subject, path, Shown::word(former)));
                }
            }
        }
    }
}
