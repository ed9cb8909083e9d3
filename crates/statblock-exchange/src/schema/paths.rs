//! The dotted paths by which a user names a field or a payload of a proposal.
//!
//! A path has a step for each field and each value of an enum. Options, collections and tuples take none.

use std::collections::{HashSet, VecDeque};

use statblock_core::name::closest;

use super::{Part, Schema, Ty};
use crate::cell::{quote, snake_case};
use crate::read::is_named;

/// A field, or a value of an enum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot {
    pub definition: usize,
    pub part: usize,
}

impl Part {
    /// Whether the user may mean it by `name`.
    pub fn is_called(&self, name: &str) -> bool {
        is_named(name, &self.key) || self.serde.names.iter().any(|own| own == name)
    }
}

/// The definitions that are written in a part's type.
fn definitions_in(part: &Part) -> Vec<usize> {
    let atoms = part.ty.iter().flat_map(Ty::atoms);
    atoms.filter_map(|ty| if let Ty::Declared(at) = ty { Some(*at) } else { None }).collect()
}

impl Schema {
    pub fn part(&self, slot: Slot) -> &Part {
        &self.definitions[slot.definition].parts[slot.part]
    }

    pub fn part_mut(&mut self, slot: Slot) -> &mut Part {
        &mut self.definitions[slot.definition].parts[slot.part]
    }

    fn slots_of(&self, definition: usize) -> impl Iterator<Item = Slot> + use<> {
        (0..self.definitions[definition].parts.len()).map(move |part| Slot { definition, part })
    }

    /// Every slot that the roots lead to, with its shortest path.
    pub fn slots(&self) -> Vec<(String, Slot)> {
        let start = |(table, root): &(String, usize)| {
            (if self.roots.len() > 1 { format!("{table}.") } else { String::new() }, *root)
        };
        let mut pending: VecDeque<(String, usize)> = self.roots.iter().map(start).collect();
        let (mut found, mut seen) = (Vec::new(), HashSet::new());
        while let Some((prefix, definition)) = pending.pop_front() {
            if !seen.insert(definition) {
                continue;
            }
            for slot in self.slots_of(definition).filter(|slot| !self.part(*slot).serde.is_ignored)
            {
                let (part, path) = (self.part(slot), format!("{prefix}{}", self.part(slot).key));
                pending.extend(definitions_in(part).into_iter().map(|at| (format!("{path}."), at)));
                found.push((path, slot));
            }
        }
        found
    }

    /// The slot at `path`, or what to tell a user who gave that to `flag`.
    pub fn find(&self, path: &str, flag: &str) -> Result<Slot, String> {
        let found = self.roots.iter().find_map(|(table, root)| {
            let in_table = path.split_once('.').filter(|(first, _)| is_named(first, table));
            let whole = || self.descend(*root, path).filter(|_| self.roots.len() == 1);
            in_table.and_then(|(_, rest)| self.descend(*root, rest)).or_else(whole)
        });
        found.ok_or_else(|| {
            let (slots, tail) = (self.slots(), format!(".{path}"));
            let paths = || slots.iter().map(|(path, _)| path.as_str());
            let keys: Vec<String> = paths().map(snake_case).collect();
            let nearest = closest(path, keys.iter().map(String::as_str));
            let meant = (paths().find(|own| own.ends_with(&tail)))
                .or_else(|| paths().find(|own| Some(snake_case(own).as_str()) == nearest));
            let guess = meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
            format!("there is no field {} for `{flag}`{guess}", quote(path))
        })
    }

    fn descend(&self, definition: usize, path: &str) -> Option<Slot> {
        let named =
            |name: &str| self.slots_of(definition).find(|slot| self.part(*slot).is_called(name));
        let inside = path.split_once('.').and_then(|(first, rest)| {
            definitions_in(self.part(named(first)?))
                .into_iter()
                .find_map(|at| self.descend(at, rest))
        });
        inside.or_else(|| named(path))
    }
}
