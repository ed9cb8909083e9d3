//! The ids that loads have added to a pack's open tables. Each keeps its key until the process ends.

use std::collections::BTreeMap;

use statblock::__private::intern;
use statblock_core::model::Table;

use crate::error::Error;
use crate::numbers::{Numbering, RawId};

pub(crate) struct AddedIds {
    /// By table and key.
    numbers: BTreeMap<(usize, &'static str), u16>,
    keys: BTreeMap<RawId, &'static str>,
    /// Those of the load under way, which are taken back if it fails.
    pending: Vec<RawId>,
    /// For the id of a renamed entry, the id that the entry had when that was last in force.
    heirs: BTreeMap<RawId, usize>,
}

impl AddedIds {
    pub const fn new() -> Self {
        Self {
            numbers: BTreeMap::new(),
            keys: BTreeMap::new(),
            pending: Vec::new(),
            heirs: BTreeMap::new(),
        }
    }

    /// Whether a load made the id, so that the compiled content lacks it.
    pub fn has(&self, id: RawId) -> bool {
        self.keys.contains_key(&id)
    }

    pub fn key(&self, id: RawId) -> &'static str {
        self.keys[&id]
    }

    /// Gives each entry of `new` the id that its key has always had, or else a new one. It is the
    /// table at this position of the pack, and was compiled as `old`.
    pub fn number(&mut self, table: usize, old: &Table, new: &Table) -> Result<Numbering, Error> {
        let built_in = |key: &String| old.entries.binary_search_by(|entry| entry.key.cmp(key)).ok();
        let mut numbering = Numbering::default();
        for entry in &new.entries {
            let id = built_in(&entry.key).map(|position| position as u16);
            let id =
                id.or_else(|| self.add(RawId { table, number: old.entries.len() }, &entry.key));
            numbering.push(id.ok_or_else(|| {
                Error::new(format!("the table `{}` has used up its ids; restart the game", new.key))
            })?);
        }
        for (position, entry) in new.entries.iter().enumerate() {
            for key in &entry.was {
                let added = || self.numbers.get(&(table, intern(key).as_str())).copied();
                if let Some(id) = built_in(key).or_else(|| added().map(usize::from)) {
                    numbering.follow(id, position);
                }
            }
        }
        // A rename still holds for the running game once its `was` is dropped.
        for (former, &heir) in self.heirs.iter().filter(|(former, _)| former.table == table) {
            if let Some(position) = numbering.position(heir) {
                numbering.follow(former.number, position);
            }
        }
        Ok(numbering)
    }

    /// The number of a key that isn't compiled in. `first` is the id after the compiled ones.
    fn add(&mut self, first: RawId, key: &str) -> Option<u16> {
        let key = intern(&key.to_owned()).as_str();
        if let Some(&known) = self.numbers.get(&(first.table, key)) {
            return Some(known);
        }
        let last = self.keys.range(first..RawId { number: usize::MAX, ..first }).next_back();
        let id = last.map_or(first, |(last, _)| RawId { number: last.number + 1, ..first });
        let number = u16::try_from(id.number).ok()?;
        self.numbers.insert((id.table, key), number);
        self.keys.insert(id, key);
        self.pending.push(id);
        Some(number)
    }

    /// The ids of the load under way, which from now on last.
    pub fn take_pending(&mut self) -> Vec<RawId> {
        std::mem::take(&mut self.pending)
    }

    /// Takes back the ids of a load that failed, since an id's index must leave no gap.
    pub fn drop_pending(&mut self) {
        for id in self.pending.drain(..) {
            self.keys
                .remove(&id)
                .into_iter()
                .for_each(|key| _ = self.numbers.remove(&(id.table, key)));
        }
    }

    /// Notes the renames of a table that has come into force.
    pub fn note_renames(&mut self, table: usize, numbering: &Numbering) {
        self.heirs.retain(|id, _| id.table != table || numbering.position(id.number).is_none());
        for (number, position) in numbering.placed() {
            let heir = usize::from(numbering.ids[position]);
            self.heirs.extend((heir != number).then_some((RawId { table, number }, heir)));
        }
    }

    /// Forgets every rename, as the compiled content has none.
    pub fn forget_renames(&mut self) {
        self.heirs.clear();
    }
}
