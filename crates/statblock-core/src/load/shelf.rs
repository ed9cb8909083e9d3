//! The packs that `extends` can name.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use super::fence::Fenced;
use super::{Files, LoadError, declared_name, decode, find};
use crate::limits::FILE_SIZE;

/// A pack that has not been read yet.
#[derive(Clone)]
pub(super) struct Shelved {
    pub name: Option<String>,
    pub folder: PathBuf,
    pub real: PathBuf,
}

impl Shelved {
    /// The pack in `folder`. If it `is_mod`, nothing outside is read.
    pub fn new(files: &dyn Files, folder: &Path, is_mod: bool) -> Result<Self, LoadError> {
        let real = files.real_path(folder).map_err(LoadError::at(folder))?;
        let name = declared_name(&manifest_text(
            &Fenced { files, folder: is_mod.then_some(&real) },
            folder,
        )?);
        Ok(Self { name, folder: folder.to_owned(), real })
    }
}

/// The manifest of the pack in `folder`, or nothing if it is not text.
pub(super) fn manifest_text(files: &dyn Files, folder: &Path) -> Result<String, LoadError> {
    let path = folder.join(find::manifest_name(files, folder)?);
    let bytes = files.read(&path, FILE_SIZE.max + 1).map_err(LoadError::at(&path))?;
    Ok(decode(&bytes).unwrap_or_default())
}

/// Where to look for a pack by its name.
pub(super) enum Shelf<'s> {
    /// At and below these paths, which are searched when a name is first asked for.
    Below(Vec<&'s Path>, OnceCell<Vec<Shelved>>),
    /// Among the mods that a game loads together.
    Mods(Vec<Shelved>),
}

impl<'s> Shelf<'s> {
    pub fn below(paths: impl IntoIterator<Item = &'s Path>) -> Self {
        Self::Below(paths.into_iter().collect(), OnceCell::new())
    }

    pub fn has_mods(&self) -> bool {
        matches!(self, Self::Mods(_))
    }

    /// Each pack once.
    pub fn packs(&self, files: &dyn Files) -> Result<&[Shelved], LoadError> {
        let (paths, known) = match self {
            Self::Mods(mods) => return Ok(mods),
            Self::Below(_, known) if let Some(packs) = known.get() => return Ok(packs),
            Self::Below(paths, known) => (paths, known),
        };
        let mut packs: Vec<Shelved> = Vec::new();
        for path in paths {
            for folder in find::find_packs(files, path)? {
                let pack = Shelved::new(files, &folder, false)?;
                if packs.iter().all(|known| known.real != pack.real) {
                    packs.push(pack);
                }
            }
        }
        Ok(known.get_or_init(|| packs))
    }
}
