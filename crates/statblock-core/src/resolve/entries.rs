//! Entries: their keys first, since any value may refer to one, and then their values.

use std::collections::HashMap;

use super::form;
use super::formulas::Subject;
use super::gather::Definition;
use super::lineage::{Declared, Role};
use super::names::{self, Keys};
use super::removed::{Namespace, Why};
use super::unique::Written;
use super::values::{Completeness, Draft, Editor};
use super::{Resolver, lineage};
use crate::diagnostic::{Code, Report};
use crate::limits::ENTRIES;
use crate::model::{Action, Cause, Entry, History, Ingredient, Step, StepId, TableId, Type, Value};
use crate::name::canonical;
use crate::source::Span;
use crate::syntax::{Kind, Node};

/// The keys of an entry that are not fields.
pub const RESERVED: [&str; 7] = ["like", "abstract", "unset", "was", "doc", "cite", "remove"];

/// The values of an entry or template as its heirs inherit them.
#[derive(Clone)]
struct Inheritance {
    drafts: Vec<Draft>,
    origins: Vec<Option<StepId>>,
}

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
    /// Gives a table its entries, without their values.
    pub(super) fn declare_entries(
        &mut self,
        id: TableId,
        definitions: Vec<Definition<'a>>,
    ) -> Vec<Declared<'a>> {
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

    /// Gives a table's entries their values. One with a fault is left with none.
    pub(super) fn fill_entries(&mut self, id: TableId, declared: &[Declared<'a>]) {
        let lineage = lineage::trace(&self.pack, id, declared, self.report);
        let mut inheritances: Vec<Option<Inheritance>> = vec![None; declared.len()];
        let mut history = std::mem::take(&mut self.pack.history);
        let width = self.pack[id].fields.len();
        let blank = |draft| Inheritance { drafts: vec![draft; width], origins: vec![None; width] };
        for &position in &lineage.order {
            if self.budget.is_spent() {
                break;
            }
            let own = &declared[position];
            let parent = lineage.parents[position];

            let mut values = match parent.and_then(|parent| inheritances[parent].as_ref()) {
                _ if own.damaged => blank(Draft::Broken),
                Some(inherited) => inherited.clone(),
                None if own.like.is_some() => blank(Draft::Broken),
                None => blank(Draft::Missing),
            };
            let finished = self.entry_values(id, own, &mut values, &mut history);
            if let Role::Entry(entry) = own.role {
                let Inheritance { drafts, origins } = &values;
                let written = Written { position: entry, drafts, origins };
                self.unique.check(&self.pack, id, &written, &history, self.report);
                if finished.is_some() && !own.damaged {
                    let deferred =
                        (0..width).filter(|field| matches!(drafts[*field], Draft::Deferred));
                    self.formulas.fields.extend(deferred.map(|field| Ingredient::Field {
                        table: id,
                        entry,
                        field,
                    }));
                }
                let entry = &mut self.pack.tables[id.0].entries[entry];
                entry.like = parent.map(|parent| declared[parent].def.key.to_owned());
                entry.values = finished.filter(|_| !own.damaged).unwrap_or_default();
                entry.origins.clone_from(&values.origins);
            }
            if lineage.has_heirs[position] {
                inheritances[position] = Some(values);
            }
        }
        self.pack.history = history;
    }

    fn entry_values(
        &mut self,
        id: TableId,
        own: &Declared<'a>,
        values: &mut Inheritance,
        history: &mut History,
    ) -> Option<Vec<Value>> {
        let (def, table) = (&own.def, Type::Entry(id));
        let mut editor = Editor::new(&self.pack, &self.removed, &mut self.budget, self.report);
        editor
            .settle(def, self.input, &|editor, pair, all| editor.entry_changes(pair, &table, all));
        editor.contested.extend(overruled(def));
        let completeness = match own.role {
            Role::Entry(_) => Completeness::Whole,
            Role::Template => Completeness::Partial,
            Role::Removed(_) => return None,
        };
        let owner = history.add_owner(def.key);
        let patches = def.patches.iter().map(|patch| (&patch.value, Cause::Patch(owner)));
        for (node, cause) in [(def.node, Cause::Entry(owner))].into_iter().chain(patches) {
            let Inheritance { drafts, origins } = values;
            let mut record = |field: usize, span, node: &'a Node<'a>, action, is_whole: bool| {
                self.formulas.lines.push((span, node));
                let previous = origins[field].filter(|_| !is_whole);
                origins[field] = Some(history.push(Step { span, action, cause, previous }));
            };
            for path in node.get("unset").map_or(&[][..], Node::one_or_many) {
                if let Some(text) = path.expect_str("the name of a field", editor.report)
                    && let Some(field) = editor.unset(drafts, &table, text, path)
                {
                    record(field, path.span, path, Action::Unset, !text.contains('.'));
                }
            }
            editor.merge(drafts, &table, node.pairs(), &RESERVED, &mut |field, pair, action| {
                record(field, pair.whole_span(), &pair.value, action, action == Action::Set);
            });
        }
        self.formulas.note(std::mem::take(&mut editor.noted), Subject::Entry(id));
        editor.finish_fields(
            &mut values.drafts,
            &table,
            (&|| format!("`{}`", def.key), def.span),
            completeness,
        )
    }
}

/// The lines of an entry whose fields a later patch sets outright or unsets. An overlay can make a
/// base's edit stale and can't change the base, so this is its way out.
pub fn overruled(def: &Definition<'_>) -> Vec<Span> {
    let (mut spans, mut earlier) = (Vec::new(), vec![def.node]);
    for patch in &def.patches {
        let unset = patch.value.get("unset").map_or(&[][..], Node::one_or_many);
        let is_unset = |key: &str| {
            unset
                .iter()
                .any(|path| matches!(&path.kind, Kind::Str(path, _) if canonical(path) == key))
        };
        for node in &earlier {
            spans.extend(
                node.pairs()
                    .iter()
                    .filter(|pair| is_unset(pair.key()))
                    .map(|pair| pair.whole_span()),
            );
            replaced(node, &patch.value, &mut spans);
        }
        earlier.push(&patch.value);
    }
    spans
}

/// Adds the places in `earlier`, at any depth, whose values `later` replaces.
fn replaced(earlier: &Node<'_>, later: &Node<'_>, spans: &mut Vec<Span>) {
    const EDITS: [&str; 5] = ["add", "prepend", "remove", "times", "round"];
    let later: HashMap<&str, &Node<'_>> =
        later.pairs().iter().map(|pair| (pair.key(), &pair.value)).collect();
    for pair in earlier.pairs().iter().filter(|pair| !EDITS.contains(&pair.key())) {
        match later.get(pair.key()) {
            Some(table @ Node { kind: Kind::Table(_), .. }) => replaced(&pair.value, table, spans),
            Some(_) => spans.push(pair.whole_span()),
            None => {}
        }
    }
}
