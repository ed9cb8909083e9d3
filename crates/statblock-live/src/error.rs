//! Why content is refused.

use std::fmt;
use std::path::PathBuf;

use statblock_core::diagnostic::Faults;
use statblock_core::load::LoadError;

/// Content that has faults or can't be read. Nothing has changed.
///
/// `Display` and `Debug` both give the diagnostics as rustc would, so `main` may return it.
pub struct Error {
    faults: Faults,
    summary: String,
}

impl Error {
    pub(crate) fn new(summary: String) -> Self {
        Self { faults: Faults::default(), summary }
    }

    /// `faults`, which were found with `subject`.
    pub(crate) fn found(faults: Faults, subject: &str) -> Self {
        Self { summary: format!("can't load {subject}: found {}", faults.tally()), faults }
    }

    /// The diagnostics, each with its code, file and place. There are none if a file can't be read.
    pub fn faults(&self) -> &Faults {
        &self.faults
    }
}

impl From<LoadError> for Error {
    fn from(error: LoadError) -> Self {
        Self::new(error.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = if self.faults.iter().next().is_some() { "\n\n" } else { "" };
        write!(f, "{}{gap}error: {}", self.faults, self.summary)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Folders as an error names them.
pub(crate) fn listed(folders: &[PathBuf]) -> String {
    folders.iter().map(|folder| format!("`{}`", folder.display())).collect::<Vec<_>>().join(", ")
}
