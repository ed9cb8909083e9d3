//! The definitions of one table's entries, and the lines among them that make one field.

use super::lineage::{self, Declared, Lineage, Role};
use super::values::{Budget, Line};
use crate::model::{Field, Model, Table};
use crate::name::canonical;
use crate::source::Span;
use crate::syntax::{Kind, Node};

/// The entries and templates of a table as they are written.
#[derive(Default)]
pub struct Roster<'a> {
    /// The definitions, in order of key.
    pub declared: Vec<Declared<'a>>,
    pub lineage: Lineage,
    /// For each entry of the table, its position in `declared`.
    pub positions: Vec<usize>,
}

impl<'a> Roster<'a> {
    /// Whether a reported fault may have cost a definition values of its own, or its parents.
    pub fn is_spoilt(&self, position: usize) -> bool {
        self.declared[position].damaged || self.lineage.is_orphan[position]
    }

    /// The nearest ancestor that is an entry, going by first parents. The lines that make it have
    /// been judged there, in the very order in which they apply to its heirs.
    pub fn nearest_entry_above(&self, position: usize) -> Option<usize> {
        let first_parent = |own: &usize| self.lineage.parents[*own].first().copied();
        std::iter::successors(first_parent(&position), first_parent)
            .find(|&ancestor| matches!(self.declared[ancestor].role, Role::Entry(_)))
    }

    /// Every line that says something of a field of the entry at `position`, in order.
    pub fn lines(&self, position: usize, field: &Field, budget: &Budget) -> Vec<Line<'a>> {
        self.lines_among(&self.lineage.ancestry(position), field, budget, &|_| true)
    }

    /// The lines that the pack at `reader` knows of, as if no other pack were loaded.
    pub fn lines_known_to(
        &self,
        reader: Span,
        (pack, table): (&Model, &Table),
        position: usize,
        field: &Field,
        budget: &Budget,
    ) -> Vec<Line<'a>> {
        let is_known = |node: &Node<'_>| pack.knows(reader, node.span);
        let parent = |own: usize, nth: usize| {
            let nodes = self.declared[own].def.nodes().filter(|node| is_known(node));
            let like = nodes.filter_map(|node| node.get("like")).last()?;
            let Kind::Str(name, _) = &like.one_or_many().get(nth)?.kind else { return None };
            let renamed = || Some(self.positions[table.index.find(name)?]);
            lineage::search(&self.declared, &canonical(name)).or_else(renamed)
        };
        let ancestry = lineage::ancestry_by(position, &parent);
        // An entry may be new to the pack of its own family, if another pack has added its base.
        if ancestry.iter().any(|&own| !pack.knows(reader, self.declared[own].def.span)) {
            return Vec::new();
        }
        self.lines_among(&ancestry, field, budget, &is_known)
    }

    fn lines_among(
        &self,
        ancestry: &[usize],
        field: &Field,
        budget: &Budget,
        is_known: &dyn Fn(&Node<'_>) -> bool,
    ) -> Vec<Line<'a>> {
        let mut lines = Vec::new();
        if field.is_computed() {
            return lines;
        }
        let is_field = |key: &str| key == field.key || field.was.iter().any(|former| former == key);
        for &ancestor in ancestry {
            for node in self.declared[ancestor].def.nodes().filter(|node| is_known(node)) {
                budget.count_searched(1 + node.pairs().len());
                for path in node.get("unset").map_or(&[][..], Node::one_or_many) {
                    if let Kind::Str(text, _) = &path.kind
                        && is_field(&canonical(text.split('.').next().unwrap_or(text)))
                    {
                        lines.push(Line { node: path, unsets: Some(text), owner: ancestor });
                    }
                }
                let pair = node.pairs().iter().find(|pair| is_field(pair.key()));
                lines.extend(pair.map(|pair| Line {
                    node: &pair.value,
                    unsets: None,
                    owner: ancestor,
                }));
            }
        }
        lines
    }
}
