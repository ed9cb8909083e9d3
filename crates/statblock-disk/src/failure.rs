//! The ways that a command can fail.

use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};

use statblock_core::load::LoadError;

/// The result of a command, or of a step in one.
pub type Outcome<T = ()> = Result<T, Failure>;

/// Why a command stops. A message is in lower case, and is printed after `error: `.
#[derive(Debug)]
pub enum Failure {
    /// The content has a fault, or the output is stale.
    Content(String),
    /// As `Content`, where the output has already said everything.
    Reported,
    /// The command was used wrongly.
    Usage(String),
    /// Something can't be read or written.
    Io(String),
}

impl Failure {
    /// A failure to `verb` the file or folder at `path`.
    pub fn io(verb: &str, path: &Path, cause: impl Display) -> Self {
        Self::Io(format!("can't {verb} `{}`: {cause}", path.display()))
    }

    /// A failure to write to standard output.
    pub fn output(cause: impl Display) -> Self {
        Self::Io(format!("can't write the output: {cause}"))
    }

    /// What is left to tell the user.
    pub fn message(&self) -> Option<&str> {
        match self {
            Self::Content(message) | Self::Usage(message) | Self::Io(message) => Some(message),
            Self::Reported => None,
        }
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        Self::Io(error.to_string())
    }
}

impl From<OutputError> for Failure {
    fn from(error: OutputError) -> Self {
        Self::Io(error.to_string())
    }
}

/// A file or folder that can't be read or changed.
#[derive(Debug)]
pub struct OutputError {
    verb: &'static str,
    path: PathBuf,
    cause: io::Error,
}

impl OutputError {
    /// The failure to `verb` the file at `path`, given its cause.
    pub fn of(verb: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self { verb, path: path.to_owned(), cause }
    }
}

impl fmt::Display for OutputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "can't {} `{}`: {}", self.verb, self.path.display(), self.cause)
    }
}

impl std::error::Error for OutputError {}
