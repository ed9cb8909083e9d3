//! The schemas that a project keeps for its editors, which `build` keeps current.

use std::fs;
use std::path::{Path, PathBuf};

use statblock_core::load::decode;
use statblock_core::model::Pack;
use statblock_disk::folders;
use statblock_disk::output::{self, Difference, Mismatch, OutputError};

use super::MARKER;
use statblock_disk::failure::{Failure, Outcome};

/// The folder beside the output folder that holds `<pack name>.json`.
pub const FOLDER: &str = "schemas";

/// The kept schemas that are out of date, with the text that they should have.
pub struct Stale {
    folder: PathBuf,
    files: Vec<(PathBuf, String)>,
}

impl Stale {
    /// Looks beside `out`. A pack with no schema there gets none.
    ///
    /// # Errors
    /// If a schema is there, and can't be read.
    pub fn find(packs: &[Pack], out: &Path) -> Outcome<Self> {
        let folder = folders::parent(out).join(FOLDER);
        let folder = folder.strip_prefix(".").unwrap_or(&folder).to_owned();
        let mut files = Vec::new();
        for pack in packs {
            let path = folder.join(format!("{}.json", pack.name));
            if !path.is_file() {
                continue;
            }
            // A shell's `>` writes in an encoding of its own choice, and empties the file even if
            // `statblock schema` then fails on a fault.
            let old = fs::read(&path).map_err(|cause| Failure::io("read", &path, cause))?;
            let old = decode(&old).unwrap_or_else(|_| String::from_utf8_lossy(&old).into_owned());
            let new = (old.is_empty() || old.contains(MARKER)).then(|| super::text(pack));
            files.extend(new.filter(|new| *new != old).map(|new| (path, new)));
        }
        Ok(Self { folder, files })
    }

    /// The files.
    pub fn differences(&self) -> impl Iterator<Item = Difference> {
        let paths = self.files.iter().map(|(path, _)| path.clone());
        paths.map(|path| Difference { path, kind: Mismatch::Outdated })
    }

    /// Writes the files.
    pub fn refresh(&self) -> Result<(), OutputError> {
        let files: Vec<_> = self.files.iter().map(|(path, text)| (path.clone(), &**text)).collect();
        if files.is_empty() { Ok(()) } else { output::replace_in(&self.folder, &files) }
    }
}
