//! The schema of `patch`, which changes what a base defines or a family makes.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};
use statblock_core::model::Pack;
use statblock_syntax::keys::{self, Holds, Keys};

use super::Schema;
use super::language::Usage;
use super::shapes::{Object, any_of};
use crate::sections::declared;

impl<'a> Schema<'a> {
    /// What stands under `patch`.
    pub fn patches(&mut self) -> Json {
        let mut patch = Object::default();
        let is_overlay = self.pack.layers.len() > 1;
        for key in keys::FILE.allowed(true).filter(|_| is_overlay) {
            if let Holds::Named(Holds::Table(keys)) = key.holds {
                let section = self.declaration_patches(keys);
                self.add_section(&mut patch, key, section);
            }
        }
        for table in &self.pack.tables {
            let mut keys = self.inherited(|base| {
                let inherited = base.find_table(&table.key).map(|id| &base[id]).into_iter();
                let keys = inherited.flat_map(|table| {
                    let entries = table.entries.iter();
                    entries
                        .flat_map(|entry| entry.was.iter().chain([&entry.key]))
                        .chain(&table.templates)
                });
                keys.collect()
            });
            let made = table.entries.iter().filter(|entry| entry.family.is_some());
            keys.extend(made.map(|entry| entry.key.as_str()));
            keys.sort_unstable();
            keys.dedup();
            if keys.is_empty() && !is_overlay {
                continue;
            }
            // No entry tells of one that a patch has removed, so any key may be that of such a one.
            let has_families =
                self.pack.families.iter().any(|family| self.pack[family.table].key == table.key);
            let entry = self.define("entry_patch", &table.key, |schema| {
                schema.entry(table, Usage::PATCH).closed()
            });
            patch.name(
                &table.key,
                self.define("patches", &table.key, |schema| {
                    let mut targets = schema.targets(&keys, &entry);
                    if has_families {
                        targets = any_of([targets, schema.removals_beside(&keys, &entry)]);
                    }
                    targets
                }),
            );
        }
        patch.closed()
    }

    /// The keys that `of` finds in any base.
    fn inherited(&self, of: impl Fn(&'a Pack) -> Vec<&'a String>) -> Vec<&'a str> {
        let keys: BTreeSet<&str> = self.bases.iter().flat_map(of).map(String::as_str).collect();
        keys.into_iter().collect()
    }

    /// Patches for `keys`, or for any key if a base couldn't be asked for its own.
    fn targets(&self, keys: &[&str], patch: &Json) -> Json {
        let mut object = Object::default();
        object.names(keys, &[], patch);
        if self.knows_bases() { object.closed() } else { object.with_others(patch.clone()) }
    }

    /// Patches for `keys`, beside patches of other keys that only remove them.
    fn removals_beside(&self, keys: &[&str], patch: &Json) -> Json {
        let (mut object, mut removal) = (Object::default(), Object::default());
        object.names(keys, &[], patch);
        removal.keyword("remove", json!({ "type": "boolean" }));
        object.with_others(removal.closed())
    }

    fn knows_bases(&self) -> bool {
        let mut layers = self.pack.layers.iter().rev().skip(1);
        layers.all(|layer| self.bases.iter().any(|base| base.layers.contains(layer)))
    }

    /// Patches of the inherited declarations that have `keys`.
    fn declaration_patches(&mut self, keys: &'static Keys) -> Json {
        let names =
            self.inherited(|base| declared(base, keys).into_iter().map(|(key, _)| key).collect());
        let any = self.keyed(keys, true);
        if *keys != keys::CONST {
            return self.targets(&names, &any);
        }
        let mut object = Object::default();
        for name in names {
            let constant = self.pack.find_const(name).map(|id| &self.pack[id]);
            object
                .name(name, constant.map_or(any.clone(), |constant| self.constant(constant, true)));
        }
        if self.knows_bases() { object.closed() } else { object.with_others(any) }
    }
}
