//! Which id each entry of some content has.

use std::sync::Arc;

use statblock_core::model::Texts;

/// For each table of some content, which id each entry has, and for each text which message it is.
#[derive(Clone, Debug)]
pub struct Numbers {
    pub(crate) tables: Vec<Numbering>,
    /// For the content's own pack and each that it uses, where that pack's tables are in `tables`.
    pub(crate) places: Vec<(Home, Vec<usize>)>,
    pub(crate) texts: Arc<Texts>,
}

/// A pack, known by the address of its state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Home(pub usize);

/// An id of any table of one pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RawId {
    pub table: usize,
    pub number: usize,
}

impl Numbers {
    /// Where a table of the pack `home` is among those of this content.
    #[inline]
    pub(crate) fn place(&self, home: Home, table: usize) -> usize {
        let found = self.places.iter().find(|(known, _)| *known == home);
        found.expect("a pack has only its own ids and those of the packs that it uses").1[table]
    }

    /// Where the entry is in its table, unless this content lacks it.
    pub(crate) fn position(&self, id: RawId) -> Option<usize> {
        self.tables[id.table].position(id.number)
    }
}

/// The ids of one table.
#[derive(Clone, Debug, Default)]
pub(crate) struct Numbering {
    /// By position among the entries.
    pub ids: Vec<u16>,
    /// By id, also that of a former key.
    positions: Vec<Option<u16>>,
}

impl Numbering {
    /// Gives `id` to an entry after those so far.
    pub fn push(&mut self, id: u16) {
        self.follow(id.into(), self.ids.len());
        self.ids.push(id);
    }

    /// Has `id` stand for the entry at `position`, unless it has one.
    pub fn follow(&mut self, id: usize, position: usize) {
        self.positions.resize(self.positions.len().max(id + 1), None);
        self.positions[id].get_or_insert(position as u16);
    }

    /// The position of the entry that `id` stands for.
    pub fn position(&self, id: usize) -> Option<usize> {
        self.positions.get(id).copied().flatten().map(usize::from)
    }

    /// Each id that stands for an entry, with that entry's position.
    pub fn placed(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.positions.len()).filter_map(|id| Some((id, self.position(id)?)))
    }
}
