//! From rows to edits: which definitions must say something else, and where.

use std::collections::{BTreeMap, HashMap};

use statblock_core::model::{Model, TableId, Value};
use statblock_core::source::FileId;

use super::files::Cause;
use super::lineage::{Lineage, Member, Replay, Said, is_under};
use super::restate::restate;
use super::rows::{Given, Row};
use super::written::{Definition, Kind, Written};
use crate::edit::{Document, Editor, Node, Splice, statement};
use crate::sheet::cell::{Literal, toml_key};

/// Everything that is to change.
#[derive(Default)]
pub struct Edits {
    /// The edits of definitions that are there.
    pub splices: Vec<(FileId, Vec<Splice<Cause>>)>,
    /// The new definitions, in the sheet's order.
    pub additions: Vec<Addition>,
    /// The fields whose wording changes so that their values don't.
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

/// What a definition is to say of a field, and for which cell.
type Restated<'a> = (&'a str, Said, &'a Given);

/// The edits that give `rows` their values. With `prune`, entries without a row go.
pub fn plan(
    (pack, id): (&Model, TableId),
    rows: &[Row],
    written: &Written,
    documents: &[Document],
    prune: bool,
) -> Edits {
    let lineage = Lineage::new(&pack[id], written);
    let by_key: HashMap<&str, &Row> = rows.iter().map(|row| (row.key.as_str(), row)).collect();
    let rows: Vec<_> =
        lineage.members.iter().map(|member| by_key.get(member.key).copied()).collect();
    let mut restated: Vec<Vec<Restated>> = vec![Vec::new(); rows.len()];
    for field in 0..pack[id].fields.len() {
        restate_field((pack, id), field, &lineage, &rows, &mut restated);
    }

    let mut held = Vec::new();
    for (member, restated) in lineage.members.iter().zip(&restated) {
        let (Some(entry), Some(_)) = (member.entry, member.parent) else { continue };
        let old = &pack[id].entries[entry].values;
        let same = restated.iter().filter(|(.., given)| old[given.field] == given.value);
        held.extend(same.map(|(field, ..)| format!("{}.{field}", member.key)));
    }

    let mut planner = Planner { documents, editors: BTreeMap::new(), additions: Vec::new() };
    for ((member, row), restated) in lineage.members.iter().zip(rows).zip(restated) {
        match (row, member.own) {
            (Some(_), Some(own)) => planner.edit(own, &restated),
            (Some(row), None) => planner.add(member, row, &restated),
            (None, _) if prune && member.entry.is_some() => planner.remove(member),
            (None, _) => {}
        }
    }
    let Planner { editors, mut additions, .. } = planner;
    additions.sort_by_key(|addition| addition.cause.map_or(usize::MAX, |place| place.row));
    let splices = editors.into_iter().map(|(file, editor)| (file, editor.finish())).collect();
    Edits { splices, additions, held }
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
        let (new, trial) = restate(pack, &table.fields[field], &inherited, &old, given);
        if new != old {
            is_stirred[position] = true;
            replay.settle(position, trial);
            restated[position].push((&table.fields[field].key, new, given));
        }
    }
}

struct Planner<'a> {
    documents: &'a [Document<'a>],
    editors: BTreeMap<FileId, Editor<'a, Cause>>,
    additions: Vec<Addition>,
}

/// The `unset` that `old` becomes, and the cell that it changes for, if it changes.
fn new_unset(old: Option<Literal>, restated: &[Restated]) -> Option<(Option<Literal>, Cause)> {
    let mut paths: Vec<&str> = old.iter().flat_map(Literal::texts).collect();
    let mut cause = None;
    for (field, said, given) in restated {
        let before = paths.clone();
        paths.retain(|path| !is_under(path, field) || said.unset.iter().any(|kept| kept == path));
        paths.extend(said.unset.iter().map(String::as_str).filter(|path| !before.contains(path)));
        cause = cause.or((paths != before).then_some(given.place));
    }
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
    fn editor(&mut self, file: FileId) -> &mut Editor<'a, Cause> {
        self.editors.entry(file).or_insert_with(|| Editor::new(&self.documents[file.0 as usize]))
    }

    fn edit(&mut self, own: &Definition, restated: &[Restated]) {
        let Some((_, _, first)) = restated.first() else { return };
        let fields =
            restated.iter().map(|(key, said, given)| (*key, said.value.clone(), Some(given.place)));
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
        let fields =
            restated.iter().map(|(key, said, given)| (*key, said.value.clone(), Some(given.place)));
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
            Some(own) => {
                let left = Some(&removal).filter(|_| own.kind == Kind::Patch);
                put(self.editor(own.file).because(None), own.parent, left);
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
