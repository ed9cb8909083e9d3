//! Carrying translations over to the keys that a rename gives their texts.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use statblock_core::Analysis;
use statblock_core::source::SourceFile;

use super::Analysed;
use crate::edit::{Change, Splice};

const CONTEXT: &str = "msgctxt \"";

/// The changes to the `.po` files of packs that are as `results` say once `old` is called `new`.
pub fn follow<'p>(
    results: &[(&'p Analysed, Analysis)],
    names: (&str, &str),
) -> BTreeMap<&'p Path, Change> {
    let mut files: BTreeMap<&Path, (&SourceFile, HashMap<String, &str>)> = BTreeMap::new();
    for (pack, after) in results {
        let moves = moved_keys(&pack.analysis, after, names);
        for (id, file) in pack.analysis.sources().iter().filter(|(_, file)| !file.is_toml()) {
            files.entry(pack.path(id)).or_insert((file, HashMap::new())).1.extend(moves.clone());
        }
    }
    let changes = files.into_iter().filter_map(|(path, (file, moves))| {
        let splices = file.text().match_indices(CONTEXT).filter_map(|(at, _)| {
            let start = at + CONTEXT.len();
            let (key, _) = file.text()[start..].split_once('"')?;
            Some(Splice {
                range: start..start + key.len(),
                text: (*moves.get(key)?).to_owned(),
                cause: (),
            })
        });
        let splices: Vec<Splice> = splices.collect();
        (!splices.is_empty()).then(|| (path, Change::of(file, splices)))
    });
    changes.collect()
}

/// For each key that is gone, the one that has `new` in place of an `old`.
fn moved_keys<'a>(
    before: &Analysis,
    after: &'a Analysis,
    (old, new): (&str, &str),
) -> Vec<(String, &'a str)> {
    fn keys(analysis: &Analysis) -> HashSet<&str> {
        analysis.model().texts.messages.iter().map(|it| it.key.as_str()).collect()
    }
    let (before, after) = (keys(before), keys(after));
    let former = |key: &'a str| {
        let parts: Vec<&str> = key.split('.').collect();
        let places = (0..parts.len()).filter(|at| parts[*at] == new);
        let mut candidates =
            places.map(|at| [&parts[..at], &[old], &parts[at + 1..]].concat().join("."));
        Some((candidates.find(|it| before.contains(&**it) && !after.contains(&**it))?, key))
    };
    after.iter().filter(|key| !before.contains(*key)).filter_map(|key| former(key)).collect()
}
