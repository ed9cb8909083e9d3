//! One pack's share of some content.

use std::any::Any;
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, OnceLock};

use statblock_core::RemovedEntries;
use statblock_core::diagnostic::Faults;
use statblock_core::load::Input;
use statblock_core::model::{self, RuleId, Value};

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
    pub model: model::Pack,
    pub numbers: Numbers,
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

impl Version {
    pub fn new(model: model::Pack, numbers: Numbers) -> Self {
        Self { model, numbers, removed: Mutex::new(None) }
    }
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
    /// By position in the compiled pack. A private rule may be gone.
    pub rules: Vec<Option<RuleId>>,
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
        let Version { model, numbers, .. } = &self.version;
        self.tables.keys().filter(|&&table| model.tables[table].is_open).flat_map(|&table| {
            numbers.tables[table].placed().map(move |(number, _)| RawId { table, number })
        })
    }

    /// The position of the entry that has `wanted` in a unique field.
    pub fn find(&self, table: usize, field: usize, wanted: &Value) -> Option<usize> {
        let entries = self.version.model.tables[table].entries.iter();
        let values = entries.map(|entry| entry.values[field].clone());
        self.lookups[table][field].get_or_init(|| values.zip(0..).collect()).get(wanted).copied()
    }
}
