//! Finding packs among [`Files`], and reading their text.

mod decode;
mod files;
mod find;
mod input;
mod layers;
mod manifest;

pub use decode::decode;
pub use files::{Files, Item, LoadError, MemoryFiles};
pub use find::{MANIFEST, find_packs, manifest_name};
pub use input::{Input, Layer};
pub use layers::{load, load_all};
pub use manifest::declared_name;
