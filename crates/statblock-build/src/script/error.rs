//! Why a build script fails.

use std::fmt;
use std::path::Path;

use statblock_core::diagnostic::Faults;
use statblock_core::diagnostic::Style;
use statblock_core::load::LoadError;
use statblock_disk::output::OutputError;

/// Faults in a pack, or a file that can't be read or written.
///
/// `Display` and `Debug` both give the diagnostics as text, so `main` may return it.
pub struct Error {
    message: String,
    diagnostics: Vec<String>,
}

impl Error {
    pub(super) fn new(message: String) -> Self {
        Self { message, diagnostics: Vec::new() }
    }

    pub(super) fn from_faults(path: &Path, faults: &Faults) -> Self {
        let message = format!("found {} in `{}`", faults.tally(), path.display());
        Self { message, diagnostics: faults.render(Style::Plain) }
    }

    /// The first line of the message.
    pub(super) fn headline(&self) -> &str {
        self.message.lines().next().unwrap_or_default()
    }

    /// The text as a compiler ends with it, the summary last.
    pub(super) fn as_report(&self) -> String {
        let diagnostics: String =
            self.diagnostics.iter().map(|diagnostic| format!("{diagnostic}\n\n")).collect();
        format!("{diagnostics}error: {}", self.message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.diagnostics.iter().try_for_each(|diagnostic| write!(f, "\n\n{diagnostic}"))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

#[doc(hidden)]
impl From<LoadError> for Error {
    fn from(error: LoadError) -> Self {
        Self::new(error.to_string())
    }
}

#[doc(hidden)]
impl From<OutputError> for Error {
    fn from(error: OutputError) -> Self {
        Self::new(error.to_string())
    }
}
