//! The keys of entries, which come before any value, since any value may refer to one.

use super::gather::Definition;
use super::lineage::{Declared, Lineage, Role};
use super::names::{self, Keys};
use super::removed::{Namespace, Why};
use super::roster::Roster;
use super::sections::Sections;
use super::values::Editor;
use super::{Resolver, form, uses};
use crate::diagnostic::{Code, Report};
use crate::limits::ENTRIES;
use crate::model::{Entry, TableId, Type};
use crate::source::Span;
use crate::syntax::Node;

/// The keys of an entry that are not fields.
pub const RESERVED: [&str; 7] = ["like", "abstract", "unset", "was", "doc", "cite", "remove"];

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
        let mut seen = [None; RESERVED.len()];
        for pair in pairs {
            let Some(reserved) = RESERVED.iter().position(|key| *key == pair.key()) else {
                continue;
            };
            if let Some(first) = seen[reserved].replace(pair.span) {
                report.duplicate(&format!("`{}`", pair.key()), pair.span, first);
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
        let table = &self.pack[id];
        for header in sections.places(&table.key) {
            self.report.meanings.name(header, table.span);
        }
        let mut definitions = sections.take_entries(&table.key, self.report);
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
        let roster = self.roster(id, definitions);
        self.rosters.push(roster);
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
                    values: Vec::new(),
                    origins: Vec::new(),
                });
                Role::Entry(table.entries.len() - 1)
            };
            declared.push(Declared { def, role, like: head.like, damaged: head.damaged });
        }

        for (position, was) in former {
            table.entries[position].was = keys.add_former(position, was, self.report);
        }
        table.index = keys.index;
        declared
    }

    /// Reports the patches of entries that disagree.
    pub(super) fn settle_entry_patches(&mut self) {
        let mut done = Vec::new();
        let mut editor = Editor::new(&self.pack, &self.removed, &self.budget, self.report);
        for (id, roster) in self.rosters.iter().enumerate() {
            let table = Type::Entry(TableId(id));
            for own in &roster.declared {
                done.extend(editor.settle(&own.def, self.input, &|editor, pair, all| {
                    editor.entry_changes(pair, &table, all);
                }));
            }
        }
        self.removed.add_agreed(done);
    }
}
