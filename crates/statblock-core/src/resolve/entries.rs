//! The keys of entries, which come before any value, since any value may refer to one.

use std::collections::HashMap;

use super::gather::{Definition, Offspring};
use super::lineage::{Declared, Lineage, Role};
use super::names::{self, Keys};
use super::removed::{Namespace, Why};
use super::roster::Roster;
use super::sections::Sections;
use super::values::Editor;
use super::{Resolver, form, uses};
use crate::diagnostic::{Code, Report};
use crate::limits::ENTRIES;
use crate::model::{Entry, FamilyId, Membership, TableId, Type};
use crate::repeats::Repeats;
use crate::source::Span;
use crate::syntax::{Node, Pair, keys};

/// The reserved keys of an entry, after its patches.
#[derive(Default)]
struct Head<'a> {
    like: Option<&'a Node<'a>>,
    doc: Option<&'a Node<'a>>,
    cite: Option<&'a Node<'a>>,
    was: Vec<(String, Span)>,
    is_abstract: bool,
    damaged: bool,
}

/// Which of an entry's tables is being read.
#[derive(Clone, Copy)]
enum Part {
    Definition,
    Patch,
}

impl<'a> Head<'a> {
    fn read(def: &Definition<'a>, report: &mut Report) -> Self {
        let mut head = Self::default();
        head.add(def.node, Part::Definition, report);
        for patch in &def.patches {
            head.add(&patch.value, Part::Patch, report);
        }
        head
    }

    fn add(&mut self, node: &'a Node<'a>, part: Part, report: &mut Report) {
        let Some(pairs) = node.expect_table("an entry, as a table", report) else {
            self.damaged = true;
            return;
        };
        self.damaged |= node.is_damaged();
        let mut seen: Vec<&Pair<'_>> = Vec::new();
        for pair in pairs.iter().filter(|pair| keys::ENTRY.get(pair.key()).is_some()) {
            match seen.iter().find(|first| first.key() == pair.key()) {
                Some(first) => {
                    _ = report.duplicate(&format!("`{}`", pair.key()), pair.span, first.span)
                }
                None => seen.push(pair),
            }
            match (pair.key(), part) {
                ("like", _) => self.like = Some(&pair.value),
                ("doc", _) => self.doc = Some(&pair.value),
                ("cite", _) => self.cite = Some(&pair.value),
                ("was", _) => self.was.extend(names::former_keys(
                    pair.value.get("add").unwrap_or(&pair.value),
                    report,
                )),
                ("abstract", Part::Definition) => {
                    let is_abstract = pair.value.expect_bool(report);
                    self.damaged |= is_abstract.is_none();
                    self.is_abstract = is_abstract.unwrap_or(false);
                }
                ("abstract", Part::Patch) => {
                    _ = report.add(Code::UnknownKey, pair.span, "a patch can't change `abstract`")
                }
                ("remove", Part::Definition) => {
                    _ = report.add(Code::UnknownKey, pair.span, "only a patch can have `remove`")
                }
                _ => {}
            }
        }
    }
}

impl<'a> Resolver<'a> {
    /// Gives a table its entries, without their values, and its roster.
    pub(super) fn declare_entries(&mut self, id: TableId, sections: &mut Sections<'a>) {
        let offspring = self.offspring(id);
        let table = &self.pack[id];
        for header in sections.places(&table.key) {
            self.report.meanings.name(header, table.span);
        }
        let mut definitions = sections.take_entries(&table.key, &offspring, self.report);
        let what = format!("`{}` can't be given an entry", table.key);
        definitions.retain(|def| {
            let is_refused = uses::refuse_change(
                &self.pack.uses,
                self.input,
                def.span,
                table.span,
                &what,
                self.report,
            );
            if is_refused {
                self.report.excuse(def.key);
            }
            !is_refused
        });
        let mut roster = self.roster(id, definitions);
        if self.families.is_none() && roster.lineage.is_orphan.contains(&true) {
            // What is like an entry that is not here comes after the families, as that entry does.
            let Roster { declared, lineage: Lineage { parents, mut is_orphan, order }, .. } =
                roster;
            for position in order {
                is_orphan[position] |= parents[position].iter().any(|&parent| is_orphan[parent]);
            }
            let rooted = declared.into_iter().zip(is_orphan).filter(|(_, is_orphan)| !is_orphan);
            let table = &mut self.pack.tables[id.0];
            (table.entries, table.templates, table.template_spans) = Default::default();
            roster = self.roster(id, rooted.map(|(own, _)| own.def).collect());
        }
        self.rosters.push(roster);
    }

    /// What families bring to a table. The entries that they no longer make count as removed.
    fn offspring(&mut self, id: TableId) -> Offspring<'a> {
        let mut offspring = Offspring::default();
        let Some(families) = self.families else { return offspring };
        for made in families.list.iter().filter(|made| made.family.table == id) {
            offspring.members.extend(&made.members);
            offspring.families.insert(made.family.span);
        }
        for (_, key, family) in families.withdrawn.iter().filter(|withdrawn| withdrawn.0 == id) {
            offspring.withdrawn.insert(key);
            self.removed.add(
                Namespace::Keys(Type::Entry(id)),
                key,
                Why::Withdrawn,
                *family,
                *family,
            );
        }
        offspring
    }

    /// Tells each entry of a family its combination, once every table has all its keys.
    pub(super) fn enrol_members(&mut self) {
        let Some(families) = self.families.filter(|families| !families.list.is_empty()) else {
            return;
        };
        self.pack.families = families.list.iter().map(|made| made.family.clone()).collect();
        let ids: HashMap<Span, FamilyId> =
            self.pack.families.iter().map(|family| family.span).zip((0..).map(FamilyId)).collect();
        for (table, roster) in self.rosters.iter_mut().enumerate() {
            for own in &mut roster.declared {
                let Some(&family) = ids.get(&own.def.span) else { continue };
                let Some(member) = families.list[family.0].member(own.def.key) else { continue };
                let named = member.values.iter().zip(&self.pack[family].names);
                let values =
                    named.map(|(value, name)| families.renumber(value, &name.ty, &self.pack));
                let Some(values) = values.collect() else {
                    // One of them is an entry that was lost to a reported fault.
                    own.damaged = true;
                    continue;
                };
                let membership = Membership { family, values };
                if let Role::Entry(entry) = own.role {
                    self.pack.tables[table].entries[entry].family = Some(membership.clone());
                }
                own.member = Some((membership, member));
            }
        }
    }

    fn roster(&mut self, id: TableId, definitions: Vec<Definition<'a>>) -> Roster<'a> {
        let declared = self.name_entries(id, definitions);
        let lineage = Lineage::trace(&self.pack, id, &declared, self.report);
        let mut positions = Vec::new();
        for (position, own) in declared.iter().enumerate() {
            let Role::Entry(entry) = own.role else { continue };
            let entry = &mut self.pack.tables[id.0].entries[entry];
            let mut parents =
                lineage.parents[position].iter().map(|&parent| declared[parent].def.key.to_owned());
            (entry.like, entry.mixins) = (parents.next(), parents.collect());
            positions.push(position);
        }
        Roster { declared, lineage, positions }
    }

    fn name_entries(&mut self, id: TableId, definitions: Vec<Definition<'a>>) -> Vec<Declared<'a>> {
        let table = &mut self.pack.tables[id.0];
        if let Some(excess) = definitions.get(ENTRIES.max) {
            self.report.past_limit(ENTRIES, excess.span, &format!("the table `{}`", table.key));
            self.report.excuse_all();
            return Vec::new();
        }
        let (mut keys, mut former, mut declared) = (Keys::default(), Vec::new(), Vec::new());

        let keys_of_table = || Namespace::Keys(Type::Entry(id));
        for def in definitions {
            let head = Head::read(&def, self.report);
            let about = form::about(head.doc, head.cite, self.report);
            def.check_removals(self.report);
            let role = if let Some(span) = def.removal() {
                self.removed.add(keys_of_table(), def.key, Why::Removed, def.span, span);
                Role::Removed(span)
            } else if head.is_abstract {
                self.removed.add(keys_of_table(), def.key, Why::Template, def.span, def.span);
                table.template_spans.push(def.span);
                table.templates.push(def.key.to_owned());
                if let Some((_, span)) = head.was.first() {
                    self.report.add(
                        Code::ClashingKeys,
                        *span,
                        "a template has no id, so it can't have former keys",
                    );
                }
                Role::Template
            } else {
                keys.add(def.key, def.span, self.report);
                self.removed.add_former(&Type::Entry(id), &head.was);
                former.push((table.entries.len(), head.was));
                let (key, span) = (def.key.to_owned(), def.span);
                table.entries.push(Entry {
                    key,
                    span,
                    about,
                    was: Vec::new(),
                    like: None,
                    mixins: Vec::new(),
                    family: None,
                    values: Vec::new(),
                    origins: Vec::new(),
                });
                Role::Entry(table.entries.len() - 1)
            };
            declared.push(Declared {
                def,
                role,
                like: head.like,
                damaged: head.damaged,
                member: None,
            });
        }

        for (position, was) in former {
            table.entries[position].was = keys.add_former(position, was, self.report);
        }
        table.index = keys.index;
        declared
    }

    /// Reports the patches of entries that disagree.
    pub(super) fn settle_entry_patches(&mut self) {
        let (mut done, mut repeats) = (Vec::new(), Repeats::default());
        let mut editor = Editor::new(&self.pack, &self.removed, &self.budget, self.report);
        for (id, roster) in self.rosters.iter().enumerate() {
            let table = Type::Entry(TableId(id));
            for own in &roster.declared {
                let faults = editor.report.diagnostics().len();
                done.extend(editor.settle(&own.def, self.input, &|editor, pair, all| {
                    let mut rules = self.rule_fields.iter().filter(|rule| rule.table.0 == id);
                    match rules.any(|rule| rule.is_named(pair.key())) {
                        true => super::bodies::changes_of_field(pair, all),
                        false => editor.entry_changes(pair, &table, all),
                    }
                }));
                if own.member.is_some() {
                    repeats.take_over(editor.report, faults, own.def.key);
                }
            }
        }
        self.removed.add_agreed(done);
        repeats.report(self.report);
    }
}
