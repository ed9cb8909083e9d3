//! One pack's share of some content.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, Mutex, OnceLock};

use statblock_compare::admit::{Unaffected, matched_tables, unaffected_rules};
use statblock_core::diagnostic::Faults;
use statblock_core::interpret::{OwningInterpreter, RemovedEntries};
use statblock_core::load::Input;
use statblock_core::model::{self, Model, RuleId, Type, Value};

use crate::convert::{Lifted, Lower};
use crate::numbers::{Numbers, RawId};

/// An entry of any table, in the game's own type.
pub trait AnyEntry: Any + Lower + Sync {}

impl<T: Any + Lower + Sync> AnyEntry for T {}

/// Any table in the game's own types.
pub trait AnyTable: Any + Send + Sync {
    /// The entry that the id with this index stands for.
    fn entry(&self, number: usize) -> Option<&'static dyn AnyEntry>;
}

/// A proved pack, and the ids of its entries.
pub(crate) struct Version {
    pub model: Arc<model::Pack>,
    pub interpreter: OwningInterpreter,
    pub numbers: Numbers,
    /// How it runs each rule of the compiled pack, by position there.
    pub rules: Vec<Dispatch>,
    /// The tables for whose removed entries some rule, here or as compiled, has no row.
    pub matched: BTreeSet<usize>,
    /// For each table, how many ids are compiled in.
    pub built_in: Vec<usize>,
    /// Made when a rule is first given an id that it lacks.
    pub removed: Mutex<Option<Arc<Removed>>>,
}

/// The entries that have ids and that some version lacks.
pub(crate) struct Removed {
    /// The count of loads and activations as of which it holds.
    pub epoch: usize,
    /// The ids of the version's entries, and after those of these.
    pub numbers: Numbers,
    pub entries: RemovedEntries,
}

/// How some version runs one of the game's rules.
pub(crate) struct Dispatch {
    /// The rule in that version. A private one may be gone.
    pub rule: Option<RuleId>,
    /// Where the compiled function gives the same, for the entries that it knows.
    pub unaffected: Unaffected,
    /// The positions of the arguments that may name an entry of an open table.
    pub open_args: Vec<usize>,
}

impl Version {
    fn new(
        compiled: &Model,
        model: Arc<model::Pack>,
        numbers: Numbers,
        unaffected: Vec<Unaffected>,
    ) -> Self {
        let matched = [compiled, &model].into_iter().flat_map(matched_tables);
        Self {
            interpreter: OwningInterpreter::new(model.clone()),
            numbers,
            rules: dispatches(compiled, &model, unaffected),
            matched: matched.map(|table| table.0).collect(),
            built_in: compiled.tables.iter().map(|table| table.entries.len()).collect(),
            removed: Mutex::new(None),
            model,
        }
    }

    /// The version that the game was compiled from.
    pub fn compiled(model: model::Pack, numbers: Numbers) -> Self {
        let model = Arc::new(model);
        Self::new(&model, model.clone(), numbers, vec![Unaffected::Everywhere; model.rules.len()])
    }

    /// A version that has been admitted in place of `compiled`.
    pub fn loaded(compiled: &model::Pack, model: model::Pack, numbers: Numbers) -> Self {
        let unaffected = unaffected_rules(compiled, &model);
        Self::new(compiled, Arc::new(model), numbers, unaffected)
    }

    /// Its own rule for the one at this position of the compiled pack, which the game can call.
    pub fn rule(&self, compiled: usize) -> RuleId {
        self.rules[compiled].rule.expect("content without a rule of the game's is refused")
    }

    /// Each id that stands for an entry of one of these tables.
    pub fn ids(&self, tables: impl Iterator<Item = usize>) -> impl Iterator<Item = RawId> {
        tables.flat_map(|table| {
            self.numbers.tables[table].placed().map(move |(number, _)| RawId { table, number })
        })
    }

    /// Whether the compiled content has the id.
    pub fn is_built_in(&self, id: RawId) -> bool {
        id.number < self.built_in[id.table]
    }
}

fn dispatches(compiled: &Model, model: &Model, unaffected: Vec<Unaffected>) -> Vec<Dispatch> {
    let is_open = |ty: &&Type| matches!(ty, Type::Entry(table) if compiled[*table].is_open);
    let dispatches = compiled.rules.iter().zip(unaffected).map(|(rule, unaffected)| {
        let holds_open =
            |&at: &usize| compiled.held_types([&rule.locals[at].ty], |_| true).iter().any(is_open);
        let open_args = (0..rule.params.len()).filter(holds_open).collect();
        Dispatch { rule: model.find_rule(&rule.key), unaffected, open_args }
    });
    dispatches.collect()
}

/// A version that fits the game, with its values as the game's types.
pub(crate) struct Loaded {
    /// The text of the whole family.
    pub input: Arc<Input>,
    /// The warnings of the whole family.
    pub warnings: Faults,
    pub version: Version,
    /// The pack's own tables, by position.
    pub tables: BTreeMap<usize, Box<dyn AnyTable>>,
    /// By position in the compiled pack.
    pub constants: Vec<Lifted>,
    /// For each field of each table, the positions of its values, once they are asked for.
    pub lookups: Vec<Vec<OnceLock<HashMap<Value, usize>>>>,
}

impl Loaded {
    /// The entry that an id of one of its own tables stands for.
    pub fn entry(&self, id: RawId) -> Option<&'static dyn AnyEntry> {
        self.tables.get(&id.table)?.entry(id.number)
    }

    /// Each id that stands for an entry of one of its own open tables.
    pub fn open_ids(&self) -> impl Iterator<Item = RawId> {
        let tables = self.tables.keys().copied();
        self.version.ids(tables.filter(|&table| self.version.model.tables[table].is_open))
    }

    /// The position of the entry that has `wanted` in a unique field.
    pub fn find(&self, table: usize, field: usize, wanted: &Value) -> Option<usize> {
        let entries = self.version.model.tables[table].entries.iter();
        let values = entries.map(|entry| entry.values[field].clone());
        self.lookups[table][field].get_or_init(|| values.zip(0..).collect()).get(wanted).copied()
    }
}
