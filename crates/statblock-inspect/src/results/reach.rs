//! The entries that a rule can come by.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use statblock_core::model::{Model, RuleId, TableId, Type};

use crate::{Dependencies, EntryId, entries_in, types_in};

/// The entries that can reach the result of one rule, other than as part of an argument.
///
/// Finding them takes a pass over the pack, so that is done when they are first asked for, and
/// clones share the work.
#[derive(Clone)]
pub struct Reach {
    rule: RuleId,
    entries: Arc<OnceLock<BTreeSet<EntryId>>>,
}

impl Reach {
    /// The reach of `rule`.
    pub fn of(rule: RuleId) -> Self {
        Self { rule, entries: Arc::default() }
    }

    /// The rule.
    pub fn rule(&self) -> RuleId {
        self.rule
    }

    /// The entries.
    pub fn entries(&self, model: &Model) -> &BTreeSet<EntryId> {
        self.entries.get_or_init(|| find(model, self.rule))
    }
}

/// Whether `entry` might reach the result of `rule`. This takes no pass over the pack.
pub fn may_reach(model: &Model, rule: RuleId, entry: EntryId) -> bool {
    let Dependencies { entries, tables, fields, .. } = Dependencies::of(model, rule);
    let can_hold = |&(table, field): &(TableId, usize)| {
        types_in(model, &model[table].fields[field].ty).contains(&&Type::Entry(entry.table))
    };
    entries.contains(&entry) || tables.contains(&entry.table) || fields.iter().any(can_hold)
}

fn find(model: &Model, rule: RuleId) -> BTreeSet<EntryId> {
    let returned = types_in(model, &model[rule].returns);
    let is_returned = |ty: &Type| matches!(ty, Type::Entry(_)) && returned.contains(&ty);
    let Dependencies { mut entries, tables, fields, .. } = Dependencies::of(model, rule);
    for table in tables.into_iter().filter(|&table| is_returned(&Type::Entry(table))) {
        entries.extend(EntryId::all(model, table));
    }
    for (table, field) in fields {
        let ty = &model[table].fields[field].ty;
        if types_in(model, ty).into_iter().any(is_returned) {
            let values = model[table].entries.iter().map(|entry| &entry.values[field]);
            entries.extend(values.flat_map(|value| entries_in(model, value, ty)));
        }
    }
    entries.retain(|entry| is_returned(&Type::Entry(entry.table)));
    entries
}
