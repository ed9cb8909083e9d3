//! Keeping a stranger's pack to its own folder.

use std::io;
use std::path::{Path, PathBuf};

use super::{Files, Item};

/// The part of `files` that really lies in `folder`, wherever links lead. With no folder, all.
#[derive(Clone, Copy)]
pub(super) struct Fenced<'f> {
    pub files: &'f dyn Files,
    /// A real path.
    pub folder: Option<&'f Path>,
}

impl Fenced<'_> {
    fn admit(&self, path: &Path) -> io::Result<()> {
        self.folder.map_or(Ok(()), |_| self.real_path(path).map(drop))
    }
}

impl Files for Fenced<'_> {
    fn list(&self, folder: &Path) -> io::Result<Vec<Item>> {
        self.admit(folder)?;
        self.files.list(folder)
    }

    fn read(&self, file: &Path, most: usize) -> io::Result<Vec<u8>> {
        self.admit(file)?;
        self.files.read(file, most)
    }

    fn moved_pack(&self, folder: &Path) -> Option<PathBuf> {
        self.files.moved_pack(folder).filter(|_| self.folder.is_none())
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        let real = self.files.real_path(path)?;
        if self.folder.is_none_or(|folder| real.starts_with(folder)) {
            return Ok(real);
        }
        Err(io::Error::new(io::ErrorKind::PermissionDenied, "it leads out of the mod's folder"))
    }
}
