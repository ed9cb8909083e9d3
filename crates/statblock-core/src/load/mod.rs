//! Finding packs among [`Files`], and reading their text.

mod catalog;
mod decode;
mod documents;
mod extras;
mod fence;
mod files;
mod find;
mod input;
mod layers;
mod manifest;
mod regroup;
mod shelf;

pub use catalog::{Catalog, LOCALES};
pub use decode::decode;
pub(crate) use documents::parse_all;
pub use files::{Files, Item, LoadError, MemoryFiles};
pub use find::{MANIFEST, find_packs, manifest_name};
pub use input::{Conflicts, Input, Layer};
pub use layers::{load, load_all, load_all_with, load_mods, load_with};
pub use manifest::declared_name;
