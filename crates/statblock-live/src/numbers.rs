//! Which id each entry of some content has.

use statblock_core::model::Texts;

/// For each table of some content, which id each entry has, and for each text which message it is.
#[derive(Debug)]
pub struct Numbers {
    pub(crate) tables: Vec<Numbering>,
    /// For the content's own pack and each that it uses, where that pack's tables are in `tables`.
    pub(crate) places: Vec<(Home, Vec<usize>)>,
    pub(crate) texts: Texts,
}

/// A pack, known by the address of its `LIVE`.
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
        let found = self.places.iter().find(|it| it.0 == home);
        found.expect("a pack has only its own ids and those of the packs that it uses").1[table]
    }

    /// Where the entry is in its table, unless this content lacks it.
    pub(crate) fn position(&self, id: RawId) -> Option<usize> {
        self.tables[id.table].positions.get(id.number).copied().flatten().map(usize::from)
    }

    /// Whether a load made the id, so that the compiled content lacks it.
    pub(crate) fn is_added(&self, id: RawId) -> bool {
        id.number >= self.tables[id.table].built_in
    }
}

/// The ids of one table.
#[derive(Debug)]
pub(crate) struct Numbering {
    /// By position among the entries.
    pub ids: Vec<u16>,
    /// By id, also that of a former key.
    pub positions: Vec<Option<u16>>,
    /// How many ids are compiled in.
    built_in: usize,
}

impl Numbering {
    pub fn new(ids: Vec<u16>, built_in: usize) -> Self {
        let mut numbering = Self { ids: Vec::new(), positions: Vec::new(), built_in };
        ids.iter().enumerate().for_each(|(position, &id)| numbering.follow(id.into(), position));
        Self { ids, ..numbering }
    }

    /// Has `id` stand for the entry at `position`, unless it has one.
    pub fn follow(&mut self, id: usize, position: usize) {
        self.positions.resize(self.positions.len().max(id + 1), None);
        self.positions[id].get_or_insert(position as u16);
    }
}
