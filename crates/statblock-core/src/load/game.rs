//! Telling a game from its mods, where all are on a disk.

use std::path::{Path, PathBuf};

use super::{Conflicts, Files, Input, Layer, LoadError, load_mods, load_with};
use crate::source::LayerId;

/// The game that the last pack of `input` is a mod of: the last of its bases that is below the
/// first of `bases`, or that has `uses`, as no mod may.
pub(crate) fn game_of(
    files: &dyn Files,
    input: &Input,
    bases: &[PathBuf],
) -> Result<Option<Input>, LoadError> {
    let Some(home) = bases.first().and_then(|base| files.real_path(base).ok()) else {
        return Ok(None);
    };
    let candidates = || input.layers.last().into_iter().flat_map(|own| &own.bases);
    let user = candidates().rfind(|&&id| input.uses.iter().any(|usage| usage.by == id));
    let is_at_home = |id: &&LayerId| input.layers[id.0].real.starts_with(&home);
    let game = candidates().rfind(is_at_home).max(user);
    game.map(|game| load_with(files, &input.layers[game.0].folder, bases)).transpose()
}

/// `input` as `game` would load its other packs.
pub(crate) fn as_mods(files: &dyn Files, input: &Input, game: Input) -> Result<Input, LoadError> {
    let is_mod = |layer: &&Layer| game.layers.iter().all(|own| own.real != layer.real);
    let mods: Vec<_> =
        input.layers.iter().filter(is_mod).map(|layer| layer.folder.clone()).collect();
    load_mods(files, game, &mods, Conflicts::Refused)
}

/// [`load_with`] for what may be a mod of the game in the first of `bases`. Where that game has
/// `uses`, the other mods that it needs may then be those of a used pack.
///
/// # Errors
/// If there is no pack there, or a file can't be read.
pub fn load_mod(files: &dyn Files, folder: &Path, bases: &[PathBuf]) -> Result<Input, LoadError> {
    let input = load_with(files, folder, bases)?;
    if input.uses.is_empty() || !input.faults.is_empty() {
        return Ok(input);
    }
    match game_of(files, &input, bases)?.filter(|game| !game.uses.is_empty()) {
        Some(game) => as_mods(files, &input, game),
        None => Ok(input),
    }
}
