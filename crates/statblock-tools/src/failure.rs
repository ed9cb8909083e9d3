//! The ways that a command can fail, and their exit codes.

use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;

use statblock_build::output::OutputError;
use statblock_core::load::LoadError;

/// The result of a command, or of a step in one.
pub type Outcome<T = ()> = Result<T, Failure>;

/// Why a command stops. A message is in lower case, and is printed after `error: `.
#[derive(Debug)]
pub enum Failure {
    /// The content has a fault, or the output is stale. Exit 1.
    Content(String),
    /// As `Content`, where the output has already said everything.
    Reported,
    /// The command was used wrongly. Exit 2.
    Usage(String),
    /// Something can't be read or written. Exit 2.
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

    /// What the process ends with.
    pub fn exit_code(&self) -> ExitCode {
        match self {
            Self::Content(_) | Self::Reported => ExitCode::from(1),
            Self::Usage(_) | Self::Io(_) => ExitCode::from(2),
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
