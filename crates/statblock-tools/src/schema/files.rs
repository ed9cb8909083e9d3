//! The schemas that a project keeps for its editors, which `build` keeps current.

use std::fs;
use std::path::{Path, PathBuf};

use statblock_build::folders;
use statblock_build::output::{self, Difference, Mismatch, OutputError};
use statblock_core::model::Pack;

use super::MARKER;

/// The folder beside the output folder that holds `<pack name>.json`.
pub const FOLDER: &str = "schemas";

/// The kept schemas that are out of date, with the text that they should have.
pub struct Stale {
    folder: PathBuf,
    files: Vec<(PathBuf, String)>,
}

impl Stale {
    /// Looks beside `out`. A pack with no schema there gets none.
    pub fn find(packs: &[Pack], out: &Path) -> Self {
        let folder = folders::parent(out).join(FOLDER);
        let folder = folder.strip_prefix(".").unwrap_or(&folder).to_owned();
        let stale = packs.iter().filter_map(|pack| {
            let path = folder.join(format!("{}.json", pack.name));
            // A shell empties the file before `statblock schema` fails on a fault.
            let old = fs::read_to_string(&path).ok();
            let old = old.filter(|old| old.is_empty() || old.contains(MARKER))?;
            let new = super::text(pack);
            (!output::has_text(old.as_bytes(), &new)).then_some((path, new))
        });
        Self { files: stale.collect(), folder }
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
