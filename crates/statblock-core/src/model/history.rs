//! Where each value of an entry came from.

use std::collections::HashMap;

use super::{ConstId, FamilyId, RuleId, TableId, Value};
use crate::source::Span;

/// A position in [`History`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StepId(u32);

/// One line of TOML's effect on a field.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// The key and value as written, or the path in `unset`.
    pub span: Span,
    /// What it did.
    pub action: Action,
    /// Whose line it is.
    pub cause: Cause,
    /// How that line came to apply.
    pub via: Via,
    /// The step that it acted on, unless it replaced the value whole.
    pub previous: Option<StepId>,
}

/// How a line came to apply to an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Via {
    /// It is the entry's own, or comes down through first parents.
    Descent,
    /// Its owner is a later member of a `like` list, or an ancestor of one.
    Mixin,
    /// It is in the `entry` of this family, or in a patch of that. The step's span has the `{…}` unfilled.
    Family(FamilyId),
}

/// What a step did to a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Gave it a whole value.
    Set,
    /// Changed the value that it had, by an edit or by merging a table into it.
    Edit,
    /// Put it, or a part of it, back to the default.
    Unset,
}

/// The definition that a step belongs to. Its span tells the file, and so the pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    /// An entry or template of the same table.
    Entry(usize),
    /// A patch of such an entry or template.
    Patch(usize),
}

/// Something that a formula can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ingredient {
    /// A field of an entry, both by position.
    Field {
        /// The entry's table.
        table: TableId,
        /// The entry.
        entry: usize,
        /// The field.
        field: usize,
    },
    /// A constant.
    Const(ConstId),
    /// A rule, which has no value of its own.
    Rule(RuleId),
}

/// How a value was computed.
#[derive(Clone, Debug, Default)]
pub struct Derivation {
    /// The formulas that ran.
    pub formulas: Vec<Span>,
    /// The first [`Self::KEPT`] things that they read, themselves or through rules, with their values.
    pub inputs: Vec<(Ingredient, Value)>,
}

impl Derivation {
    /// The most inputs that are kept, since a formula may read a whole table.
    pub const KEPT: usize = 32;
}

/// The steps of all entries. An heir shares its parent's.
#[derive(Clone, Debug, Default)]
pub struct History {
    steps: Vec<Step>,
    owners: Vec<String>,
    pub(crate) derivations: HashMap<Ingredient, Derivation>,
    pub(crate) closed: HashMap<Span, Derivation>,
}

impl History {
    /// Records a step.
    pub fn push(&mut self, step: Step) -> StepId {
        self.steps.push(step);
        StepId(self.steps.len() as u32 - 1)
    }

    /// Records the keys of some entries and templates, and gives the number of the first for a
    /// [`Cause`]. The others follow it.
    pub fn add_owners(&mut self, keys: &mut dyn Iterator<Item = &str>) -> usize {
        let first = self.owners.len();
        self.owners.extend(keys.map(str::to_owned));
        first
    }

    /// The key of the entry or template that a cause belongs to.
    pub fn owner(&self, cause: Cause) -> &str {
        let (Cause::Entry(owner) | Cause::Patch(owner)) = cause;
        &self.owners[owner]
    }

    /// How a field of an entry was computed, if a formula had a part in it.
    pub fn derivation(&self, table: TableId, entry: usize, field: usize) -> Option<&Derivation> {
        self.derivations.get(&Ingredient::Field { table, entry, field })
    }

    /// How the constant that is declared at `span` was computed, or the default or bound whose
    /// formula is there.
    pub fn derivation_at(&self, span: Span) -> Option<&Derivation> {
        self.closed.get(&span)
    }

    /// The steps that led to a value, the latest first. Unless the earliest is a
    /// [`Set`](Action::Set), they started from the field's default.
    pub fn trail(&self, last: Option<StepId>) -> impl Iterator<Item = &Step> {
        let step = |id: Option<StepId>| id.map(|id| &self.steps[id.0 as usize]);
        std::iter::successors(step(last), move |later| step(later.previous))
    }
}
