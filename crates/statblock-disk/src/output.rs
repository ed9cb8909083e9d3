//! How files on a disk differ from what a command would write there.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

pub use crate::failure::OutputError;
use crate::writer::Writer;

/// A way in which a file on disk differs from the output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The file.
    pub path: PathBuf,
    /// How it differs.
    pub kind: Mismatch,
}

/// How a file differs from the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mismatch {
    /// It isn't there.
    Missing,
    /// It is ours, with other text.
    Outdated,
    /// It is ours, and no longer generated.
    LeftOver,
    /// It is someone else's, and stands where one of ours belongs.
    Foreign,
}

/// Replaces files that lie directly in `folder`, with the same care as generated code.
pub fn replace_in(folder: &Path, files: &[(PathBuf, &str)]) -> Result<(), OutputError> {
    Writer::create(folder)?.regenerate(files, &[])
}

/// The first of `differences`, each on an indented line that starts with a line end.
pub fn list(differences: &[Difference]) -> String {
    const MOST_LISTED: usize = 10;
    let mut text = String::new();
    for Difference { path, kind } in differences.iter().take(MOST_LISTED) {
        let state = match kind {
            Mismatch::Missing => "is missing",
            Mismatch::Outdated => "differs",
            Mismatch::LeftOver => "is left over",
            Mismatch::Foreign => "is not a generated file",
        };
        text += &format!("\n  {} {state}", path.display());
    }
    if differences.len() > MOST_LISTED {
        text += &format!("\n  ... and {} more", differences.len() - MOST_LISTED);
    }
    text
}

/// Whether a file holds `text`, with either kind of line end, as Git may check it out.
pub fn has_text(file: &[u8], text: &str) -> bool {
    file == text.as_bytes()
        || str::from_utf8(file).is_ok_and(|file| file.replace("\r\n", "\n") == text)
}

/// What `folder` holds, and whether each is a folder. Links lead elsewhere, and are left out.
pub fn children(folder: &Path) -> Result<Vec<(PathBuf, bool)>, OutputError> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        other => other.map_err(OutputError::of("read", folder))?,
    };
    let typed = entries.flatten().filter_map(|entry| Some((entry.path(), entry.file_type().ok()?)));
    let plain = typed.filter(|(_, kind)| kind.is_dir() || kind.is_file());
    Ok(plain.map(|(path, kind)| (path, kind.is_dir())).collect::<Vec<_>>())
}
