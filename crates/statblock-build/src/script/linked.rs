//! Finding the packs of other crates once those are packaged.
//!
//! A path in `uses` or `extends` that leaves its crate leads nowhere in a package. Cargo hands the
//! metadata of a crate that has a `links` key to the build scripts of the crates that depend on it, so
//! such a crate says there where its packs are.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{env, io};

use statblock_core::load::{Files, Item};

use crate::Disk;

/// The key of the metadata. Its value is a list of paths, two for each pack, as in [`Linked`].
const KEY: &str = "STATBLOCK_PACKS";

/// The folders of the packs that this build script has read. Each builder's metadata replaces the last's.
static READ: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A pack that a build script has read.
#[derive(Clone, PartialEq)]
struct Linked {
    /// The name of its package, and then its folder in that.
    known_as: PathBuf,
    folder: PathBuf,
}

/// The disk, and the packs of the crates that this one depends on.
pub(super) struct Dependencies(Vec<Linked>);

impl Dependencies {
    pub fn of_this_build() -> Self {
        let mut packs = Vec::new();
        for (name, value) in env::vars_os() {
            if name.to_str().is_some_and(|name| name.starts_with("DEP_") && name.ends_with(KEY)) {
                let paths: Vec<PathBuf> = env::split_paths(&value).collect();
                let pairs = paths.as_chunks().0.iter().cloned();
                packs.extend(pairs.map(|[known_as, folder]| Linked { known_as, folder }));
            }
        }
        Self(packs)
    }

    /// The metadata that tells of these packs and of those in this crate's `folders`. It is given with or
    /// without a `links` key, since adding one doesn't make Cargo run the script again.
    pub fn metadata(&self, folders: &[PathBuf]) -> Option<String> {
        let package = PathBuf::from(env::var_os("CARGO_PKG_NAME")?);
        let root = env::current_dir().ok()?;
        let mut read = READ.lock().unwrap_or_else(PoisonError::into_inner);
        read.extend_from_slice(folders);
        let own = read.iter().filter_map(|folder| {
            Some(Linked {
                known_as: package.join(folder.strip_prefix(&root).ok()?),
                folder: folder.clone(),
            })
        });
        let packs = self.0.iter().cloned().chain(own);
        let paths = env::join_paths(packs.flat_map(|pack| [pack.known_as, pack.folder])).ok()?;
        Some(format!("{KEY}={}", paths.to_str()?))
    }
}

impl Files for Dependencies {
    fn list(&self, folder: &Path) -> io::Result<Vec<Item>> {
        Disk.list(folder)
    }

    fn read(&self, file: &Path, most: usize) -> io::Result<Vec<u8>> {
        Disk.read(file, most)
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        Disk.real_path(path)
    }

    /// The one pack whose folder in its package ends the path. Of several, the package's name decides.
    fn moved_pack(&self, expected: &Path) -> Option<PathBuf> {
        if expected.exists() {
            return None;
        }
        let only = |skipped: usize| {
            let fits = |pack: &&Linked| {
                expected.ends_with(PathBuf::from_iter(pack.known_as.iter().skip(skipped)))
            };
            let mut found = self.0.iter().filter(fits);
            let first = found.next()?;
            found.all(|other| other == first).then(|| first.folder.clone())
        };
        only(0).or_else(|| only(1))
    }
}
