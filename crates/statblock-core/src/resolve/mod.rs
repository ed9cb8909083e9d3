//! Syntax to a [`Model`]: overlays, names, types and inheritance.
//!
//! It goes on past every fault. What a fault spoils is left out and its name excused, or left
//! without values, so that one mistake is one error.

mod assets;
pub mod conflict;
mod consts;
mod containment;
mod entries;
mod fields;
pub mod form;
pub mod formulas;
pub mod gather;
mod lineage;
pub mod lookup;
mod manifest;
pub mod named_list;
pub mod names;
pub mod preview;
pub mod removed;
mod rust;
mod schema;
pub mod types;
mod unique;
mod uses;
pub mod values;

use fields::PendingDefault;
use formulas::{Formulas, Known, Progress};
use gather::{Definition, Sections};
use lineage::Declared;
pub use removed::Namespace;
use removed::Why;
use values::Budget;

use crate::diagnostic::Report;
use crate::load::Input;
use crate::model::{Model, RuleId, TableId};
use crate::syntax::Node;

/// A pass computes any chain of constants; only bounds and defaults that wait for one another take more.
const MOST_PASSES: usize = 16;

pub struct Resolver<'a> {
    pub input: &'a Input,
    pub pack: Model,
    pub removed: removed::Removed,
    budget: Budget,
    pub formulas: Formulas<'a>,
    unique: unique::Unique,
    pub report: &'a mut Report,
}

/// A pack before it is proved.
pub struct Resolved {
    /// It is whole only if no error was reported.
    pub pack: Model,
    /// The rules whose bodies have faults.
    pub faulty_rules: Vec<RuleId>,
}

/// The pack that `documents`, the trees of `input`'s files, describe.
pub fn resolve(input: &Input, documents: &[Node<'_>], report: &mut Report) -> Resolved {
    let (parsed, mut known) = (report.clone(), Known::default());
    for pass in 1.. {
        let Some((mut resolver, sections, defaults)) =
            Resolver::with_types(input, documents, known, report)
        else {
            break;
        };
        let (rules, checks) = resolver.values(sections, defaults);
        let (mut faulty_rules, mut progress) = (Vec::new(), Progress::Done);
        if crate::typecheck::are_within_size(rules.iter().chain(&checks), resolver.report) {
            faulty_rules = resolver.rules(rules);
            progress = resolver.compute(&faulty_rules, pass < MOST_PASSES);
            resolver.checks(checks);
        } else {
            resolver
                .pack
                .tables
                .iter_mut()
                .flat_map(|it| &mut it.entries)
                .for_each(|it| it.values.clear());
        }
        if progress == Progress::Done {
            return Resolved { pack: resolver.pack, faulty_rules };
        }
        known = resolver.formulas.known;
        *report = parsed.clone();
    }
    let pack = Model { sources: input.sources.clone(), ..Model::default() };
    Resolved { pack, faulty_rules: Vec::new() }
}

impl<'a> Resolver<'a> {
    /// Reads the defaults, constants and entries, and gives the rules and checks.
    fn values(
        &mut self,
        mut sections: Sections<'a>,
        defaults: Vec<PendingDefault<'a>>,
    ) -> (Vec<Definition<'a>>, Vec<Definition<'a>>) {
        let [consts, rules, checks] =
            ["const", "rule", "check"].map(|section| sections.take(section, self.report));
        let declared = self.declare_all_entries(&mut sections);
        let tables: Vec<&str> = self.pack.tables.iter().map(|table| table.key.as_str()).collect();
        sections.reject_rest(&tables, self.report);

        self.defaults(defaults);
        self.consts(consts);
        for (id, entries) in &declared {
            self.fill_entries(*id, entries);
        }
        (rules, checks)
    }

    /// Reads the manifests and the types, unless the pack is too new, and gives what is left to read.
    fn with_types(
        input: &'a Input,
        documents: &'a [Node<'a>],
        known: Known,
        report: &'a mut Report,
    ) -> Option<(Self, Sections<'a>, Vec<PendingDefault<'a>>)> {
        let mut sections = Sections::gather(input, documents, report);
        let bases = input.layers.iter().map(|layer| layer.bases.clone()).collect();
        let mut pack = Model { sources: input.sources.clone(), bases, ..Model::default() };
        let manifests = sections.manifests();
        if manifest::is_too_new(&manifests, report) {
            return None;
        }
        manifest::read(&manifests, input, &mut pack, report);
        uses::read(&manifests, input, &mut pack, report);
        sections.uses.clone_from(&pack.uses);

        let (removed, budget, unique) = Default::default();
        let formulas = Formulas::knowing(known);
        let mut resolver = Self { input, pack, removed, budget, formulas, unique, report };
        let defaults = resolver.schema(&mut sections);
        containment::check(&resolver.pack, resolver.report);
        Some((resolver, sections, defaults))
    }

    /// Gives every table its entries, without their values.
    fn declare_all_entries(
        &mut self,
        sections: &mut Sections<'a>,
    ) -> Vec<(TableId, Vec<Declared<'a>>)> {
        let mut declared = Vec::new();
        for id in (0..self.pack.tables.len()).map(TableId) {
            for header in sections.places(&self.pack[id].key) {
                self.report.meanings.name(header, self.pack[id].span);
            }
            let table = &self.pack[id];
            let mut definitions = sections.take(&table.key, self.report);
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
            declared.push((id, self.declare_entries(id, definitions)));
        }
        declared
    }

    /// The definitions that no patch removes.
    pub fn without_removed(
        &mut self,
        scope: Namespace,
        mut definitions: Vec<Definition<'a>>,
    ) -> Vec<Definition<'a>> {
        definitions.retain(|def| {
            def.check_removals(self.report);
            if let Some(removal) = def.removal() {
                self.removed.add(scope.clone(), def.key, Why::Removed, def.span, removal);
                def.settle(self.input, &mut conflict::declaration_changes, self.report);
            }
            def.removal().is_none()
        });
        definitions
    }
}
