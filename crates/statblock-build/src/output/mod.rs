//! Bringing an output folder up to date, for build scripts and the command alike.
//!
//! A file is ours if it starts with [`MARKER`]. No other is ever replaced or removed.

mod compare;
mod neighbours;
pub mod transaction;

use std::path::{Path, PathBuf};
use std::{fmt, io};

pub use compare::children;
pub use neighbours::Neighbours;

use crate::emit;
#[cfg(doc)]
use crate::emit::MARKER;
use crate::folders::is_device_name;
use statblock_core::model::Pack;

/// The generated code of some packs.
#[derive(Debug)]
pub struct Output {
    packs: Vec<(String, Vec<emit::File>)>,
}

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

/// A file or folder that can't be read or changed.
#[derive(Debug)]
pub struct OutputError {
    verb: &'static str,
    path: PathBuf,
    cause: io::Error,
}

/// What follows the name of a pack's folder if Windows would take it for a device. No pack's own
/// name has a hyphen. `statblock::include_pack!` knows this too.
const DEVICE_SUFFIX: &str = "-pack";

/// The folder, in an output folder, that holds the code of the pack with this name.
pub fn pack_folder(name: &str) -> String {
    format!("{name}{}", if is_device_name(name) { DEVICE_SUFFIX } else { "" })
}

impl Output {
    /// Generates the code of `packs`.
    pub fn new(packs: &[Pack]) -> Self {
        Self::in_mode(packs, emit::Mode::Static)
    }

    /// The same in either mode.
    pub fn in_mode(packs: &[Pack], mode: emit::Mode) -> Self {
        let files = |pack: &Pack| (pack.name.clone(), emit::emit_as(pack, mode));
        Self { packs: packs.iter().map(files).collect::<Vec<_>>() }
    }

    /// A copy in which each of `packs`, as it was made from, tells its users what it was compiled from.
    pub(crate) fn stamped(&self, packs: &[Pack], mode: emit::Mode) -> Self {
        let mut stamped = Self { packs: self.packs.clone() };
        for (pack, (_, files)) in packs.iter().zip(&mut stamped.packs) {
            let root = files.iter_mut().filter(|file| file.path == "mod.rs");
            root.for_each(|file| file.text += &emit::stamp(pack, mode));
        }
        stamped
    }

    /// How the folder `out` differs, line ends aside. Nothing is written.
    pub fn compare(&self, out: &Path, others: &Neighbours) -> Result<Vec<Difference>, OutputError> {
        let _lock = transaction::lock(out);
        Ok(compare::compare(self, out, others)?.differences)
    }

    /// Brings the folder `out` up to date, and tells how it differed. If a file can't be written,
    /// none is.
    pub fn write(&self, out: &Path, others: &Neighbours) -> Result<Vec<Difference>, OutputError> {
        std::fs::create_dir_all(out).map_err(OutputError::of("create", out))?;
        let _lock = transaction::lock(out);
        let comparison = compare::compare(self, out, others)?;
        if let Some(foreign) = comparison.differences.iter().find(|it| it.kind == Mismatch::Foreign)
        {
            let cause = "it is not a generated file; move it, or choose another output folder";
            return Err(OutputError::of("replace", &foreign.path)(io::Error::other(cause)));
        }
        transaction::remove_all(&comparison.litter, out)?;
        transaction::replace_all(&comparison.writes)?;
        transaction::remove_all(&comparison.removals, out)?;
        Ok(comparison.differences)
    }
}

/// Replaces files that lie directly in `folder`, with the same care as generated code.
pub fn replace_in(folder: &Path, files: &[(PathBuf, &str)]) -> Result<(), OutputError> {
    let _lock = transaction::lock(folder);
    let children = compare::children(folder)?.into_iter().map(|(path, _)| path);
    let litter: Vec<PathBuf> = children.filter(|path| transaction::is_staged(path)).collect();
    transaction::remove_all(&litter, folder)?;
    transaction::replace_all(files)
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

impl OutputError {
    fn of(verb: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self { verb, path: path.to_owned(), cause }
    }
}

impl fmt::Display for OutputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "can't {} `{}`: {}", self.verb, self.path.display(), self.cause)
    }
}

impl std::error::Error for OutputError {}
