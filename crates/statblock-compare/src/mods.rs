//! Telling a game from its mods, where all are on a disk.

use std::path::{Path, PathBuf};

use statblock_core::load::{
    Conflicts, Files, Input, Layer, LoadError, load_all_with, load_mods, load_with,
};
use statblock_core::source::LayerId;
use statblock_core::{Analysis, Project};

use crate::admit::objections;

/// The game that the last pack of `input` is a mod of: the last of its bases that is below the
/// first of `bases`, or that has `uses`, as no mod may.
fn game_of(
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
fn as_mods(files: &dyn Files, input: &Input, game: Input) -> Result<Input, LoadError> {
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

/// [`Project::load`] for mods, whose named bases may be at or below any of `bases`. The first of
/// those holds the game, and what it would refuse to load is an error too.
///
/// # Errors
/// If there is no pack, or a file can't be read.
pub fn load_project(
    files: &dyn Files,
    path: &Path,
    bases: &[PathBuf],
) -> Result<Project, LoadError> {
    let (mut inputs, mut compiled) = (load_all_with(files, path, bases)?, Vec::new());
    for input in &mut inputs {
        let game = game_of(files, input, bases)?;
        if let Some(game) = game.clone().filter(|_| input.faults.is_empty()) {
            // The game holds a mod to more than the rules of an overlay, such as to its own folder.
            *input = as_mods(files, input, game)?;
        }
        compiled.push(game.and_then(|game| Analysis::new(game).into_pack().ok()));
    }
    let mut project = Project::new(inputs);
    for (position, game) in compiled.iter().enumerate() {
        let analysis = &project.analyses()[position];
        if let Some(game) = game.as_ref().filter(|_| !analysis.has_errors()) {
            project.add_faults(position, objections(game, analysis.model()));
        }
    }
    Ok(project)
}
