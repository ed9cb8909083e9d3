//! Syntax to a [`Model`]: overlays, names, types and inheritance.
//!
//! It works in two steps. [`declare`] reads all but the values of entries, and
//! [`Resolver::read_entries`] reads those. Neither checks a rule or runs a formula.
//!
//! It goes on past every fault. What a fault spoils is left out and its name excused, or left
//! without values, so that one mistake is one error.

mod aliases;
mod assets;
mod binding;
pub mod bodies;
mod computed_bounds;
pub mod conflict;
mod consts;
mod containment;
mod defaults;
mod entries;
pub mod families;
mod fields;
pub mod form;
pub mod formulas;
pub mod gather;
pub mod inherit;
pub mod lineage;
pub mod lookup;
mod manifest;
mod missing_fields;
pub mod named_list;
pub mod names;
mod narrowing;
pub mod preview;
pub mod removed;
pub mod roster;
pub mod rule_fields;
mod rust;
mod schema;
mod sections;
mod type_text;
pub mod types;
mod unique;
mod uses;
pub mod values;

use defaults::PendingDefault;
use families::{Cast, Families};
use formulas::Formulas;
use gather::Definition;
pub use removed::Namespace;
use removed::Why;
use roster::Roster;
use sections::Sections;
use values::Budget;

use crate::diagnostic::Report;
use crate::load::Input;
use crate::model::{Model, TableId};
use crate::syntax::Node;

/// A pack on its way to a whole [`Model`], with the TOML that it is read from.
pub struct Resolver<'a> {
    pub input: &'a Input,
    pub pack: Model,
    pub removed: removed::Removed,
    pub budget: Budget,
    pub formulas: Formulas<'a>,
    /// For each table, the definitions of its entries and templates.
    pub rosters: Vec<Roster<'a>>,
    /// What the families have made, unless only the written entries are being read.
    pub families: Option<&'a Families<'a>>,
    /// For each constant, its `value` and then that of each patch.
    pub const_versions: Vec<Vec<&'a Node<'a>>>,
    defaults: Vec<PendingDefault<'a>>,
    /// The fields that have `returns`, until their signatures are checked.
    pub rule_fields: Vec<rule_fields::DeclaredRule<'a>>,
    pub unique: unique::Unique,
    /// Whether no error was known by the time that the types had been read.
    pub has_sound_types: bool,
    pub report: &'a mut Report,
}

/// The definitions that are made of expressions, which later stages read.
pub struct Unchecked<'a> {
    pub rules: Vec<Definition<'a>>,
    pub checks: Vec<Definition<'a>>,
    pub families: Vec<Definition<'a>>,
}

/// Reads the manifests, the types, the keys of the entries, the defaults and the constants, unless
/// the pack is too new. `documents` are the trees of `input`'s files.
pub fn declare<'r, 'a: 'r>(
    input: &'a Input,
    documents: &'a [Node<'a>],
    cast: Cast<'a>,
    report: &'r mut Report,
) -> Option<(Resolver<'r>, Unchecked<'a>)> {
    let mut sections = Sections::gather(input, documents, report);
    if let Cast::Unpatched = cast {
        sections.keep_patches_of_types_alone();
    }
    let families = if let Cast::All(families) = cast { Some(families) } else { None };
    let mut pack = blank_model(input);
    let manifests = sections.manifests();
    if manifest::is_too_new(&manifests, report) {
        return None;
    }
    manifest::read(&manifests, input, &mut pack, report);
    uses::read(&manifests, input, &mut pack, report);
    sections.uses.clone_from(&pack.uses);

    let had_errors = report.has_errors();
    let [consts, rules, mut checks, recipes] =
        ["const", "rule", "check", "family"].map(|section| sections.take(section, report));
    let mut resolver = Resolver {
        input,
        pack,
        removed: Default::default(),
        budget: Budget::default(),
        formulas: Formulas::default(),
        rosters: Vec::new(),
        families,
        const_versions: Vec::new(),
        defaults: Vec::new(),
        rule_fields: Vec::new(),
        unique: Default::default(),
        has_sound_types: false,
        report,
    };
    let (faults, mut sections): (_, Sections<'r>) = (resolver.report.diagnostics().len(), sections);
    resolver.defaults = resolver.schema(&mut sections);
    containment::check(&mut resolver.pack, resolver.report);
    resolver.has_sound_types = !had_errors && !resolver.report.has_errors_after(faults);

    binding::refuse_changes(&mut checks, input, resolver.report);
    for table in (0..resolver.pack.tables.len()).map(TableId) {
        resolver.declare_entries(table, &mut sections);
    }
    resolver.enrol_members();
    let tables: Vec<&str> = resolver.pack.tables.iter().map(|table| table.key.as_str()).collect();
    sections.reject_rest(&tables, resolver.report);

    resolver.read_defaults();
    resolver.consts(consts);
    resolver.settle_entry_patches();
    Some((resolver, Unchecked { rules, checks, families: recipes }))
}

/// Whether the pack defines any family.
pub fn has_families(input: &Input, documents: &[Node<'_>]) -> bool {
    Sections::gather(input, documents, &mut Report::default()).has("family")
}

/// Whether any file has a patch.
pub fn has_patches(documents: &[Node<'_>]) -> bool {
    documents.iter().flat_map(Node::pairs).any(|pair| sections::is_section(pair, "patch"))
}

/// A model that knows the files and packs of `input`, and has no definitions.
pub fn blank_model(input: &Input) -> Model {
    let bases = input.layers.iter().map(|layer| layer.bases.clone()).collect();
    Model { sources: input.sources.clone(), bases, ..Model::default() }
}

impl<'a> Resolver<'a> {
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
