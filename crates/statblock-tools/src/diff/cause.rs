//! Whose edit a changed value came through.

use statblock_core::model::{Action, Cause, Entry, Field, Pack, Step, Table, Type};

use super::pairing::{Pairing, counterpart, find_member};
use crate::provenance::{place, written};
use crate::survey::types_in;

/// A definition whose edit changed a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Origin {
    pub kind: OriginKind,
    /// Like `monster.vermin`, or for a default `table.monster.fields.size`.
    pub path: String,
    /// Where the definition is, unless the edit was to delete a line.
    pub place: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OriginKind {
    Entry,
    Template,
    Patch,
    /// An entry that now starts from another one.
    Like,
    Default,
}

/// One version of one field of an entry.
#[derive(Clone, Copy)]
pub struct Slot<'p> {
    pub pack: &'p Pack,
    pub table: &'p Table,
    pub entry: &'p Entry,
    pub field: usize,
}

impl<'p> Slot<'p> {
    fn declared(self) -> &'p Field {
        &self.table.fields[self.field]
    }

    fn trail(self) -> impl Iterator<Item = &'p Step> {
        self.pack.history.trail(self.entry.origins[self.field])
    }

    fn starts_from_default(self) -> bool {
        self.trail().last().is_none_or(|step| step.action != Action::Set)
    }

    /// The entry and the entries that it is like, as far as the first template.
    fn line(self) -> impl Iterator<Item = &'p Entry> {
        let entry = move |key: &String| Some(&self.table.entries[self.table.index.get(key)?]);
        std::iter::successors(Some(self.entry), move |heir| heir.like.as_ref().and_then(entry))
    }
}

/// A step as two versions can compare it.
struct Line<'p> {
    /// The owner, by its new key.
    owner: &'p str,
    is_patch: bool,
    /// The TOML, less layout.
    text: String,
    step: &'p Step,
    is_new: bool,
}

/// The definitions whose edits made `new` differ from `old`, nearest first.
pub fn origins<'p>(pairing: &Pairing<'p>, old: Slot<'p>, new: Slot<'p>) -> Vec<Origin> {
    let ty = Type::Entry(new.pack.find_table(&new.table.key).expect("a table is in its pack"));
    let renamed = |key: &'p str| {
        find_member(new.pack, &ty, key).map_or(key, |at| new.table.entries[at].key.as_str())
    };
    let lines = |slot: Slot<'p>, is_new| -> Vec<Line> {
        let line = |step: &'p Step| Line {
            owner: renamed(slot.pack.history.owner(step.cause)),
            is_patch: matches!(step.cause, Cause::Patch(_)),
            text: written(slot.pack, step).replace([' ', ',', '"', '\''], ""),
            step,
            is_new,
        };
        slot.trail().map(line).collect()
    };
    let (was, now) = (lines(old, false), lines(new, true));
    let is_in = |line: &Line, lines: &[Line]| {
        let key = |line: &Line| (line.owner.to_owned(), line.is_patch);
        lines.iter().any(|other| other.text == line.text && key(other) == key(line))
    };
    let mut edited: Vec<&Line> = now.iter().filter(|line| !is_in(line, &was)).collect();
    edited.extend(was.iter().filter(|line| !is_in(line, &now)));

    // Above an entry that has a new parent, lines differ without anyone having edited them.
    let (mut heirs, mut adopted) = (Vec::new(), None);
    for (before, after) in old.line().zip(new.line()) {
        heirs.push(after.key.as_str());
        if before.like.as_deref().map(renamed) != after.like.as_deref() {
            adopted = Some(after);
            break;
        }
    }
    let template = new.line().last().and_then(|last| last.like.as_deref());
    heirs.extend(template.filter(|_| adopted.is_none()));
    let rank = |line: &Line| {
        (heirs.iter().position(|key| *key == line.owner).unwrap_or(usize::MAX), !line.is_patch)
    };
    edited.sort_by_key(|line| rank(line));

    let mut found: Vec<Origin> = Vec::new();
    let mut add = |origin: Origin| {
        if !found.iter().any(|known| (known.kind, &known.path) == (origin.kind, &origin.path)) {
            found.push(origin);
        }
    };
    let path = |key: &str| format!("{}.{key}", new.table.key);
    let mut hidden_beyond = None;
    for line in edited {
        if hidden_beyond.is_some_and(|nearest| rank(line) > nearest) {
            break;
        }
        if let Some(entry) = adopted.filter(|_| rank(line).0 == usize::MAX) {
            let place = Some(place(new.pack, entry.span));
            add(Origin { kind: OriginKind::Like, path: path(&entry.key), place });
            break;
        }
        add(origin_of(new, line, path(line.owner)));
        if line.step.previous.is_none() && line.step.action != Action::Edit {
            hidden_beyond = Some(rank(line));
        }
    }
    if old.starts_from_default() && new.starts_from_default() {
        let owner = format!("table.{}", new.table.key);
        found.extend(changed_default(pairing, &owner, old.declared(), new.declared()));
    }
    if found.is_empty() {
        found = changed_struct_defaults(pairing, &new.declared().ty);
    }
    if found.is_empty() {
        found.extend(now.first().map(|line| origin_of(new, line, path(line.owner))));
    }
    found
}

fn origin_of(new: Slot, line: &Line, path: String) -> Origin {
    let kind = match new.table.index.get(line.owner) {
        _ if line.is_patch => OriginKind::Patch,
        Some(_) => OriginKind::Entry,
        None => OriginKind::Template,
    };
    Origin { kind, path, place: line.is_new.then(|| place(new.pack, line.step.span)) }
}

fn changed_default(pairing: &Pairing, owner: &str, old: &Field, new: &Field) -> Option<Origin> {
    let is_same = match (&old.default, &new.default) {
        (Some(was), Some(now)) => pairing.same((was, &old.ty), (now, &new.ty)),
        (was, now) => was.is_none() && now.is_none(),
    };
    (!is_same).then(|| Origin {
        kind: OriginKind::Default,
        path: format!("{owner}.fields.{}", new.key),
        place: Some(place(pairing.new.pack, new.default_span.unwrap_or(new.span))),
    })
}

/// The changed defaults of the structs that a value of `ty` can hold.
fn changed_struct_defaults(pairing: &Pairing, ty: &Type) -> Vec<Origin> {
    let (old, new) = (pairing.old.pack, pairing.new.pack);
    let mut found = Vec::new();
    for ty in types_in(new, ty) {
        if let (Type::Struct(id), Some(Type::Struct(old_id))) = (ty, counterpart(new, old, ty)) {
            let (owner, old_fields) = (format!("struct.{}", new[*id].key), &old[old_id].fields);
            found.extend(new[*id].fields.iter().filter_map(|field| {
                let was = &old_fields[old_fields.index.get(&field.key)?];
                changed_default(pairing, &owner, was, field)
            }));
        }
    }
    found
}
