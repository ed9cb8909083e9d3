//! The files that a `path` may name.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use crate::source::LayerId;

/// A folder of assets, as it was when the pack was loaded.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AssetFolder {
    /// The pack that has it.
    pub layer: LayerId,
    /// Where it is.
    pub path: PathBuf,
    /// The path of each file below it, with `/`.
    pub files: Arc<BTreeSet<String>>,
}

/// What a field or constant of type `path` takes.
#[derive(Clone, Debug)]
pub struct Assets {
    /// The folder as it is written.
    pub under: String,
    /// The endings that a file may have, without dots, unless any will do.
    pub extensions: Vec<String>,
    /// That folder, and then the one of the same name in each overlay that has one.
    pub folders: Vec<AssetFolder>,
}

impl Assets {
    /// The folder of the last pack that has a file at `path`.
    pub fn folder_of(&self, path: &str) -> Option<&AssetFolder> {
        self.folders.iter().rfind(|folder| folder.files.contains(path))
    }

    /// `path` as the disk spells it. That may differ in whether an accent is a character of its own,
    /// as it is in names that macOS has written.
    pub fn spelling(&self, path: &str) -> Option<&str> {
        let files = || self.folders.iter().rev().map(|folder| &*folder.files);
        let exactly = |path: &str| files().find_map(|files| files.get(path));
        if path.is_ascii() {
            return exactly(path).map(String::as_str);
        }
        let spellings = [path.to_owned(), path.nfd().collect(), path.nfc().collect()];
        let found = files().find_map(|files| spellings.iter().find_map(|path| files.get(path)));
        let is_mixed = |file: &&String| !file.is_ascii() && file.nfd().eq(spellings[1].chars());
        found.or_else(|| files().flatten().find(is_mixed)).map(String::as_str)
    }

    /// Whether `path` has one of the endings.
    pub fn has_extension(&self, path: &str) -> bool {
        let is_ending =
            |ending: &String| path.strip_suffix(ending).is_some_and(|rest| rest.ends_with('.'));
        self.extensions.is_empty() || self.extensions.iter().any(is_ending)
    }

    /// Every path that a value may be.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        let all = self.folders.iter().flat_map(|folder| folder.files.iter());
        all.map(String::as_str).filter(|path| self.has_extension(path))
    }
}

/// By what is declared, whichever files there are.
impl PartialEq for Assets {
    fn eq(&self, other: &Self) -> bool {
        (&self.under, &self.extensions) == (&other.under, &other.extensions)
    }
}

impl Eq for Assets {}

impl std::hash::Hash for Assets {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (&self.under, &self.extensions).hash(state);
    }
}
