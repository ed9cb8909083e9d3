//! Carrying translations over to the keys that a rename gives their texts.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use ferrocat_po::escape_string;
use statblock_core::Analysis;
use statblock_core::load::Catalog;
use statblock_core::source::SourceFile;

use super::Analysed;
use super::counterparts::Counterparts;
use crate::{Change, Splice};

/// The changes to the `.po` files of packs that are as `results` say once `old` is called `new`.
pub fn follow<'p>(
    results: &[(&'p Analysed, Analysed)],
    names: (&str, &str),
) -> BTreeMap<&'p Path, Change> {
    let mut files: BTreeMap<&Path, (&SourceFile, HashMap<String, &str>)> = BTreeMap::new();
    for (pack, after) in results {
        let moves = moved_keys(&pack.analysis, &after.analysis, names);
        for (id, file) in pack.analysis.sources().iter().filter(|(_, file)| !file.is_toml()) {
            files.entry(pack.path(id)).or_insert((file, HashMap::new())).1.extend(moves.clone());
        }
    }
    let changes = files.into_iter().filter_map(|(path, (file, moves))| {
        let splices = Catalog::contexts(file.text()).filter_map(|(key, range)| {
            Some(Splice {
                range,
                text: format!("\"{}\"", escape_string(moves.get(&key)?)),
                cause: (),
            })
        });
        let splices: Vec<Splice> = splices.collect();
        (!splices.is_empty()).then(|| (path, Change::of(file, splices)))
    });
    changes.collect()
}

/// For each key that is gone, the one that differs from it only in parts that have been renamed.
fn moved_keys<'a>(
    before: &'a Analysis,
    after: &'a Analysis,
    names: (&str, &str),
) -> Vec<(String, &'a str)> {
    fn keys(analysis: &Analysis) -> BTreeSet<&str> {
        analysis.model().texts.messages.iter().map(|message| message.key.as_str()).collect()
    }
    // The entries of a family have keys that are built from the name.
    let rekeyed = Counterparts::new(before.model(), after.model(), names).rekeyed();
    let renamed: HashMap<&str, &str> = rekeyed.into_iter().chain([names]).collect();
    let new_parts: BTreeSet<&str> = renamed.values().copied().collect();
    let (before, after) = (keys(before), keys(after));
    let blurred = |key: &str| {
        key.split('.')
            .map(|part| renamed.get(part).copied().unwrap_or(part))
            .collect::<Vec<_>>()
            .join(".")
    };
    let mut arrived: HashMap<String, Vec<&str>> = HashMap::new();
    after.difference(&before).for_each(|key| arrived.entry(blurred(key)).or_default().push(key));
    let gone = before.difference(&after);
    gone.filter_map(|key| {
        let keeps_new = |other: &&str| {
            key.split('.').zip(other.split('.')).all(|(a, b)| a == b || !new_parts.contains(a))
        };
        let others = arrived.get_mut(&blurred(key))?;
        Some((key.to_string(), others.remove(others.iter().position(keeps_new)?)))
    })
    .collect()
}
