//! Finding packs and reading their files.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::diagnostic::Diagnostic;
use crate::source::{LayerId, Sources};

/// The text of one pack and of those that it extends.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// The files, by pack and then by path.
    pub sources: Sources,
    /// The packs, bases first; the one that was asked for is last.
    pub layers: Vec<Layer>,
    /// What was wrong with the files as files.
    pub faults: Vec<Diagnostic>,
}

/// One pack's folder.
#[derive(Clone, Debug)]
pub struct Layer {
    /// The folder, as the user would type it.
    pub folder: PathBuf,
    /// The packs that it extends, directly or not.
    pub bases: Vec<LayerId>,
}

impl Input {
    /// Puts `text` in place of the file at `relative` in the last pack, or adds it, in memory only.
    pub fn put(&mut self, _relative: &str, _text: &str) {
        unimplemented!()
    }
}

/// A path that can't be read, or that holds no pack.
#[derive(Debug)]
pub struct LoadError {
    /// The path.
    pub path: PathBuf,
    /// What went wrong.
    pub cause: io::Error,
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "can't read `{}`: {}", self.path.display(), self.cause)
    }
}

impl std::error::Error for LoadError {}

/// The folders of the packs that `path` names: itself, or else those below it, in order.
pub fn find_packs(_path: &Path) -> Result<Vec<PathBuf>, LoadError> {
    unimplemented!()
}

/// Reads the pack in `folder` and those that it extends.
pub fn load(_folder: &Path) -> Result<Input, LoadError> {
    unimplemented!()
}
