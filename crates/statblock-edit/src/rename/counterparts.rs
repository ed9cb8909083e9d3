//! Finding what a pack had before a rename in the pack as it is afterwards.

use std::collections::HashMap;
use std::sync::Arc;

use statblock_core::model::{Model, TableId, Type, Value, View};

/// For each thing of the old pack, its position in the new one, if it has one.
pub struct Counterparts<'m> {
    pub before: &'m Model,
    pub after: &'m Model,
    pub tables: Vec<Option<usize>>,
    /// By the position of the old table.
    pub entries: Vec<Vec<Option<usize>>>,
    pub consts: Vec<Option<usize>>,
    pub rules: Vec<Option<usize>>,
}

impl<'m> Counterparts<'m> {
    pub fn new(before: &'m Model, after: &'m Model, names: (&str, &str)) -> Self {
        let tables = positions(&before.tables, &after.tables, |table| &table.key, names);
        let entries = before.tables.iter().zip(&tables).map(|(old, new)| {
            let new = new.map_or(&[][..], |at| &after.tables[at].entries);
            positions(&old.entries, new, |entry| &entry.key, names)
        });
        Self {
            before,
            after,
            entries: entries.collect(),
            tables,
            consts: positions(&before.consts, &after.consts, |constant| &constant.key, names),
            rules: positions(
                before.written_rules(),
                after.written_rules(),
                |rule| &rule.key,
                names,
            ),
        }
    }

    /// The old tables whose entries are in another order now.
    pub fn reordered(&self) -> Vec<TableId> {
        let tables = (0..).map(TableId).zip(&self.entries);
        tables.filter(|(_, entries)| !entries.is_sorted()).map(|(table, _)| table).collect()
    }

    /// The old and the new key of each entry that has another one now.
    pub fn rekeyed(&self) -> Vec<(&'m str, &'m str)> {
        let mut pairs = Vec::new();
        for ((table, at), entries) in self.before.tables.iter().zip(&self.tables).zip(&self.entries)
        {
            let keys = table.entries.iter().zip(entries).filter_map(|(entry, position)| {
                Some((&*entry.key, &*self.after.tables[(*at)?].entries[(*position)?].key))
            });
            pairs.extend(keys.filter(|(old, new)| old != new));
        }
        pairs
    }

    /// An old value as the new pack would hold it, unless it names an entry that is gone.
    pub fn carry(&self, value: &Value, ty: &Type) -> Option<Value> {
        let typed = self.before.typed(value, ty);
        let parts = typed.parts().into_iter().map(|part| self.carry(part.value, part.ty));
        Some(match (typed.view(), value) {
            (View::Entry(table, _), Value::Entry(at)) => Value::Entry(self.entries[table.0][*at]?),
            (View::Map(pairs), _) => {
                let pairs = pairs.iter().map(|(key, held)| {
                    self.carry(key.value, key.ty).zip(self.carry(held.value, held.ty))
                });
                Value::Map(sorted(pairs.collect::<Option<_>>()?))
            }
            (_, Value::Set(_)) => Value::Set(sorted(parts.collect::<Option<_>>()?)),
            (_, Value::List(_)) => Value::List(parts.collect::<Option<_>>()?),
            (_, Value::Struct(_)) => Value::Struct(parts.collect::<Option<_>>()?),
            (View::Variant(_, _, Some(payload)), Value::Variant(at, _)) => {
                Value::Variant(*at, Some(Arc::new(self.carry(payload.value, payload.ty)?)))
            }
            _ => value.clone(),
        })
    }
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Arc<[T]> {
    items.sort();
    items.into()
}

/// Where each of `before` is among `after`: under its own key, or under one with `new` for `old`.
fn positions<T>(
    before: &[T],
    after: &[T],
    key: fn(&T) -> &String,
    (old, new): (&str, &str),
) -> Vec<Option<usize>> {
    let mut unclaimed: HashMap<&str, usize> =
        after.iter().map(|item| &**key(item)).zip(0..).collect();
    let kept = Vec::from_iter(before.iter().map(|item| unclaimed.remove(&**key(item))));
    let mut renamed = |key: &str| {
        let once = key
            .match_indices(old)
            .map(|(at, _)| [&key[..at], new, &key[at + old.len()..]].concat());
        once.chain([key.replace(old, new)]).find_map(|key| unclaimed.remove(&*key))
    };
    before.iter().zip(kept).map(|(item, kept)| kept.or_else(|| renamed(key(item)))).collect()
}
