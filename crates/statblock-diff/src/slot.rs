//! One version of one field of an entry.

use statblock_core::model::{
    Action, Derivation, Entry, Field, Model, Step, Table, TableId, Type, Value,
};
use statblock_inspect::provenance::{derivation, formula_text};

#[derive(Clone, Copy)]
pub struct Slot<'p> {
    pub pack: &'p Model,
    pub table: &'p Table,
    pub entry: &'p Entry,
    pub field: usize,
}

impl<'p> Slot<'p> {
    pub fn declared(self) -> &'p Field {
        &self.table.fields[self.field]
    }

    pub fn trail(self) -> impl Iterator<Item = &'p Step> {
        self.pack.history.trail(self.entry.origins[self.field])
    }

    pub fn starts_from_default(self) -> bool {
        self.trail().last().is_none_or(|step| step.action != Action::Set)
    }

    /// The same field of the entry that this one is like, unless that is a template.
    pub fn parent(self) -> Option<Self> {
        let position = self.table.index.get(self.entry.like.as_ref()?)?;
        Some(Self { entry: &self.table.entries[position], ..self })
    }

    /// This field in the entry and in the entries that it is like, as far as the first template.
    pub fn ancestry(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |heir| heir.parent())
    }

    /// An entry's key in this version, given a former one. Any other key stays.
    pub fn current_key(self, key: &'p str) -> &'p str {
        self.table.index.get(key).map_or(key, |at| &self.table.entries[at].key)
    }

    pub fn derivation(self) -> Option<&'p Derivation> {
        let table = self.pack.find_table(&self.table.key)?;
        derivation(self.pack, table, self.table.index.get(&self.entry.key)?, self.field)
    }

    /// The formulas that made the value, but for the one that its field declares.
    pub fn own_formulas(self) -> Option<String> {
        let declared = self.table.fields[self.field].formula.as_ref().map(|formula| formula.span);
        let is_own = |span: &&statblock_core::source::Span| {
            declared.is_none_or(|declared| {
                declared.file != span.file || !declared.range().contains(&span.range().start)
            })
        };
        let texts: Vec<String> = self
            .derivation()?
            .formulas
            .iter()
            .filter(is_own)
            .map(|&span| formula_text(self.pack, span))
            .collect();
        (!texts.is_empty()).then(|| texts.join("; "))
    }

    pub fn at(pack: &'p Model, table: TableId, entry: usize, field: usize) -> Self {
        Self { pack, table: &pack[table], entry: &pack[table].entries[entry], field }
    }

    pub fn typed(self) -> (&'p Value, &'p Type) {
        (&self.entry.values[self.field], &self.table.fields[self.field].ty)
    }
}
