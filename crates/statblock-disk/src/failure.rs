//! The ways that a command can fail.

use std::fmt::Display;
use std::path::Path;

use statblock_core::load::LoadError;

use crate::output::OutputError;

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
