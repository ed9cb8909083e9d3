//! What generated code tells of a pack.

use std::path::PathBuf;
use std::sync::Arc;

use statblock_core::load::{Catalog, Input, Layer};
use statblock_core::model::{AssetFolder, Use, Value};
use statblock_core::source::{LayerId, SourceFile};

use crate::convert::{Lift, Lifted};
use crate::numbers::Numbers;
use crate::own_types::Conversion;
use crate::table::BuiltTable;

/// A pack's name, the positions of those that it extends, and each file's path and text.
type Embedded = (&'static str, &'static [usize], &'static [(&'static str, &'static str)]);
/// The pack that writes an `under`, its text, the pack that has such a folder, and its files.
type Listed = (usize, &'static str, usize, &'static [&'static str]);

/// What the build knew.
pub struct Built {
    /// The sources, bases first. The files of a used pack are left to its own `LIVE`.
    pub layers: &'static [Embedded],
    /// The names of the assets.
    pub assets: &'static [Listed],
    /// The parts of each [`Use`].
    pub use_paths: &'static [(usize, u32, usize)],
    /// Its own tables.
    pub tables: &'static [BuiltTable],
    /// What makes the Rust form of each constant.
    pub constants: &'static [fn(&Value, &Numbers) -> Lifted],
    /// The functions that make its fields of the game's own types.
    pub conversions: &'static [Conversion],
}

/// The Rust form of a constant.
pub fn lift_constant<T: Lift>(value: &Value, from: &Numbers) -> Lifted {
    Box::new(T::lift(value, from))
}

impl Built {
    /// The sources as the compiler takes them.
    pub(crate) fn input(&self) -> Input {
        let mut input = Input::default();
        for (layer, &(name, bases, files)) in self.layers.iter().enumerate() {
            // No such folder is on the disk, and the brackets say so.
            let folder = PathBuf::from(format!("<{name}>"));
            for &(relative, text) in files {
                let (path, layer) = (folder.join(relative), LayerId(layer));
                let file = SourceFile::new(path, relative.to_owned(), layer, text.to_owned());
                if file.is_toml() {
                    input.sources.add(file);
                } else {
                    input.catalogs.push(Catalog { file, is_whole: true });
                }
            }
            let (name, bases) =
                (Some(name.to_owned()), bases.iter().copied().map(LayerId).collect());
            input.layers.push(Layer { name, real: folder.clone(), folder, bases });
        }
        for &(home, under, layer, files) in self.assets {
            let (path, layer) = (input.layers[layer].folder.join(under), LayerId(layer));
            let files = Arc::new(files.iter().map(|&file| file.to_owned()).collect());
            let folders = input.assets.entry((LayerId(home), under.to_owned())).or_default();
            folders.push(AssetFolder { layer, path, files });
        }
        for &(by, offset, pack) in self.use_paths {
            input.uses.push(Use { by: LayerId(by), offset, pack: LayerId(pack) });
        }
        input
    }
}
