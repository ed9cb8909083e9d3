//! `LIVE`.

use std::any::Any;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use statblock_core::Analysis;
use statblock_core::load::{Catalog, Conflicts, Input, Layer, load_mods};
use statblock_core::model::{self, AssetFolder, Table, Value};
use statblock_core::source::{LayerId, SourceFile};
use statblock_disk::Disk;

use crate::convert::{Lift, Numbers};
use crate::state::State;
use crate::{Asset, Content, Error, Watcher};

type Lifter<T> = fn(&T, &Numbers) -> Box<dyn Any + Send + Sync>;
/// A pack's name, the positions of those that it extends, and each file's path and text.
type Embedded = (&'static str, &'static [usize], &'static [(&'static str, &'static str)]);
/// The pack that writes an `under`, its text, the pack that has such a folder, and its files.
type Listed = (usize, &'static str, usize, &'static [&'static str]);

/// What the build knew.
pub struct Built {
    /// The sources, bases first.
    pub layers: &'static [Embedded],
    /// The names of the assets.
    pub assets: &'static [Listed],
    /// What makes the Rust form of each table.
    pub tables: &'static [Lifter<Table>],
    /// The same for each constant.
    pub constants: &'static [Lifter<Value>],
}

/// The Rust form of a constant.
pub fn lift_constant<T: Lift>(value: &Value, from: &Numbers) -> Box<dyn Any + Send + Sync> {
    Box::new(T::lift(value, from))
}

/// The pack as it was compiled, which loads are measured against.
pub(crate) struct Compiled {
    pub input: Input,
    pub model: model::Pack,
    pub numbers: Numbers,
}

/// A compiled pack whose content can change while the game runs. It is the static `LIVE` of the
/// pack's module, and carries the pack's sources, so it needs no folder beside the game.
pub struct Pack {
    pub(crate) built: Built,
    pub(crate) state: State,
    compiled: OnceLock<Result<Compiled, String>>,
}

impl Pack {
    #[doc(hidden)]
    pub const fn __new(built: Built) -> Self {
        Self { built, state: State::new(), compiled: OnceLock::new() }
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
        Content::patched(self, &self.compiled()?.input, toml)
    }

    /// Puts the compiled content back in force.
    pub fn reset(&self) {
        self.state.activate(None);
    }

    /// Whose file a `path` names in the content that is in force. `under` is the last name of the
    /// field's own `under`, such as `"sprites"`. It gives nothing if no pack has that file.
    pub fn asset(&'static self, under: &str, path: &str) -> Option<Asset> {
        let current = self.state.current();
        let input = match &current {
            Some(loaded) => &loaded.input,
            None => &self.compiled().ok()?.input,
        };
        Asset::find(input, |name| self.built.layers.iter().any(|it| it.0 == name), under, path)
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
        let input = load_mods(&Disk, self.compiled()?.input.clone(), mods, conflicts)?;
        Content::new(self, input, &listed(mods))
    }

    /// Analyses the sources that the game carries, the first time that it is asked.
    pub(crate) fn compiled(&self) -> Result<&Compiled, Error> {
        let compiled = self.compiled.get_or_init(|| {
            let input = self.sources();
            let model = Analysis::new(input.clone()).into_pack().map_err(|it| it.to_string())?;
            let ids = model.tables.iter().map(|it| (0..it.entries.len() as u16).collect());
            Ok(Compiled { input, numbers: Numbers::new(ids.collect(), &model), model })
        });
        let skewed = |faults| Error::new(format!("the game's own pack doesn't compile:\n{faults}"));
        compiled.as_ref().map_err(skewed)
    }

    /// The ids of the compiled content, if a load can have made others.
    pub(crate) fn compiled_if_open(&self) -> Option<&Numbers> {
        let compiled = self.compiled.get()?.as_ref().ok()?;
        compiled.model.tables.iter().any(|table| table.is_open).then_some(&compiled.numbers)
    }

    fn sources(&self) -> Input {
        let mut input = Input::default();
        for (layer, &(name, bases, files)) in self.built.layers.iter().enumerate() {
            // No such folder is on the disk, and the brackets say so.
            let folder = PathBuf::from(format!("<{name}>"));
            for &(relative, text) in files {
                let (path, layer) = (folder.join(relative), LayerId(layer));
                let file = SourceFile::new(path, relative.to_owned(), layer, text.to_owned());
                if relative.to_ascii_lowercase().ends_with(".po") {
                    input.catalogs.push(Catalog { file, is_whole: true });
                } else {
                    input.sources.add(file);
                }
            }
            let (name, bases) =
                (Some(name.to_owned()), bases.iter().copied().map(LayerId).collect());
            input.layers.push(Layer { name, real: folder.clone(), folder, bases });
        }
        for &(home, under, layer, files) in self.built.assets {
            let (path, layer) = (input.layers[layer].folder.join(under), LayerId(layer));
            let files = Arc::new(files.iter().map(|&file| file.to_owned()).collect());
            let folders = input.assets.entry((LayerId(home), under.to_owned())).or_default();
            folders.push(AssetFolder { layer, path, files });
        }
        input
    }

    #[doc(hidden)]
    pub fn __constant<T: Lift>(&'static self, number: usize) -> Option<T> {
        self.state.current()?.constants[number].downcast_ref().copied()
    }
}

impl fmt::Debug for Pack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Pack").field(&self.built.layers.last().map_or("", |it| it.0)).finish()
    }
}

fn owned(paths: &[impl AsRef<Path>]) -> Vec<PathBuf> {
    paths.iter().map(|path| path.as_ref().to_owned()).collect()
}

/// Folders as an error names them.
pub(crate) fn listed(folders: &[PathBuf]) -> String {
    folders.iter().map(|it| format!("`{}`", it.display())).collect::<Vec<_>>().join(", ")
}
