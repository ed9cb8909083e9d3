//! What a field inherits, by replaying the definitions that lead to it.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::hash::Hash;

use statblock_core::FieldPreview;
use statblock_core::model::{Model, Table, TableId, Value};
use statblock_core::name::canonical;

use super::written::{Definition, Written};
use crate::cell::Literal;

/// What one definition says of one field.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Said {
    /// The paths in its `unset` that start with the field.
    pub unset: Vec<String>,
    /// What it has under the field's name.
    pub value: Option<Literal>,
}

impl fmt::Display for Said {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unset = self.unset.iter().map(|path| format!("unset {path}"));
        let parts: Vec<String> = unset.chain(self.value.as_ref().map(Literal::to_string)).collect();
        f.write_str(&if parts.is_empty() { "inherited".to_owned() } else { parts.join(", ") })
    }
}

impl Said {
    pub fn by(definition: &Definition, field: &str) -> Self {
        Self {
            unset: definition.unset.get(field).cloned().unwrap_or_default(),
            value: definition.get(field).map(|(_, node)| node.literal()),
        }
    }

    /// Applies it to `trial`, and tells whether the compiler would accept that.
    pub fn apply(&self, trial: &mut FieldPreview) -> bool {
        trial.apply(&self.unset, self.value.as_ref().map(Literal::to_string).as_deref())
    }

    /// Applies it as an heir or an overlay would find it, where an edit may have nothing to do.
    pub fn apply_inherited(&self, trial: &mut FieldPreview) {
        trial.apply_inherited(&self.unset, self.value.as_ref().map(Literal::to_string).as_deref());
    }
}

/// The entries and templates of a table, parents first.
pub struct Lineage<'a> {
    pub members: Vec<Member<'a>>,
}

/// An entry or template.
pub struct Member<'a> {
    pub key: &'a str,
    /// Its position among the entries, unless it is a template.
    pub entry: Option<usize>,
    /// The positions of its parents among the members, in the order of its `like`.
    pub parents: Vec<usize>,
    /// Its definitions in other packs, in the order that they act.
    pub inherited: Vec<&'a Definition<'a>>,
    /// The one in the pack that is imported into.
    pub own: Option<&'a Definition<'a>>,
    /// If a family makes it, its values before that definition.
    pub made: Option<&'a [Value]>,
}

impl<'a> Lineage<'a> {
    /// `unpatched` is the same table without the pack's own patches for the entries of families.
    pub fn new(table: &'a Table, written: &'a Written, unpatched: &'a Table) -> Self {
        let find = |name: &str| {
            let key = canonical(name).into_owned();
            match table.templates.binary_search(&key) {
                Ok(template) => Some(table.templates[template].as_str()),
                Err(_) => table.index.get(&key).map(|entry| table.entries[entry].key.as_str()),
            }
        };
        let parents = |key: &str| -> Vec<&str> {
            let definitions = written.get(key).unwrap_or_default().iter();
            let like = definitions.rev().find_map(|found| Some(found.get("like")?.1.literal()));
            like.iter().flat_map(Literal::texts).filter_map(find).collect()
        };
        let (mut members, mut positions, mut seen) = (Vec::new(), HashMap::new(), HashSet::new());
        let entries = table.entries.iter().map(|entry| entry.key.as_str());
        for key in entries.chain(table.templates.iter().map(String::as_str)) {
            for key in ancestry(key, &parents, &mut seen) {
                let definitions = written.get(key).unwrap_or_default().iter();
                let entry = unpatched.index.get(key).map(|at| &unpatched.entries[at]);
                let made =
                    entry.filter(|entry| entry.family.is_some()).map(|entry| &entry.values[..]);
                members.push(Member {
                    made,
                    key,
                    entry: table.index.get(key),
                    parents: parents(key)
                        .iter()
                        .filter_map(|key| positions.get(key).copied())
                        .collect(),
                    inherited: definitions.clone().filter(|found| !found.is_own).collect(),
                    own: definitions.rev().find(|found| found.is_own),
                });
                positions.insert(key, members.len() - 1);
            }
        }
        Self { members }
    }
}

/// The ancestors of `last` and then itself, in the order that they apply, without those `seen` before.
fn ancestry<T: Copy + Eq + Hash>(
    last: T,
    parents: &dyn Fn(T) -> Vec<T>,
    seen: &mut HashSet<T>,
) -> Vec<T> {
    let (mut order, mut pending) = (Vec::new(), vec![(last, false)]);
    while let Some((next, is_ready)) = pending.pop() {
        if is_ready {
            order.push(next);
        } else if seen.insert(next) {
            pending.push((next, true));
            pending.extend(parents(next).into_iter().rev().map(|parent| (parent, false)));
        }
    }
    order
}

/// One field of every member, worked out only where it is asked for.
pub struct Replay<'a> {
    lineage: &'a Lineage<'a>,
    field: &'a str,
    /// The pack, the table and the field's position.
    place: (&'a Model, TableId, usize),
    blank: FieldPreview<'a>,
    /// The field as the heirs of some members find it.
    known: HashMap<usize, FieldPreview<'a>>,
    /// What some members are to say in place of what they do.
    restated: HashMap<usize, Said>,
}

impl<'a> Replay<'a> {
    pub fn new(lineage: &'a Lineage, (pack, table): (&'a Model, TableId), field: usize) -> Self {
        let place = (pack, table, field);
        let (blank, field) =
            (FieldPreview::new(pack, table, field), &pack[table].fields[field].key);
        Self { lineage, field, place, blank, known: HashMap::new(), restated: HashMap::new() }
    }

    /// The field as a member's own definition finds it.
    pub fn inherited(&mut self, member: usize) -> FieldPreview<'a> {
        let members = &self.lineage.members;
        let (pack, table, field) = self.place;
        if let Some(value) = members[member].made.and_then(|values| values.get(field)) {
            return match value {
                Value::None => self.blank.clone(),
                value => FieldPreview::with_value(pack, table, field, value),
            };
        }
        let mut trial = match members[member].parents[..] {
            [] => self.blank.clone(),
            [parent] => self.passed_on(parent),
            _ => {
                let parents = |member: usize| members[member].parents.clone();
                let (mut trial, mut order) =
                    (self.blank.clone(), ancestry(member, &parents, &mut HashSet::new()));
                order.pop();
                for ancestor in order {
                    self.apply_earlier(ancestor, &mut trial);
                    self.said(ancestor).apply_inherited(&mut trial);
                }
                trial
            }
        };
        self.apply_earlier(member, &mut trial);
        trial
    }

    /// Applies the definitions that a member has in other packs.
    fn apply_earlier(&self, member: usize, trial: &mut FieldPreview) {
        for definition in &self.lineage.members[member].inherited {
            Said::by(definition, self.field).apply_inherited(trial);
        }
    }

    /// What a member's own definition says of the field.
    pub fn said(&self, member: usize) -> Said {
        let written = || self.lineage.members[member].own.map(|own| Said::by(own, self.field));
        self.restated.get(&member).cloned().or_else(written).unwrap_or_default()
    }

    /// Records a member's new wording, and the field as that leaves it.
    pub fn settle(&mut self, member: usize, said: Said, trial: FieldPreview<'a>) {
        self.restated.insert(member, said);
        self.known.insert(member, trial);
    }

    /// The field as a member's heirs find it.
    fn passed_on(&mut self, member: usize) -> FieldPreview<'a> {
        if !self.known.contains_key(&member) {
            let mut trial = self.inherited(member);
            self.said(member).apply_inherited(&mut trial);
            self.known.insert(member, trial);
        }
        self.known[&member].clone()
    }
}

/// Gives the entries that a fault has left without values all those that are sound, with
/// [`Value::None`] for the others.
pub fn fill_faulty_entries(pack: &mut Model, id: TableId, written: &Written) {
    let table = &pack[id];
    if table.entries.iter().all(|entry| !entry.values.is_empty()) {
        return;
    }
    let lineage = Lineage::new(table, written, table);
    let mut faulty: Vec<(usize, usize, Vec<Value>)> = (lineage.members.iter().enumerate())
        .filter_map(|(position, member)| Some((position, member.entry?, Vec::new())))
        .filter(|(_, entry, _)| table.entries[*entry].values.is_empty())
        .collect();
    for field in 0..table.fields.len() {
        let mut replay = Replay::new(&lineage, (pack, id), field);
        for (member, _, values) in &mut faulty {
            let mut trial = replay.inherited(*member);
            let is_accepted = replay.said(*member).apply(&mut trial);
            values.push(trial.value().filter(|_| is_accepted).unwrap_or(Value::None));
        }
    }
    for (_, entry, values) in faulty {
        pack.tables[id.0].entries[entry].values = values;
    }
}
