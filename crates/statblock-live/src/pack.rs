//! `LIVE`.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, Weak};

use statblock_core::Analysis;
use statblock_core::load::{Conflicts, Input, load_mods};
use statblock_core::model;
use statblock_disk::Disk;

use crate::built::Built;
use crate::convert::Lift;
use crate::numbers::{Home, Numbers};
use crate::state::{State, activate_all};
use crate::{Asset, Content, Error, Watcher};

/// The pack as it was compiled, which loads are measured against.
pub(crate) struct Compiled {
    pub model: model::Pack,
    pub numbers: Numbers,
}

/// A compiled pack whose content can change while the game runs. It is the static `LIVE` of the
/// pack's module, and carries the pack's sources, so it needs no folder beside the game.
///
/// Live packs of which one `uses` another have one content between them, which any of them loads.
pub struct Pack {
    pub(crate) built: Built,
    pub(crate) state: State,
    /// The folder that its latest watcher reads, while that lasts.
    pub(crate) watched: Mutex<Weak<PathBuf>>,
    sources: OnceLock<Input>,
    compiled: OnceLock<Result<Compiled, String>>,
}

impl Pack {
    #[doc(hidden)]
    pub const fn __new(built: Built) -> Self {
        Self {
            built,
            state: State::new(),
            watched: Mutex::new(Weak::new()),
            sources: OnceLock::new(),
            compiled: OnceLock::new(),
        }
    }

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
        Content::patched(self, self.with_family(Input::default()), toml)
    }

    /// Puts the compiled content back in force.
    pub fn reset(&'static self) {
        activate_all(self.family().into_iter().map(|member| (&member.state, None)));
    }

    /// Whose file a `path` names in the content that is in force. `under` is the last name of the
    /// field's own `under`, such as `"sprites"`. It gives nothing if no pack has that file.
    pub fn asset(&'static self, under: &str, path: &str) -> Option<Asset> {
        let family = self.family();
        let is_the_game =
            |name: &str| family.iter().any(|it| it.sources().layer_named(name).is_some());
        let find = |input: &Input| Asset::find(input, is_the_game, under, path);
        match self.state.current() {
            Some(loaded) => find(&loaded.input),
            None => family.iter().find_map(|member| find(member.sources())),
        }
    }

    /// Watches the pack's own folder, and compiles each save on another thread.
    ///
    /// # Errors
    /// If there is no pack there.
    pub fn watch(&'static self, folder: impl AsRef<Path>) -> Result<Watcher, Error> {
        Watcher::start(self, folder.as_ref().to_owned(), Vec::new())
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
        Watcher::start(self, folder.as_ref().to_owned(), owned(mods))
    }

    fn with_mods(&'static self, mods: &[PathBuf], conflicts: Conflicts) -> Result<Content, Error> {
        let input = load_mods(&Disk, self.with_family(Input::default()), mods, conflicts)?;
        Content::new(self, input, &listed(mods))
    }

    pub(crate) fn name(&self) -> &'static str {
        self.built.layers.last().map_or("", |it| it.0)
    }

    #[inline]
    pub(crate) fn home(&'static self) -> Home {
        Home(std::ptr::from_ref(self).addr())
    }

    /// The text that the game carries, with that of the used packs.
    pub(crate) fn sources(&self) -> &Input {
        self.sources.get_or_init(|| {
            let mut input = Input::default();
            self.built.used.iter().for_each(|used| input.join(used.sources()));
            input.join(&self.built.input());
            input
        })
    }

    /// Analyses those, the first time that it is asked.
    pub(crate) fn compiled(&'static self) -> Result<&'static Compiled, Error> {
        let compiled = self.compiled.get_or_init(|| {
            let model = Analysis::new(self.sources().clone()).into_pack();
            let model = model.map_err(|faults| faults.to_string())?;
            let numbers = self.number(&model, &model).map_err(|error| error.to_string())?;
            Ok(Compiled { model, numbers })
        });
        let skewed = |faults| Error::new(format!("the game's own pack doesn't compile:\n{faults}"));
        compiled.as_ref().map_err(skewed)
    }

    /// The ids of the compiled content, if a load can have made others.
    pub(crate) fn compiled_if_open(&self) -> Option<&Numbers> {
        let compiled = self.compiled.get()?.as_ref().ok()?;
        compiled.model.tables.iter().any(|table| table.is_open).then_some(&compiled.numbers)
    }

    #[doc(hidden)]
    pub fn __constant<T: Lift>(&'static self, number: usize) -> Option<T> {
        self.state.current()?.constants[number].downcast_ref().copied()
    }
}

impl fmt::Debug for Pack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Pack").field(&self.name()).finish()
    }
}

fn owned(paths: &[impl AsRef<Path>]) -> Vec<PathBuf> {
    paths.iter().map(|path| path.as_ref().to_owned()).collect()
}

/// Folders as an error names them.
pub(crate) fn listed(folders: &[PathBuf]) -> String {
    folders.iter().map(|it| format!("`{}`", it.display())).collect::<Vec<_>>().join(", ")
}
