//! Syntax to a [`Pack`]: overlays, names, types and inheritance.
//!
//! It goes on past every fault. What a fault spoils is left out and its name excused, or left
//! without values, so that one mistake is one error.

mod conflict;
mod consts;
mod containment;
mod entries;
mod fields;
mod form;
mod gather;
mod gone;
mod known;
mod lineage;
mod lookup;
mod manifest;
mod named_list;
mod names;
mod rules;
mod schema;
pub mod trial;
mod types;
mod unique;
mod values;

use entries::Declared;
use fields::PendingDefault;
pub use gather::SECTIONS;
use gather::{Definition, Sections};
pub use known::Known;
pub use rules::query;
pub use values::Budget;

use crate::collect::CollectVec;
use crate::diagnostic::Report;
use crate::load::Input;
use crate::model::{Pack, RuleId, TableId};
use crate::source::FileId;
use crate::syntax::Node;

struct Resolver<'a> {
    input: &'a Input,
    pack: Pack,
    gone: gone::Gone,
    budget: Budget,
    known: Known,
    built_upon: Vec<FileId>,
    report: &'a mut Report,
}

/// A pack before it is proved.
#[derive(Default)]
pub struct Resolved {
    /// It is whole only if no error was reported, and doesn't yet hold its sources.
    pub pack: Pack,
    /// The rules whose bodies have faults.
    pub faulty_rules: Vec<RuleId>,
    /// The files with an entry that another file patches, or has an heir of.
    pub built_upon: Vec<FileId>,
    pub budget: Budget,
}

/// The pack that `documents`, the trees of `input`'s files, describe. Files whose entries are
/// `known` have no tree.
pub fn resolve<'a>(
    input: &'a Input,
    documents: &'a [Node<'a>],
    known: Known,
    report: &'a mut Report,
) -> Resolved {
    let Some((mut resolver, mut sections, defaults)) =
        Resolver::with_types(input, documents, report)
    else {
        return Resolved::default();
    };
    (resolver.budget, resolver.known) = (known.budget, known);
    let [consts, rules, checks] =
        ["const", "rule", "check"].map(|section| sections.take(section, resolver.report));
    let declared = resolver.declare_all_entries(&mut sections);
    let tables: Vec<&str> =
        resolver.pack.tables.iter().map(|table| table.key.as_str()).collect_vec();
    sections.reject_rest(&tables, resolver.report);

    resolver.defaults(defaults);
    resolver.consts(consts);
    for (id, entries) in &declared {
        resolver.fill_entries(*id, entries);
    }
    let mut faulty_rules = Vec::new();
    if rules::are_within_size(rules.iter().chain(&checks), resolver.report) {
        faulty_rules = resolver.rules(rules);
        resolver.checks(checks);
    }
    let Resolver { pack, built_upon, budget, .. } = resolver;
    Resolved { pack, faulty_rules, built_upon, budget }
}

impl<'a> Resolver<'a> {
    /// Reads the manifests and the types, unless the pack is too new, and gives what is left to read.
    fn with_types(
        input: &'a Input,
        documents: &'a [Node<'a>],
        report: &'a mut Report,
    ) -> Option<(Self, Sections<'a>, Vec<PendingDefault<'a>>)> {
        let mut sections = Sections::gather(input, documents, report);
        let mut pack = Pack::default();
        let manifests = sections.manifests();
        if manifest::is_too_new(&manifests, report) {
            return None;
        }
        manifest::read(&manifests, input, &mut pack, report);

        let (gone, budget, known, built_upon) = Default::default();
        let mut resolver = Self { input, pack, gone, budget, known, built_upon, report };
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
            let definitions = sections.take(&self.pack[id].key, self.report);
            declared.push((id, self.declare_entries(id, definitions)));
        }
        declared
    }

    /// The definitions that no patch removes.
    fn without_removed(&mut self, mut definitions: Vec<Definition<'a>>) -> Vec<Definition<'a>> {
        definitions.retain(|def| {
            def.check_removals(self.report);
            if def.removal().is_some() {
                def.settle(self.input, &mut conflict::declaration_changes, self.report);
            }
            def.removal().is_none()
        });
        definitions
    }
}
