//! The contents that are kept to answer for entries that are gone.
//!
//! A `match` may have had a row for such an entry, and the entry may have had rules of its own.
//! Those go with it, but the game can still hold its id.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::loaded::Loaded;
use crate::numbers::RawId;

/// For each id that the active content lacks and that a `match` may need, the last content with it.
pub(crate) struct Former(BTreeMap<RawId, Arc<Loaded>>);

impl Former {
    pub const fn new() -> Self {
        Self(BTreeMap::new())
    }

    pub fn of(&self, id: RawId) -> Option<Arc<Loaded>> {
        self.0.get(&id).cloned()
    }

    /// Notes that `new` has taken the place of `old`. `None` is the compiled content.
    pub fn note_change(&mut self, old: Option<&Arc<Loaded>>, new: Option<&Arc<Loaded>>) {
        self.0.retain(|&id, former| is_gone(id, former, new));
        let Some(old) = old else { return };
        let tables = old.version.matched.union(&new.unwrap_or(old).version.matched);
        let gone = old.version.ids(tables.copied()).filter(|&id| is_gone(id, old, new));
        self.0.extend(gone.map(|id| (id, old.clone())));
    }

    /// Notes the ids that `loaded` is the first to have, since it may only ever be in scope.
    pub fn note_load(&mut self, loaded: &Arc<Loaded>, active: Option<&Arc<Loaded>>) {
        let version = &loaded.version;
        for id in version.ids(version.matched.iter().copied()) {
            if !version.is_built_in(id) && is_gone(id, loaded, active) {
                self.0.entry(id).or_insert_with(|| loaded.clone());
            }
        }
    }
}

/// Whether `active` lacks an id of `holder`.
fn is_gone(id: RawId, holder: &Loaded, active: Option<&Arc<Loaded>>) -> bool {
    match active {
        Some(active) => active.version.numbers.position(id).is_none(),
        None => !holder.version.is_built_in(id),
    }
}
