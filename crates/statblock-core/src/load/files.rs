//! Where sources come from.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::{fmt, io};

/// A tree of files, such as a disk or an editor's buffers.
pub trait Files {
    /// What lies directly in a folder, in any order.
    ///
    /// # Errors
    /// If it is no folder, or can't be read.
    fn list(&self, folder: &Path) -> io::Result<Vec<Item>>;

    /// The first `most` bytes of a file.
    ///
    /// # Errors
    /// If it is no file, or can't be read.
    fn read(&self, file: &Path, most: usize) -> io::Result<Vec<u8>>;

    /// One path for all that lead to the same file or folder.
    ///
    /// # Errors
    /// If there is nothing at `path`.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf>;

    /// Where the pack is that a manifest expects in `folder`, if it has moved, as in a packaged crate.
    fn moved_pack(&self, _folder: &Path) -> Option<PathBuf> {
        None
    }
}

/// A file or folder in a folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Item {
    /// Its name.
    pub name: std::ffi::OsString,
    /// Whether it is a folder, or a link to one.
    pub is_folder: bool,
}

/// Files that are on no disk, by path. Folders exist as far as they hold files.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(BTreeMap<PathBuf, Vec<u8>>);

impl MemoryFiles {
    /// Adds a file, or replaces it.
    pub fn insert(&mut self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) {
        self.0.insert(tidy(path.as_ref()), bytes.into());
    }

    /// The paths at and below `path`, from there on.
    fn below(&self, path: &Path) -> impl Iterator<Item = &Path> {
        let path = tidy(path);
        self.0.range(path.clone()..).map_while(move |(file, _)| file.strip_prefix(&path).ok())
    }
}

impl<P: AsRef<Path>, B: Into<Vec<u8>>> FromIterator<(P, B)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        Self(files.into_iter().map(|(path, bytes)| (tidy(path.as_ref()), bytes.into())).collect())
    }
}

impl Files for MemoryFiles {
    fn list(&self, folder: &Path) -> io::Result<Vec<Item>> {
        let item = |path: &Path| {
            let mut parts = path.iter();
            Some(Item { name: parts.next()?.to_owned(), is_folder: parts.next().is_some() })
        };
        let mut items: Vec<Item> = self.below(folder).filter_map(item).collect();
        items.dedup();
        if items.is_empty() { Err(io::ErrorKind::NotADirectory.into()) } else { Ok(items) }
    }

    fn read(&self, file: &Path, most: usize) -> io::Result<Vec<u8>> {
        let bytes = self.0.get(&tidy(file)).ok_or(io::ErrorKind::NotFound)?;
        Ok(bytes[..most.min(bytes.len())].to_vec())
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(self.below(path).next().map(|_| tidy(path)).ok_or(io::ErrorKind::NotFound)?)
    }
}

/// `path` without `.`, and without `..` after a name. A link may make that another place.
pub(super) fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir if tidy.file_name().is_some() => _ = tidy.pop(),
            Component::CurDir => {}
            _ => tidy.push(part),
        }
    }
    tidy
}

/// A path that can't be read, or that holds no pack.
#[derive(Debug)]
pub struct LoadError {
    /// The path.
    pub path: PathBuf,
    /// What went wrong.
    pub cause: io::Error,
}

impl LoadError {
    pub(super) fn new(path: &Path, cause: &str) -> Self {
        Self::at(path)(io::Error::other(cause))
    }

    pub(super) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self { path: path.to_owned(), cause }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "can't read `{}`: {}", self.path.display(), self.cause)
    }
}

impl std::error::Error for LoadError {}

/// `base` seen from `folder`, without `..` where no link makes that another place.
pub(super) fn base_folder(files: &dyn Files, folder: &Path, base: impl AsRef<Path>) -> PathBuf {
    let written = folder.join(base);
    let tidy = tidy(&written);
    if files.real_path(&tidy).ok() == files.real_path(&written).ok() { tidy } else { written }
}
