//! Following packs that have moved into the compared path since the revision.

use std::path::{Path, PathBuf};

use statblock_core::limits::FILE_SIZE;
use statblock_core::load::{Files, Input, declared_name, decode, load_with, manifest_name};
use statblock_disk::failure::Outcome;

use super::tree::Tree;
use crate::packs::Version;

/// Adds to `old` the packs that were elsewhere, and gives the old and new folder of each that is
/// still there. A folder of packs that moved as a whole also brings those that it has lost.
pub fn follow(
    (revision, old): (&Tree, &mut Version),
    (working, new): (&Tree, &Version),
    bases: &[PathBuf],
) -> Outcome<Vec<(PathBuf, PathBuf)>> {
    let old_names: Vec<_> = old.0.iter().map(|(input, _)| name(revision, own(input))).collect();
    let mut unpaired: Vec<_> =
        new.0.iter().map(|pack| (name(working, own(&pack.0)), pack)).collect();
    unpaired.retain(|(name, (_, below))| {
        !old_names.contains(name) && old.0.iter().all(|(_, place)| place != below)
    });
    if unpaired.is_empty() {
        return Ok(Vec::new());
    }

    let mut vanished = revision.pack_folders();
    vanished.retain(|folder| {
        manifest_name(working, folder).is_err()
            && old.0.iter().all(|(input, _)| own(input) != folder)
    });
    let mut vanished: Vec<_> =
        vanished.into_iter().map(|gone| (name(revision, &gone), gone)).collect();
    let had_packs = !old.0.is_empty();

    let (mut moves, mut old_paths) = (Vec::new(), Vec::new());
    // Names are paired first, so that a folder's name never takes the past of another pack.
    unpaired.sort_by_key(|(name, _)| vanished.iter().all(|(old_name, _)| old_name != name));
    for (name, (input, below)) in unpaired {
        let now = own(input);
        let likeness = |(old_name, was): &(Option<String>, PathBuf)| {
            let common = was.iter().rev().zip(now.iter().rev()).take_while(|(a, b)| a == b);
            (*old_name == name, common.count())
        };
        let best = (0..vanished.len()).max_by_key(|&at| likeness(&vanished[at]));
        // Where a path had no packs and the only one that has gone is like none, it was renamed too.
        let is_last = !had_packs && vanished.len() == 1 && new.0.len() == 1;
        let Some(at) = best.filter(|&at| is_last || likeness(&vanished[at]) > (false, 0)) else {
            continue;
        };
        let (_, was) = vanished.remove(at);
        old.0.push((load_with(revision, &was, bases)?, below.clone()));
        if !had_packs {
            old_paths.extend(was.ancestors().nth(below.iter().count()).map(Path::to_owned));
        }
        moves.push((was, now.to_owned()));
    }
    for (_, lost) in vanished {
        if let Some(below) = old_paths.iter().find_map(|path| lost.strip_prefix(path).ok()) {
            old.0.push((load_with(revision, &lost, bases)?, below.to_owned()));
        }
    }
    Ok(moves)
}

/// The real folder of a pack.
fn own(input: &Input) -> &Path {
    &input.layers.last().expect("a pack is its own last layer").real
}

/// The name of the pack in `folder`, unless its manifest has a fault.
fn name(tree: &Tree, folder: &Path) -> Option<String> {
    let manifest = folder.join(manifest_name(tree, folder).ok()?);
    declared_name(&decode(&tree.read(&manifest, FILE_SIZE.max).ok()?).ok()?)
}
