//! The values of entries: those of their parents, then their own, then their patches'.

use super::Resolver;
use super::formulas::Subject;
use super::lineage::Role;
use super::roster::Roster;
use super::unique::Written;
use super::values::{Completeness, Doubt, Draft, Editor, Place, holds};
use crate::model::{Action, Cause, History, Ingredient, Step, StepId, TableId, Type, Via};
use crate::repeats::Repeats;
use crate::syntax::{Kind, Node};

/// The values of an entry or template as its heirs inherit them.
#[derive(Clone)]
struct Inheritance {
    drafts: Vec<Draft>,
    origins: Vec<Option<StepId>>,
    /// The edits of templates that have failed so far, which only an entry reports.
    doubts: Vec<Doubt>,
}

/// The reading of one table.
struct TableReader<'r, 'a> {
    id: TableId,
    roster: &'r Roster<'a>,
    history: &'r mut History,
    /// The history's number for the first of the roster's definitions.
    first_owner: usize,
    /// What each first parent has left, until its last heir has been read.
    inheritances: Vec<Option<Inheritance>>,
    /// For each definition, how many that are still to be read have it as their first parent.
    heirs: Vec<usize>,
}

impl<'a> Resolver<'a> {
    /// Gives the entries their values. One with a fault is left with none, and a field that takes
    /// a formula is left for later.
    pub fn read_entries(&mut self) {
        let (rosters, mut history) =
            (std::mem::take(&mut self.rosters), std::mem::take(&mut self.pack.history));
        let mut repeats = Repeats::default();
        for (id, roster) in (0..).map(TableId).zip(&rosters) {
            let first_owner =
                history.add_owners(&mut roster.declared.iter().map(|own| own.def.key));
            let mut heirs = vec![0; roster.declared.len()];
            for parent in roster.lineage.parents.iter().filter_map(|parents| parents.first()) {
                heirs[*parent] += 1;
            }
            let inheritances = vec![None; roster.declared.len()];
            let mut reader =
                TableReader { id, roster, history: &mut history, first_owner, inheritances, heirs };
            for &position in &roster.lineage.order {
                let is_removed = matches!(roster.declared[position].role, Role::Removed(_));
                if !is_removed && !self.budget.is_spent() {
                    self.read_entry(&mut reader, position, &mut repeats);
                }
            }
        }
        (self.rosters, self.pack.history) = (rosters, history);
        repeats.report(self.report);
        super::missing_fields::merge(&self.pack, self.report);
    }

    fn read_entry(
        &mut self,
        reader: &mut TableReader<'_, 'a>,
        position: usize,
        repeats: &mut Repeats,
    ) {
        let (id, roster, faults) = (reader.id, reader.roster, self.report.diagnostics().len());
        let (own, parents) = (&roster.declared[position], &roster.lineage.parents[position]);
        let mut values = reader.inherited(position, self.pack[id].fields.len());
        let is_mixed = parents.len() > 1 || !values.doubts.is_empty();

        let mut editor = Editor::new(&self.pack, &self.removed, &self.budget, self.report);
        editor.doubts = Some(std::mem::take(&mut values.doubts));
        if parents.len() > 1 {
            reader.apply_mixins(&mut editor, position, &mut values);
        }
        reader.apply(&mut editor, position, Via::Descent, &mut values);
        let mut doubts = editor.doubts.take().unwrap_or_default();
        self.formulas.note(std::mem::take(&mut editor.noted), Subject::Entry(id));
        let completeness =
            if own.role == Role::Template { Completeness::Partial } else { Completeness::Whole };
        if completeness == Completeness::Partial {
            values.doubts = std::mem::take(&mut doubts);
        }
        while let Some(field) = doubts.first().map(|doubt| doubt.field) {
            let of_field = doubts.extract_if(.., |doubt| doubt.field == field).collect();
            if judge(&mut editor, roster, (id, position, field), of_field) {
                values.drafts[field] = Draft::Broken;
            }
        }
        let name = || format!("`{}`", own.def.key);
        let finished = editor
            .finish_fields(
                &mut values.drafts,
                &Type::Entry(id),
                (&name, own.def.span),
                completeness,
            )
            .filter(|_| !own.damaged);

        if let Role::Entry(entry) = own.role {
            let Inheritance { drafts, origins, .. } = &values;
            let written = Written { position: entry, drafts, origins };
            self.unique.check(&self.pack, id, &written, reader.history, self.report);
            for (field, draft) in drafts.iter().enumerate() {
                if finished.is_some() && matches!(draft, Draft::Deferred) {
                    self.formulas.fields.push(Ingredient::Field { table: id, entry, field });
                }
            }
            let entry = &mut self.pack.tables[id.0].entries[entry];
            entry.values = finished.unwrap_or_default();
            entry.origins.clone_from(origins);
        }
        if own.member.is_some() {
            repeats.take_over(self.report, faults, own.def.key);
        } else if is_mixed && self.report.diagnostics().len() > faults {
            for fault in self.report.diagnostics_mut().split_off(faults) {
                if fault.span == own.def.span || own.def.nodes().any(|node| holds(node, fault.span))
                {
                    self.report.push(fault);
                } else {
                    repeats.add(fault, own.def.key);
                }
            }
        }
        if reader.heirs[position] > 0 {
            reader.inheritances[position] = Some(values);
        }
    }
}

/// Reports those `doubts` about one field of the entry at `position` that are errors there, and
/// tells whether there were any.
pub fn judge(
    editor: &mut Editor<'_>,
    roster: &Roster<'_>,
    (id, position, field): (TableId, usize, usize),
    doubts: Vec<Doubt>,
) -> bool {
    let (pack, budget, own) = (editor.pack, editor.budget, &roster.declared[position]);
    let field = &pack[id].fields[field];
    // Whoever defines an entry or gives it its parents has brought their edits together.
    let authors = [own.def.span, own.like.map_or(own.def.span, |like| like.span)];
    editor.judge(
        doubts,
        Place::of(field),
        &roster.lines(position, field, budget),
        &authors,
        &|reader| roster.lines_known_to(reader, (pack, &pack[id]), position, field, budget),
    )
}

impl TableReader<'_, '_> {
    /// What a definition starts from: the values of its first parent, if it has one.
    fn inherited(&mut self, position: usize, fields: usize) -> Inheritance {
        let first = self.roster.lineage.parents[position].first();
        let inherited = first.and_then(|&parent| {
            self.heirs[parent] -= 1;
            let left = &mut self.inheritances[parent];
            if self.heirs[parent] == 0 { left.take() } else { left.clone() }
        });
        let draft = match inherited {
            _ if self.roster.is_spoilt(position) => Draft::Broken,
            Some(inherited) => return inherited,
            None => Draft::Missing,
        };
        Inheritance { drafts: vec![draft; fields], origins: vec![None; fields], doubts: Vec::new() }
    }

    /// Applies the ancestors that the first parent has not brought along.
    fn apply_mixins(&mut self, editor: &mut Editor<'_>, position: usize, values: &mut Inheritance) {
        let Roster { declared, lineage, .. } = self.roster;
        let (ancestry, first) = (lineage.ancestry(position), lineage.parents[position][0]);
        editor
            .budget
            .count_searched(ancestry.iter().map(|&own| 1 + lineage.parents[own].len()).sum());
        let mixins = ancestry.iter().skip_while(|&&ancestor| ancestor != first).skip(1);
        for &mixin in mixins.filter(|&&ancestor| ancestor != position) {
            let size: usize = declared[mixin].def.nodes().map(size).sum();
            if !editor.afford_drafts(size, declared[position].def.span)
                || self.roster.is_spoilt(mixin)
            {
                values.drafts.fill(Draft::Broken);
            } else {
                self.apply(editor, mixin, Via::Mixin, values);
            }
        }
    }

    /// Applies the lines of one definition and of its patches.
    fn apply(
        &mut self,
        editor: &mut Editor<'_>,
        position: usize,
        via: Via,
        values: &mut Inheritance,
    ) {
        let (owner, table) = (self.first_owner + position, Type::Entry(self.id));
        let Inheritance { drafts, origins, .. } = values;
        let own = &self.roster.declared[position];
        for (nth, node) in own.def.nodes().enumerate() {
            let via = match &own.member {
                Some((membership, member)) if member.has(node) => Via::Family(membership.family),
                _ => via,
            };
            let cause = if nth == 0 { Cause::Entry(owner) } else { Cause::Patch(owner) };
            let mut record = |field: usize, span, action, is_whole: bool| {
                let previous = origins[field].filter(|_| !is_whole);
                origins[field] =
                    Some(self.history.push(Step { span, action, cause, via, previous }));
            };
            for path in node.get("unset").map_or(&[][..], Node::one_or_many) {
                if let Some(text) = path.expect_str("the name of a field", editor.report)
                    && let Some(field) = editor.unset(drafts, &table, text, path)
                {
                    record(field, path.span, Action::Unset, !text.contains('.'));
                }
            }
            editor.merge(drafts, &table, node.pairs(), &mut |field, pair, action| {
                record(field, pair.whole_span(), action, action == Action::Set);
            });
        }
    }
}

/// How many TOML values `node` is made of.
pub fn size(node: &Node<'_>) -> usize {
    let parts: usize = match &node.kind {
        Kind::Array(elements) => elements.iter().map(size).sum(),
        Kind::Str(text, _) => text.len() / 16,
        _ => node.pairs().iter().map(|pair| size(&pair.value)).sum(),
    };
    1 + parts
}
