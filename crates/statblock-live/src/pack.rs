//! `LIVE`.

use std::fmt;
use std::path::{Path, PathBuf};

use statblock_core::load::{Conflicts, Input, load_mods};
use statblock_disk::Disk;

use crate::asset::Asset;
use crate::content::Content;
use crate::convert::Lift;
use crate::error::{Error, listed};
use crate::member::Member;
use crate::state::activate_all;
use crate::watch::Watcher;

/// A compiled pack whose content can change while the game runs. It is the static `LIVE` of the
/// pack's module, and carries the pack's sources, so it needs no folder beside the game.
///
/// Live packs of which one `uses` another have one content between them, which any of them loads.
pub struct Pack {
    #[doc(hidden)]
    pub __member: Member,
}

impl Pack {
    /// The compiled content with the mods in these folders on top: in this order, but each after
    /// those that it extends.
    ///
    /// # Errors
    /// If a mod can't be read, has a fault, needs a rebuild, or conflicts with another.
    pub fn load(&'static self, mods: &[impl AsRef<Path>]) -> Result<Content, Error> {
        self.with_mods(&owned(mods), Conflicts::Refused)
    }

    /// [`load`](Self::load), but where two mods disagree the later wins, with a
    /// [warning](Content::warnings).
    ///
    /// # Errors
    /// If a mod can't be read, has a fault, or needs a rebuild.
    pub fn load_in_order(&'static self, mods: &[impl AsRef<Path>]) -> Result<Content, Error> {
        self.with_mods(&owned(mods), Conflicts::LaterWins)
    }

    /// The compiled content with `toml` on top, which is what a file of an overlay may hold.
    ///
    /// # Errors
    /// If the result has a fault, or needs a rebuild.
    pub fn patch(&'static self, toml: &str) -> Result<Content, Error> {
        Content::patched(&self.__member, self.__member.with_family(Input::default()), toml)
    }

    /// Puts the compiled content back in force.
    pub fn reset(&'static self) {
        activate_all(self.__member.family().into_iter().map(|member| (&member.state, None)));
    }

    /// Whose file a `path` names in the content that is in force. `under` is the last name of the
    /// field's own `under`, such as `"sprites"`. It gives nothing if no pack has that file.
    pub fn asset(&'static self, under: &str, path: &str) -> Option<Asset> {
        let family = self.__member.family();
        let is_the_game =
            |name: &str| family.iter().any(|member| member.sources().layer_named(name).is_some());
        let find = |input: &Input| Asset::find(input, is_the_game, under, path);
        match self.__member.state.current() {
            Some(loaded) => find(&loaded.input),
            None => family.iter().find_map(|member| find(member.sources())),
        }
    }

    /// Watches the pack's own folder, and compiles each save on another thread.
    ///
    /// # Errors
    /// If there is no pack there.
    pub fn watch(&'static self, folder: impl AsRef<Path>) -> Result<Watcher, Error> {
        Watcher::start(&self.__member, folder.as_ref().to_owned(), Vec::new())
    }

    /// [`watch`](Self::watch), with mods on top, which are watched too.
    ///
    /// # Errors
    /// If a folder holds no pack.
    pub fn watch_with(
        &'static self,
        folder: impl AsRef<Path>,
        mods: &[impl AsRef<Path>],
    ) -> Result<Watcher, Error> {
        Watcher::start(&self.__member, folder.as_ref().to_owned(), owned(mods))
    }

    fn with_mods(&'static self, mods: &[PathBuf], conflicts: Conflicts) -> Result<Content, Error> {
        let game = self.__member.with_family(Input::default());
        Content::new(&self.__member, load_mods(&Disk, game, mods, conflicts)?, &listed(mods))
    }

    #[doc(hidden)]
    pub fn __constant<T: Lift>(&'static self, number: usize) -> Option<T> {
        self.__member.state.current()?.constants[number].downcast_ref().copied()
    }
}

impl fmt::Debug for Pack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Pack").field(&self.__member.name()).finish()
    }
}

fn owned(paths: &[impl AsRef<Path>]) -> Vec<PathBuf> {
    paths.iter().map(|path| path.as_ref().to_owned()).collect()
}
