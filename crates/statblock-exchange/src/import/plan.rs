//! From rows to edits: which definitions must say something else, and where.

use std::collections::{BTreeMap, HashSet};

use statblock_core::model::{Field, Model, TableId, Value};
use statblock_core::source::FileId;

use super::differences::shortened;
use super::filling::{Filling, Given, Row};
use super::lineage::{Lineage, Member, Replay, Said};
use super::merge::rebase;
use super::placement::{self, Home};
use super::restate::{restate, restate_parts};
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
    /// The lines above its header.
    pub comments: String,
    pub home: Home,
}

impl Addition {
    fn new(kind: Kind, key: String, cause: Cause, lines: Vec<(String, Cause)>) -> Self {
        Self { kind, key, cause, lines, comments: String::new(), home: Home::Usual }
    }
}

/// What a definition said of a field, what it is to say, and for which cell.
#[derive(Clone)]
struct Restated<'a> {
    field: &'a str,
    old: Said,
    new: Said,
    given: &'a Given,
    /// Whether the new wording only keeps the value from following a parent.
    is_held: bool,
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
    // For each member, a cell that changes it or what it inherits.
    let mut stirred: Vec<Option<&Given>> = vec![None; rows.len()];
    let declared = &table.fields[field];
    for (position, member) in lineage.members.iter().enumerate() {
        stirred[position] = member.parents.iter().find_map(|parent| stirred[*parent]);
        let given = rows[position].and_then(|row| row.given(field));
        let Some(entry) = member.entry else { continue };
        let Some(given) = given else {
            if let Some(given) = stirred[position].filter(|_| member.own.is_some())
                && let Some((old, new)) = without_idle_edits(&mut replay, position, pack, declared)
            {
                restated[position].push(Restated {
                    field: &declared.key,
                    old,
                    new,
                    given,
                    is_held: false,
                });
            }
            continue;
        };
        // `None` may stand for a faulty value.
        let is_right =
            table.entries[entry].values[field] == given.value && given.value != Value::None;
        if is_right && stirred[position].is_none() {
            continue;
        }
        let (old, inherited) = (replay.said(position), replay.inherited(position));
        let before = &table.entries[entry].values[field];
        let current = given.follows_in_part.then(|| {
            let mut trial = inherited.clone();
            old.apply_inherited(&mut trial);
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
            stirred[position] = Some(given);
            replay.settle(position, new.clone(), trial);
            let is_held = *before == given.value && !member.parents.is_empty();
            restated[position].push(Restated { field: &declared.key, old, new, given, is_held });
        }
    }
}

/// The old and new wording of an heir that follows its parent, if the parent now does what the heir's
/// edit did, as when both add one tag.
fn without_idle_edits<'a>(
    replay: &mut Replay<'a>,
    member: usize,
    pack: &Model,
    field: &Field,
) -> Option<(Said, Said)> {
    let (old, inherited) = (replay.said(member), replay.inherited(member));
    if old.apply(&mut inherited.clone()) {
        return None;
    }
    let mut followed = inherited.clone();
    old.apply_inherited(&mut followed);
    let (new, trial) = restate(pack, field, &inherited, &old, (&followed.value()?, false));
    replay.settle(member, new.clone(), trial);
    Some((old, new))
}

fn has_parts(value: &Value) -> bool {
    matches!(value, Value::Struct(_) | Value::Map(_) | Value::List(_))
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

    /// Gives a table's rows their values. The pruned entries go.
    pub fn plan(&mut self, pack: &Model, filling: &Filling, split: Option<&str>) -> Plan {
        let table = &pack[filling.id];
        let lineage = Lineage::new(
            table,
            &filling.written,
            &filling.unpatched.as_ref().unwrap_or(pack)[filling.id],
        );
        let by_key = filling.by_key();
        let rows: Vec<_> =
            lineage.members.iter().map(|member| by_key.get(member.key).copied()).collect();
        let mut restated: Vec<Vec<Restated>> = vec![Vec::new(); rows.len()];
        for field in 0..table.fields.len() {
            restate_field((pack, filling.id), field, &lineage, &rows, &mut restated);
        }
        let mut held = Vec::new();
        for ((member, row), restated) in lineage.members.iter().zip(rows).zip(restated) {
            for Restated { field, old, new, .. } in restated.iter().filter(|found| found.is_held) {
                let [old, new] = [old, new].map(|said| shortened(&said.to_string()));
                held.push(format!("{}.{field}: {old} -> {new}", member.key));
            }
            match (row, member.own) {
                (Some(_), Some(own)) => self.edit(own, &restated),
                (Some(row), None) => self.add(member, row, &restated),
                (None, _) if filling.pruned.contains(member.key) => self.remove(member),
                (None, Some(own)) => self.edit(own, &restated),
                (None, None) => {}
            }
        }
        let mut additions = std::mem::take(&mut self.additions);
        additions.sort_by_key(|new| {
            (new.cause.is_none(), new.cause.map(|place| (place.span.file, place.row)))
        });
        let mut homes = placement::homes(pack, filling, split);
        for new in additions.iter_mut().filter(|new| new.kind == Kind::Entry) {
            new.home = homes.remove(new.key.as_str()).unwrap_or_default();
            new.comments = placement::comments(filling, by_key[new.key.as_str()]);
        }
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
        let kind = if member.inherited.is_empty() && member.made.is_none() {
            Kind::Entry
        } else {
            Kind::Patch
        };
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
        self.additions.push(Addition::new(kind, key, cause, lines.collect()));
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
            None => self.additions.push(Addition::new(
                Kind::Patch,
                member.key.to_owned(),
                None,
                vec![("remove = true\n".to_owned(), None)],
            )),
        }
    }
}
