//! From rows to edits: which definitions must say something else, and where.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use statblock_core::model::{Model, TableId, Value};
use statblock_core::source::FileId;

use super::Filling;
use super::lineage::{Lineage, Member, Replay, Said};
use super::restate::{lookup, restate, restate_parts};
use super::rows::{Given, Row};
use super::written::{Definition, Kind};
use crate::cell::{Literal, toml_key};
use crate::read::Place;
use statblock_edit::{Document, Editor, Node, Splice, statement};

/// The cell that an edit is for, if it is for one.
pub type Cause = Option<Place>;

/// What is to happen to a table, besides the edits of its definitions.
pub struct Plan {
    /// The new definitions, in the sheet's order.
    pub additions: Vec<Addition>,
    /// The fields whose wording changes so that their values don't, with both wordings.
    pub held: Vec<String>,
}

/// A new entry or patch.
pub struct Addition {
    pub kind: Kind,
    pub key: String,
    pub cause: Cause,
    /// What goes under its header.
    pub lines: Vec<(String, Cause)>,
}

/// What a definition said of a field, what it is to say, and for which cell.
#[derive(Clone)]
struct Restated<'a> {
    field: &'a str,
    old: Said,
    new: Said,
    given: &'a Given,
}

/// Goes down the lineage, since a change to a parent may call for one to its heir, or spare it one.
fn restate_field<'a>(
    (pack, id): (&'a Model, TableId),
    field: usize,
    lineage: &Lineage,
    rows: &[Option<&'a Row>],
    restated: &mut [Vec<Restated<'a>>],
) {
    let (table, mut replay) = (&pack[id], Replay::new(lineage, (pack, id), field));
    let mut is_stirred = vec![false; rows.len()];
    for (position, member) in lineage.members.iter().enumerate() {
        is_stirred[position] = member.parent.is_some_and(|parent| is_stirred[parent]);
        let given = rows[position].and_then(|row| row.given(field));
        let (Some(given), Some(entry)) = (given, member.entry) else { continue };
        // `None` may stand for a faulty value.
        let is_right =
            table.entries[entry].values[field] == given.value && given.value != Value::None;
        if is_right && !is_stirred[position] {
            continue;
        }
        let (old, inherited) = (replay.said(position), replay.inherited(position));
        let (declared, before) = (&table.fields[field], &table.entries[entry].values[field]);
        let current = given.follows_in_part.then(|| {
            let mut trial = inherited.clone();
            old.apply(&mut trial);
            trial.value()
        });
        let (new, trial) = match current {
            Some(None) if has_parts(before) => {
                let new = restate_parts(pack, declared, before, &old, &given.value);
                let mut trial = inherited;
                new.apply(&mut trial);
                (new, trial)
            }
            _ => {
                let followed = current.flatten().map(|now| rebase(&given.value, before, &now));
                let wanted = followed.as_ref().unwrap_or(&given.value);
                restate(pack, declared, &inherited, &old, (wanted, given.is_percentage))
            }
        };
        if new != old {
            is_stirred[position] = true;
            replay.settle(position, trial);
            restated[position].push(Restated { field: &table.fields[field].key, old, new, given });
        }
    }
}

fn has_parts(value: &Value) -> bool {
    matches!(value, Value::Struct(_) | Value::Map(_) | Value::List(_))
}

/// `wanted`, but with the parts of `current` wherever it is as `before`.
fn rebase(wanted: &Value, before: &Value, current: &Value) -> Value {
    match (wanted, before, current) {
        _ if wanted == before => current.clone(),
        (Value::Struct(wanted), Value::Struct(before), Value::Struct(current)) => Value::Struct(
            (0..wanted.len()).map(|at| rebase(&wanted[at], &before[at], &current[at])).collect(),
        ),
        (Value::Map(wanted), Value::Map(before), Value::Map(current)) => {
            let keys: BTreeSet<&Value> =
                wanted.iter().chain(&**current).map(|(key, _)| key).collect();
            let pairs = keys.into_iter().map(|key| {
                let at = |pairs| lookup(pairs, key).unwrap_or(&Value::None);
                (key.clone(), rebase(at(wanted), at(before), at(current)))
            });
            Value::Map(pairs.filter(|(_, value)| *value != Value::None).collect())
        }
        _ => wanted.clone(),
    }
}

/// Collects the edits of the definitions in all files.
pub struct Planner<'a> {
    documents: &'a [Document<'a>],
    editors: BTreeMap<FileId, Editor<'a, Cause>>,
    additions: Vec<Addition>,
}

/// The `unset` that `old` becomes, and the cell that it changes for, if it changes.
fn new_unset(old: Option<Literal>, restated: &[Restated]) -> Option<(Option<Literal>, Cause)> {
    let mut paths: Vec<&str> = old.iter().flat_map(Literal::texts).collect();
    let mut dropped = HashSet::new();
    let mut cause = None;
    for Restated { old, new, given, .. } in
        restated.iter().filter(|found| found.old.unset != found.new.unset)
    {
        dropped.extend(
            old.unset
                .iter()
                .map(String::as_str)
                .filter(|path| !new.unset.iter().any(|kept| kept == path)),
        );
        paths.extend(new.unset.iter().filter(|path| !old.unset.contains(path)).map(String::as_str));
        cause = cause.or(Some(given.place));
    }
    paths.retain(|path| !dropped.contains(path));
    let paths: Vec<Literal> = paths.into_iter().map(|path| Literal::Text(path.into())).collect();
    cause.map(|place| ((!paths.is_empty()).then_some(Literal::List(paths)), Some(place)))
}

fn put(editor: &mut Editor<Cause>, (table, name): (&Node, &str), value: Option<&Literal>) {
    match value {
        Some(value) => editor.set(table, name, value),
        None => editor.unset(table, name),
    }
}

impl<'a> Planner<'a> {
    pub fn new(documents: &'a [Document<'a>]) -> Self {
        Self { documents, editors: BTreeMap::new(), additions: Vec::new() }
    }

    /// Gives a table's rows their values. With `prune`, entries without a row go.
    pub fn plan(&mut self, pack: &Model, filling: &Filling, prune: bool) -> Plan {
        let table = &pack[filling.id];
        let lineage = Lineage::new(table, &filling.written);
        let by_key: HashMap<&str, &Row> =
            filling.rows.iter().map(|row| (row.key.as_str(), row)).collect();
        let rows: Vec<_> =
            lineage.members.iter().map(|member| by_key.get(member.key).copied()).collect();
        let mut restated: Vec<Vec<Restated>> = vec![Vec::new(); rows.len()];
        for field in 0..table.fields.len() {
            restate_field((pack, filling.id), field, &lineage, &rows, &mut restated);
        }
        let mut held = Vec::new();
        for ((member, row), restated) in lineage.members.iter().zip(rows).zip(restated) {
            if let (Some(entry), Some(_)) = (member.entry, member.parent) {
                let values = &table.entries[entry].values;
                let same =
                    restated.iter().filter(|found| values[found.given.field] == found.given.value);
                held.extend(same.map(|Restated { field, old, new, .. }| {
                    format!("{}.{field}: {old} -> {new}", member.key)
                }));
            }
            match (row, member.own) {
                (Some(_), Some(own)) => self.edit(own, &restated),
                (Some(row), None) => self.add(member, row, &restated),
                (None, _) if prune && member.entry.is_some() => self.remove(member),
                (None, _) => {}
            }
        }
        let mut additions = std::mem::take(&mut self.additions);
        additions.sort_by_key(|addition| addition.cause.map_or(usize::MAX, |place| place.row));
        Plan { additions, held }
    }

    /// The edits of each file.
    pub fn finish(self) -> impl Iterator<Item = (FileId, Vec<Splice<Cause>>)> {
        self.editors.into_iter().map(|(file, editor)| (file, editor.finish()))
    }

    fn editor(&mut self, file: FileId) -> &mut Editor<'a, Cause> {
        self.editors.entry(file).or_insert_with(|| Editor::new(&self.documents[file.0 as usize]))
    }

    fn edit(&mut self, own: &Definition, restated: &[Restated]) {
        let Some(Restated { given: first, .. }) = restated.first() else { return };
        let fields = restated
            .iter()
            .map(|found| (found.field, found.new.value.clone(), Some(found.given.place)));
        let unset = new_unset(own.get("unset").map(|(_, node)| node.literal()), restated);
        let changes: Vec<_> =
            fields.chain(unset.map(|(paths, cause)| ("unset", paths, cause))).collect();
        let removed =
            changes.iter().filter(|(key, value, _)| value.is_none() && own.get(key).is_some());
        let editor = self.editor(own.file);
        // An entry that is written as dotted keys would go with the last of them.
        if changes.iter().all(|(_, value, _)| value.is_none())
            && removed.count() == own.node.pairs().count()
        {
            let left = Some(Literal::Table(Vec::new())).filter(|_| own.kind == Kind::Entry);
            return put(editor.because(Some(first.place)), own.parent, left.as_ref());
        }
        for (key, value, cause) in changes {
            let name = own.get(key).map_or(key, |(name, _)| name);
            put(editor.because(cause), (own.node, name), value.as_ref());
        }
    }

    fn add(&mut self, member: &Member, row: &Row, restated: &[Restated]) {
        let kind = if member.inherited.is_empty() { Kind::Entry } else { Kind::Patch };
        if kind == Kind::Patch && restated.is_empty() {
            return;
        }
        let fields = restated
            .iter()
            .map(|found| (found.field, found.new.value.clone(), Some(found.given.place)));
        let unset = new_unset(None, restated).map(|(paths, cause)| ("unset", paths, cause));
        let lines = fields.chain(unset).filter_map(|(key, value, cause)| {
            Some((statement(&toml_key(key), &value?) + "\n", cause))
        });
        let (key, cause) = (member.key.to_owned(), Some(row.place));
        self.additions.push(Addition { kind, key, cause, lines: lines.collect() });
    }

    fn remove(&mut self, member: &Member) {
        let removal = Literal::Table(vec![("remove".to_owned(), Literal::Bool(true))]);
        match member.own {
            Some(Definition { kind, file, parent: (table, name), .. }) => {
                let editor = self.editor(*file).because(None);
                match kind {
                    Kind::Entry => editor.erase(table, name),
                    Kind::Patch => editor.set(table, name, &removal),
                }
            }
            None => self.additions.push(Addition {
                kind: Kind::Patch,
                key: member.key.to_owned(),
                cause: None,
                lines: vec![("remove = true\n".to_owned(), None)],
            }),
        }
    }
}
