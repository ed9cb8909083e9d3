//! Whose file a `path` names.

use std::path::{Path, PathBuf};

use statblock_core::load::Input;

/// Where the file of a `path` is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Asset {
    /// Among the game's own assets.
    Game,
    /// In a mod's folder.
    Mod {
        /// The mod's name.
        name: String,
        /// The file, below the folder that the mod was loaded from.
        file: PathBuf,
    },
}

impl Asset {
    /// The last pack of `input` that has `path` in a folder called `under`.
    pub(crate) fn find(
        input: &Input,
        is_the_game: impl Fn(&str) -> bool,
        under: &str,
        path: &str,
    ) -> Option<Self> {
        let is_named = |written: &str| Path::new(&written.replace('\\', "/")).ends_with(under);
        let folders = input.assets.iter().filter(|((_, written), _)| is_named(written));
        let holders =
            folders.flat_map(|(_, folders)| folders).filter(|folder| folder.files.contains(path));
        let folder = holders.max_by_key(|folder| folder.layer)?;
        Some(match input.layers[folder.layer.0].name.clone().filter(|name| !is_the_game(name)) {
            Some(name) => Self::Mod { name, file: folder.path.join(path) },
            None => Self::Game,
        })
    }
}
